"""The states that runs pass through, and the steps between them.

The rules are pure, so the same table and the same dice always lead to the same table. Each step is therefore played
once, under the real rules, and every later run that would take the same path through them only follows its tape.
"""

from dataclasses import dataclass

from rules.engine import clock
from rules.engine.budget import Budget
from rules.engine.routines import Days
from rules.engine.scene import Scene
from rules.odds.forecast import states
from rules.odds.forecast.news import News, news_in
from rules.odds.forecast.sampling import Lanes
from rules.odds.forecast.tape import Entry, Tape, Term, follow
from rules.odds.forecast.unknowns import UnknownDice, term, unknown
from rules.saves.codec import unpack
from rules.state.table import Table

_MOST_ROLLS = 100
"""A step that takes more will hardly come up again."""
_MOST_BYTES = 32 * 2**20
_ENTRY_BYTES = 200


@dataclass(slots=True, eq=False)
class State:
    """A table but for its numbers, which each run carries for itself."""

    packed: bytes
    over: bool
    """Nothing more will fall due."""
    opening: bool
    tapes: "Entry | Step | None" = None


@dataclass(slots=True)
class Step:
    to: State
    numbers: list[Term]
    news: list[News]
    checks: int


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
        step: Step | None = follow(state.tapes, values, lanes)
        if step is None:
            tape = Tape(values, starting, lanes)
            step = self._play(state, [unknown(tape, slot) for slot in range(starting)], UnknownDice(tape))
            if tape.rolls <= _MOST_ROLLS:
                state.tapes = tape.joined_to(state.tapes, step)
                self._make_room(len(tape.entries) * _ENTRY_BYTES)
        return step

    def _play(self, state: State, numbers: list[int], dice: UnknownDice) -> Step:
        table = states.put_together(state.packed, numbers)
        scene = Scene(table, dice, asking=False, budget=Budget(checks_only=True))
        if state.opening:
            for creature in table.creatures:
                scene.touch(creature)
        clock.advance(scene, numbers[states.DUE] - table.now, through=True)
        to, left = self._state(table, _skip_ahead(scene))
        checks = scene.budget.ticks + scene.budget.secret_ticks
        return Step(to, list(map(term, left)), news_in(scene.events), checks)

    def _state(self, table: Table, due: int | None, *, opening: bool = False) -> tuple[State, list[int]]:
        packed, numbers = states.take_apart(table, table.now if due is None else due)
        if (packed, opening) not in self._states:
            self._make_room(len(packed))
            self._states[packed, opening] = State(packed, due is None, opening)
        return self._states[packed, opening], numbers

    def _make_room(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _MOST_BYTES:
            for state in self._states.values():
                state.tapes = None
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
