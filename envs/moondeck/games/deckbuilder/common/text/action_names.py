"""The parts of actions' names that both games have."""

from collections.abc import Callable
from typing import Any

from moondeck.authoring import NOBODY, PASS
from ..content.catalog import Catalog
from ..rules.actions import BOTTOM, COUNT_SAVED, TAKE_TOP, TOP
from ..rules.state import Seat, State
from ..rules.task_kinds import CardQuestion, EnemyQuestion
from ..rules.tasks import top

COMMON_WORDS = {PASS: "pass", TOP: "put on top", BOTTOM: "put on bottom"}
COMMON_WORDS |= {COUNT_SAVED: "count as saved", TAKE_TOP: "take the top card"}
# What an answer to each question does to the enemy or the card that it names.
COMMON_VERBS: dict[int, str] = {
    EnemyQuestion.DISCARD_ENEMY: "discard",
    EnemyQuestion.KILL_ENEMY: "kill",
    EnemyQuestion.RAM: "kill",
    EnemyQuestion.CURE: "cure",
    CardQuestion.SAVE: "save",
    CardQuestion.RETRIEVE: "retrieve",
    CardQuestion.RECOVER: "recover",
    CardQuestion.PREPARE: "prepare",
    CardQuestion.LOAD: "load",
    CardQuestion.BECOME_AMMO: "put under",
    CardQuestion.PAY: "pay",
    CardQuestion.SPEND_AMMO: "spend",
    CardQuestion.GUARD: "use",
    CardQuestion.DESTROY_WEAPON: "destroy",
    CardQuestion.DESTROY_DISCARD: "destroy",
    CardQuestion.PICK_EXPLORED: "pick",
    CardQuestion.PICK_WEAPON: "pick",
}


def open_question(s: State) -> int:
    """The kind of the task on top, or NOBODY."""
    return top(s).kind if s.depth else NOBODY


def which_use(catalog: Catalog, name: str, number: int) -> str:
    """Nothing for a card with one use; else what sets this one apart."""
    abilities = catalog.cards[name].abilities if name in catalog.cards else []
    if number >= len(abilities) or abilities[number].when != "used":
        return f" (ability {number + 1})"
    uses, own = [each for each in abilities if each.when == "used"], abilities[number]
    if len(uses) == 1:
        return ""
    if len({each.effect for each in uses}) == len(uses):
        return f" ({own.effect})"
    return f" ({own.cost})" if len({each.effect for each in uses}) == 1 else f" ({own.effect}, {own.cost})"


def enemy_name(p: Seat, catalog: Catalog, place: int, noun: str, condition_of: Callable[[Any], str]) -> str:
    """An enemy in play, with its condition where that is needed to tell it from another."""
    if place >= p.enemy_count:
        return f"{noun} {place + 1}"
    face, condition = p.faces[p.enemies[place].slot], condition_of(p.enemies[place])
    namesakes = [each for each in enemies_of(p) if p.faces[each.slot] == face]
    told_apart = condition and any(condition_of(other) != condition for other in namesakes)
    return f"{catalog.names[face]} ({condition})" if told_apart else catalog.names[face]


def enemies_of(p: Seat) -> list[Any]:
    return [p.enemies[place] for place in range(p.enemy_count)]
