"""The parts of Airstrike's pages of the docs that derive from the data."""

import textwrap

from moondeck.games.airstrike.content.catalog import catalog
from moondeck.games.airstrike.rules.actions import FIRST_ACTION, NUM_ACTIONS, Move
from moondeck.games.airstrike.text.cards import card_words, hero_words, type_name
from moondeck.games.airstrike.text.names import use_name
from moondeck.games.airstrike.text.rulebook import RULES
from tests.luna.doc_tables import action_rows

DATA = catalog()


def rules():
    wrapped = (textwrap.fill(f"**{title}.** {' '.join(words.split())}", 120) for title, words in RULES.items())
    return "\n" + "\n\n".join(wrapped) + "\n\n"


def heroes():
    rows = [(name, hero.health, hero.start, hero_words(hero), hero.known) for name, hero in DATA.heroes.items()]
    return [("Hero", "Health", "Starts in", "Abilities", "Known from public sources"), *rows]


def _deck(cards):
    rows = [("No.", "Card", "Copies", "Type", "Text", "Source")]
    for name, card in cards.items():
        rows.append((list(DATA.cards).index(name), name, card.copies, type_name(card), card_words(card), card.source))
    return rows


def boards():
    rows = [("Board", "Buildings, with their numbers on the second die", "Outdoors")]
    for name, board in DATA.boards.items():
        places = board.places.values()
        numbered = [f"{place.name} ({' '.join(map(str, place.numbers))})" for place in places if place.numbers]
        rows.append((name, ", ".join(numbered), ", ".join(place.name for place in places if not place.numbers)))
    return rows


def actions():
    blocks = {
        Move.PASS: ("`pass`", "stays put, ends the zombies' moves or an exchange, or declines a reaction or an offer"),
        Move.SEARCH: (
            "`search`, `reveal the counter`, `place a flare`, `rest`",
            "what a hero may do in place of moving",
        ),
        Move.FIGHT_THROUGH: (
            "`fight and move on`, `spawn`, `draw a new hero`",
            "accepts an offer; `fight and move on` is Johnny's ability",
        ),
        Move.FETCH_FLARE: ("`fetch a flare from the deck`, `draw a card`", "choices that a card or a counter offers"),
        Move.HERO: ("`choose Becky`", "by position in the team"),
        Move.SPACE: ("`go to C3`, `place at centre NW`", "the 108 squares row by row, then the centre board's spaces"),
        Move.ZOMBIE: ("`choose a zombie at C3`, `choose Zombie Jake`", "by space, then the two Zombie Heroes"),
        Move.BUILDING: ("`choose the Bank`", "in the order of the boards"),
        Move.LASTING: ("`cancel Heavy Rain`", "by position among the lasting cards in play"),
        Move.DIE: ("`choose the hero's 6`", "a fight die by its value, 0 to 8: the hero's, then the zombie's"),
        Move.TAKE: ("`take Ammo`; `keep`, `shuffle back`", "by the card's number"),
        Move.GIVE: ("`give Ammo`", "by the item's number"),
        Move.DISCARD: ("`discard Shamble`", "by the card's number"),
        Move.USE: ("`use Revolver`, `play Faith`", "by use, as in the next table"),
    }
    return action_rows({FIRST_ACTION[move]: texts for move, texts in blocks.items()}, NUM_ACTIONS)


def uses():
    return [("Action", "Use"), *((FIRST_ACTION[Move.USE] + use, use_name(use)) for use in range(len(DATA.uses)))]


TABLES = {f"airstrike {rows.__name__}": rows for rows in (heroes, boards, actions, uses)} | {
    "airstrike hero-cards": lambda: _deck(DATA.hero_cards),
    "airstrike zombie-cards": lambda: _deck(DATA.zombie_cards),
}
