"""Reading a hazard that is not built in: a line in the GM's own words, or the text of one from a book."""

import dataclasses
import re

from msgspec.structs import replace

from rules import limits
from rules.afflictions import assembly, built_in, checking, printed, reading
from rules.afflictions.description import describe_hazard
from rules.afflictions.draft import Draft
from rules.afflictions.grammar import EXAMPLE, stages
from rules.afflictions.unused import unused
from rules.afflictions.vocabulary import ROUTE, opens_a_hazard
from rules.creatures.check_types import CHECK_TYPES
from rules.creatures.condition_text import is_adjective
from rules.engine.plan import Plan, Targets
from rules.engine.scene import Scene
from rules.errors import RuleError, suggestion
from rules.parsing.line import Line
from rules.parsing.text import tidy
from rules.state.events import Audience, Noted
from rules.state.hazard import Chain, Harm, Hazard, Inflict, Property, Setting, Step
from rules.state.sheet import Ability
from rules.state.table import Table
from rules.state.timers import Phase

_FROM_A_BOOK = re.compile(
    rf"(?i)\b(?:frequency|onset|cure|effect|atk|saving throw|stage \d|incubation|multiple targets|deep|vs|{ROUTE}"
    r"|negates|avoids|resists|half damage|(?:initial|secondary) damage)\b|\((?:[^()]{,99}\bdc\b|\d+d\d+, )"
)
_LEAST_PROSE = 3
"""Fewer words than this, left over in a GM's own line, are more likely a slip than a note."""
_LEAST_PASTE = 25


def read_line(line: Line, table: Table, name: str = "") -> Plan:
    hours, inhaled = reading.daily_hours(line), line.flag("inhaled")
    runs = line.take_rest()
    hazard = Hazard(name, "homebrew", stages(runs), properties=(Property.INHALED,) if inhaled else ())
    for stage in hazard.stages:
        _check_skill(stage.check, line, table)
    slot = runs.casefold() if hazard.stages[0].every else ""
    plan = reading.plan_for(line, "homebrew", hours, _finished(replace(hazard, slot=slot), table))
    return dataclasses.replace(plan, nameless=not name)


def read_printed(text: str, table: Table, name: str = "") -> Plan | None:
    """None if it is not one, so that a slip in any other line is pointed at and not passed over."""
    text = tidy(text, limits.HAZARD_LENGTH)
    from_a_book = bool(_FROM_A_BOOK.search(text))
    try:
        return _plan_printed(text, table, name, from_a_book=from_a_book)
    except RuleError:
        if not from_a_book and (":" in text or opens_a_hazard(text)):
            return None
        raise


def _plan_printed(text: str, table: Table, name: str, *, from_a_book: bool) -> Plan | None:
    draft, left = printed.read(text)
    if not _is_a_hazard(draft, left, from_a_book=from_a_book):
        is_paste = from_a_book and not opens_a_hazard(text)
        if len(text.split()) > _LEAST_PROSE and (is_paste or len(" ".join(left).split()) >= _LEAST_PASTE):
            raise RuleError("I found nothing there to roll: no save with a DC in figures, attack or damage.", EXAMPLE)
        return None
    draft.name = name or draft.name
    hazard = assembly.assemble(draft)
    checking.check_limits(hazard.stages)
    checking.check_playable(hazard)
    if not from_a_book and unused(draft, hazard):
        return None
    left = [*draft.for_gm, *_left_over(draft, left, hazard)]
    detail = describe_hazard(hazard)
    catches_once = hazard.family == "disease" or hazard.track or hazard.stages[0].every
    hazard = replace(hazard, note="; ".join(left)[: limits.HAZARD_LENGTH], slot=detail if catches_once else "")
    plan = reading.plan_for(Line("", ""), "pasted hazards", None, _finished(hazard, table))

    def start(scene: Scene, targets: Targets) -> None:
        if hazard.note:
            scene.tell(None, Noted(f"Left to you: {hazard.note}", audience=Audience.GM))
        plan.start(scene, targets)

    detail = _with_remarks(detail, draft)
    return dataclasses.replace(plan, start=start, detail=detail, left=hazard.note, nameless=not hazard.name)


def _is_a_hazard(draft: Draft, left: list[str], *, from_a_book: bool) -> bool:
    is_rolled = bool(draft.save or draft.attacks or draft.poison or draft.improve_dc)
    if from_a_book:
        return is_rolled or bool(draft.effects or draft.family)
    if not (draft.effects and (is_rolled or draft.delay or draft.every)) or draft.remarks or draft.for_gm:
        return False
    return not left or len(" ".join(left).split()) >= _LEAST_PROSE


def _left_over(draft: Draft, left: list[str], hazard: Hazard) -> list[str]:
    left = left + unused(draft, hazard)
    if draft.poison:
        poison, unread = draft.poison
        left += _left_over(poison, unread, assembly.assemble(poison))
    if not left and Step.GM in hazard.effects:
        return [f"what {hazard.name or 'it'} does"]
    return left


def _with_remarks(detail: str, draft: Draft) -> str:
    remarks = [draft.route, *draft.remarks]
    if draft.poison:
        remarks += [draft.poison[0].route, *draft.poison[0].remarks]
    said = "; ".join(filter(None, remarks))
    return f"{detail} ({said})" if said else detail


def _check_skill(skill: str, line: Line, table: Table) -> None:
    on_sheets = {name for creature in table.creatures for name in creature.sheet.bonuses}
    if skill and skill not in CHECK_TYPES and skill not in on_sheets:
        hint = suggestion(skill, [*CHECK_TYPES, *on_sheets])
        line.fail(
            f"“{skill}” is no save, ability or skill, and is on nobody's sheet.{hint}", line.text.casefold().find(skill)
        )


def _finished(hazard: Hazard, table: Table) -> Hazard:
    chains = [effect for effect in hazard.effects if isinstance(effect, Chain)]
    for chain in chains:
        built_in.read_chained(chain.line, table)
    first, *later = hazard.stages
    if chains and later:
        hazard = replace(hazard, phase=Phase.DOSE)  # So that one lands in a pit before its spikes strike.
    if first.every and not (later or first.until or first.after or hazard.note) and hazard.family == "homebrew":
        hazard = replace(hazard, setting=Setting())
    is_blast = first.check == "reflex" or not (first.check or first.attack)
    if is_blast and not first.every and Property.AREA not in hazard.properties:
        hazard = replace(hazard, properties=(*hazard.properties, Property.AREA))
    return replace(hazard, name=hazard.name or _name_for(hazard))


def _name_for(hazard: Hazard) -> str:
    for effect in hazard.effects:
        match effect:
            case Harm(kind=kind) if kind:
                return f"{kind} hazard"
            case Harm(ability=Ability() as ability):
                return f"threat to {ability.title()}"
            case Inflict(condition) if is_adjective(condition):
                return f"threat of being {condition}"
    return "custom hazard"
