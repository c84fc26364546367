"""Words after a roll, as in `1d20+5 Stealth`. They are looked for only once a line has failed to read as dice."""

import re
from typing import NamedTuple

from rules.dice.expression import Expression, parse, parse_several
from rules.errors import ExpressionError, RuleError, nearest
from rules.parsing.names import words
from rules.parsing.text import tidy

_LONGEST = 200
_ENDING = r" (?:adv(?:antage)?|dis(?:advantage)?|(?:vs\.?(?: ?dc)?|dc) ?[:=]? ?-?\d+)(?= |$)"
_ENDINGS = re.compile(rf"(?i)(?:{_ENDING}){{1,3}}$")
_LEADING_ADVANTAGE = re.compile(r"(?i)(?:adv(?:antage)?|dis(?:advantage)?) ")
_WITH = re.compile(r"(?i) (?:with|at|w/) ?(?=(?:adv|dis)(?:antage|advantage)?\b)")
_COMMENT = re.compile(r"(.+?) # ?(.+)")
_PLAIN_WORD = re.compile(r"\(?[^\W\d_](?:[^\W\d_]|['-])*[),:!?.]?")
_NOTATION = re.compile(r"[a-z]|[kdp][hl]+|k+|r[roa]+|i[re]|c[sf]|df|m[ia]|xo|s[ad]")
_ADVANTAGE = ("adv", "advantage", "dis", "disadv", "disadvantage")
_INSTRUCTION = re.compile(
    r"dc|plus|minus|times|half|halved?|doubled?|twice|(?:keep|drop|reroll|explod|sort)\w*|highest|lowest|best|worst"
    r"|min(?:imum)?|max(?:imum|imi[sz]ed?)?|count"
)


class Labelled(NamedTuple):
    expression: Expression
    label: str


def parse_labelled(text: str) -> list[Labelled]:
    """One roll or several. If the words cannot be a label, the error is that of the line as it was typed."""
    try:
        return [Labelled(expression, "") for expression in parse_several(text)]
    except ExpressionError:
        if rolls := _with_labels(tidy(text)):
            return rolls
        raise


def parse_one(text: str) -> Expression:
    """For where a label changes nothing, and several rolls make no sense."""
    try:
        return parse(text)
    except ExpressionError:
        if len(rolls := _with_labels(tidy(text))) == 1:
            return rolls[0].expression
        raise


def reading(text: str) -> str:
    """One roll or several, in the standard spelling."""
    rolls = parse_labelled(text)
    return "; ".join(f"{expression.text} # {label}" if label else expression.text for expression, label in rolls)


def _with_labels(text: str) -> list[Labelled]:
    parts = [_split(part.strip()) for part in text.split(";") if part.strip()]
    try:
        expressions = parse_several(";".join(dice for dice, _ in parts))
    except RuleError:
        return []
    if len(expressions) != len(parts) or any(expression.constant for expression in expressions):
        return []
    return [Labelled(expression, label[:_LONGEST]) for expression, (_, label) in zip(expressions, parts, strict=True)]


def _split(text: str) -> tuple[str, str]:
    """The dice and the label. A DC or `adv` belongs to the dice, on either side of the label."""
    text = _WITH.sub(" ", text)
    endings = found[0] if (found := _ENDINGS.search(text)) else ""
    body = text.removesuffix(endings)
    if comment := _COMMENT.fullmatch(body):
        return comment[1] + endings, comment[2]
    dice, label = _before_plain_words(body)
    if advantage := _LEADING_ADVANTAGE.match(label):
        dice, label = f"{dice} {advantage[0].strip()}", label[advantage.end() :]
    if dice.endswith(" !") or _may_be_meant_for_the_dice(label):
        return text, ""
    return dice + endings, label


def _before_plain_words(text: str) -> tuple[str, str]:
    pieces = text.split(" ")
    start = len(pieces)
    while start > 1 and _PLAIN_WORD.fullmatch(pieces[start - 1]):
        start -= 1
    return " ".join(pieces[:start]), " ".join(pieces[start:])


def _may_be_meant_for_the_dice(label: str) -> bool:
    """Taking `drop lowest` or a mistyped `advv` for a label would give a wrong total with no word said."""
    said = words(label)
    if not said:
        return False
    if _NOTATION.fullmatch(said[0]) or said[-1] == "vs":
        return True
    return any(_INSTRUCTION.fullmatch(word) or _is_like_advantage(word) for word in said)


def _is_like_advantage(word: str) -> bool:
    jumbled = any(sorted(word) == sorted(spelling) for spelling in _ADVANTAGE)
    return jumbled or nearest(word, _ADVANTAGE, cutoff=0.8) is not None
