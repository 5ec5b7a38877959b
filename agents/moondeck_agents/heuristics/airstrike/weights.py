"""The heuristics' numbers, in units of about one turn of a hero."""

from typing import NamedTuple


class HeroWeights(NamedTuple):
    # Where to stand.
    carrier_step: float = 0.45
    on_corner: float = 0.8
    rival_corner: float = 0.2
    search_step: float = 0.25
    in_building: float = 0.6
    counter_step: float = 0.1
    centre_step: float = 0.04
    gather_step: float = 0.25
    last_step: float = 1.5
    # What harm costs.
    wound: float = 1.0
    wound_of_two: float = 1.6
    last_wound: float = 4.0
    last_hero: float = 2.0
    carrier_risk: float = 0.3
    zombie_here: float = 2.0
    zombie_adjacent: float = 1.2
    zombie_near: float = 0.15
    blast: float = 1.0
    kill: float = 0.5
    shot: float = 0.25
    # Move Actions.
    search: float = 1.0
    idle_search: float = 0.3
    carrier_search: float = 0.3
    reveal: float = 4.0
    place: float = 4.0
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
