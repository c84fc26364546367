"""The perils of using poison."""

from rules.afflictions import catalogue, course
from rules.data import Figures, load
from rules.engine.scene import Scene
from rules.hazards import attempts
from rules.hazards.attempt import Attempt, AttemptKind
from rules.parsing.line import Line
from rules.state.creature import Creature
from rules.state.events import Check, Rolled


class Perils(Figures):
    exposed_on: int
    dc: int


PERILS = load("hazards", "perils", Perils)


def coat(scene: Scene, creature: Creature, poison: str) -> None:
    attempts.need_able(creature)
    line = Line(poison, "cyanide")
    line.flag("poison")
    creature.blade = catalogue.read(catalogue.ENTRIES["poison"], line)
    line.finish()
    die = scene.dice.roll(20)
    slipped = die <= PERILS.exposed_on
    label = f"{'slips' if slipped else 'is safe'}, coating a weapon with {creature.blade.name}"
    scene.tell(creature, Rolled(label, ("1d20", [die]), die, d20s=[die]))
    if slipped:
        course.afflict(scene, creature, creature.blade)


def wipe(scene: Scene, creature: Creature) -> None:
    attempts.need_able(creature)
    creature.blade = None
    scene.note(creature, "has a clean weapon")


def after_damage(scene: Scene, attacker: Creature, victim: Creature) -> None:
    if attacker.blade and not victim.dead:
        course.afflict(scene, victim, attacker.blade)
        course.check_room(scene, victim)


def after_attack(scene: Scene, creature: Creature, attack: Check) -> None:
    if creature.blade and attack.die == PERILS.exposed_on:
        creature.timers.append(Attempt(scene.table.now, AttemptKind.AVOID_BLADE, creature.id, PERILS.dc))
