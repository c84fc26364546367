"""Several conditions in one line: `shaken, prone` or `blinded and deafened for 1d4 rounds`."""

import re

from msgspec.structs import replace

from rules import limits
from rules.creatures import condition_phrases, conditions
from rules.errors import RuleError
from rules.parsing.names import words
from rules.parsing.text import tidy
from rules.state.hazard import Inflict

_JOINT = re.compile(r"(?i)([,;](?: ?and\b)? ?| (?:and|&|\+|plus) (?!\d))")
_NAMES = {*condition_phrases.KNOWN, *conditions.SPELLINGS}


def split(text: str) -> list[str]:
    """Modifiers and endings stay with the name beside them. `Hale and hearty` is one, as neither is a known name."""
    text = tidy(text)
    if _NAMES.issuperset(text.casefold().split()):
        text = text.replace(" ", ",")
    first, *rest = _JOINT.split(text)
    parts = [first]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        is_list = joint[0] in ",;" or _is_known(piece) or _is_known(parts[-1])
        has_its_name = _is_known(parts[-1]) or condition_phrases.opens_with_a_name(parts[-1])
        if is_list and has_its_name and condition_phrases.opens_with_a_name(piece):
            parts.append(piece)
        else:
            parts[-1] += joint + piece
    limits.within(len(parts), "The number of conditions", 1, limits.HAZARD_EFFECTS)
    return parts


def _is_known(piece: str) -> bool:
    return not _NAMES.isdisjoint(words(piece))


def read(text: str, time: str | None) -> list[Inflict]:
    """If only the last says how long it lasts, that goes for them all."""
    *others, last = effects = [condition_phrases.read(part, time) for part in split(text)]
    if others and re.search(r"(?i)\bends (?:both|all)\b", f"{text} {time}"):
        raise RuleError("Each condition takes a save of its own. Leave out “both” or “all”.", "dazed, prone, save ends")
    if any(effect.lasting or effect.terms.save or effect.terms.until for effect in others):
        return effects
    return [_ending_like(last, effect) for effect in effects]


def _ending_like(last: Inflict, effect: Inflict) -> Inflict:
    terms = replace(effect.terms, save=last.terms.save, until=last.terms.until)
    return Inflict(effect.condition, last.lasting, terms)
