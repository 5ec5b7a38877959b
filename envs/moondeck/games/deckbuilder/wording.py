"""Cards, missions and the rules in words, written from the data so that a pack's entries get theirs too."""

from collections.abc import Callable
from typing import Any

from moondeck.authoring import folded
from moondeck.games.deckbuilder.content.catalog import Catalog, names_persons
from moondeck.games.deckbuilder.content.entries import AbilityEntry, CardEntry, MissionEntry
from moondeck.games.deckbuilder.content.packing import Condition, conditions
from moondeck.games.deckbuilder.options import ALL, Options
from moondeck.games.deckbuilder.tables import ANY, LAST_WAVE, Measure

# Each with the noun that its amount counts, in the singular and the plural.
EFFECTS = {
    "lethal": ("deal {}", "lethal damage", "lethal damage"),
    "bashing": ("deal {}", "bashing damage", "bashing damage"),
    "discard_enemy": ("discard {}", "enemy", "enemies"),
    "kill_enemy": ("kill {}", "enemy", "enemies"),
    "ram": ("kill {} and discard the others", "enemy", "enemies"),
    "kill_all": ("kill every enemy in play and in the discard pile", "", ""),
    "cure": ("turn {} into a prepared Cured Civilian", "enemy of level 1", "enemies of level 1"),
    "suppression": ("gain {}", "suppression", "suppression"),
    "heal": ("heal {}", "wound", "wounds"),
    "prevent": ("prevent {} this turn, starting with that one", "wound", "wounds"),
    "save": ("save {}", "prepared card that can be saved", "prepared cards that can be saved"),
    "explore": ("explore {}", "card", "cards"),
    "retrieve": ("retrieve {} for free", "explored card", "explored cards"),
    "recover": ("move {} to the discard pile", "destroyed medical card", "destroyed medical cards"),
    "prepare": ("prepare {} for free", "trap, vehicle or weapon", "traps, vehicles and weapons"),
    "load": ("load it with {} from your hand, as often as you like", "card", "cards"),
    "become_ammo": ("put it under a prepared weapon that uses ammunition, as ammunition", "", ""),
    "aim": ("each use of a firearm gives {}", "more damage or suppression", "more damage or suppression"),
    "free_persons": ("persons cost nothing to prepare", "", ""),
}
OCCASIONS = {
    "prepared": "when you prepare it",
    "weapon_prepared": "when you prepare a weapon",
    "trap_prepared": "when you prepare a trap",
    "saving": "each time you use a card to save",
    "wounded": "when a wound is about to land",
}
NEEDS = {"leg": "unless your leg is wounded", "no_enemies": "with no enemy in play"}
COSTS = {
    "discard": "discard it",
    "destroy": "destroy it",
    "card": "discard a card",
    "ammo": "spend 1 ammunition",
    "bury": "put it on or under the area deck",
}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def ability_text(ability: AbilityEntry) -> str:
    return worded(
        ability, EFFECTS[ability.effect], OCCASIONS.get(ability.when), NEEDS.get(ability.needs), COSTS.get(ability.cost)
    )


def worded(
    ability: AbilityEntry, words: tuple[str, str, str], occasion: str | None, needs: str | None, cost: str | None
) -> str:
    template, one, many = words
    effect = template.format(f"any number of {many}" if ability.amount == ANY else counted(ability.amount, one, many))
    effect += " per prepared person, you included" if ability.per_person else ""
    action = f"{cost} to {effect}" if cost else effect
    return as_sentence(", ".join(filter(None, [occasion, needs, action])))


def card_text(card: CardEntry, words: Callable[[Any], str] = ability_text) -> str:
    parts = ["One use a turn."] if card.once_a_turn else []
    parts += map(words, card.abilities)
    if card.saves:
        then = ", and is then destroyed" if card.destroyed_when_saved else ""
        parts.append(f"Can be saved, for {counted(card.saves, 'reward')}{then}.")
    return " ".join(parts)


def prepare_text(catalog: Catalog, card: CardEntry) -> str:
    parts = [str(card.prepare)] if card.prepare else []
    parts += [catalog.card(card.prepare_with)] if card.prepare_with else []
    parts += [f"{'any' if card.load == ANY else card.load} ammunition"] if card.load else []
    return "" if "maneuver" in card.types else " and ".join(parts) or "0"


def joined(catalog: Catalog, selectors: list[str], joint: str = "and") -> str:
    names = [folded(each) if folded(each) in catalog.SELECTORS else catalog.card(each) for each in selectors]
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def condition_text(catalog: Catalog, condition: Condition) -> str:
    amount = condition.amount
    match condition.measure:
        case Measure.PREPARED if not condition.of:
            return counted(amount, "prepared card")
        case Measure.PREPARED if amount == 1 and list(map(folded, condition.of)) == list(map(folded, condition.cards)):
            return f"{joined(catalog, condition.of, 'or')} prepared"
        case Measure.PREPARED:
            you = ", you included" if names_persons(condition.of) else ""
            return f"{counted(amount, 'prepared card')} ({joined(catalog, condition.of, 'or')}{you})"
        case Measure.RESCUED:
            return f"{condition.cards[0]} saved, which gives no free card"
        case Measure.WAVE:
            return f"wave {amount} or later"
        case Measure.EXPLORED:
            return "an empty area deck"
        case Measure.KILLED:
            return f"{counted(amount, 'level')} of enemies killed"
        case Measure.MEDICAL_USES:
            return f"{counted(amount, 'use')} of medical cards"
        case _:
            return f"{amount} {condition.measure.name.lower()}"


def goal_text(catalog: Catalog, mission: MissionEntry) -> str:
    return "; ".join(condition_text(catalog, each) for each in conditions(catalog, mission.goal))


def special_rules(catalog: Catalog, mission: MissionEntry) -> str:
    lists = {
        "without": "Out of the game: {}.",
        "explored": "Explored from the start, if in the area deck: {}.",
        "prepared": "Prepared from the start: {}.",
        "banned": "Good only as payment: {}.",
    }
    parts = [
        text.format(joined(catalog, getattr(mission, key))) for key, text in lists.items() if getattr(mission, key)
    ]
    parts += [f"{catalog.card(name)} is card {place} of the area deck." for name, place in mission.placed.items()]
    parts += [f"Each {catalog.card(name)} starts in the deck as an enemy, {to}." for name, to in mission.turned.items()]
    levels = ", ".join(map(str, mission.enemies_in_area))
    facts = {
        f"The deck starts with {counted(mission.enemies_in_deck, 'enemy', 'enemies')}.": mission.enemies_in_deck != 1,
        f"The area deck hides enemies of levels {levels}.": levels,
        f"Pick {counted(mission.pick_explored, 'card')} of the area deck to start explored.": mission.pick_explored,
        f"Pick {counted(mission.pick_weapons, 'weapon')} of the area deck to start in play.": mission.pick_weapons,
        f"One card saves at most {mission.saves_at_once}.": mission.saves_at_once != ANY,
        "Each save takes a prepared weapon, which is destroyed.": mission.saving_destroys_weapon,
        "A save never gives a free card.": not mission.saving_retrieves,
        f"Wave {mission.onslaught_wave} brings the whole Dark Legion pile.": mission.onslaught_wave,
        f"Lost on reaching wave {mission.last_wave + 1}.": mission.last_wave != LAST_WAVE,
    }
    return " ".join(parts + [text for text, holds in facts.items() if holds])


_RULES = f"""\
Assault on Luna is a solo deck-building game. You win if the mission's goal is met at the end of a turn. You lose on \
a third wound, or when the wave would pass {LAST_WAVE}.

Each turn you draw 5 cards. Enemies among them enter play. If the draw deck runs short, the wave goes up by 1, that \
many enemies join the discard pile, weakest first, and it is shuffled to finish the draw. If there are too few \
enemies left for that, you first destroy 2 player cards of the discard pile.

Then take actions, in any order and number. `play` a maneuver for its effect, or any other card into play, \
unprepared. `explore`: pay 1 card to turn up the area deck's top card; an enemy found there enters play, and the \
next card is taken. `retrieve` an explored card for its cost: a maneuver goes to the discard pile, and any other \
into play, unprepared. `prepare` a card for its cost. `use` a prepared card. `let` an enemy attack: it takes 1 \
lethal damage, and you a wound. `suppress`: spend suppression equal to the level of an enemy in the discard pile to \
send it back to the Dark Legion pile. To pay a card is to discard it from your hand. Once every enemy in play has \
attacked, `pass` ends the turn, discarding your hand and your suppression.

An enemy with lethal damage equal to its level is killed, and goes back to the Dark Legion pile. One with that much \
damage of which some is bashing goes to your discard pile. Damage lasts from turn to turn, and may be divided among \
enemies. Every number on a card means "up to", and no card may be used for no effect. Where an effect may stop, or a \
reaction be declined, `pass` does that.

A wounded leg rules out Fallback. You may have 2 prepared weapons, or 1 with a wounded arm, and must destroy any \
over that. You may have 1 prepared vehicle. Ammunition is cards from your hand, put under a weapon and discarded \
when spent. A saved card is discarded, and each reward is either 1 counted as saved, or the area deck's top card \
retrieved for free."""


def is_among(chosen: str | list[str], name: str) -> bool:
    return chosen in (ALL, name) or (isinstance(chosen, list) and name in chosen)


def rules_text(options: Options) -> str:
    catalog, missions, characters, cards = options.catalog, ["Missions:"], ["Characters:"], ["Cards:"]
    for name, mission in catalog.missions.items():
        if is_among(options.mission, name):
            start = f"Starts on wave {max(mission.wave + options.wave_offset, 0)}."
            missions.append(f"{name}: {goal_text(catalog, mission)}. {start} {special_rules(catalog, mission)}".strip())
    if options.extra_heretics:
        missions.append(f"The deck starts with {options.extra_heretics} more from the top of the Dark Legion pile.")
    if options.removed_heretics:
        missions.append(f"Of the level 1 enemies left after set-up, {options.removed_heretics} leave the game.")
    for name, character in catalog.characters.items():
        if is_among(options.character, name):
            deck = ", ".join(map(catalog.card, character.deck))
            characters.append(f"{name}: {catalog.card(character.in_play)} in play, and a deck of {deck}.")
    for name, card in catalog.cards.items():
        prepare = f", prepare {text}" if (text := prepare_text(catalog, card)) else ""
        cards.append(f"{name} ({card.type}, x{card.copies}, retrieve {card.retrieve}{prepare}): {card_text(card)}")
    cards += [f"{name} (enemy, x{enemy.copies}): level {enemy.level}." for name, enemy in catalog.enemies.items()]
    cap = f"The game is stopped after {options.max_steps:,} moves."
    return "\n\n".join([_RULES, *map("\n".join, (missions, characters, cards)), cap])
