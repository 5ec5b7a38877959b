"""Spreading a seat's cards over the table."""

from moondeck.authoring import NOBODY, has, lowest, rule
from ..content.tables import ENEMY, LEVELS, OF_LEVEL, Mission, Tables
from .enemies import take_from_enemy_pile
from .piles import insert, shuffle_into, stack
from .state import Seat, State
from .tasks import CardQuestion, TaskKind, require


@rule
def spread(s: State, mission: Mission, p: Seat, cards: int, deck: int, enemies: int) -> None:
    """Put all these cards on the table. The prepared, unprepared and explored sets come holding what belongs there."""
    p.prepared &= cards
    free = cards & ~p.prepared & ~deck
    p.enemy_pile, p.unprepared = free & p.sorts[ENEMY], free & p.unprepared
    area = free & ~p.enemy_pile & ~p.unprepared
    p.explored &= area
    for level in range(1, LEVELS + 1):  # the enemies that the mission hides in the area deck
        area |= take_of_level(p, level, mission.enemies_in_area[level - 1])
    stack(p.area, area & ~p.explored)
    p.first_area = p.area.size
    shuffle_into(s.core.rng, p.deck, cards & deck | take_from_enemy_pile(p, enemies))
    require(s, TaskKind.BEGIN, NOBODY, 1)
    require(s, CardQuestion.PICK_WEAPON, NOBODY, mission.pick_weapons)
    require(s, CardQuestion.PICK_EXPLORED, NOBODY, mission.pick_explored)


@rule
def take_of_level(p: Seat, level: int, wanted: int) -> int:
    """Take enemies from their pile, as far as it has them."""
    taken = 0
    for _ in range(wanted):
        cards = p.enemy_pile & p.sorts[OF_LEVEL + level - 1]
        taken |= cards & -cards
        p.enemy_pile &= ~taken
    return taken


@rule
def shuffle_area(s: State, t: Tables, p: Seat) -> None:
    """Shuffle the area deck, and put in it the cards that have a fixed place."""
    mission, placed = t.missions[s.mission], 0
    for slot in range(t.slot_count):
        if mission.placed[slot] and p.faces[slot] == mission.faces[slot] and has(p.area.members, slot):
            placed |= 1 << slot
    shuffle_into(s.core.rng, p.area, p.area.members ^ placed)
    while placed:
        slot = highest_placed(mission, placed)
        insert(p.area, slot, mission.placed[slot] - 1)
        placed ^= 1 << slot


@rule
def highest_placed(mission: Mission, cards: int) -> int:
    """Putting this one in first leaves the places of the others right."""
    best = lowest(cards)
    while cards:
        if mission.placed[lowest(cards)] < mission.placed[best]:
            best = lowest(cards)
        cards &= cards - 1
    return best
