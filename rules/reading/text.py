"""Text as phones and PDFs deliver it."""

from rules import limits
from rules.errors import RuleError

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
    | {"×": "*", "÷": "/", "＋": "+", "，": ",", "≥": ">=", "≤": "<="}
)


def tidy(text: str) -> str:
    """Plain punctuation and single spaces. Case is kept."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise RuleError(f"That is {len(text):,} characters long, and the limit is {limits.EXPRESSION_LENGTH}.")
    return " ".join(text.translate(_PLAIN).split())
