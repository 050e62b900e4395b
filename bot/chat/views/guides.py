"""The help's pages on using the bot, on playing well and on the game's background."""

from __future__ import annotations

from bot.chat.views.basics import Lines, Subject


def controls(subject: Subject) -> Lines:
    return [
        "Only you see your hand. Its first line says what to do.",
        None
        if subject.rules.passing == "none"
        else "- **To pass**, choose three cards and press Pass.",
        "- **To play**, tap a card.",
        "- **Scores** shows every round.",
        "- **Cards** shows what has gone." if subject.memory_aid else None,
        "- **Hint** asks the expert." if subject.hints else None,
        "- **More** has everything else.",
        "",
        "`/hearts hand` brings your cards back.",
    ]


def commands(_: Subject) -> Lines:
    return [
        "`/hearts start` opens a table. Add `solo` to deal at once.",
        "`/hearts hand` shows your cards.",
        "`/hearts play` plays one by name.",
        "`/hearts table` reposts the table.",
        "`/hearts tables` lists yours.",
        "`/hearts scores` and `/hearts rules` describe your game.",
        "`/hearts leave` gives up your seat, and `/hearts end` stops the game.",
    ]


def more_commands(_: Subject) -> Lines:
    return [
        "`/hearts settings` has words mode for screen readers, pings and more.",
        "`/hearts daily` is today's deal.",
        "`/hearts review` goes over a round.",
        "`/hearts stats` and `/hearts leaderboard` show how people are doing.",
        "`/hearts export` sends what is stored about you, and `/hearts forget` erases it.",
    ]


def absence(_: Subject) -> Lines:
    return [
        "With two or more humans there is a clock, unless the host has turned it off.",
        "",
        "When it runs out, a computer makes that move. After two in a row it plays for you "
        "until you click again.",
        "",
        "Alone against computers, you have no clock.",
    ]


def strategy(subject: Subject) -> Lines:
    card = subject.card
    if subject.rules.passing == "none":
        return [
            "**Guards.** Keep your low spades. They let you stay under the queen.",
            "",
            "**Voids.** Play out a short club or diamond suit early. Then you can throw a bad "
            "card each time that it is led.",
        ]
    return [
        f"**Passing.** Pass {card('QS')}, {card('KS')} and {card('AS')} unless three lower "
        "spades guard them. Pass high hearts, and keep low spades.",
        "",
        "**Voids.** Pass away a short club or diamond suit. Then you can throw a bad card each "
        "time that it is led.",
    ]


def tactics(subject: Subject) -> Lines:
    return [
        "**Ducking.** Play the highest card that stays under. If you must take a trick with no "
        "points, take it high.",
        "",
        "**Hunting the queen.** With no spade above the jack, lead spades until she falls.",
        "",
        f"**Keep high diamonds** to catch {subject.card('JD')}{subject.reader.stop}"
        if subject.rules.jack_of_diamonds
        else None,
    ]


def counting(subject: Subject) -> Lines:
    return [
        "Notice which cards have gone, and who has run out of a suit. By the third time that a "
        "suit is led, someone usually has.",
        "",
        "Know when your low card has become the highest left: leading it takes the trick.",
        "",
        "The **Cards** button remembers for you." if subject.memory_aid else None,
    ]


def moon_tactics(_: Subject) -> Lines:
    return [
        "**To shoot it**, you need high hearts with no low ones left over, and a long, strong "
        "suit. Get rid of weak cards early, before tricks hold points.",
        "",
        "**To stop it**, take a heart yourself when one player has all the points so far. Keep "
        "one high heart for the purpose.",
    ]


def mistakes(subject: Subject) -> Lines:
    return [
        None if subject.rules.passing == "none" else "- Do not pass low spades.",
        f"- Do not play {subject.card('KS')} or {subject.card('AS')} while someone after you may "
        "hold the queen.",
        "- Do not spend all your low cards early, or you will be stuck with the lead.",
        None
        if subject.daily
        else "- Do not give the queen to the player in last place if that ends the game before "
        "you are ahead.",
    ]


def variants(subject: Subject) -> Lines:
    card = subject.card
    return [
        "- **Classic** is the usual game, to 100. **Quick** is to 50.",
        "- **Standard** allows no penalty card on the first trick.",
        f"- **Omnibus** is Standard, and {card('JD')} takes 10 points off.",
        f"- **Black Maria** is Standard, and {card('KS')} costs 10 and {card('AS')} costs 7.",
        "",
        "Three to six can play. **House rules** has more.",
    ]


def computers(_: Subject) -> Lines:
    return [
        "- **Easy** plays like a beginner.",
        "- **Normal** plays by the book, and counts cards.",
        "- **Hard** is a neural network that taught itself.",
        "- **Expert** also tries its choices out on likely deals.",
        "",
        "**They never peek**, and nor do hints: they are given only what their seat can see. "
        "Every deal is shuffled at random.",
    ]


def history(_: Subject) -> Lines:
    return [
        "Hearts descends from Reversis, a European game of avoiding tricks. It took its name in "
        "the United States around 1880, when only hearts counted.",
        "",
        "The queen of spades joined them early in the 20th century, as Black Lady. In the 1990s "
        "the game came with Windows, which taught it to millions.",
    ]
