"""This game's own kinds of task. A new one takes any number below 127 that no common kind has."""

from enum import IntEnum

from moondeck.authoring import one_of, partition
from ...common.rules.tasks import COMMON_QUESTIONS, EnemyQuestion, StandingEffect, TaskKind


class LunaEnemyQuestion(IntEnum):
    """Each answer assigns 1 damage."""

    LETHAL = 0
    BASHING = 1


class LunaTaskKind(IntEnum):
    """Tasks that ask nothing."""

    SUPPRESSION = 45


QUESTIONS = (*COMMON_QUESTIONS, *LunaEnemyQuestion)
KINDS = (*QUESTIONS, *TaskKind, *LunaTaskKind, *StandingEffect)
partition(KINDS, KINDS)  # fails if two have the same number
is_any_question = one_of(QUESTIONS)
is_enemy_question = one_of(EnemyQuestion, LunaEnemyQuestion)
is_damage = one_of(LunaEnemyQuestion.LETHAL, LunaEnemyQuestion.BASHING)
