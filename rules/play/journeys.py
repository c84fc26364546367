"""Setting out. A journey is time passing, so torches burn and saves fall due along the way."""

from rules import clock
from rules.adventuring import overland, rest, voyages
from rules.errors import RuleError
from rules.scene import Scene
from rules.state.events import Stopped
from rules.state.table import Journey, Route
from rules.state.timers import Voyage
from rules.units import DAY, HOUR, ROUND


def set_out(scene: Scene, route: Route, *, one_day: bool = False) -> None:
    table = scene.table
    if table.journey:
        stop(scene)
    table.journey = Journey(route, table.now)
    go_on(scene, one_day=one_day)


def launch(scene: Scene, voyage: Voyage, *, one_day: bool = False) -> None:
    voyages.launch(scene, voyage)
    _cruise(scene, voyage, one_day=one_day)


def go_on(scene: Scene, *, one_day: bool = False) -> None:
    table = scene.table
    if table.journey:
        rest.abandon(scene)
        _march(scene, table.journey, one_day=one_day)
    elif voyage := table.timer(Voyage):
        _cruise(scene, voyage, one_day=one_day)
    else:
        raise RuleError("The party is not on its way anywhere.", "/travel overland distance:60mi")


def _cruise(scene: Scene, voyage: Voyage, *, one_day: bool) -> None:
    left = voyages.left(voyage, scene.table.now)
    if not clock.advance(scene, min(left, DAY) if one_day else left) and scene.table.timer(Voyage):
        scene.tell(None, Stopped(scene.danger, 0))


def _march(scene: Scene, journey: Journey, *, one_day: bool) -> None:
    """An hour at a time, because whoever is slowest can change on the road."""
    table, route = scene.table, journey.route
    march = overland.pace(table, route.by).march
    while route.miles - journey.done > 1e-7:
        if not _leg(scene, journey):
            scene.tell(None, Stopped(scene.danger, 0))
            break
        if one_day and journey.marched >= march:
            break
    if route.miles - journey.done > 1e-7:
        scene.note(None, progress(journey))
    else:
        table.journey = None
        scene.note(None, f"The party arrives, after {overland.distance_text(route.miles)}")


def _leg(scene: Scene, journey: Journey) -> bool:
    """An hour on the road, or the night's halt. False if the party has cause to stop."""
    table, route, began = scene.table, journey.route, scene.table.now
    try:
        going = overland.pace(table, route.by)
    except RuleError as halted:
        scene.danger = halted.message.rstrip(".")
        return False
    if not clock.has_room(scene, 1):
        return False
    scene.ticks += 1
    if began >= journey.day_began + DAY:
        journey.day_began, journey.marched = began, 0
    if journey.marched >= going.march:
        calm = clock.advance(scene, journey.day_began + DAY - began)
        journey.marched *= table.now < journey.day_began + DAY
        return calm
    to_go = max(overland.road_time(route, going, route.miles - journey.done), ROUND)
    leg = min(HOUR - journey.marched % HOUR, going.march - journey.marched, to_go)
    calm = clock.advance(scene, leg)
    walked = table.now - began
    journey.marched += walked
    journey.done = route.miles if walked == to_go else journey.done + walked * overland.rate(route, going)
    return calm


def progress(journey: Journey) -> str:
    return f"{overland.distance_text(journey.done)} of {overland.distance_text(journey.route.miles)} covered"


def stop(scene: Scene) -> None:
    table = scene.table
    if table.journey:
        scene.note(None, f"The journey is given up, with {progress(table.journey)}")
        table.journey = None
    elif voyage := table.timer(Voyage):
        voyages.halt(scene, voyage)
    else:
        raise RuleError("The party is not on its way anywhere.")
