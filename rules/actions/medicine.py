"""Treating someone, or giving them a dose."""

from rules.creatures import conditions
from rules.engine.act import Act
from rules.engine.scene import Scene
from rules.errors import RuleError
from rules.hazards import attempts
from rules.medicine import care, drugs, healers, treatments
from rules.parsing.names import words
from rules.places import movement
from rules.state.creature import Creature
from rules.state.table import Item, Table

ACTS = (*treatments.ACTS, *drugs.DRUGS, Act.CARE)


def treat(scene: Scene, act: Act, healer: Creature, patient: Creature, dc: int | None) -> None:
    if dc is not None:
        scene.actor.need_gm("set a DC")
    if scene.table.encounter:
        attempts.spend_action(scene, healer)
    else:
        attempts.need_able(healer)
    if act in drugs.DRUGS:
        _use_up(scene, act, healer)
        drugs.give(scene, act, patient)
    elif act is Act.CARE:
        care.begin(scene, healer, patient, dc)
    else:
        treatments.begin(scene, healer, act, patient, dc)


def would_help(table: Table, act: Act, patient: Creature) -> bool:
    if act in drugs.DRUGS:
        return drugs.would_help(act, patient)
    if act is Act.CARE:
        return not care.obstacle(table, patient) and not care.care_of(table, patient)
    return not treatments.obstacle(table, act, patient) and not treatments.under_way(table, act, patient)


def anyone_could(table: Table, act: Act, patient: Creature) -> bool:
    """Whether it is worth a button. A poison or a disease needs a trained healer, and one at a time."""
    if act not in treatments.NEED_RANKS:
        return True
    if act is Act.TREAT_DISEASE and table.encounter:
        return False  # It takes minutes.
    trained = [each for each in table.party if healers.ranks(each) and not conditions.hindrance(each)]
    in_reach = any(healers.within_reach(table, healer, patient.id) for healer in trained)
    return in_reach and would_help(table, act, patient)


def _use_up(scene: Scene, drug: Act, giver: Creature) -> None:
    """A dose comes out of the party's loot. The GM can say that there is one without that."""
    treasure = scene.table.treasure
    if doses := _at_hand(scene.table, drug, giver):
        treasure.items.remove(doses[0])
        scene.note(giver, f"uses up one {drug}, leaving {len(doses) - 1}")
    elif not scene.actor.is_gm:
        raise RuleError(f"{giver.name} has no {drug} at hand. The GM can add it to the loot, or give the dose.")


def _at_hand(table: Table, drug: Act, giver: Creature) -> list[Item]:
    """Their own first, then the pot's, then those of friends beside them who are in no state to object."""
    if not giver.in_party:
        return []
    fallen = [c.id for c in table.creatures if conditions.hindrance(c) and not movement.apart(table, giver, c)]
    doses = [item for item in table.treasure.items if {drug, f"{drug}s", f"{drug}es"} & set(words(item.name))]
    return [item for holder in (giver.id, 0, *fallen) for item in doses if item.holder == holder]
