"""What is likely to become of each creature, from as many runs as it takes to be sure enough."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from msgspec import Struct

from rules.creatures.dying import WOUND_STATES
from rules.odds.forecast import sampling
from rules.odds.forecast.groups import Group
from rules.odds.forecast.news import Life, is_down
from rules.odds.forecast.opening import Question
from rules.odds.forecast.runs import Run, simulate
from rules.state.creature import Creature
from rules.state.sheet import Ability

RISK = 0.05
"""Help can wait for as long as waiting adds no more than this to the chance of death."""

_BATCH = 60
_SMALLEST_BATCH = 8
_BATCH_CHECKS = 50_000
_PROBES = 24


class Onset(Struct, frozen=True):
    """When something first happens, in seconds from now."""

    times: list[float]
    """One for each run, rising. Infinite where it had not happened by the horizon."""

    def by(self, time: float) -> float:
        return bisect_right(self.times, time) / len(self.times)

    def passes(self, chance: float) -> int | None:
        """The first moment by which it is likelier than `chance`."""
        time = self.times[int(chance * len(self.times))] if chance < 1 else inf
        return None if time == inf else int(time)


class Fate(Struct, frozen=True):
    names: list[str]
    """One creature, or several that are just alike."""
    down: Onset
    """At 0 hit points or less, helpless other than asleep, or dead."""
    dead: Onset
    conditions: dict[str, Onset]
    """Those that it has not got and may gain, likeliest first."""
    already: list[str]
    """What would be foretold of it, were it not so now: `down`, and conditions."""
    damage: float
    abilities: dict[Ability, float]
    margin: float
    """Of its least certain chance, at 95% confidence."""

    @property
    def runs(self) -> int:
        return len(self.dead.times)

    @property
    def too_late(self) -> int | None:
        """When help has waited too long. Those who die on the spot, as of a fall, are past it from the start."""
        return self.dead.passes(self.dead.by(0) + RISK)


@dataclass(slots=True)
class _Tally:
    names: list[str]
    horizon: int
    lives: list[Life] = field(default_factory=list)
    batches: list[dict[tuple[str, int], float]] = field(default_factory=list)

    def add(self, lives: list[Life]) -> None:
        self.lives += lives
        down, dead = _onsets(lives)
        probes = [self.horizon * step // _PROBES for step in range(_PROBES + 1)]
        chances = {(name, at): onset.by(at) for name, onset in (("down", down), ("dead", dead)) for at in probes}
        gained = {(name, self.horizon): onset.by(self.horizon) for name, onset in _conditions(lives).items()}
        self.batches.append(chances | gained)

    @property
    def margin(self) -> float:
        figures = sorted({figure for batch in self.batches for figure in batch})
        rows = [[batch.get(figure, 0.0) for figure in figures] for batch in self.batches]
        return sampling.margin(rows, len(self.lives))

    def fate(self, now: Creature | None) -> Fate:
        """`now` is the creature as it is, unless it was made up for the forecast."""
        lives, runs = self.lives, len(self.lives)
        lost = {ability: sum(life.abilities.get(ability, 0) for life in lives) / runs for ability in Ability}
        abilities = {ability: points for ability, points in lost.items() if points}
        damage = sum(life.damage for life in lives) / runs
        gained = _conditions(lives)
        already = ["down"] if now and is_down(now) else []
        already += [name for name in gained if now and now.has(name)]
        new = {name: onset for name, onset in gained.items() if name not in already}
        return Fate(self.names, *_onsets(lives), new, already, damage, abilities, self.margin)


def fates(
    question: Question, groups: list[Group], horizon: int, checks: int, keep_going: Callable[[], bool]
) -> list[Fate]:
    """Groups take turns at a batch, so that all are about as sure when time runs out. Each gets at least one."""
    size = max(min(_BATCH_CHECKS // checks, _BATCH), _SMALLEST_BATCH)
    everyone = [(group, _tallies(group, horizon)) for group in groups]
    unsure, first = everyone, True
    while unsure and (first or keep_going()):
        openings = question.openings(size)
        for group, tallies in unsure:
            if first or keep_going():
                _add(tallies, simulate(question, group, openings, size, horizon))
        unsure = [pair for pair in unsure if any(tally.margin > sampling.TARGET for tally in pair[1].values())]
        first = False
    return [tally.fate(question.table.creature(member)) for _, tallies in everyone for member, tally in tallies.items()]


def _tallies(group: Group, horizon: int) -> dict[int, _Tally]:
    return {member: _Tally(names, horizon) for member, names in group.speaks_for.items()}


def _add(tallies: dict[int, _Tally], runs: list[Run]) -> None:
    for member, tally in tallies.items():
        tally.add([run.lives[member] for run in runs])


def _onsets(lives: list[Life]) -> tuple[Onset, Onset]:
    return Onset(sorted(life.down for life in lives)), Onset(sorted(life.dead for life in lives))


def _conditions(lives: list[Life]) -> dict[str, Onset]:
    counts = Counter(name for life in lives for name in life.conditions if name not in WOUND_STATES)
    return {name: Onset(sorted(life.conditions.get(name, inf) for life in lives)) for name, _ in counts.most_common()}
