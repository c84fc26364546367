"""Whatever anyone types or presses, the bot has no bug to apologise for, fits Discord's limits, and can undo it.

The harness checks the first two on every reply. For a longer run, set RANDOM_TABLES.
"""

import os
import random

import pytest

from tests.commands import improviser
from tests.commands.harness import Refused
from tests.standin import limits

_STEPS = 150
_OFTEN = ["hazard"] * 12 + ["next"] * 5 + ["character add", "character edit", "damage", "rolls", "travel overland"] * 2
_NOT_PLAY = ("campaign", "privacy", "odds")


class Evening:
    def __init__(self, table, people, seed):
        self.table, self.people, self.chance = table, people, random.Random(seed)
        self.commands = table.host.commands()
        self.names = [name for name in self.commands if not name.startswith(_NOT_PLAY)] + _OFTEN
        self.cards = []

    def step(self):
        person = self.chance.choice([self.table.gm] * 5 + self.people)
        try:
            reply = self._press(person) if self.cards and self.chance.random() < 0.45 else self._type(person)
            reply = self._fill_in(person, reply) if reply.modal else reply
        except Refused as refused:
            reply = refused.args[0]
        assert not reply.pinged - {someone.id for someone in self.people}
        if reply.buttons:
            self.cards.append((person if reply.private else None, reply))

    def _type(self, person):
        name = self.chance.choice(self.names)
        specs = self.commands[name]["options"]
        return person(f"/{name}", **improviser.options(self.chance, person, self.people, name, specs))

    def _press(self, person):
        reader, card = self.cards[-1] if self.chance.random() < 0.8 else self.chance.choice(self.cards)
        return (reader or person).press(card, self.chance.choice(card.buttons))

    def _fill_in(self, person, form):
        boxes = [box for box in limits.walk(form.modal["components"]) if box["type"] == limits.TEXT_INPUT]
        answers = {box["custom_id"]: improviser.text(self.chance, "", box["custom_id"]) or "?" for box in boxes}
        return person.fill_in(form, **answers)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_TABLES", 10))))
def test_anything_can_be_played_and_undone(table, gm, bo, kira, seed):
    gm("/character add Ogre sheet:hp 80 size large")
    gm("/ship add Kestrel sheet:hp 600 sensors")
    gm("/character edit Bo sheet:hp 240 computer +25 surges 7")
    evening = Evening(table, [bo, kira, table.person()], seed)
    for _ in range(_STEPS):
        before = table.host.record(table.channel).snapshot
        evening.step()
        after = table.host.record(table.channel).snapshot
        if after.step > before.step and evening.chance.random() < 0.3:
            gm("/undo")
            assert table.host.record(table.channel).snapshot.state == before.state
            gm("/redo")
            assert table.host.record(table.channel).snapshot.state == after.state
