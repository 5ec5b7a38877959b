"""The Long Cold's weights, as benchmarks/tune_heuristic.py fitted them. Only their ratios matter."""

from dataclasses import dataclass, replace

from ..deckbuilder.weights import Weights


@dataclass(frozen=True)
class ColdWeights(Weights):
    discard_share: float
    kill_discarded: float
    level_killed: float
    endgame: float
    level_killed_for_goal: float
    driven_off: float
    kill_discarded_use: float
    healing: float
    take_the_attack: float
    delay: float
    delay_share: float
    fetch: float
    fetch_use: float
    free_each_turn: float
    overkill: float
    kill_in_single_pass: float
    lure: float
    partner_share: float
    end_ambush: float
    scout_joint: float
    scout_joint_per_card: float
    retrieve_joint: float
    to_hand_share: float
    stash_card: float
    getaway: float
    stash: float
    stash_loss: float
    goal_card: float
    travel: float
    travel_under_attack: float
    raid: float
    raid_per_card: float
    raid_margin: float
    carry_cost: float
    carry_own: float
    frostbite: float


_FITTED = ColdWeights(
    first_damage=11.04,
    more_damage=21.34,
    lasting_weapon=0.65,
    ammo_weapon=0.25,
    discard_enemy=1.54,
    kill_enemy=8.92,
    kill_all=0.27,
    cure=4.49,
    heal=0.1,
    heal_per_wound=10.19,
    prevent=8.14,
    skill=0.26,
    aim=0.62,
    aid=29.26,
    spare_ammo=37.02,
    free_persons=6.54,
    recover=0.73,
    no_room_share=0.16,
    arms_per_wave=0.11,
    gear_when_building=2.84,
    person_for_goal=48.18,
    person_for_gear=9.35,
    wanted=124.33,
    wanted_when_near=3.69,
    irreplaceable=1.56,
    medical_for_goal=644.8,
    recover_for_goal=144.3,
    weapon_for_saving=1.54,
    goal_setback=74.6,
    setback_fade=0.06,
    goal_use=196.77,
    kit=1.97,
    kit_per_save=-0.13,
    kit_per_card=0.4,
    kit_per_area_card=0.02,
    card=1.17,
    prepare_bias=0.1,
    weapon_lost=3.14,
    deploy_early_share=0.42,
    deploy_early_bias=4.67,
    retrieve_share=0.86,
    retrieve_bias=8.97,
    retrieve_later_cost=0.7,
    retrieve_instant_share=3.1,
    backlog=-0.13,
    explore=7.88,
    explore_for_cards=3.1,
    explore_for_goal=0.86,
    explore_per_explored=0.58,
    explore_last_card=-0.6,
    explore_lurkers=0.34,
    evacuate=3.32,
    evacuate_for_goal=26.83,
    evacuate_for_gear=34.26,
    evacuate_wait=265.02,
    keep_evacuation=37.42,
    free_retrieve_share=6.26,
    free_prepare=0.14,
    free_use=8.55,
    wound=6.17,
    second_wound=24.7,
    disarmed=4.97,
    fatal_wound=120.1,
    spend_share=0.77,
    destroy_share=0.8,
    spend_card=-0.01,
    spend_ammo=0.04,
    spend_instant=0.6,
    urgency=0.7,
    rounds=-0.15,
    spare_round=0.13,
    reload=4.61,
    leg_first=1.12,
    guard_early=0.2,
    discard_share=-0.06,
    kill_discarded=0.06,
    level_killed=37.23,
    endgame=0.16,
    level_killed_for_goal=3.44,
    driven_off=0.18,
    kill_discarded_use=15.14,
    healing=68.46,
    take_the_attack=0.11,
    delay=1.49,
    delay_share=0.73,
    fetch=15.22,
    fetch_use=21.53,
    free_each_turn=6.68,
    overkill=1.46,
    kill_in_single_pass=0.7,
    lure=14.83,
    partner_share=1.12,
    end_ambush=0.89,
    scout_joint=2.29,
    scout_joint_per_card=1.67,
    retrieve_joint=0.35,
    to_hand_share=0.7,
    stash_card=14.73,
    getaway=27.3,
    stash=23.88,
    stash_loss=0.73,
    goal_card=56.56,
    travel=27.16,
    travel_under_attack=1.59,
    raid=115.14,
    raid_per_card=0.42,
    raid_margin=0.77,
    carry_cost=1.64,
    carry_own=5.49,
    frostbite=27.45,
)
TUNED = _FITTED.for_rules()
# Where the deck is never reshuffled, each card is had once and no zombie comes back. These are the weights that
# mattered most when it was fitted to such a mission alone.
SINGLE_PASS = replace(
    _FITTED,
    first_damage=7.19,
    ammo_weapon=3.92,
    discard_share=0.82,
    discard_enemy=16.27,
    kill_enemy=16.75,
    kill_all=0.53,
    prevent=12.8,
    aid=14.77,
    person_for_gear=3.22,
    card=0.13,
    deploy_early_share=1.31,
    retrieve_share=0.43,
    retrieve_instant_share=1.9,
    explore=1.14,
    wound=11.7,
    disarmed=4.44,
    fatal_wound=88.88,
    spend_share=1.03,
    leg_first=0.7,
    to_hand_share=0.38,
).for_rules()
