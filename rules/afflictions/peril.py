"""Stopping a skip before a hazard kills outright, which it can do to someone who never dropped."""

from rules.afflictions.affliction import Affliction
from rules.creatures.scores import score
from rules.dice import parse
from rules.dice.most import largest_total
from rules.engine.scene import Scene
from rules.state.creature import Creature
from rules.state.hazard import Harm, Stage, Step
from rules.state.sheet import Ability


def flag_if_next_could_kill(scene: Scene, creature: Creature, affliction: Affliction) -> None:
    """Call it when the hazard has made the creature worse."""
    hazard, stage, index = affliction.hazard, affliction.stage, affliction.progress.stage
    ahead = [*([stage] if stage.every else []), *hazard.stages[index + 1 : index + 2]]
    if not creature.dead and any(_could_kill(each, creature) for each in ahead):
        scene.flag(creature, f"could die of {hazard.name}")


def _could_kill(stage: Stage, creature: Creature) -> bool:
    effects = stage.effects
    harms = [effect for effect in effects if isinstance(effect, Harm) and effect.ability is Ability.CON]
    most = sum(int(largest_total(parse(harm.dice))) for harm in harms)
    return Step.KILLS in effects or score(creature, Ability.CON) <= most
