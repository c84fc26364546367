"""Travel through space. Once under way, a ship flies on whenever time passes."""

from rules import limits
from rules.data import Figures, load
from rules.errors import RuleError
from rules.hazards import meteoroids
from rules.reading.line import Line
from rules.reading.names import choose
from rules.reading.quantities import NUMBER, Units, number
from rules.scene import Scene
from rules.state.timers import Voyage
from rules.units import HOUR, ROUND, YEAR, figure, span, whole_rounds

GATE = "jump gate"


class Space(Figures):
    au: int
    light_year: int
    sector: int
    ftl: tuple[int, ...]
    shortcuts: dict[str, int]
    meteoroid_hours: int
    engines: dict[str, int]
    trips: dict[str, str]


SPACE = load("adventuring", "space", Space)
_LIGHT_MPH = SPACE.light_year / YEAR * HOUR
_DISTANCE = Units(
    {
        "mi|mile|miles": 1,
        "km|kilometers|kilometres": 1 / 1.609344,
        "au": SPACE.au,
        "ly|light year|light years|light-year|light-years|lightyear|lightyears": SPACE.light_year,
        "sector|sectors": SPACE.sector * SPACE.light_year,
    }
)
_SPEED = Units({"mph": 1, "km/h|kph": 1 / 1.609344, "mi/s": HOUR, "km/s": HOUR / 1.609344, "c|x light": _LIGHT_MPH})
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
DRIVES = [*SPACE.engines, *(f"ftl {rating + 1}" for rating in range(len(SPACE.ftl))), "light speed"]


def plot(distance: str, drive: str, via: str | None, *, rocks: bool = False) -> tuple[Voyage, list[str]]:
    """A voyage that has not begun, and its description."""
    miles, (mph, engine) = _miles(distance), _speed(drive)
    shortcut = choose(via, SPACE.shortcuts, "shortcut") if via and via.strip() else ""
    if rocks and shortcut:
        raise RuleError(f"Meteoroids fly only in real space, and a {shortcut} leaves it.")
    seconds = max(whole_rounds(miles / mph / SPACE.shortcuts.get(shortcut, 1) * HOUR), ROUND)
    how = f"{engine}, by {shortcut}: {SPACE.shortcuts[shortcut]:,} times as quick" if shortcut else engine
    lines = [f"{distance_text(miles)} takes {span(seconds)}", how]
    lines += ["There is no stopping or turning once inside"] * (shortcut == GATE)
    lines += [f"A roll for meteoroids every {SPACE.meteoroid_hours} hours"] * rocks
    return Voyage(None, miles, seconds, seconds, 0, shortcut == GATE, rocks), lines


def _miles(text: str) -> float:
    line = Line(text, "5 ly, 2 AU, 48,360,000 mi, 1 sector or Mars")
    if trip := line.word(SPACE.trips, before=r"(?:(?:earth|sun)\s+to\s+(?:the\s+)?|across\s+(?:the\s+)?)?"):
        line.finish()
        return _miles(SPACE.trips[trip])
    found = line.take(rf"({NUMBER})\s*({'|'.join(_SCALES)})?\s*({_DISTANCE.pattern})")
    found = line.need(found, "a distance with its unit")
    line.finish()
    miles = number(found[1]) * _SCALES.get((found[2] or "").casefold(), 1) * _DISTANCE[found[3]]
    if not 0 < miles <= 10**7 * SPACE.light_year:
        line.fail("A distance must be more than 0, and at most 10,000,000 light years.")
    return miles


def _speed(text: str) -> tuple[float, str]:
    line = Line(text, "ftl 4, ion, pl 8 or 50,000 mph")
    line.flag("engines", "engine", "jump drive", "drive")
    if found := line.take(r"ftl[\s-]*(?:rating\s*)?(\d+)"):
        rating = line.within(found, "a rating", 1, len(SPACE.ftl))
        mph, name = SPACE.ftl[rating - 1] * _LIGHT_MPH, f"FTL {rating}, {SPACE.ftl[rating - 1]:,} times light speed"
    elif engine := line.word(SPACE.engines):
        mph, name = SPACE.engines[engine], f"{engine.capitalize().replace('Pl', 'PL')}, {SPACE.engines[engine]:,} mph"
    else:
        typed = _SPEED.take(line)
        mph = line.need(
            _LIGHT_MPH if typed is None and line.flag("light speed", "light") else typed, "a drive or a speed"
        )
        name = f"{figure(round(mph))} mph"
    line.finish()
    if mph < 1:
        line.fail("A ship must make at least 1 mph.")
    return mph, name


def distance_text(miles: float) -> str:
    return f"{figure(miles / SPACE.light_year)} ly" if miles >= SPACE.light_year / 100 else f"{figure(miles)} mi"


def launch(scene: Scene, voyage: Voyage) -> None:
    if voyage.seconds > limits.YEARS * YEAR:
        raise RuleError(f"The limit on a voyage is {limits.YEARS:,} years.")
    if scene.table.timer(Voyage):
        raise RuleError("A voyage is already under way.", "/travel stop")
    voyage.since = scene.table.now
    scene.table.timers.append(voyage)
    _schedule(voyage)


def left(voyage: Voyage, now: int) -> int:
    return voyage.left - (now - voyage.since)


def _schedule(voyage: Voyage) -> None:
    voyage.due = voyage.since + (min(voyage.left, SPACE.meteoroid_hours * HOUR) if voyage.meteoroids else voyage.left)


def tick(scene: Scene, voyage: Voyage) -> None:
    table = scene.table
    whole_day = table.now - voyage.since == SPACE.meteoroid_hours * HOUR
    voyage.left, voyage.since = left(voyage, table.now), table.now
    if voyage.meteoroids and whole_day:
        meteoroids.approach(scene, next(iter(table.ships), None), scene.targets(None))
    if voyage.left > 0:
        _schedule(voyage)
    else:
        table.stop(voyage)
        scene.alarm(None, f"The ship arrives, after {distance_text(voyage.miles)} in {span(voyage.seconds)}")


def halt(scene: Scene, voyage: Voyage) -> None:
    if voyage.gate:
        raise RuleError("A ship inside a jump gate cannot stop or turn.")
    scene.table.stop(voyage)
    short = voyage.miles * left(voyage, scene.table.now) / voyage.seconds
    scene.note(None, f"The ship stops, {distance_text(short)} short")
