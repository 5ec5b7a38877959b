"""Assault on Luna's weights, as benchmarks/tune_heuristic.py fitted them. Only their ratios matter."""

from dataclasses import dataclass

from ..deckbuilder.weights import Weights


@dataclass(frozen=True)
class LunaWeights(Weights):
    bashing_share: float
    suppression: float
    level_killed: float
    endgame: float
    level_killed_for_goal: float
    driven_off: float
    damage_point: float
    suppress_level: float
    healing: float
    take_the_attack: float


TUNED = LunaWeights(
    first_damage=5.58,
    more_damage=16.93,
    lasting_weapon=0.55,
    ammo_weapon=0.26,
    discard_enemy=1.21,
    kill_enemy=5.75,
    kill_all=0.13,
    cure=4.41,
    heal=0.16,
    heal_per_wound=9.62,
    prevent=8.56,
    skill=0.85,
    aim=1.2,
    aid=23.36,
    spare_ammo=25.89,
    free_persons=4.97,
    recover=1.36,
    no_room_share=0.41,
    arms_per_wave=0.11,
    gear_when_building=1.49,
    person_for_goal=39.74,
    person_for_gear=7.55,
    wanted=83.72,
    wanted_when_near=6.22,
    irreplaceable=1.66,
    medical_for_goal=408.51,
    recover_for_goal=106.29,
    weapon_for_saving=3.79,
    goal_setback=73.74,
    setback_fade=0.25,
    goal_use=177.8,
    kit=3.2,
    kit_per_save=-0.24,
    kit_per_card=0.69,
    kit_per_area_card=0.06,
    card=1.02,
    prepare_bias=0.06,
    weapon_lost=2.72,
    deploy_early_share=0.38,
    deploy_early_bias=2.99,
    retrieve_share=0.92,
    retrieve_bias=7.34,
    retrieve_later_cost=0.7,
    retrieve_instant_share=4.08,
    backlog=-0.02,
    explore=7.23,
    explore_for_cards=1.17,
    explore_for_goal=1.41,
    explore_per_explored=0.51,
    explore_last_card=-0.57,
    explore_lurkers=0.57,
    evacuate=3.71,
    evacuate_for_goal=16.47,
    evacuate_for_gear=25.61,
    evacuate_wait=122.27,
    keep_evacuation=29.75,
    free_retrieve_share=6.08,
    free_prepare=0.21,
    free_use=8.46,
    wound=2.81,
    second_wound=18.07,
    disarmed=7.21,
    fatal_wound=93.03,
    spend_share=0.78,
    destroy_share=0.54,
    spend_card=0.16,
    spend_ammo=0.08,
    spend_instant=0.34,
    urgency=0.75,
    rounds=-0.31,
    spare_round=0.71,
    reload=3.14,
    leg_first=1.61,
    guard_early=0.15,
    bashing_share=-0.06,
    suppression=0.19,
    level_killed=42.91,
    endgame=0.35,
    level_killed_for_goal=3.21,
    driven_off=0.95,
    damage_point=1.19,
    suppress_level=7.93,
    healing=31.9,
    take_the_attack=0.08,
).for_rules()
