"""The stack of what remains to be done, asking a seat, and telling the table.

A task that needs a choice asks for it before it changes anything, and is run again with the answer.
"""

from moondeck.authoring import EVERYONE, NOBODY, below, finish, note, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.areas import NOWHERE, Area, first, keep, size, some
from moondeck.games.airstrike.sizes import HEROES, MAX_SEATS, TEAM, ZOMBIES
from moondeck.games.airstrike.state import MAX_TASKS, State, Step, Task
from moondeck.games.airstrike.tables import Moment, Tables

LEADER = 0  # the seat that makes the choices of the heroes as a team
ALL_SEATS = (1 << MAX_SEATS) - 1


@rule
def has(members: int, member: int) -> bool:
    """Unlike the engine's, it takes NOBODY, who is in no set."""
    return member < 63 and members >> member & 1 == 1


@rule
def d6(s: State) -> int:
    return 1 + below(s.core.rng, 6)


@rule
def side_of(t: Tables, seat: int) -> int:
    return ZOMBIES if seat == t.hero_players else HEROES


@rule
def seats_of(t: Tables, side: int) -> int:
    return 1 << t.hero_players if side == ZOMBIES else (1 << t.hero_players) - 1


@rule
def owner(t: Tables, hero: int) -> int:
    return hero * t.hero_players // TEAM


@rule
def win(s: State, t: Tables, side: int, ending: int) -> None:
    finish(s.core, ending, seats_of(t, side))


@rule
def tell(s: State, happening: int, subject: int, source: int, target: int) -> None:
    note(s.events, EVERYONE, happening, subject, source, target)


@rule
def plan(s: State, step: Step, hero: int, what: int, amount: int) -> Task:
    """What is planned last is done first."""
    if s.depth == MAX_TASKS:
        raise OverflowError("more tasks than the State has room for")
    task = s.agenda[s.depth]
    s.depth += 1
    task.step, task.hero, task.what, task.amount, task.card, task.target = step, hero, what, amount, NOBODY, NOBODY
    return task


@rule
def plan_step(s: State, step: Step) -> None:
    plan(s, step, NOBODY, 0, 0)


@rule
def copy_task(task: Task, source: Task) -> None:
    task.step, task.hero, task.what = source.step, source.hero, source.what
    task.amount, task.card, task.target = source.amount, source.card, source.target


@rule
def again(s: State) -> Task:
    """Plan the current task once more."""
    task = plan(s, Step.NOTHING, NOBODY, 0, 0)
    copy_task(task, s.task)
    return task


@rule
def plan_window(s: State, t: Tables, moment: Moment, hero: int) -> Task:
    """A chance to use cards and abilities. `amount` has the seats that have not passed, and `target` is asked first."""
    task = plan(s, Step.WINDOW, hero, moment, ALL_SEATS)
    task.target = t.hero_players if moment >= Moment.FIGHT else LEADER if hero == NOBODY else owner(t, hero)
    return task


@rule
def ask(s: State, seat: int, move: Move, menu: Area, may_pass: bool) -> None:
    """The menu is public. `rules.legal` adds what depends on a hand, and any other kinds of move."""
    s.core.player, s.asking, s.move, s.may_pass = seat, True, move, may_pass
    keep(s.menu, menu)


@rule
def ask_plainly(s: State, seat: int, may_pass: bool) -> None:
    ask(s, seat, Move.PASS, NOWHERE, may_pass)


@rule
def pick(s: State, seat: int, move: Move, menu: Area, may_pass: bool) -> int:
    """The seat's choice from the menu. NOBODY if it is empty, if the seat passed, or if it is only now being asked."""
    if s.answered:
        return NOBODY if s.move == Move.PASS else s.index
    if size(menu) == 1 and not may_pass:
        return first(menu)
    if some(menu):
        ask(s, seat, move, menu, may_pass)
    return NOBODY


@rule
def agrees(s: State, seat: int) -> bool:
    """To do what the task allows, by the move YES. False if the seat passed, or if it is only now being asked."""
    return pick(s, seat, Move.YES, menu_of(1), True) != NOBODY


@rule
def menu_of(members: int) -> Area:
    return Area(members, 0)
