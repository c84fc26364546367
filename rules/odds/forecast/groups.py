"""Splitting a table into the smallest parts that cannot affect each other, so that each is run only as it needs."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.adventuring import supplies
from rules.odds.forecast.opening import pack
from rules.state.creature import Creature
from rules.state.table import Table
from rules.state.timers import Attempt, Compartment, Meals, Rest
from rules.units import DAY


@dataclass(frozen=True, slots=True)
class Group:
    members: frozenset[int]
    speaks_for: dict[str, list[str]]
    """For each member that was asked about, its own name and those of the creatures just like it."""

    def alone(self, table: Table) -> bytes:
        """A table of only these creatures and what can reach them."""
        creatures = [creature for creature in table.creatures if creature.id in self.members]
        timers = [timer for timer in table.timers if isinstance(timer, Compartment | Meals | Rest)]
        return pack(Table(table.now, table.epoch, creatures, timers=[*timers], house=table.house))


def split(table: Table, asked: list[Creature], horizon: int) -> list[Group]:
    tied = _entangled(table)
    if _runs_short(table, horizon):
        tied |= {creature.id for creature in table.party}
    alike: dict[bytes, list[Creature]] = {}
    for creature in asked:
        if creature.id not in tied:
            alike.setdefault(_likeness(table, creature), []).append(creature)
    groups = [Group(frozenset([same[0].id]), {same[0].name: [each.name for each in same]}) for same in alike.values()]
    together = {creature.name: [creature.name] for creature in asked if creature.id in tied}
    return [*groups, Group(frozenset(tied), together)] if together else groups


def _entangled(table: Table) -> set[int]:
    """Those who have hold of each other, or are helping each other."""
    pairs = [(creature.id, creature.strangler) for creature in table.creatures if creature.strangler]
    pairs += [(creature.id, attempt.other) for creature in table.creatures for attempt in creature.each(Attempt)]
    return {number for pair in pairs for number in pair}


def _runs_short(table: Table, horizon: int) -> bool:
    """Whether one creature's meal could be another's loss."""
    meals = table.timer(Meals)
    if meals is None or meals.due is None:
        return False
    servings = (table.now + horizon - meals.due) // DAY + 1
    needs = {store: servings * supplies.daily_need(table, store) for store in supplies.STORES}
    return any(0 < (supplies.stock(table, store) or 0) < need for store, need in needs.items())


def _likeness(table: Table, creature: Creature) -> bytes:
    rooms = [creature.id in room.inside for room in table.each(Compartment)]
    return pack((replace(creature, id=creature.id if table.timer(Rest) else 0, name="", owner=None), rooms))
