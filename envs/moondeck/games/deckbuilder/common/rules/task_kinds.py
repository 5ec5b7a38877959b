"""The kinds of task, in an enum for each way of being answered. A card's effect is a kind too, by its name in packs.

A game adds enums of its own. Rules see only the numbers, so all of a game's must differ, and be below 127.
"""

from enum import IntEnum

from moondeck.authoring import one_of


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
