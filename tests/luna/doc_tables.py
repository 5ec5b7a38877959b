"""The rows of the tables in docs/luna-numbers.md and docs/luna-packs.md, each with its headings first."""

from collections import Counter

from moondeck.games.deckbuilder.common.content.reading import own_catalog
from moondeck.games.deckbuilder.common.rules import actions as shared
from moondeck.games.deckbuilder.common.text import prepare_text
from moondeck.games.deckbuilder.luna.content import CARD_FACES, LunaAbility, LunaCatalog
from moondeck.games.deckbuilder.luna.rules.state import NUM_ACTIONS, SUPPRESS
from moondeck.games.deckbuilder.luna.text import view as wording

CATALOG = own_catalog(LunaCatalog)


def _source(entry):
    return f"{entry.source}: {entry.origin}"


def cards():
    rows = [("No.", "Card", "Type", "Copies", "Retrieve", "Prepare", "Effect", "Source")]
    for face, (name, card) in enumerate(CATALOG.cards.items()):
        costs = (card.retrieve, prepare_text(CATALOG, card)) if card.copies else ("", "")
        rows.append((face, name, card.type, card.copies, *costs, wording.card_text(card), _source(card)))
    return rows


def enemies():
    rows = [(name, enemy.level, enemy.copies, _source(enemy)) for name, enemy in CATALOG.enemies.items()]
    return [("Enemy", "Level", "Copies", "Source"), *rows]


def characters():
    rows = [("Character", "In play", "Draw deck", "Source")]
    for name, character in CATALOG.characters.items():
        deck = [f"{copies} {card}".removeprefix("1 ") for card, copies in Counter(character.deck).items()]
        rows.append((name, character.in_play, ", ".join(deck), _source(character)))
    return rows


def missions():
    rows = [("Mission", "Title", "Wave", "Goal", "Set-up and special rules", "Source")]
    for name, mission in CATALOG.missions.items():
        texts = (wording.goal_text(CATALOG, mission), wording.special_rules(CATALOG, mission))
        rows.append((f"`{name}`", mission.title, mission.wave, *texts, _source(mission)))
    return rows


def action_rows(blocks, num_actions):
    """From the texts of each block of actions, by its first number."""
    rows = [("Actions", "Example names", "Note")]
    for (first, texts), stop in zip(blocks.items(), [*list(blocks)[1:], num_actions], strict=True):
        rows.append((f"{first} to {stop - 1}" if stop - first > 1 else first, *texts))
    return rows


def actions():
    first_of = range(shared.BY_FACE, NUM_ACTIONS, CARD_FACES)
    blocks = {
        0: ("`pass`", "ends the turn, stops an effect early, or declines a reaction"),
        shared.EXPLORE: ("`explore`", "turns up the top card of the area deck"),
        shared.ARM: ("`wound arm`, `wound leg`; `heal arm`, `heal leg`", "where a wound lands, or which is healed"),
        shared.TOP: ("`put on top`, `put on bottom`", "where a card such as Rations goes back in the area deck"),
        shared.COUNT_SAVED: ("`count as saved`, `take the top card`", "the reward for a save"),
        SUPPRESS: ("`suppress Heretics`", "by the enemy's level"),
        shared.ATTACK: ("`let Heretics attack`", "by the enemy's position in play"),
        shared.TARGET: (
            "`hit Heretics`; `bash`, `discard`, `kill`, `cure`",
            "targets an enemy, by its position in play; each step deals one point of damage",
        ),
        first_of[shared.PLAY]: ("`play Fallback`", "by the card's number"),
        first_of[shared.RETRIEVE]: ("`retrieve Fallback`", "by the card's number"),
        first_of[shared.PREPARE]: ("`prepare Civilian`", "by the card's number"),
        first_of[shared.CHOOSE]: (
            "`pay Civilian`; `load`, `spend`, `save`, `destroy`, `retrieve`, `prepare`, `recover`, `use`, `put under`, "
            "`pick`",
            "answers a question with a card, by its number",
        ),
        first_of[shared.USE]: (
            "`use Barricade`, `use Scattergun (ammo)`",
            f"by the card's number: {CARD_FACES} actions for first abilities, then as many for second and third ones",
        ),
    }
    return action_rows(blocks, NUM_ACTIONS)


def effects(model=LunaAbility, wording=wording):
    rows = [("`effect`", "What it does, with `amount = 2` if it takes an amount", "`when` may be")]
    for effect in model.KINDS:
        ability = model.model_construct(effect=effect, amount=2)
        occasions = [when for when, allowed in model.EFFECTS.items() if effect in allowed]
        when = "`used`, or a reaction" if len(occasions) > 1 else f"`{occasions[0]}`"
        rows.append((f"`{effect}`", wording.ability_text(ability), when))
    return rows


TABLES = {f"luna {rows.__name__}": rows for rows in (cards, enemies, characters, missions, actions, effects)}
