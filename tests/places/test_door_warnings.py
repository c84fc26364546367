"""A warning at a door onto vacuum says what going through will do."""

import pytest

from rules.errors import Doubt
from tests.places.ship import PLAYER, Ship


@pytest.mark.parametrize(
    ("size", "share", "outcome"),
    [("20x15x10", 1 / 3, "33% (thin air)"), ("100x100x10", 0.01, "1% (too little to breathe)")],
)
def test_it_gives_the_air_that_each_side_will_have(size, share, outcome):
    """A Medium door passes 1,000 cubic feet in a round, of the Spine's 6,000."""
    ship = Ship(f"Spine 60x10x10 - Bridge {size} air 0%", Bo="fort +40")
    with pytest.raises(Doubt) as doubt:
        ship.move("Bridge", user=PLAYER)
    assert f"Spine with 83% air, and Bridge with {outcome}, with no suit for Bo" in doubt.value.message
    ship.move("Bridge", user=PLAYER, insist=True, dice=1)
    assert (ship.air("Spine"), ship.air("Bridge")) == pytest.approx((5 / 6, share))


def test_an_empty_airlock_that_will_fill_is_no_danger():
    ship = Ship("Spine 60x10x10 - Lock 10x10x10 airlock air 0%", Bo="")
    ship.move("Lock", user=PLAYER)
    assert (ship.where("Bo"), ship.air("Lock"), ship.air("Spine")) == ("Lock", 1, 1)


def test_a_player_is_asked_before_walking_into_a_flooded_room():
    ship = Ship("Stair 10x10x10 - Crypt 20x20x10", Bo="", Vex="suited")
    ship.hazard_in("Crypt", "drowning")
    with pytest.raises(Doubt, match="nothing to breathe in Crypt, and Bo would have no air"):
        ship.move("Crypt", "Bo", user=PLAYER)
    ship.move("Crypt", "Vex", user=PLAYER)
    ship.move("Crypt", "Bo", user=PLAYER, insist=True)
    assert (ship.where("Bo"), ship.where("Vex")) == ("Crypt", "Crypt")
