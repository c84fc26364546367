"""Living off the land on a journey: shelter by night and foraging by day."""

from rules.adventuring import supplies
from rules.adventuring.overland import OVERLAND, Pace
from rules.afflictions.affliction import known
from rules.creatures.checks import best_at, check
from rules.engine.scene import Scene
from rules.state.creature import Creature
from rules.state.hazard import Property
from rules.state.table import Journey, Route, Table
from rules.units import counted


def pitch(scene: Scene, journey: Journey) -> None:
    if not journey.camped:
        journey.camped = True
        _set_shelter(scene, journey, sheltered=journey.route.shelter or _finds_shelter(scene))


def strike(scene: Scene, journey: Journey) -> None:
    journey.camped = False
    _set_shelter(scene, journey, sheltered=False)


def _set_shelter(scene: Scene, journey: Journey, *, sheltered: bool) -> None:
    if sheltered != journey.sheltered:
        journey.sheltered = sheltered
        for creature in scene.table.party:
            scene.touch(creature)


def in_weather(table: Table) -> bool:
    hazards = [affliction.hazard for creature in table.party for affliction in known(creature)]
    return any(Property.WEATHER in hazard.properties for hazard in hazards)


def _finds_shelter(scene: Scene) -> bool:
    if not in_weather(scene.table) or not (guide := _guide(scene.table)):
        return False
    with scene.unasked():
        return check(scene, guide, "survival", OVERLAND.shelter_dc, "for shelter").passed


def _guide(table: Table) -> Creature | None:
    """The best of those whose sheets give Survival."""
    return best_at("survival", [creature for creature in table.party if "survival" in creature.sheet.bonuses])


def forage(scene: Scene, journey: Journey, going: Pace) -> bool:
    """Roll for the day, and say whether the party spends it foraging, with luck or without."""
    table, route = scene.table, journey.route
    short = any(days < 1 for days in supplies.days_left(table).values())
    if not (journey.by_days and (route.forage or short) and (forager := who_forages(table, route, going))):
        return False
    with scene.unasked():
        result = check(scene, forager, "survival", OVERLAND.forage_dc, "foraging")
    if result.passed:
        fed = 1 + result.margin // OVERLAND.forage_margin
        scene.note(forager, f"finds {counted(fed, 'ration')}", routine=True)
        supplies.gather(scene, fed)
    return True


def who_forages(table: Table, route: Route, going: Pace) -> Creature | None:
    """Unless the GM has said, it takes someone who knows how, and they wait until the stores will not last the day."""
    if route.forage is False or not (supplies.tracked(table) and going.living):
        return None
    return best_at("survival", table.party) if route.forage else _guide(table)
