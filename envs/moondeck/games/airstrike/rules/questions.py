"""Asking a seat a question, and what the current question is about, all of which is public.

A task that needs a decision asks before it changes anything, and is performed again with the answer.
"""

from moondeck.authoring import NOBODY, one_of, rule
from ..content.areas import NOWHERE, Area, first, size, some, store
from ..content.sizes import HEROES, ZOMBIES
from ..content.tables import Tables, follows_card
from .actions import Move
from .state import State, TaskKind
from .tasks import top

is_moving = one_of(TaskKind.MOVE_ACTION, TaskKind.FIGHT_THROUGH, TaskKind.CARRY_ON)  # a hero, who has `s.roll` to go
_counts = one_of(TaskKind.ADVANCE, TaskKind.WALK, TaskKind.LEFT_OVER, TaskKind.LIFT, TaskKind.RECYCLE)


@rule
def as_answers(members: int) -> Area:
    return Area(members, 0)


@rule
def ask(s: State, seat: int, move: Move, answers: Area, may_pass: bool) -> None:
    """The answers given here are public. `flow.legal` adds those that depend on a hand, and other kinds of move."""
    s.core.player, s.asking, s.move, s.may_pass = seat, True, move, may_pass
    store(s.answers, answers)


@rule
def ask_plainly(s: State, seat: int, may_pass: bool) -> None:
    """Ask a question whose answers all come from `flow.legal`."""
    ask(s, seat, Move.PASS, NOWHERE, may_pass)


@rule
def pick(s: State, seat: int, move: Move, answers: Area, may_pass: bool) -> int:
    """The index that the seat chooses. A single answer is taken without asking.

    NOBODY if there are no answers, if the seat passed, or if it is only now being asked, which `s.asking` then tells.
    """
    if s.answered:
        return NOBODY if s.move == Move.PASS else s.index
    if size(answers) == 1 and not may_pass:
        return first(answers)
    if some(answers):
        ask(s, seat, move, answers, may_pass)
    return NOBODY


@rule
def agrees(s: State, seat: int) -> bool:
    """Whether the seat answers YES to the task's offer. False if it passed, or if it is only now being asked."""
    return pick(s, seat, Move.YES, as_answers(1), True) != NOBODY


@rule
def use_in_question(s: State, t: Tables) -> int:
    """The use that is being aimed or reacted to, or NOBODY."""
    task = s.task
    if task.kind == TaskKind.USER or task.kind == TaskKind.AIM:
        return task.what
    return top(s).what if follows_card(s.moment) else NOBODY


@rule
def kind_in_question(s: State, t: Tables) -> int:
    """The kind of card that the question is about, or NOBODY."""
    task, use = s.task, use_in_question(s, t)
    if use != NOBODY:
        return t.uses[use].kind
    if task.kind == TaskKind.PARTNER:
        return task.what
    if task.card == NOBODY:
        return NOBODY
    return t.kind_of[HEROES if task.kind == TaskKind.WINDOW or task.kind == TaskKind.RECYCLE else ZOMBIES][task.card]


@rule
def zombie_in_question(s: State, t: Tables) -> int:
    kind = s.task.kind
    if kind == TaskKind.WALK or kind == TaskKind.ASSIGN or (kind == TaskKind.PUSH_OUT and s.task.hero == NOBODY):
        return s.task.what
    return NOBODY if s.fight.hero == NOBODY else s.fight.zombie


@rule
def count_in_question(s: State) -> int:
    """How many steps, zombies or cards the task has left."""
    return s.task.amount if _counts(s.task.kind) else 0


@rule
def space_in_question(s: State, t: Tables) -> int:
    """Where the figure stands that the question is about, or NOBODY."""
    zombie = zombie_in_question(s, t)
    if s.task.hero != NOBODY:
        return s.heroes[s.task.hero].space
    return NOBODY if zombie == NOBODY else s.zombies[zombie].space
