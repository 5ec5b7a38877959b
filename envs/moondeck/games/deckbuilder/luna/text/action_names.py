"""The names of actions."""

from moondeck.authoring import handles, lowest
from ...common.content.sorts import OF_LEVEL
from ...common.rules.actions import ARM, ATTACK, BY_FACE, EXPLORE, LEG, TARGET, USE
from ...common.rules.task_kinds import CardQuestion, WordQuestion, is_common_card_question
from ...common.text.action_names import COMMON_VERBS, COMMON_WORDS, enemy_name, open_question, which_use
from ..content.catalog import LunaCatalog
from ..content.sizes import CARD_FACES
from ..rules.actions import SUPPRESS
from ..rules.state import LunaEnemy, LunaState
from ..rules.task_kinds import LunaEnemyQuestion, is_enemy_question

WORDS = COMMON_WORDS | {EXPLORE: "explore", ARM: "arm", LEG: "leg"}
_VERBS = COMMON_VERBS | {LunaEnemyQuestion.LETHAL: "hit", LunaEnemyQuestion.BASHING: "bash"}
handles(is_enemy_question, CardQuestion)(_VERBS)


def action_name(s: LunaState, catalog: LunaCatalog, action: int) -> str:
    p, kind = s.seats[s.core.player], open_question(s)
    if action in (ARM, LEG):
        return f"{'heal' if kind == WordQuestion.HEAL else 'wound'} {WORDS[action]}"
    if action in WORDS:
        return WORDS[action]
    if action < ATTACK:
        cards = p.discard & p.sorts[OF_LEVEL + action - SUPPRESS]
        return f"suppress {catalog.names[p.faces[lowest(cards)]] if cards else f'level {action - SUPPRESS + 1}'}"
    if action < TARGET:
        return f"let {enemy_name(p, catalog, action - ATTACK, 'enemy', condition_of)} attack"
    if action < BY_FACE:
        verb = _VERBS[kind] if is_enemy_question(kind) else "target"
        return f"{verb} {enemy_name(p, catalog, action - TARGET, 'enemy', condition_of)}"
    block, face = divmod(action - BY_FACE, CARD_FACES)
    name = catalog.names.get(face, f"card {face}")
    if block >= USE:
        return f"use {name}{which_use(catalog, name, block - USE)}"
    verb = _VERBS[kind] if is_common_card_question(kind) else "choose"
    return f"{('play', 'retrieve', 'prepare', verb)[block]} {name}"


def condition_of(enemy: LunaEnemy) -> str:
    parts = {f"{enemy.lethal} lethal": enemy.lethal, f"{enemy.bashing} bashing": enemy.bashing}
    return ", ".join([text for text, amount in parts.items() if amount] + ["attacked"] * enemy.attacked)
