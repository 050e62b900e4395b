"""The fast copy of the rules against the engine."""

from random import Random

import pytest

from bot.ai.strong import state as st
from bot.ai.strong.bits import pack, unpack
from bot.ai.strong.payoff import finish, utility, win_chance
from bot.ai.strong.reading import read, undealt
from bot.engine import Round, Rules, Suit, format_cards, parse_cards
from tests.ai.positions import any_round, to_play
from tests.ai.strong.tables import fast_copy


def stacked(dealt, rng):
    """The same round with the top cards in one hand, so that moons and suns are common."""
    rules = dealt.rules
    cards = sorted(rules.deck, key=lambda card: card.rank + rng.random() * 3)
    hands = [cards[at : at + rules.hand_size] for at in range(0, len(cards), rules.hand_size)]
    rng.shuffle(hands)
    totals = [rules.target - rng.choice((1, 26, 26, 43, 60)) for _ in hands]
    return Round.from_hands(rules, hands, len(rules.pass_cycle), totals)


def play_both(real, rng):
    """Make the same random moves in the engine and the copy, comparing before each."""
    fast = fast_copy(real)
    for seat in real.to_pass:
        cards = rng.sample(real.hand(seat), 3)
        real = real.pass_cards(seat, cards)
        for card in cards:
            st.move(fast, card.index)
    while not real.is_over:
        assert (fast[st.TURN], unpack(st.legal(fast))) == (real.turn, real.legal_cards())
        for seat in range(real.rules.players):
            assert fast[st.HAND + seat] == pack(real.hand(seat))
            assert not fast[st.HAND + seat] & fast[st.LACKS + seat]
        card = rng.choice(real.legal_cards())
        real = real.play(card)
        st.move(fast, card.index)
    assert fast[st.TURN] == -1
    return real.outcome(), fast


def test_turns_legal_cards_scores_and_winners_agree_with_the_engine_under_any_rules():
    outcomes = []
    for seed in range(400):
        rng, dealt = Random(seed), any_round(seed)
        outcome, fast = play_both(stacked(dealt, rng) if seed % 2 else dealt, rng)
        players = dealt.rules.players
        scores = [0] * players
        finish(fast, scores)
        assert tuple(scores) == outcome.scores
        assert tuple(fast[st.TOTAL : st.TOTAL + players]) == outcome.totals
        chances = [win_chance(fast, seat) for seat in range(players)]
        assert sum(chances) == pytest.approx(1)
        if outcome.winners:
            assert tuple(seat for seat in range(players) if chances[seat]) == outcome.winners
        else:
            assert all(chances)
        outcomes.append(outcome)
    assert any(outcome.sun for outcome in outcomes)
    assert any(outcome.halved for outcome in outcomes)
    assert any(outcome.shooter is not None and not outcome.sun for outcome in outcomes)


def test_a_run_of_equal_cards_is_one_option_but_the_queen_stands_alone():
    view = to_play("2D 3D 4D 6D 9S TS JS QS KS AS 2H 3H 5H", "2C")
    assert format_cards(unpack(st.options(read(view)))) == "4D 6D JS QS AS 3H 5H"


def test_cards_on_either_side_of_the_winning_card_are_not_equal():
    view = to_play("3C 5C 7C 6D 9S TS JS QS KS AS 2H 3H 5H", "2C 4C 6C")
    assert format_cards(unpack(st.options(read(view)))) == "5C 7C"


def test_leading_an_unbroken_heart_shows_a_hand_of_nothing_else():
    view = to_play("3D 4D 5D 6D 9S TS JS QS KS AS 2H 3H", "2C AC 3C 4C", "5H")
    lacking = {card.suit for card in unpack(read(view)[st.LACKS + 1])}
    assert lacking == {Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES}


def worth_to_seat_0(totals, queen_taker):
    before = undealt(Rules(), 0, totals)
    after, scores = list(before), [0] * 4
    after[st.TAKEN + 1] = after[st.PENALTIES] & ~pack(parse_cards("QS"))
    after[st.TAKEN + queen_taker] = pack(parse_cards("QS"))
    finish(after, scores)
    return utility(before, after, scores, 0)


def test_late_in_a_game_the_queen_is_best_given_to_the_leader():
    assert worth_to_seat_0((0, 0, 0, 0), 2) == worth_to_seat_0((0, 0, 0, 0), 3)
    assert worth_to_seat_0((60, 70, 55, 80), 2) > worth_to_seat_0((60, 70, 55, 80), 3) + 5
