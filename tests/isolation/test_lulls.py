"""Work that nobody is waiting for gives way to the rest. The clock here moves only when a task says that it worked."""

import asyncio

import pytest

from bot import lulls


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(lulls, "thread_time", lambda: now[0])
    return now


async def order_done(clock, milliseconds_of_replies):
    queue, done = lulls.Lulls(), []

    async def reply():
        for _ in range(milliseconds_of_replies):
            clock[0] += 0.001
            await asyncio.sleep(0)
        done.append("replies")

    async def refresh(name):
        async with queue.take():
            done.append(name)

    await asyncio.gather(refresh("first"), refresh("second"), reply())
    return done


async def test_refreshes_wait_for_the_replies_and_keep_their_order(clock):
    assert await order_done(clock, 20) == ["replies", "first", "second"]


async def test_a_loop_that_is_never_idle_still_gets_to_them(clock):
    assert await order_done(clock, 2000) == ["first", "second", "replies"]
