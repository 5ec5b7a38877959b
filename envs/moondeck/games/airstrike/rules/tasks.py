"""The stack of tasks: the work that remains to be done. What is pushed last is done first."""

from moondeck.authoring import NOBODY, rule
from ..content.tables import Moment, Tables, zombies_first
from . import sides
from .state import MAX_TASKS, State, Task, TaskKind


@rule
def push(s: State, kind: TaskKind, hero: int, what: int, amount: int) -> Task:
    """Returns the new task, for the caller to give it a `card` or a `target`."""
    if s.depth == MAX_TASKS:
        raise OverflowError("more tasks than the State has room for")
    task = s.tasks[s.depth]
    s.depth += 1
    task.kind, task.hero, task.what, task.amount, task.card, task.target = kind, hero, what, amount, NOBODY, NOBODY
    return task


@rule
def push_plain(s: State, kind: TaskKind) -> None:
    push(s, kind, NOBODY, 0, 0)


@rule
def _copy(task: Task, source: Task) -> None:
    task.kind, task.hero, task.what = source.kind, source.hero, source.what
    task.amount, task.card, task.target = source.amount, source.card, source.target


@rule
def top(s: State) -> Task:
    return s.tasks[s.depth - 1]


@rule
def pop(s: State) -> None:
    """Make the top task the current one, `s.task`."""
    _copy(s.task, top(s))
    s.depth -= 1


@rule
def push_again(s: State) -> Task:
    """Push the current task once more."""
    task = push(s, TaskKind.NOTHING, NOBODY, 0, 0)
    _copy(task, s.task)
    return task


@rule
def push_window(s: State, t: Tables, moment: Moment, hero: int) -> Task:
    """Push a window: a chance to use cards and abilities, before the task below it is performed.

    `amount` has the seats that have not passed, and `target` is asked first.
    """
    task = push(s, TaskKind.WINDOW, hero, moment, sides.ALL_SEATS)
    task.target = t.hero_players if zombies_first(moment) else sides.LEADER if hero == NOBODY else sides.owner(t, hero)
    return task
