"""The stack of steps that an action still has to take. They are pushed in reverse: the effect, then its cost."""

from moondeck.authoring import clear, rule
from moondeck.games.deckbuilder.state import Frame, State


@rule
def push(s: State, task: int, card: int, most: int, least: int) -> None:
    if s.depth == len(s.frames):
        raise OverflowError("more frames than the State has room for")
    frame = s.frames[s.depth]
    frame.task, frame.card, frame.left, frame.least = task, card, most, least  # type: ignore[assignment]
    frame.seat = frame.on = s.core.player
    s.depth += 1


@rule
def require(s: State, task: int, card: int, times: int) -> None:
    if times > 0:
        push(s, task, card, times, times)


@rule
def top(s: State) -> Frame:
    return s.frames[s.depth - 1]


@rule
def pop(s: State) -> None:
    clear(top(s))
    s.depth -= 1
