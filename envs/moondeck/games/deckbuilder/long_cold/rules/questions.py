"""What this game's questions may be answered with, and the actions that give those answers."""

from moondeck.authoring import default_of, handles, has, lowest, one_of, rule
from ...common.content.tables import ENEMY, INSTANT
from ...common.rules import questions, zones
from ...common.rules.actions import CHOOSE, COUNT_SAVED, PREPARE, RETRIEVE, block_of, card_action, face_in
from ...common.rules.tasks import CardQuestion, WordQuestion, top
from ..content.tables import CARD_FACES, ColdTables
from . import actions, campaign, joint_deck, missions, players, task_kinds, zombies
from .copies import least_missed, second_choices
from .state import ColdSeat, ColdState
from .task_kinds import ColdCardQuestion, ColdTaskKind, PlayerQuestion, helps, in_discard

usual_answers = default_of(questions.answers)
usual_action_of, usual_answer_in = default_of(questions.action_of), default_of(questions.answer_in)
parts_with_a_card = one_of(
    ColdCardQuestion.EXCHANGE, ColdCardQuestion.LOSE, ColdCardQuestion.COLD, ColdCardQuestion.BLIZZARD
)


@rule
def is_question(s: ColdState, kind: int) -> bool:
    return task_kinds.is_any_question(kind)


@rule
def asks_for_enemy(s: ColdState, kind: int) -> bool:
    return task_kinds.is_enemy_question(kind)


@rule
@handles(ColdCardQuestion, PlayerQuestion)
def answers(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, card: int) -> int:
    """A question that may be about another seat must be the task on top, which says whose."""
    match kind:
        case ColdCardQuestion.KILL_DISCARDED | ColdCardQuestion.REMOVE_DISCARDED:
            return players.open_on(t, p.number, s.seats[top(s).on], kind)
        case ColdCardQuestion.TAKE_BACK:
            return joint_deck.to_take_back(t, p)
        case PlayerQuestion.WHOM:
            return s.whom
        case PlayerQuestion.RECRUIT:
            return campaign.recruits(s, t)
        case ColdCardQuestion.RECALL:
            cards = questions.within_scope(t, p, card, kind, p.discard & ~p.sorts[INSTANT])
        case ColdCardQuestion.FETCH:
            cards = questions.within_scope(t, p, card, ColdTaskKind.SEARCH, p.area.members)
        case ColdCardQuestion.EXCHANGE | ColdCardQuestion.LOSE | ColdCardQuestion.COLD | ColdCardQuestion.BLIZZARD:
            cards = to_part_with(t, p, kind, card)
        case ColdCardQuestion.SCATTER:
            cards = p.explored
        case ColdCardQuestion.WAKE:
            cards = zombies.discarded_targets(t, p, kind)
        case ColdCardQuestion.RAID:
            cards = missions.raidable(t.missions[s.mission], t, p)
        case ColdCardQuestion.ROUSE:
            cards = p.enemy_pile
        case ColdCardQuestion.CARRY | ColdCardQuestion.CARRY_PREPARED:
            cards = top(s).cards & ~p.carried & ~p.sorts[ENEMY]
        case ColdCardQuestion.GIVE_UP:
            cards = p.special & p.area.members
        case ColdCardQuestion.DISMISS:
            cards = top(s).cards
        case _:
            return other_answers(s, t, p, kind, card)
    return zones.distinct(p, cards) | second_choices(t, p, kind)


@rule
def other_answers(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, card: int) -> int:
    """The answers to a question that asks for a zombie card in play, or to a common one."""
    if helps(kind):
        return players.open_on(t, p.number, s.seats[top(s).on], kind)
    if kind == WordQuestion.REWARD and s.rewarded_card:
        return 1 << COUNT_SAVED
    found = usual_answers(s, t, p, kind, card) | second_choices(t, p, kind)
    return found | 1 << actions.SCOUT_JOINT if kind == WordQuestion.EXPLORE and s.joint_down else found


@rule
@handles(parts_with_a_card)
def to_part_with(t: ColdTables, p: ColdSeat, kind: int, card: int) -> int:
    """The cards that may be given up, with every copy, so that the one that is missed least can go."""
    match kind:
        case ColdCardQuestion.EXCHANGE:
            return joint_deck.exchangeable(p)
        case ColdCardQuestion.LOSE:
            return zones.of_types(t, p, p.prepared, t.texts[p.faces[card]].of)
        case ColdCardQuestion.COLD:
            return missions.warming(t, p)
        case ColdCardQuestion.BLIZZARD:
            return missions.exposed_to_blizzard(p)
    return 0


@rule
def face_asked(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, slot: int) -> int:
    """The face by which an answer is named. It need not be the one that this seat's slot has now."""
    if kind == ColdCardQuestion.TAKE_BACK:
        return t.printed[slot]
    return s.seats[top(s).on].faces[slot] if in_discard(kind) else p.faces[slot]


@rule
def action_of(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, answer: int) -> int:
    if kind == PlayerQuestion.WHOM:
        return actions.SEAT + (answer + t.limits.players - p.number) % t.limits.players
    if kind == PlayerQuestion.RECRUIT:
        return actions.CHARACTER + answer
    if not task_kinds.is_card_question(kind):
        return usual_action_of(s, t, p, kind, answer)
    face = face_asked(s, t, p, kind, answer)
    if has(second_choices(t, p, kind), answer):  # named by a block that this question has no other use for
        return card_action(t, RETRIEVE if kind == CardQuestion.RETRIEVE else PREPARE, face)
    return card_action(t, CHOOSE, face) if face < CARD_FACES else actions.ZOMBIE + face - CARD_FACES


@rule
def answer_in(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, card: int, action: int) -> int:
    if kind == PlayerQuestion.WHOM:
        return (p.number + action - actions.SEAT) % t.limits.players
    if kind == PlayerQuestion.RECRUIT:
        return action - actions.CHARACTER
    if (kind == CardQuestion.RETRIEVE or kind == ColdCardQuestion.BLIZZARD) and block_of(t, action) != CHOOSE:
        copies = p.joint if kind == CardQuestion.RETRIEVE else p.prepared
        return least_missed(t, p, zones.with_face(p, copies, face_in(t, action)))
    if not task_kinds.is_own_card_question(kind):
        return usual_answer_in(s, t, p, kind, card, action)
    if parts_with_a_card(kind):
        return least_missed(t, p, zones.with_face(p, to_part_with(t, p, kind, card), face_in(t, action)))
    cards = answers(s, t, p, kind, card)
    face = face_in(t, action) if action < actions.ZOMBIE else CARD_FACES + action - actions.ZOMBIE
    while face_asked(s, t, p, kind, lowest(cards)) != face:
        cards &= cards - 1
    return lowest(cards)
