"""This game's own kinds of task. A new one takes any number below 127 that no other kind has, here or in `common`."""

from enum import IntEnum

from moondeck.authoring import one_of, partition
from ...common.rules import tasks as common


class ColdEnemyQuestion(IntEnum):
    """Answered with a zombie card in play. The first three are about one figure on it."""

    KILL = 0  # "lethal" in packs
    DISCARD = 1  # "bashing" in packs
    REMOVE = 6
    DELAY = 7
    REVEAL = 8


class ColdCardQuestion(IntEnum):
    """Answered with a slot."""

    RECALL = 22  # from the discard pile to the hand
    FETCH = 23  # from the area deck, in a search
    EXCHANGE = 24
    LOSE = 25  # a prepared card, to a revealed zombie
    SCATTER = 26  # a scouted one, likewise
    RAID = 27
    COLD = 28
    BLIZZARD = 29
    CARRY = 30
    TAKE_BACK = 31  # from the Trash Pile
    GIVE_UP = 32  # the expansion card that goes for it
    KILL_DISCARDED = 33
    REMOVE_DISCARDED = 34
    ROUSE = 35  # from the zombie pile into play; `least` counts figures
    WAKE = 36  # from the discard pile into play
    DISMISS = 37  # the special zombie card that a new one replaces
    CARRY_PREPARED = 75  # as CARRY, and the card stays prepared


class PlayerQuestion(IntEnum):
    WHOM = 43  # answered with the seat that the task below it is for
    RECRUIT = 44  # answered with a character


class ColdTaskKind(IntEnum):
    """Tasks that ask nothing: effects, the rest of an action, and the stages of a turn, a set-up and a campaign."""

    DRAW = 54
    TAKE_TOP = 55
    SEARCH = 56
    CALL = 57  # zombie cards from their pile to the discard pile
    SCOUT = 58
    SHUFFLE_AREA = 59
    BLOW_AWAY = 60
    BRIBE = 61
    THREATEN = 62
    GIVE = 63
    NEXT_SEAT = 64
    DRAW_HAND = 65
    NEW_TURN = 66
    NEW_MISSION = 67
    NEW_ZOMBIE = 68
    SET_UP = 69
    LAY_OUT = 70
    FAIL = 71
    SCOUT_JOINT = 76


class ColdStandingEffect(IntEnum):
    WOUND_SPACE = 74


QUESTIONS = (*common.COMMON_QUESTIONS, *ColdEnemyQuestion, *ColdCardQuestion, *PlayerQuestion)
KINDS = (*QUESTIONS, *common.TaskKind, *ColdTaskKind, *common.StandingEffect, *ColdStandingEffect)
partition(KINDS, KINDS)  # fails if two have the same number
is_any_question = one_of(QUESTIONS)
is_enemy_question = one_of(common.EnemyQuestion, ColdEnemyQuestion)
is_card_question = one_of(common.CardQuestion, ColdCardQuestion)
is_own_card_question = one_of(ColdCardQuestion)
is_word_question = one_of(common.WordQuestion)
by_figure = one_of(ColdEnemyQuestion.KILL, ColdEnemyQuestion.DISCARD, ColdEnemyQuestion.REMOVE)
in_discard = one_of(ColdCardQuestion.KILL_DISCARDED, ColdCardQuestion.REMOVE_DISCARDED)
# Players may fight each other's zombies, and heal each other.
helps = one_of(is_enemy_question, in_discard, common.TaskKind.KILL_ALL, common.WordQuestion.HEAL)
