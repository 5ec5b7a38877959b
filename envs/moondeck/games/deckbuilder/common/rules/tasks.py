"""The kinds of task, and the stack of those that an action still has to do.

There is an enum for each way of being answered, and a game adds its own. Rules see only the numbers, so all of a
game's must differ, and be below 127. A card's effect is a kind of task too, by its name in packs.

Tasks are pushed in reverse: the effect, then its cost.
"""

from enum import IntEnum

from moondeck.authoring import clear, one_of, rule
from .state import State, Task


class EnemyQuestion(IntEnum):
    """Answered with a place in the enemy area."""

    DISCARD_ENEMY = 2
    KILL_ENEMY = 3
    RAM = 4  # kill one enemy, and discard the others
    CURE = 5


class CardQuestion(IntEnum):
    """Answered with a slot."""

    SAVE = 9
    RETRIEVE = 10
    RECOVER = 11
    PREPARE = 12
    LOAD = 13
    BECOME_AMMO = 14
    PAY = 15
    SPEND_AMMO = 16
    GUARD = 17  # use a card that prevents the coming wound
    DESTROY_WEAPON = 18
    DESTROY_DISCARD = 19
    PICK_EXPLORED = 20
    PICK_WEAPON = 21


class WordQuestion(IntEnum):
    """Answered with an action that is about no card, such as ARM or TOP."""

    HEAL = 38
    EXPLORE = 39
    WOUND = 40
    BURY = 41  # put a card on or under the area deck
    REWARD = 42


class TaskKind(IntEnum):
    """Tasks that ask nothing."""

    KILL_ALL = 46
    PREVENT = 47
    ARRIVE = 48  # a retrieved card has been paid for
    TURN_UPRIGHT = 49  # likewise, one that is being prepared
    REACT = 50
    STRIKE = 51  # a wound lands
    SHUFFLE = 52
    BEGIN = 53  # the end of the set-up


class StandingEffect(IntEnum):
    """Effects that hold while their card is prepared, and never make a task."""

    AIM = 72
    FREE_PERSONS = 73


COMMON_QUESTIONS = (*EnemyQuestion, *CardQuestion, *WordQuestion)
is_common_card_question = one_of(CardQuestion)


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
