"""Positions written in notation, and positions met in play."""

from dataclasses import fields
from random import Random

from bot.ai import computer
from bot.ai.sparring import RandomPlayer, Shooter
from bot.engine import Play, Round, Rules, SeatView, Trick, deal, parse_cards
from bot.engine.legality import legal_cards

CLASSIC = Rules()


def to_pass(hand, rules=CLASSIC):
    """Seat 0's view of a fresh deal."""
    cards = parse_cards(hand)
    rest = [card for card in rules.deck if card not in cards]
    others = [rest[seat :: rules.players - 1] for seat in range(rules.players - 1)]
    return Round.from_hands(rules, [cards, *others]).view(0)


def to_play(hand, *tricks, rules=CLASSIC):
    """The view of whoever is on turn after `tricks`, in a hold round that seat 0 opened."""
    finished, trick, turn, broken = [], Trick(), 0, False
    played, held = parse_cards(" ".join(tricks)), tuple(sorted(parse_cards(hand)))
    for card in played:
        trick, turn = trick.add(Play(turn, card)), (turn + 1) % rules.players
        broken |= rules.breaks_hearts(card)
        if len(trick.plays) == rules.players:
            finished, trick, turn = [*finished, trick], Trick(), trick.winner
    assert len(held) == rules.hand_size - len(finished), "the hand is the wrong size"
    assert len({*held, *played}) == len(held) + len(played), "a card appears twice"
    legal = legal_cards(rules, held, trick.suit, first_trick=not finished, broken=broken)
    public = rules, len(rules.pass_cycle), (0,) * rules.players, (), tuple(finished), trick
    return SeatView(*public, turn, broken, turn, held, legal, (), ())


def any_round(seed):
    """A fresh deal under house rules drawn at random."""
    rng = Random(seed)
    rules = Rules(**{field.name: rng.choice(Rules.choices(field.name)) for field in fields(Rules)})
    totals = [rng.randrange(rules.target) for _ in range(rules.players)]
    return Round.from_hands(rules, deal(rules, rng), rng.randint(1, 6), totals)


def turns(seed):
    """Every state and seat at which a mixed table decides in `any_round`."""
    state, rng = any_round(seed), Random(seed)
    kinds = computer("normal"), computer("easy", seed), RandomPlayer(seed), Shooter()
    players = rng.choices(kinds, k=state.rules.players)
    for seat in state.to_pass:
        yield state, seat
        state = state.pass_cards(seat, players[seat].choose_pass(state.view(seat)))
    while (seat := state.turn) is not None:
        yield state, seat
        state = state.play(players[seat].choose_card(state.view(seat)))


def decisions(seed):
    """The views that go with `turns`."""
    return (state.view(seat) for state, seat in turns(seed))
