from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

import pytest

from bot.art import rating_picture
from bot.art.chart import spread, ticks
from bot.art.rating import _sampled
from tests.art.samples import ODD_NAMES, opened

START = datetime(2026, 3, 1, tzinfo=UTC)
ANCHORS = {"easy": 800.0, "normal": 1200.0, "hard": 1500.0}


def daily(*ratings):
    return [(START + timedelta(days=day), rating) for day, rating in enumerate(ratings)]


def test_alt_text_gives_the_rating_its_course_and_the_levels():
    assert rating_picture("Ann", daily(1000, 1250.4, 1180.6), ANCHORS).alt == (
        "Rating chart for Ann: 1181 on 3 Mar 2026, after 3 rated games. "
        "It began at 1000 on 1 Mar 2026, and its best is 1250. "
        "Computer levels: easy 800, normal 1200 and hard 1500."
    )


def test_a_newcomer_has_no_rating():
    assert rating_picture("", [], {}).alt == "Rating chart for Player: no rated games yet."


@pytest.mark.parametrize("anchors", [ANCHORS, {}], ids=["anchored", "bare"])
@pytest.mark.parametrize(
    "history",
    [
        [],
        daily(1000),
        daily(1000, 1000),
        daily(-3.5, 0.2, 25),
        [(START, 1000 + game % 7) for game in range(300)],
        daily(*Random(1).choices(range(700, 1900), k=5000)),
    ],
    ids=["none", "one", "level", "small", "one instant", "thousands"],
)
def test_any_history_keeps_the_limits(history, anchors):
    opened(rating_picture(ODD_NAMES[-1], history, anchors))


def test_the_order_of_the_history_does_not_matter():
    history = daily(1000, 1100, 1050)
    assert rating_picture("Ann", history[::-1], ANCHORS) == rating_picture("Ann", history, ANCHORS)


def test_a_long_history_is_thinned_but_keeps_its_ends_best_and_worst():
    ratings = [1200] * 5000
    ratings[0], ratings[1234], ratings[3211], ratings[-1] = 1000, 1900, 700, 1300
    points = _sampled(daily(*ratings))
    assert len(points) < 400
    assert (points[0], points[-1]) == ((0, 1000), (1, 1300))
    assert {rating for _, rating in points} == set(ratings)
    assert all(first[0] < second[0] for first, second in pairwise(points))


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (-4, 109, [0, 20, 40, 60, 80, 100]),
        (-420, 540, [-400, -200, 0, 200, 400]),
        (999, 1001, [999, 1000, 1001]),
        (0, 14, [0, 5, 10]),
        (1, 1, [1]),
    ],
)
def test_ticks_are_round_whole_numbers(low, high, expected):
    assert ticks(low, high, 6) == expected


def test_tied_labels_move_apart_within_the_chart():
    assert spread([100, 5, 100, 100], gap=20, top=10, bottom=110) == [70, 10, 90, 110]
