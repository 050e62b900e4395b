"""Smooth masks of suits, emblems and boxes. They are cached and shared: never change one."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Final

from PIL import Image, ImageDraw, ImageFilter

Point = tuple[float, float]
Outline = list[Point]

# Pillow draws hard edges, so a shape is drawn this many times too large and then reduced.
OVERSAMPLING: Final = 4


def _curve(*numbers: float) -> Outline:
    """A chain of cubic Bézier curves: a start, then two handles and an end for each."""
    points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
    traced = [
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
        for a, b, c, d in (points[at : at + 4] for at in range(0, len(points) - 1, 3))
        for t in (step / 16 for step in range(17))
    ]
    return [(point.real, point.imag) for point in traced]


def _mirrored(half: Outline) -> Outline:
    return half + [(100 - x, y) for x, y in reversed(half)]


def _ring(x: float, y: float, *radii: float, corners: int = 48) -> Outline:
    """A regular polygon with a corner on top, or a star when the radii alternate."""
    turns = ((math.tau * n / corners, radii[n % len(radii)]) for n in range(corners))
    return [(x + radius * math.sin(turn), y - radius * math.cos(turn)) for turn, radius in turns]


_STEM: Final = _mirrored(_curve(47, 52, 47, 78, 43, 91, 31, 100))
_LEAF: Final = _curve(50, 0, 37, 17, 4, 31, 4, 56, 4, 80, 37, 86, 50, 66)

# Each shape is a union of outlines in a square of side 100.
_SHAPES: Final[dict[str, list[Outline]]] = {
    "hearts": [_mirrored(_curve(50, 25, 41, -4, 0, -2, 0, 32, 0, 58, 34, 74, 50, 98))],
    "diamonds": [_mirrored(_curve(50, 0, 39, 18, 25, 35, 8, 50, 25, 65, 39, 82, 50, 100))],
    "spades": [_mirrored(_LEAF), _STEM],
    "clubs": [
        *(_ring(x, y, 21) for x, y in ((50, 21), (21, 63), (79, 63))),
        _mirrored([(42, 36), (43, 49), (32, 52), (34, 72), (47, 64)]),
        _STEM,
    ],
    "crown": [
        _mirrored([(50, 18), (32, 52), (8, 32), (18, 76)]),
        _mirrored([(18, 81), (18, 90)]),
        *(_ring(x, y, 7.5) for x, y in ((50, 16), (8, 30), (92, 30))),
    ],
    "crack": [[(46, 18), (34, 44), (52, 58), (42, 98), (52, 98), (68, 54), (50, 40), (60, 18)]],
    "sparkle": [_ring(50, 50, 50, 11, corners=8)],
    "circle": [_ring(50, 50, 50)],
    "square": [_mirrored([(8, 8), (8, 92)])],
    "triangle": [_mirrored([(50, 2), (0, 92)])],
    "rhombus": [_ring(50, 50, 50, corners=4)],
    "star": [_ring(50, 54, 53, 25, corners=10)],
    "cross": [_mirrored([(32, 2), (32, 98)]), _mirrored([(2, 32), (2, 68)])],
}


@lru_cache(maxsize=96)
def shape(name: str, size: int, clockwise: int = 0) -> Image.Image:
    """A suit (by its plural) or an emblem in a square, turned by so many degrees."""
    side = size * OVERSAMPLING
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    for outline in _SHAPES[name]:
        pen.polygon([(x * side / 100, y * side / 100) for x, y in outline], 255)
    return mask.rotate(-clockwise).reduce(OVERSAMPLING)


@lru_cache(maxsize=32)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    """A box with round corners."""
    mask = Image.new("L", (width, height), 255)
    disc = shape("circle", 2 * radius)
    for left, x in ((0, 0), (radius, width - radius)):
        for top, y in ((0, 0), (radius, height - radius)):
            mask.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


@lru_cache(maxsize=8)
def shadow(width: int, height: int, radius: int, blur: int) -> Image.Image:
    """A rounded box with soft edges, and a margin for them to spread into."""
    mask = Image.new("L", (width + 6 * blur, height + 6 * blur))
    mask.paste(rounded(width, height, radius), (3 * blur, 3 * blur))
    return mask.filter(ImageFilter.GaussianBlur(blur))
