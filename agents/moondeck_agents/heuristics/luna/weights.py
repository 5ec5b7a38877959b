"""The heuristic's numbers, in units of about one card from the hand. benchmarks/tune_luna_heuristic.py fits them."""

from typing import NamedTuple


class Weights(NamedTuple):
    # What having a card is worth, by its effects.
    first_damage: float = 1.13
    more_damage: float = 8.06
    lasting_weapon: float = 0.65
    ammo_weapon: float = 0.39
    bashing_share: float = 0.0
    discard_enemy: float = 1.66
    kill_enemy: float = 6.39
    kill_all: float = 0.26
    suppression: float = 0.05
    heal: float = 1.46
    heal_per_wound: float = 3.63
    prevent: float = 4.59
    skill: float = 1.66
    aim: float = 1.85
    aid: float = 6.95
    spare_ammo: float = 8.02
    free_persons: float = 5.32
    person_for_goal: float = 18.76
    person_for_gear: float = 2.06
    wanted: float = 25.34
    wanted_when_near: float = 0.97
    irreplaceable: float = 4.35
    medical_for_goal: float = 303.01
    cure: float = 1.11
    recover: float = 1.16
    recover_for_goal: float = 104.2
    weapon_for_saving: float = 3.16
    no_room_share: float = 0.3
    arms_per_wave: float = 0.36
    # Spending the hand.
    card: float = 0.55
    prepare_bias: float = 0.08
    deploy_bias: float = 0.02
    deploy_early_share: float = 0.56
    deploy_early_bias: float = 1.25
    retrieve_share: float = 1.59
    retrieve_bias: float = 1.07
    retrieve_later_cost: float = 16.16
    retrieve_maneuver_share: float = 3.13
    backlog: float = -0.26
    explore: float = 4.27
    explore_for_cards: float = 0.03
    explore_for_goal: float = 0.15
    explore_per_explored: float = 0.16
    explore_last_card: float = -0.49
    explore_lurkers: float = 0.02
    evacuate: float = 10.21
    evacuate_for_goal: float = 3.68
    evacuate_for_gear: float = 10.45
    evacuate_wait: float = 97.2
    keep_evacuation: float = 38.71
    kit: float = 1.01
    kit_per_save: float = 0.12
    kit_per_card: float = 0.38
    raid_share: float = 7.52
    # Fighting.
    wound: float = 0.25
    second_wound: float = 9.92
    fatal_wound: float = 69.58
    level_killed: float = 48.29
    level_killed_for_goal: float = 1.07
    damage_point: float = 4.23
    spend_share: float = 0.86
    destroy_share: float = 0.48
    spend_card: float = 0.22
    spend_ammo: float = -0.05
    spend_maneuver: float = -0.08
    urgency: float = 0.57
    suppress_level: float = 0.73
    healing: float = 12.57
    goal_use: float = 114.41
    goal_setback: float = 36.57
    gasoline: float = 0.8
    free_use: float = 8.97
    take_the_attack: float = -0.02
    rounds: float = 0.42
    reload: float = 1.23
    leg_first: float = 1.97
    guard_early: float = 0.36


TUNED = Weights()
