"""What to tell someone whose line stopped making sense."""

import re

from rules.errors import ExpressionError

_AFTER_DICE = r"(?:(?<=[\d%f)!])|(?<=[\d%f)!] ))"
_ALONE = r"(?![a-z])"

# What stands at the place of the error, what to say about it, and a line that works. The first match wins.
_HINTS = [
    (rf"{_AFTER_DICE}r{_ALONE}", "Dice tools disagree about r. Use ro to reroll once, or rr until gone.", "2d6ro<3"),
    (rf"{_AFTER_DICE}e{_ALONE}", "Dice tools disagree about e. Use ! to explode, or cs to count successes.", "3d6!"),
    (
        rf"{_AFTER_DICE}x{_ALONE}",
        "Dice tools disagree about x. Use * to multiply, ! to explode or # to repeat.",
        "2d6*2",
    ),
    (rf"{_AFTER_DICE}p{_ALONE}", "Dice tools disagree about p. Use dl or dh to drop, or ! to explode.", "4d6dl1"),
    (r"! ?!", "Dice tools disagree about !!. Use a single ! to explode.", "3d6!"),
    (rf"(?:ro|rr|cs){_ALONE}", "Expected dice before this, and a face or a comparison after it.", "5d10ro1cs>=8"),
    (rf"(?:mi|ma){_ALONE}", "Expected dice before this, and a number after it.", "4d6mi2"),
    (r"(?:dc|vs)\.? ?(?:$|[^-\d. ])", "Expected a number for the DC.", "1d20 + 5 dc 15"),
    (r"dc|vs", "The DC goes last, after the roll and outside any brackets.", "1d20 + 5 dc 15"),
    (rf"d{_ALONE}", "Expected the number of sides after d.", "1d20"),
    (r"[<>=]", "Use dc to compare the total, or cs to count the dice that succeed.", "1d20 + 5 dc 15"),
    (r"\.\d", "Only whole numbers work. Multiply and divide instead.", "2d6 * 3 / 2"),
    (r"\[", "A tag goes after dice or a number, and ends with ].", "2d6 [fire] + 3"),
    (r"#", "Repeats go first, as a number and #. A comment goes in square brackets.", "6#4d6kh3 [scores]"),
]


def explain(text: str, position: int, expected: str) -> ExpressionError:
    for pattern, message, example in _HINTS:
        if re.compile(pattern, re.IGNORECASE).match(text, position):
            return ExpressionError(message, example, text, position)
    if text[position : position + 1].isalpha():
        return ExpressionError(f"{expected}. Words go in square brackets.", "2d6 [fire] + 3", text, position)
    return ExpressionError(f"{expected}.", "(2d6 + 3) * 2", text, position)
