"""The events that a forecast reads, and the life that they add up to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from rules.creatures import conditions
from rules.odds.forecast.tape import Term
from rules.odds.forecast.unknowns import term
from rules.state.creature import Creature
from rules.state.events import Damaged, Died, Event, Gained, ScoreChanged
from rules.state.sheet import Ability

_DOWN = {"disabled", *conditions.DOWN}


@dataclass(slots=True)
class Life:
    """One creature in one run. Times are seconds from the start, and infinite for what never happened."""

    down: float = inf
    dead: float = inf
    hurt: list[int] = field(default_factory=list)
    """When it took damage."""
    damage: int = 0
    abilities: dict[Ability, int] = field(default_factory=dict)
    conditions: dict[str, int] = field(default_factory=dict)
    """When it first gained each."""

    def lose_hp(self, at: int, _: None, amount: int) -> None:
        self.damage += amount
        self.hurt.append(at)

    def lose_points(self, at: int, ability: Ability, amount: int) -> None:
        if amount > 0:
            self.abilities[ability] = self.abilities.get(ability, 0) + amount
            self.hurt.append(at)

    def gain(self, at: int, condition: str, _: int) -> None:
        self.conditions.setdefault(condition, at)
        if condition in _DOWN and at < self.down:
            self.down = at

    def die(self, at: int, *_: object) -> None:
        self.dead = at
        self.down = min(self.down, at)


class News(NamedTuple):
    """An event, as the method that adds it to a life. Its figures differ between the runs that it befalls."""

    creature: int
    record: Callable[[Life, int, Any, int], None]
    what: object
    at: Term
    amount: Term = (0, 0)


def news_in(events: list[Event]) -> list[News]:
    return [news for event in events if (news := _news(event))]


def _news(event: Event) -> News | None:
    match event:
        case Damaged():
            return News(event.creature, Life.lose_hp, None, term(event.at), term(event.amount))
        case ScoreChanged():
            return News(
                event.creature, Life.lose_points, event.ability, term(event.at), term(event.before - event.after)
            )
        case Gained():
            return News(event.creature, Life.gain, event.condition, term(event.at))
        case Died():
            return News(event.creature, Life.die, None, term(event.at))
    return None


def is_down(creature: Creature) -> bool:
    return creature.hp <= 0 or any(condition.name in _DOWN for condition in creature.conditions)
