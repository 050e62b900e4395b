from itertools import accumulate
from random import Random

import pytest
from PIL import Image

from bot.art import game_over_picture, moon_picture
from bot.art.palette import GOLD
from bot.art.picture import finish
from bot.engine import Outcome
from tests.art.samples import NAMES, ODD_NAMES, looks_like, opened


def outcome(scores, shooter, sun=False):
    return Outcome(scores, scores, (), shooter, sun, ())


def test_a_moon_names_the_shooter_and_every_score():
    picture = moon_picture(NAMES[:4], outcome((26, 16, 0, 26), shooter=2))
    assert picture.filename == "moon.jpg"
    assert picture.alt.startswith(
        "Cy shot the moon, taking every penalty card. "
        "Points this round: Cy 0, Ann 26, Bo 16, Di 26."
    )
    red, _, blue = opened(picture).getpixel((100, 100))
    assert blue > red


def test_a_sun_has_its_own_sky():
    picture = moon_picture(NAMES[:3], outcome((-52, 0, 0), shooter=0, sun=True))
    assert picture.alt.startswith("Ann shot the sun, taking every trick.")
    red, _, blue = opened(picture).getpixel((100, 100))
    assert red > blue


def test_there_is_no_picture_of_a_moon_that_nobody_shot():
    with pytest.raises(ValueError, match="nobody shot the moon"):
        moon_picture(NAMES[:3], outcome((13, 13, 0), shooter=None))


@pytest.mark.parametrize("first", range(0, len(ODD_NAMES), 3))
def test_any_names_can_shoot_and_win(first):
    names = (ODD_NAMES * 2)[first : first + 6]
    opened(moon_picture(names, outcome((0, 86, 86, 86, 86, 76), shooter=0, sun=True)))
    opened(game_over_picture(names, [(0, 0, 1, 2, 3, 26)], (0, 1), 25))


def test_game_over_lists_the_seats_from_the_winner_down():
    picture = game_over_picture(NAMES[:3], [(20, 6, 0), (51, -4, 5)], (1,), 50)
    assert picture.alt.startswith(
        "The game to 50 is over after 2 rounds. Bo wins. Final totals: Bo -4, Cy 5, Ann 51."
    )


@pytest.mark.parametrize(
    ("totals", "winners", "words"),
    [
        ((0, 0, 26, 1), (0, 1), "after 1 round. Ann and Bo share the win."),
        ((26, 0, 0, 0), (1, 2, 3), "Bo, Cy and Di share the win."),
        ((26, 26, 26, 26), (0, 1, 2, 3), "Ann, Bo, Cy and Di share the win."),
        ((0, 0, 0, 0), (), "after 1 round. Final totals"),
    ],
)
def test_a_win_may_be_shared_or_missing(totals, winners, words):
    picture = game_over_picture(NAMES[:4], [totals], winners, 25)
    opened(picture)
    assert words in picture.alt


def test_the_winners_line_is_gold_and_follows_its_totals():
    image = opened(game_over_picture(NAMES[:3], [(0, 0, 50), (60, 0, 100)], (1,), 100))
    gold = [y for y in range(190, 450) if looks_like(image.getpixel((500, y)), GOLD)]
    assert gold
    assert min(gold) > 425


@pytest.mark.parametrize("rounds", [1, 2, 12, 13, 40, 41, 200])
@pytest.mark.parametrize("seats", [3, 6])
def test_a_game_of_any_length_keeps_the_limits(rounds, seats):
    rng = Random(rounds)
    columns = [accumulate(rng.choices((-52, 0, 5, 43), k=rounds)) for _ in range(seats)]
    totals = list(zip(*columns, strict=True))
    opened(game_over_picture(["W" * 32] * seats, totals, [totals[-1].index(min(totals[-1]))], 500))


@pytest.mark.parametrize(
    ("totals", "winners", "reason"),
    [
        ([], (0,), "at least one round"),
        ([(0, 1, 2), (0, 1, 2, 3)], (0,), "4 seats need as many names, not 3"),
        ([(0, 1, 2)], (3,), "a winner cannot be seat 3"),
    ],
)
def test_a_game_that_cannot_be_is_refused(totals, winners, reason):
    with pytest.raises(ValueError, match=reason):
        game_over_picture(NAMES[:3], totals, winners, 100)


def test_a_heavy_picture_gives_up_quality_to_keep_its_weight():
    noise = Image.frombytes("L", (720, 400), Random(1).randbytes(720 * 400))
    opened(finish(noise.convert("RGB"), "noise", "Noise."))
