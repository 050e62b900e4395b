"""The last tricks of a round. A slash divides the tricks."""

from itertools import islice

from bot.ai import computer
from bot.ai.counting import Count
from bot.ai.normal.bits import bit, pack
from bot.ai.normal.guessing import guess_deals
from bot.ai.normal.playout import Playout
from bot.engine import QUEEN_OF_SPADES, Rules
from tests.ai.positions import to_play, turns


def plays(hand, *tricks, **rules):
    view = to_play(hand, *" ".join(tricks).split("/"), rules=Rules(**rules))
    return str(computer("normal").choose_card(view))


def endings(seeds):
    """Each late position of a mixed table under random rules, and the count of the seat on turn."""
    for seed in range(seeds):
        for state, seat in turns(seed):
            if len(state.hand(seat)) <= 4:
                yield state, Count(state.view(seat))


def test_keeps_the_only_card_that_can_still_stop_a_moon():
    played = (
        "2C AC 3C 4C / KC 5C 6C 7C / QC 8C 9C TC / JC 2H 3H 4H / AS 2S 3S 4S / KS 5S 6S 7S /",
        "QS 8S 9S 5H / JS 6H 7H 8H / AH 9H TH JH / TS 2D QH 3D / KD 4D JD 6D",
    )
    assert plays("QD 7D", *played, "AD") == "7D"


def test_keeps_a_stopper_at_a_table_of_three():
    played = (
        "3C 9C JC / JS TS 9S / 7S 8S 5S / AD KD 7D / 4D 9D QD / 4S 6S 2S / 5D 8D JD / 7C AC 8C /",
        "2C 4C TC / TD KS 6D / 3D AS QS / AH TH JH / KH 5C 9H / QH 6C 6H / 8H QC 5H",
    )
    assert plays("2H 4H", *played, "7H KC", players=3) == "2H"


def test_keeps_a_stopper_early_in_a_round_too():
    played = "2C 3C 4C AC / AS QS 2S 3S / KC 5C 6C 2H / QC 7C 8C 3H / JC 9C TC 4H"
    assert plays("5H KH 2D 3D 4D 5D 4S 5S", played, "AH") == "5H"


def test_does_not_hand_a_shooter_the_last_heart():
    played = (
        "2C AC JC KC / 5C TC QC 9C / 2S JS TS KS / 8S KH 7S 9S / JH 8H TH 9H /",
        "AH 7H QH 6H / 5H 2H KD 4H / 6D AD JD 5D / 3S TD 5S QS / QD 8D 7D 6C",
    )
    assert plays("8C AS 3H", *played, "9D 6S 4D") != "3H"


def test_throws_a_heart_that_cannot_stop_a_moon_to_keep_a_spade_that_can():
    played = (
        "2C 8C KC 7C / 9S JS TS 5S / 5C 4C 6C AD / TD 9D 8D QD / 7S 2S 6S AS / 4S KS QS KD /",
        "AC 2D 7D TH / QC KH 6D 9H / JC QH 4D 8H / TC 7H 3D 5D / 9C 5H JD 3H",
    )
    assert plays("8S JH", *played, "3C 4H 6H") == "JH"


def test_finishes_a_moon_that_it_never_planned():
    played = (
        "2C 9C KC JC / QC 8C 6C 4C / TC 7C AC 3C / JS 2S AS KS / 6D 5D 4D AD /",
        "3D QS AH 2D / QD 4S 7S 8D / KD 7H 5C JD / 9D 3H 8H 7D / KH 2H JH TD",
    )
    assert plays("5H 9H QH", *played) == "QH"


def test_leads_a_sure_loser_rather_than_a_spade_that_the_queen_may_be_thrown_on():
    played = (
        "2C TC 5C KC / JD 8D 9D AD / TS 5S JS AS / 3C AH 4C AC / 6D 4D 3D 5D / 6C KS KD QC /",
        "3H 5H 4H TH / 8S 4S KH 7S / 6H JH 7H 8H / 9C 8C 2H QD / 2S QH 9S TD",
    )
    assert plays("2D 6S", *played) == "2D"


def test_gives_up_the_lead_before_it_is_left_to_lead_its_own_queen():
    played = (
        "2C TC 9C KC / 9S JS TS KS / 3C KH AC 7C / 4C 5C QH JH / 5D 7D AD 9D /",
        "4S 8S 7S 6S / 2H 7H 6H 5H / 6D TD QD 4D / 4H AS 9H TH / 3H 8H QC AH",
    )
    assert plays("2S 5S QS", *played) == "2S"


def test_leads_its_likeliest_loser_in_black_maria():
    played = (
        "2C JC AC TC / 9D QD JD AD / TS JS 8S 9S / 3C 4C QC 9C / 6C 5C KC KH /",
        "2H 5H 4H AH / 3S 2S 7S AS / 2D 4D TD TH / 3H 7H 8H QH / 7C 8C 9H KS",
    )
    assert plays("7D QS 6H", *played, black_maria=True) == "7D"


def test_wins_a_few_hearts_with_its_high_one_to_keep_a_way_out_of_the_lead():
    played = (
        "3C 4C KS 7C AC / 8S AS 7S 6S JS / KD QD 5D TD AD / 6C 5C JC KH TH /",
        "4H QH 5H 7H 6H / 5S TS JD 9S 9D / 2S KC 4S 6D JH",
    )
    assert plays("QC 3H AH", *played, "2H TC 9H 8D", players=5) == "AH"


def test_cashes_the_jack_of_diamonds_at_its_last_chance():
    played = (
        "2C TC AC JC / 4C 8C JH 5C / 3D QD 8D 7D / TS 9S 7S AS / 3C 8H 9C KC /",
        "3H AH 7H KH / 6C 5H QH QC / 4D KD TD TH / 8S JS 5S KS / 5D QS 2D 9H",
    )
    assert plays("9D JD 6S", *played, "6D 4S", jack_of_diamonds=True) == "JD"


def test_guessed_deals_fit_all_that_the_seat_knows():
    for state, count in endings(40):
        view, deals = count.view, list(islice(guess_deals(count), 5))
        assert deals
        for deal in deals:
            assert deal[view.seat] == pack(view.hand)
            assert sum(deal) == pack(view.hand + view.unseen)
            assert not pack(view.passed) & pack(view.unseen) & ~deal[view.passes_to]
            for seat, hand in enumerate(deal):
                lacked = [card for card in view.unseen if card.suit in view.voids(seat)]
                assert not hand & pack(lacked)
                assert hand.bit_count() == len(state.hand(seat))


def test_seldom_guesses_the_queen_in_a_hand_that_could_have_thrown_it():
    view = to_play("3D KD 2S 5S 8S 5C 6C 3H 7H JH QH", "2C 3C 4C AC", "AD 2D 4D 9H", "6D 7D")
    deals = list(islice(guess_deals(Count(view)), 30))
    held = [sum(deal[seat] & bit(QUEEN_OF_SPADES) > 0 for deal in deals) for seat in (0, 2, 3)]
    # Seat 2 has no diamond, so by the count alone it would be the likeliest.
    assert 0 < held[1] < min(held[0], held[2])


def test_a_playout_hands_out_every_point_and_ends_a_last_trick_as_the_engine_does():
    for state, count in endings(60):
        rules, card = state.rules, state.legal_cards()[0]
        deal = [pack(state.hand(seat)) for seat in range(rules.players)]
        finish = Playout(count).finish(deal, bit(card), shoots=False)
        assert sum(finish.points) == sum(rules.points.values())
        if len(count.view.hand) == 1:
            while not state.is_over:
                state = state.play(state.legal_cards()[0])
            outcome = state.outcome()
            assert finish == (state.public_view().points, outcome.shooter, outcome.sun)
