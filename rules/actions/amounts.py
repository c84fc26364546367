"""Reading an amount of damage or healing: dice, then any of a kind, half, nonlethal and temp."""

import re
from dataclasses import dataclass

from rules.afflictions.vocabulary import ABILITIES
from rules.creatures.damage import DAMAGE_KINDS, check_amount, roll_damage
from rules.dice import Dice, parse
from rules.dice.detail import Detail
from rules.errors import RuleError, suggestion
from rules.parsing.text import tidy

EXAMPLE = "5, 2d6 fire, 12 half, 8 nonlethal or 1d4 con"
_KINDS = {kind: kind for kind in (*DAMAGE_KINDS, *ABILITIES, "suit", "wounds")} | {"wound": "wounds"}
_RIDERS = {
    **dict.fromkeys(("half", "halved"), "half"),
    **dict.fromkeys(("nonlethal", "non-lethal", "non lethal", "subdual"), "nonlethal"),
    **dict.fromkeys(("temp", "temporary", "thp"), "temp"),
}
_FILLERS = ("damage", "dmg", "hp", "hit points", "point", "points", "point of", "points of")
_WORDS = "|".join(sorted((*_KINDS, *_RIDERS, *_FILLERS), key=len, reverse=True))
_LAST_WORD = re.compile(rf"[\s,(]*(?<![a-z])({_WORDS})\)?$", re.IGNORECASE | re.ASCII)
_FIRST_WORD = re.compile(rf"^({_WORDS})[\s,:]+", re.IGNORECASE | re.ASCII)
_WORD_INSIDE = re.compile(rf"(?<![\w\[])({'|'.join(_KINDS)})(?: damage)? ?(?:[+,]|and|plus) ?\d", re.IGNORECASE)
_STRANGE_WORD = re.compile(r"(?i)(?<![\w\[])(?!adv|dis)[a-z]{3,}$")


@dataclass(frozen=True, slots=True)
class Amount:
    points: int
    detail: Detail = ()
    kind: str = ""
    half: bool = False
    nonlethal: bool = False
    temp: bool = False


def roll_amount(dice: Dice, text: str) -> Amount:
    """One roll, shared by everyone that it is given to."""
    expression, words = _split(tidy(text))
    riders = {_RIDERS[word] for word in words if word in _RIDERS}
    kinds = sorted({_KINDS[word] for word in words if word in _KINDS and word not in _RIDERS})
    if len(kinds) > 1:
        raise RuleError(f"Give {kinds[0]} and {kinds[1]} one at a time, as each can be resisted.", EXAMPLE)
    if _WORD_INSIDE.search(expression):
        raise RuleError("Give each kind of damage by itself, as each can be resisted.", EXAMPLE)
    if word := _STRANGE_WORD.search(expression):
        raise RuleError(f"I don't know the kind “{word[0]}”.{suggestion(word[0], [*DAMAGE_KINDS, *_RIDERS])}", EXAMPLE)
    check_amount(expression, EXAMPLE)
    kind, half = "".join(kinds), "half" in riders
    points, detail = roll_damage(dice, expression, halved=half, least=0 if kind in ABILITIES else 1)
    return Amount(points, detail, kind, half, "nonlethal" in riders, "temp" in riders)


def _split(text: str) -> tuple[str, list[str]]:
    words = []
    while found := _LAST_WORD.search(text):
        words.append(found[1].casefold())
        text = text[: found.start()]
    while found := _FIRST_WORD.match(text):
        words.append(found[1].casefold())
        text = text[found.end() :]
    return text, words


def is_amount(text: str) -> bool:
    try:
        parse(_split(tidy(text))[0])
    except RuleError:
        return False
    return True
