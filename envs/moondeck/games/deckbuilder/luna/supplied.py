"""Assault on Luna's rule for each hook of `common`. It takes the default of every optional one."""

from ..common.rules.hooks import hooks
from .content.tables import LunaMission
from .encoding import estimates
from .rules import combat, effects, flow, turn
from .rules.state import LunaEnemy, LunaSeat, LunaState


def supply_rules() -> None:
    hooks.supply(
        *(LunaState, LunaSeat, LunaEnemy, LunaMission),
        is_question=flow.is_question,
        asks_for_enemy=flow.asks_for_enemy,
        carry_out=effects.carry_out,
        has_effect=effects.has_effect,
        begin=turn.begin,
        lose=turn.lose,
        layer=combat.layer,
        health=combat.health,
        will_attack=combat.will_attack,
        is_alike=combat.is_alike,
        copy_condition=combat.copy_condition,
        is_open_to=combat.is_open_to,
        affect=combat.affect,
        conclude=combat.conclude,
        kill_all=combat.kill_all,
        wounds_to_come=estimates.wounds_to_come,
        outcome_of=estimates.outcome_of,
        lacking=estimates.lacking,
    )
