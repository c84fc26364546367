"""Coming back after sitting out."""

from rules.actions import players, roster, time
from rules.engine import naming
from rules.state.events import Check, ScoreChanged
from tests.places.ship import Ship


def away(game, name, *, back=False, dice=()):
    return game.do(lambda scene: players.set_away(scene, naming.one(scene, name), away=not back), dice=dice)


def parted(plan="Spine 60x10x10 - Cargo 40x40x20; Spine - Pod 10x5x5"):
    """Vex went away in the Spine, and Bo has gone on."""
    ship = Ship(plan, Bo="ref +40 pilot +40 suited", Vex="")
    away(ship, "Vex")
    ship.move("Cargo", "Bo")
    return ship


def test_they_rejoin_a_party_that_is_safe_and_it_is_said_where():
    ship = parted()
    assert away(ship, "Vex", back=True)[0].text == "is back, in Cargo"


def test_they_come_back_where_they_were_if_the_party_is_in_a_breach():
    ship = parted()
    ship.hazard_in("Cargo", "breach small", dice=1)
    assert [event.text for event in away(ship, "Vex", back=True)] == ["is back, in Spine"]


def test_if_that_has_lost_its_air_too_they_come_back_to_the_nearest_that_has_some():
    ship = parted()
    ship.hazard_in("Cargo", "breach small", dice=1)
    ship.edit("Spine", "air 0%")
    away(ship, "Vex", back=True)
    assert ship.where("Vex") == "Pod"


def test_a_secret_does_not_decide_where():
    ship = parted()
    ship.hazard_in("Cargo", "will dc 1 every 10min: fail 1 cold", secret=True, dice=1)
    away(ship, "Vex", back=True, dice=1)
    assert ship.where("Vex") == "Cargo"


def test_they_are_not_left_on_a_ship_that_the_party_has_flown_from():
    ship = parted()
    ship.do(roster.add_ship, "Pod", "hp 9000")
    ship.move("Pod", "Bo")
    ship.hazard("reentry", dice=1)
    ship.do(time.fly, to_ground=True, dice=1)
    ship.hazard_in("Pod", "atmosphere thin", dice=1)
    away(ship, "Vex", back=True, dice=1)
    assert ship.where("Vex") == "Pod"


def test_space_sickness_keeps_its_hours_and_asks_nothing_of_someone_away():
    ship = Ship(Vex="")
    ship.hazard_in("Spine", "zero-g", dice=[20])
    away(ship, "Vex")
    ship.skip("10h")
    assert not away(ship, "Vex", back=True)[1:]
    ship.skip("6h", dice=[20])
    assert len(ship.seen(Check)) == 1


def test_time_away_is_no_strain():
    ship = Ship(Vex="")
    ship.hazard_in("Spine", "gravity low")
    away(ship, "Vex")
    ship.skip("30d")
    away(ship, "Vex", back=True)
    ship.move("Cargo", "Vex")
    assert not ship.seen(ScoreChanged)
