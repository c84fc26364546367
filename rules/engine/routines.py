"""Mechanics that come round every day at every table, as a night's sleep does.

They keep no timer, so they leave nothing in the saved state, and cost nothing once they have nothing left to do.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.scene import Scene
from rules.state.table import Table
from rules.units import DAY


@dataclass(frozen=True, slots=True, kw_only=True)
class Routine:
    due_after: Callable[[Table, int], int | None]
    """The first moment after this one at which it falls due, if it does."""
    tick: Callable[[Scene], bool]
    """It comes before any timer of the same moment, and never asks for a roll. Says whether anything came of it."""


ROUTINES: list[Routine] = []


def declare_routine(routine: Routine) -> None:
    ROUTINES.append(routine)


class Days:
    """Which routines fall due in one run of the clock."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.quiet_since = table.now
        """When anything last happened."""

    def first_by(self, moment: int) -> tuple[int, list[Routine]] | None:
        """The next that is due by then. After a day in which nothing happened, only the last day needs playing."""
        after = self._table.now
        if moment <= after:
            return None
        if after - self.quiet_since > DAY:
            after = max(after, moment - DAY)
        first: int | None = None
        routines: list[Routine] = []
        for routine in ROUTINES:
            when = routine.due_after(self._table, after)
            if when is None or when > moment:
                continue
            if first is None or when < first:
                first, routines = when, [routine]
            elif when == first:
                routines.append(routine)
        return None if first is None else (first, routines)

    def play(self, scene: Scene, routines: list[Routine]) -> None:
        for routine in routines:
            if routine.tick(scene):
                self.quiet_since = self._table.now
