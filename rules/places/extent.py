"""What "every place" means to a countdown: its own ship or site, and not what leaves it or is laid out beside it."""

from collections.abc import Iterable

from rules.places import finding
from rules.state.countdown import Countdown
from rules.state.place import Door, Place
from rules.state.table import Table


def confine(table: Table) -> None:
    """Hold each to the places that it would strike now. Call it as a ship leaves, or before another site is added."""
    inside = finding.left_behind(table, [place for place in table.named_places if not place.outside])
    for countdown in table.each(Countdown):
        if countdown.everywhere:
            struck = [place.id for place in inside if place.id in countdown.places or not countdown.places]
            countdown.places = struck or countdown.places


def extend(table: Table, added: Iterable[Place], doors: list[Door]) -> None:
    """A room that is built on to those places, or a ship that docks with them, becomes one of them."""
    newcomers = {place.id for place in added if not place.outside} | {ship.cabin for ship in table.ships}
    for countdown in table.each(Countdown):
        if countdown.everywhere and countdown.places:
            struck = [place.id for place in table.places if place.id in countdown.places]
            for number in struck:  # It grows as it is walked.
                beyond = [door.beyond(number) for door in doors if number in door.between]
                struck += [each for each in beyond if each in newcomers and each not in struck]
            countdown.places = struck or countdown.places
