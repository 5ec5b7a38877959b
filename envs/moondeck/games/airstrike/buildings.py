"""Random Buildings, and what is put in them."""

from moondeck.authoring import NOBODY, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import LEADER, again, d6, has, menu_of, owner, pick, plan, tell
from moondeck.games.airstrike.areas import either, first, kept, only, rest, size, some, without
from moondeck.games.airstrike.cards import retire
from moondeck.games.airstrike.figures import hero_spaces, in_pool, put_zombies, who, zombie_spaces
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.lasting import begin_lasting
from moondeck.games.airstrike.revisions import SIX_COUNTERS
from moondeck.games.airstrike.sizes import BUILDINGS, HEROES, MIDDLE, TEAM, ZOMBIES
from moondeck.games.airstrike.state import Errand, State, Step
from moondeck.games.airstrike.tables import Does, Tables
from moondeck.games.airstrike.town import building_at, squares, with_counters

HEROES_CHOICE, ZOMBIES_CHOICE = BUILDINGS + HEROES, BUILDINGS + ZOMBIES


@rule
def random_building(s: State, t: Tables, allowed: int) -> int:
    """One of those allowed, or a side's choice. For any other, both dice are rolled again."""
    while True:
        roll = d6(s)
        if roll == 1 or roll == 6:
            return HEROES_CHOICE if roll == 1 else ZOMBIES_CHOICE
        building = t.boards[s.boards[roll - 2]].building_by_roll[d6(s) - 1]
        if has(allowed, building):
            return building


@rule
def _allowed(s: State, t: Tables) -> int:
    errand, allowed = s.task.what, int(s.buildings)
    if errand == Errand.NEW_PIT:
        for building in range(BUILDINGS):
            if has(allowed, building) and not some(without(squares(s, t, building), kept(s.pits))):
                allowed ^= 1 << building
        return allowed
    allowed &= ~s.taken & ~(0 if errand == Errand.NEW_HERO else with_counters(s))
    if errand != Errand.FIRST_COUNTER:
        return allowed
    empty = allowed
    for hero in range(TEAM):
        building = building_at(s, s.heroes[hero].space)
        if building != NOBODY:
            empty &= ~(1 << building)
    # Only a team that the options name can leave too few buildings empty.
    return empty if empty or t.limits.revision < SIX_COUNTERS else allowed


@rule
def roll_building(s: State, t: Tables) -> None:
    """`what` is the errand. It concerns the task's hero or card, or the counter in `amount`."""
    allowed = _allowed(s, t)
    building = random_building(s, t, allowed) if allowed else NOBODY
    if building in (HEROES_CHOICE, ZOMBIES_CHOICE):
        tell(s, Happening.CHOICE, 0, building - BUILDINGS, 0)
        task = again(s)
        task.step, task.target = Step.CHOOSE_BUILDING, building - BUILDINGS
    else:
        _run_errand(s, t, building)


@rule
def choose_building(s: State, t: Tables) -> None:
    seat = LEADER if s.task.target == HEROES else t.hero_players
    building = pick(s, seat, Move.BUILDING, menu_of(_allowed(s, t)), False)
    if building != NOBODY:
        _run_errand(s, t, building)


@rule
def _run_errand(s: State, t: Tables, building: int) -> None:
    task = s.task
    if task.what == Errand.NEW_HERO:
        plan(s, Step.ENTER, task.hero, building, 0)
    elif task.what <= Errand.COUNTER:
        s.counter_at[task.amount] = building
        placed = Happening.COUNTER if task.what == Errand.FIRST_COUNTER else Happening.COUNTER_MOVES
        tell(s, Happening.COUNTER_LOST if building == NOBODY else placed, 0, 0, building)
    elif building == NOBODY:
        tell(s, Happening.NO_EFFECT, t.kind_of[ZOMBIES][task.card], 0, 0)
        retire(s, ZOMBIES, task.card)
    elif task.what == Errand.NEW_PIT:
        plan(s, Step.PLACE_PIT, NOBODY, building, 0).card = task.card
    else:
        tell(s, Happening.TAKEN_OVER, 0, 0, building)
        begin_lasting(s, task.card, Does.TAKE_OVER, building)
        plan(s, Step.FILL, NOBODY, building, 0)


@rule
def enter(s: State, t: Tables) -> None:
    """A hero comes onto the table, in the place `what` or else in the middle."""
    hero, place = s.task.hero, s.task.what
    space = pick(s, owner(t, hero), Move.SPACE, only(MIDDLE) if place == NOBODY else squares(s, t, place), False)
    if space != NOBODY:
        s.heroes[hero].space = space
        s.standing |= 1 << hero
        tell(s, Happening.ENTERS, 0, who(s, hero), space)


@rule
def place_pit(s: State, t: Tables) -> None:
    space = pick(s, t.hero_players, Move.SPACE, without(squares(s, t, s.task.what), kept(s.pits)), False)
    if space != NOBODY:
        begin_lasting(s, s.task.card, Does.NEW_PIT, space)
        tell(s, Happening.PIT, 0, 0, space)


@rule
def fill(s: State, t: Tables) -> None:
    """A zombie in each empty space. They wait a turn to move."""
    empty = without(squares(s, t, s.task.what), either(hero_spaces(s, s.standing), zombie_spaces(s, s.walking)))
    if size(empty) <= in_pool(s):
        while some(empty):
            s.held |= put_zombies(s, first(empty), 1)
            empty = rest(empty)
    elif in_pool(s):
        space = pick(s, t.hero_players, Move.SPACE, empty, False)
        if space != NOBODY:
            s.held |= put_zombies(s, space, 1)
            again(s)
    else:
        tell(s, Happening.POOL_SHORT, 0, 0, 0)
