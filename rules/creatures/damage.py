"""Rolling damage."""

from rules.dice import Dice, Expression, parse
from rules.dice.detail import Detail, followed_by
from rules.dice.rolling import Roller
from rules.dice.source import UnreadDice
from rules.errors import RuleError

DAMAGE_KINDS = (
    *("acid", "ballistic", "bludgeoning", "cold", "concussion", "electricity", "falling", "fire", "force", "gear"),
    *("heat", "hunger", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "radiation"),
    *("slashing", "sonic", "thirst", "thunder"),
)


def check_amount(expression: str, example: str) -> None:
    parsed = parse(expression)
    if parsed.dc is not None or parsed.repeats > 1 or parsed.text.startswith("-"):
        raise RuleError("An amount is a positive number or plain dice.", example)


def roll_damage(dice: Dice, expression: str, *, halved: bool = False, least: int = 1) -> tuple[int, Detail]:
    """The amount, and the dice as they fell. Rolled damage is at least 1, even when halved."""
    parsed = parse(expression)
    total, detail = _roll(dice, parsed)
    amount = max(total, 0 if parsed.constant else least)
    return halve(amount, detail, least) if halved else (amount, detail)


def _roll(dice: Dice, parsed: Expression) -> tuple[int, Detail]:
    if isinstance(dice, UnreadDice):
        return dice.total(parsed.text), ()
    handful = parsed.handful
    if handful is None:
        result = Roller(dice).result(parsed)
        return result.total, () if parsed.constant else result.detail
    count, sides = handful
    faces = dice.many(count, sides)
    return sum(faces), (parsed.layout[0], [*faces])


def halve(amount: int, detail: Detail, least: int = 1) -> tuple[int, Detail]:
    return (max(amount // 2, least), followed_by(detail, amount, "halved")) if amount else (amount, detail)
