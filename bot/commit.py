"""Turning a finished sitting into what is saved: the next snapshot, the log entry, and the desk's running records."""

import time

from bot.records import Desk, Entry, Record, Snapshot, decode_desk, encode
from bot.sitting import Sitting
from rules.secrecy import public_events, public_table
from rules.state.events import Check, Event, Rolled
from rules.state.table import Table


def is_secret(sitting: Sitting) -> bool:
    """As it was asked for, or because nothing happened that a player could notice."""
    if sitting.secret or sitting.toggled or not sitting.events or public_events(sitting.events):
        return sitting.secret
    return encode(public_table(sitting.table)) == encode(public_table(sitting.before))


def prepare(sitting: Sitting, *, announced: bool) -> tuple[Record, Entry | None]:
    """Without `announced`, the public part of what happened is kept for the next card."""
    before, now = sitting.record, time.time()
    revision = max(before.revision + 1, int(now * 1000))
    snapshot = sitting.restored or _snapshot(sitting, revision)
    entry = None
    if sitting.title and (sitting.events or snapshot is not before.snapshot):
        entry = Entry(revision, sitting.title, sitting.events, sitting.caller.user, sitting.secret)
        sitting.entry, public = revision, public_events(sitting.events)
        _tally(sitting.desk, public)
        if public and (sitting.secret or not announced):
            sitting.keep_for_next_card(revision)
    _remember_people(sitting)
    sitting.undoable = snapshot.entry if snapshot.step > before.snapshot.step else 0
    sitting.deadline = _deadline(sitting, now)
    return Record(before.id, before.guild, revision, encode(sitting.desk), sitting.deadline, snapshot), entry


def _snapshot(sitting: Sitting, revision: int) -> Snapshot:
    """An action that changed nothing adds no step to undo."""
    last = sitting.record.snapshot
    if not sitting.opened or (state := encode(sitting.table)) == last.state:
        return last
    sitting.desk.top = last.step + 1
    return Snapshot(last.step + 1, revision, state)


def _tally(desk: Desk, events: list[Event]) -> None:
    for event in events:
        if isinstance(event, Check) and event.die and not event.physical:
            desk.d20s[event.die] = desk.d20s.get(event.die, 0) + 1
        elif isinstance(event, Rolled):
            for face in event.d20s:
                desk.d20s[face] = desk.d20s.get(face, 0) + 1


def _remember_people(sitting: Sitting) -> None:
    desk = sitting.desk
    people = [*desk.people, sitting.caller.user if sitting.entry else None, *desk.gms]
    people += [entry.actor for entry in sitting.history]
    people += [creature.owner for creature in sitting.table.creatures] if sitting.opened else []
    desk.people = [person for person in dict.fromkeys(people) if person is not None]


def _deadline(sitting: Sitting, now: float) -> float | None:
    """Each new ask starts the wait again, so that a roll which follows from another has its full time."""
    record, patience = sitting.record, sitting.desk.patience
    if not patience or not sitting.table.waiting:
        return None
    same_wait = record.deadline and decode_desk(record.desk).patience == patience
    return record.deadline if same_wait and _asks(sitting.table) <= _asks(sitting.before) else now + patience


def _asks(table: Table) -> set[int]:
    return {creature.ask.serial for creature in table.creatures if creature.ask}
