"""What is open to a creature right now, so that a card can offer it."""

from rules.adventuring import recovery
from rules.hazards import efforts, exposure
from rules.play import encounters, hazards, time
from rules.play.acts import Act
from rules.scene import Scene
from rules.state.creature import Creature
from rules.state.table import Table
from rules.state.timers import Breath, Compartment, Irradiation


def acts(creature: Creature) -> list[Act]:
    """What it could do about its plight, or have done for it."""
    if not creature.timers and not creature.conditions:
        return []
    found = [Act(effort) for effort in efforts.open_to(creature)]
    if Act.SMOTHER in found:
        found.append(Act.DOUSE)
    if breath := creature.timer(Breath):
        return [*found, Act.EXHALE] if breath.in_vacuum or creature.airless == ["held breath"] else found
    smoky = any(a.hazard.family == "smoke" and a.due is not None and not a.secret for a in exposure.present(creature))
    return [*found, Act.HOLD_BREATH] if smoky else found


def in_reach(table: Table, creature: Creature) -> bool:
    """Whether a plain rescue would get it out of something."""
    return not creature.dead and (
        bool(creature.airless)
        or creature.pinned_by is not None
        or any(creature.id in room.inside and room.due is not None for room in table.each(Compartment))
        or creature.timer(Irradiation) is not None
        or any(a.hazard.place and not a.secret for a in exposure.present(creature))
    )


def could_surge(creature: Creature) -> bool:
    return creature.hp < creature.max_hp and recovery.surges_left(creature) > 0


def has_secret(creature: Creature) -> bool:
    return any(affliction.secret for affliction in exposure.present(creature))


def end_turn(scene: Scene) -> None:
    """Under initiative, a player may end their own turn. Otherwise, only the GM moves time."""
    up = encounters.up(scene.table)
    if up is None or up.owner != scene.user:
        scene.need_gm("move time on")
    time.step(scene)


def endable(scene: Scene) -> list[str]:
    """The names that a rescue could be given."""
    ways = [way for creature in scene.table.living for way in hazards.ways_out(scene, creature)]
    return list(dict.fromkeys(name for way in ways for name in way.names))
