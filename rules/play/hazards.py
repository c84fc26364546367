"""Starting a hazard, and getting someone out of one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from rules import clock
from rules.adventuring import supplies
from rules.errors import RuleError
from rules.hazards import breach, breath, exposure, falls, gravity, radiation, reader, strangulation
from rules.play import encounters, roster
from rules.reading.names import choose, words
from rules.scene import Scene
from rules.state.creature import Creature, Gravity
from rules.state.events import Began
from rules.state.sheet import Sheet
from rules.state.table import Table
from rules.state.timers import Affliction, Bleeding, Compartment, Descent, Irradiation, Meteoroid
from rules.units import listed

STAND_IN = "Someone"
_STORES = {store.lack: name for name, store in supplies.STORES.items()}
_SAME = {"hunger": "starvation", "strangle": "strangulation", "air": "atmosphere", "zero g": "gravity"}


def start(scene: Scene, text: str, names: str | None = None, homebrew: Mapping[str, str] | None = None) -> None:
    table = scene.table
    plan = reader.read(text, table, homebrew)
    if scene.secret and not plan.may_be_secret:
        raise RuleError("Everyone would notice that at once, so it cannot be secret. Poison, disease and the like can.")
    targets = table.living if plan.surrounds and not names else scene.targets(names)
    stand_in = None
    if not targets and not plan.surrounds:
        if table.creatures or scene.secret:
            raise RuleError("Nobody is alive at this table.", "/character add name:Bo")
        targets = [stand_in := roster.join(scene, STAND_IN, Sheet(traits=["npc"]))]
    scene.tell(None, Began(plan.reading, plan.topic))
    plan.start(scene, targets)
    clock.settle(scene)
    if stand_in and _was_one_off(table, stand_in):
        table.creatures.remove(stand_in)
    if not scene.secret and clock.urgent(table):
        encounters.ensure(scene)


def _was_one_off(table: Table, stand_in: Creature) -> bool:
    """Whether the hazard is over. A stand-in is not kept just to bleed, or the next one-off would find it dying."""
    afflicted = any(not isinstance(timer, Bleeding) for timer in stand_in.timers)
    return not (afflicted or clock.urgent(table) or table.timer(Meteoroid))


@dataclass(frozen=True, slots=True)
class Way:
    """One way out of one hazard."""

    names: tuple[str, ...]
    take: Callable[[], None]
    around: bool = True
    """It is in the surroundings, so a plain rescue ends it. What is in the body has to be named."""


def ways_out(scene: Scene, creature: Creature) -> Iterator[Way]:
    for cause in creature.airless:
        if cause == breath.STRANGLED:
            yield Way((cause,), partial(strangulation.release, scene, creature))
        elif cause not in (exposure.IMMERSED, breath.HELD):
            yield Way((cause,), partial(breath.give_air, scene, creature, cause))
    if any(creature.id in room.inside and room.due is not None for room in scene.table.each(Compartment)):
        yield Way(("breach",), partial(breach.leave, scene.table, creature))
    if creature.pinned_by is not None:
        yield Way(("falling object", "pinned"), partial(falls.unpin, scene, creature))
    for irradiation in creature.each(Irradiation):
        if not irradiation.starlight:
            yield Way(("radiation",), partial(radiation.end, scene, creature, irradiation))
    for affliction in exposure.present(creature):
        yield _cure(scene, creature, affliction)
    if creature.gravity is not Gravity.NORMAL:
        yield Way(("gravity",), partial(gravity.change, scene, creature, Gravity.NORMAL), around=False)


def _cure(scene: Scene, creature: Creature, affliction: Affliction) -> Way:
    hazard = affliction.hazard
    if hazard.family in _STORES and not affliction.secret:
        return Way((hazard.family,), partial(supplies.relieve, scene, creature, _STORES[hazard.family]), around=False)
    family = "radiation sickness" if hazard.family == "radiation" else hazard.family
    around = (hazard.place or family == "fire") and not affliction.secret
    names = tuple(filter(None, (hazard.name, hazard.part_of, family)))
    return Way(names, partial(exposure.release, scene, creature, affliction), around)


def rescue(scene: Scene, who: str | None = None, hazard: str | None = None) -> None:
    """End one hazard, or with none named, whatever surrounds them."""
    table = scene.table
    ways = {creature.id: list(ways_out(scene, creature)) for creature in scene.targets(who or "all")}
    shared = {} if who else _shared_ways(scene)
    known = list(dict.fromkeys([*shared, *(name for own in ways.values() for way in own for name in way.names)]))
    typed = (hazard or "").casefold().strip()
    name = choose(_SAME.get(" ".join(words(typed)), typed), known, "running hazard") if typed else None
    if name in shared:
        shared[name]()
        return
    chosen = {
        number: [way for way in own if (name in way.names if name else way.around)] for number, own in ways.items()
    }
    if not any(chosen.values()):
        if not known:
            raise RuleError("There is nothing to be rescued from.")
        raise RuleError(f"Name what to end: {listed(known[:10], 'or')}.", f"/rescue hazard:{known[0]}")
    for number, own in chosen.items():
        if any(way.around for way in own):
            scene.note(scene.by_id(number), "is rescued")
        for way in own:
            way.take()
    if name == "gravity":
        scene.note(None, "Gravity is back to normal")
        table.gravity = table.gravity if who else Gravity.NORMAL


def _shared_ways(scene: Scene) -> dict[str, Callable[[], None]]:
    def call_off(timer: Descent | Meteoroid, name: str) -> None:
        scene.table.stop(timer)
        scene.note(None, f"The {name} is called off")

    ways: dict[str, Callable[[], None]] = {"breach": partial(breach.seal, scene)} if breach.venting(scene.table) else {}
    for timer in scene.table.timers:
        if isinstance(timer, Descent | Meteoroid):
            name = "reentry" if isinstance(timer, Descent) else "meteoroid"
            ways[name] = partial(call_off, timer, name)
    return ways


def reveal(scene: Scene, who: str | None = None) -> None:
    secrets = [(c, a) for c in scene.targets(who or "all") for a in c.each(Affliction) if a.secret]
    if not secrets:
        raise RuleError("No secret hazard is running there.")
    for creature, affliction in secrets:
        exposure.reveal(scene, creature, affliction)
    if clock.urgent(scene.table):
        encounters.ensure(scene)
