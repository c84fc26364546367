"""Pillow, in the plan's own units, which are about a phone's pixels. Shapes and text are smoothed masks, made once."""

import io
from array import array
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from math import sqrt
from random import Random

from PIL import Image, ImageColor, ImageDraw

from cogs.deck_plan import style
from cogs.deck_plan.lettering import font
from cogs.deck_plan.shapes import Shape, mask

_SHARPEST = 2
_MOST_PIXELS = 2_500_000
_MEASURING_SIZE = 40
_SHADES = (0.25, 0.5, 0.75)


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Box":
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)


@lru_cache(maxsize=2048)
def _length(text: str) -> float:
    return font(_MEASURING_SIZE).getlength(text) / _MEASURING_SIZE


def text_width(text: str, size: float) -> float:
    return _length(text) * size


@lru_cache(maxsize=512)
def _lettered(text: str, pixels: int) -> Image.Image:
    """One line high, so that stacked accents cannot spill over the plan."""
    image = Image.new("L", (round(font(pixels).getlength(text)) + 2, round(pixels * 1.5)))
    ImageDraw.Draw(image).text((1, image.height / 2), text, fill=255, font=font(pixels), anchor="lm")
    return image


@lru_cache(maxsize=64)
def _scattered(count: int, left: int, top: int, right: int, bottom: int) -> "array[float]":
    """The x and y of each pixel of some specks, two pixels square. They fall in the same places every time."""
    random, pixels = Random(0), array("f")
    for _ in range(count):
        x, y = round(random.uniform(left, right)), round(random.uniform(top, bottom))
        pixels.extend([x, y, x + 1, y, x, y + 1, x + 1, y + 1])
    return pixels


@cache
def _palette() -> Image.Image:
    """The plan's colours, and shades that smooth their edges. Choosing them for each picture would double its cost."""
    colours = [ImageColor.getrgb(colour) for colour in style.COLOURS]
    levels = [level for colour in colours for level in colour]
    neighbours = map(ImageColor.getrgb, style.COMMON_NEIGHBOURS)
    for neighbour, colour, share in product(neighbours, colours, _SHADES):
        levels += [round(own + (other - own) * share) for own, other in zip(colour, neighbour, strict=True)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


class Canvas:
    def __init__(self, width: float, height: float, colour: str) -> None:
        self._scale = min(_SHARPEST, sqrt(_MOST_PIXELS / (width * height)))
        self._image = Image.new("RGB", (self._pixels(width), self._pixels(height)), colour)
        self._draw = ImageDraw.Draw(self._image)

    def _pixels(self, units: float) -> int:
        return round(units * self._scale)

    def _corners(self, box: Box) -> list[int]:
        return [self._pixels(edge) for edge in (box.left, box.top, box.right, box.bottom)]

    def fill(self, box: Box, colour: str, radius: float = 0) -> None:
        left, top, right, bottom = self._corners(box)
        if radius:
            self._draw.rounded_rectangle((left, top, right, bottom), self._pixels(radius), colour)
        else:
            self._image.paste(colour, (left, top, right + 1, bottom + 1))

    def line(self, points: list[tuple[float, float]], colour: str, width: float) -> None:
        scaled = [(self._pixels(x), self._pixels(y)) for x, y in points]
        self._draw.line(scaled, colour, max(self._pixels(width), 1))

    def specks(self, box: Box, count: int, colour: str) -> None:
        self._draw.point(_scattered(count, *self._corners(box)), colour)

    def shape(self, shape: Shape, x: float, y: float, size: float, colour: str) -> None:
        """Centred on the point."""
        stamp = mask(shape, self._pixels(size))
        self._stamp(stamp, self._pixels(x) - stamp.width // 2, y, colour)

    def text(self, text: str, x: float, y: float, size: float, colour: str, *, centred: bool = False) -> None:
        """`y` is the middle of the line."""
        stamp = _lettered(text, self._pixels(size))
        self._stamp(stamp, self._pixels(x) - (stamp.width // 2 if centred else 1), y, colour)

    def _stamp(self, stamp: Image.Image, left: int, y: float, colour: str) -> None:
        self._draw.bitmap((left, self._pixels(y) - stamp.height // 2), stamp, colour)

    def png(self) -> bytes:
        file = io.BytesIO()
        indexed = self._image.quantize(palette=_palette(), dither=Image.Dither.NONE)
        indexed.save(file, "PNG", compress_level=3)
        return file.getvalue()
