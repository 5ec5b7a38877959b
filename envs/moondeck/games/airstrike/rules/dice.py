"""Rolling a die, and the dice of a fight. A fight die is named by `side * FACES + face`."""

from moondeck.authoring import NOBODY, below, count, highest, rule
from ..content.sizes import FACES, HEROES
from .actions import Move
from .events import EventKind, tell
from .questions import as_answers, pick
from .state import Fight, State
from .tasks import push_again

DICE_IN_AN_EVENT = 5  # as the digits of a number in base 7


@rule
def d6(s: State) -> int:
    return 1 + below(s.core.rng, 6)


@rule
def faces(fight: Fight, side: int) -> int:
    """The set of numbers that a side's dice show."""
    shown = 0
    for face in range(FACES):
        shown |= int(fight.dice[side][face] > 0) << face
    return shown


@rule
def how_many(fight: Fight, side: int) -> int:
    total = 0
    for face in range(FACES):
        total += fight.dice[side][face]
    return total


@rule
def best(fight: Fight, side: int) -> int:
    return highest(faces(fight, side))


@rule
def has_doubles(fight: Fight) -> bool:
    return how_many(fight, HEROES) > count(faces(fight, HEROES))


@rule
def roll_more(s: State, side: int, dice: int) -> None:
    """Roll so many dice, and add them to the side's."""
    while dice:
        told = 0
        for _ in range(min(dice, DICE_IN_AN_EVENT)):
            roll = d6(s)
            s.fight.dice[side][roll] += 1
            told, dice = 7 * told + roll, dice - 1
        tell(s, EventKind.DICE, told, side, 0)


@rule
def set_aside(s: State, die: int) -> None:
    s.fight.dice[die // FACES][die % FACES] -= 1
    tell(s, EventKind.SETS_ASIDE, die % FACES, die // FACES, 0)


@rule
def change_die(s: State, die: int, by: int) -> None:
    side, face = die // FACES, die % FACES
    s.fight.dice[side][face] -= 1
    s.fight.dice[side][face + by] += 1
    tell(s, EventKind.DIE_CHANGED, face, side, face + by)


@rule
def reroll(s: State) -> None:
    """The seat in `amount` picks dice of the side `what`, at least one. They are rolled together."""
    fight, side = s.fight, s.task.what
    die = pick(s, s.task.amount, Move.DIE, as_answers(faces(fight, side) << side * FACES), fight.aside > 0)
    if die != NOBODY:
        set_aside(s, die)
        fight.aside += 1
        push_again(s)
    elif not s.asking:
        roll_more(s, side, fight.aside)
        fight.aside = 0
