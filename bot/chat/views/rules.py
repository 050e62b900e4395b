"""The rules in force, in words, generated from the table's options."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from bot.chat.views.phrases import CLOCK_NAMES, listed, pass_cycle
from bot.engine import DECK, PRESETS, Rules
from bot.tables import Options
from bot.text import Reader

PRESET_NOTES: Final = {
    "classic": "The usual game to 100",
    "standard": "No penalty cards on the first trick",
    "omnibus": "Standard, and the jack of diamonds is −10",
    "black_maria": "Standard, and the king and ace of spades cost 10 and 7",
    "quick": "Classic, to 50",
}

# For each field, its departures from classic Hearts.
HOUSE_RULES: Final[dict[tuple[str, object], tuple[str, str]]] = {
    ("first_trick_points", False): ("Clean first trick", "No penalty card on the first trick"),
    ("queen_breaks_hearts", True): (
        "Queen breaks hearts",
        "Hearts may be led once the queen of spades is out",
    ),
    ("jack_of_diamonds", True): ("Jack of diamonds", "Whoever takes it scores −10"),
    ("black_maria", True): (
        "Black Maria",
        "Not only the queen: the king of spades costs 10 and the ace 7",
    ),
    ("sun", True): ("Shooting the sun", "Taking every trick doubles the moon"),
    ("exact_target_halves", True): (
        "Exact target halves",
        "Land exactly on the target and your total is halved",
    ),
    ("ties", "play_on"): ("Ties play on", "The game does not end while lowest place is tied"),
    ("three_player_lead", "2C"): (
        "Two of clubs opens for three",
        "At a table of three, in place of the three of clubs",
    ),
    ("moon", "subtract"): ("Moon subtracts", "The shooter loses the points"),
    ("moon", "best"): (
        "Moon does what is best",
        "It adds, unless that would lose the shooter the game",
    ),
    ("passing", "no_hold"): ("Pass every round", "No round without a pass"),
    ("passing", "none"): ("No passing", "Play the cards as they are dealt"),
}


def preset_name(preset: str) -> str:
    return preset.replace("_", " ").title()


def matching_preset(options: Options) -> str | None:
    """The preset that a table's rules are, whatever its size and a target that its host chose."""
    rules = replace(options.rules, players=4)
    for usual in (rules, replace(rules, target=100))["target" in options.chosen :]:
        for name in PRESETS:
            if Rules.preset(name) == usual:
                return name
    return None


def summary(options: Options) -> str:
    rules = options.rules
    preset = matching_preset(options)
    departures = [
        name for (field, value), (name, _) in HOUSE_RULES.items() if getattr(rules, field) == value
    ]
    variant = f"{preset_name(preset)} rules" if preset else ", ".join(departures)
    return f"{variant} · to {rules.target} · {options.level} computers"


def in_force(options: Options, reader: Reader, *, daily: bool = False) -> str:
    rules = options.rules
    sections = [
        ("The deal", _deal(rules, reader, daily)),
        ("Play", _play(rules, reader)),
        ("Points", _points(rules)),
    ]
    if daily:
        title = f"The daily deal · one round · {options.level} computers"
        sections.append(
            ("The end", ["You have one round and one try, with no clock and no hints."])
        )
    else:
        title = summary(options)
        sections += [("The end", _end(rules)), ("This table", _table(options))]
    parts = (f"**{name}**\n{' '.join(filter(None, lines))}" for name, lines in sections)
    return "\n\n".join((f"### Rules\n{title}", *parts))


def _deal(rules: Rules, reader: Reader, daily: bool) -> list[str | None]:
    removed = [card for card in DECK if card not in rules.deck]
    cycle = "The pass goes left." if daily else f"By round: {listed(pass_cycle(rules))}."
    return [
        f"{rules.players} players get {rules.hand_size} cards each.",
        f"The deck is without {reader.cards(removed)}." if removed else None,
        "Nobody passes cards."
        if rules.passing == "none"
        else f"Everyone passes three cards before seeing what they get. {cycle}",
    ]


def _play(rules: Rules, reader: Reader) -> list[str | None]:
    breaker = "a heart or the queen of spades" if rules.queen_breaks_hearts else "one"
    return [
        f"Whoever holds {reader.card(rules.opening_card)} leads it.",
        "Follow suit if you can; if you cannot, play anything.",
        "Penalty cards may be played on the first trick."
        if rules.first_trick_points
        else "No penalty card may be played on the first trick, unless you have no other.",
        "The highest card of the suit led takes the trick and leads next. Aces are high.",
        f"You cannot lead a heart until {breaker} has been played, unless you hold only hearts.",
    ]


def _points(rules: Rules) -> list[str | None]:
    value = rules.moon_value
    moon = {
        "add": f"everyone else gets {value}",
        "subtract": f"you lose {value} points",
        "best": f"everyone else gets {value}, or you lose {value} if adding would end the game "
        "with you behind",
    }[rules.moon]
    return [
        "Each heart is 1 point and the queen of spades is 13.",
        "The king of spades is 10 and the ace of spades is 7." if rules.black_maria else None,
        f"Take all of these to shoot the moon: they cost you nothing, and {moon}.",
        "Taking every trick doubles that." if rules.sun else None,
        "The jack of diamonds is −10, moon or not." if rules.jack_of_diamonds else None,
    ]


def _end(rules: Rules) -> list[str | None]:
    return [
        f"The game ends after a round that leaves anyone at {rules.target} or more.",
        f"A total of exactly {rules.target} is halved first."
        if rules.exact_target_halves
        else None,
        "The lowest total wins.",
        "Players tied for lowest all win."
        if rules.ties == "share"
        else "A tie for lowest plays on.",
    ]


def _table(options: Options) -> list[str | None]:
    clock = f"is {CLOCK_NAMES[options.clock]}{' a move' if options.clock else ''}"
    hints = "on" if options.hints else "off"
    return [
        f"With two or more humans, the clock {clock} and hints are {hints}.",
        "A lone human has no clock, and has hints.",
        None if options.memory_aid else "The Cards memory aid is off.",
    ]
