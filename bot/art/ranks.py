"""The deck's own figures and letters: tall, narrow strokes that stay open when very small."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Final

from PIL import Image, ImageDraw

from bot.art.shapes import OVERSAMPLING, Outline


def _arc(x: float, y: float, across: float, down: float, start: int = 0, end: int = 360) -> Outline:
    """Part of an ellipse, in degrees clockwise from its right."""
    turns = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in turns]


def _loop(x: float, across: float, down: float, foot: float = 100) -> Outline:
    """A ring with straight sides, from the top down to `foot`."""
    top = _arc(x, down, across, down, 180, 360)
    return [*top, *_arc(x, foot - down, across, down, 0, 180), top[0]]


_SIX: Final[list[Outline]] = [_arc(50, 70, 50, 30), _arc(92, 68, 92, 69, 180, 260)]

# The middle lines of each rank's strokes, in a square of side 100.
_STROKES: Final[dict[str, list[Outline]]] = {
    "2": [[*_arc(50, 25, 47, 25, 190, 390), (2, 100), (100, 100)]],
    "3": [[(6, 0), (92, 0), *_arc(46, 70, 54, 30, -98, 145)]],
    "4": [[(38, 0), (0, 72), (100, 72)], [(78, 40), (78, 100)]],
    "5": [[(90, 0), (14, 0), *_arc(46, 69, 54, 31, -135, 145)]],
    "6": _SIX,
    "7": [[(0, 0), (100, 0), (32, 100)]],
    "8": [_arc(50, 23, 43, 23), _arc(50, 73, 50, 27)],
    "9": [[(100 - x, 100 - y) for x, y in stroke] for stroke in _SIX],
    "10": [[(0, 0), (0, 100)], _loop(72, 28, 20)],
    "J": [[(42, 0), (90, 0), *_arc(46, 74, 44, 26, 0, 172)]],
    "Q": [_loop(50, 50, 28, 88), [(50, 64), (86, 100)]],
    "K": [[(2, 0), (2, 100)], [(92, 0), (2, 62)], [(38, 40), (98, 100)]],
    "A": [[(0, 100), (46, 0), (54, 0), (100, 100)], [(14, 74), (86, 74)]],
}


@lru_cache(maxsize=48)
def rank_mask(label: str, width: int, height: int) -> Image.Image:
    """A rank that fills a shared mask of this size."""
    mask = Image.new("L", (width * OVERSAMPLING, height * OVERSAMPLING))
    pen = ImageDraw.Draw(mask)
    # Two figures share the room of one, so their strokes are thinner.
    nib = mask.width * (0.115 if label == "10" else 0.135)
    across, down = (mask.width - 2 * nib - 1) / 100, (mask.height - 2 * nib - 1) / 100
    for stroke in _STROKES[label]:
        points = [(nib + x * across, nib + y * down) for x, y in stroke]
        pen.line(points, 255, round(2 * nib))
        for point in points:
            pen.circle(point, nib - 0.5, 255)
    return mask.reduce(OVERSAMPLING)
