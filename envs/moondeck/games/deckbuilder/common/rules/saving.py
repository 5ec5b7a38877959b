"""Saving people, and the rewards for it."""

from moondeck.authoring import has, rule
from ..content.tables import SAVABLE, WEAPON, Measure, Mission, Tables
from . import enemies, goals, zones
from .events import EventKind, tell_more, tell_numbers
from .hooks import hooks
from .state import Seat, State
from .tasks import CardQuestion, require


@hooks.optional
def savable(s: State, t: Tables, p: Seat) -> int:
    """The cards that an effect may save now."""
    if t.missions[s.mission].saving_destroys_weapon and not p.prepared & p.sorts[WEAPON]:
        return 0
    return p.prepared & p.sorts[SAVABLE]


@hooks.optional
def save(s: State, t: Tables, p: Seat, slot: int) -> int:
    """What saving a card does. Returns the rewards to choose: none for one that the goal wants rescued."""
    mission, card = t.missions[s.mission], zones.card_at(t, p, slot)
    was_cured = p.faces[slot] == t.cured_face
    is_the_goal = has(goals.cards_in_terms(mission, p, Measure.RESCUED, 1), slot)
    tell_more(s, p, EventKind.SAVED, slot, was_cured)
    if was_cured:
        relapse(s, mission, p, slot)
    elif card.destroyed_when_saved:
        zones.destroy_prepared(s, p, slot)
    else:
        zones.discard_prepared(s, p, slot)
    p.rescued |= 1 << slot
    if mission.saving_destroys_weapon:
        require(s, CardQuestion.DESTROY_WEAPON, slot, 1)
    if is_the_goal:
        count_saved(s, p, card.saves)
        return 0
    return card.saves


@rule
def count_saved(s: State, p: Seat, people: int) -> None:
    p.saved = min(p.saved + people, enemies.MAX_TALLY)
    p.tally.saved += people
    tell_numbers(s, EventKind.COUNTED, people, p.saved)


@rule
def relapse(s: State, mission: Mission, p: Seat, slot: int) -> None:
    """A cured enemy that leaves play goes back to its pile."""
    zones.leave_play(s, p, slot)
    zones.give_face(mission, p, slot, mission.faces[slot])
    p.enemy_pile |= 1 << slot
