"""How much work one command may do: checks, dice, events and their bytes.

A skip stops between two moments once any part runs low. What is left then is enough for the largest moment that the
limits on creatures and hazards allow, so the clock can always move on.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from rules import limits
from rules.dice import Dice
from rules.errors import RuleError
from rules.state.events import OPEN, Event

FULL = f"counting their dice and effects, one command resolves at most {limits.CHECKS:,} checks"
SKIP_SHARE = 1 / 4
MOMENT_CHECKS = 4
"""How many times the limit on checks a command may reach before it is refused, where it cannot stop short."""
_ADVICE = "the limit for one command. Skip less time, or name fewer targets."
_STRIDE = 8
"""So many dice or events are worth a pause."""
_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class _Spent:
    dice: int = 0
    events: int = 0
    size: int = 0


@dataclass(slots=True)
class Budget:
    """What players cannot see is counted apart, so that where a skip stops gives nothing away."""

    pause: Callable[[], None] | None = None
    """Called all through the work, so that whoever runs it can let other work go first."""
    checks_only: bool = False
    """For a forecast, which logs nothing and has a time limit. Counting the rest makes a check a quarter dearer."""
    ticks: int = 0
    secret_ticks: int = 0
    _open: _Spent = field(default_factory=_Spent)
    _secret: _Spent = field(default_factory=_Spent)
    untold_dice: int = 0
    """Whether a roll is secret is known only when it is told."""

    def has_room(self, ticks: int) -> bool:
        """There is always room for a first moment, however large."""
        return not self.ticks or (
            self.ticks + ticks <= limits.CHECKS
            and self._open.dice <= limits.COMMAND_DICE * SKIP_SHARE
            and self._open.events <= limits.EVENTS * SKIP_SHARE
            and self._open.size <= limits.EVENT_BYTES * SKIP_SHARE
        )

    def count_tick(self, *, secret: bool = False) -> None:
        if secret:
            self.secret_ticks += 1
        else:
            self.ticks += 1
        if (self.secret_ticks if secret else self.ticks) > MOMENT_CHECKS * limits.CHECKS:
            raise RuleError(f"That would take more than {limits.CHECKS:,} checks, which is the limit. Skip less time.")
        if self.untold_dice:
            self._charge_dice(self._secret if secret else self._open)
        if self.pause:
            self.pause()

    def count_dice(self, count: int) -> None:
        self.untold_dice += count
        if self.untold_dice > limits.COMMAND_DICE:
            raise _too_many_dice()
        if self.untold_dice >= _STRIDE and self.pause:
            self.pause()

    def count_event(self, event: Event) -> None:
        spent = self._open if event.audience is OPEN else self._secret
        self._charge_dice(spent)
        spent.events += 1
        spent.size += len(_encode(event))
        if spent.events > limits.EVENTS:
            raise RuleError(f"That would log more than {limits.EVENTS:,} events, {_ADVICE}")
        if spent.size > limits.EVENT_BYTES:
            raise RuleError(f"That would log more than {limits.EVENT_BYTES // 2**20} MiB, {_ADVICE}")
        if not spent.events % _STRIDE and self.pause:
            self.pause()

    def _charge_dice(self, spent: _Spent) -> None:
        spent.dice += self.untold_dice
        self.untold_dice = 0
        if spent.dice > limits.COMMAND_DICE:
            raise _too_many_dice()


def _too_many_dice() -> RuleError:
    return RuleError(f"That would roll more than {limits.COMMAND_DICE:,} dice, {_ADVICE}")


@dataclass(slots=True)
class CountedDice:
    """Dice that are paid for before they are drawn."""

    source: Dice
    budget: Budget

    def roll(self, sides: int) -> int:
        self.budget.untold_dice += 1
        return self.source.roll(sides)

    def many(self, count: int, sides: int) -> list[int]:
        self.budget.count_dice(count)
        return self.source.many(count, sides)
