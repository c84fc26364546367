"""The grammar of the dice language.

It is layered by hand, and no rule reads a bracket twice, so parsing is linear without packrat. `a - b` is pyparsing's
way to say that `b` must follow `a`, which puts an error at the place where it happened.
"""

import re
from collections.abc import Callable
from typing import Any

import pyparsing as pp
from msgspec import Struct

from rules.dice import notation
from rules.dice.bounds import check_size
from rules.dice.mistakes import explain
from rules.dice.tree import Brackets, Chain, Negative, Node, Tagged
from rules.errors import ExpressionError, RuleError

TAG = r"\[[^\[\]]*\]"
_SIDES = r"d ?(?:\d+|%|f)"
_ADVANTAGE = r"(?:adv(?:antage)?|dis(?:advantage)?)"
_COMPARISON = r"(?:[<>]=?|=) ?"
_STEP = "|".join(
    [
        r"(?:k[hl]?|[dp][hl]|d(?![a-z%]))(?: ?\d+)?",
        rf"(?:ro|rr|cs) ?(?:{_COMPARISON})?-?\d+",
        r"(?:mi|ma) ?-?\d+",
        rf"!(?! ?!)(?: ?(?:{_COMPARISON}-?)?\d+)?",
    ]
)


class Line(Struct, frozen=True):
    repeats: int
    root: Node
    dc: int | None


def read(text: str) -> Line:
    try:
        line: Line = _LINE.parse_string(text)[0]
    except pp.ParseBaseException as error:
        raise explain(text, error.loc, error.msg) from None
    return line


def _token(pattern: str, name: str = "") -> pp.ParserElement:
    return pp.Regex(pattern, re.IGNORECASE | re.ASCII).set_name(name or pattern)


def _rule(element: pp.ParserElement, build: Callable[..., object]) -> pp.ParserElement:
    """Calls `build` with the tokens of `element`, and points any refusal at where they start."""

    def action(text: str, position: int, tokens: pp.ParseResults) -> list[object]:
        try:
            return [build(*tokens)]
        except RuleError as error:
            raise ExpressionError(error.message, error.example, text, position) from None

    return element.set_parse_action(action)


def _dice(head: str, *steps: str) -> Node:
    count, _, sides = head.lower().partition("d")
    return notation.pool(int(count or 1), sides.strip(), steps)


def _brackets(*items: Node) -> Node:
    return Brackets(items)


def _after_brackets(group: Brackets, *words: str) -> Node:
    if not words:
        return group
    if not re.fullmatch(_SIDES, words[0], re.IGNORECASE):
        return notation.keep_among(group, words)
    if len(group.items) > 1:
        raise RuleError("A set can't be a number of dice. To drop its lowest, use dl.", "(1d6, 1d8, 1d10)dl1")
    return notation.pool(group, words[0][1:].strip(), words[1:])


def _term(sign: str, node: Node, *notes: str) -> Node:
    for note in notes:
        node = _tagged(node, note) if note.startswith("[") else notation.with_advantage(node, note)
    return Negative(node) if sign == "-" else node


def _tagged(node: Node, note: str) -> Node:
    # Tildes mark the dropped dice in a result, so a tag may not have its own.
    return Tagged(node, note[1:-1].replace("~", "").strip())


def _chain(first: Node, *rest: Any) -> Node:
    operators = (operator[0] for operator in rest[::2])
    return Chain(first, tuple(zip(operators, rest[1::2], strict=True))) if rest else first


def _line(repeats: str, root: Node, *endings: str) -> Line:
    dc = None
    for ending in endings:
        if not ending[-1].isdigit():
            root = notation.with_advantage(root, ending)
        elif dc is None:
            dc = check_size(int(ending.lower().lstrip("vsdc.:= ")))
        else:
            raise RuleError("A roll can have only one DC.", "1d20 + 5 dc 15")
    return Line(int(repeats.rstrip("# ") or 1), root, dc)


def _grammar() -> pp.ParserElement:
    total = pp.Forward()
    steps = pp.ZeroOrMore(_token(_STEP))
    dice = _rule(_token(rf"(?:\d+ ?)?{_SIDES}") + steps, _dice)
    number = _rule(_token(r"\d+"), lambda digits: check_size(int(digits)))
    close = _token(r"\)", "an operator or a closing bracket").suppress()
    items = pp.Suppress("(") - total + pp.ZeroOrMore(pp.Suppress(",") - total) + close
    brackets = _rule(_rule(items, _brackets) + pp.Opt(_token(_SIDES)) + steps, _after_brackets)
    operand = (dice | number | brackets).set_name("a number, dice or a bracket")
    # At the end of the line, `adv` belongs to the whole of it: in `1d20 + 1d4 adv` it means the d20.
    note = _token(rf"{TAG}|{_ADVANTAGE}(?= ?[-+*/,)\[])")
    term = _rule(_token(r"[-+]?") - operand + pp.ZeroOrMore(note), _term)
    product = _rule(term + pp.ZeroOrMore(_token(r"\*|//?") - term), _chain)
    total <<= _rule(product + pp.ZeroOrMore(_token(r"[-+]") - product), _chain)
    ending = _token(rf"{_ADVANTAGE}|(?:vs\.?(?: ?dc)?|dc) ?[:=]? ?-?\d+")
    end = _token("$", "an operator, a DC or the end of the roll").suppress()
    return _rule(_token(r"(?:\d+ ?#)?") + total + pp.ZeroOrMore(ending) + end, _line)


_LINE = _grammar()
