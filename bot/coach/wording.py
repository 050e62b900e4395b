"""Advice in a reader's language. The rest of the coach deals only in facts."""

from dataclasses import replace
from typing import Final

from bot.coach.reasons import Advice, Fact, Reason
from bot.engine import Suit
from bot.text import Reader, mark

_SENTENCES: Final = {
    Fact.NO_GUARDS: mark("You have no spades below the queen to guard {the_cards}."),
    Fact.EMPTIES_SUITS: mark("This empties your {suits}, and an empty suit lets you discard."),
    Fact.PASSES_HIGHEST: mark("This gets rid of your highest {suit_card}."),
    Fact.CUTS_SUIT: mark("This cuts your {suits} from {n} to {kept}, so you can discard sooner."),
    Fact.ONLY_CARD: mark("It is the only card that you may play."),
    Fact.SCORES_SETTLED: mark("No play can change the scores now, so any card will do."),
    Fact.HUNTS_QUEEN: mark(
        "The queen of spades is still out, and this may force it out without catching it."
    ),
    Fact.SURE_LOSER: mark(
        "Every {suit_card} still out is higher, so somebody else must take this trick."
    ),
    Fact.LAST_OF_SUIT: mark(
        "It is your last {suit_card}, so you can discard if {suits} are led again."
    ),
    Fact.FRESH_SUIT: mark("Nobody has led {suits} yet, so the others can probably all follow."),
    Fact.WINS_JACK: mark("It is sure to win the jack of diamonds, which takes {n} off your score."),
    Fact.WIN_STOPS_MOON: mark(
        "One player has every penalty card so far, and winning here stops their moon."
    ),
    Fact.SURE_WIN_KEEPS_MOON: mark(
        "You have every penalty card so far, and this sure winner keeps your moon alive."
    ),
    Fact.SURE_WINNER: mark("It is sure to win this trick, so you choose the next lead."),
    Fact.LAST_TO_CLEAN_TRICK: mark(
        "You play last and the trick has no penalty card, so it is a safe one to win."
    ),
    Fact.CHEAP_FIRST_TRICK: mark(
        "The rules hold penalty cards back on the first trick, so it is cheap to win."
    ),
    Fact.FORCED_SPENDS_HIGHEST: mark(
        "You cannot get under the {best}, so you may as well spend your highest {suit_card}."
    ),
    Fact.FORCED_PLAYS_LOWEST: mark(
        "You cannot get under the {best}, and your lowest {suit_card} is the easiest to overtake."
    ),
    Fact.FORCED_KEEPS_HIGHEST: mark(
        "You cannot get under the {best}, and this keeps your {card} out of the trick."
    ),
    Fact.WIN_KEEPS_MOON: mark(
        "Nobody else has taken a penalty card, so winning here keeps your moon alive."
    ),
    Fact.NO_VOIDS_SHOWN: mark(
        "The trick has no penalty card, and nobody after you has shown out of {suits}."
    ),
    Fact.DUCKS_WITH_PENALTY: mark("Your {card} goes under the {best}, so somebody else takes it."),
    Fact.HIGHEST_LOSER: mark("It is your highest {suit_card} that still loses to the {best}."),
    Fact.STAYS_UNDER: mark("It stays under the {best}, so this trick cannot be yours."),
    Fact.DISCARDS_PENALTY: mark("You are out of {led}, and this gets rid of the {card}."),
    Fact.DISCARD_STOPS_MOON: mark(
        "You are out of {led}, and this gives a second player a point, "
        "so nobody can shoot the moon."
    ),
    Fact.DISCARDS_HIGH_SPADE: mark(
        "You are out of {led}, and this gets rid of a spade that could catch the queen."
    ),
    Fact.DISCARD_EMPTIES_SUIT: mark("You are out of {led}, and this empties your {suits} too."),
    Fact.DISCARDS_HIGHEST: mark(
        "You are out of {led}, and this gets rid of your highest {suit_card}."
    ),
    Fact.DISCARDS_HEART: mark("You are out of {led}, and this gives somebody else a point."),
    Fact.DISCARD_SHORTENS_SUIT: mark(
        "You are out of {led}, and this shortens your {suits} to {kept}."
    ),
}


def explain(reader: Reader, advice: Advice) -> str:
    """The reason in one sentence, and a second if the expert did not choose."""
    reason = say_reason(reader, advice.reason)
    if advice.by_expert:
        return reason
    return reader.say(
        "{reason} The expert is not available, so this hint is from the hard computer.",
        reason=reason,
    )


def explain_in_english(advice: Advice) -> str:
    return explain(Reader(), advice)


def say_reason(reader: Reader, reason: Reason) -> str:
    """Cards are named in words, whatever the reader's card style."""
    names = _names(reader, reason)
    match reason.fact:
        case Fact.FEW_GUARDS:
            return reader.say_n(
                "You have only {n} spade below the queen to guard {the_cards}.",
                "You have only {n} spades below the queen to guard {the_cards}.",
                reason.n,
                **names,
            )
        case Fact.KEEPS_HIGH_CARDS:
            return reader.say_n(
                "This keeps {n} card that is a queen or higher, a start towards the moon.",
                "This keeps {n} cards that are queens or higher, a start towards the moon.",
                reason.n,
            )
        case Fact.MAY_BE_OVERTAKEN:
            return reader.say_n(
                "The other hands hold {n} {suit_card} above it, so it may be overtaken.",
                "The other hands hold {n} {suits} above it, so it may be overtaken.",
                reason.n,
                **names,
            )
    return reader.say(_SENTENCES[reason.fact], n=reason.n, kept=reason.kept, **names)


def _names(reader: Reader, reason: Reason) -> dict[str, str]:
    names = {
        "card": reader.listed([*map(reader.card_name, reason.cards)]),
        "the_cards": replace(reader, words=True).cards(reason.cards),
        "suits": reader.listed([*map(reader.suit_name, reason.suits)]),
        "suit_card": reader.listed([_card_of(reader, suit) for suit in reason.suits]),
    }
    if best := reason.best:
        names |= {"best": reader.card_name(best), "led": reader.suit_name(best.suit)}
    return names


def _card_of(reader: Reader, suit: Suit) -> str:
    return {
        Suit.CLUBS: reader.say_as("a card of the suit", "club"),
        Suit.DIAMONDS: reader.say_as("a card of the suit", "diamond"),
        Suit.SPADES: reader.say_as("a card of the suit", "spade"),
        Suit.HEARTS: reader.say_as("a card of the suit", "heart"),
    }[suit]
