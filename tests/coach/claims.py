"""Every sentence that a hint can say, with a check of it against the whole round.

The checks play the engine forward with all hands known, and share no code with the coach.
"""

import re

from bot.engine import DECK, JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Suit

NAMED = {card.name: card for card in DECK}
SUITS = {word: suit for suit in Suit for word in (suit.plural, suit.plural[:-1])}


class Facts:
    """A seat's choice in a round."""

    def __init__(self, state, seat, cards):
        self.state, self.seat, self.cards, self.card = state, seat, cards, cards[0]
        self.rules, self.hand, self.trick = state.rules, state.hand(seat), state.trick
        others = [other for other in range(self.rules.players) if other != seat]
        self.out = [card for other in others for card in state.hand(other)]
        self.kept = [card for card in self.hand if card not in cards]
        self.takers = self.takers_in(state)

    def takers_in(self, state):
        return {t.winner for t in state.tricks if any(map(self.rules.is_penalty, t.cards))}

    def endings(self):
        """The ways that the trick can end, with each later seat playing its lowest or highest."""
        states = [self.state.play(self.card)]
        while states[0].trick.plays:
            states = [s.play(s.legal_cards()[end]) for s in states for end in (0, -1)]
        return states

    def wins(self):
        return {state.tricks[-1].winner == self.seat for state in self.endings()}

    def stops_moon(self):
        stopped = all(len(self.takers_in(state)) == 2 for state in self.endings())
        return len(self.takers) == 1 and stopped

    def is_clean(self):
        return not any(map(self.rules.is_penalty, (*self.trick.cards, self.card)))

    def is_winning(self):
        best = self.trick.best
        return best is None or (self.card.suit is best.card.suit and self.card > best.card)

    def beats(self, name):
        return self.trick.best.card is NAMED[name] > self.card and self.wins() == {False}

    def mine(self, word):
        return of(word, self.hand)

    def follows_showed_out(self, word):
        played = {play.seat for play in self.trick.plays} | {self.seat}
        later = set(range(self.rules.players)) - played
        return any(SUITS[word] in self.state.public_view().voids(seat) for seat in later)


def of(word, cards):
    return [card for card in cards if card.suit is SUITS[word]]


def items(text):
    return re.split(", | and ", text)


def number(text):
    return 0 if text == "no" else int(text)


# A claim is a clause. A reason is true when its clauses cover it and all of them hold.
CLAIMS = {
    r"You have (?:only )?(\w+) spades? below the queen to guard (.+)": lambda f, n, cards: (
        number(n) == sum(card < QUEEN_OF_SPADES for card in f.mine("spades"))
        and all(NAMED[name[4:]] in f.cards for name in items(cards))
    ),
    r"This keeps (\d+) cards that are queens or higher, a start towards the moon": lambda f, n: (
        int(n) == sum(card.rank >= 12 for card in f.kept)
    ),
    r"This empties your (.+), and an empty suit lets you discard": lambda f, suits: all(
        f.mine(suit) and not of(suit, f.kept) for suit in items(suits)
    ),
    r"[Tt]his gets rid of your highest ([^.]+)": lambda f, suits: all(
        f.mine(suit)[-1] in f.cards for suit in items(suits)
    ),
    r"This cuts your (\w+) from (\d+) to (\d+), so you can discard sooner": lambda f, s, a, b: (
        len(f.mine(s)) == int(a) > int(b) == len(of(s, f.kept))
    ),
    r"It is the only card that you may play": lambda f: f.state.legal_cards() == f.cards,
    r"No play can change the scores now, so any card will do": lambda f: (
        not any(card in f.rules.points for card in (*f.hand, *f.out, *f.trick.cards))
        and not (f.rules.sun and len({trick.winner for trick in f.state.tricks}) == 1)
    ),
    r"The queen of spades is still out, and this may force it out without catching it": lambda f: (
        QUEEN_OF_SPADES in f.out and f.card in f.mine("spades") and f.card < QUEEN_OF_SPADES
    ),
    r"Every (\w+) still out is higher, so somebody else must take this trick": lambda f, s: (
        min(of(s, f.out)) > f.card and f.wins() == {False}
    ),
    r"It is your last (\w+), so you can discard if \1s are led again": lambda f, s: (
        f.mine(s) == [f.card]
    ),
    r"Nobody has led (\w+) yet, so the others can probably all follow": lambda f, s: (
        f.card.suit is SUITS[s] and not of(s, [trick.cards[0] for trick in f.state.tricks])
    ),
    r"Your (.+) goes under the (.+), so somebody else takes it": lambda f, mine, best: (
        f.card is NAMED[mine] and f.beats(best)
    ),
    r"It is your highest (\w+) that still loses to the ([^.]+)": lambda f, s, best: (
        f.beats(best) and not any(f.card < card < NAMED[best] for card in f.mine(s))
    ),
    r"It stays under the (.+), so this trick cannot be yours": Facts.beats,
    r"You play last and the trick has no penalty card, so it is a safe one to win": lambda f: (
        len(f.trick.plays) == f.rules.players - 1 and f.is_clean() and f.wins() == {True}
    ),
    r"The rules hold penalty cards back on the first trick, so it is cheap to win": lambda f: (
        not f.state.tricks and not f.rules.first_trick_points and f.is_clean() and f.is_winning()
    ),
    r"You cannot get under the ([^,]+), ": lambda f, best: (
        f.trick.best.card is NAMED[best] < min(f.state.legal_cards())
    ),
    r"so you may as well spend your highest (\w+)": lambda f, s: f.card is f.mine(s)[-1],
    r"and your lowest (\w+) is the easiest to overtake": lambda f, s: (
        f.card is f.mine(s)[0] < max(of(s, f.out))
    ),
    r"and this keeps your (.+) out of the trick": lambda f, card: (
        NAMED[card] in f.kept and NAMED[card] in f.state.legal_cards()
    ),
    r"Nobody else has taken a penalty card, so winning here keeps your moon alive": lambda f: (
        f.takers <= {f.seat} and f.is_winning() and not f.is_clean()
    ),
    r"The trick has no penalty card, and nobody after you has shown out of (\w+)": lambda f, s: (
        f.is_clean() and not f.follows_showed_out(s)
    ),
    r"It is sure to win the jack of diamonds, which takes 10 off your score": lambda f: (
        f.rules.jack_of_diamonds
        and all(JACK_OF_DIAMONDS in end.public_view().taken(f.seat) for end in f.endings())
    ),
    r"One player has every penalty card so far, and winning here stops their moon": lambda f: (
        f.wins() == {True} and f.stops_moon()
    ),
    r"You have every penalty card so far, and this sure winner keeps your moon alive": lambda f: (
        f.takers == {f.seat} and f.wins() == {True}
    ),
    r"It is sure to win this trick, so you choose the next lead": lambda f: (
        f.wins() == {True} and f.kept
    ),
    r"The other hands hold (\d+) (\w+) above it, so it may be overtaken": lambda f, n, s: (
        f.is_winning() and int(n) == sum(card > f.card for card in of(s, f.out))
    ),
    r"You are out of (\w+), and ": lambda f, s: f.trick.suit is SUITS[s] and not f.mine(s),
    r"this gets rid of the ([^.]+)": lambda f, card: f.card is NAMED[card],
    r"this gives a second player a point, so nobody can shoot the moon": Facts.stops_moon,
    r"this gets rid of a spade that could catch the queen": lambda f: (
        QUEEN_OF_SPADES in f.out and f.card in f.mine("spades") and f.card > QUEEN_OF_SPADES
    ),
    r"this empties your (\w+) too": lambda f, s: f.mine(s) == [f.card],
    r"this gives somebody else a point": lambda f: (
        f.rules.points[f.card] == 1 and f.wins() == {False}
    ),
    r"this shortens your (\w+) to (\d+)": lambda f, s, n: (
        len(of(s, f.kept)) == int(n) == len(f.mine(s)) - 1
    ),
}


def check(reason, state, seat, cards):
    """Assert that every word of a reason is true, and return the claims that it makes."""
    facts, rest, made = Facts(state, seat, cards), reason.removesuffix("."), set()
    assert rest != reason
    while rest:
        found = next(filter(None, (re.match(claim, rest) for claim in CLAIMS)), None)
        assert found, f"nothing checks {rest!r}"
        assert CLAIMS[found.re.pattern](facts, *found.groups()), (reason, cards, state.view(seat))
        made.add(found.re.pattern)
        rest = rest[found.end() :]
    return made
