"""Returning to a table: after sitting out, or by a card that was opened before it began."""


def test_a_help_card_from_before_the_table_began_still_works(table, gm):
    player = table.person()
    theirs, mine = player("/help"), gm("/help")
    gm("/next")
    gm.press(mine, "Derelict")
    gm.fill_in(gm.press(mine, "Add"), name="Bo", sheet="")
    assert gm.press(mine, "Hazard").modal
    player.press(theirs, "Claim")
    assert table["Bo"].owner == player.id and table.state.named_places


def test_the_tracker_marks_who_is_away(gm, bo, kira):
    bo("/character away")
    assert gm("/status").text.count("💤 away") == 1


def test_a_recap_starts_where_they_went_away(gm, bo, kira):
    gm("/hazard gravity low")
    bo("/character away")
    gm("/hazard smoke")
    while_away = bo("/recap").text
    bo("/character away back:true")
    for text in (while_away, bo("/recap").text):
        assert "Smoke" in text and "Low gravity" not in text


def test_a_long_recap_drops_the_walking_about_and_keeps_the_danger(gm, bo, kira):
    gm("/scenario start derelict")
    bo("/roll 1d20")
    for place in ("Spine", "Dock") * 6:
        gm(f"/move {place} who:Kira")
        gm("/roll 1d20 label:a long look around")
    gm("/reveal drones")
    gm("/hazard small breach in Cargo")
    for _ in range(8):
        gm("/roll 1d20 label:a long look around")
    text = bo("/recap").text
    assert "Small breach in Cargo" in text and "appear" in text and "more" not in text
