"""Skill challenges: enough successes before too many failures."""

from rules.adventuring.rewards import TITLE_LENGTH
from rules.data import Figures, load
from rules.errors import RuleError
from rules.reading.names import label
from rules.scene import Scene
from rules.state.events import Began, Noted
from rules.state.table import Challenge, Table


class Challenges(Figures):
    failures: int
    complexity: tuple[int, ...]


CHALLENGES = load("adventuring", "challenges", Challenges)


def start(
    scene: Scene, name: str | None, dc: int, successes: int | None, complexity: int | None, failures: int | None
) -> None:
    if scene.table.challenge:
        raise RuleError(f"{scene.table.challenge.name} is still running.", "/challenge end")
    if (successes is None) == (complexity is None):
        raise RuleError("Give either the successes needed or a complexity.", "/challenge start dc:15 successes:4")
    needed = successes or CHALLENGES.complexity[(complexity or 1) - 1]
    title = label(name or "Skill challenge", TITLE_LENGTH)
    scene.table.challenge = challenge = Challenge(title, dc, needed, failures or CHALLENGES.failures)
    goal = f"{needed} successes before {challenge.allowed} failures, at DC {dc}"
    scene.tell(None, Began(f"{title} · {goal}", "skill challenges"))


def running(table: Table) -> Challenge:
    if table.challenge is None:
        raise RuleError("No skill challenge is running.", "/challenge start dc:15 successes:4")
    return table.challenge


def score(scene: Scene, *, passed: bool) -> None:
    challenge = running(scene.table)
    challenge.successes += passed
    challenge.failures += not passed
    if challenge.successes >= challenge.needed or challenge.failures >= challenge.allowed:
        scene.table.challenge = None
        scene.tell(None, Noted(f"{progress(challenge)}: {'won' if passed else 'lost'}", grave=True))
    else:
        scene.note(None, progress(challenge))


def end(scene: Scene) -> None:
    scene.note(None, f"{progress(running(scene.table))}: called off")
    scene.table.challenge = None


def progress(challenge: Challenge) -> str:
    tally = f"{challenge.successes}/{challenge.needed} successes, {challenge.failures}/{challenge.allowed} failures"
    return f"{challenge.name}, {tally}"
