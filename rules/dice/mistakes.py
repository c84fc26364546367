"""What to tell someone whose line stopped making sense. Most have typed what another dice tool takes."""

import re

from rules.errors import ExpressionError

_AFTER_DICE = r"(?:(?<=[\d%f)}!])|(?<=[\d%f)}!] ))"
_ALONE = r"(?![a-z])"
_NUMBERED = r"(?= ?[<>=\d])"
_LABEL = "in the label option, or in square brackets."

# What stands at the place of the error, what to say about it, and a line that works. The first match wins.
_HINTS = [
    (
        r"^(?:[/!.]r(?:oll)?\b|roll\b|\[\[)",
        "Type only the dice, with no command or double brackets around them.",
        "1d20 + 5",
    ),
    (
        rf"{_AFTER_DICE}(?:r|ir|ra){_ALONE}",
        "Dice tools disagree about r. Use ro to reroll once, or rr until gone.",
        "2d6ro<3",
    ),
    (
        rf"{_AFTER_DICE}i?e{_ALONE}",
        "Dice tools disagree about e. Use ! to explode, or cs to count successes.",
        "3d6!",
    ),
    (
        rf"{_AFTER_DICE}xo?(?:{_ALONE}|d\d)",
        "Dice tools disagree about x. Use * to multiply, ! to explode or # to repeat.",
        "2d6*2",
    ),
    (rf"{_AFTER_DICE}p{_ALONE}", "Dice tools disagree about p. Use dl or dh to drop, or ! to explode.", "4d6dl1"),
    (rf"{_AFTER_DICE}t{_NUMBERED}", "Use cs to count the dice that reach a target.", "6d10cs>=7"),
    (
        rf"{_AFTER_DICE}(?:c?f|df|b){_NUMBERED}",
        "Failures and fumbles are not counted apart, but every die is shown. Use cs to count some faces.",
        "6d10cs>=7",
    ),
    (rf"{_AFTER_DICE}s[ad]?{_ALONE}", "Dice are shown in the order that they fell, and are not sorted.", "8d6"),
    (r"! ?!", "Dice tools disagree about !!. Use a single ! to explode.", "3d6!"),
    (r"!", f"Here ! explodes the dice before it. A comment goes {_LABEL}", "2d6 + 3 [damage]"),
    (rf"(?:ro|rr|cs|count){_ALONE}", "Expected dice before this, and a face or a comparison after it.", "5d10ro1cs>=8"),
    (rf"(?:min?|max?){_ALONE}", "Expected dice before this, and a number after it.", "4d6mi2"),
    (r"(?:dc|vs)\.? ?(?:$|[^-\d. ])", "Expected a number for the DC.", "1d20 + 5 dc 15"),
    (r"dc|vs", "The DC goes last, after the roll and outside any brackets.", "1d20 + 5 dc 15"),
    (rf"(?:adv|dis)(?:antage|advantage)?{_ALONE}", "Put that once, after the die or the whole roll.", "1d20 + 5 adv"),
    (r"d ?\(", "The number of sides must be a plain number. Only the number of dice can be worked out.", "(1d4)d6"),
    (rf"d{_ALONE}", "Expected the number of sides after d.", "1d20"),
    (r"[a-z]+\(", "The functions are floor, ceil, round, min and max. To repeat a roll, use #.", "max(1, 1d4 - 1)"),
    (r"(?:(?<=[kd][hl])|(?<=k))[<>=]", "Keep and drop take a number of dice. To count faces, use cs.", "4d6kh3"),
    (r"[<>=]", "Use dc to compare the total, or cs to count the dice that succeed.", "1d20 + 5 dc 15"),
    (r"/\+", "Roll each attack by itself, with ; between them.", "1d20 + 7; 1d20 + 2"),
    (
        r"^[a-z][a-z ]{2,}(?: (?:dc ?)?\d+)?$",
        "This takes dice. To roll from your sheet by name, make a check.",
        "1d20 + 5",
    ),
    (r"\.\d", "Only whole numbers work. Multiply and divide instead.", "2d6 * 3 / 2"),
    (r"\[", "A tag goes after dice or a number, and ends with ].", "2d6 [fire] + 3"),
    (r"\([a-z ]{3,}\)", f"Words go {_LABEL}", "2d6 [fire] + 3"),
    (r"#", f"Repeats go first, as a number and #. A comment goes {_LABEL}", "6#4d6kh3 [scores]"),
    (r"(?<=\d),\d{3}\b", "Write numbers without commas.", "1d1000"),
    (r"(?<![,(+*/{-])(?<![,(+*/{-] ),", "Put ; between separate rolls, or + to add them up.", "1d20 + 5; 2d6"),
    (r";", "This takes one roll at a time. Give one, or use + to add them up.", "2d4 + 1d6"),
    (r"@|\?\{", "Dice take no values from a sheet. Type the number, or make a check.", "1d20 + 5"),
]
_COUNT_THEN_DICE = re.compile(r"([1-9]\d?) (\d+d\d+.*)", re.IGNORECASE | re.ASCII)
_COMMENT = re.compile(r"([^!\[]+) ! ?([^\[\]]*[a-z][^\[\]]*)", re.IGNORECASE)
_WORDS_AFTER = re.compile(r"(.*\d\)?) (?:# ?)?([a-z][a-z' ]*)", re.IGNORECASE)
_IN_WORDS = re.compile(r"(?<=\d )(?:drop|keep|reroll|explod)\w*", re.IGNORECASE)
_START_OF_WORD = re.compile(r"(?<= )[a-z]+$", re.IGNORECASE)


def explain(text: str, position: int, expected: str) -> ExpressionError:
    if found := _COUNT_THEN_DICE.fullmatch(text):
        message = "For separate rolls, put # after their number. To add, put + there."
        return ExpressionError(message, f"{found[1]}#{found[2]}", text, found.end(1))
    if (found := _COMMENT.fullmatch(text)) and position > found.end(1):
        message = f"Here ! explodes dice, and starts no comment. Put the words {_LABEL}"
        return ExpressionError(message, f"{found[1]} [{found[2]}]", text, found.end(1) + 1)
    if (found := _IN_WORDS.search(text)) and found.start() <= position < found.end():
        message = "Use dl or dh to drop, kh or kl to keep, ro to reroll and ! to explode."
        return ExpressionError(message, "4d6dl1", text, found.start())
    words = _WORDS_AFTER.fullmatch(text)
    tagged = f"{words[1]} [{words[2]}]" if words and position > words.end(1) else None
    if tagged and text.startswith("#", position):
        return ExpressionError(f"A comment goes {_LABEL}", tagged, text, position)
    for pattern, message, example in _HINTS:
        if re.compile(pattern, re.IGNORECASE).match(text, position):
            return ExpressionError(message, example, text, position)
    if text[position : position + 1].isalpha():
        # The k of `2d6 kobolds` has been read as a keep.
        word = _START_OF_WORD.search(text, 0, position)
        message = f"{expected}. Words go {_LABEL}"
        return ExpressionError(message, tagged or "2d6 [fire] + 3", text, word.start() if word else position)
    return ExpressionError(f"{expected}.", "(2d6 + 3) * 2", text, position)
