from statistics import mean, stdev

import pytest

from bot.ai.strong import rank
from bot.engine import format_cards, parse_cards
from tests.ai.positions import decisions, to_pass, to_play, turns

HAND = "2C 5C 9C 3D 8D KD 4S QS AS 2H 7H JH AH"
QUEEN_LED = to_play("5C 2D 3D 4D 8D 3S KS AS 2H 3H 4H 7H", "2C 3C 4C AC", "9S QS 2S")


def test_every_legal_card_is_ranked_best_first():
    for view in decisions(4):
        if not view.is_passing:
            estimates = rank(view, deals=4)
            assert sorted(card for e in estimates for card in e.cards) == list(view.legal_cards)
            points = [e.points for e in estimates]
            assert points == sorted(points)
            assert [e.loss for e in estimates] == [each - points[0] for each in points]
            assert estimates[0].error == 0


def test_taking_the_queen_costs_about_thirteen_points_with_either_equal_card():
    duck, one, other = rank(QUEEN_LED)
    assert format_cards(duck.cards) == "3S"
    assert 9 < one.loss < 15
    assert one[1:] == other[1:]


def test_the_last_card_of_a_round_is_estimated_at_the_score_that_follows():
    for seed in range(10):
        *_, (state, seat) = turns(seed)
        (estimate,) = rank(state.view(seat), deals=2)
        outcome = state.play(*estimate.cards).outcome()
        moon_shift = (sum(outcome.scores) - sum(state.rules.points.values())) / state.rules.players
        assert estimate.points == pytest.approx(outcome.scores[seat] - moon_shift, abs=1e-4)


def test_the_error_is_how_much_the_loss_varies_from_seed_to_seed():
    worse = [rank(QUEEN_LED, seed=seed, deals=32)[1] for seed in range(160)]
    # It is variances that average out. A mean of errors falls short when moons are rare.
    claimed = mean(e.error**2 for e in worse) ** 0.5
    assert stdev(e.loss for e in worse) == pytest.approx(claimed, rel=0.25)


def test_a_pass_is_ranked_among_the_likeliest_when_included():
    poor = parse_cards("2C 3D 2H")
    *good, last = rank(to_pass(HAND), deals=128, include=poor[::-1])
    assert last.cards == poor
    assert len({e.cards for e in good}) == len(good) > 3


def test_only_the_choices_asked_for_are_estimated():
    among = [parse_cards("KS"), parse_cards("3S")]
    assert [e.cards for e in rank(QUEEN_LED, among=among)] == among[::-1]


@pytest.mark.parametrize(
    ("view", "options", "message"),
    [
        (QUEEN_LED, {"deals": 1}, "at least 2 deals"),
        (QUEEN_LED, {"among": [parse_cards("5C")]}, "5C is not a legal play"),
        (to_pass(HAND), {"include": parse_cards("2C 2C 5C")}, "2C 2C 5C is not a legal pass"),
        (to_pass(HAND), {"include": parse_cards("2C 3C 5C")}, "2C 3C 5C is not a legal pass"),
    ],
)
def test_a_bad_request_is_refused_by_name(view, options, message):
    with pytest.raises(ValueError, match=message):
        rank(view, **options)
