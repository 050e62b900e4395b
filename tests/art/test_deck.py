from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from bot.art import card_face, suit_face
from bot.art.palette import SUIT_INK
from bot.engine import DECK, Suit

# Linear RGB to what is seen, after Machado, Oliveira and Fernandes (2009), at full severity.
SIGHTS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
BACKGROUNDS = {
    "dark": (49, 51, 56),
    "light": (255, 255, 255),
    "grey button": (78, 80, 88),
    "blurple button": (88, 101, 242),
    "green button": (36, 128, 70),
}


@pytest.fixture(scope="module")
def faces():
    return {card: Image.open(BytesIO(card_face(card))) for card in DECK}


def seen(colour, sight="typical"):
    return np.clip(np.dot(SIGHTS[sight], (np.array(colour) / 255) ** 2.2), 0, 1)


def contrast(first, second, sight):
    dark, light = sorted(seen(c, sight) @ (0.2126, 0.7152, 0.0722) for c in (first, second))
    return (light + 0.05) / (dark + 0.05)


def test_every_face_is_an_emoji_that_discord_accepts(faces):
    for image in (*faces.values(), *(Image.open(BytesIO(suit_face(suit))) for suit in Suit)):
        assert (image.format, image.size) == ("PNG", (128, 128))
        assert image.getpixel((0, 0))[3] == 0


def test_any_two_cards_differ_in_shape_at_22_pixels(faces):
    inked = {
        card: np.asarray(face.convert("RGB").resize((22, 22)))[2:-2, 2:-2].min(axis=2) < 140
        for card, face in faces.items()
    }
    for first, second in combinations(DECK, 2):
        assert (inked[first] != inked[second]).sum() >= 8, (first, second)


def test_a_face_is_printed_in_its_suits_ink(faces):
    for card, face in faces.items():
        assert face.getpixel((94, 90))[:3] == SUIT_INK[card.suit]


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_suits_differ_in_colour(sight):
    for first, second in combinations(SUIT_INK.values(), 2):
        apart = seen(first, sight) ** (1 / 2.2) - seen(second, sight) ** (1 / 2.2)
        assert 255 * np.linalg.norm(apart) > 70, (first, second)


@pytest.mark.parametrize("sight", SIGHTS)
def test_ink_stands_out_from_paper_even_on_a_disabled_button(sight):
    for ink in SUIT_INK.values():
        assert contrast(ink, (255, 255, 255), sight) > 3.5
        for name, background in BACKGROUNDS.items():
            faded, paper = (np.add(ink, background) / 2, np.add(255, background) / 2)
            assert contrast(faded, paper, sight) > 1.75, (ink, name)
