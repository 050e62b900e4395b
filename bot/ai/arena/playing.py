"""Rounds and games in which a player holds every seat."""

from collections.abc import Sequence
from random import Random

from bot.ai.arena.entrants import ArenaError
from bot.ai.player import Player
from bot.engine import IllegalMove, Round, Rules, deal

_ENDLESS = 10_000  # rounds; where a moon subtracts, a game need not end


def play_round(state: Round, players: Sequence[Player]) -> Round:
    """Play a round out from any position. `players` is by seat."""
    choice: object = None
    try:
        for seat in state.to_pass:
            choice = cards = players[seat].choose_pass(state.view(seat))
            state = state.pass_cards(seat, cards)
        while state.turn is not None:
            seat = state.turn
            choice = card = players[seat].choose_card(state.view(seat))
            state = state.play(card)
    except IllegalMove as error:
        raise ArenaError(f"{players[seat]} chose {choice!r}. {error}") from error
    return state


def play_game(rules: Rules, players: Sequence[Player], rng: Random) -> list[Round]:
    """The rounds of a whole game, dealt from `rng`."""
    rounds: list[Round] = []
    while not (rounds and rounds[-1].winners()):
        if len(rounds) == _ENDLESS:
            raise ArenaError(f"a game had no winner after {_ENDLESS:,} rounds")
        totals = rounds[-1].totals_after() if rounds else None
        state = Round.from_hands(rules, deal(rules, rng), len(rounds) + 1, totals)
        rounds.append(play_round(state, players))
    return rounds
