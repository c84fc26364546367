"""What just happened, in the room that a card has: every line if they fit, and otherwise the totals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cogs.cards.events import line, timed_lines
from cogs.cards.text import bold, clip, escape, fit
from rules.creatures.vitals import DYING, WOUND_STATES
from rules.state.events import Check, Damaged, Event, Gained, Healed, Lost, Noted, Rolled, ScoreChanged, Stopped
from rules.state.sheet import Ability

_MOST_AT_ONCE = 40
_MOST_OVER_TIME = 12
_SUPERSEDES = dict.fromkeys(WOUND_STATES, WOUND_STATES) | {"exhausted": ("fatigued",)}


def happenings(events: Sequence[Event], room: int) -> tuple[str, bool]:
    """The text, and whether it left anything out."""
    if len(events) <= (_MOST_OVER_TIME if events and events[0].at != events[-1].at else _MOST_AT_ONCE):
        text = "\n".join(timed_lines(events))
        if len(text) <= room:
            return text, False
    return _digest(events, room), True


@dataclass(slots=True)
class _Totals:
    made: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    damage: int = 0
    healing: int = 0
    rolls: list[int] = field(default_factory=list)
    hp: Damaged | Healed | None = None
    scores: dict[Ability, tuple[int, int]] = field(default_factory=dict)
    conditions: dict[str, bool] = field(default_factory=dict)

    def add(self, event: Event) -> bool:
        """False if it is not the kind of thing that adds up."""
        match event:
            case Check(dc=int()):
                self.made[event.what] += 1
                self.failed[event.what] += not event.passed
            case Damaged():
                self.damage, self.hp = self.damage + event.amount, event
            case Healed():
                self.healing, self.hp = self.healing + event.amount, event
            case ScoreChanged(ability, before, after):
                self.scores[ability] = (self.scores.get(ability, (before, after))[0], after)
                self.hp = None if ability is Ability.CON else self.hp  # Con moves hit points unannounced.
            case Gained(condition):
                for milder in _SUPERSEDES.get(condition, ()):
                    self.conditions.pop(milder, None)
                self.conditions[condition] = True
            case Lost(condition):
                if not self.conditions.pop(condition, False):
                    self.conditions[condition] = False
            case _:
                return False
        return True

    def text(self) -> str:
        parts = [_score(escape(what), self.failed[what], made) for what, made in self.made.items()]
        parts += [clip(f"rolled {', '.join(map(str, self.rolls[:100]))}", 300)] if self.rolls else []
        parts += [f"took {self.damage:,}"] if self.damage else []
        parts += [f"healed {self.healing:,}"] if self.healing else []
        if self.hp and parts:
            parts[-1] += f" → {self.hp.hp}/{self.hp.max_hp}"
        parts += [f"{ability.title()} {before} → {after}" for ability, (before, after) in self.scores.items()]
        if (self.hp and self.hp.hp <= DYING.dead_at) or self.scores.get(Ability.CON, (1, 1))[1] == 0:
            return ", ".join([*parts, bold("dead")])
        parts += [bold(name) if held else f"no longer {escape(name)}" for name, held in self.conditions.items()]
        return ", ".join(parts)


def _score(what: str, failed: int, made: int) -> str:
    if made == 1:
        return f"{'failed' if failed else 'passed'} {what}"
    return f"failed {failed:,} of {made:,} {what}" if failed else f"passed all {made:,} {what}"


def _digest(events: Sequence[Event], room: int) -> str:
    totals: dict[str, _Totals] = {}
    notable: list[Event] = []
    for event in events:
        if (total := totals.get(event.who)) is None:
            total = totals[event.who] = _Totals()
        if isinstance(event, Rolled) and len(events) > _MOST_OVER_TIME:
            total.rolls.append(event.total)
        elif not total.add(event) and not (isinstance(event, Noted) and event.routine):
            notable.append(event)
    ending = [line(event) for event in notable if isinstance(event, Stopped)]
    room -= sum(map(len, ending)) + 2
    sums = [f"📋 {bold(who) if who else 'The table'} {text}" for who, total in totals.items() if (text := total.text())]
    notes = list(dict.fromkeys(line(event) for event in notable[:500] if not isinstance(event, Stopped)))
    more = "…and {} more in the log"
    told = fit(notes, max(room // 2, room - sum(len(text) + 1 for text in sums)), more)
    parts = [told, fit(sums, room - len(told), more)]
    if not notable or notable[0] is not events[0]:
        parts.reverse()
    return "\n".join(filter(None, [*parts, *ending])) or "▫️ Nothing of note. The log has every line."
