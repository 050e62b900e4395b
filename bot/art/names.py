"""People's names, reduced to what can be drawn or read aloud."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import Final

from bot.art.fonts import can_draw

LONGEST_NAME: Final = 32
_MOST_MARKS: Final = 2
_LOOSE_ACCENTS: Final = range(0x0300, 0x0370)
_NO_INK_ALONE: Final = {"Mc", "Me", "Mn", "Sk", "Zs"}
_SMALL_CAPITAL: Final = re.compile("LATIN LETTER SMALL CAPITAL ([A-Z])")
# Letters and symbols that show nothing, which people use to have a blank name.
_BLANKS: Final = "\u115f\u1160\u2800"


def seat_label(seat: int) -> str:
    return f"Seat {seat + 1}"


def check_names(names: Sequence[str], seats: int) -> None:
    if len(names) != seats:
        raise ValueError(f"{seats} seats need as many names, not {len(names)}")


def plain_name(name: str) -> str:
    """One line, with fancy alphabets made plain and no controls or stacks of accents."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFKC", name[: 8 * LONGEST_NAME]):
        kind = unicodedata.category(character)[0]
        marks = marks + 1 if kind == "M" else 0
        if character.isspace() or character in _BLANKS:
            kept.append(" ")
        elif kind != "C" and marks <= _MOST_MARKS and ord(character) not in _LOOSE_ACCENTS:
            kept.append(character)
    return " ".join("".join(kept).split())[:LONGEST_NAME]


def drawn_name(name: str, label: str) -> str:
    """As much of a name as the font can draw, or `label` if that is too little to know it by."""
    plain = plain_name(name)
    drawn = " ".join("".join(map(_drawable, plain)).split())
    whole = drawn == plain and not set(map(unicodedata.category, drawn)) <= _NO_INK_ALONE
    return drawn if whole or _letters(drawn) >= max(1, _letters(plain) / 3) else label


def drawn_names(names: Sequence[str]) -> list[str]:
    """Names by seat. Those that come out alike are told apart by their seat's number."""
    drawn = [drawn_name(name, seat_label(seat)) for seat, name in enumerate(names)]
    # The number leads, because a long name loses its end.
    return [f"{n}·{name}" if drawn.count(name) > 1 else name for n, name in enumerate(drawn, 1)]


def _drawable(character: str) -> str:
    # Small capitals are a popular disguise, and normalising leaves them as they are.
    if not character.isascii() and (
        capital := _SMALL_CAPITAL.fullmatch(unicodedata.name(character, ""))
    ):
        return capital[1]
    if character == " " or can_draw(character):
        return character
    bare = unicodedata.normalize("NFD", character)[0]
    return bare if can_draw(bare) else ""


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
