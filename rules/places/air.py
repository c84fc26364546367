"""Bodies of air: rooms joined by open doors share one level, vent together, and carry the same smoke."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from math import ceil

from rules.afflictions import catalogue
from rules.data import Figures, load
from rules.engine import reach
from rules.engine.mechanics import Status, TableMechanic, Way, declare, in_full, nothing
from rules.engine.scene import Scene
from rules.state.creature import Creature
from rules.state.hazard import Airless, Property
from rules.state.place import DoorState, Hole, Place, Room
from rules.state.surroundings import Ambient, NoAir, Surrounding
from rules.state.table import Table
from rules.state.timers import Phase, Timer
from rules.units import ROUND, counted, listed, span

PARTS = 6
"""Air is counted in sixths of a cubic foot, so that every rate in the table is a whole number."""
ICON = "💨"
_COUNTED_IN_ROUNDS = 100


class Vent(Figures):
    side: int
    rounds: int


class Air(Figures):
    thin_under: float
    unbreathable_under: float
    vents: dict[str, Vent]


AIR = load("environment", "air", Air)
_THIN = Ambient(catalogue.hazard("atmosphere thin"))
_TOO_LITTLE = NoAir(Airless.SUFFOCATION)
_VACUUM = NoAir(Airless.VACUUM)


class Venting(Timer, tag="venting"):
    """It runs while any room is losing air, so still air costs nothing."""


@dataclass(slots=True)
class Body:
    rooms: list[tuple[Place, Room]]
    holes: list[Hole] = field(default_factory=list)
    """With the doors that stand open onto vacuum."""
    open_to: list[Place] = field(default_factory=list)
    """The open country that keeps it full."""

    @property
    def places(self) -> list[Place]:
        return [place for place, _ in self.rooms]

    @property
    def air(self) -> int:
        return sum(room.air for _, room in self.rooms)

    @property
    def capacity(self) -> int:
        return sum(room.capacity for _, room in self.rooms)

    @property
    def losing(self) -> bool:
        """It is venting, or has just lost the last of its air."""
        if self.open_to or all(room.lack == _VACUUM for _, room in self.rooms):
            return False
        return bool(self.holes) or not self.air

    @property
    def unseen(self) -> bool:
        return all(place.unseen for place in self.places)

    def fill(self, air: int) -> None:
        """Share out this much by volume, to the last part, and alike from whichever room the body was found."""
        capacity = self.capacity
        for _, room in sorted(self.rooms, key=lambda pair: pair[0].id):
            room.air = air * room.capacity // capacity
            air -= room.air
            capacity -= room.capacity


def bodies(table: Table, starts: Iterable[Place]) -> list[Body]:
    """Those that these places belong to."""
    places = {place.id: place for place in table.places}
    openings: dict[int, list[Hole]] = {}
    for door in table.doors:
        if door.state is DoorState.OPEN:
            for side in door.between:
                openings.setdefault(side, []).append(Hole(door.size, into=door.beyond(side)))
    found: list[Body] = []
    reached: set[int] = set()
    for start in starts:
        if start.room and start.id not in reached:
            reached.add(start.id)
            found.append(body := Body([(start, start.room)]))
            for place, room in body.rooms:  # It grows as it is walked.
                body.holes += room.holes
                for opening in openings.get(place.id, ()):
                    _join(body, places[opening.into], opening, reached)
    return found


def _join(body: Body, beyond: Place, opening: Hole, reached: set[int]) -> None:
    if beyond.room is None and is_vacuum(beyond):
        body.holes.append(opening)
    elif beyond.room is None:
        body.open_to.append(beyond)
    elif beyond.id not in reached:
        reached.add(beyond.id)
        body.rooms.append((beyond, beyond.room))


def body_of(table: Table, place: Place) -> Body:
    """For a room."""
    [body] = bodies(table, [place])
    return body


def losing(table: Table) -> list[Body]:
    if not table.timer(Venting):
        return []
    roofless = {place.id for place in table.places if not place.room}
    ajar = (door for door in table.doors if door.state is DoorState.OPEN and not roofless.isdisjoint(door.between))
    doorways = {side for door in ajar for side in door.between}
    holed = [place for place in table.places if place.room and (place.room.holes or not place.room.air)]
    leaky = [*holed, *(place for place in table.places if place.id in doorways)]
    return [body for body in bodies(table, leaky) if body.losing]


def is_vacuum(place: Place) -> bool:
    if place.room:
        return place.room.lack == _VACUUM
    return any(isinstance(each, NoAir) and each.cause is Airless.VACUUM for each in place.surroundings)


def rate(holes: Iterable[Hole]) -> int:
    vents = [AIR.vents[hole.size.word] for hole in holes]
    return sum(vent.side**3 * PARTS // vent.rounds for vent in vents)


def lasts(air: int, holes: Iterable[Hole]) -> str:
    rounds = ceil(air / rate(holes))
    return counted(rounds, "round") if rounds <= _COUNTED_IN_ROUNDS else span(rounds * ROUND)


def draw_first_round(table: Table, place: Place, hole: Hole) -> None:
    """A new hole takes its first round's air at once."""
    body = body_of(table, place)
    body.fill(max(body.air - rate([hole]), 0))


def settle(scene: Scene, *, graded: Iterable[Place] = ()) -> None:
    """Call this after any change to a door, a hole or the air. Rooms that are venting are graded only by the round."""
    table, at_once = scene.table, {place.id for place in graded}
    everywhere = bodies(table, table.places)
    for body in everywhere:
        body.fill(body.capacity if body.open_to else body.air)
        mixed = any(room.lack != body.rooms[0][1].lack for _, room in body.rooms)
        refilled = body.air and body.rooms[0][1].lack == _VACUUM
        if mixed or refilled or not body.losing or any(place.id in at_once for place in body.places):
            _grade(scene, body)
        _drift(scene, body)
    _keep_timer(table, [body for body in everywhere if body.losing])


def _keep_timer(table: Table, leaking: list[Body]) -> None:
    venting = table.timer(Venting)
    if not leaking:
        table.stop(venting)
        return
    if venting is None:
        table.timers.append(venting := Venting(None))
    venting.due = table.now + ROUND
    venting.secret = all(body.unseen for body in leaking)


def vent(scene: Scene, venting: Venting) -> None:
    """Each round is lived in the air that it began with."""
    leaking = losing(scene.table)
    for body in leaking:
        _grade(scene, body)
        body.fill(max(body.air - rate(body.holes), 0))
    _keep_timer(scene.table, [body for body in leaking if body.losing])


def _grade(scene: Scene, body: Body) -> None:
    """Bring what its rooms lack into line with its air."""
    lack = lack_at(body.air / body.capacity)
    changed = [place for place, room in body.rooms if room.lack != lack]
    if not changed:
        return
    for place, room in body.rooms:
        room.lack = lack
        place.surroundings = [each for each in place.surroundings if _survives(each, lack)]
    touch_all(scene, changed)
    if isinstance(lack, NoAir):
        _tell_of(scene, changed, lack.cause)


def _survives(surrounding: Surrounding, lack: Surrounding | None) -> bool:
    """Smoke leaves with the last of the air, and a fire goes out when there is too little to breathe."""
    if not (isinstance(surrounding, Ambient) and isinstance(lack, NoAir)):
        return True
    hazard = surrounding.hazard
    return lack.cause not in hazard.defences.ended_by and not (lack is _VACUUM and drifts(surrounding))


def _tell_of(scene: Scene, places: list[Place], cause: Airless) -> None:
    seen = [place for place in places if not place.unseen]
    where = names(seen or places)
    if cause is Airless.VACUUM:
        text = f"The air is gone from {where}" if where else "The air is gone, and the compartment is vacuum"
    else:
        text = f"There is too little air to breathe{f' in {where}' if where else ''}"
    with scene.secretly(scene.secret or not seen):
        scene.alarm_in(seen or places, text)


def names(places: list[Place]) -> str:
    shown = [place.name for place in places if place.name]
    return listed([*shown[:3], f"{len(shown) - 3} more"] if len(shown) > 4 else shown)


def touch_all(scene: Scene, places: Iterable[Place]) -> None:
    numbers = {place.id for place in places}
    for creature in scene.table.living:
        if creature.place in numbers:
            scene.touch(creature)


def lack_at(share: float) -> Surrounding | None:
    if not share:
        return _VACUUM
    if share < AIR.unbreathable_under:
        return _TOO_LITTLE
    return _THIN if share < AIR.thin_under else None


def drifts(surrounding: Surrounding) -> bool:
    return isinstance(surrounding, Ambient) and Property.DRIFTS in surrounding.hazard.properties


def _drift(scene: Scene, body: Body) -> None:
    sources = (each for place in (*body.places, *body.open_to) for each in place.surroundings)
    gases = {(gas.slot, gas.secret): gas for gas in sources if drifts(gas)}
    for place, room in body.rooms:
        present = {(each.slot, each.secret) for each in place.surroundings}
        arriving = [deepcopy(gas) for key, gas in gases.items() if key not in present]
        if arriving or room.lack:
            place.surroundings = [each for each in (*place.surroundings, *arriving) if _survives(each, room.lack)]
            touch_all(scene, [place])


def neighbours(table: Table, place: Place) -> list[Place]:
    """The places that share its air, itself included."""
    return body_of(table, place).places if place.room else [place]


def set_share(scene: Scene, place: Place, share: float) -> None:
    """For a room, and all that is open to it."""
    body = body_of(scene.table, place)
    body.fill(round(body.capacity * share))
    settle(scene, graded=[place])


def seal(scene: Scene, place: Place, room: Room) -> None:
    room.holes = []
    touch_all(scene, [place])
    breach = f"The breach in {place.name}" if place.name else "The breach"
    with scene.secretly(place.unseen):
        if room.air:
            scene.note(None, f"{breach} is sealed, with {room.air / room.capacity:.0%} of the air left")
        else:
            scene.note(None, f"{breach} is sealed, but too late to save the air")
    settle(scene)


def ways_in(table: Table, place: Place) -> Iterator[Way]:
    """A room can still be patched after it has stopped venting."""
    if place.name and place.room and place.room.holes and not body_of(table, place).losing:
        yield Way(("breach",), partial(seal, place=place, room=place.room), around=False, place=place.id)


def _air_left(table: Table, venting: Venting) -> Iterator[Status]:
    for body in losing(table):
        first = body.places[0]
        if body.air:
            holes = listed([hole.size.title for hole in body.holes[:5]])
            text = (
                f"{holes} breach: {body.air / body.capacity:.0%} of the air left, gone in {lasts(body.air, body.holes)}"
            )
        else:
            text = "The air is gone: vacuum next round"
        yield Status(ICON, text, first.id)
        for place in body.places[1:]:
            yield Status(ICON, f"{body.air / body.capacity:.0%} air, open to {first.name}", place.id, on_the_plan=True)


def _ways_out(table: Table, venting: Venting) -> Iterator[Way]:
    for body in losing(table):
        for place, room in body.rooms:
            if room.holes:
                label = f"Seal {place.name or 'breach'}"
                yield Way(("breach",), partial(seal, place=place, room=room), place=place.id, button=label)


def _is_near(table: Table, venting: Venting) -> bool:
    """Nobody counts the rounds of a breach in a ship that they have left."""
    abandoned = reach.abandoned(table)
    if not abandoned:
        return True
    return any(not (place.unseen or place.id in abandoned) for body in losing(table) for place in body.places)


def _inside(table: Table, venting: Venting) -> list[Creature]:
    leaking = {place.id for body in losing(table) for place in body.places}
    return [creature for creature in table.living if creature.place in leaking]


declare(
    TableMechanic(
        timer=Venting,
        phase=Phase.SURROUNDINGS,
        tick=vent,
        upcoming=_air_left,
        ways_out=_ways_out,
        public=in_full,
        reaches=_inside,
        ties=nothing,
        counts_rounds=_is_near,
    )
)
