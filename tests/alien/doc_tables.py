"""The parts of the alien game's pages that derive from the data."""

import textwrap

from moondeck.games.alien.content.catalog import catalog
from moondeck.games.alien.content.options import SEATINGS
from moondeck.games.alien.rules.actions import FIRST_ACTION, NUM_ACTIONS, Move
from moondeck.games.alien.text import cards
from moondeck.games.alien.text.rulebook import paragraphs

DATA = catalog()


def rules():
    wrapped = (textwrap.fill(f"**{title}.** {words}", 120) for title, words in paragraphs(5).items())
    return "\n" + "\n\n".join(wrapped) + "\n\n"


def _named(name, entry):
    return f"{name} (rulebook)" if entry.source == "rulebook" else name


def seatings():
    head = (
        "Players",
        "Bad Humans",
        "Insertion Team",
        "Crew",
        "The Alien's Health: the round plus",
        "Infects from round",
    )
    return [head, *((players, *seating) for players, seating in SEATINGS.items())]


def characters():
    rows = [
        (name, c.health, c.inventory, c.plot, c.threshold, cards.character_words(c))
        for name, c in DATA.characters.items()
    ]
    return [("Character", "Health", "Inventory", "Plot", "Threshold", "Ability"), *rows]


def _listing(kind, entries, words):
    return [(kind, "Text"), *((_named(name, entry), words(entry)) for name, entry in entries.items())]


def _deck(kind, entries, words):
    return [(kind, "Copies", "Text"), *((_named(name, e), e.copies, words(e)) for name, e in entries.items())]


def events():
    rows = [
        (name, cards.event_words(event), f"{event.objective.name}. {cards.objective_words(event.objective)}")
        for name, event in DATA.events.items()
    ]
    return [("Event", "Top half", "Lower half"), *rows]


def actions():
    blocks = zip(Move, FIRST_ACTION, [*FIRST_ACTION[1:], NUM_ACTIONS], strict=True)
    spans = [f"{move.name.lower()} {first}" + f"-{stop - 1}" * (stop - first > 1) for move, first, stop in blocks]
    return [("What", "In order"), ("Actions", ", ".join(spans))]


TABLES = {f"alien {rows.__name__}": rows for rows in (seatings, characters, events, actions)} | {
    "alien rooms": lambda: _listing("Room", DATA.rooms, cards.room_words),
    "alien items": lambda: _deck("Item", DATA.items, cards.item_words),
    "alien plots": lambda: _deck("Plot card", DATA.plots, cards.plot_words),
    "alien powers": lambda: _listing("Alien Power", DATA.powers, cards.power_words),
    "alien objectives": lambda: _listing("Objective", DATA.objectives, cards.objective_words),
    "alien penalties": lambda: _listing("Penalty", DATA.penalties, cards.penalty_words),
}
