"""Cards and missions in words, written from the data so that a pack's entries get theirs too."""

from moondeck.games.deckbuilder import wording as shared
from moondeck.games.deckbuilder.cold.content.catalog import ColdCatalog
from moondeck.games.deckbuilder.cold.content.entries import (
    AbilityEntry,
    CardEntry,
    CarryEntry,
    EnemyEntry,
    MissionEntry,
)
from moondeck.games.deckbuilder.cold.missions import RAID_FIGURES
from moondeck.games.deckbuilder.content.packing import Condition, conditions
from moondeck.games.deckbuilder.tables import ANY, LAST_WAVE, Measure
from moondeck.games.deckbuilder.wording import as_sentence, counted, joined, worded

_FIGURES, _CARDS = ("zombie", "zombies"), ("zombie card", "zombie cards")
_EFFECTS = shared.EFFECTS | {
    "lethal": ("kill {}", *_FIGURES),
    "bashing": ("discard {}", *_FIGURES),
    "remove": ("remove {}", *_FIGURES),
    "discard_enemy": ("discard {}", *_CARDS),
    "kill_enemy": ("kill {}", *_CARDS),
    "ram": ("kill {} and discard the others", *_CARDS),
    "delay": ("delay {}", *_CARDS),
    "kill_discarded": ("kill {} in a discard pile", *_FIGURES),
    "remove_discarded": ("remove {} from a discard pile", *_FIGURES),
    "kill_all": ("kill all of one player's zombies, in play and in the discard pile", "", ""),
    "cure": ("turn {} into a prepared Cured Survivor", "plain 1-zombie card", "plain 1-zombie cards"),
    "explore": ("scout {}", "card", "cards"),
    "retrieve": ("retrieve {} for free", "scouted card", "scouted cards"),
    "take_top": ("retrieve {} from the top of your area deck for free", "card", "cards"),
    "draw": ("draw {}", "card", "cards"),
    "search": ("search your area deck for {} to retrieve for free, and shuffle it", "card", "cards"),
    "recall": ("take {} from your discard pile into your hand", "card", "cards"),
    "recover": ("move {} from your destroyed pile to your discard pile", "card", "cards"),
    "prepare": ("prepare {} for free", "card", "cards"),
    "aim": ("each use of a firearm that kills, kills {}", "more", "more"),
    "wound_space": ("it is one more space for a wound, which leaves play with it", "", ""),
}
_NEEDS = shared.NEEDS | {"no_enemies": "for a player whom no zombie is attacking"}
_COSTS = shared.COSTS | {"card": "pay a card"}
_REVEALED = {
    "pay": "discard {cards} from your hand",
    "lose": "discard {prepared}",
    "scatter": "shuffle {scouted} back into your area deck",
    "call": "add {cards} from the zombie pile to your discard pile",
    "wake": "put {zombies} from your discard pile into play",
}
_AMONG = {
    "play": "in play",
    "prepared": "prepared",
    "owned": "in play, the draw deck or the discard pile",
    "anywhere": "not destroyed",
}


def _either(types: list[str] | tuple[str, ...]) -> str:
    return " or ".join(filter(None, [", ".join(types[:-1]), *types[-1:]]))


def ability_text(ability: AbilityEntry) -> str:
    template, one, many = _EFFECTS[ability.effect]
    types, occasion = _either(ability.of or (ability.scope if ability.effect in ("recover", "prepare") else ())), None
    if ability.when == "using":
        occasion = f"when you use a card{f' ({types})' * bool(types)}"
    elif types or ability.effect == "recall":
        one, many = (f"{types or 'non-event'} {noun}" for noun in (one, many))
    occasion = occasion or shared.OCCASIONS.get(ability.when)
    return worded(ability, (template, one, many), occasion, _NEEDS.get(ability.needs), _COSTS.get(ability.cost))


def card_text(card: CardEntry) -> str:
    return " ".join(
        filter(None, [f"Its type is also {card.also}." * bool(card.also), shared.card_text(card, ability_text)])
    )


def zombie_text(enemy: EnemyEntry) -> str:
    facts = {
        "Arrives delayed.": enemy.delayed,
        "Ambush: nobody may prepare cards.": enemy.ambush,
        "Cannot be killed.": enemy.unkillable,
        "Cannot be discarded.": enemy.relentless,
        "Its attack gives 2 wounds.": enemy.savage,
        f"Its owner may pay {counted(enemy.bribe, 'card')} to remove it.": enemy.bribe,
    }
    parts = [text for text, holds in facts.items() if holds]
    if revealed := enemy.revealed:
        kinds = {"cards": "card", "scouted": "scouted card", "zombies": "zombie card"}
        kinds["prepared"] = " ".join(filter(None, ["prepared", _either(revealed.of), "card"]))
        nouns = {key: counted(revealed.amount, noun) for key, noun in kinds.items()}
        parts.append(as_sentence(f"when revealed, {_REVEALED[revealed.effect].format(**nouns)}"))
    return " ".join(parts)


def condition_text(catalog: ColdCatalog, condition: Condition) -> str:
    amount = condition.amount
    own = {
        Measure.KILLED: f"{counted(amount, 'zombie')} killed",
        Measure.DRAWN: "an empty draw deck",
        Measure.STASHED: f"{counted(amount, 'card')} stashed",
        Measure.LEFT: "having left by vehicle",
        Measure.TRAVELS: counted(amount, "journey"),
        Measure.RAIDED: counted(amount, "raided facility", "raided facilities"),
    }
    return own.get(condition.measure) or shared.condition_text(catalog, condition)


def goal_text(catalog: ColdCatalog, mission: MissionEntry) -> str:
    return "; ".join(condition_text(catalog, each) for each in conditions(catalog, mission.goal))


def set_up_text(catalog: ColdCatalog, mission: MissionEntry) -> str:
    lists = {
        "without": "Out of the game: {}.",
        "explored": "Scouted from the start, if in the area deck: {}.",
        "prepared": "Prepared from the start: {}.",
    }
    parts = [
        text.format(joined(catalog, getattr(mission, key))) for key, text in lists.items() if getattr(mission, key)
    ]
    parts += [
        f"{catalog.card(name)} starts as card {place} of the area deck." for name, place in mission.placed.items()
    ]
    zombies = counted(mission.enemies_in_deck, "zombie card")
    zombies += ", and 1 more for each other player" if mission.per_player else " at any player count"
    hidden, unused = (", ".join(map(str, each)) for each in (mission.enemies_in_area, mission.without_enemies))
    facts = {
        f"The deck starts with {zombies}.": mission.enemies_in_deck != 1 or not mission.per_player,
        f"The area deck hides zombie cards of levels {hidden}.": hidden,
        "The area deck hides all other zombie cards.": mission.rest_in_area,
        f"Zombie cards of levels {unused} are out of the game.": unused,
        f"All but {mission.area_keeps} cards of the area deck are shuffled into the draw deck.": mission.area_keeps
        != ANY,
        "Its top half has all zombie cards of level 1, and its lower half the rest.": mission.single_pass,
        f"Pick {counted(mission.pick_explored, 'card')} of the area deck to start scouted.": mission.pick_explored,
        f"Pick {counted(mission.pick_weapons, 'weapon')} of the area deck to start in play.": mission.pick_weapons,
        f"The cards stashed in {mission.stash_from} are out of the game.": mission.stash_use == "away",
        f"The cards stashed in {mission.stash_from} start in the draw deck.": mission.stash_use == "deck",
    }
    return " ".join(parts + [text for text, holds in facts.items() if holds])


def special_rules(catalog: ColdCatalog, mission: MissionEntry) -> str:
    goal = mission.goal
    parts = [f"Good only as payment: {joined(catalog, mission.banned)}."] if mission.banned else []
    parts += [f"Each {catalog.card(name)} starts in the deck as a zombie, {to}." for name, to in mission.turned.items()]
    facts = {
        "The deck is never reshuffled.": mission.single_pass,
        "Retrieved cards go to the hand.": mission.retrieves_to_hand,
        "Each reshuffle gives 1 progress for each zombie already in the discard pile.": goal.progress,
        "What a player has beyond the goal may be given to one who is short.": mission.giving,
        "The zombie pile has its highest level on top.": mission.reversed_pile,
        "Saving stashes prepared weapons, persons, equipment and armor, but no card of the starting deck, and gives "
        "no reward.": goal.stashed,
        "Then discard a prepared vehicle to leave at once, free of your zombies.": goal.left,
        "A journey shuffles a prepared vehicle into the area deck.": goal.travels,
        f"Raiding a prepared facility, once each, rouses {RAID_FIGURES} or more zombies from the pile.": goal.raided,
        "Each turn, endure the cold: discard a prepared equipment, destroy a prepared person or animal, or take a "
        "wound.": mission.biting_cold,
        f"Retrieving costs {mission.retrieve_surcharge} more.": mission.retrieve_surcharge,
        "Saving gives 1 free card at most.": mission.one_card_per_save,
        "Before each new wave, a card in play and all scouted cards are shuffled into the area deck.": mission.blizzard,
        f"One card saves at most {mission.saves_at_once}.": mission.saves_at_once != ANY,
        "Each save takes a prepared weapon, which is destroyed.": mission.saving_destroys_weapon,
        "A save never gives a free card.": not mission.saving_retrieves,
        f"Wave {mission.onslaught_wave} brings the whole zombie pile.": mission.onslaught_wave,
        f"Lost on reaching wave {mission.last_wave + 1}.": mission.last_wave != LAST_WAVE,
    }
    return " ".join(parts + [text for text, holds in facts.items() if holds])


def _carry_text(carry: CarryEntry) -> str:
    noun = f"{_either(carry.of) or 'non-event'} card"
    cards = f"every {noun}" if carry.count == ANY else f"up to {counted(carry.count, noun)}"
    return f"{cards} ({_AMONG[carry.among]}{', and staying so' * (carry.among == 'prepared')})"


def aftermath_text(mission: MissionEntry) -> str:
    return f"Carry over {' and '.join(map(_carry_text, mission.carries))}." if mission.carries else ""
