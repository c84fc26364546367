"""The buttons that stand beside one creature or one place."""

from collections import Counter
from typing import NamedTuple

from cogs.cards.card import Button
from cogs.cards.verbs import Verb
from rules.actions import options, rescue
from rules.actions.time import moment
from rules.engine.act import Act
from rules.engine.mechanics import Way, counted_out
from rules.state.creature import Creature
from rules.state.table import Table

_ROUTINE = (Act.EXHALE, Act.HOLD_BREATH)
"""They are open to everyone in the same air, so one button at the foot serves them all."""
_ESCAPES = (Act.PULL_FREE, Act.BREAK_HOLD, Act.WRIGGLE, Act.DIG, Act.SWIM_OUT, Act.HAUL_OUT)
_CAN_WAIT = (Act.REVIVE, Act.REFILL, Act.TREAT_DISEASE)
_MOST_ESCAPING = 2
"""So many can each have the same escape beside them."""


class WaysToHelp(NamedTuple):
    """What a tracker could offer. Whatever gets no button beside its creature or place gets one at the foot."""

    acts: dict[int, list[Act]]
    """By the id of each creature that they would help."""
    ways: list[Way]
    """Those that end a hazard at its source."""


def ways_to_help(table: Table) -> WaysToHelp:
    acts = {creature.id: options.acts_for(table, creature) for creature in table.living if creature.timers}
    return WaysToHelp(acts, [way for way in rescue.ways_for_all(table) if way.button])


def for_creatures(table: Table, open_acts: dict[int, list[Act]]) -> dict[int, Button]:
    """By their ids. On a phone each takes a row, so what several need is offered once, at the foot."""
    afflicted = [creature for creature in table.creatures if creature.id in open_acts]
    in_peril = [creature.id for creature in afflicted if _needs_rescue(table, creature)]
    takers = Counter(act for acts in open_acts.values() for act in acts)
    buttons = {}
    for creature in afflicted:
        acts = sorted((act for act in open_acts[creature.id] if act not in _ROUTINE), key=_urgency)
        if creature.id in in_peril:
            if len(in_peril) == 1:
                buttons[creature.id] = Button("Rescue", Verb.RESCUE, moment(table), creature.id)
        elif acts and takers[acts[0]] <= (_MOST_ESCAPING if acts[0] in _ESCAPES else 1):
            buttons[creature.id] = Button(acts[0].capitalize(), Verb.ACT, moment(table), acts[0], creature.id)
    return buttons


def _urgency(act: Act) -> int:
    if act in _CAN_WAIT:
        return 2 + _CAN_WAIT.index(act)
    return 0 if act in _ESCAPES else 1


def _needs_rescue(table: Table, creature: Creature) -> bool:
    return counted_out(creature) and rescue.in_reach(table, creature)


def for_places(table: Table, ways: list[Way]) -> dict[int, Button]:
    """By the id of each named place. Beside its name, one word of the label is enough."""
    return {
        way.place: Button(way.button.split()[0], Verb.END_HAZARD, moment(table), way.names[0], way.place)
        for way in ways
        if way.place and table.place(way.place).name
    }
