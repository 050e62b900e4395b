from bot import coach
from bot.chat.views import review as views
from tests.chat.audit import cards_in, options_of
from tests.chat.club_kit import assert_fit_to_hear, in_both_modes, reading
from tests.chat.kit import plain, play_until


async def play_a_round(room, *people):
    """Returns it as it was dealt."""
    dealt = room.truth.round
    await play_until(lambda: len(room.truth.sheet) == dealt.number, *people)
    return dealt


def forged(message, custom_id):
    return message, {"type": 2, "custom_id": custom_id}


@in_both_modes
async def test_a_review_names_the_costliest_decisions_and_steps_through_the_round(
    room, words, monkeypatch
):
    reviews, review = [], coach.review

    def noted(*arguments):
        reviews.append((arguments[0], review(*arguments)))
        return reviews[-1][1]

    monkeypatch.setattr(coach, "review", noted)
    ann = await reading(room.person("Ann"), words)
    await ann.command("start", solo=True)
    dealt = await play_a_round(room, ann)
    panel = ann.panel
    page = await ann.click("Review", on=panel)
    assert (page.private_to, ann.panel.id) == (ann.id, panel.id)

    ((finished, verdict),) = reviews
    assert finished.dealt == dealt.dealt
    assert verdict.mistakes
    told = [card for each in verdict.mistakes for card in (*each.played, *each.better)]
    assert cards_in(plain(page)) == told
    assert all(f"about {each.loss:.1f} points" in page.text for each in verdict.mistakes)

    worst = verdict.mistakes[0]
    seen = await ann.click(f"See trick {worst.trick}" if worst.trick else "See the pass")
    assert (seen.id, f"That cost about {worst.loss:.1f}" in seen.text) == (page.id, True)
    await ann.click("Summary")
    pages = [page, await ann.click("Step through")]
    assert cards_in(plain(pages[-1]))[:12] == [card for cards in finished.passes for card in cards]
    for number, trick in enumerate(finished.tricks, 1):
        pages.append(await ann.click("Next"))
        moves, _, hands = pages[-1].text.partition("took it")
        assert (f"trick {number} of 13" in moves, cards_in(moves)) == (True, list(trick.cards))
        if not words:
            held = {card for later in finished.tricks[number - 1 :] for card in later.cards}
            assert set(cards_in(hands)) == held
    assert "trick 5 of 13" in (await ann.choose("Trick 5")).text
    assert len(reviews) == 1
    for heard in pages if words else ():
        assert_fit_to_hear(heard)


async def test_a_round_in_play_is_never_shown_and_a_stranger_sees_none(room):
    ann, cat = await room.solo(target=100), room.person("Cat")
    table_id = room.truth.id
    assert "no round to review yet" in (await ann.command("review")).text
    answer = await ann.member.use(*forged(ann.panel, f"hearts:step:{table_id}:1:0"))
    assert "not finished a round" in answer.messages[-1].text

    await play_a_round(room, ann)
    page = await ann.command("review")
    answer = await ann.member.use(*forged(page, f"hearts:step:{table_id}:2:0"))
    assert "Round 1, the pass" in answer.messages[-1].text
    answer = await cat.member.use(*forged(cat.table, f"hearts:review:{table_id}:1"))
    assert "only the games that you played in" in answer.messages[-1].text


async def test_any_round_of_any_game_can_be_reached(room, monkeypatch):
    monkeypatch.setattr(views, "MOST_OPTIONS", 1)
    monkeypatch.setattr(coach, "review", lambda *_: coach.Review((), 0))
    ann = await room.solo(players=6, target=100)
    for _ in range(2):
        await play_a_round(room, ann)
    await ann.command("leave")
    await ann.click("Leave")
    public = ann.table
    page = await ann.click("Review", on=public)
    assert (page.private_to, ann.table) == (ann.id, public)
    assert "Review of round 2\n" in page.text
    assert "No clear mistakes" in page.text

    await ann.command("start", solo=True, players=6)
    await play_a_round(room, ann)
    assert "Review of round 1\n" in (await ann.command("review")).text
    (latest,) = options_of(await ann.click("Other games"))
    (first,) = options_of(await ann.click("Older"))
    assert (latest["description"], first["description"]) == (
        "Solo game, in play",
        "Solo game, lost",
    )
    monkeypatch.setattr(views, "MOST_OPTIONS", 25)
    await ann.choose(first["value"])
    assert "Review of round 1\n" in (await ann.choose("Round 1")).text
