"""The states that runs pass through, and the steps between them.

The rules are pure, so the same table and the same dice always lead to the same table. Each step is therefore played
once, under the real rules, and every later run that would take the same path through them only follows its tape.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.engine import clock
from rules.engine.budget import Budget
from rules.engine.routines import Days
from rules.engine.scene import Scene
from rules.odds.forecast import states
from rules.odds.forecast.news import News, news_in
from rules.odds.forecast.sampling import Lane, Lanes
from rules.odds.forecast.tape import Tape, Term, term
from rules.saves.codec import unpack
from rules.state.table import Table

_MOST_DICE = 12
"""A step that takes more will hardly come up again."""
_MOST_BYTES = 32 * 2**20
_ENTRY_BYTES = 600


@dataclass(slots=True, eq=False)
class State:
    """A table but for its numbers, which each run carries for itself."""

    packed: bytes
    over: bool
    """Nothing more will fall due."""
    opening: bool
    known: "Branches" = field(default_factory=dict)


@dataclass(slots=True)
class Step:
    to: State
    numbers: list[Term]
    news: list[News]
    checks: int


Branches = dict[int, "Step | tuple[Lane | None, Callable[[list[int]], int], bool, Branches]"]
"""Tapes, joined for as far as they are the same: each entry, with what follows it by its value. What comes first, and
what follows an entry that does not fork, is under 0."""


class Chain:
    def __init__(self) -> None:
        self._states: dict[tuple[bytes, bool], State] = {}
        self._bytes = 0

    def start(self, packed: bytes) -> tuple[State, list[int]]:
        table = unpack(packed)
        return self._state(table, table.now, opening=True)

    def step(self, state: State, values: list[int], lanes: Lanes) -> Step:
        """Resolve the next moment at which anything is due. `values` holds a run's numbers, and is added to."""
        starting = len(values)
        found = state.known.get(0)
        while type(found) is tuple:
            lane, work, forks, branches = found
            value = lanes.roll(lane) if lane else work(values)
            values.append(value)
            found = branches.get(value) if forks else branches[0]
        if type(found) is Step:
            return found
        tape = Tape(values, starting, lanes)
        step = self._play(state, tape)
        if tape.dice <= _MOST_DICE:
            self._remember(state, tape, step)
        return step

    def _play(self, state: State, tape: Tape) -> Step:
        numbers = list(map(tape.unknown, range(tape.starting)))
        table = states.put_together(state.packed, numbers)
        scene = Scene(table, tape, asking=False, budget=Budget(checks_only=True))
        if state.opening:
            for creature in table.creatures:
                scene.touch(creature)
        clock.advance(scene, numbers[states.DUE] - table.now, through=True)
        to, numbers = self._state(table, _skip_ahead(scene))
        checks = scene.budget.ticks + scene.budget.secret_ticks
        return Step(to, list(map(term, numbers)), news_in(scene.events), checks)

    def _state(self, table: Table, due: int | None, *, opening: bool = False) -> tuple[State, list[int]]:
        packed, numbers = states.take_apart(table, table.now if due is None else due)
        if (packed, opening) not in self._states:
            self._make_room(len(packed))
            self._states[packed, opening] = State(packed, due is None, opening)
        return self._states[packed, opening], numbers

    def _remember(self, state: State, tape: Tape, step: Step) -> None:
        branches, key = state.known, 0
        for slot, entry in enumerate(tape.entries, tape.starting):
            found = branches.get(key)
            if type(found) is not tuple:
                found = branches[key] = *entry, {}
                self._bytes += _ENTRY_BYTES
            branches, key = found[-1], tape.values[slot] if entry.forks else 0
        branches[key] = step

    def _make_room(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _MOST_BYTES:
            for state in self._states.values():
                state.known.clear()
            self._states, self._bytes = {}, 0


def _skip_ahead(scene: Scene) -> int | None:
    """When the next step is. Time goes on toward it, so that runs meet which differ only in what is over by then."""
    table = scene.table
    while (due := states.next_due(table)) is not None:
        lapse = states.next_lapse(table)
        if lapse is None or lapse >= due:
            if not Days(table).first_by(due):
                table.now = due
            break
        clock.advance(scene, lapse - table.now, through=True)
    return due
