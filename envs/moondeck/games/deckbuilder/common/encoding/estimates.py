"""Arithmetic that a player does at a glance, from what is in plain sight. Heuristics use it too."""

from typing import NamedTuple

from moondeck.authoring import count, lowest, rule
from ..content.tables import ACTING, IN_TERM, LEVELS, OF_LEVEL, Cost, Measure, Mission, Tables, When
from ..rules import goals, wounds, zones
from ..rules.abilities import ability_for, strength
from ..rules.hooks import asks_for_enemy, hooks, will_attack
from ..rules.state import Seat, State
from ..rules.tasks import CardQuestion, EnemyQuestion, TaskKind, WordQuestion


class Outcome(NamedTuple):
    """The most that an effect could do to a seat's enemies."""

    stopped: int  # wounds that would not come
    killed: int  # by size
    spare: int  # of its amount


@hooks.optional
def wounds_to_come(p: Seat) -> int:
    """How many wounds a seat takes this turn if nothing is done about its enemies. By default, one for each attack."""
    total = 0
    for place in range(p.enemy_count):
        total += will_attack(p.enemies[place])
    return total


@hooks.required
def outcome_of(p: Seat, effect: int, amount: int) -> Outcome:
    """The most that a seat's effect that `fights` could do to its own enemies."""
    raise NotImplementedError


@hooks.optional
def lacking(mission: Mission, p: Seat, effect: int) -> int:
    """How much the goal still asks of what this effect does."""
    if effect == CardQuestion.SAVE:
        return goals.still_needs(mission, p, Measure.SAVED) + goals.still_needs(mission, p, Measure.RESCUED)
    if effect == WordQuestion.EXPLORE:
        return p.area.size * goals.still_needs(mission, p, Measure.EXPLORED)
    if effect == EnemyQuestion.CURE:
        return goals.still_needs(mission, p, Measure.CURED)
    if effect == EnemyQuestion.KILL_ENEMY or effect == EnemyQuestion.RAM or effect == TaskKind.KILL_ALL:
        return goals.still_needs(mission, p, Measure.KILLED)
    return 0


@rule
def fights(s: State, effect: int) -> bool:
    return asks_for_enemy(s, effect) or effect == TaskKind.KILL_ALL


@rule
def levels_in(p: Seat, cards: int) -> int:
    total = 0
    for level in range(LEVELS):
        total += (level + 1) * count(cards & p.sorts[OF_LEVEL + level])
    return total


@rule
def preventable(t: Tables, p: Seat) -> int:
    """Wounds that need not land this turn."""
    total, cards = int(p.shield), p.prepared & p.sorts[ACTING + When.WOUNDED] & ~p.used
    while cards:
        total += ability_for(zones.card_at(t, p, lowest(cards)), When.WOUNDED).amount
        cards &= cards - 1
    return total


@rule
def survivable(t: Tables, p: Seat) -> int:
    """How many wounds a seat could take this turn, and live."""
    return count(wounds.wound_spaces(t, p) & ~p.wounds) + preventable(t, p)


@rule
def damage_ready(t: Tables, p: Seat) -> int:
    """The damage that the prepared cards could deal, each by its best use, with the ammunition that it has."""
    total, cards = 0, p.prepared & p.sorts[ACTING + When.USED] & ~p.used
    while cards:
        slot, best = lowest(cards), 0
        card = zones.card_at(t, p, slot)
        for k in range(card.ability_count):
            ability = card.abilities[k]
            if ability.when == When.USED and ability.damages:
                times = count(zones.ammo_under(p, slot)) if ability.cost == Cost.AMMO else 1
                best = max(best, strength(t, p, slot, ability) * (min(times, 1) if card.once_a_turn else times))
        total += best
        cards &= cards - 1
    return total


@rule
def is_sole_candidate(mission: Mission, p: Seat, slot: int) -> bool:
    sole = False
    for k in range(mission.term_count):
        sole |= p.sorts[IN_TERM + k] == 1 << slot
    return sole
