"""What each legal move is and does: to a zombie card, for a later mission, and for another player."""

from moondeck.authoring import PASS, Array, Moves, count, default_of, handles, has, lowest, part, rule
from ...common.content.sorts import IN_TERM, VEHICLE
from ...common.content.tables import Ability
from ...common.encoding import features as common
from ...common.encoding.estimates import survivable
from ...common.encoding.features import set_verb
from ...common.encoding.fields import Verb, as_tuple
from ...common.rules.abilities import strength
from ...common.rules.actions import ATTACK, BY_FACE, EXPLORE, TARGET
from ...common.rules.goals import still_needs
from ...common.rules.state import Task
from ...common.rules.task_kinds import CardQuestion, EnemyQuestion, WordQuestion, is_common_card_question
from ...common.rules.tasks import top
from ..content.sizes import CARD_FACES, CARRIES, MAX_FIGURES
from ..content.tables import AMBUSH, RELENTLESS, SAVAGE, UNKILLABLE, UNREVEALED, ColdMeasure, ColdTables
from ..rules import task_kinds
from ..rules.actions import COMPANION, DISCARD, ENDURE, GIVE, LEAVE, RAID, SCOUT_JOINT, TRAVEL
from ..rules.campaign import carriable
from ..rules.flow import block_meant, card_in
from ..rules.goals import all_goals_are_met
from ..rules.helping import only_asks_consent, reach
from ..rules.missions import asks_for, savable
from ..rules.questions import answer_in, face_asked
from ..rules.state import ColdSeat, ColdState
from ..rules.task_kinds import ColdCardQuestion, ColdEnemyQuestion, PlayerQuestion, by_figure, helps, in_discard
from ..rules.turn import passing_ends_turn
from ..rules.zombies import health
from .estimates import outcome_on, wanted_later, wounds_to_come
from .move_fields import ColdVerb, MoveFeatures

_QUESTIONS_BY_VERB = {
    Verb.TAKE: (ColdCardQuestion.RECALL, ColdCardQuestion.FETCH),
    ColdVerb.EXCHANGE_OR_GIVE_UP: (ColdCardQuestion.EXCHANGE, ColdCardQuestion.GIVE_UP),
    ColdVerb.LOSE: (ColdCardQuestion.LOSE, ColdCardQuestion.SCATTER, ColdCardQuestion.COLD, ColdCardQuestion.BLIZZARD),
    ColdVerb.RAID: (ColdCardQuestion.RAID,),
    ColdVerb.CARRY_OR_TAKE_BACK: (ColdCardQuestion.CARRY, ColdCardQuestion.CARRY_PREPARED, ColdCardQuestion.TAKE_BACK),
    ColdVerb.HIT_IN_DISCARD_PILE: (ColdCardQuestion.KILL_DISCARDED, ColdCardQuestion.REMOVE_DISCARDED),
    ColdVerb.ROUSE: (ColdCardQuestion.ROUSE, ColdCardQuestion.WAKE),
    ColdVerb.DISMISS: (ColdCardQuestion.DISMISS,),
}
_VERBS = {kind: verb for verb, kinds in _QUESTIONS_BY_VERB.items() for kind in kinds}
_VERB_BY_QUESTION = as_tuple(handles(ColdCardQuestion)(_VERBS))
usual_describe_card, usual_describe_effect = default_of(common.describe_card), default_of(common.describe_effect)


@rule
def features(s: ColdState, t: ColdTables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    p = s.seats[s.core.player]
    for k in range(moves.count):
        common.spend(p, 0, rows[k])
        if s.depth:
            describe_answer(s, t, p, moves.actions[k], rows[k])
        else:
            describe_action(s, t, p, moves.actions[k], rows[k])


@rule
def describe_action(s: ColdState, t: ColdTables, p: ColdSeat, action: int, f: MoveFeatures) -> None:
    if action == PASS:
        ends = passing_ends_turn(s, t)
        set_verb(f, Verb.END_TURN)
        f.goal.wins = ends and all_goals_are_met(s, t)
        common.spend(p, count(p.hand) if ends else 0, f)
    elif action == EXPLORE:
        common.describe_exploring(t.missions[s.mission], p, f)
        common.spend(p, 1, f)
    elif action == SCOUT_JOINT or action == DISCARD:
        set_verb(f, ColdVerb.DISCARD if action == DISCARD else ColdVerb.SCOUT_JOINT)
        common.spend(p, 1, f)
    elif action == GIVE:
        set_verb(f, ColdVerb.GIVE)
        f.goal.advances = f.help.aimed = 1.0
    elif action < TARGET:
        set_verb(f, Verb.LET_ATTACK)
        describe_target(t, p, action - ATTACK, ColdEnemyQuestion.KILL, 1, f)
        common.describe_harm(t, p, f)
    elif action < BY_FACE:
        set_verb(f, ColdVerb.PAY_OFF)
        describe_target(t, p, action - TARGET, EnemyQuestion.KILL_ENEMY, 1, f)
        common.spend(p, t.texts[p.faces[p.enemies[action - TARGET].slot]].bribe, f)
    elif action < TRAVEL:
        common.describe_card_action(s, t, p, block_meant(t, action), card_in(t, p, action), f)
    elif action == ENDURE:
        set_verb(f, ColdVerb.ENDURE)
        common.describe_harm(t, p, f)
    elif action == RAID:
        short = still_needs(t.missions[s.mission], p, ColdMeasure.RAIDED)
        f.verb[ColdVerb.RAID.value], f.goal.advances, f.goal.completes = 1.0, short > 0, short == 1
    elif action == TRAVEL or action == LEAVE:
        set_verb(f, ColdVerb.LEAVE if action == LEAVE else ColdVerb.TRAVEL)
        describe_card(s, t, p, lowest(p.prepared & p.sorts[VEHICLE]), 0, f)
        short = 1 if action == LEAVE else still_needs(t.missions[s.mission], p, ColdMeasure.TRAVELS)
        f.goal.advances, f.goal.completes = short > 0, short == 1


@rule
def describe_answer(s: ColdState, t: ColdTables, p: ColdSeat, action: int, f: MoveFeatures) -> None:
    task = top(s)
    f.help.aimed = task.on != p.number and action != PASS
    if action == PASS and task.kind == ColdCardQuestion.COLD:
        set_verb(f, Verb.STOP)
        common.describe_harm(t, p, f)
    elif action == COMPANION or action == SCOUT_JOINT:
        set_verb(f, ColdVerb.COMPANION if action == COMPANION else ColdVerb.SCOUT_JOINT)
    elif action == PASS or task_kinds.is_word_question(task.kind) or is_common_card_question(task.kind):
        common.describe_common_answer(s, t, p, action, f)
    else:
        describe_choice(s, t, p, task, answer_in(s, t, p, task.kind, task.card, action), f)


@rule
def describe_choice(s: ColdState, t: ColdTables, p: ColdSeat, task: Task, chosen: int, f: MoveFeatures) -> None:
    kind, owner = task.kind, s.seats[task.on]
    if task_kinds.is_enemy_question(kind):
        set_verb(f, Verb.TARGET)
        describe_target(t, owner, chosen, kind, task.left, f)
    elif only_asks_consent(s):
        f.verb[Verb.USE.value], f.effect.amount = 1.0, part(s.tasks[s.depth - 2].left, 6)
        describe_card(s, t, p, task.card, 0, f)
    elif kind == PlayerQuestion.WHOM:
        effect = s.tasks[s.depth - 2]
        f.verb[ColdVerb.CHOOSE_PLAYER.value], f.help.aimed = 1.0, chosen != p.number
        common.describe_outcome(s.seats[chosen], outcome_on(t, p.number, s.seats[chosen], effect.kind, effect.left), f)
        describe_help(s, t, s.seats[chosen], effect.kind, effect.left, f)
    elif kind == PlayerQuestion.RECRUIT:
        character = t.characters[chosen]
        set_verb(f, ColdVerb.RECRUIT)
        describe_face(s, t, character.faces[lowest(character.in_play)], f)
    elif task_kinds.is_own_card_question(kind):
        set_verb(f, _VERB_BY_QUESTION[kind])
        face = face_asked(s, t, p, kind, chosen)
        if face >= CARD_FACES:
            left = t.cards[face].size - owner.fallen[chosen]
            describe_zombie(t, face, f)
            f.enemy.health, f.enemy.kills = part(left, 4), in_discard(kind) and left == 1
            f.enemy.can_finish = left <= task.left if in_discard(kind) else left >= task.least
        elif kind == ColdCardQuestion.TAKE_BACK:
            describe_face(s, t, face, f)
            f.goal.wants_card = t.missions[s.mission].sorts[face] >> IN_TERM != 0
        else:
            describe_card(s, t, p, chosen, 0, f)


@rule
@handles(task_kinds.is_enemy_question)
def describe_target(t: ColdTables, owner: ColdSeat, place: int, kind: int, amount: int, f: MoveFeatures) -> None:
    zombie, out = owner.enemies[place], f.enemy
    describe_zombie(t, owner.faces[zombie.slot], f)
    out.size[min(zombie.size, len(out.size)) - 1] = 1.0
    out.health, out.discarded, out.delayed = part(health(zombie), 4), zombie.discarded > 0, zombie.delayed
    out.can_finish = not by_figure(kind) or health(zombie) <= amount
    match kind:
        case ColdEnemyQuestion.KILL | ColdEnemyQuestion.REMOVE | ColdEnemyQuestion.DISCARD:
            kills = kind != ColdEnemyQuestion.DISCARD and zombie.down + 1 >= zombie.size
            out.kills, out.drives_off = kills, not kills and health(zombie) == 1
        case EnemyQuestion.DISCARD_ENEMY:
            out.drives_off = 1.0
        case EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM | EnemyQuestion.CURE:
            out.kills = 1.0
        case ColdEnemyQuestion.DELAY | ColdEnemyQuestion.REVEAL:
            pass


@rule
def describe_zombie(t: ColdTables, face: int, f: MoveFeatures) -> None:
    text, out = t.texts[face], f.zombie
    out.level, out.figures, out.delayed = t.cards[face].level / 4, t.cards[face].size / MAX_FIGURES, text.delayed
    for k, keyword in enumerate((AMBUSH, UNKILLABLE, RELENTLESS, SAVAGE, UNREVEALED)):
        out.keywords[k] = text.keywords & keyword != 0


@rule
def describe_face(s: ColdState, t: ColdTables, face: int, f: MoveFeatures) -> None:
    common.copy_traits(t.profiles[face].traits, f.traits)
    common.copy_traits(t.profiles[face].more_traits, f.more_traits)
    f.origin.expansion, f.origin.wanted_later = t.stock[face] > 0, wanted_later(s, t, face)


@rule
def describe_card(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, paid: int, f: MoveFeatures) -> None:
    usual_describe_card(s, t, p, slot, paid, f)
    describe_face(s, t, p.faces[slot], f)
    f.origin.joint, f.origin.starting = has(p.joint, slot), has(p.starting_deck | p.starting_play, slot)
    for k in range(CARRIES if s.stage + 1 < s.route.length else 0):
        carry = t.missions[s.mission].carries[k]
        if carry.count and carriable(t, p, carry, 1 << slot):
            f.origin.carriable = 1.0


@rule
def describe_effect(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, ability: Ability, f: MoveFeatures) -> None:
    mission, effect, amount = t.missions[s.mission], ability.effect, strength(t, p, slot, ability)
    usual_describe_effect(s, t, p, slot, ability, f)
    if in_discard(effect):
        common.describe_outcome(p, outcome_on(t, p.number, p, effect, amount), f)
    elif effect == CardQuestion.SAVE and asks_for(mission, ColdMeasure.STASHED):
        amount = min(amount, count(savable(s, t, p)))
        f.effect.amount, f.effect.cards = part(amount, 6), part(amount, 3)
        common.describe_gain(mission, p, effect, amount, f)
    others = reach(s, t, p.number, ability) & ~(1 << p.number) if t.limits.players > 1 and helps(effect) else 0
    while others:
        f.help.could_aim = 1.0
        describe_help(s, t, s.seats[lowest(others)], effect, amount, f)
        others &= others - 1


@rule
def describe_help(s: ColdState, t: ColdTables, owner: ColdSeat, effect: int, amount: int, f: MoveFeatures) -> None:
    """The most that it could do for any of the players that this is called for."""
    outcome = outcome_on(t, s.core.player, owner, effect, amount)
    healed = min(amount, count(owner.wounds)) if effect == WordQuestion.HEAL else 0
    f.help.stopped = max(f.help.stopped, part(outcome.stopped, 3))
    f.help.killed = max(f.help.killed, part(outcome.killed, 6))
    too_many = wounds_to_come(owner) - survivable(t, owner)
    f.help.saves_life = max(f.help.saves_life, 0 < too_many <= outcome.stopped + healed)
    f.help.healed = max(f.help.healed, part(healed, 2))
