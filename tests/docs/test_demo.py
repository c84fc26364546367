"""`hullbreach demo`, as the README runs it."""

import os
import subprocess
import sys

import pytest

from bot.demo.stage import staged
from rules.errors import RuleError


def demo(folder, *arguments):
    environment = os.environ | {"HULLBREACH_DATABASE": str(folder / "real.db"), "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "bot.cli", "demo", *arguments]
    return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("script", "moments", "refusals"),
    [
        ((), ["Bo is blown out", "dead in round 5", "50% of the air left", "Kestrel lands", "gains 300 XP"], 0),
        (["desert"], ["60 mi takes 4 days", "Water 6 gal", "not enough water", "shows signs", "exhausted"], 1),
        (["dungeon"], ["1h 10min left", "won", "milestone", "cannot see", "366 each", "reaches level 2"], 0),
    ],
)
def test_a_bundled_evening_plays_through(script, moments, refusals, tmp_path):
    played = demo(tmp_path, *script)
    assert (played.returncode, played.stderr) == (0, "")
    assert [moment for moment in moments if moment not in played.stdout] == []
    assert played.stdout.count("⚠️") == refusals
    assert "\n  ! " not in played.stdout
    assert not (tmp_path / "real.db").exists()


def test_a_seed_fixes_the_dice_of_a_script_saved_by_notepad(tmp_path):
    script = tmp_path / "mine.txt"
    script.write_text("/roll 20d1000\r\n", encoding="utf-16")
    first, again, other = (demo(tmp_path, str(script), "--seed", seed).stdout for seed in "112")
    assert first == again != other


def test_a_missing_script_names_the_bundled_ones(tmp_path):
    played = demo(tmp_path, "nowhere.txt")
    assert played.returncode == 2
    assert "breach, desert, dungeon" in played.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hello", "Type a slash command"),
        ("/hazzard vacuum", "Did you mean hazard"),
        ("/hazard", "expression"),
        ("/xp lots", "integer"),
        ("[Next round]", "No card has a button"),
    ],
)
async def test_a_mistyped_line_is_explained(line, message, tmp_path):
    async with staged(tmp_path / "demo.db", 1) as stage:
        with pytest.raises(RuleError, match=message):
            await stage.play(line)
