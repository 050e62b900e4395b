from collections import Counter
from itertools import groupby
from random import Random

from sqlalchemy import select

from bot.club import Profile, Wins
from bot.engine import QUEEN_OF_SPADES, Round, Rules, parse_cards
from bot.storage.models import MoveRow, ParticipantRow, RoundRow, TableRow
from bot.tables import game, seats
from tests.club.house import ANN, BOB, CAT, DM, HERE, THERE, finish, loss, win


async def logged_games(house):
    """Each table with its humans and its finished rounds, replayed from the deals and the moves."""
    tables, humans, deals, moves = await house.store.read_all(
        select(TableRow.__table__).order_by(TableRow.ended_at),
        select(ParticipantRow.__table__),
        select(RoundRow.table_id, RoundRow.number, RoundRow.hands).order_by(RoundRow.number),
        select(MoveRow.__table__).order_by(MoveRow.number),
    )
    for table in tables:
        rules, rounds = Rules(**table["options"]["rules"]), []
        for deal in (deal for deal in deals if deal["table_id"] == table["id"]):
            totals = rounds[-1].totals_after() if rounds else None
            state = Round.from_hands(rules, map(parse_cards, deal["hands"]), deal["number"], totals)
            for move in moves:
                if (move["table_id"], move["round"]) == (table["id"], deal["number"]):
                    cards = parse_cards(move["cards"])
                    passing = state.is_passing
                    state = state.pass_cards(move["seat"], cards) if passing else state.play(*cards)
            rounds += [state] * state.is_over
        yield table, [human for human in humans if human["table_id"] == table["id"]], rounds


async def recount(house, person, guild_id):
    sums, outcomes, levels = Counter(), [], {}
    async for table, humans, rounds in logged_games(house):
        me = next((human for human in humans if human["user_id"] == person.id), None)
        if me is None or guild_id not in (None, table["guild_id"]):
            continue
        seat, left = me["seat"], me["left_round"]
        outcomes.append(won := not left and seat in rounds[-1].winners())
        throughout = [h for h in humans if h["first_round"] == 1 and not h["left_round"]]
        level = table["options"]["level"] if len(throughout) < len(rounds[0].dealt) else None
        levels.setdefault(level, []).append(won)
        for state in rounds[me["first_round"] - 1 : left and left - 1]:
            taken = [card for t in state.tricks if t.winner == seat for card in t.cards]
            sums["rounds"] += 1
            sums["points"] += state.scores()[seat]
            sums["queens"] += QUEEN_OF_SPADES in taken
            sums["moons"] += sum(map(state.rules.is_penalty, taken)) == 14
    runs = [len(list(run)) * won for won, run in groupby(outcomes)] or [0]
    return Profile(
        Wins(sum(outcomes), len(outcomes)),
        runs[-1],
        max(runs),
        *(sums[name] for name in ("rounds", "points", "moons", "queens")),
        {level: Wins(sum(won), len(won)) for level, won in levels.items()},
    )


def stacked_for_a_moon(rules, _):
    """Seat 0 holds every club, so it leads and takes every trick."""
    return [rules.deck[start : start + 13] for start in range(0, 52, 13)]


async def test_every_figure_equals_a_recount_from_the_move_log(house, monkeypatch):
    monkeypatch.setattr(game, "_SHUFFLER", Random(6))
    await house.play(await house.deal(ANN, BOB, CAT, players=3, moon="subtract"))
    await house.play(await house.deal(ANN, place=THERE, level="easy", jack_of_diamonds=True))
    await house.play(await house.deal(BOB, ANN, place=DM, exact_target_halves=True))
    with monkeypatch.context() as patch:
        patch.setattr(game, "deal", stacked_for_a_moon)
        await house.play(await house.deal(ANN, BOB, passing="none"))

    comings_and_goings = await house.deal(ANN, BOB, target=60)
    asking = (await house.tables.join(comings_and_goings, CAT)).table.human(CAT.id)
    await house.tables.act(comings_and_goings, ANN, seats.answer_request, asking.id, True)
    await house.play(comings_and_goings, rounds=2)
    await house.leave(comings_and_goings, BOB)
    await house.play(comings_and_goings)

    for person in (ANN, BOB, CAT):
        for guild_id in (None, HERE.guild_id, THERE.guild_id):
            expected = await recount(house, person, guild_id)
            assert await house.club.profile(person.id, guild_id) == expected
            assert await house.club.wins(person.id, guild_id) == expected.wins
    ann = await house.club.profile(ANN.id)
    assert (ann.wins.played, ann.moons > 0, ann.queens > 0) == (5, True, True)


async def test_a_streak_is_the_wins_since_the_last_loss(house):
    streaks = []
    for result in "WWWLLWW":
        await house.enter(win(ANN) if result == "W" else loss(ANN))
        profile = await house.club.profile(ANN.id)
        streaks.append((profile.streak, profile.best_streak))
    assert streaks == [(1, 1), (2, 2), (3, 3), (0, 3), (0, 3), (1, 3), (2, 3)]


async def test_levels_come_weakest_first_and_games_among_humans_last(house):
    for record in (finish(ANN, BOB, CAT), loss(ANN), win(ANN, level="easy")):
        await house.enter(record)
    by_level = (await house.club.profile(ANN.id)).by_level
    assert list(by_level.items()) == [("easy", (1, 1)), ("normal", (0, 1)), (None, (1, 1))]


async def test_a_servers_chart_does_not_tell_of_games_elsewhere(house):
    await house.enter(win(ANN))
    first = (house.time, (await house.club.rating(ANN.id)).mu)
    await house.enter(loss(ANN), THERE)
    second = (house.time, (await house.club.rating(ANN.id)).mu)
    await house.enter(win(ANN, late=[ANN]))
    assert await house.club.rating_history(ANN.id) == [first, second]
    assert await house.club.rating_history(ANN.id, HERE.guild_id) == [first]
