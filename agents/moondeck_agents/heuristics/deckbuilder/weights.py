"""The heuristic's numbers, as benchmarks/tune_heuristic.py fitted them to Assault on Luna. Only their ratios matter."""

from typing import NamedTuple


class Weights(NamedTuple):
    # What having a card is worth, by its effects.
    first_damage: float = 5.58
    more_damage: float = 16.93
    lasting_weapon: float = 0.55
    ammo_weapon: float = 0.26
    bashing_share: float = -0.06
    discard_enemy: float = 1.21
    kill_enemy: float = 5.75
    kill_all: float = 0.13
    cure: float = 4.41
    suppression: float = 0.19
    heal: float = 0.16
    heal_per_wound: float = 9.62
    prevent: float = 8.56
    skill: float = 0.85
    aim: float = 1.2
    aid: float = 23.36
    spare_ammo: float = 25.89
    free_persons: float = 4.97
    recover: float = 1.36
    no_room_share: float = 0.41
    arms_per_wave: float = 0.11
    gear_when_building: float = 1.49
    # And by the goal.
    person_for_goal: float = 39.74
    person_for_gear: float = 7.55
    wanted: float = 83.72
    wanted_when_near: float = 6.22
    irreplaceable: float = 1.66
    medical_for_goal: float = 408.51
    recover_for_goal: float = 106.29
    weapon_for_saving: float = 3.79
    goal_setback: float = 73.74
    setback_fade: float = 0.25
    goal_use: float = 177.8
    # While it owns fewer cards than these add up to, it builds its deck before it turns to the goal.
    kit: float = 3.2
    kit_per_save: float = -0.24
    kit_per_card: float = 0.69
    kit_per_area_card: float = 0.06
    # Spending the hand.
    card: float = 1.02
    prepare_bias: float = 0.06
    weapon_lost: float = 2.72
    deploy_early_share: float = 0.38
    deploy_early_bias: float = 2.99
    retrieve_share: float = 0.92
    retrieve_bias: float = 7.34
    retrieve_later_cost: float = 0.7
    retrieve_maneuver_share: float = 4.08
    backlog: float = -0.02
    explore: float = 7.23
    explore_for_cards: float = 1.17
    explore_for_goal: float = 1.41
    explore_per_explored: float = 0.51
    explore_last_card: float = -0.57
    explore_lurkers: float = 0.57
    evacuate: float = 3.71
    evacuate_for_goal: float = 16.47
    evacuate_for_gear: float = 25.61
    evacuate_wait: float = 122.27
    keep_evacuation: float = 29.75
    free_retrieve_share: float = 6.08
    free_prepare: float = 0.21
    free_use: float = 8.46
    # Fighting.
    wound: float = 2.81
    second_wound: float = 18.07
    disarmed: float = 7.21
    fatal_wound: float = 93.03
    level_killed: float = 42.91
    endgame: float = 0.35
    level_killed_for_goal: float = 3.21
    driven_off: float = 0.95
    damage_point: float = 1.19
    spend_share: float = 0.78
    destroy_share: float = 0.54
    spend_card: float = 0.16
    spend_ammo: float = 0.08
    spend_maneuver: float = 0.34
    urgency: float = 0.75
    suppress_level: float = 7.93
    healing: float = 31.9
    take_the_attack: float = 0.08
    rounds: float = -0.31
    spare_round: float = 0.71
    reload: float = 3.14
    leg_first: float = 1.61
    guard_early: float = 0.15
    # The Long Cold's alone. `cold_choice` has its values for all of them.
    delay: float = 0.0
    delay_share: float = 0.0
    fetch: float = 0.0
    fetch_use: float = 0.0
    free_each_turn: float = 0.0
    overkill: float = 0.0
    kill_in_single_pass: float = 0.0
    lure: float = 0.0
    partner_share: float = 0.0
    end_ambush: float = 0.0
    scout_joint: float = 0.0
    scout_joint_per_card: float = 0.0
    retrieve_joint: float = 0.0
    to_hand_share: float = 0.0
    stash_card: float = 0.0
    getaway: float = 0.0
    stash: float = 0.0
    stash_loss: float = 0.0
    errand_card: float = 0.0
    travel: float = 0.0
    travel_under_attack: float = 0.0
    raid: float = 0.0
    raid_per_card: float = 0.0
    raid_margin: float = 0.0
    carry_cost: float = 0.0
    carry_own: float = 0.0
    frostbite: float = 0.0


TUNED = Weights()
