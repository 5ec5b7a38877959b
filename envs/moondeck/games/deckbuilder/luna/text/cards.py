"""Cards and missions in words."""

from moondeck.authoring import handles
from ...common.content.catalog import Condition, conditions
from ...common.content.entries import MissionEntry
from ...common.rules.task_kinds import CardQuestion, EnemyQuestion, StandingEffect, TaskKind, WordQuestion
from ...common.text import cards as common
from ...common.text.cards import abilities_text, card_lists, counted, saving_and_wave_rules, that_hold
from ..content.catalog import LunaAbility, LunaCard, LunaCatalog
from ..rules.task_kinds import LunaEnemyQuestion, LunaTaskKind

_EFFECTS = common.EFFECTS | {
    LunaEnemyQuestion.LETHAL: ("deal {}", "lethal damage", "lethal damage"),
    LunaEnemyQuestion.BASHING: ("deal {}", "bashing damage", "bashing damage"),
    EnemyQuestion.DISCARD_ENEMY: ("discard {}", "enemy", "enemies"),
    EnemyQuestion.KILL_ENEMY: ("kill {}", "enemy", "enemies"),
    EnemyQuestion.RAM: ("kill {} and discard the others", "enemy", "enemies"),
    TaskKind.KILL_ALL: ("kill every enemy in play and in the discard pile", "", ""),
    EnemyQuestion.CURE: ("turn {} into a prepared Cured Civilian", "enemy of level 1", "enemies of level 1"),
    LunaTaskKind.SUPPRESSION: ("gain {}", "suppression", "suppression"),
    WordQuestion.EXPLORE: ("explore {}", "card", "cards"),
    CardQuestion.RETRIEVE: ("retrieve {} for free", "explored card", "explored cards"),
    CardQuestion.RECOVER: ("move {} to the discard pile", "destroyed medical card", "destroyed medical cards"),
    CardQuestion.PREPARE: ("prepare {} for free", "trap, vehicle or weapon", "traps, vehicles and weapons"),
    StandingEffect.AIM: ("each use of a firearm gives {}", "more damage or suppression", "more damage or suppression"),
}
handles(LunaAbility.KINDS.values())(_EFFECTS)
_NEEDS = common.NEEDS | {"no_enemies": "with no enemy in play"}
_COSTS = common.COSTS | {"card": "discard a card"}


def ability_text(ability: LunaAbility) -> str:
    effect, occasion = _EFFECTS[ability.KINDS[ability.effect]], common.OCCASIONS.get(ability.when)
    return common.worded(ability, effect, occasion, _NEEDS.get(ability.needs), _COSTS.get(ability.cost))


def card_text(card: LunaCard) -> str:
    return abilities_text(card, ability_text)


def condition_text(catalog: LunaCatalog, condition: Condition) -> str:
    return common.measure_text(catalog, condition, lambda amount: f"{counted(amount, 'level')} of enemies")


def goal_text(catalog: LunaCatalog, mission: MissionEntry) -> str:
    return "; ".join(condition_text(catalog, each) for each in conditions(catalog, mission.goal))


def special_rules(catalog: LunaCatalog, mission: MissionEntry) -> str:
    lists = {
        "without": "Out of the game: {}.",
        "explored": "Explored from the start, if in the area deck: {}.",
        "prepared": "Prepared from the start: {}.",
        "banned": "Good only as payment: {}.",
    }
    parts = card_lists(catalog, mission, lists)
    parts += [f"{catalog.card(name)} is card {place} of the area deck." for name, place in mission.placed.items()]
    parts += [f"Each {catalog.card(name)} starts in the deck as an enemy, {to}." for name, to in mission.turned.items()]
    levels = ", ".join(map(str, mission.enemies_in_area))
    facts = {
        f"The deck starts with {counted(mission.enemies_in_deck, 'enemy', 'enemies')}.": mission.enemies_in_deck != 1,
        f"The area deck hides enemies of levels {levels}.": levels,
        f"Pick {counted(mission.pick_explored, 'card')} of the area deck to start explored.": mission.pick_explored,
        f"Pick {counted(mission.pick_weapons, 'weapon')} of the area deck to start in play.": mission.pick_weapons,
    }
    return " ".join(parts + that_hold(facts) + saving_and_wave_rules(mission, "Dark Legion pile"))
