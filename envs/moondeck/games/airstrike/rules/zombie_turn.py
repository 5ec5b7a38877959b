"""The Zombie turn: their cards, their moves and spawning."""

from moondeck.authoring import NOBODY, below, count, lowest, rule
from ..content.areas import NOWHERE, first, only, rest, size, some, store, stored, without
from ..content.sizes import HAND_SIZE, POOL, TURNS, ZOMBIES
from ..content.tables import Moment, Tables
from . import cards, dice, figures, paths, revisions, sides
from .actions import Move
from .events import EventKind, tell
from .questions import agrees, ask, ask_plainly, pick
from .state import State, TaskKind
from .tasks import push, push_again, push_plain, push_window

FIRST_CALL = 0  # the `amount` of a MOVE_HORDE task that has not begun


@rule
def begin(s: State, t: Tables) -> None:
    """Advance the sun track, and push the turn's parts, the last first."""
    s.turn = s.turn - 1 if s.turn else TURNS
    if s.turn == 0:
        sides.win(s, t, ZOMBIES, sides.TOWN_DESTROYED)
        return
    sides.begin_turn(s, ZOMBIES)
    s.cornered = False
    push_plain(s, TaskKind.HERO_TURN)
    push_window(s, t, Moment.ZOMBIE_END, NOBODY)
    push_plain(s, TaskKind.SPAWN)
    push_plain(s, TaskKind.ASSIGN)
    push_plain(s, TaskKind.MOVE_HORDE)
    push_window(s, t, Moment.BEFORE_MOVE, NOBODY)
    push_window(s, t, Moment.ZOMBIE_START, NOBODY)
    push_plain(s, TaskKind.REFILL)
    push_plain(s, TaskKind.DISCARD)
    if s.turn <= t.airstrikes:
        push_plain(s, TaskKind.STRIKE)


@rule
def discard(s: State, t: Tables) -> None:
    """The zombies discard down to the hand size, and then one more card if they like."""
    seat = t.hero_players
    surplus = count(s.hands[seat]) > HAND_SIZE
    if not s.answered and s.hands[seat]:
        ask_plainly(s, seat, not surplus)
    elif s.answered and s.move == Move.DISCARD:
        cards.retire(s, ZOMBIES, cards.take_from_hand(s, t, seat, s.index))
        tell(s, EventKind.DISCARDS, s.index, ZOMBIES, 0)
        if surplus:
            push_again(s)


@rule
def refill(s: State, t: Tables) -> None:
    wanted = HAND_SIZE - count(s.hands[t.hero_players])
    if wanted > 0:
        push(s, TaskKind.ZOMBIE_DRAW, NOBODY, 0, wanted)


@rule
def move_horde(s: State, t: Tables) -> None:
    """Zombies next to a hero step first. Then the seat picks others until all have moved, or passes for the rest."""
    if s.task.amount == FIRST_CALL:
        s.unmoved, s.task.amount = s.walking, 1
    s.unmoved &= figures.mobile(s)
    hungry = s.unmoved & figures.zombies_in(s, paths.next_to(t, figures.spaces_of(s.heroes, s.standing)))
    if hungry:
        push_again(s)
        push_walk(s, lowest(hungry), 1)
    elif s.answered and s.move == Move.ZOMBIE:
        push_again(s)
        zombie = figures.zombie_named(s, s.unmoved, s.index)
        steps = 1 if zombie < POOL else 1 + below(s.core.rng, 3)
        if zombie >= POOL:
            tell(s, EventKind.WALK_ROLL, steps, figures.zombie_label(s, zombie), 0)
        push_walk(s, zombie, steps)
    elif s.unmoved and not s.answered:
        ask(s, t.hero_players, Move.ZOMBIE, figures.zombie_answers(s, s.unmoved), True)
        s.moment = Moment.MOVING
    else:
        s.unmoved = 0


@rule
def push_advance(s: State, zombies: int) -> None:
    tell(s, EventKind.ADVANCE, zombies, 0, 0)
    s.unmoved = figures.mobile(s)
    push(s, TaskKind.ADVANCE, NOBODY, 0, zombies)


@rule
def advance(s: State, t: Tables) -> None:
    """Up to `amount` different zombies take an extra step."""
    index = pick(s, t.hero_players, Move.ZOMBIE, figures.zombie_answers(s, s.unmoved if s.task.amount else 0), True)
    if index != NOBODY:
        push_again(s).amount -= 1
        push_walk(s, figures.zombie_named(s, s.unmoved, index), 1)
    elif not s.asking:
        s.unmoved = 0
        tell(s, EventKind.ADVANCE_ENDS, 0, 0, 0)


@rule
def push_walk(s: State, zombie: int, steps: int) -> None:
    s.unmoved &= ~(1 << zombie)
    push(s, TaskKind.WALK, NOBODY, zombie, steps)


@rule
def walk(s: State, t: Tables) -> None:
    """The zombie `what` goes up to `amount` spaces."""
    zombie = s.task.what
    start = s.zombies[zombie].space
    space = pick(s, t.hero_players, Move.SPACE, paths.zombie_reach(s, t, start, s.task.amount), False)
    if space != NOBODY and space != start:
        tell(s, EventKind.WALKS, 0, figures.zombie_label(s, zombie), space)
        s.zombies[zombie].space = space


@rule
def spawn_roll(s: State, rolls: int) -> int:
    roll = 0
    for _ in range(rolls):
        roll += dice.d6(s)
    tell(s, EventKind.SPAWN_ROLL, roll, 0, 0)
    return roll


@rule
def offer_spawn(s: State, t: Tables) -> None:
    """The zombies may decline, to keep the pool for cards that need it. At set-up there is no choice."""
    optional = s.turn > 0 and figures.in_pool(s) > 0 and t.limits.revision >= revisions.MAY_SPAWN
    if not optional or agrees(s, t.hero_players):
        spawn(s, spawn_roll(s, 1 if s.turn else 2))
    elif not s.asking:
        tell(s, EventKind.NO_SPAWN, 0, 0, 0)


@rule
def spawn(s: State, wanted: int) -> None:
    """Spread new zombies evenly over the pits. Every layout has some pits outdoors, where no strike removes them."""
    pits = stored(s.pits)
    if wanted > figures.in_pool(s):
        tell(s, EventKind.POOL_SHORT, figures.in_pool(s), 0, 0)
    each, left_over = divmod(min(wanted, figures.in_pool(s)), size(pits))
    store(s.pits_left, pits)
    push(s, TaskKind.LEFT_OVER, NOBODY, 0, left_over)
    while some(pits):
        figures.put_zombies(s, first(pits), each)
        pits = rest(pits)


@rule
def place_left_over(s: State, t: Tables) -> None:
    space = pick(s, t.hero_players, Move.SPACE, stored(s.pits_left) if s.task.amount else NOWHERE, False)
    if space != NOBODY:
        figures.put_zombies(s, space, 1)
        store(s.pits_left, without(stored(s.pits_left), only(space)))
        push_again(s).amount -= 1


@rule
def lift(s: State, t: Tables) -> None:
    """While the pool is short of `amount`, zombies may come off the board to be spawned again."""
    zombies = s.walking & figures.ORDINARY if figures.in_pool(s) < s.task.amount else 0
    index = pick(s, t.hero_players, Move.ZOMBIE, figures.zombie_answers(s, zombies), True)
    if index != NOBODY:
        tell(s, EventKind.LIFTED, 0, index, 0)
        figures.remove_zombie(s, figures.zombie_named(s, zombies, index))
        push_again(s)
    elif not s.asking:
        spawn(s, s.task.amount)
