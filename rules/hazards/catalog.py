"""The hazards in hazards.toml, and how a typed line picks one and fills in its figures."""

import re
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

import msgspec

from rules import limits
from rules.data import Figures, load, raw
from rules.errors import ExpressionError
from rules.reading.line import Line
from rules.reading.names import matching, words
from rules.reading.quantities import DURATION
from rules.reading.stages import stages
from rules.state.timers import Hazard, Phase
from rules.units import listed

Row = dict[str, int | str]


class _Recipe(Figures):
    """The keys of an entry that say how to build its hazard. The others are fields of `Hazard`."""

    runs: list[str]
    figures: Row = msgspec.field(default_factory=dict)
    table: str = ""
    title: str = ""
    example: str = ""
    also_called: tuple[str, ...] = ()
    blocked_if_inhaled: tuple[str, ...] = ()
    brings: str = ""
    doses: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    recipe: _Recipe
    rows: dict[str, Row]
    model: Hazard

    @property
    def example(self) -> str:
        return self.recipe.example or self.name

    @property
    def blanks(self) -> list[str]:
        return list(dict.fromkeys(blank for stage in self.recipe.runs for blank in _blanks(stage)))

    def build(self, row: str = "", typed: Row | None = None, dose: Hazard | None = None) -> Hazard:
        recipe, model = self.recipe, self.model
        figures = recipe.figures | self.rows.get(row, {}) | (typed or {})
        runs = [stage.format_map(figures) for stage in recipe.runs if all(figures[b] != "" for b in _blanks(stage))]
        row = dose.name if dose else row
        name = recipe.title.format(row=row) if recipe.title and (row or "{row}" not in recipe.title) else self.name
        hazard = msgspec.structs.replace(
            model,
            name=name,
            runs=" then ".join(runs),
            slot=model.slot.format(name=name if row else " ".join(runs)),
            blocked_by=model.blocked_by + recipe.blocked_if_inhaled * (figures.get("route") == "inhaled"),
            dose=dose,
        )
        stages(hazard.runs)
        return hazard


def _blanks(template: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(template) if name]


def _entry(name: str, entries: dict[str, dict[str, Any]]) -> Entry:
    keys = dict(entries[name])
    if like := keys.pop("like", None):
        keys = entries[like] | {"also_called": []} | keys
    recipe = msgspec.convert({key: keys.pop(key) for key in _Recipe.__struct_fields__ if key in keys}, _Recipe)
    keys |= {"name": name, "runs": "", "phase": Phase[keys.get("phase", "harm").upper()].value}
    rows = load("tables", recipe.table, dict[str, Row]) if recipe.table else {}
    return Entry(name, recipe, rows, msgspec.convert(keys, Hazard))


ENTRIES = {name: _entry(name, raw("hazards")["hazards"]) for name in raw("hazards")["hazards"]}
NAMES = {name: entry for entry in ENTRIES.values() for name in (entry.name, *entry.recipe.also_called)}
BUILT_IN = [
    entry.build(row) for entry in ENTRIES.values() if not entry.recipe.doses for row in entry.rows or [""]
]  # Building each one here is what validates the data.


@cache
def hazard(name: str, row: str = "") -> Hazard:
    return ENTRIES[name].build(row)


def find(line: Line) -> Entry | None:
    """The entry with the most words, all of them on the line; failing that, a poison or disease named outright."""
    said = words(line.rest)
    fits = [name for name in NAMES if set(words(name)) <= set(said)]
    if fits:
        name = max(fits, key=lambda name: (said[0] in words(name), len(words(name))))
        for word in words(name):
            line.take(word)
        return NAMES[name]
    outright = (ENTRIES["poison"], ENTRIES["disease"])
    return next((entry for entry in outright if said and any(said[0] in words(row) for row in entry.rows)), None)


def read(entry: Entry, line: Line) -> Hazard:
    if entry.recipe.doses:
        return entry.build(dose=_inhaled(ENTRIES[entry.recipe.doses], line))
    typed = _typed_settings(entry, line)
    row = _row(entry, line)
    typed |= _typed_damage(entry, line)
    known = entry.recipe.figures | entry.rows.get(row, {}) | typed
    if missing := [blank for blank in entry.blanks if blank not in known]:
        choices = listed(list(entry.rows), "or") if len(entry.rows) < 10 else f"a name such as {next(iter(entry.rows))}"
        line.need(None, f"{choices}; or its figures, of which {listed(missing)} must be given")
    try:
        return entry.build(row, typed)
    except ExpressionError as error:
        place = line.text.find(error.text[error.position :].partition(" then ")[0])
        line.fail(error.message, place if place >= 0 else len(line.text))


def _inhaled(entry: Entry, line: Line) -> Hazard:
    poison = read(entry, line)
    if (route := entry.rows.get(poison.name, {}).get("route", "inhaled")) != "inhaled":
        line.fail(f"Air holds an inhaled poison, and the route of {poison.name} is {route}.")
    return poison


def _typed_settings(entry: Entry, line: Line) -> Row:
    typed: Row = {}
    if "dc" in entry.blanks and (dc := line.number("dc", 0, 2 * limits.MODIFIER)) is not None:
        typed["dc"] = dc
    if "incubation" in entry.blanks and (found := line.take(rf"(?:incubation|incubates?|after)\s*({DURATION})")):
        typed["incubation"] = found[1]
    if entry.recipe.blocked_if_inhaled and (route := line.word(("inhaled", "ingested", "injury", "contact"))):
        typed["route"] = route
    return typed


def _row(entry: Entry, line: Line) -> str:
    if not entry.rows or (row := line.word(entry.rows)):
        return row if entry.rows and row else ""
    found = re.match(r"[^\W\d][^\d]*?(?=$|\s*d?\d|\s*(?:unconscious|paraly|nauseated|stunned|shaken))", line.rest)
    rows = matching(found[0], entry.rows) if found else []
    if found and len(rows) > 1:
        line.fail(f"“{found[0]}” could be {listed(rows, 'or')}.", line.text.find(found[0]))
    for word in words(found[0]) if found and rows else ():
        line.take(word)
    return rows[0] if rows else ""


def _typed_damage(entry: Entry, line: Line) -> Row:
    if not re.search(r"\d|/|unconscious|paraly|nauseated|stunned|shaken", line.rest):
        return {}
    if "initial" in entry.blanks:
        parts = [part.strip(" ,") for part in line.take_rest().split("/", 1)]
        if not parts[0]:
            line.fail("Expected the initial damage before the slash. Write 0 if there is none.")
        return dict(zip(("initial", "secondary"), parts, strict=False))
    found = line.take(r"\d*d\d+(?:\s*[+-]\s*\d+)?") if "damage" in entry.blanks else None
    return {"damage": found[0]} if found else {}
