"""Forecasts, as the GM and the players ask for them and see them."""

import pytest


@pytest.mark.parametrize(("hp", "chance"), [(5000, "over 99%"), (60, "under 1%")])
def test_the_tracker_never_rounds_a_landing_to_a_certainty(table, gm, hp, chance):
    """At Pilot +0 any number of rounds may go badly. 60 hp outlast 20 rounds only with the luckiest of dice."""
    table.player("Kira")
    assert f"📈 {chance} to land" in gm(f"/hazard reentry ship {hp} 20 rounds", dice=[20, *[1] * 6]).text
