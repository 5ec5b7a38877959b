"""The rows of the tables in The Long Cold's pages of the docs, each with its headings first."""

from collections import Counter

from moondeck.games.deckbuilder.common.content.reading import own_catalog
from moondeck.games.deckbuilder.common.rules import actions as shared
from moondeck.games.deckbuilder.common.text import prepare_text
from moondeck.games.deckbuilder.long_cold.content.catalog import ColdCatalog
from moondeck.games.deckbuilder.long_cold.content.entries import ColdAbility
from moondeck.games.deckbuilder.long_cold.content.tables import CARD_FACES
from moondeck.games.deckbuilder.long_cold.rules import actions as own
from moondeck.games.deckbuilder.long_cold.text import cards as wording
from tests.luna import doc_tables as luna

CATALOG = own_catalog(ColdCatalog)


def _source(entry):
    return ": ".join(filter(None, [entry.source, entry.origin]))


def _cards(expansion):
    rows = [("No.", "Card", "Type", "Copies", "Retrieve", "Prepare", "Effect", "Source")]
    for face, (name, card) in enumerate(CATALOG.cards.items()):
        costs = (card.retrieve, prepare_text(CATALOG, card)) if card.copies else ("", "")
        if card.expansion == expansion:
            rows.append((face, name, card.type, card.copies, *costs, wording.card_text(card), _source(card)))
    return rows


def base():
    return _cards(expansion=False)


def expansion():
    return _cards(expansion=True)


def zombies():
    rows = [("No.", "Zombie card", "Level", "Figures", "Copies", "Effect", "Source")]
    for number, (name, enemy) in enumerate(CATALOG.enemies.items()):
        rows.append((number, name, enemy.level, enemy.size, enemy.copies, wording.zombie_text(enemy), _source(enemy)))
    return rows


def characters():
    rows = [("Character", "In play", "Draw deck", "Taken out", "Source")]
    for name, character in CATALOG.characters.items():
        deck = [f"{copies} {card}".removeprefix("1 ") for card, copies in Counter(character.deck).items()]
        rows.append((name, character.in_play, ", ".join(deck), ", ".join(character.replaces), _source(character)))
    return rows


def missions():
    rows = [("Mission", "Title", "Wave", "Goal", "Set-up and special rules", "Aftermath", "Source")]
    for name, mission in CATALOG.missions.items():
        rules = f"{wording.set_up_text(CATALOG, mission)} {wording.special_rules(CATALOG, mission)}".strip()
        texts = (wording.goal_text(CATALOG, mission), rules, wording.aftermath_text(mission))
        rows.append((f"`{name}`", mission.title, "" if mission.single_pass else mission.wave, *texts, _source(mission)))
    return rows


def actions():
    first_of = range(shared.BY_FACE, own.TRAVEL, CARD_FACES)
    blocks = {
        0: ("`pass`", "takes no action, stops an effect early, declines a reaction, or takes a wound from the cold"),
        shared.EXPLORE: ("`scout`", "turns up the top card of your area deck"),
        shared.ARM: ("`wound arm`, `wound leg`; `heal arm`, `heal leg`", "where a wound lands, or which is healed"),
        shared.TOP: ("`put on top`, `put on bottom`", "where a card such as Food goes back in the area deck"),
        shared.COUNT_SAVED: ("`count as saved`, `take the top card`", "the reward for a save"),
        own.COMPANION: ("`wound companion`; `heal companion`", "the space for a wound that Trusted Companion adds"),
        own.SCOUT_JOINT: ("`scout the joint deck`, `discard a card`, `give`", ""),
        shared.ATTACK: ("`let Lurker attack`", "by the zombie card's position in play"),
        shared.TARGET: (
            "`kill Lurker`; `discard`, `remove`, `delay`, `cure`, `resolve`, `pay off`",
            "targets a zombie card, by its position in play",
        ),
        first_of[shared.PLAY]: ("`play Run`", "by the card's number, as in the next four rows"),
        first_of[shared.RETRIEVE]: ("`retrieve Run`", "from your scouted cards, or else the joint row"),
        first_of[shared.PREPARE]: (
            "`prepare Survivor`; `lose Survivor (prepared)`",
            "`lose` gives a prepared copy to the blizzard",
        ),
        first_of[shared.CHOOSE]: (
            "`pay Survivor`; `save`, `exchange`, `carry`, `take back` and more",
            "answers a question with a card; if none is being asked, it is `retrieve Run (joint)`",
        ),
        first_of[shared.USE]: (
            "`use Chainsaw`, `use Shotgun (ammo)`",
            f"{CARD_FACES} actions for cards' first abilities, then as many for second and third ones",
        ),
        own.TRAVEL: ("`travel`, `leave`, `raid`, `endure the cold`", "in the missions that have them"),
        own.SEAT: (
            "`for yourself`, `for player 1`; `let Canned Food take effect`",
            "whom an effect is for, counted from the seat that moves",
        ),
        own.ZOMBIE: (
            "`kill Lurker`; `remove`, `rouse`, `replace`",
            "a zombie card that is not in play, by its number",
        ),
        own.CHARACTER: ("`recruit Ruth`", "picks a new character after a death, with `hardcore`"),
    }
    return luna.action_rows(blocks, own.NUM_ACTIONS)


def effects():
    return luna.effects(ColdAbility, wording)


_ROWS = (base, expansion, zombies, characters, missions, actions, effects)
TABLES = {f"long-cold {rows.__name__}": rows for rows in _ROWS}
