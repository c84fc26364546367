"""Names as the plan's font can write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files

from anyascii import anyascii
from fontTools.ttLib import TTFont
from PIL import ImageFont, features

_FONT = str(files(__package__) / "font" / "DejaVuSans-Bold.ttf")
_RIGHT_TO_LEFT = ("R", "AL")


@lru_cache(maxsize=32)
def font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, pixels)


@cache
def _code_points() -> frozenset[int]:
    with TTFont(_FONT, lazy=True) as file:
        return frozenset(file.getBestCmap())


def _writable(character: str) -> bool:
    """Pillow joins and orders Arabic and Hebrew only where the host has FriBiDi."""
    if unicodedata.bidirectional(character) in _RIGHT_TO_LEFT and not features.check_feature("raqm"):
        return False
    return ord(character) in _code_points() and character.isprintable()


@lru_cache(maxsize=1024)
def legible(name: str) -> str:
    """A word that the font cannot write is spelt in Latin letters. An emoji is dropped, unless it is all there is."""
    words = map(_legible_word, unicodedata.normalize("NFKC", name).split())
    return " ".join(filter(None, words)) or anyascii(name).replace(":", " ").strip() or "?"


def _legible_word(word: str) -> str:
    kept = "".join(character for character in word if character.isalnum() or _writable(character) or _spelt(character))
    return kept if all(map(_writable, kept)) else anyascii(kept).capitalize()


def _spelt(character: str) -> bool:
    """Vowel signs and punctuation have a Latin spelling too."""
    return unicodedata.category(character)[0] in "MP"


def initials(names: Iterable[str]) -> dict[str, str]:
    """Two letters for each, or a letter and its number, and different ones wherever the names allow."""
    chosen: dict[str, str] = {}
    for name in names:
        options = list(_abbreviations(legible(name)))
        chosen[name] = next((option for option in options if option not in chosen.values()), options[0])
    return chosen


def _abbreviations(name: str) -> Iterator[str]:
    words = re.findall(r"\d+|[^\W\d_]+", name) or [name]
    first = words[0][0].upper()
    if len(words) > 1:
        yield first + (words[-1][-2:] if words[-1].isdigit() else words[-1][0].upper())
    for letter in "".join(words)[1:]:
        yield first + letter
    yield first
