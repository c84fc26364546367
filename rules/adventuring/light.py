"""Light sources, and who can see by them."""

from rules import limits
from rules.data import Figures, load
from rules.errors import RuleError
from rules.hazards import exposure
from rules.hazards.breath import VACUUM
from rules.reading.names import choose
from rules.scene import Scene
from rules.state.creature import Creature
from rules.state.events import Rolled
from rules.state.table import Light, Table
from rules.state.timers import Lamp
from rules.units import HOUR, counted, listed, span

_QUENCHED_BY = (VACUUM, "drowning", exposure.IMMERSED)
_LEVELS = list(Light)


class Source(Figures):
    squares: int
    gives: Light
    hours: int | None = None
    flame: bool = False
    beam: int = 0


class Lighting(Figures):
    miss_chance: int
    warn_minutes: int
    sources: dict[str, Source]


LIGHT = load("adventuring", "light", Lighting)
CHOICES = [*LIGHT.sources, *(level.value for level in Light)]


def use(scene: Scene, source: str, who: str | None, *, off: bool = False) -> None:
    """Light or put out a source, or set how bright the place is without one."""
    name = choose({"darkness": "dark", "daylight": "bright"}.get(source.casefold().strip(), source), CHOICES, "light")
    if name in _LEVELS:
        scene.need_gm("set how bright the place is")
        scene.table.ambient = Light(name)
        scene.note(None, f"Without a light of your own, it is {name} here")
    else:
        shared = scene.is_gm and not who and len(scene.table.living) != 1
        holder = None if shared else scene.one(who)
        (_put_out if off else kindle)(scene, name, holder)
    if off or name in _LEVELS:
        _who_is_blind(scene)


def kindle(scene: Scene, kind: str, holder: Creature | None) -> None:
    table, source = scene.table, LIGHT.sources[kind]
    if holder and source.flame and any(cause in _QUENCHED_BY for cause in holder.airless):
        raise RuleError(f"A {kind} will not burn where {holder.name} is.")
    number = holder.id if holder else 0
    lamp = next((lamp for lamp in table.each(Lamp) if (lamp.kind, lamp.holder) == (kind, number)), None)
    if lamp and lamp.lit:
        raise RuleError(f"That {kind} is already lit.")
    if lamp is None:
        if len(table.each(Lamp)) >= limits.LIST_ENTRIES:
            raise RuleError(f"The limit is {limits.LIST_ENTRIES} lights at a table.")
        table.timers.append(lamp := Lamp(None, kind, number, (source.hours or 0) * HOUR))
    lamp.lit, lamp.due = True, table.now + lamp.left if source.hours else None
    table.ambient = table.ambient or Light.DARK
    lasting = f", {span(lamp.left)} left" if source.hours else ""
    scene.note(holder, f"{'lights' if holder else 'The party lights'} a {kind}: {reach(source)}{lasting}")


def reach(source: Source) -> str:
    beam = f" (a beam {source.beam} long and 1 high)" if source.beam else ""
    return f"{source.gives}, {counted(source.squares, 'square')}{beam}"


def lit(table: Table) -> list[Lamp]:
    return [lamp for lamp in table.each(Lamp) if lamp.lit]


def _put_out(scene: Scene, kind: str, holder: Creature | None) -> None:
    lamps = [lamp for lamp in lit(scene.table) if lamp.kind == kind and (holder is None or lamp.holder == holder.id)]
    if not lamps:
        raise RuleError(f"No such {kind} is lit.")
    for lamp in lamps:
        _douse(scene, lamp)


def _douse(scene: Scene, lamp: Lamp) -> None:
    if lamp.due is not None:
        lamp.left = lamp.due - scene.table.now
    lamp.lit, lamp.due = False, None
    scene.note(None, f"{title(scene.table, lamp)} goes out" + (f", with {span(lamp.left)} left" if lamp.left else ""))


def title(table: Table, lamp: Lamp) -> str:
    holder = table.creature(lamp.holder)
    return f"{holder.name}'s {lamp.kind}" if holder else f"The {lamp.kind}"


def burn_out(scene: Scene, lamp: Lamp) -> None:
    _douse(scene, lamp)
    scene.table.stop(lamp)
    _who_is_blind(scene)


def review(scene: Scene, creature: Creature) -> None:
    if creature.airless and scene.table.timers and any(cause in _QUENCHED_BY for cause in creature.airless):
        for lamp in lit(scene.table):
            if lamp.holder == creature.id and LIGHT.sources[lamp.kind].flame:
                _douse(scene, lamp)
                _who_is_blind(scene)


def level(table: Table) -> Light:
    return max(
        [table.ambient or Light.BRIGHT, *(LIGHT.sources[lamp.kind].gives for lamp in lit(table))], key=_LEVELS.index
    )


def sight(creature: Creature, light: Light) -> Light:
    """How the place looks to it."""
    traits = creature.sheet.traits
    return Light.BRIGHT if "darkvision" in traits or (light is Light.DIM and "low-light" in traits) else light


def blind(table: Table) -> list[Creature]:
    light = level(table)
    return [creature for creature in table.party if sight(creature, light) is Light.DARK]


def _who_is_blind(scene: Scene) -> None:
    if level(scene.table) is Light.DARK:
        names = [creature.name for creature in blind(scene.table)]
        if names or not scene.table.party:
            scene.alarm(None, "It is dark" + (f", and {listed(names)} cannot see" if names else ""))


def conceal(scene: Scene, attacker: Creature) -> None:
    """Roll the miss chance of an attack, if the target is hard to see. Smoke and dim light do not stack."""
    seen = sight(attacker, level(scene.table))
    smoky = any(a.hazard.family == "smoke" and not a.secret for a in exposure.present(attacker))
    if seen is Light.DARK or attacker.has("blinded"):
        scene.note(attacker, "cannot see the target. The rules give no figure for that, so it is the GM's call")
    elif smoky or seen is Light.DIM:
        die = scene.dice.roll(100)
        outcome = "a miss" if die <= LIGHT.miss_chance else "no effect"
        label = f"Concealment ({'smoke' if smoky else 'dim light'}, {LIGHT.miss_chance}%), {outcome}"
        scene.tell(attacker, Rolled(label, f"1d100 ({die})", die))
