"""Random Buildings, and what is put in them."""

from moondeck.authoring import NOBODY, handles, rule
from ..content.areas import first, only, rest, size, some, stored, union, without
from ..content.sizes import BUILDINGS, HEROES, MIDDLE, TEAM, ZOMBIES
from ..content.tables import Does, Tables
from . import cards, dice, figures, lasting, revisions, sides, town
from .actions import Move
from .events import EventKind, tell
from .questions import as_answers, pick
from .state import Purpose, State, TaskKind, character_of, has
from .tasks import push, push_again

HEROES_CHOICE, ZOMBIES_CHOICE = BUILDINGS + HEROES, BUILDINGS + ZOMBIES  # results of the roll that are no building


@rule
def roll_for_one(s: State, t: Tables, allowed: int) -> int:
    """Roll for one of the allowed buildings, or for a side's choice. For any other, both dice are rolled again."""
    while True:
        roll = dice.d6(s)
        if roll == 1 or roll == 6:
            return HEROES_CHOICE if roll == 1 else ZOMBIES_CHOICE
        building = t.boards[s.boards[roll - 2]].building_by_roll[dice.d6(s) - 1]
        if has(allowed, building):
            return building


@rule
def _allowed(s: State, t: Tables) -> int:
    purpose, allowed = s.task.what, int(s.buildings)
    if purpose == Purpose.NEW_PIT:
        for building in range(BUILDINGS):
            if has(allowed, building) and not some(without(town.squares(s, t, building), stored(s.pits))):
                allowed ^= 1 << building
        return allowed
    allowed &= ~s.taken & ~(0 if purpose == Purpose.NEW_HERO else town.with_counters(s))
    if purpose != Purpose.FIRST_COUNTER:
        return allowed
    empty = allowed
    for hero in range(TEAM):
        building = town.building_at(s, s.heroes[hero].space)
        if building != NOBODY:
            empty &= ~(1 << building)
    # Only a team that the options name can leave too few buildings empty.
    return empty if empty or t.limits.revision < revisions.SIX_COUNTERS else allowed


@rule
def roll_building(s: State, t: Tables) -> None:
    """`what` is the Purpose. The building is for the task's hero or card, or for the counter in `amount`."""
    allowed = _allowed(s, t)
    building = roll_for_one(s, t, allowed) if allowed else NOBODY
    if building in (HEROES_CHOICE, ZOMBIES_CHOICE):
        tell(s, EventKind.CHOICE, 0, building - BUILDINGS, 0)
        task = push_again(s)
        task.kind, task.target = TaskKind.CHOOSE_BUILDING, building - BUILDINGS
    else:
        _use_building(s, t, building)


@rule
def choose_building(s: State, t: Tables) -> None:
    seat = sides.LEADER if s.task.target == HEROES else t.hero_players
    building = pick(s, seat, Move.BUILDING, as_answers(_allowed(s, t)), False)
    if building != NOBODY:
        _use_building(s, t, building)


@rule
@handles(Purpose)
def _use_building(s: State, t: Tables, building: int) -> None:
    """`building` is NOBODY if none was allowed."""
    task = s.task
    match task.what:
        case Purpose.NEW_HERO:
            push(s, TaskKind.ENTER, task.hero, building, 0)
        case Purpose.FIRST_COUNTER | Purpose.COUNTER:
            s.counter_at[task.amount] = building
            placed = EventKind.COUNTER if task.what == Purpose.FIRST_COUNTER else EventKind.COUNTER_MOVES
            tell(s, EventKind.COUNTER_LOST if building == NOBODY else placed, 0, 0, building)
        case Purpose.NEW_PIT | Purpose.TAKE_OVER if building == NOBODY:
            tell(s, EventKind.NO_EFFECT, t.kind_of[ZOMBIES][task.card], 0, 0)
            cards.retire(s, ZOMBIES, task.card)
        case Purpose.NEW_PIT:
            push(s, TaskKind.PLACE_PIT, NOBODY, building, 0).card = task.card
        case Purpose.TAKE_OVER:
            tell(s, EventKind.TAKEN_OVER, 0, 0, building)
            lasting.begin(s, task.card, Does.TAKE_OVER, building)
            push(s, TaskKind.FILL, NOBODY, building, 0)


@rule
def enter(s: State, t: Tables) -> None:
    """A hero comes onto the table, in the place `what` or else in the middle."""
    hero, place = s.task.hero, s.task.what
    spaces = only(MIDDLE) if place == NOBODY else town.squares(s, t, place)
    space = pick(s, sides.owner(t, hero), Move.SPACE, spaces, False)
    if space != NOBODY:
        s.heroes[hero].space = space
        s.standing |= 1 << hero
        tell(s, EventKind.ENTERS, 0, character_of(s, hero), space)


@rule
def place_pit(s: State, t: Tables) -> None:
    space = pick(s, t.hero_players, Move.SPACE, without(town.squares(s, t, s.task.what), stored(s.pits)), False)
    if space != NOBODY:
        lasting.begin(s, s.task.card, Does.NEW_PIT, space)
        tell(s, EventKind.PIT, 0, 0, space)


@rule
def fill(s: State, t: Tables) -> None:
    """Put a zombie in each empty space of the building `what`. If the pool is short, the seat picks the spaces."""
    occupied = union(figures.spaces_of(s.heroes, s.standing), figures.spaces_of(s.zombies, s.walking))
    empty = without(town.squares(s, t, s.task.what), occupied)
    if size(empty) <= figures.in_pool(s):
        while some(empty):
            s.held |= figures.put_zombies(s, first(empty), 1)
            empty = rest(empty)
    elif figures.in_pool(s):
        space = pick(s, t.hero_players, Move.SPACE, empty, False)
        if space != NOBODY:
            s.held |= figures.put_zombies(s, space, 1)
            push_again(s)
    else:
        tell(s, EventKind.POOL_SHORT, 0, 0, 0)
