"""The parts of the alien game's pages that derive from the data."""

import textwrap

from moondeck.games.alien.content.catalog import catalog
from moondeck.games.alien.content.options import SEATINGS
from moondeck.games.alien.rules.actions import FIRST_ACTION, NUM_ACTIONS, Move
from moondeck.games.alien.text import cards
from moondeck.games.alien.text.rulebook import paragraphs
from tests.luna.doc_tables import action_rows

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
        "Players in the Insertion Team",
        "Seats in the shuttle",
        "The revealed Alien's Health is the round plus",
        "First round in which the Alien may infect",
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


_BY_PLACE, _BY_ITEM, _BY_PLOT, _BY_SEAT = "by place, A to L", "by item", "by Plot card", "by seat"
_MOVES = {
    Move.PASS: ("pass", "ends the turn, says nothing, or declines"),
    Move.SEARCH: ("search", ""),
    Move.WORK: ("work", "on the open objective"),
    Move.CONFER: ("confer", ""),
    Move.INFECT: ("infect", "the hidden Alien's move in a conference"),
    Move.ABILITY: ("use ability", "the character's"),
    Move.CALL_QUARANTINE: ("call quarantine", ""),
    Move.CALL_LAUNCH: ("call launch", ""),
    Move.REVEAL_TEAM: ("reveal Team card", "as the Alien or a Bad Human"),
    Move.ATTACK_SMALL: ("attack small alien", ""),
    Move.COMMAND: ("command", "the revealed Alien commands a room of small aliens"),
    Move.YES: ("vote yes", ""),
    Move.NO: ("vote no", ""),
    Move.GO: ("move to Shuttle", f"{_BY_PLACE}; also answers a question about a room"),
    Move.EXPLORE: ("explore B", _BY_PLACE),
    Move.PICK_UP: ("pick up Rifle", _BY_ITEM),
    Move.GIVE: ("give Rifle", _BY_ITEM),
    Move.REVEAL: ("reveal Rifle", _BY_ITEM),
    Move.USE: ("use Medkit", _BY_ITEM),
    Move.DROP: ("drop Rifle", _BY_ITEM),
    Move.PLAY: ("play Dodge", _BY_PLOT),
    Move.DISCARD: ("discard Dodge", _BY_PLOT),
    Move.POWER: ("use Spore Cloud", "by Alien Power"),
    Move.USE_ROOM: ("use room: heal", "the room's first or second use"),
    Move.OBJECTIVE: ("vote for Ready the Shuttle", "by position on the ballot"),
    Move.EXPOSURE: ("discard Exposure card 1", "from the oldest to the newest"),
    Move.ATTACK: ("attack player 2", _BY_SEAT),
    Move.TAINT: ("infect player 2", f"{_BY_SEAT}; a small alien's infecting attack"),
    Move.CHOOSE: ("choose player 2", f"{_BY_SEAT}; answers a question about a seat"),
    Move.ACCUSE: ("accuse player 2", _BY_SEAT),
    Move.VOUCH: ("vouch for player 2", _BY_SEAT),
    Move.REPORT_GOOD: ("report player 2 Good", f"{_BY_SEAT}; the claimed result of a test"),
    Move.REPORT_BAD: ("report player 2 Bad", "likewise"),
    Move.REPORT_ALIEN: ("report player 2 Alien", "likewise"),
    Move.REPORT_INFECTED: ("report player 2 Infected", "likewise"),
    Move.REPORT_CLEAN: ("report player 2 clean", f"{_BY_SEAT}; claims that a scan showed only harmless cards"),
    Move.REPORT_TAINTED: ("report player 2 tainted", f"{_BY_SEAT}; claims that a scan showed a harmful card"),
}


def actions():
    blocks = {FIRST_ACTION[move]: (f"`{_MOVES[move][0]}`", _MOVES[move][1]) for move in Move}
    kinds = ["Kind", *(f"`{move.name.lower()}`" for move in Move)]
    rows = zip(action_rows(blocks, NUM_ACTIONS), kinds, strict=True)
    return [(numbers, kind, *texts) for (numbers, *texts), kind in rows]


TABLES = {f"alien {rows.__name__}": rows for rows in (seatings, characters, events, actions)} | {
    "alien rooms": lambda: _listing("Room", DATA.rooms, cards.room_words),
    "alien items": lambda: _deck("Item", DATA.items, cards.item_words),
    "alien plots": lambda: _deck("Plot card", DATA.plots, cards.plot_words),
    "alien powers": lambda: _listing("Alien Power", DATA.powers, cards.power_words),
    "alien objectives": lambda: _listing("Objective", DATA.objectives, cards.objective_words),
    "alien penalties": lambda: _listing("Penalty", DATA.penalties, cards.penalty_words),
}
