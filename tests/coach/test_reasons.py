from random import Random

import pytest

from bot.coach.card_reasons import card_reason
from bot.coach.pass_reasons import pass_reason
from bot.coach.reasons import Fact
from bot.coach.wording import say_reason
from bot.engine import Card, parse_cards
from bot.text import Reader
from tests.ai.positions import to_pass, to_play, turns
from tests.coach.claims import CLAIMS, check


def english(reason):
    return say_reason(Reader(), reason)


def test_the_reason_for_any_choice_under_any_rules_is_true_of_the_whole_round():
    made, facts, rng = set(), set(), Random(1)
    for seed in range(100):
        for state, seat in turns(seed):
            view = state.view(seat)
            passes = [rng.sample(view.hand, 3) for _ in range(8 * view.is_passing)]
            choices = [(cards, pass_reason(view, cards)) for cards in passes]
            choices += [((card,), card_reason(view, card)) for card in view.legal_cards]
            for cards, reason in choices:
                made |= check(english(reason), state, seat, cards)
                facts.add(reason.fact)
    assert made == set(CLAIMS)
    assert facts == set(Fact)


@pytest.mark.parametrize(
    ("trick", "card", "reason"),
    [
        ("5D", "QS", "You are out of diamonds, and this gets rid of the queen of spades."),
        (
            "AS",
            "QS",
            "Your queen of spades goes under the ace of spades, so somebody else takes it.",
        ),
        ("TC", "9C", "It is your highest club that still loses to the 10 of clubs."),
        ("", "5C", "Every club still out is higher, so somebody else must take this trick."),
    ],
)
def test_a_card_s_reason_names_cards_in_words(trick, card, reason):
    view = to_play("3S 4S QS 5C 6C 7C 8C 9C 3H 7H JH AH", "2C 3C 4C AC", trick)
    assert english(card_reason(view, Card.parse(card))) == reason


def test_a_pass_of_bare_high_spades_counts_their_guards():
    view = to_pass("QS AS 2S 3C 6C 9C KC 4D 7D TD 2H 5H 8H")
    assert english(pass_reason(view, parse_cards("AS KC QS"))) == (
        "You have only 1 spade below the queen to guard the queen of spades and the ace of spades."
    )
