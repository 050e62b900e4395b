import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.deck import EMOJI_NAMES
from bot.chat.declined import Declined
from bot.chat.typed import LONGEST, matching, read_card
from bot.engine import DECK, Card, format_cards, parse_cards
from bot.text import Emoji, Reader
from tests.chat.audit import NUMBER_WORDS
from tests.chat.kit import plain

PLAIN, WORDS = Reader(), Reader(words=True)
EMOJIS = Reader(emojis={face: Emoji(name, 10**18) for name, face in EMOJI_NAMES.items()})
RANK_WORDS = [*NUMBER_WORDS, "jack", "queen", "king", "ace"]


def spellings(card):
    suit = card.suit
    for rank in {str(card)[0], card.rank_label, RANK_WORDS[card.rank - 2]}:
        for name in (suit.letter, suit.symbol, suit.plural, f":{suit.plural}:", EMOJIS.suit(suit)):
            yield from (f"{rank} {name}", f"{rank} of {name}", f"{name} {rank}", f"{name}-{rank}")
        yield from (rank + suit.plural, f"{rank}of{suit.plural}", suit.symbol + rank)
        yield f"{suit.plural[:-1]} {rank}"
    yield from (str(card), str(card)[::-1], suit.letter + card.rank_label)
    yield from (reader.card(card) for reader in (PLAIN, WORDS, EMOJIS))
    yield chr(0x1F0A0 + 16 * "SHDC".index(suit.letter) + " A23456789TJ QK".index(str(card)[0]))


@pytest.mark.parametrize("card", DECK, ids=str)
def test_every_spelling_plays_its_card_and_suggests_it(card):
    for spelling in spellings(card):
        assert read_card(spelling) == read_card(spelling.swapcase()) == card, spelling
        assert matching(spelling, DECK)[0] == card, spelling
        assert matching(f"{spelling} ", DECK) == [card], spelling


@pytest.mark.parametrize("card", DECK, ids=str)
def test_a_card_stays_suggested_while_it_is_typed(card):
    rank, suit = RANK_WORDS[card.rank - 2], card.suit.plural
    for whole in (card.name, f"{rank} of {suit}", f"{suit} {rank}", card.rank_label + suit):
        for end in range(len(whole) + 1):
            assert card in matching(whole[:end], DECK), whole[:end]


@pytest.mark.parametrize(
    ("card", "typed"),
    [
        (
            "QS",
            ["Q♠\ufe0f", "♠\ufe0eQ", "Q♤", "ＱＳ", "𝐐𝐒", "Ⓠⓢ", "🇶♠", "Q\u00a0S", "\ufeffQ\u200bS"],
        ),
        ("QS", ['"QS"', "“queen of spades”", "`QS`", "**QS**", "||qs||", "QS.", "QS!", "QS 😈"]),
        (
            "QS",
            ["queen_of_spades", "QueenOfSpades", "queen\u200bof\u200bspades", ":QS_1:", "q spa"],
        ),
        ("QS", ["a queen of spades", "play the Q♠ please", "Queen of spades (QS)", "Q\u3164S"]),
        ("TH", ["１０ｈ", "10❤\ufe0f", "10♡", "10 💙", "🔟♥", ":keycap_ten::heart:", "⑩♥", "١٠h"]),
        (
            "2C",
            ["2\ufe0f\u20e3♣\ufe0f", "deuce of clubs", "a 2 of clubs", "2\tC\n", ":two: :clubs:"],
        ),
        (
            "AH",
            ["a h", "A hearts", "A of hearts", "A ♥", "an ace of hearts", "🅰\ufe0f❤", ":a::heart:"],
        ),
    ],
)
def test_decoration_and_disguise_are_seen_through(card, typed):
    assert {text: str(read_card(text)) for text in typed} == dict.fromkeys(typed, card)


@pytest.mark.parametrize(
    ("why", "typed"),
    [
        ("no suit", ["Q", "10", "queen", "the queen of", "queens", "aces", "ten"]),
        ("no rank", ["S", "spades", "♥", ":clubs:", "a heart", "A spade"]),
        ("more than one card", ["QS KS", "qsks", "2C, 2D", "Q♠♥", "2 3 clubs", "QS or AS", "🂭🂮"]),
        ("not a card", ["", " ", "\u200b", "1S", "11H", "0c", "QX", "not QS", "🃏", "🂬", "💕"]),
        ("not a card", ["dad", "add", "@everyone", "<@12>", "½♥", "\ud83d", "9" * LONGEST, "Т♠"]),
        ("too long", ["QS" + " " * LONGEST, "hearts" * 1000]),
    ],
)
def test_a_refusal_names_its_cause(why, typed):
    for text in typed:
        with pytest.raises(Declined, match=why):
            read_card(text)


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("", "2C 7C TC QD 2S QS TH AH"),
        ("que", "QD QS"),
        ("two o", "2C 2S"),
        ("two of", "2C 2S"),
        ("two of sp", "2S"),
        ("1", "TC TH"),
        ("10 h", "TH"),
        ("spades", "2S QS"),
        ("s", "2S QS 7C"),
        ("7 s", ""),
        ("se", "7C"),
        ("♥\ufe0f", "TH AH"),
        ("ac", "AH"),
        ("king", ""),
        ("QS QD", ""),
        ("xyz", ""),
        ("q" + " " * LONGEST, ""),
    ],
)
def test_suggestions_narrow_as_a_card_is_typed(typed, suggested):
    assert format_cards(matching(typed, parse_cards("2C 7C TC QD 2S QS TH AH"))) == suggested


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("aqts10 2hofe:♠<>_", max_size=6))
def test_any_text_is_refused_or_plays_a_card_that_was_suggested(typed):
    suggested = matching(typed, DECK)
    try:
        card = read_card(typed)
    except Declined:
        return
    assert card in suggested


async def test_the_command_suggests_refuses_and_plays_by_the_same_reading(room):
    ann, ben = await room.moon_table("Ann", "Ben")
    assert "no suit" in (await ann.command("play", card="two")).text
    await ann.command("play", card="Two of clubs.")
    [choice] = await ben.member.suggestions("hearts play", "card", "ten of d")
    assert read_card(choice["name"]) == Card.parse(choice["value"]) == Card.parse("TD")
    await ben.command("play", card="♦\ufe0f 10")
    assert "2C TD" in plain(ann.panel)
