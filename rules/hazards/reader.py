"""From a typed line to a hazard at the table."""

import re
from collections.abc import Callable, Mapping

from rules.creatures import trials
from rules.errors import suggestion
from rules.hazards import (
    breach,
    breath,
    catalog,
    falls,
    gravity,
    meteoroids,
    patterned,
    radiation,
    reentry,
    strangulation,
    vacuum,
)
from rules.hazards.plan import Plan
from rules.reading.line import Line, phrase
from rules.reading.names import label, words
from rules.reading.stages import EXAMPLE
from rules.state.creature import Gravity
from rules.state.table import Table

Reader = Callable[[Line, Table], Plan]

_MODULES: dict[str, Reader] = {
    "breach|hull breach|decompression": breach.read,
    "vacuum": vacuum.read,
    "drowning|drown|underwater": lambda *_: breath.plan("drowning"),
    "suffocation|suffocate|airless": lambda *_: breath.plan("suffocation"),
    "strangle|strangulation|choke": strangulation.read,
    "reentry|re entry": reentry.read,
    "meteoroid|meteoroids|meteor": meteoroids.read,
    "fall|falling|falls": falls.read,
    "zero g|0g|weightless": lambda *_: gravity.plan(Gravity.ZERO),
    "low g": lambda *_: gravity.plan(Gravity.LOW),
    "high g": lambda *_: gravity.plan(Gravity.HIGH),
    "gravity": gravity.read,
    "radiation": radiation.read,
}
_READERS = {name: reader for names, reader in _MODULES.items() for name in names.split("|")}
_OWN_START = re.compile(
    rf"(?:after|every|each|now|for|until)\b|(?:{'|'.join(map(phrase, trials.NAMES))})\b\s*(?:save|check|dc|\d|$)",
    re.IGNORECASE,
)
NAMES = [*_READERS, *catalog.NAMES]


def read(text: str, table: Table, homebrew: Mapping[str, str] | None = None) -> Plan:
    """`homebrew` maps the server's own names, in lower case, to their expressions."""
    line, name = Line(text, breach.EXAMPLE), ""
    if saved := (homebrew or {}).get(line.text.casefold()):
        line, name = Line(saved, breach.EXAMPLE), line.text.casefold()
    if found := line.take(r"(?:called|named)\s+(.+)$"):
        name = label(found[1].strip('"'))
    plan = _read(line, table, name, list(homebrew or ()))
    line.finish()
    return plan


def _read(line: Line, table: Table, name: str, also_known: list[str]) -> Plan:
    own = _OWN_START.match(line.rest) or re.search(r"dc\s*\d+(?:\+\d+)?\s*(?::|every)", line.rest, re.IGNORECASE)
    opening = next((word for word in _READERS if re.match(rf"{phrase(word)}\b", line.rest, re.IGNORECASE)), None)
    if own and not opening and not any(words(line.rest)[:1] == words(known)[:1] for known in catalog.NAMES):
        line.example = EXAMPLE
        return patterned.read_own(line, name)
    if word := line.word([opening] if opening else _READERS):
        return _READERS[word](line, table)
    if entry := catalog.find(line):
        return patterned.read_entry(entry, line, name)
    first = next(iter(words(line.rest)), "")
    if kinds := [known for known in catalog.ENTRIES if first in words(known)]:
        line.example = catalog.ENTRIES[kinds[0]].example
        line.fail(f"Expected {' or '.join(kinds)}.", len(line.text))
    known = [*NAMES, *also_known, *(hazard.name for hazard in catalog.BUILT_IN)]
    line.fail(f"There is no hazard called “{first}”.{suggestion(line.rest, known) or suggestion(first, known)}")
