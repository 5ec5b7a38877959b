"""What the current question is about. All of it is public."""

from moondeck.authoring import NOBODY, rule
from moondeck.games.airstrike.sizes import HEROES, ZOMBIES
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Moment, Tables


@rule
def step_in_question(s: State) -> int:
    """As the observation shows it. Whether to spawn or to draw a hero looks like the placing that would follow."""
    step = s.task.step
    return Step.LEFT_OVER.value if step == Step.SPAWN else Step.ENTER.value if step == Step.NEW_HERO else step + 0


@rule
def use_in_question(s: State, t: Tables) -> int:
    """The one that is being aimed or answered, or NOBODY."""
    task = s.task
    if task.step == Step.USER or task.step == Step.AIM:
        return task.what
    answering = s.moment == Moment.CARD or s.moment == Moment.FIGHT_CARD or s.moment == Moment.FAITH
    return s.agenda[s.depth - 1].what if answering else NOBODY


@rule
def kind_in_question(s: State, t: Tables) -> int:
    task, use = s.task, use_in_question(s, t)
    if use != NOBODY:
        return t.uses[use].kind
    if task.step == Step.PARTNER:
        return task.what
    if task.card == NOBODY:
        return NOBODY
    return t.kind_of[HEROES if task.step == Step.WINDOW or task.step == Step.RECYCLE else ZOMBIES][task.card]


@rule
def zombie_in_question(s: State, t: Tables) -> int:
    task = s.task
    if task.step == Step.WALK or task.step == Step.ASSIGN or (task.step == Step.PUSH_OUT and task.hero == NOBODY):
        return task.what
    return NOBODY if s.fight.hero == NOBODY else s.fight.zombie


@rule
def count_in_question(s: State) -> int:
    """How many steps, zombies or cards the task has left."""
    step = s.task.step
    return s.task.amount if Step.ADVANCE <= step <= Step.LIFT or step == Step.RECYCLE else 0


@rule
def space_in_question(s: State, t: Tables) -> int:
    """Where the figure stands that it concerns."""
    zombie = zombie_in_question(s, t)
    if s.task.hero != NOBODY:
        return s.heroes[s.task.hero].space
    return NOBODY if zombie == NOBODY else s.zombies[zombie].space
