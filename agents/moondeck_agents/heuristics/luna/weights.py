"""The heuristic's numbers, in units of about one card from the hand. benchmarks/tune_luna_heuristic.py fits them."""

from typing import NamedTuple


class Weights(NamedTuple):
    # What having a card is worth, by its effects.
    first_damage: float = 2.0
    more_damage: float = 0.8
    lasting_weapon: float = 4.0
    ammo_weapon: float = 2.5
    bashing_share: float = 0.5
    discard_enemy: float = 2.0
    kill_enemy: float = 5.0
    kill_all: float = 6.0
    suppression: float = 0.7
    heal: float = 1.2
    heal_per_wound: float = 1.0
    prevent: float = 1.8
    skill: float = 2.5
    aim: float = 3.0
    aid: float = 1.5
    spare_ammo: float = 1.5
    free_persons: float = 3.0
    person_for_goal: float = 3.0
    person_for_gear: float = 1.8
    wanted: float = 2.0
    wanted_when_near: float = 3.0
    irreplaceable: float = 3.0
    medical_for_goal: float = 4.0
    recover_for_goal: float = 8.0
    weapon_for_saving: float = 1.5
    no_room_share: float = 0.2
    arms_per_wave: float = 0.05
    # Spending the hand.
    card: float = 0.7
    prepare_bias: float = 0.5
    deploy_bias: float = 0.0
    deploy_early_share: float = 0.4
    deploy_early_bias: float = 0.5
    retrieve_share: float = 0.7
    retrieve_bias: float = 0.0
    retrieve_later_cost: float = 0.3
    retrieve_maneuver_share: float = 0.5
    backlog: float = 0.2
    explore: float = 1.0
    explore_for_cards: float = 0.5
    explore_for_goal: float = 1.0
    explore_per_explored: float = 0.05
    explore_last_card: float = 0.3
    explore_lurkers: float = 0.3
    evacuate: float = 1.0
    evacuate_for_goal: float = 3.0
    evacuate_for_gear: float = 1.5
    evacuate_wait: float = 1.0
    gear_waves: float = 0.5
    raid_share: float = 0.8
    # Fighting.
    wound: float = 3.0
    second_wound: float = 5.0
    fatal_wound: float = 20.0
    level_killed: float = 1.0
    level_killed_for_goal: float = 0.5
    damage_point: float = 1.0
    spend_share: float = 0.4
    destroy_share: float = 0.8
    spend_card: float = 0.7
    spend_ammo: float = 0.4
    spend_maneuver: float = 0.3
    urgency: float = 0.7
    suppress_level: float = 1.0
    healing: float = 3.0
    goal_use: float = 6.0
    goal_setback: float = 3.0
    gasoline: float = 1.0
    take_the_attack: float = 2.0
    rounds: float = 3.0
    reload: float = 1.0
    leg_first: float = 0.5
    guard_early: float = 0.5


TUNED = Weights()
