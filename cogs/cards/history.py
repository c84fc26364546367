"""The log: a page of it, one entry in full, and the whole as a story."""

from collections.abc import Iterable, Iterator
from itertools import chain

from bot.digest import Digest
from bot.exports import title_for
from bot.records import Entry
from bot.storage.log import Subject
from bot.storage.packing import Parts, Preview, public_parts
from cogs.cards import screens
from cogs.cards.card import BODY, Button, Card, File, Option, Select
from cogs.cards.digest import digest_text, happenings
from cogs.cards.events import UNDER, timed_lines
from cogs.cards.text import escape
from cogs.cards.verbs import Verb
from rules.dice import fairness
from rules.state.events import Event
from rules.units import calendar

PAGE = 8
_ENTRY = 340
_LINES = 26
"""Of entries on a page. With its menu and buttons, that is one screen of a phone."""


def page(
    entries: list[tuple[Entry, Preview]], d20s: dict[int, int], *, gm: bool, who: Subject | None, paged: bool
) -> Card:
    """`entries` is newest first, and has one more than a page if there are older ones."""
    footer = "" if paged else _dice_record(d20s)
    shown = list(_screenful(entries[:PAGE], who, _LINES - screens.height(footer) // 2))  # Its print is small.
    blocks, shortened = [], []
    for entry, summary, abridged in reversed(shown):
        blocks.append(f"{_heading(entry, gm=gm)}\n{summary}".strip())
        if abridged:
            shortened.append(
                Option(title_for(entry, gm=gm) or "An entry", entry.id, f"Entry {len(blocks)} on this page")
            )
    whom = (who.name, who.creature) if who else ("",)
    buttons = [Button("Older", Verb.LOG, shown[-1][0].id, *whom)] if len(entries) > len(shown) else []
    buttons += [Button("Newest", Verb.LOG, 0, *whom)] if paged else []
    return Card(
        title=f"Log: {escape(who.name)}" if who else "Log",
        body="\n\n".join(blocks) or "Nothing has happened here yet.",
        blocks=[Select(Button("Read one in full…", Verb.ENTRY), shortened)] if shortened else [],
        footer=footer,
        buttons=[*buttons, Button("As a file", Verb.STORY, *whom)] if blocks else buttons,
        private=True,
        in_place=True,
    )


def _screenful(
    entries: list[tuple[Entry, Preview]], who: Subject | None, lines: int
) -> Iterator[tuple[Entry, str, bool]]:
    """As many as fit, and at least one, each with its summary and whether that left anything out."""
    for number, (entry, whole) in enumerate(entries):
        seen = _narrowed(whole, who)
        summary, abridged = _summary(seen, _ENTRY) if seen else ("", False)
        lines -= screens.height(summary) + 2  # With its heading and the gap above that.
        if number and lines < 0:
            return
        yield entry, summary, abridged


def _narrowed(seen: Preview, who: Subject | None) -> Preview:
    if not isinstance(seen, Digest):
        return _concerning(seen, who)
    totals = {key: total for key, total in seen.totals.items() if not who or not total.who or who.matches(*key)}
    return Digest(totals, _concerning(seen.notable, who), seen.opens_notably)


def _concerning(events: list[Event], who: Subject | None) -> list[Event]:
    """What befell them, and what befell the whole table."""
    return [event for event in events if not who or not event.who or who.matches(event.creature, event.who)]


def _heading(entry: Entry, *, gm: bool) -> str:
    title = title_for(entry, gm=gm)
    parts = [f"**{escape(title)}**" if title else "", f"<@{entry.actor}>" if entry.actor else ""]
    parts += [f"<t:{entry.id // 1000}:R>", "*undone*" if entry.undone else ""]
    return " · ".join(filter(None, parts))


def _summary(seen: Preview, room: int) -> tuple[str, bool]:
    """The text, and whether it left anything out."""
    return (digest_text(seen, room), True) if isinstance(seen, Digest) else happenings(seen, room)


def _dice_record(d20s: dict[int, int]) -> str:
    if not (record := fairness.judge(d20s)):
        return ""
    average = (
        f"{record.rolls:,} open d20s average {record.mean:.1f}; chance allows "
        f"{record.usual_mean[0]:.1f} to {record.usual_mean[1]:.1f}"
    )
    if record.rolls < fairness.ENOUGH:
        return f"{average}."
    verdict = "That is an even spread." if record.even else "Fair dice are this uneven 1 time in 100."
    counts = " · ".join(f"{face}: {count}" for face, count in enumerate(record.counts, 1))
    return f"{average}, and {record.usual_count[0]:,} to {record.usual_count[1]:,} of a face. {verdict}{UNDER}{counts}"


def short_entry(entry: Entry, seen: Preview, *, gm: bool) -> Card | None:
    """None if it does not fit on a card."""
    if isinstance(seen, Digest):
        return None
    text = "\n".join([_heading(entry, gm=gm), *timed_lines(seen)])
    return Card(body=text, private=True) if len(text) <= BODY else None


def long_entry(seen: Preview, file: File) -> Card:
    return Card(body=_summary(seen, BODY // 2)[0], file=file, private=True)


def story(entries: Iterable[tuple[Entry, Parts]], who: Subject | None) -> Iterator[bytes]:
    """Only what players saw and nobody took back, so that it can be posted as it is."""
    yield b"# Log\n"
    for entry, parts in entries:
        if entry.undone:
            continue
        narrowed = (_concerning(part, who) for part in public_parts(parts))
        told = (part for part in narrowed if any(event.who or not who for event in part))
        if first := next(told, None):
            yield f"\n### {calendar(first[0].at)}\n\n".encode()
            yield from markdown(chain([first], told))


def markdown(parts: Parts) -> Iterator[bytes]:
    for events in parts:
        yield "".join(f"- {line.replace(UNDER, ' · ')}\n" for line in timed_lines(events)).encode()
