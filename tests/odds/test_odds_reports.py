"""What a report says, and that its chart can be drawn."""

import subprocess
import sys

import msgspec
import pytest

from cogs.odds import reports
from cogs.odds.reports import dice_report, hazard_report
from tests.game import Game

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def ask(game, text, targets=None, time=None):
    return hazard_report(msgspec.json.encode(game.table), text, targets, {}, time, 1)


def words(report):
    return "\n".join(line if isinstance(line, str) else " ".join(line) for line in report.lines)


def test_dice_odds_are_in_the_text_and_the_alt_text():
    report = dice_report("4d6kh3 dc 15", None)
    assert "23.1% to meet DC 15.\nMean 12.24" in words(report)
    assert "23.1%" in report.alt
    assert report.chart.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1d6 dc 7", "0% to meet"),
        ("1d6 dc 1", "100% to meet"),
        ("10d6 dc 60", "under 0.1% to meet"),
        ("2#1d2 dc 2", "at least one 75.0%, all 25.0%"),
        ("1d6!", "but for explosions"),
        ("1d20*1000000 dc -5", "Mean 10,500,000"),
        ("7", "Mean 7"),
    ],
)
def test_dice_at_the_edges(text, said):
    assert said in words(dice_report(text, 1))


def test_a_forecast_says_how_long_rescue_can_wait():
    report = ask(Game(Bo="hp 24 con 14"), "vacuum", time="1min")
    assert "Within 10 rounds, if nobody helps:\nBo: down 100%, dead 100%.\n↳ Rescue can wait 2 rounds." in words(report)
    assert "at 95% confidence" in words(report)
    assert report.chart


def test_a_reentry_gives_the_exact_figure():
    report = ask(Game(Kira="pilot +12"), "reentry ship 450")
    assert "lands 56.96% of the time" in words(report)
    assert report.chart


def test_any_name_can_be_charted():
    assert ask(Game(**{"$\\frac$": "hp 1", "山田": "hp 2", "W" * 32: "hp 3", "🚀": "hp 4"}), "fall 30ft").chart


def test_a_full_table_out_of_time_leaves_nobody_out(monkeypatch):
    monkeypatch.setattr(reports, "SAMPLING_SECONDS", 0)
    names = {f"Guard of the Eastern Airlock {number:03}": f"hp {number}" for number in range(1, 101)}
    report = ask(Game(**names), "fall 90ft")
    assert all(name in words(report) for name in names)
    assert "Time ran out" in words(report)
    assert len(report.alt) <= 1000


def test_the_bot_itself_never_loads_matplotlib():
    code = "import sys, cogs.odds.reports; sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
