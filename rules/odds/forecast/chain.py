"""The states that runs pass through, and the steps between them.

The rules are pure, so the same table and the same dice always lead to the same table. Each step is therefore played
once, under the real rules, and every later run that would take the same path through them only follows its tape.
"""

from dataclasses import dataclass

from rules import limits
from rules.adventuring import nights
from rules.dice import Dice
from rules.engine import clock
from rules.engine.budget import Budget
from rules.engine.scene import Scene
from rules.odds.forecast import states
from rules.odds.forecast.news import News, news_in
from rules.odds.forecast.sampling import Lanes
from rules.odds.forecast.tape import Entry, Tape, Term, follow
from rules.odds.forecast.unknowns import UnknownDice, term, unknown
from rules.saves.codec import unpack
from rules.state.table import Table
from rules.units import DAY

_ENTRIES_A_STEP = 5
"""To follow a step saves about the time that it takes to write down this many entries."""
_MOST_ENTRIES = 150_000
_ROLLS_A_STEP = 2
"""After so many, the rest of the moment is another step. Paths multiply within a step, but only add up between them."""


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
    size: int
    """How many numbers that state takes."""
    changes: list[tuple[int, Term]]
    """Those that are not just the value in the slot of the same index."""
    news: list[News]
    checks: int

    def numbers(self, values: list[int]) -> list[int]:
        numbers = values[: self.size]
        if len(numbers) < self.size:
            numbers += [0] * (self.size - len(numbers))
        for index, (slot, plus) in self.changes:
            numbers[index] = values[slot] + plus
        return numbers


class Chain:
    """One group's. `allowance` is how many entries it may write down before they have saved anything."""

    def __init__(self, allowance: int) -> None:
        self._states: dict[tuple[bytes, bool], State] = {}
        self._allowance = allowance
        self._entries = self._followed = 0

    @property
    def pays(self) -> bool:
        """It does not where paths seldom repeat, as among many creatures that are played together."""
        return self._entries < min(self._allowance + _ENTRIES_A_STEP * self._followed, _MOST_ENTRIES)

    def start(self, packed: bytes) -> tuple[State, list[int]]:
        table = unpack(packed)
        states.forget(table)
        return self._state(table, table.now, table.now, opening=True)

    def step(self, state: State, values: list[int], lanes: Lanes) -> Step:
        """Resolve what is next due. `values` holds a run's numbers, and is added to."""
        starting = len(values)
        step: Step | None = follow(state.tapes, values, lanes)
        if step:
            self._followed += 1
            return step
        tape = Tape(values, starting, lanes)
        numbers = [unknown(tape, slot) for slot in range(starting)]
        scene = _scene(state, numbers, UnknownDice(tape))
        table = scene.table
        clock.step(scene, numbers[states.DUE])
        while tape.rolls < _ROLLS_A_STEP and states.next_due(table) == table.now:
            clock.step(scene, table.now)
        quiet_since = table.now if _checks(scene) else numbers[states.QUIET_SINCE]
        to, left = self._state(table, _skip_ahead(table, quiet_since), quiet_since)
        changes = [(index, each) for index, each in enumerate(map(term, left)) if each != (index, 0)]
        step = Step(to, len(left), changes, news_in(scene.events), _checks(scene))
        state.tapes = tape.joined_to(state.tapes, step)
        self._entries += len(tape.entries)
        return step

    def _state(
        self, table: Table, due: int | None, quiet_since: int, *, opening: bool = False
    ) -> tuple[State, list[int]]:
        packed, numbers = states.take_apart(table, table.now if due is None else due, quiet_since)
        return self._states.setdefault((packed, opening), State(packed, due is None, opening)), numbers


def play_out(state: State, numbers: list[int], dice: Dice, end: int) -> tuple[list[News], int]:
    """What befalls a run up to the end, with no tapes, and the checks that it takes. It stops once past their limit."""
    scene = _scene(state, numbers, dice)
    table, news, checks = scene.table, [], 0
    due: int | None = numbers[states.DUE]
    quiet_since = numbers[states.QUIET_SINCE]
    while due is not None and due <= end and checks <= limits.CHECKS:
        scene.budget, scene.events = Budget(checks_only=True), []
        clock.advance(scene, due - table.now, through=True)
        quiet_since = table.now if _checks(scene) else quiet_since
        due = _skip_ahead(table, quiet_since)
        news += news_in(scene.events)
        checks += _checks(scene)
    return news, checks


def _scene(state: State, numbers: list[int], dice: Dice) -> Scene:
    scene = Scene(states.put_together(state.packed, numbers), dice, asking=False, budget=Budget(checks_only=True))
    if state.opening:
        for creature in scene.table.creatures:
            scene.touch(creature)
    return scene


def _checks(scene: Scene) -> int:
    return scene.budget.ticks + scene.budget.secret_ticks


def _skip_ahead(table: Table, quiet_since: int) -> int | None:
    """When the next step is, if there is one. Time goes on to it, unless there is a night to play on the way."""
    states.forget(table)
    if not table.living:
        return None
    due, night = states.next_due(table), nights.due_after(table, table.now)
    if night is None or (due is not None and due < night):
        table.now = table.now if due is None else due
        return due
    # Nights go on after the last timer, so each is a step until a whole day has passed with nothing happening.
    return night if table.now - quiet_since <= DAY else due
