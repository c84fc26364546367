"""A creature's or a ship's sheet: one line, in any order, all of it optional."""

import re
from collections.abc import Container
from copy import deepcopy

from rules import limits
from rules.creatures.trials import SPELLINGS, TRAITS, TRIALS
from rules.errors import nearest
from rules.hazards import catalog
from rules.reading.line import Line, phrase
from rules.reading.names import label, matching, words
from rules.reading.quantities import LENGTH
from rules.state.creature import Ship
from rules.state.sheet import SIZES, Ability, Sheet
from rules.units import SQUARE

EXAMPLE = "hp 24 con 14 fort +4 ref +2 size small pilot +12 suited"
NUMBERS = {
    "hp": (1, limits.HIT_POINTS),
    **dict.fromkeys((ability.value for ability in Ability), (1, 99)),
    "level": (1, 99),
    "speed": (0, 999),
    "surges": (0, 99),
    "wounds": (0, 99),
    "ap": (0, 99),
    "xp": (0, limits.AMOUNT),
    "coins": (0, 2**53),
    "suit": (0, 9999),
}
_BONUSES = [name for name in TRIALS if name not in NUMBERS and name != "lift"]
_KNOWN = {name: name for name in (*NUMBERS, *_BONUSES, *TRAITS)} | SPELLINGS
_BY_LETTERS = {"".join(words(spelling)): name for spelling, name in _KNOWN.items()}
_IMMUNITIES = sorted({name.casefold() for hazard in catalog.BUILT_IN for name in (hazard.family, hazard.name)})
_MOST_BONUSES = 60


def _any(names: Container[str]) -> str:
    spellings = [spelling for spelling, name in _KNOWN.items() if name in names]
    return "|".join(map(phrase, sorted(spellings, key=len, reverse=True)))


_IS = r"\s*[:=]?\s*"
_NUMBER = rf"({_any(NUMBERS)}){_IS}([+-]?\d+(?:,\d{{3}})*)"
_BONUS = rf"({_any(_BONUSES)})(?:\s+save)?{_IS}([+-]?\s?\d+)"
_OWN_SKILL = rf"([^\W\d]+(?:[ '-][^\W\d]+)*){_IS}([+-]\s?\d+)"
_TRAIT = rf"(?:(no|not)\s+)?({_any(TRAITS)})"
_IMMUNE = rf"(?:(no|not)\s+)?(?:immune(?:\s+to)?|venom){_IS}({'|'.join(map(phrase, _IMMUNITIES[::-1]))}|[\w-]+)"


def known(spelling: str) -> str | None:
    return _BY_LETTERS.get("".join(words(spelling)))


def read_sheet(text: str, base: Sheet | None = None) -> tuple[Sheet, int | None]:
    """The sheet with this line's changes, and the current hit points if it says `hp 20/24`."""
    line, sheet = Line(text, EXAMPLE), deepcopy(base) or Sheet()
    current = None
    if found := line.take(rf"hp{_IS}(-?\d+)\s*/\s*(\d+)"):
        sheet.numbers["hp"] = line.within(found, "hp", *NUMBERS["hp"], group=2)
        current = line.within(found, "current hp", -10, limits.HIT_POINTS)
    _read_words(line, sheet)
    _read_figures(line, sheet)
    line.offer([*_KNOWN, "size"])
    line.finish()
    return sheet, current


def _read_words(line: Line, sheet: Sheet) -> None:
    while found := line.take(_IMMUNE):
        names = matching(found[2].replace("-", " "), _IMMUNITIES)
        if len(names) != 1:
            line.fail("Expected one hazard to be immune to, such as poison, disease or cyanide.", found.start(2))
        sheet.immune = _toggled(sheet.immune, names[0], off=bool(found[1]))
    while found := line.take(_TRAIT + r"(?!\s*[+-]?\d)"):
        sheet.traits = _toggled(sheet.traits, known(found[2]) or "", off=bool(found[1]))
    if size := line.word(SIZES, before=rf"(?:size{_IS})?", after="(?:-size)?"):
        sheet.size = SIZES[size]


def _toggled(names: list[str], name: str, *, off: bool) -> list[str]:
    return [other for other in names if other != name] + [name] * (not off)


def _read_figures(line: Line, sheet: Sheet) -> None:
    seen: set[str] = set()

    def once(name: str, found: re.Match[str]) -> str:
        if name in seen:
            line.fail(f"{name.capitalize()} is given twice.", found.start())
        seen.add(name)
        return name

    if found := line.take(rf"speed{_IS}(\d{{1,3}})\s*({LENGTH.pattern})"):
        sheet.numbers[once("speed", found)] = min(round(int(found[1]) * LENGTH[found[2]] / SQUARE), NUMBERS["speed"][1])
    while found := line.take(_NUMBER):
        name = once(known(found[1]) or "", found)
        sheet.numbers[name] = _number(line, found, name)
    while found := line.take(_BONUS) or line.take(_OWN_SKILL):
        name = once(known(found[1]) or _own_skill(line, found), found)
        sheet.bonuses[name] = line.within(found, name, -limits.MODIFIER, limits.MODIFIER, group=2)
    if len(sheet.bonuses) > _MOST_BONUSES:
        line.fail(f"The limit on a sheet is {_MOST_BONUSES} saves and skills.")


def _number(line: Line, found: re.Match[str], name: str) -> int:
    if name in set(Ability) and found[2][0] in "+-":
        line.fail(f"{name.title()} is a score, such as 14, and not a modifier.", found.start(2))
    value = line.within(found, name, *NUMBERS[name], group=2)
    if name == "speed" and value >= 20 and not value % SQUARE:
        line.fail(f"Is that {value} ft or {value} squares? Add the unit.", found.start(2))
    return value


def _own_skill(line: Line, found: re.Match[str]) -> str:
    """Any signed bonus is a skill, unless it looks like a slip that would leave a real one unset."""
    name = label(found[1].casefold())
    if meant := nearest(name, _KNOWN, cutoff=0.75):
        line.fail(f"I don't know “{found[1]}”. Did you mean {meant}?", found.start())
    return name


def write_sheet(sheet: Sheet) -> str:
    """The line that `read_sheet` reads back as this sheet."""
    numbers = [name for name in NUMBERS if name in sheet.numbers]
    return " ".join(
        [
            *(f"{name} {sheet.numbers[name]}" + " squares" * (name == "speed") for name in numbers),
            *([f"size {sheet.size.word}"] if sheet.size is not None else []),
            *(f"{name} {value:+}" for name, value in sheet.bonuses.items()),
            *sheet.traits,
            *(f"immune {name}" for name in sheet.immune),
        ]
    )


def read_ship(text: str, ship: Ship) -> None:
    line = Line(text, "hp 600 hardness 5 sensors")
    if found := line.take(rf"hp{_IS}(\d+)\s*/\s*(\d+)"):
        ship.max_hp = line.within(found, "hp", 1, limits.HIT_POINTS, group=2)
        ship.hp = line.within(found, "current hp", 0, ship.max_hp)
    elif hp := line.number("hp", 1, limits.HIT_POINTS):
        ship.hp, ship.max_hp = max(ship.hp + hp - ship.max_hp, 0), hp
    if (hardness := line.number("hardness", 0, 999)) is not None:
        ship.hardness = hardness
    for feature in ("sensors", "immobile"):
        if line.flag(f"no {feature}", f"not {feature}"):
            setattr(ship, feature, False)
        elif line.flag(feature):
            setattr(ship, feature, True)
    line.finish()
