"""Where someone who has been sitting out comes back. It goes only by what players know."""

from rules.engine import reach
from rules.places import air, movement
from rules.state.creature import Creature
from rules.state.place import Place
from rules.state.surroundings import GravityField, NoAir
from rules.state.table import Table


def place_for(table: Table, creature: Creature) -> Place:
    """With the party if it is somewhere safe. Or else where they were, or failing that nearby, if there is air."""
    others = [member for member in table.party if member is not creature]
    with_party = [table.place(member.place) for member in others]
    starts = [place.id for place in with_party] or [creature.came_from]
    nearby = [table.place(number) for number in reach.on_foot(table, starts)]
    leaking = {place.id for body in air.losing(table) for place in body.places}
    with_air = [place for place in nearby if _has_air(place) and place.id not in leaking]
    choices = [
        *(place for place in with_air if place in with_party and _is_harmless(place)),
        *(place for place in with_air if place.id == creature.came_from),
        *with_air,
    ]
    return choices[0] if choices else movement.place_of(table, others)


def _has_air(place: Place) -> bool:
    if not place.name or place.unseen or (place.room and isinstance(place.room.lack, NoAir)):
        return False
    return not any(isinstance(each, NoAir) and not each.secret for each in place.surroundings)


def _is_harmless(place: Place) -> bool:
    if place.room and place.room.lack:
        return False
    return all(each.secret or isinstance(each, GravityField) for each in place.surroundings)
