"""The stack of tasks that an action still has to do. They are pushed in reverse: the effect, then its cost."""

from moondeck.authoring import clear, rule
from .state import State, Task


@rule
def push(s: State, kind: int, card: int, most: int, least: int) -> None:
    if s.depth == len(s.tasks):
        raise OverflowError("more tasks than the State has room for")
    task = s.tasks[s.depth]
    task.kind, task.card, task.left, task.least = kind, card, most, least
    task.seat = task.on = s.core.player
    s.depth += 1


@rule
def require(s: State, kind: int, card: int, times: int) -> None:
    """Push a task that must be done so many times, if any."""
    if times > 0:
        push(s, kind, card, times, times)


@rule
def top(s: State) -> Task:
    return s.tasks[s.depth - 1]


@rule
def pop(s: State) -> None:
    clear(top(s))
    s.depth -= 1
