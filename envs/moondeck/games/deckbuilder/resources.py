"""Turning up the area deck, and saving people."""

from moondeck.authoring import NOBODY, has, rule
from moondeck.games.deckbuilder.enemies import MAX_TALLY, engage
from moondeck.games.deckbuilder.frames import require
from moondeck.games.deckbuilder.goals import cards_in_terms
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.piles import insert, take_top
from moondeck.games.deckbuilder.state import TOP, Happening, Seat, State
from moondeck.games.deckbuilder.tables import ANY, ENEMY, Measure, Mission, Tables, Task
from moondeck.games.deckbuilder.zones import (
    arrive,
    card_at,
    destroy_prepared,
    discard_prepared,
    give_face,
    is_a,
    leave_play,
    tell,
    tell_more,
    tell_numbers,
)


@rule
def turn_up(s: State, t: Tables, p: Seat) -> int:
    """The area deck's next player card, or NOBODY. Enemies on the way enter the enemy area."""
    while p.area.size:
        slot = take_top(p.area)
        if not is_a(p, slot, ENEMY):
            return slot
        tell(s, p, Happening.AMBUSHED, slot)
        engage(t, p, slot)
    return NOBODY


@rule
def explore(s: State, t: Tables, p: Seat) -> None:
    slot = turn_up(s, t, p)
    if slot != NOBODY:
        p.explored |= 1 << slot
        tell(s, p, Happening.EXPLORED, slot)


@rule
def retrieve_top(s: State, t: Tables, p: Seat) -> None:
    slot = turn_up(s, t, p)
    if slot != NOBODY:
        arrive(s, t, p, slot)


@rule
def bury(s: State, p: Seat, slot: int, where: int) -> None:
    tell_more(s, p, Happening.BURIED, slot, where)
    leave_play(s, p, slot)
    insert(p.area, slot, 0 if where == TOP else ANY)


@rule
def count_saved(s: State, p: Seat, people: int) -> None:
    p.saved = min(p.saved + people, MAX_TALLY)
    tell_numbers(s, Happening.COUNTED, people, p.saved)


@rule
def relapse(s: State, mission: Mission, p: Seat, slot: int) -> None:
    """A cured enemy that leaves play goes back to its pile."""
    leave_play(s, p, slot)
    give_face(mission, p, slot, mission.faces[slot])
    p.legion |= 1 << slot


@hooks.optional
def save(s: State, t: Tables, p: Seat, slot: int) -> int:
    """Returns the rewards to choose. A card that the goal wants rescued just counts as saved."""
    mission, card = t.missions[s.mission], card_at(t, p, slot)
    was_cured = p.faces[slot] == t.cured_face
    is_the_goal = has(cards_in_terms(mission, p, Measure.RESCUED, 1), slot)
    tell_more(s, p, Happening.SAVED, slot, was_cured)
    if was_cured:
        relapse(s, mission, p, slot)
    elif card.destroyed_when_saved:
        destroy_prepared(s, p, slot)
    else:
        discard_prepared(s, p, slot)
    p.rescued |= 1 << slot
    if mission.saving_destroys_weapon:
        require(s, Task.DESTROY_WEAPON, slot, 1)
    if is_the_goal:
        count_saved(s, p, card.saves)
        return 0
    return card.saves
