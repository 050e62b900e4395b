"""The fonts, and which of them can draw a character."""

from __future__ import annotations

import unicodedata
from functools import cache, lru_cache
from io import BytesIO
from threading import Lock
from typing import Final

import pymupdf_fonts  # type: ignore[import-untyped]
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout, truetype

# Pillow copies the whole font for each size, so text is set at one size and then scaled.
EM: Final = 80

lock: Final = Lock()
"""Held while using a font, as each serves one thread at a time."""

_MAIN: Final = "figbo"  # FiraGO Bold
# Too large to depend on, so it is used only where the system has it.
_EAST_ASIAN: Final = "NotoSansCJK-Bold.ttc"
_UNASSIGNED: Final = "\U0010ffff"
_DEVANAGARI_TO_THAI: Final = range(0x0900, 0x0E80)


@cache
def _fonts(size: int, layout: Layout | None = None) -> tuple[FreeTypeFont, ...]:
    main = truetype(BytesIO(pymupdf_fonts.myfont(_MAIN)), size, layout_engine=layout)
    try:
        return main, truetype(_EAST_ASIAN, size, layout_engine=layout)
    except OSError:
        return (main,)


def main_font() -> FreeTypeFont:
    with lock:
        return _fonts(EM)[0]


def can_shape() -> bool:
    """Whether Pillow can join and reorder letters here, which takes the system's FriBiDi."""
    return main_font().layout_engine == Layout.RAQM


@lru_cache(maxsize=2048)
def needs_shaping(character: str) -> bool:
    """Whether a character's form or place depends on its neighbours."""
    return (
        unicodedata.bidirectional(character) in {"R", "AL", "NSM"}
        or ord(character) in _DEVANAGARI_TO_THAI
    )


def can_draw(character: str) -> bool:
    """Whether a character comes out right: not as a box, backwards or unjoined."""
    return font_for(character) is not None and (not needs_shaping(character) or can_shape())


@lru_cache(maxsize=2048)
def font_for(character: str) -> FreeTypeFont | None:
    """The first font that has a glyph for this character."""
    with lock:
        # Without shaping, which would disguise a missing accent by setting it on a dotted ring.
        for font, probe in zip(_fonts(EM), _fonts(12, Layout.BASIC), strict=True):
            if _pixels(probe, character) != _box(probe):
                return font
    return None


@cache
def _box(font: FreeTypeFont) -> bytes:
    return _pixels(font, _UNASSIGNED)


def _pixels(font: FreeTypeFont, character: str) -> bytes:
    mask = Image.new("L", (24, 24))
    ImageDraw.Draw(mask).text((8, 4), character, 255, font)
    return mask.tobytes()
