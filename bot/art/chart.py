"""Line charts: a value axis with round ticks, smooth lines, and labels that keep apart."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from PIL import Image, ImageDraw

from bot.art.canvas import Canvas
from bot.art.lettering import number
from bot.art.palette import MIST, NIGHT, SLATE, Colour
from bot.art.shapes import Point

LABEL_SIZE: Final = 24

_OVERSAMPLING: Final = 2
_BLEED: Final = 6
# Beyond this many points a line's joints are too close to see, and rounding them is slow.
_MOST_ROUND_JOINTS: Final = 40


def ticks(low: float, high: float, most: int) -> list[float]:
    """At most `most` round numbers from `low` to `high`, a whole number apart."""
    least = max(1, (high - low) / (most - 0.01))
    power = 10 ** math.floor(math.log10(least))
    step = next(s for m in (1, 2, 2.5, 5, 10) if (s := m * power) >= least and s == int(s))
    return [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def spread(heights: Sequence[float], gap: float, top: float, bottom: float) -> list[float]:
    """Move labels at least `gap` apart, keeping their order and the bounds."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved, limit = list(heights), top
    for label in order:
        moved[label] = max(moved[label], limit)
        limit = moved[label] + gap
    limit = bottom
    for label in reversed(order):
        moved[label] = min(moved[label], limit)
        limit = moved[label] - gap
    return moved


class Chart:
    """A plot on a canvas. Draw its lines, `show` them, and then label them on the canvas."""

    def __init__(
        self, canvas: Canvas, box: tuple[int, int, int, int], values: Sequence[float]
    ) -> None:
        self._canvas = canvas
        self.left, self.top, self.right, self.bottom = box
        low, high = min(values), max(values)
        margin = max(1, (high - low) * 0.04)
        self._low, self._high = low - margin, high + margin
        size = (self.right - self.left + 2 * _BLEED, self.bottom - self.top + 2 * _BLEED)
        self._image = Image.new("RGB", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING), NIGHT)
        self._pen = ImageDraw.Draw(self._image)

    def at(self, share: float, value: float) -> Point:
        """Where a value lies on the canvas, `share` of the way across."""
        rise = (value - self._low) / (self._high - self._low)
        x = self.left + share * (self.right - self.left)
        return x, self.bottom - rise * (self.bottom - self.top)

    def across(self, values: Sequence[float]) -> list[Point]:
        """Where values lie when evenly spaced from side to side."""
        step = (self.right - self.left) / (len(values) - 1)
        scale = (self.bottom - self.top) / (self._high - self._low)
        left, zero = self.at(0, 0)
        return [(left + n * step, zero - value * scale) for n, value in enumerate(values)]

    def grid(self) -> None:
        for value in ticks(self._low, self._high, 6):
            start = self.at(0, value)
            self.line([start, self.at(1, value)], SLATE, 2)
            self._canvas.text(number(value), (self.left - 14, start[1]), LABEL_SIZE, MIST, "right")

    def dashes(self, value: float, colour: Colour) -> None:
        y = self.at(0, value)[1]
        for x in range(self.left, self.right, 18):
            self.line([(x, y), (min(x + 10, self.right), y)], colour, 2)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        if len(points) < 2:
            return
        joint = "curve" if len(points) <= _MOST_ROUND_JOINTS else None
        self._pen.line(self._enlarged(points), colour, round(width * _OVERSAMPLING), joint)

    def shade_under(self, points: Sequence[Point], colour: Colour) -> None:
        feet = [(points[-1][0], self.bottom), (points[0][0], self.bottom)]
        self._pen.polygon(self._enlarged([*points, *feet]), colour)

    def show(self) -> None:
        corner = (self.left - _BLEED, self.top - _BLEED)
        self._canvas.image.paste(self._image.reduce(_OVERSAMPLING), corner)

    def _enlarged(self, points: Sequence[Point]) -> list[Point]:
        left, top = self.left - _BLEED, self.top - _BLEED
        return [((x - left) * _OVERSAMPLING, (y - top) * _OVERSAMPLING) for x, y in points]
