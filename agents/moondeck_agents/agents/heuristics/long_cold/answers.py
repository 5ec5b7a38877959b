"""A score for each answer to a question."""

from moondeck.authoring import PASS, count, handles, has, rule
from moondeck.games.deckbuilder.common.content.tables import IN_TERM
from moondeck.games.deckbuilder.common.encoding.estimates import survivable
from moondeck.games.deckbuilder.common.rules.preparing import full_price
from moondeck.games.deckbuilder.common.rules.state import Task
from moondeck.games.deckbuilder.common.rules.tasks import WordQuestion, is_common_card_question, top
from moondeck.games.deckbuilder.common.rules.zones import card_at
from moondeck.games.deckbuilder.long_cold.content.tables import AMBUSH, ColdTables
from moondeck.games.deckbuilder.long_cold.encoding.features import wanted_later
from moondeck.games.deckbuilder.long_cold.rules.actions import COMPANION, SCOUT_JOINT
from moondeck.games.deckbuilder.long_cold.rules.players import only_asks_consent
from moondeck.games.deckbuilder.long_cold.rules.questions import answer_in
from moondeck.games.deckbuilder.long_cold.rules.state import ColdSeat, ColdState, Zombie
from moondeck.games.deckbuilder.long_cold.rules.task_kinds import (
    ColdCardQuestion,
    ColdEnemyQuestion,
    PlayerQuestion,
    by_figure,
    is_enemy_question,
    is_word_question,
)
from moondeck.games.deckbuilder.long_cold.rules.zombies import bite, health
from ..deckbuilder.actions import AT_ONCE
from ..deckbuilder.answers import card_score, word_score
from ..deckbuilder.worth import worth
from .weights import ColdWeights
from .worth import gain_from_helping


@rule
def answer_score(s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights, action: int) -> float:
    task = top(s)
    if action == PASS:
        return 0.0
    chosen, owner = answer_in(s, t, p, task.kind, task.card, action), s.seats[task.on]
    if is_common_card_question(task.kind):
        return card_score(s, t, p, w, task, chosen)
    if is_enemy_question(task.kind):
        return target_score(owner.enemies[chosen], task)
    if only_asks_consent(s):
        return 1.0
    if task.kind == PlayerQuestion.WHOM:
        return gain_from_helping(s, t, p, w, chosen, s.tasks[s.depth - 2].kind, s.tasks[s.depth - 2].left)
    if task.kind == PlayerQuestion.RECRUIT or action == SCOUT_JOINT:
        return 0.5
    if action == COMPANION:
        return 2 * AT_ONCE if task.kind == WordQuestion.WOUND else 1.0
    if is_word_question(task.kind):
        return word_score(s, t, owner, w, task, chosen)
    return own_card_score(s, t, p, w, task, chosen)


@rule
def target_score(zombie: Zombie, task: Task) -> float:
    """Attackers first. By the figure, finish a card if it can be done; by the card, take the worst."""
    score = (20.0 if zombie.delayed else 40.0 * bite(zombie)) + (3.0 if zombie.keywords & AMBUSH else 0.0)
    if not by_figure(task.kind):
        return score + 4 * health(zombie)
    spoilt = (zombie.discarded > 0) != (
        task.kind == ColdEnemyQuestion.DISCARD
    )  # a card with one figure discarded comes back anyway
    finishing = 10.0 + health(zombie) if health(zombie) <= task.left else -health(zombie)
    return score + finishing - (5.0 if spoilt else 0.0)


@rule
@handles(ColdCardQuestion)
def own_card_score(s: ColdState, t: ColdTables, p: ColdSeat, w: ColdWeights, task: Task, slot: int) -> float:
    mission, owner = t.missions[s.mission], s.seats[task.on]
    figures = card_at(t, owner, slot).size - owner.fallen[slot]  # of a zombie card
    match task.kind:
        case ColdCardQuestion.KILL_DISCARDED | ColdCardQuestion.REMOVE_DISCARDED:
            return 20.0 + figures if figures <= task.left else 1.0
        case ColdCardQuestion.ROUSE:  # few cards, and no figure more than must be
            return -1.0 if not task.least else figures if figures <= task.least else task.least - figures
        case ColdCardQuestion.DISMISS:
            return figures
        case ColdCardQuestion.WAKE:
            return -figures
        case ColdCardQuestion.TAKE_BACK:
            return 1.0 if mission.sorts[t.printed[slot]] >> IN_TERM or has(mission.prepared, slot) else -1.0
        case ColdCardQuestion.CARRY | ColdCardQuestion.CARRY_PREPARED:
            score = AT_ONCE + worth(mission, t, p, w, slot) - w.carry_cost * full_price(t, p, slot)
            return score - (w.carry_own if has(p.starting_deck, slot) else 0.0)
        case ColdCardQuestion.RECALL | ColdCardQuestion.FETCH | ColdCardQuestion.RAID:
            return AT_ONCE + worth(mission, t, p, w, slot)
        case ColdCardQuestion.COLD:
            spared = AT_ONCE if survivable(t, p) == 0 else w.frostbite * (1 + count(p.wounds))
            return spared - worth(mission, t, p, w, slot)
        case ColdCardQuestion.EXCHANGE:
            return -worth(mission, t, p, w, slot) - (w.wanted if wanted_later(s, t, p.faces[slot]) else 0.0)
        case ColdCardQuestion.BLIZZARD:  # of two copies, the unprepared one goes
            return -worth(mission, t, p, w, slot) - (0.001 if has(p.prepared, slot) else 0.0)
        case ColdCardQuestion.LOSE | ColdCardQuestion.SCATTER | ColdCardQuestion.GIVE_UP:
            return -worth(mission, t, p, w, slot)
    return 0.0
