"""Launch and Rescue, when a player presses them."""

import pytest

from tests.commands.test_a_new_gm import falling


@pytest.fixture
def pods(gm, bo, kira):
    gm("/scenario start derelict")
    gm("/character edit Kira sheet:pilot +30")


def test_the_pilot_launches_once_nobody_would_be_left_behind(table, gm, kira, pods):
    kira.press(gm("/move Pod A"), "Launch Pod A")
    assert falling(table) == ["Pod A"]


def test_a_passenger_asks_the_gm(table, gm, bo, kira, pods):
    asked = bo.press(gm("/move Pod A"), "Launch Pod A")
    assert "**Bo** asks the GM: Launch Pod A?" in asked.text and not falling(table)
    with table.refusal("Only the GM"):
        kira.press(asked, "GM: confirm")
    gm.press(asked, "GM: confirm")
    assert falling(table) == ["Pod A"]


def test_a_pilot_who_would_leave_someone_behind_asks_too(table, gm, bo, kira, pods):
    card = gm("/move Pod A who:Kira")
    with table.refusal("Move there first"):
        bo.press(card, "Launch Pod A")
    assert kira.press(card, "Launch Pod A").offers("GM: confirm") and not falling(table)


def test_a_player_asks_to_rescue_a_friend(table, gm, bo, kira):
    asked = kira.press(gm("/hazard drowning targets:Bo"), "Rescue")
    assert not asked.private and "**Kira** asks the GM: Rescue Bo?" in asked.text and table.airless("Bo")
    with table.refusal("Only the GM"):
        kira.press(asked, "GM: confirm")
    gm.press(asked, "GM: confirm")
    assert not table.airless("Bo")


def test_a_player_is_offered_nobody_hidden_to_rescue(gm, bo, kira):
    gm("/character add Spy sheet:hidden")
    choice = kira.press(gm("/hazard drowning targets:Bo, Kira, Spy"), "Rescue")
    assert list(choice.buttons) == ["Everyone", "Bo", "Kira"]
    assert "Rescue everyone?" in kira.press(choice, "Everyone").text
