"""Creatures that share air or stores must be played together, which is slow. Often that ends before any harm begins."""

from dataclasses import replace

from rules.engine import clock
from rules.engine.budget import Budget
from rules.engine.scene import Scene
from rules.odds.forecast import states
from rules.odds.forecast.groups import tied
from rules.odds.forecast.news import news_in
from rules.odds.forecast.opening import Opening, Question
from rules.odds.forecast.sampling import EvenDice, Lanes
from rules.saves.codec import pack, unpack

_MOST_MOMENTS = 100


def head_start(question: Question, opening: Opening, horizon: int) -> Opening | None:
    """The first moment at which nobody is tied to another, if it comes with no dice and nothing to tell on the way."""
    if opening.rolled or not tied(opening.scene.table, horizon):
        return None
    table, dice = unpack(pack(opening.scene.table)), EvenDice(Lanes(question.source))
    scene, end = Scene(table, dice, asking=False, budget=Budget(checks_only=True)), table.now + horizon
    for _ in range(_MOST_MOMENTS):
        states.forget(table)
        due = states.next_due(table)
        if due is None or due > end:
            return None
        clock.advance(scene, due - table.now, through=True)
        if dice.drawn or news_in(scene.events):
            return None
        if not tied(table, end - table.now):
            return replace(opening, scene=replace(opening.scene, table=table))
    return None
