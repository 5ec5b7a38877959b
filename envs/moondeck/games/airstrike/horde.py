"""The Zombie turn."""

from moondeck.authoring import NOBODY, below, count, lowest, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import (
    again,
    agrees,
    ask,
    ask_plainly,
    d6,
    pick,
    plan,
    plan_step,
    plan_window,
    tell,
    win,
)
from moondeck.games.airstrike.areas import NOWHERE, first, keep, kept, only, rest, size, some, without
from moondeck.games.airstrike.cards import retire, take_from_hand
from moondeck.games.airstrike.figures import (
    ORDINARY,
    hero_spaces,
    in_pool,
    put_zombies,
    remove_zombie,
    zombie_label,
    zombie_menu,
    zombie_named,
    zombies_in,
)
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.paths import next_to, zombie_reach
from moondeck.games.airstrike.revisions import MAY_SPAWN
from moondeck.games.airstrike.sizes import HAND_SIZE, POOL, TEAM, TURNS, ZOMBIES
from moondeck.games.airstrike.state import TOWN_DESTROYED, State, Step
from moondeck.games.airstrike.tables import Moment, Tables

FIRST_CALL = 0  # a task's `amount`, until it has begun


@rule
def begin_turn(s: State, side: int) -> None:
    s.side, s.sheltered, s.held, s.risen, s.unmoved = side, 0, 0, 0, 0
    for hero in range(TEAM):
        s.heroes[hero].extra_dice = 0


@rule
def zombie_turn(s: State, t: Tables) -> None:
    s.turn = s.turn - 1 if s.turn else TURNS
    if s.turn == 0:
        win(s, t, ZOMBIES, TOWN_DESTROYED)
        return
    begin_turn(s, ZOMBIES)
    s.cornered = False
    tell(s, Happening.ZOMBIE_TURN, s.turn, 0, 0)
    plan_step(s, Step.HERO_TURN)
    plan_window(s, t, Moment.ZOMBIE_END, NOBODY)
    plan_step(s, Step.SPAWN)
    plan_step(s, Step.ASSIGN)
    plan_step(s, Step.MOVE_HORDE)
    plan_window(s, t, Moment.BEFORE_MOVE, NOBODY)
    plan_window(s, t, Moment.ZOMBIE_START, NOBODY)
    plan_step(s, Step.REFILL)
    plan_step(s, Step.DISCARD)
    if s.turn <= t.airstrikes:
        plan_step(s, Step.STRIKE)


@rule
def discard(s: State, t: Tables) -> None:
    """Down to the hand size, and then one more if they like."""
    seat = t.hero_players
    surplus = count(s.hands[seat]) > HAND_SIZE
    if not s.answered and s.hands[seat]:
        ask_plainly(s, seat, not surplus)
    elif s.answered and s.move == Move.DISCARD:
        retire(s, ZOMBIES, take_from_hand(s, t, seat, s.index))
        tell(s, Happening.DISCARDS, s.index, ZOMBIES, 0)
        if surplus:
            again(s)


@rule
def refill(s: State, t: Tables) -> None:
    wanted = HAND_SIZE - count(s.hands[t.hero_players])
    if wanted > 0:
        plan(s, Step.ZOMBIE_DRAW, NOBODY, 0, wanted)


@rule
def mobile(s: State) -> int:
    return s.walking & ~s.held & ~zombies_in(s, hero_spaces(s, s.standing))


@rule
def move_horde(s: State, t: Tables) -> None:
    """The hungry go first. Then the player picks zombies until all have moved, or passes for the rest."""
    if s.task.amount == FIRST_CALL:
        s.unmoved, s.task.amount = s.walking, 1
    s.unmoved &= mobile(s)
    hungry = s.unmoved & zombies_in(s, next_to(t.adjacent, hero_spaces(s, s.standing)))
    if hungry:
        again(s)
        plan_walk(s, lowest(hungry), 1)
    elif s.answered and s.move == Move.ZOMBIE:
        again(s)
        zombie = zombie_named(s, s.unmoved, s.index)
        steps = 1 if zombie < POOL else 1 + below(s.core.rng, 3)
        if zombie >= POOL:
            tell(s, Happening.WALK_ROLL, steps, zombie_label(s, zombie), 0)
        plan_walk(s, zombie, steps)
    elif s.unmoved and not s.answered:
        ask(s, t.hero_players, Move.ZOMBIE, zombie_menu(s, s.unmoved), True)
        s.moment = Moment.MOVING
    else:
        s.unmoved = 0


@rule
def plan_advance(s: State, zombies: int) -> None:
    tell(s, Happening.ADVANCE, zombies, 0, 0)
    s.unmoved = mobile(s)
    plan(s, Step.ADVANCE, NOBODY, 0, zombies)


@rule
def advance(s: State, t: Tables) -> None:
    """Up to `amount` different zombies take an extra step."""
    index = pick(s, t.hero_players, Move.ZOMBIE, zombie_menu(s, s.unmoved if s.task.amount else 0), True)
    if index != NOBODY:
        again(s).amount -= 1
        plan_walk(s, zombie_named(s, s.unmoved, index), 1)
    elif not s.asking:
        s.unmoved = 0
        tell(s, Happening.ADVANCE_ENDS, 0, 0, 0)


@rule
def plan_walk(s: State, zombie: int, steps: int) -> None:
    s.unmoved &= ~(1 << zombie)
    plan(s, Step.WALK, NOBODY, zombie, steps)


@rule
def walk(s: State, t: Tables) -> None:
    zombie = s.task.what
    start = s.zombies[zombie].space
    space = pick(s, t.hero_players, Move.SPACE, zombie_reach(s, t, start, s.task.amount), False)
    if space != NOBODY and space != start:
        tell(s, Happening.WALKS, 0, zombie_label(s, zombie), space)
        s.zombies[zombie].space = space


@rule
def spawn_roll(s: State, dice: int) -> int:
    roll = 0
    for _ in range(dice):
        roll += d6(s)
    tell(s, Happening.SPAWN_ROLL, roll, 0, 0)
    return roll


@rule
def offer_spawn(s: State, t: Tables) -> None:
    """Zombies that stay in the pool are there for cards that need some. At set-up there is no choice."""
    optional = s.turn > 0 and in_pool(s) > 0 and t.limits.revision >= MAY_SPAWN
    if not optional or agrees(s, t.hero_players):
        spawn(s, spawn_roll(s, 1 if s.turn else 2))
    elif not s.asking:
        tell(s, Happening.NO_SPAWN, 0, 0, 0)


@rule
def spawn(s: State, wanted: int) -> None:
    """Evenly over the pits. Every layout has some outdoors, where no strike removes them."""
    pits = kept(s.pits)
    if wanted > in_pool(s):
        tell(s, Happening.POOL_SHORT, in_pool(s), 0, 0)
    each, left_over = divmod(min(wanted, in_pool(s)), size(pits))
    keep(s.pits_left, pits)
    plan(s, Step.LEFT_OVER, NOBODY, 0, left_over)
    while some(pits):
        put_zombies(s, first(pits), each)
        pits = rest(pits)


@rule
def place_left_over(s: State, t: Tables) -> None:
    space = pick(s, t.hero_players, Move.SPACE, kept(s.pits_left) if s.task.amount else NOWHERE, False)
    if space != NOBODY:
        put_zombies(s, space, 1)
        keep(s.pits_left, without(kept(s.pits_left), only(space)))
        again(s).amount -= 1


@rule
def lift(s: State, t: Tables) -> None:
    """While the pool is short of `amount`, zombies may come off the board to be spawned again."""
    zombies = s.walking & ORDINARY if in_pool(s) < s.task.amount else 0
    index = pick(s, t.hero_players, Move.ZOMBIE, zombie_menu(s, zombies), True)
    if index != NOBODY:
        tell(s, Happening.LIFTED, 0, index, 0)
        remove_zombie(s, zombie_named(s, zombies, index))
        again(s)
    elif not s.asking:
        spawn(s, s.task.amount)
