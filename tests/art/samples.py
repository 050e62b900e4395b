"""Positions and names for the tests of pictures, and ways to look at the results."""

from io import BytesIO
from random import Random

from PIL import Image

from bot.engine import PASS_SIZE, Round, Rules, deal, parse_cards

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")

ODD_NAMES = (
    "",
    " \n\t",
    "田中太郎",
    "김민준",
    "محمد علي",
    "שרה",
    "สมชาย",
    "प्रिया",
    "ሰላም",
    "🔥🔥🔥",
    "👩‍👩‍👧 Mum",
    "Z" + "\u0351\u036b\u0343" * 10 + "algo",
    "\u0301\u0301",
    "\u202eevil\u0000",
    "\ud83d",
    "Ｗ" * 32,
    "﷽" * 32,
    "😀" * 32,
)


def after(plays, **rules):
    """A round with no pass, in which seat 3 has no clubs and the top cards of the other suits."""
    hands = (
        "2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
        "6C 7C 8C 9C 5D 6D 7D 5S 6S 7S 5H 6H 7H",
        "TC JC QC KC AC 8D 9D TD 8S 9S 8H 9H TH",
        "JD QD KD AD TS JS QS KS AS JH QH KH AH",
    )
    state = Round.from_hands(
        Rules(passing="none", **rules), map(parse_cards, hands), totals=(10, 20, 30, 1)
    )
    for card in parse_cards(plays):
        state = state.play(card)
    return state


def random_round(rules, seed, number=1):
    """Every state of one round of random moves."""
    rng = Random(seed)
    states = [Round.from_hands(rules, deal(rules, rng), number, [499] * rules.players)]
    while not (state := states[-1]).is_over:
        if state.is_passing:
            seat = state.to_pass[0]
            states.append(state.pass_cards(seat, rng.sample(state.hand(seat), PASS_SIZE)))
        else:
            states.append(state.play(rng.choice(state.legal_cards())))
    return states


def opened(picture):
    """The image, once the picture is known to keep its limits."""
    assert len(picture.data) <= 100_000
    assert 0 < len(picture.alt.encode("utf-16-le")) <= 2 * 1024
    assert picture.filename.endswith(".jpg")
    image = Image.open(BytesIO(picture.data))
    assert (image.format, image.width) == ("JPEG", 720)
    return image


def looks_like(pixel, colour):
    return all(abs(a - b) <= 24 for a, b in zip(pixel, colour, strict=True))
