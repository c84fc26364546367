"""Whether a table that came from outside can be played."""

import random
from copy import deepcopy

from rules import clock, outlook
from rules.dice import RandomDice
from rules.errors import RuleError
from rules.reading.sheets import read_sheet, write_sheet
from rules.scene import Scene
from rules.state.sheet import Sheet
from rules.state.table import Table
from rules.units import DAY


def check_table(table: Table) -> None:
    try:
        problem = _contradiction(table)
        _rehearse(deepcopy(table))
    except RuleError as error:
        problem = error.message
    except (ArithmeticError, LookupError, ValueError):
        problem = "It holds something that the rules cannot run."
    if problem:
        raise RuleError(f"That export is damaged. {problem}")


def _contradiction(table: Table) -> str | None:
    numbers = [creature.id for creature in table.creatures]
    names = [creature.name.casefold() for creature in table.creatures]
    order = [turn.creature for turn in table.encounter.order] if table.encounter else []
    timers = [*table.timers, *(timer for c in table.creatures for timer in (*c.timers, *c.conditions))]
    if len(set(numbers)) < len(numbers) or len(set(names)) < len(names) or max(numbers, default=0) > table.serial:
        return "Its creatures cannot be told apart."
    if not set(order) <= set(numbers):
        return "Its initiative order names someone who is not there."
    if any(timer.due is not None and timer.due < table.now for timer in timers):
        return "Something in it is due in the past."
    if any(creature.hp > creature.max_hp for creature in table.creatures):
        return "Someone in it has more hit points than their maximum."
    return None


def _rehearse(table: Table) -> None:
    """Types cannot say that every name and stage exists, so describe the table and play a day of it."""
    outlook.surroundings(table)
    for creature in table.creatures:
        outlook.prospects(table, creature)
        for name, value in creature.sheet.numbers.items():
            read_sheet(write_sheet(Sheet({name: value})))
        creature.ask = None
    clock.advance(Scene(table, RandomDice(random.Random(0)), asking=False), DAY, through=True)
