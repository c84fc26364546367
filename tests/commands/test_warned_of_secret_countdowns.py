"""Whatever would run into a secret countdown asks the GM first, in private."""

import pytest

WARNING = "“Bomb” ends in 2h"


@pytest.fixture(autouse=True)
def bomb(gm, bo, kira):
    gm("/countdown start Bomb time:2h secret:true")


def insist(table, doing, label):
    with table.refusal(WARNING) as refused:
        doing()
    return table.gm.press(refused.reply, label).text


def test_a_rest(table, gm):
    assert "Bomb: time is up" in insist(table, lambda: gm("/rest extended"), "Rest anyway")


def test_a_rest_with_watches_asks_once_it_begins(table, gm):
    card = gm("/rest extended watch:all")
    assert "Bomb: time is up" in insist(table, lambda: gm.press(card, "Sleep"), "Rest anyway")


@pytest.mark.parametrize("stealth", ["", " stealth:15"])
def test_a_rest_up_to_its_interruption(table, gm, stealth):
    gm("/rest extended hold:true")
    assert "Bomb: time is up" in insist(table, lambda: gm(f"/rest interrupt after:4h{stealth}"), "Rest anyway")


@pytest.mark.parametrize("trip", ["/travel overland 20mi", "/travel space 500,000 mi drive:50,000 mph"])
def test_a_journey(table, gm, trip):
    card = gm(trip)
    assert "Bomb: time is up" in insist(table, lambda: gm.press(card, "Go"), "Go anyway")


def test_it_is_told_along_with_any_other_doubt(table, gm):
    gm("/rest extended hold:true")
    card = gm("/travel overland 20mi")
    with table.refusal(WARNING):
        gm.press(card, "Go")
    gm("/encounter start")
    with table.refusal(WARNING):
        gm("/rest extended")


def test_what_ends_sooner_is_not_asked_about(gm):
    assert "rest is over" in gm("/rest short").text
    assert "arrives" in gm.press(gm("/travel overland 1mi"), "Go").text
    gm("/rest extended hold:true")
    assert "interrupted" in gm("/rest interrupt after:1h").text
