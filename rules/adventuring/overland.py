"""How fast a party crosses the ground."""

from dataclasses import dataclass
from math import ceil

from rules.creatures import conditions
from rules.creatures.scores import slowed, speed
from rules.data import Figures, load
from rules.errors import Doubt, RuleError
from rules.reading.line import Line
from rules.reading.names import choose, matching
from rules.reading.quantities import LENGTH, NUMBER, TIME, number
from rules.state.sheet import AVERAGE
from rules.state.table import Route, Table
from rules.units import DAY, HOUR, MILE, MINUTE, SQUARE, counted, figure, span, whole_rounds

FARTHEST = 10**6
_FLYING = " airborne"


class Vehicle(Figures):
    speed: int
    day: int
    mph: int
    flies: bool = False
    also_called: tuple[str, ...] = ()


class Overland(Figures):
    march_hours: int
    hurry: int
    feet_a_minute: int
    mph: float
    miles_a_day: int
    miles_a_day_less: int
    slow_hours: int
    printed_speeds: tuple[int, ...]
    terrain: dict[str, float]
    vehicles: dict[str, Vehicle]


OVERLAND = load("adventuring", "overland", Overland)
_VEHICLES = {word: name for name, vehicle in OVERLAND.vehicles.items() for word in (name, *vehicle.also_called)}


@dataclass(frozen=True, slots=True)
class Pace:
    """Miles on open ground, by the three columns of the travel table."""

    name: str
    day: float
    hour: float
    minute: float
    march: int = OVERLAND.march_hours * HOUR
    """Seconds on the road in a day."""
    flies: bool = False


def read_route(table: Table, distance: str, terrain: str | None, by: str | None, *, hurry: bool = False) -> Route:
    means = _means(by or "")
    line = Line(distance, "60 mi, 500 ft or 2 days")
    length, time = LENGTH.take(line), TIME.take(line)
    line.need(length if time is None else time, "a distance with its unit")
    line.finish()
    if length is not None and time is not None:
        line.fail("Give a distance or a time, not both.")
    ground, going = _terrain(terrain or ""), pace(table, means)
    if time is not None:
        open_miles = time / DAY * going.day if time >= DAY else min(time / HOUR * going.hour, going.day)
        length = open_miles * MILE * (1 if going.flies else ground)
    if not 1 <= (length or 0) <= FARTHEST * MILE:
        line.fail(f"A distance must be more than 0, and at most {FARTHEST:,} miles.")
    return Route(round((length or 0) / MILE, 8), ground, means, hurry)


def _terrain(text: str) -> float:
    line = Line(text, "forest or x1/2")
    if found := line.take(rf"[x*]?\s*({NUMBER})"):
        line.finish()
        if not 0.01 <= number(found[1]) <= 10:
            line.fail("Terrain multiplies distance by 0.01 to 10.")
        return number(found[1])
    if not line.text:
        return 1.0
    typed = {"cities": "city"}.get(line.text.casefold(), line.text.casefold().removesuffix("s"))
    if not matching(typed, OVERLAND.terrain):
        raise Doubt(f"“{line.text}” is not in the terrain table. How much of the usual distance does it allow?")
    return OVERLAND.terrain[choose(typed, OVERLAND.terrain, "terrain")]


def _means(text: str) -> str:
    line = Line(text, "speed 6, speeder bike or aircraft")
    flying = _FLYING * line.flag("airborne", "flying")
    line.flag("on foot", "foot", "walking")
    if found := line.take(r"(?:speed\s*)?(\d+)\s*(ft|feet)?"):
        line.finish()
        return f"speed {line.within(found, 'speed', 0, 9999) // (SQUARE if found[2] else 1)}{flying}"
    return (_VEHICLES[choose(line.rest, _VEHICLES, "mount or vehicle", line.example)] if line.rest else "") + flying


def pace(table: Table, means: str) -> Pace:
    name, flying = means.removesuffix(_FLYING), means.endswith(_FLYING)
    if vehicle := OVERLAND.vehicles.get(name):
        march = whole_rounds(vehicle.day / vehicle.mph * HOUR)
        return Pace(f"By {name}", vehicle.day, vehicle.mph, vehicle.mph / 60, march, flying or vehicle.flies)
    walkers = [creature for creature in table.party if not conditions.senseless(creature)]
    if name or not walkers:
        slowest = _on_foot(table, "At", int(name.removeprefix("speed") or AVERAGE["speed"]), 1, flying)
    else:
        paces = [_on_foot(table, f"At {c.name}'s", speed(c), slowed(c), flying) for c in walkers]
        slowest = min(paces, key=lambda pace: (pace.day, pace.hour))
    if not slowest.hour:
        raise RuleError(f"{slowest.name}, the party cannot travel.")
    return slowest


def _on_foot(table: Table, whose: str, squares: int, share: float, flying: bool) -> Pace:
    hour = squares * OVERLAND.mph
    day = max(squares * OVERLAND.miles_a_day - OVERLAND.miles_a_day_less, hour * OVERLAND.slow_hours)
    day = hour * OVERLAND.march_hours if table.house.long_marches else day
    name = f"{whose} speed {squares}" + (f" ×{figure(share)}" if share != 1 else "")
    name += "" if squares in OVERLAND.printed_speeds or not squares else " (extrapolated)"
    return Pace(name, day * share, hour * share, squares * OVERLAND.feet_a_minute / MILE * share, flies=flying)


def _ground(route: Route, going: Pace) -> float:
    return 1 if going.flies else route.terrain


def takes_days(route: Route, going: Pace) -> bool:
    return route.miles > going.day * _ground(route, going) + 1e-9


def rate(route: Route, going: Pace) -> float:
    """Miles a second on the road. The length of the whole trip picks the column, and days cannot be hurried."""
    ground = _ground(route, going)
    if takes_days(route, going):
        return going.day * ground / going.march
    ground *= OVERLAND.hurry if route.hurry else 1
    sprint = going.minute * ground / MINUTE
    return sprint if route.miles / sprint < HOUR else going.hour * ground / HOUR


def road_time(route: Route, going: Pace, miles: float) -> int:
    return whole_rounds(round(miles / rate(route, going), 2))


def describe(table: Table, route: Route) -> list[str]:
    going = pace(table, route.by)
    seconds, ground = road_time(route, going, route.miles), _ground(route, going)
    terrain = ", flying over the terrain" if going.flies else f", terrain ×{figure(ground)}" if ground != 1 else ""
    if not takes_days(route, going):
        speed_text = f"{figure(rate(route, going) * HOUR)} mph" + ", hurrying" * route.hurry
        return [f"{distance_text(route.miles)} takes {span(seconds)}", f"{going.name}{terrain}: {speed_text}"]
    days = seconds / going.march
    return [
        f"{distance_text(route.miles)} takes {counted(round(days, 2), 'day')}",
        f"{going.name}{terrain}: {figure(going.day * ground)} mi a day, in {span(going.march)} on the road",
        f"Arrives on day {ceil(days):,} of the trip" + ". Whole days cannot be hurried" * route.hurry,
    ]


def distance_text(miles: float) -> str:
    return f"{figure(miles)} mi" if miles >= 0.5 else f"{round(miles * MILE):,} ft"
