"""How to play, a topic at a time. `{QS}` in a topic stands for that card's face."""

from __future__ import annotations

from typing import Final

from bot.chat import ids
from bot.chat.components import Accent, Screen, option, row, screen, select, text
from bot.chat.faces import Faces
from bot.chat.views.pages import back
from bot.engine import DECK

_PLAY = """\
Avoid taking points. Each heart is 1, and {QS} is 13. When someone reaches 100, the **lowest** \
total wins. `/hearts start` opens a table, and computers fill any empty seats.

**A round**
1. Everyone gets 13 cards and passes three: left, then right, then across, then no pass.
2. Whoever holds {2C} leads it.
3. Follow the suit led if you can. If you cannot, play anything.
4. The highest card of the suit led takes the trick, and leads the next. Aces are high.
5. You cannot lead a heart until one has been played, unless you hold nothing else.

**An example trick**
West leads {7C}. North plays {KC}. East has no clubs, and plays {QS}. You play {8C}. \
North's club is the highest, so North takes the trick and 13 points.

**An example round**
After 13 tricks North has the queen and two hearts, West has six hearts, East has five and you \
have none. North scores 15, West 6, East 5 and you 0.

**Shooting the moon**
Take *every* heart and the queen, and you score 0 while everyone else gets 26."""

_CONTROLS = """\
Your panel is private, and its first line always says what to do.
- **To pass**, choose three cards in the dropdown and press Pass.
- **To play**, tap a card. The ones that you may not play are disabled.
- **Scores** shows the sheet, and **Cards** what has gone. **Hint** asks the expert.
- **More** has the rules, your settings, pausing, leaving and ending.
- Lost your panel? Press **My hand** on the table, or type `/hearts hand`.

**Commands**
- `/hearts start`, with `solo` to deal at once against computers
- `/hearts table` brings the table to the bottom, and `/hearts tables` lists yours
- `/hearts play` plays a card by name
- `/hearts settings`: confirming a card, words mode for screen readers, pings, suit order
- `/hearts scores`, `/hearts rules`, `/hearts leave` and `/hearts end`
- `/hearts stats`, `/hearts leaderboard`, `/hearts review` and `/hearts daily`
- `/hearts export` and `/hearts forget`, for what is stored about you

**If you step away**
With company there is a clock. When it runs out a computer makes that move, and after two in a \
row it keeps your seat until you click again."""

_STRATEGY = """\
**Passing.** Pass {QS}, {KS} and {AS} unless at least three lower spades guard them. Pass high \
hearts. Keep your low spades: they protect you from the queen.

**Voids.** Passing away a short club or diamond suit lets you throw a bad card each time it is led.

**Hunting the queen.** With no spade above the jack, lead spades. Sooner or later her holder has \
nothing else to play.

**Ducking.** Play the highest card that still loses. When you must take a trick with no points \
in it, take it with your highest card.

**Counting.** Each suit has 13 cards. A third round of one rarely goes by without a discard, so \
know when your low card has become the highest left. Cards, on your panel, remembers for you.

**Shooting the moon.** You need high hearts with no low ones left over, and a long strong suit. \
Lose your losing tricks early, before any points are in them.

**Stopping the moon.** If one player has all the points so far, take a heart yourself. Four \
points cost less than 26. Keep one high heart for the purpose.

**Common mistakes**
- Passing low spades
- Playing {KS} or {AS} while someone behind you may hold the queen
- Spending all your low cards early, and being stuck with the lead
- Giving the queen to the player in last place, which may end the game before you are ahead"""

_VARIANTS = """\
`/hearts start rules:` picks a preset, and the host's **House rules** button has the rest.
- **Classic**: the usual game, to 100. **Quick** is the same to 50.
- **Standard**: no penalty card on the first trick.
- **Omnibus**: standard, and {JD} is −10 to whoever takes it.
- **Black Maria**: standard, and {KS} costs 10 and {AS} 7. A moon needs them too, and is worth 43.

Three, five and six can play, with a few low cards taken out. A moon can subtract from the \
shooter, taking every trick can double it, landing exactly on the target can halve your total, \
and ties can play on. `/hearts rules` says what is in force at your table."""

_COMPUTERS = """\
- **Easy** plays like a beginner.
- **Normal** plays as a good guide teaches, and counts cards.
- **Hard** is a neural network that taught itself by playing.
- **Expert** is hard, and it also tries its choices out on deals that fit what it has seen.

**They never peek.** A computer is given only what its seat could see at a real table, so \
rearranging the hidden cards never changes its choice. The same goes for hints. Every deal is \
shuffled with the operating system's randomness."""

_HISTORY = """\
Hearts descends from Reversis, a European game of avoiding tricks that was popular in the 17th \
and 18th centuries. It took its present name in the United States around 1880, when only hearts \
counted against you.

The queen of spades joined them early in the 20th century, in a variant called Black Lady. That \
variant, with passing and shooting the moon, is what most people now mean by Hearts. Britain has \
its own, Black Maria. In the 1990s the game came with Windows, which taught it to millions."""

TOPICS: Final = {
    "play": ("How to play", _PLAY),
    "controls": ("Controls and commands", _CONTROLS),
    "strategy": ("Strategy", _STRATEGY),
    "variants": ("Variants", _VARIANTS),
    "computers": ("The computer players", _COMPUTERS),
    "history": ("Where Hearts comes from", _HISTORY),
}


def help_page(topic: str, faces: Faces, table_id: int = 0) -> Screen:
    """`table_id` is that of the panel which it stands in, if it does."""
    title, body = TOPICS[topic]
    choices = [option(name, key) for key, (name, _) in TOPICS.items() if key != topic]
    return screen(
        text(f"### {title}", body.format_map({str(card): faces.card(card) for card in DECK})),
        select(ids.make("help", table_id), "More help: controls, strategy, variants…", choices),
        row(back(table_id)),
        accent=Accent.QUIET,
    )
