"""Rolling damage."""

from rules.dice import Dice, parse, roll


def roll_damage(dice: Dice, expression: str, *, halved: bool = False, least: int = 1) -> tuple[int, str]:
    """The amount, and the dice as they fell. Rolled damage is at least 1, even when halved."""
    parsed = parse(expression)
    result = roll(parsed, dice)[0]
    amount = max(result.total, 0 if parsed.constant else least)
    detail = "" if parsed.constant else result.detail
    if halved and amount:
        return max(amount // 2, least), f"{detail or amount} halved"
    return amount, detail
