"""Playing copies of a table forward under the real rules."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from math import inf

from rules import limits
from rules.dice import Dice, RandomDice
from rules.errors import RuleError
from rules.odds.forecast.chain import Chain, State, play_out
from rules.odds.forecast.groups import Group
from rules.odds.forecast.news import Life, News, is_down, news_in
from rules.odds.forecast.opening import Opening, Question
from rules.odds.forecast.sampling import Lanes
from rules.odds.forecast.states import DESCENT, DUE, HP, HULL, NONLETHAL, WEAKNESS

_STRETCHES = 48
"""Runs wait for each other this many times on the way to the horizon."""


@dataclass(frozen=True, slots=True)
class _Start:
    state: State
    numbers: list[int]
    news: list[News]
    began: int
    calendar: int
    down: dict[int, bool]


class Run:
    __slots__ = ("_start", "checks", "due", "lives", "now", "numbers", "state", "subject")

    def __init__(self, start: _Start) -> None:
        self._start = start
        self.state, self.numbers = start.state, start.numbers.copy()
        self.now: float = start.numbers[DUE]
        """When its last step was."""
        self.due: float = self.now
        self.checks = 0
        self.lives = {number: Life(0 if down else inf) for number, down in start.down.items()}
        self.subject = next(iter(self.lives.values()))
        """The life by which it is sorted."""
        self._record(start.news, self.numbers)

    @property
    def elapsed(self) -> int:
        return int(self.now) - self._start.began

    def step(self, chain: Chain, lanes: Lanes) -> None:
        values = self.numbers
        step = chain.step(self.state, values, lanes)
        self.state, self.now = step.to, self.due
        self.numbers = step.numbers(values)
        self.due = inf if step.to.over else self.numbers[DUE]
        if step.news:
            self._record(step.news, values)
        self._count(step.checks)

    def play_out(self, dice: Dice, end: int) -> None:
        news, checks = play_out(self.state, self.numbers, dice, end)
        self._record(news, self.numbers)
        self._count(checks)
        self.due = inf

    def _count(self, checks: int) -> None:
        self.checks += checks
        if self.checks > limits.CHECKS:
            raise RuleError(f"That would take more than {limits.CHECKS:,} checks a run. Forecast less time.")

    def _record(self, news: list[News], values: list[int]) -> None:
        for creature, record, what, (clock, later), (slot, plus) in news:
            if life := self.lives.get(creature):
                record(life, values[clock] + later - self._start.calendar, what, values[slot] + plus)


def _start(question: Question, group: Group, opening: Opening) -> _Start:
    table = opening.scene.table
    down = {creature.id: is_down(creature) for creature in group.among(table)}
    state, numbers = question.chain(group.members).start(group.alone(table))
    return _Start(state, numbers, news_in(opening.scene.events), question.table.now, question.table.time, down)


def simulate(
    question: Question,
    group: Group,
    openings: list[Opening],
    count: int,
    horizon: int,
    goes_on: Callable[[Run], bool] | None = None,
) -> list[Run]:
    """A batch of runs, moved on side by side until each has nothing due by the horizon or is not to go on."""
    chain, source = question.chain(group.members), question.source
    starts = [_start(question, group, opening) for opening in openings]
    runs = [Run(start) for start in islice(cycle(starts), count)]
    # No one order suits several creatures at once, and a poor one is worse than none.
    has_order = group.subject is not None or len(group.members) == 1
    going = runs
    for stretch in range(1, _STRETCHES + 1):
        until = question.table.now + horizon * stretch // _STRETCHES
        due = going
        while due := [run for run in due if run.due <= until]:
            if not (goes_on or chain.pays):
                _play_out(runs, RandomDice(source), question.table.now + horizon)
                return runs
            if has_order:
                due.sort(key=_plight)
            else:
                source.shuffle(due)
            lanes = Lanes(source)
            for run in due:
                run.step(chain, lanes)
            if goes_on:
                due, going = list(filter(goes_on, due)), list(filter(goes_on, going))
    return runs


def _play_out(runs: list[Run], dice: Dice, end: int) -> None:
    for run in runs:
        if run.due <= end:
            run.play_out(dice, end)


def _plight(run: Run) -> tuple[object, ...]:
    """Runs that sort together by this have much the same prospects.

    Only those that are just alike may tie. Others would keep their last ranks, and so repeat their luck together.
    """
    numbers = run.numbers
    hp, nonlethal = numbers[HP], numbers[NONLETHAL]
    standing = nonlethal <= hp
    left = hp - nonlethal if standing else hp
    never_down = run.subject.down == inf
    descent, hull, strength = numbers[DESCENT], numbers[HULL], -numbers[WEAKNESS]
    return descent, hull, never_down, standing, left, strength, run.due, run.state.packed, numbers
