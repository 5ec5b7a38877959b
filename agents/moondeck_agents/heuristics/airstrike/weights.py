"""The heuristics' numbers, in units of about one turn of a hero."""

from typing import NamedTuple


class HeroWeights(NamedTuple):
    # Where to stand.
    carrier_step: float = 0.45
    on_corner: float = 1.5
    rival_corner: float = 1.5
    guarded_corner: float = 0.4
    carrier_indoors: float = 0.1
    search_step: float = 0.25
    in_building: float = 0.6
    counter_step: float = 0.07
    centre_step: float = 0.08
    gather_step: float = 0.4
    gathered: float = 0.5
    last_step: float = 1.5
    # The fights and wounds that a space risks, and their cost.
    zombie_here: float = 2.0
    zombie_adjacent: float = 1.2
    zombie_near: float = 0.15
    stay_adjacent: float = 1.5
    stay_near: float = 1.0
    blast: float = 1.0
    scratch: float = 0.3
    death: float = 1.5
    later_death: float = 0.7
    lost_flare: float = 0.5
    late_caution: float = 0.5
    # What a wound costs in a fight.
    wound: float = 1.2
    wound_of_two: float = 1.4
    last_wound: float = 3.0
    last_hero: float = 2.0
    carrier_risk: float = 0.3
    kill: float = 0.5
    shot: float = 0.15
    # Move Actions.
    search: float = 1.7
    idle_search: float = 0.8
    carrier_search: float = 0.3
    reveal: float = 3.5
    idle_reveal: float = 1.0
    place: float = 6.0
    rest: float = 0.3
    pick_up: float = 0.5
    relay: float = 0.5
    # What it takes to spend something.
    card: float = 0.3
    flexible_card: float = 0.6
    breaking: float = 0.8
    heal_all: float = 1.5
    threat: float = 0.7
    prayer: float = 1.5


class ZombieWeights(NamedTuple):
    hero_step: float = 1.0
    carrier_step: float = 0.3
    weak_step: float = 0.3
    corner_step: float = 0.3
    centre_step: float = 0.1
    beside_hero: float = 0.3
    crowding: float = 0.1
    blast: float = 1.0
    # What harm is worth.
    wound: float = 1.0
    wound_of_two: float = 1.6
    last_wound: float = 4.0
    carrier: float = 0.5
    own_loss: float = 0.4
    # What it takes to play or discard a card.
    fight_card: float = 0.2
    shamble: float = 0.5
    advance: float = 0.5
    corner: float = 1.0
    discard: float = 0.5


HERO_WEIGHTS, ZOMBIE_WEIGHTS = HeroWeights(), ZombieWeights()
