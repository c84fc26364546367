"""What a dice expression is made of."""

from collections.abc import Iterator

from msgspec import Struct

FUDGE = range(-1, 2)


class Keep(Struct, frozen=True):
    """Keeps or drops the `count` highest or lowest."""

    text: str
    count: int
    highest: bool
    drop: bool = False

    def narrow(self, ranks: range) -> range:
        """Which of these places, counted from the lowest value, stay."""
        cut = max(len(ranks) - self.count, 0) if self.highest else self.count
        return ranks[cut:] if self.highest != self.drop else ranks[:cut]


class Reroll(Struct, frozen=True):
    text: str
    faces: range
    once: bool


class Explode(Struct, frozen=True):
    text: str
    faces: range


class Clamp(Struct, frozen=True):
    text: str
    floor: int
    ceiling: int


class Successes(Struct, frozen=True):
    """Makes each die worth 1 if it shows one of `faces`, and 0 if not."""

    text: str
    faces: range


Step = Keep | Reroll | Explode | Clamp | Successes


class Pool(Struct, frozen=True):
    """Dice of one kind, and what is done to them, in order: `4d6ro1kh3`."""

    count: "Node"
    faces: range
    steps: tuple[Step, ...] = ()


class Brackets(Struct, frozen=True):
    """The sum of one or more items: `(1d6 + 2)`, `(1d6, 1d8)kh1`."""

    items: tuple["Node", ...]
    keeps: tuple[Keep, ...] = ()


class Chain(Struct, frozen=True):
    """Operators of one precedence, from left to right. It is flat so that a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Negative(Struct, frozen=True):
    inner: "Node"


class Tagged(Struct, frozen=True):
    inner: "Node"
    tags: tuple[str, ...]


Node = int | Pool | Brackets | Chain | Negative | Tagged


def pools(node: Node) -> Iterator[Pool]:
    match node:
        case Pool():
            yield from pools(node.count)
            yield node
        case Chain():
            yield from pools(node.first)
            for _, operand in node.rest:
                yield from pools(operand)
        case Brackets():
            for item in node.items:
                yield from pools(item)
        case Negative() | Tagged():
            yield from pools(node.inner)


def swap(node: Node, old: Pool, new: Pool) -> Node:
    """A copy of the tree with `new` in the place of `old`."""
    match node:
        case int():
            return node
        case Pool(count, faces, steps):
            return new if node is old else Pool(swap(count, old, new), faces, steps)
        case Chain(first, rest):
            return Chain(swap(first, old, new), tuple((sign, swap(operand, old, new)) for sign, operand in rest))
        case Brackets(items, keeps):
            return Brackets(tuple(swap(item, old, new) for item in items), keeps)
        case Negative(inner):
            return Negative(swap(inner, old, new))
        case Tagged(inner, tags):
            return Tagged(swap(inner, old, new), tags)
