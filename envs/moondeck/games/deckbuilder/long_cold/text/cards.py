"""Cards and missions in words."""

from collections.abc import Callable

from moondeck.authoring import handles
from ...common import text as common
from ...common.content.catalog import Condition, conditions
from ...common.content.tables import ANY
from ...common.rules.tasks import CardQuestion, EnemyQuestion, StandingEffect, TaskKind, WordQuestion
from ...common.text import counted, that_hold
from ..content.catalog import ColdCatalog
from ..content.entries import CarryEntry, ColdAbility, ColdCard, ColdMissionEntry, ZombieEntry
from ..content.tables import ColdMeasure
from ..rules.missions import RAID_FIGURES
from ..rules.task_kinds import ColdCardQuestion, ColdEnemyQuestion, ColdStandingEffect, ColdTaskKind

_FIGURES, _CARDS = ("zombie", "zombies"), ("zombie card", "zombie cards")
_EFFECTS = common.EFFECTS | {
    ColdEnemyQuestion.KILL: ("kill {}", *_FIGURES),
    ColdEnemyQuestion.DISCARD: ("discard {}", *_FIGURES),
    ColdEnemyQuestion.REMOVE: ("remove {}", *_FIGURES),
    EnemyQuestion.DISCARD_ENEMY: ("discard {}", *_CARDS),
    EnemyQuestion.KILL_ENEMY: ("kill {}", *_CARDS),
    EnemyQuestion.RAM: ("kill {} and discard the others", *_CARDS),
    ColdEnemyQuestion.DELAY: ("delay {}", *_CARDS),
    ColdCardQuestion.KILL_DISCARDED: ("kill {} in a discard pile", *_FIGURES),
    ColdCardQuestion.REMOVE_DISCARDED: ("remove {} from a discard pile", *_FIGURES),
    TaskKind.KILL_ALL: ("kill all of one player's zombies, in play and in the discard pile", "", ""),
    EnemyQuestion.CURE: ("turn {} into a prepared Cured Survivor", "plain 1-zombie card", "plain 1-zombie cards"),
    WordQuestion.EXPLORE: ("scout {}", "card", "cards"),
    CardQuestion.RETRIEVE: ("retrieve {} for free", "scouted card", "scouted cards"),
    ColdTaskKind.TAKE_TOP: ("retrieve {} from the top of your area deck for free", "card", "cards"),
    ColdTaskKind.DRAW: ("draw {}", "card", "cards"),
    ColdTaskKind.SEARCH: ("search your area deck for {} to retrieve for free, and shuffle it", "card", "cards"),
    ColdCardQuestion.RECALL: ("take {} from your discard pile into your hand", "card", "cards"),
    CardQuestion.RECOVER: ("move {} from your destroyed pile to your discard pile", "card", "cards"),
    CardQuestion.PREPARE: ("prepare {} for free", "card", "cards"),
    StandingEffect.AIM: ("each use of a firearm that kills, kills {}", "more", "more"),
    ColdStandingEffect.WOUND_SPACE: ("it is one more space for a wound, which leaves play with it", "", ""),
}
handles(ColdAbility.KINDS.values())(_EFFECTS)
_NEEDS = common.NEEDS | {"no_enemies": "for a player whom no zombie is attacking"}
_COSTS = common.COSTS | {"card": "pay a card"}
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
_CONDITIONS: dict[int, Callable[[int], str]] = {
    ColdMeasure.DRAWN: lambda _: "an empty draw deck",
    ColdMeasure.PROGRESS: lambda amount: f"{amount} progress",
    ColdMeasure.STASHED: lambda amount: f"{counted(amount, 'card')} stashed",
    ColdMeasure.LEFT: lambda _: "leave by vehicle",
    ColdMeasure.TRAVELS: lambda amount: counted(amount, "journey"),
    ColdMeasure.RAIDED: lambda amount: counted(amount, "raided facility", "raided facilities"),
}
handles(ColdMeasure)(_CONDITIONS)


def _either(types: list[str] | tuple[str, ...]) -> str:
    return " or ".join(filter(None, [", ".join(types[:-1]), *types[-1:]]))


def ability_text(ability: ColdAbility) -> str:
    template, one, many = _EFFECTS[ability.KINDS[ability.effect]]
    types, occasion = _either(ability.of or (ability.scope if ability.effect in ("recover", "prepare") else ())), None
    if ability.when == "using":
        occasion = f"when you use a card{f' ({types})' * bool(types)}"
    elif types or ability.effect == "recall":
        one, many = (f"{types or 'non-event'} {noun}" for noun in (one, many))
    occasion = occasion or common.OCCASIONS.get(ability.when)
    return common.worded(ability, (template, one, many), occasion, _NEEDS.get(ability.needs), _COSTS.get(ability.cost))


def card_text(card: ColdCard) -> str:
    also = f"Its type is also {card.also}." * bool(card.also)
    return " ".join(filter(None, [also, common.abilities_text(card, ability_text)]))


def zombie_text(enemy: ZombieEntry) -> str:
    facts = {
        "Arrives delayed.": enemy.delayed,
        "Ambush: nobody may prepare cards.": enemy.ambush,
        "Cannot be killed.": enemy.unkillable,
        "Cannot be discarded.": enemy.relentless,
        "Its attack gives 2 wounds.": enemy.savage,
        f"Its owner may pay {counted(enemy.bribe, 'card')} to remove it.": enemy.bribe,
    }
    parts = that_hold(facts)
    if revealed := enemy.revealed:
        kinds = {"cards": "card", "scouted": "scouted card", "zombies": "zombie card"}
        kinds["prepared"] = " ".join(filter(None, ["prepared", _either(revealed.of), "card"]))
        nouns = {key: counted(revealed.amount, noun) for key, noun in kinds.items()}
        parts.append(common.as_sentence(f"when revealed, {_REVEALED[revealed.effect].format(**nouns)}"))
    return " ".join(parts)


def condition_text(catalog: ColdCatalog, condition: Condition) -> str:
    if condition.measure in _CONDITIONS:
        return _CONDITIONS[condition.measure](condition.amount)
    return common.measure_text(catalog, condition, lambda amount: counted(amount, "zombie"))


def goal_text(catalog: ColdCatalog, mission: ColdMissionEntry) -> str:
    return "; ".join(condition_text(catalog, each) for each in conditions(catalog, mission.goal))


def set_up_text(catalog: ColdCatalog, mission: ColdMissionEntry) -> str:
    lists = {
        "without": "Out of the game: {}.",
        "explored": "Scouted from the start, if in the area deck: {}.",
        "prepared": "Prepared from the start: {}.",
    }
    parts = common.card_lists(catalog, mission, lists)
    parts += [f"{catalog.card(name)} starts as card {at} of the area deck." for name, at in mission.placed.items()]
    zombies, kept = counted(mission.enemies_in_deck, "zombie card"), mission.area_keeps
    zombies += ", and 1 more for each other player" if mission.per_player else " at any player count"
    hidden, unused = (", ".join(map(str, each)) for each in (mission.enemies_in_area, mission.without_enemies))
    facts = {
        f"The deck starts with {zombies}.": mission.enemies_in_deck != 1 or not mission.per_player,
        f"The area deck hides zombie cards of levels {hidden}.": hidden,
        "The area deck hides all other zombie cards.": mission.rest_in_area,
        f"Zombie cards of levels {unused} are out of the game.": unused,
        f"All but {kept} cards of the area deck are shuffled into the draw deck.": kept != ANY,
        "Its top half has all zombie cards of level 1, and its lower half the rest.": mission.single_pass,
        f"Pick {counted(mission.pick_explored, 'card')} of the area deck to start scouted.": mission.pick_explored,
        f"Pick {counted(mission.pick_weapons, 'weapon')} of the area deck to start in play.": mission.pick_weapons,
        f"The cards stashed in {mission.stash_from} are out of the game.": mission.stash_use == "away",
        f"The cards stashed in {mission.stash_from} start in the draw deck.": mission.stash_use == "deck",
    }
    return " ".join(parts + that_hold(facts))


def special_rules(catalog: ColdCatalog, mission: ColdMissionEntry) -> str:
    goal = mission.goal
    parts = [f"Usable only to pay with: {common.joined(catalog, mission.banned)}."] if mission.banned else []
    parts += [f"Each {catalog.card(name)} starts in the deck as a zombie, {to}." for name, to in mission.turned.items()]
    facts = {
        "The deck is never reshuffled.": mission.single_pass,
        "Retrieved cards go to the hand.": mission.retrieves_to_hand,
        "At a reshuffle, the zombies that lay in the discard pile before it are worth 1 progress each.": goal.progress,
        "What a player has beyond the goal may be given to one who is short.": mission.giving,
        "The zombie pile has its highest level on top.": mission.reversed_pile,
        "Saving stashes prepared weapons, persons, equipment and armor, but no card of the starting deck, and gives "
        "no reward.": goal.stashed,
        "Then discard a prepared vehicle to leave at once, free of your zombies.": goal.left,
        "Each journey uses up one prepared vehicle, which is shuffled back among the area cards.": goal.travels,
        f"Raiding a prepared facility, once each, rouses {RAID_FIGURES} or more zombies from the pile.": goal.raided,
        "Each turn, endure the cold. It costs one prepared card (equipment is discarded, and a person or an animal "
        "destroyed), or else a wound.": mission.biting_cold,
        f"Retrieving costs {mission.retrieve_surcharge} more.": mission.retrieve_surcharge,
        "Saving gives 1 free card at most.": mission.one_card_per_save,
        "Before each new wave, a card in play and all scouted cards are shuffled into the area deck.": mission.blizzard,
    }
    return " ".join(parts + that_hold(facts) + common.saving_and_wave_rules(mission, "zombie pile"))


def _carry_text(carry: CarryEntry) -> str:
    noun = f"{_either(carry.of) or 'non-event'} card"
    cards = f"every {noun}" if carry.count == ANY else f"up to {counted(carry.count, noun)}"
    return f"{cards} ({_AMONG[carry.among]}{', and staying so' * (carry.among == 'prepared')})"


def aftermath_text(mission: ColdMissionEntry) -> str:
    return f"Carry over {' and '.join(map(_carry_text, mission.carries))}." if mission.carries else ""
