"""An expression and its dice as plain text."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from rules.dice.tree import FUDGE, Brackets, Chain, Negative, Node, Pool, Step, Tagged

# Tidied text has no line breaks, so one can stand for the place where dice are shown.
_GAP = "\n"


class Die(Struct):
    """A die on the table, or an item of a set, and what has happened to it."""

    natural: int
    value: int
    kept: bool = True
    exploded: bool = False

    def __str__(self) -> str:
        text = str(self.value) if self.value == self.natural else f"{self.natural}→{self.value}"
        if self.exploded:
            text += "!"
        return text if self.kept else f"~{text}~"


Handful = Sequence[int] | Sequence[Die]


def layout(root: Node) -> tuple[str, ...]:
    """The expression in its standard spelling, cut wherever a handful of dice is shown."""
    return tuple(_write(root).split(_GAP))


def detail(pieces: tuple[str, ...], handfuls: Iterable[Handful]) -> str:
    text = ""
    for piece, handful in zip(pieces, handfuls, strict=False):
        text += f"{piece} ({', '.join(map(str, handful))})"
    return text + pieces[-1]


def _write(node: Node) -> str:
    match node:
        case int():
            return str(node)
        case Pool(count, faces, steps):
            return f"{_write(count)}d{'F' if faces == FUDGE else len(faces)}{_suffix(steps)}"
        case Chain(first, rest):
            return _write(first) + "".join(f" {sign.replace('*', '×')} {_write(operand)}" for sign, operand in rest)
        case Brackets(items, keeps):
            return f"({', '.join(map(_write, items))}){_suffix(keeps) if keeps else ''}"
        case Negative(inner):
            return f"-{_write(inner)}"
        case Tagged(inner, tags):
            return _write(inner) + "".join(f" [{tag}]" for tag in tags)


def _suffix(steps: Sequence[Step]) -> str:
    return "".join(step.text for step in steps) + _GAP
