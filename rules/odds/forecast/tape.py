"""What the rules did with their numbers in one step, written down so that it can stand for other numbers too.

The time, hit points, rolled damage and the like reach the rules as `Unknown`s, which act like the numbers that they
hold. Each die, sum and comparison goes on the tape. A run whose table differs only in such numbers need not play the
step: if its checks and comparisons come out the same, the rules would take the same path, and the sums give its result.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from rules.dice import parse
from rules.dice.rolling import Roller
from rules.dice.source import UnreadDice
from rules.odds.forecast.sampling import Lane, Lanes, Odds, odds_of, odds_of_die

T = TypeVar("T")
Operation = Callable[[Any, Any], Any]
Term = tuple[int, int]
"""The value in a slot, plus a constant. Slot 0 always holds 0."""


class Entry(NamedTuple):
    """How to come by the next value: a roll in a lane, or else work on the values before it."""

    lane: Lane | None
    work: Callable[[list[int]], int]
    forks: bool
    """Whether the rules saw the value, so that what follows depends on it."""


class Tape(UnreadDice):
    """It is also the step's dice. `values` holds the numbers that it starts from, then any that are already drawn."""

    def __init__(self, values: list[int], starting: int, lanes: Lanes) -> None:
        self.values, self.starting = values, starting
        self.entries: list[Entry] = []
        self.seen = {0}
        """The slots whose very values the rules have needed."""
        self.dice = 0
        self._lanes = lanes
        self._done: dict[tuple[Operation, Term, Term], int] = {}

    def unknown(self, slot: int) -> int:
        return cast(int, Unknown(self, slot, 0))

    def roll(self, sides: int) -> int:
        return self.values[self._throw(odds_of_die(sides), forks=True)]

    def many(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def total(self, expression: str) -> int:
        odds = odds_of(expression)
        if odds is None:
            return sum(Roller(self).totals(parse(expression)))
        return self.unknown(self._throw(odds, forks=False)) if odds.bounds else odds.totals[0]

    def judged(self, sides: int, judge: Callable[[int, int], T], needed: int) -> T:
        face = self._throw(odds_of_die(sides), forks=False)
        return cast(T, self.values[self.work(judge, (face, 0), term(needed), forks=True)])

    def _throw(self, odds: Odds, *, forks: bool) -> int:
        self.dice += 1
        return self._add(Entry((self.dice - 1, odds), len, forks))

    def work(self, operation: Operation, left: Term, right: Term, *, forks: bool) -> int:
        """The slot of the result. The same work is written down only once."""
        key = operation, left, right
        if key not in self._done:
            self._done[key] = self._add(Entry(None, _working(operation, *left, *right), forks))
        return self._done[key]

    def _add(self, entry: Entry) -> int:
        slot = self.starting + len(self.entries)
        self.entries.append(entry)
        if slot == len(self.values):
            self.values.append(self._lanes.roll(entry.lane) if entry.lane else entry.work(self.values))
        return slot


def _working(operation: Operation, slot: int, plus: int, other: int, other_plus: int) -> Callable[[list[int]], int]:
    if not other:
        return lambda values: operation(values[slot] + plus, other_plus)
    return lambda values: operation(values[slot] + plus, values[other] + other_plus)


def term(number: Any) -> Term:
    if type(number) is not Unknown:
        return 0, number
    if number.slot in number.tape.seen:
        return 0, number.tape.values[number.slot] + number.plus
    return number.slot, number.plus


def _apply(operation: Operation, left: Any, right: Any, *, forks: bool = False) -> Any:
    (slot, plus), (other, other_plus) = terms = term(left), term(right)
    if not (slot or other):
        return operation(plus, other_plus)
    if type(plus) is not int or type(other_plus) is not int:
        return operation(int(left) if slot else plus, int(right) if other else other_plus)
    tape = left.tape if slot else right.tape
    result = tape.work(operation, *terms, forks=forks)
    return tape.values[result] if forks else Unknown(tape, result, 0)


def _arithmetic(operation: Operation, *, swapped: bool = False) -> Operation:
    return lambda self, other: _apply(operation, other, self) if swapped else _apply(operation, self, other)


def _comparison(operation: Operation) -> Operation:
    def method(self: "Unknown", other: Any) -> Any:
        if type(other) is Unknown and other.slot == self.slot and other.tape is self.tape:
            return operation(self.plus, other.plus)
        return NotImplemented if other is None else _apply(operation, self, other, forks=True)

    return method


def _on_the_number(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: operation(int(self), *others)


class Unknown:
    """It is no `int`, so that nothing can use its value without the tape's knowing."""

    __slots__ = ("plus", "slot", "tape")

    def __init__(self, tape: Tape, slot: int, plus: int) -> None:
        self.tape, self.slot, self.plus = tape, slot, plus

    def __add__(self, other: Any) -> Any:
        if type(other) is int:
            return Unknown(self.tape, self.slot, self.plus + other)
        return _apply(operator.add, self, other)

    def __sub__(self, other: Any) -> Any:
        if type(other) is int:
            return Unknown(self.tape, self.slot, self.plus - other)
        if type(other) is Unknown and other.slot == self.slot and other.tape is self.tape:
            return self.plus - other.plus
        return _apply(operator.sub, self, other)

    __radd__ = __add__
    __rsub__ = _arithmetic(operator.sub, swapped=True)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv), _arithmetic(operator.floordiv, swapped=True)
    __mod__, __rmod__ = _arithmetic(operator.mod), _arithmetic(operator.mod, swapped=True)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__ = _comparison(operator.eq)
    __hash__ = _on_the_number(hash)
    __deepcopy__ = _on_the_number(lambda own, _: own)
    __abs__ = _on_the_number(abs)
    __round__ = _on_the_number(round)
    __divmod__ = _on_the_number(divmod)
    __pow__ = _on_the_number(pow)
    __truediv__ = _on_the_number(operator.truediv)
    __rtruediv__ = _on_the_number(lambda own, other: other / own)

    def __neg__(self) -> Any:
        return 0 - self

    def __bool__(self) -> bool:
        return not self.__eq__(0)

    def __index__(self) -> int:
        """From now on it is only that number, so a cache may safely keep it."""
        tape = self.tape
        if self.slot not in tape.seen:
            tape.work(operator.add, (self.slot, 0), (0, 0), forks=True)
            tape.seen.add(self.slot)
        return tape.values[self.slot] + self.plus

    def __format__(self, _: str) -> str:
        """Nobody reads a forecast's sentences."""
        return "?"
