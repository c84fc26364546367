"""Busy tables whose every action costs one hit point, so that a lost, repeated or half-saved action shows."""

import asyncio
from collections import Counter
from contextlib import suppress
from itertools import product

from rules import limits
from rules.units import ROUND
from tests.standin import Unanswered

GM = 11
ACTIONS = {"damage": {"amount": "1", "who": "Bo"}, "next": {}}


class Load:
    """Each table has one stream of each action, and a stream waits for its reply before it goes on."""

    def __init__(self, discord, saved, channels):
        self._saved = saved
        self._gms = [discord.person(GM, channel=channel) for channel in channels]
        self._known = Counter()
        self.acknowledged = self.unacknowledged = 0

    async def set_up(self):
        for gm in self._gms:
            await gm.slash("character add", name="Bo", sheet=f"hp {limits.HIT_POINTS}")
            await gm.slash("hazard", expression="every round: 1 acid")

    async def until(self, seconds, stop):
        """Play, and after `seconds` have `stop` end the bot. Returns what `stop` does."""
        playing = asyncio.gather(*(self._play(gm, name) for gm, name in product(self._gms, ACTIONS)))
        await asyncio.sleep(seconds)
        result = await stop()
        await playing
        return result

    async def _play(self, gm, name):
        with suppress(Unanswered):
            while True:
                reply = await gm.slash(name, **ACTIONS[name])
                assert not reply.private, reply
                self._known[gm.channel, name] += 1
                self.acknowledged += 1

    def audit(self):
        """Only the one action that a stream was waiting on may have been saved without a reply."""
        counts = count_actions(self._saved)
        for stream in product([gm.channel for gm in self._gms], ACTIONS):
            count = counts[stream]
            extra = count - self._known[stream]
            assert extra in (0, 1), f"{stream}: {count} saved, {count - extra} acknowledged"
            self._known[stream] = count
            self.unacknowledged += extra


def count_actions(saved):
    """Each stream's actions in the log, having checked that the state and the undo points agree with it."""
    assert saved.sound()
    counts = {}
    for channel, step in saved.sql("SELECT id, step FROM tables"):
        logged = Counter(dict(saved.sql("SELECT title, count(*) FROM log WHERE table_id = ? GROUP BY 1", channel)))
        assert step == logged.total()
        assert saved.table(channel).now == logged["/next"] * ROUND
        assert saved.hp(channel) == limits.HIT_POINTS - logged["/hazard"] - logged["/next"] - logged["/damage"]
        counts |= {(channel, name): logged[f"/{name}"] for name in ACTIONS}
    return counts
