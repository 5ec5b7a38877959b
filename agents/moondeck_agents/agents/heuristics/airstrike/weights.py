"""The heuristics' numbers, as `benchmarks/tune_airstrike.py` fits them."""

from typing import NamedTuple


class HeroWeights(NamedTuple):
    # Where to stand.
    carrier_step: float = 1.03
    on_corner: float = 3.7
    rival_corner: float = 2.84
    guarded_corner: float = 0.07
    carrier_indoors: float = 0.36
    search_step: float = -0.04
    in_building: float = 1.96
    counter_step: float = 0.21
    centre_step: float = 0.35
    gather_step: float = 0.02
    gathered: float = 0.35
    last_step: float = 2.51
    # The fights and wounds that a space risks, and their cost.
    zombie_here: float = 4.39
    zombie_adjacent: float = 2.24
    zombie_near: float = 0.68
    stay_adjacent: float = 1.93
    stay_near: float = 0.39
    blast: float = 0.42
    scratch: float = 1.15
    death: float = 1.52
    later_death: float = 0.34
    lost_flare: float = 0.76
    late_caution: float = 0.06
    # What a wound costs in a fight.
    wound: float = 1.13
    wound_of_two: float = 1.53
    last_wound: float = 5.81
    last_hero: float = 5.02
    carrier_risk: float = 0.13
    kill: float = 0.27
    shot: float = 0.0
    # Move Actions.
    search: float = 4.23
    idle_search: float = 2.33
    carrier_search: float = 1.09
    reveal: float = 0.69
    idle_reveal: float = 0.17
    place: float = 17.89
    rest: float = 0.33
    pick_up: float = 0.4
    relay: float = 1.3
    # What it takes to spend something.
    card: float = 0.51
    flexible_card: float = 1.56
    breaking: float = 0.52
    heal_all: float = 3.33
    threat: float = 0.82
    prayer: float = 5.01


class ZombieWeights(NamedTuple):
    hero_step: float = 1.85
    carrier_step: float = 0.01
    weak_step: float = 0.37
    corner_step: float = 0.61
    centre_step: float = -0.07
    beside_hero: float = 0.73
    crowding: float = 0.38
    blast: float = 0.94
    # What harm is worth.
    wound: float = 2.76
    wound_of_two: float = 5.51
    last_wound: float = 17.31
    carrier: float = -0.54
    own_loss: float = 0.08
    # What it takes to play or discard a card.
    fight_card: float = 0.47
    shamble: float = 0.28
    advance: float = 0.23
    corner: float = 0.26
    discard: float = 1.28


HERO_WEIGHTS, ZOMBIE_WEIGHTS = HeroWeights(), ZombieWeights()
