"""A user's mistake. Any other exception is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class RuleError(Exception):
    """Something that cannot be done, in plain words, with a line that works if there is one."""

    def __init__(self, message: str, example: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.example = example


class ExpressionError(RuleError):
    """A mistake at one place in a line that someone typed."""

    def __init__(self, message: str, example: str = "", text: str = "", position: int = 0) -> None:
        super().__init__(message, example)
        self.text = text
        self.position = position


class Doubt(RuleError):
    """A refusal that one click can settle, by insisting or by choosing."""


class GmOnly(RuleError):
    """Something that only the GM may do."""


class Waiting(RuleError):
    """Time cannot move while players owe rolls."""


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name that `word` is most likely a slip for."""
    names = {name.casefold(): name for name in known if len(name) > 1}
    matches = get_close_matches(word.casefold(), names, n=1, cutoff=cutoff)
    return names[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, or nothing if no name is close."""
    name = nearest(word, known)
    return f" Did you mean {name}?" if name else ""
