"""A countdown's line is read again at its end, and must then mean the same pilot or strangler."""

from collections.abc import Mapping

from rules.afflictions import built_in
from rules.errors import RuleError
from rules.parsing.line import Line
from rules.state.countdown import Countdown
from rules.state.table import Table

_BEFORE_A_NAME = ("pilot", "by")


def follow(countdown: Countdown, table: Table, new_names: Mapping[int, str]) -> None:
    """`table` still has the old names, and `new_names` is by its ids."""
    if countdown.then.casefold() not in countdown.homebrew:
        countdown.then = _respelt(countdown.then, table, new_names)
    countdown.homebrew = {name: _respelt(line, table, new_names) for name, line in countdown.homebrew.items()}


def spell_out(countdown: Countdown, table: Table) -> None:
    """The start of a name would be ambiguous once someone joins who shares it."""
    follow(countdown, table, {})


def _respelt(text: str, table: Table, new_names: Mapping[int, str]) -> str:
    line = Line(text, "")
    line.take(r"(?:called|named)\s+.+$")
    line.part_words()
    try:
        involved = built_in.read_chained(line.rest, table).involves
    except RuleError:
        return text
    names = {creature.id: creature.name for creature in table.creatures}
    for keyword in _BEFORE_A_NAME:
        if involved and (typed := line.after(keyword, names.values())):
            start = line.text.index(typed, line.latest + len(keyword))
            name = new_names.get(involved[0], names[involved[0]])
            return line.text[:start] + name + line.text[start + len(typed) :]
    return text
