from string import ascii_lowercase

import pytest


@pytest.fixture
def busy(table, gm, bo, kira):
    for line in ("/ship add Kestrel", "/hazard heat", "/quest add Beacon", "/loot add ring"):
        gm(line)
    gm("/homebrew save rust expression:every hour: 2 acid")
    gm("/homebrew save fireball expression:8d6")


def test_every_option_that_completes_has_something_to_offer(host, gm, busy):
    for name, command in host.commands().items():
        for option in (key for key, spec in command["options"].items() if spec.get("autocomplete")):
            assert gm.suggestions(name, option), f"/{name} {option}"
            gm.suggestions(name, option, "`" * 600)


def test_names_complete_after_a_comma(gm, busy):
    assert list(gm.suggestions("hazard", "targets", "Bo, k")) == ["Bo, Kira"]
    assert list(gm.suggestions("damage", "who", "k")) == ["Kira", "Kestrel"]


def test_a_player_is_offered_only_their_own_to_act_for(bo, busy):
    assert list(bo.suggestions("check", "who")) == ["Bo"]


def test_a_hazard_shows_how_it_is_read_and_can_be_sent_as_shown(table, gm, bo):
    shown = gm.suggestions("hazard", "expression", "fall 9m")["fall 9m"]
    assert "30 ft" in shown
    gm("/hazard", expression=shown, dice=[1, 2, 2, 2])
    assert table["Bo"].hp == 24 - 6


def test_every_hazard_that_is_offered_starts(gm, bo):
    offered = {line for letter in ascii_lowercase for line in gm.suggestions("hazard", "expression", letter)}
    for line in sorted(offered - set(ascii_lowercase)):
        gm("/hazard", expression=line)
        gm("/undo")


def test_homebrew_hazards_are_offered_to_the_gm_alone(gm, bo, busy):
    assert "rust" in gm.suggestions("odds", "expression", "rus")
    assert "rust" not in bo.suggestions("odds", "expression", "rus")
    assert "fireball" in bo.suggestions("roll", "expression", "fire")


def test_rescue_offers_what_threatens_the_ship_too(table, gm, kira):
    gm("/hazard reentry ship 600")
    gm("/hazard meteoroid colossal")
    assert set(gm.suggestions("rescue", "hazard")) == {"reentry", "meteoroid"}
    gm("/rescue hazard:reentry")
    gm("/rescue hazard:meteoroid")
    assert not table.state.timers


def test_help_offers_the_commands(bo):
    assert {"/rescue", "/rest short"} <= set(bo.suggestions("help", "topic", "res"))
