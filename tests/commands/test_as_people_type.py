"""Lines that people bring from the table and from other bots."""

import pytest


def held(creature):
    return [condition.name for condition in creature.conditions]


def test_a_rolls_label_heads_its_card_and_is_kept_for_the_next(gm):
    card = gm("/roll 1d20+5 Stealth", dice=[8])
    assert card.text == "**Stealth**\n1d20 (8) + 5 = **13**"
    assert "**Stealth**" in gm.press(card, "Roll again").text


def test_several_rolls_are_labelled_one_by_one(gm):
    lines = gm("/roll 1d20 attack; 1d6 damage", dice=[8, 3]).text.splitlines()
    assert lines == ["**attack** 1d20 (8) = **8**", "**damage** 1d6 (3) = **3**"]


@pytest.mark.parametrize(
    ("line", "chances"),
    [
        ("fort dc 15", ["**Bo** passes 50%", "**Kira** passes 35%"]),
        ("Fortitude save vs 40", ["**Bo** passes 5%"]),
        ("pilot 23 adv", ["**Kira** passes 75%", "**Bo** passes 0%"]),
        ("pilot dc 25 +2 tools dis", ["**Kira** passes 25%"]),
        ("pilot dc 22 take 10", ["**Kira** passes 100%"]),
    ],
)
def test_the_odds_of_a_check(gm, bo, kira, line, chances):
    card = bo(f"/odds {line}")
    assert card.private
    assert [chance for chance in chances if chance not in card.text] == []


def test_the_odds_of_a_check_count_conditions(gm, bo):
    gm("/condition shaken who:Bo")
    assert "passes 40% · needs 13" in gm("/odds fort dc 15").text


@pytest.mark.parametrize(("secrecy", "saying"), [("veiled", "Only the GM knows"), ("hidden", "no creature called")])
def test_the_odds_of_a_check_tell_a_player_no_secret(table, gm, bo, secrecy, saying):
    gm(f"/character add Stalker sheet:fort +9 {secrecy}")
    with table.refusal(saying):
        bo("/odds fort dc 15 targets:Stalker")
    assert "passes 75%" in gm("/odds fort dc 15 targets:Stalker").text


@pytest.mark.parametrize("amount", ["5 ongoing fire", "ongoing 5 fire", "5 fire ongoing", "persistent fire damage 5"])
def test_ongoing_damage(table, gm, bo, amount):
    gm(f"/damage {amount} who:Bo")
    assert (table["Bo"].hp, held(table["Bo"])) == (24, ["ongoing fire"])
    gm("/next")
    assert table["Bo"].hp == 19


def test_damage_now_and_ongoing(table, gm, bo):
    assert "save ends" in gm("/damage 2d6 fire and ongoing 5 acid (save ends) who:Bo", dice=[1, 2]).text
    assert (table["Bo"].hp, held(table["Bo"])) == (21, ["ongoing acid"])


def test_ongoing_damage_that_is_unclear_or_a_players_is_refused(table, gm, bo):
    with table.refusal("Put “and” between"):
        gm("/damage 3 fire ongoing 2 who:Bo")
    with table.refusal("Only the GM"):
        bo("/damage 5 ongoing fire")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("shaken, prone", ["shaken", "prone"]),
        ("Shaken and Prone", ["shaken", "prone"]),
        ("shaken prone", ["shaken", "prone"]),
        ("sickened 2; marked, and blinded", ["sickened", "marked", "blinded"]),
        ("blessed +1 attack and saves, prone", ["blessed", "prone"]),
        ("hale and hearty", ["hale and hearty"]),
        ("ongoing 5 fire and dazed (save ends both)", ["dazed"]),
    ],
)
def test_several_conditions(table, gm, bo, line, names):
    gm(f"/condition {line} who:Bo")
    assert held(table["Bo"]) == names


@pytest.mark.parametrize("line", ["blinded and deafened for 1d4 rounds", "blinded, deafened time:1d4 rounds"])
def test_several_conditions_share_one_roll_for_their_time(table, gm, bo, line):
    gm(f"/condition {line} who:Bo", dice=[3, 1])
    assert [condition.due for condition in table["Bo"].conditions] == [18, 18]


def test_several_conditions_may_each_have_a_time(table, gm, bo):
    gm("/condition blinded for 1 round, prone, shaken for 2 rounds who:Bo")
    assert [condition.due for condition in table["Bo"].conditions] == [6, None, 12]


def test_several_conditions_are_cleared_together_or_not_at_all(table, gm, bo):
    gm("/condition shaken, prone, blinded who:Bo")
    with table.refusal("Nobody named there is stunned"):
        gm("/condition shaken, stunned who:Bo remove:true")
    gm("/condition shaken and prone who:Bo remove:true")
    assert held(table["Bo"]) == ["blinded"]


@pytest.mark.parametrize(
    ("kit", "traits"),
    [
        ("3 medkits", []),
        ("has a first aid kit", []),
        ("medkit x2", []),
        ("no medkit", ["kitless"]),
        ("0 medkits", ["kitless"]),
        ("2 advanced medkits", ["advanced-medkit"]),
    ],
)
def test_medical_kits_on_a_sheet(table, gm, kit, traits):
    table.player("Doc", "kitless")(f"/character edit sheet:hp 20, {kit}")
    assert (table["Doc"].max_hp, table["Doc"].sheet.traits) == (20, traits)


def test_a_count_of_kits_is_not_dropped_in_silence(gm):
    assert "does not count them" in gm("/character add Doc sheet:hp 20 3 medkits").text


def test_other_coins_are_told_with_their_worth(gm):
    assert "Found 20 sp (2 coins) and 5 cp" in gm("/loot add 20 sp, 5 cp").text
