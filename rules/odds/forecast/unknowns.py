"""Stand-ins for the numbers that differ between runs. They act as those numbers do, and write each use on a tape."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

from rules.dice import parse
from rules.dice.rolling import Roller
from rules.dice.source import UnreadDice
from rules.odds.forecast.sampling import odds_of, odds_of_die
from rules.odds.forecast.tape import Operation, Tape, Term

T = TypeVar("T")


def unknown(tape: Tape, slot: int) -> int:
    return cast(int, Unknown(tape, slot, 0))


def term(number: Any) -> Term:
    if type(number) is not Unknown:
        return 0, number
    if number.slot in number.tape.seen:
        return 0, number.tape.values[number.slot] + number.plus
    return number.slot, number.plus


def _worked_out(operation: Operation, left: Any, right: Any) -> Any:
    """Only whole numbers go on the tape."""
    (slot, plus), (other, other_plus) = terms = term(left), term(right)
    if (slot or other) and type(plus) is int and type(other_plus) is int:
        tape = left.tape if slot else right.tape
        if operation in (operator.add, operator.sub):
            # The constants stay off the tape, so that sums which differ only in those share a slot.
            return Unknown(tape, tape.sum(operation, (slot, 0), (other, 0)), operation(plus, other_plus))
        return Unknown(tape, tape.sum(operation, *terms), 0)
    return operation(int(left) if slot else plus, int(right) if other else other_plus)


def _exceeds(left: Any, right: Any, least: int) -> bool:
    """Whether the first is greater by at least so much, where 1 stands for any amount."""
    (slot, plus), (other, other_plus) = term(left), term(right)
    if slot != other and type(plus) is int and type(other_plus) is int:
        tape: Tape = left.tape if slot else right.tape
        return tape.exceeds(slot, other, least - plus + other_plus)
    if slot != other:
        plus, other_plus = int(left) if slot else plus, int(right) if other else other_plus
    return plus > other_plus if least else plus >= other_plus


def _on_the_tape(operation: Operation, *, swapped: bool = False) -> Operation:
    return lambda own, other: _worked_out(operation, other, own) if swapped else _worked_out(operation, own, other)


def _on_the_number(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda own, *others: operation(int(own), *others)


class Unknown:
    """The value in a slot, plus a constant. It is no `int`, so that nothing can use it without the tape's knowing."""

    __slots__ = ("plus", "slot", "tape")

    def __init__(self, tape: Tape, slot: int, plus: int) -> None:
        self.tape, self.slot, self.plus = tape, slot, plus

    def __add__(self, other: Any) -> Any:
        if type(other) is int:
            return Unknown(self.tape, self.slot, self.plus + other)
        return _worked_out(operator.add, self, other)

    def __sub__(self, other: Any) -> Any:
        if type(other) is int:
            return Unknown(self.tape, self.slot, self.plus - other)
        if type(other) is Unknown and other.slot == self.slot and other.tape is self.tape:
            return self.plus - other.plus
        return _worked_out(operator.sub, self, other)

    def __mul__(self, other: Any) -> Any:
        if type(other) is int and other in (0, 1):
            return self if other else 0
        return _worked_out(operator.mul, self, other)

    def __neg__(self) -> Any:
        return _worked_out(operator.sub, 0, self)

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __ge__(self, other: Any) -> bool:
        return _exceeds(self, other, 0)

    def __gt__(self, other: Any) -> bool:
        return _exceeds(self, other, 1)

    def __le__(self, other: Any) -> bool:
        return _exceeds(other, self, 0)

    def __lt__(self, other: Any) -> bool:
        return _exceeds(other, self, 1)

    def __eq__(self, other: object) -> bool:
        return self is other or (other is not None and not _exceeds(self, other, 1) and _exceeds(self, other, 0))

    def __bool__(self) -> bool:
        return _exceeds(self, 0, 1) or _exceeds(0, self, 1)

    def __index__(self) -> int:
        """From now on it is only that number, so a cache may safely keep it."""
        return cast(int, self.tape.look(self.slot)) + self.plus

    def __format__(self, _: str) -> str:
        """Nobody reads a forecast's sentences."""
        return "?"

    __radd__, __rmul__ = __add__, __mul__
    __rsub__ = _on_the_tape(operator.sub, swapped=True)
    __floordiv__, __rfloordiv__ = _on_the_tape(operator.floordiv), _on_the_tape(operator.floordiv, swapped=True)
    __mod__, __rmod__ = _on_the_tape(operator.mod), _on_the_tape(operator.mod, swapped=True)
    __hash__ = _on_the_number(hash)
    __deepcopy__ = _on_the_number(lambda own, _: own)
    __round__ = _on_the_number(round)
    __divmod__ = _on_the_number(divmod)
    __pow__ = _on_the_number(pow)
    __truediv__ = _on_the_number(operator.truediv)
    __rtruediv__ = _on_the_number(lambda own, other: other / own)


class UnknownDice(UnreadDice):
    def __init__(self, tape: Tape) -> None:
        self._tape = tape

    def roll(self, sides: int) -> int:
        return unknown(self._tape, self._tape.roll(odds_of_die(sides)))

    def many(self, count: int, sides: int) -> list[int]:
        return [int(self.roll(sides)) for _ in range(count)]

    def total(self, expression: str) -> int:
        odds = odds_of(expression)
        if odds is None:
            return sum(Roller(self).totals(parse(expression)))
        return unknown(self._tape, self._tape.roll(odds)) if odds.bounds else odds.totals[0]

    def judged(self, sides: int, judge: Callable[[int, int], T], needed: int) -> T:
        verdict = self._tape.sum(judge, term(self.roll(sides)), term(needed))
        return cast(T, self._tape.look(verdict))
