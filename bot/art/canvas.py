"""An image to paint on, by pressing colour through masks."""

from __future__ import annotations

from typing import Final, Literal

from PIL import Image, ImageChops, ImageDraw

from bot.art.lettering import lettering
from bot.art.palette import BLACK, Colour
from bot.art.shapes import Point, rounded, shadow, shape

# A phone shows a picture at a little under half of this, so no text is smaller than 24.
WIDTH: Final = 720

Align = Literal["left", "centre", "right"]
Size = tuple[int, int]

_SHARE_TO_THE_LEFT: Final = {"left": 0, "centre": 0.5, "right": 1}


class Canvas:
    """Everything is placed by its centre, unless aligned by the middle of one side."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self._pen = ImageDraw.Draw(image)

    @classmethod
    def blank(cls, size: Size, colour: Colour) -> Canvas:
        return cls(Image.new("RGB", size, colour))

    def stamp(
        self,
        mask: Image.Image,
        at: Point,
        colour: Colour,
        align: Align = "centre",
        opacity: float = 1,
    ) -> None:
        if opacity < 1:
            mask = ImageChops.multiply(mask, Image.new("L", mask.size, round(255 * opacity)))
        left, top = at[0] - mask.width * _SHARE_TO_THE_LEFT[align], at[1] - mask.height / 2
        self._pen.bitmap((int(left + 0.5), int(top + 0.5)), mask, colour)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour,
        align: Align = "centre",
        room: int | None = None,
    ) -> int:
        """Write one line no wider than `room`, and return its width."""
        mask = lettering(text, size, room)
        self.stamp(mask, at, colour, align)
        return mask.width

    def shape(self, name: str, at: Point, size: int, colour: Colour, clockwise: int = 0) -> None:
        self.stamp(shape(name, size, clockwise), at, colour)

    def box(self, at: Point, size: Size, radius: int, colour: Colour, opacity: float = 1) -> None:
        self.stamp(rounded(*size, radius), at, colour, opacity=opacity)

    def shadow(self, at: Point, size: Size, radius: int) -> None:
        """What a box at `at` would cast."""
        self.stamp(shadow(*size, radius, 5), (at[0], at[1] + 4), BLACK, opacity=0.5)
