"""How far a roll may go, for the parser, the roller and the odds alike."""

from rules import limits
from rules.errors import RuleError

LARGEST = 10**12
REPEATS = 100
STEPS = 10


def check_size(number: int) -> int:
    if abs(number) > LARGEST:
        raise RuleError(f"That number is too large: the limit for numbers and totals is {LARGEST:,}.")
    return number


def check_count(count: int, rolled: int = 0) -> int:
    """The number of dice in the roll, once `count` more join those already `rolled`."""
    if count < 0:
        raise RuleError(f"The number of dice can't be negative, and it came to {count:,}.", "(1d4 + 1)d6")
    if rolled + count > limits.DICE:
        raise RuleError(f"That is over the limit of {limits.DICE:,} dice, counting repeats, rerolls and explosions.")
    return rolled + count


def check_divisor(divisor: int) -> int:
    if divisor == 0:
        raise RuleError("That divides by zero.", "8d6 / 2")
    return divisor
