"""The heuristic's numbers, in units of about one card from the hand. benchmarks/tune_luna_heuristic.py fits them."""

from typing import NamedTuple


class Weights(NamedTuple):
    # What having a card is worth, by its effects.
    first_damage: float = 1.9
    more_damage: float = 4.91
    lasting_weapon: float = 0.75
    ammo_weapon: float = 0.65
    bashing_share: float = 0.01
    discard_enemy: float = 1.9
    kill_enemy: float = 2.76
    kill_all: float = 1.29
    suppression: float = 0.3
    heal: float = 0.76
    heal_per_wound: float = 1.65
    prevent: float = 4.48
    skill: float = 1.85
    aim: float = 2.54
    aid: float = 4.18
    spare_ammo: float = 5.23
    free_persons: float = 2.34
    person_for_goal: float = 7.52
    person_for_gear: float = 0.99
    wanted: float = 8.86
    wanted_when_near: float = 2.84
    irreplaceable: float = 3.4
    medical_for_goal: float = 46.5
    cure: float = 2.0
    recover: float = 1.0
    recover_for_goal: float = 13.79
    weapon_for_saving: float = 1.54
    no_room_share: float = 0.37
    arms_per_wave: float = 0.02
    # Spending the hand.
    card: float = 0.52
    prepare_bias: float = 0.03
    deploy_bias: float = -0.03
    deploy_early_share: float = 0.54
    deploy_early_bias: float = 0.37
    retrieve_share: float = 1.18
    retrieve_bias: float = 0.21
    retrieve_later_cost: float = 3.09
    retrieve_maneuver_share: float = 1.96
    backlog: float = 0.04
    explore: float = 2.08
    explore_for_cards: float = 0.2
    explore_for_goal: float = 1.53
    explore_per_explored: float = 0.14
    explore_last_card: float = -0.06
    explore_lurkers: float = 0.12
    evacuate: float = 3.15
    evacuate_for_goal: float = 3.46
    evacuate_for_gear: float = 4.33
    evacuate_wait: float = 10.0
    keep_evacuation: float = 15.0
    kit: float = 9.0  # while it owns fewer cards than this, a save buys a card rather than count
    kit_per_save: float = 0.2
    kit_per_card: float = 2.0
    raid_share: float = 3.23
    # Fighting.
    wound: float = 1.0
    second_wound: float = 4.05
    fatal_wound: float = 19.42
    level_killed: float = 8.1
    level_killed_for_goal: float = 1.06
    damage_point: float = 2.58
    spend_share: float = 0.66
    destroy_share: float = 0.56
    spend_card: float = 0.45
    spend_ammo: float = 0.12
    spend_maneuver: float = 0.16
    urgency: float = 0.49
    suppress_level: float = 1.72
    healing: float = 7.73
    goal_use: float = 12.9
    goal_setback: float = 14.4
    gasoline: float = 0.84
    free_use: float = 8.0
    take_the_attack: float = 0.21
    rounds: float = 0.66
    reload: float = 0.75
    leg_first: float = 1.75
    guard_early: float = 0.56


TUNED = Weights()
