import unicodedata

import pytest

from bot.art import fonts
from bot.art.lettering import lettering, number
from bot.art.names import drawn_name, drawn_names, plain_name
from tests.art.samples import ODD_NAMES


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Nguyễn", "Zoë Nguyễn"),
        ("Zoe\u0308", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Ελένη", "Ελένη"),
        ("𝓕𝓪𝓷𝓬𝔂 Ｗｉｄｅ", "Fancy Wide"),
        ("ᴛɪɴʏ ᴄᴀᴘꜱ", "TINY CAPS"),
        ("🔥 Sam 🔥", "Sam"),
        ("Sam ❤️", "Sam"),
        ("Z\u0351\u036b\u0343algo", "Zalgo"),
        ("two\nlines", "two lines"),
        ("\u202eevil", "evil"),
        ("**bold**", "**bold**"),
        ("007", "007"),
        ("🔥🔥🔥", "Seat 2"),
        ("ሰላም", "Seat 2"),
        ("ሰላም_1", "Seat 2"),
        ("ሰላምሰላም x", "Seat 2"),
        ("\u0301\u0301", "Seat 2"),
        ("\ufbb5", "Seat 2"),
        ("^_^", "^_^"),
        ("\u3164", "Seat 2"),
        ("\u2800", "Seat 2"),
        ("", "Seat 2"),
    ],
)
def test_a_name_keeps_what_can_be_drawn(name, drawn):
    assert drawn_names(["Ann", name, "Cy"])[1] == drawn


def test_names_that_come_out_alike_get_their_seats_number():
    assert drawn_names(["Sam🔥", "Bo", "Sam💧"]) == ["1·Sam", "Bo", "3·Sam"]


@pytest.mark.parametrize("name", ["محمد علي", "שרה", "สมชาย", "प्रिया"])
@pytest.mark.parametrize("shaping", [True, False])
def test_a_script_that_needs_shaping_is_drawn_only_with_it(name, shaping, monkeypatch):
    monkeypatch.setattr(fonts, "can_shape", lambda: shaping)
    assert drawn_name(name, "Seat 1") == (name if shaping else "Seat 1")


def test_east_asian_names_are_drawn_whole_or_not_at_all():
    for name in ("田中太郎", "さくら", "김민준"):
        assert drawn_name(name, "Seat 1") == (name if fonts.can_draw("田") else "Seat 1")


def test_no_script_is_drawn_as_the_fonts_box():
    box = lettering("\U0010ffff", 24).tobytes()
    assert lettering("ሰ", 24).tobytes() == box
    for point in range(0x21, 0x1FB00, 211):
        for character in drawn_name(chr(point), ""):
            assert lettering(character, 24).tobytes() != box, unicodedata.name(character)


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_any_name_leaves_ink_within_its_room(name):
    mask = lettering(drawn_name(name, "Seat 1"), 30, 168)
    assert mask.width <= 168
    assert mask.getbbox()


def test_a_long_name_is_cut_and_stays_legible():
    whole, cut = lettering("W" * 32, 30), lettering("W" * 32, 30, 168)
    assert cut.height >= 0.8 * whole.height
    assert cut.width > 140


def test_a_spoken_name_keeps_every_script_and_no_controls():
    assert plain_name("田中\u202e 🔥\n\x00x") == "田中 🔥 x"


def test_numbers_have_a_true_minus_and_zero_has_no_sign():
    assert [number(n, signed=True) for n in (-10, 0, 26)] == ["−10", "0", "+26"]
