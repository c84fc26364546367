"""Money as it is typed. It is reckoned in copper, so that none is lost in turning it into the pot's gold."""

import re
from fractions import Fraction

from rules.data import Figures, load
from rules.dice import Dice, total
from rules.errors import RuleError


class Coins(Figures):
    copper: dict[str, int]
    also_called: dict[str, str]


COINS = load("adventuring", "coins", Coins)
GOLD = COINS.copper["gp"]
_WORTH = COINS.copper | {word: COINS.copper[coin] for word, coin in COINS.also_called.items()}
_KIND = "|".join(sorted(_WORTH, key=len, reverse=True))
_PIECES = r"(?:\s*(?:pieces?|coins?))?"
_FIGURE = r"\d{1,3}(?:[, ]\d{3})+|\d+(?:\.\d\d?)?"
_ROLLED = r"\d*d\d+(?:\s*[+*x]\s*\d+)*"
_SUM = re.compile(
    rf"(?i)(?:[+$]|(?P<before>{_KIND}):?\s*)?(?:(?P<rolled>{_ROLLED})|(?P<figure>{_FIGURE})(?P<thousands>k)?)"
    rf"\s*(?P<kind>{_KIND})?{_PIECES}\.?",
    re.ASCII,
)
_NO_SUM = re.compile(rf"(?i)[-$]*\d[\d.,/]*k?\s*(?:{_KIND})?{_PIECES}")
_BETWEEN_SUMS = re.compile(r"(?i)(?<=[a-z])(?<!\dx) (?=\d)")
_CHANGE = re.compile(r"(?:(\d) sp)? ?(?:(\d) cp)?")


def is_money(text: str) -> bool:
    return bool(_NO_SUM.fullmatch(text) or _sums(text))


def is_changed(text: str) -> bool:
    """Whether it has coins other than the pot's."""
    return any(_each(found) != GOLD for found in _sums(text))


def _sums(text: str) -> list[re.Match[str]]:
    """One, or several such as `3 gp 5 sp`."""
    if whole := _SUM.fullmatch(text):
        return [whole]
    sums = [_SUM.fullmatch(part) for part in _BETWEEN_SUMS.split(text)]
    return list(filter(None, sums)) if all(sums) else []


def in_copper(text: str, dice: Dice) -> int:
    amounts = [_worth(found, dice) for found in _sums(text)]
    if not amounts or any(amount.denominator > 1 for amount in amounts):
        raise RuleError(f"“{text}” is no sum of coins that could be found.", "1,250 gp, 20 sp or 2d6 pp")
    return int(sum(amounts))


def _worth(found: re.Match[str], dice: Dice) -> Fraction:
    if found["rolled"]:
        count = Fraction(total(found["rolled"].casefold().replace("x", "*"), dice))
    else:
        count = Fraction(re.sub("[, ]", "", found["figure"])) * (1000 if found["thousands"] else 1)
    return count * _each(found)


def _each(found: re.Match[str]) -> int:
    return _WORTH[(found["kind"] or found["before"] or "gp").casefold()]


def change_text(copper: int) -> str:
    """What is short of a gold piece."""
    counts = zip(divmod(copper, COINS.copper["sp"]), ("sp", "cp"), strict=True)
    return " ".join(f"{count} {coin}" for count, coin in counts if count)


def change_in(name: str) -> int:
    """The copper that `change_text` wrote as this name, or 0 for any other item."""
    found = _CHANGE.fullmatch(name)
    return int(found[1] or 0) * COINS.copper["sp"] + int(found[2] or 0) if found else 0
