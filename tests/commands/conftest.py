import asyncio
import contextlib

import pytest

pytest.register_assert_rewrite("tests.commands.harness")

from tests.commands.harness import Host  # noqa: E402


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    # With a factory, the runner leaves the thread's current loop to the asynchronous tests.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        cleanup = contextlib.AsyncExitStack()
        try:
            yield runner.run(Host.start(runner.run, cleanup, tmp_path_factory.mktemp("commands")))
        finally:
            runner.run(cleanup.aclose())


@pytest.fixture
def table(host):
    return host.new_table()


@pytest.fixture
def gm(table):
    table.gm("/campaign gm", user=table.gm.id)
    return table.gm


@pytest.fixture
def bo(table, gm):
    return table.player("Bo", "hp 24 con 14 fort +4 ref +2")


@pytest.fixture
def kira(table, gm):
    return table.player("Kira", "hp 20 con 12 ref +8 pilot +12 zero-g-trained")
