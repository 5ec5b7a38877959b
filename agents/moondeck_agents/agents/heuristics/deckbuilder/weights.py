"""The weights that the common rules of thumb read. Only their ratios matter."""

from collections import namedtuple
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, cast


@dataclass(frozen=True)
class Weights:
    """Each game extends these with its own, and gives all of them their values."""

    # What having a card is worth, by its effects.
    first_damage: float
    more_damage: float
    lasting_weapon: float
    ammo_weapon: float
    discard_enemy: float
    kill_enemy: float
    kill_all: float
    cure: float
    heal: float
    heal_per_wound: float
    prevent: float
    skill: float
    aim: float
    aid: float
    spare_ammo: float
    free_persons: float
    recover: float
    no_room_share: float
    arms_per_wave: float
    gear_when_building: float
    # And by the goal.
    person_for_goal: float
    person_for_gear: float
    wanted: float
    wanted_when_near: float
    irreplaceable: float
    medical_for_goal: float
    recover_for_goal: float
    weapon_for_saving: float
    goal_setback: float
    setback_fade: float
    goal_use: float
    # While it owns fewer cards than these add up to, it builds its deck before it turns to the goal.
    kit: float
    kit_per_save: float
    kit_per_card: float
    kit_per_area_card: float
    # Spending the hand.
    card: float
    prepare_bias: float
    weapon_lost: float
    deploy_early_share: float
    deploy_early_bias: float
    retrieve_share: float
    retrieve_bias: float
    retrieve_later_cost: float
    retrieve_instant_share: float
    backlog: float
    explore: float
    explore_for_cards: float
    explore_for_goal: float
    explore_per_explored: float
    explore_last_card: float
    explore_lurkers: float
    evacuate: float
    evacuate_for_goal: float
    evacuate_for_gear: float
    evacuate_wait: float
    keep_evacuation: float
    free_retrieve_share: float
    free_prepare: float
    free_use: float
    # Fighting.
    wound: float
    second_wound: float
    disarmed: float
    fatal_wound: float
    spend_share: float
    destroy_share: float
    spend_card: float
    spend_ammo: float
    spend_instant: float
    urgency: float
    rounds: float
    spare_round: float
    reload: float
    leg_first: float
    guard_early: float

    def for_rules(self) -> Self:
        """The same fields as a named tuple, which compiled rules can take but a game could not extend."""
        return cast(Self, _tuple_class(type(self).__name__, tuple(vars(self)))(**vars(self)))


@cache
def _tuple_class(name: str, fields: tuple[str, ...]) -> Any:
    return namedtuple(name, fields)
