"""Where the party could walk to, and what it has flown away from. Both go only by what players know."""

from collections.abc import Iterable

from rules.state.table import Table


def on_foot(table: Table, starts: Iterable[int]) -> list[int]:
    """These places and all that doors join them to, nearest first. No way leads through the outside."""
    reached = list(dict.fromkeys(starts))
    barred = {place.id for place in table.places if place.unseen or place.outside}
    for number in reached:  # It grows as it is walked.
        beyond = [door.beyond(number) for door in table.doors if number in door.between]
        reached += [each for each in beyond if each not in barred and each not in reached]
    return reached


def abandoned(table: Table) -> set[int]:
    """Once a ship has been boarded, the places that no player's creature is in or could walk to."""
    if not any(ship.cabin for ship in table.ships) or not table.party:
        return set()
    held = [creature.place for creature in table.in_sight if creature.in_party or creature.owner]
    return {place.id for place in table.named_places}.difference(on_foot(table, held))
