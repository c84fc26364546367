"""A party from a spreadsheet's CSV: a row for each character, and a column for each thing on a sheet."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules import limits
from rules.creatures.trials import TRAITS
from rules.errors import RuleError
from rules.reading.names import words
from rules.reading.sheets import known, read_sheet
from rules.reading.text import tidy
from rules.state.sheet import Sheet

EXAMPLE = "name,hp,con,fort,pilot\nBo,24,14,+4,+2"
_NAME_HEADINGS = (["name"], ["character"], ["character", "name"])
_FREE_TEXT = ("sheet", "traits", "trait", "skills", "gear", "other")
_IGNORED = ("player", "notes", "note", "class", "race", "species", "comment", "comments", "id", "")
_YES = ("yes", "y", "true", "x", "1", "✓", "✔")
_NO = ("no", "n", "false", "0")
_BLANK = ("", "-", "n/a")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    name: str
    sheet: Sheet
    hp: int | None


def read_party(text: str) -> list[Row]:
    rows = _rows(text)
    headings = next(rows)[1]
    party: list[Row] = []
    for number, cells in rows:
        if len(party) == limits.CREATURES:
            raise RuleError(f"Row {number}: the limit is {limits.CREATURES} creatures at a table.")
        party.append(_character(number, headings, cells))
    if not party:
        raise RuleError("That file has headings but no characters.", EXAMPLE)
    return party


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The heading row, which is the first with a `name` column, and every row after it that is not empty."""
    tables = [_from_headings(text, separator) for separator in ",;\t|"]
    found = [(first, table) for table in tables if (first := next(table, None))]
    if not found:
        raise RuleError("I found no column called name. Save the sheet as CSV, with headings in a row.", EXAMPLE)
    headings, table = max(found, key=lambda entry: len(entry[0][1]))
    yield headings
    yield from table


def _from_headings(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    started = False
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if not started and number > limits.CREATURES:
                return
            started = started or any(words(cell[:40]) in _NAME_HEADINGS for cell in cells)
            if started and any(map(str.strip, cells)):
                yield number, cells
    except csv.Error as error:
        if started:
            raise RuleError(f"Row {reader.line_num} cannot be read as CSV: {error}.") from None


def _character(number: int, headings: list[str], cells: list[str]) -> Row:
    if any(map(str.strip, cells[len(headings) :])):
        raise RuleError(f"Row {number} has more cells than there are headings.")
    name, sheet, hp = "", Sheet(), None
    seen = set()
    for heading, cell in zip(headings, cells, strict=False):
        try:
            heading, cell = tidy(heading), tidy(cell)
            if heading and (known(heading) or heading.casefold()) in seen:
                raise RuleError("That column is there twice.")
            seen.add(known(heading) or heading.casefold())
            if words(heading) in _NAME_HEADINGS and not name:
                name = cell
            elif cell.casefold() not in _BLANK and heading.casefold() not in _IGNORED:
                sheet, current = read_sheet(_entry(heading, cell), sheet)
                hp = hp if current is None else current
        except RuleError as error:
            raise RuleError(f"Row {number}, column “{heading[:40]}”: {error.message}") from None
    if not name:
        raise RuleError(f"Row {number}, column “name”: it is empty.")
    return Row(number, name, sheet, hp)


def _entry(heading: str, cell: str) -> str:
    """One cell, as it would be typed on a sheet."""
    if heading.casefold() in _FREE_TEXT:
        return cell
    if known(heading) in TRAITS:
        if cell.casefold() not in _YES + _NO:
            raise RuleError(f"Expected yes or no, not “{cell}”.")
        return heading if cell.casefold() in _YES else ""
    cell = re.sub(r"^['=]|(?<=\d)[.,]00?$", "", cell)
    own_skill = not known(heading) and heading.casefold() != "size" and cell.isdecimal()
    return f"{heading} {'+' * own_skill}{cell}"
