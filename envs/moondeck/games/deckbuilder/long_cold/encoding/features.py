"""What each legal move is and does: to a zombie card, for a later mission, and for another player.

Last comes what a player works out at a glance about figures, which heuristics use too.
"""

from moondeck.authoring import PASS, Array, Moves, copy, count, default_of, handles, has, lowest, one_of, part, rule
from ...common.content.tables import IN_TERM, VEHICLE, Ability, Measure
from ...common.encoding import estimates
from ...common.encoding import features as common
from ...common.encoding.fields import Verb, as_tuple
from ...common.rules import abilities, actions, goals, state
from ...common.rules.tasks import CardQuestion, EnemyQuestion, TaskKind, WordQuestion, is_common_card_question, top
from ..content import tables
from ..content.tables import AMBUSH, RELENTLESS, SAVAGE, UNKILLABLE, UNREVEALED, ColdMeasure, ColdMission, ColdTables
from ..rules import campaign, flow, missions, players, questions, task_kinds, turn, zombies
from ..rules.actions import COMPANION, DISCARD, ENDURE, GIVE, LEAVE, RAID, SCOUT_JOINT, TRAVEL
from ..rules.goals import all_goals_are_met
from ..rules.state import ColdSeat, ColdState
from ..rules.task_kinds import ColdCardQuestion, ColdEnemyQuestion, PlayerQuestion, by_figure, helps, in_discard
from .fields import ColdVerb, MoveFeatures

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
usual_lacking = default_of(estimates.lacking)
_kills_none = one_of(ColdEnemyQuestion.DISCARD, EnemyQuestion.DISCARD_ENEMY, ColdEnemyQuestion.DELAY)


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
        ends = turn.passing_ends_turn(s, t)
        common.set_verb(f, Verb.END_TURN)
        f.goal.wins = ends and all_goals_are_met(s, t)
        common.spend(p, count(p.hand) if ends else 0, f)
    elif action == actions.EXPLORE:
        common.describe_exploring(t.missions[s.mission], p, f)
        common.spend(p, 1, f)
    elif action == SCOUT_JOINT or action == DISCARD:
        common.set_verb(f, ColdVerb.DISCARD if action == DISCARD else ColdVerb.SCOUT_JOINT)
        common.spend(p, 1, f)
    elif action == GIVE:
        common.set_verb(f, ColdVerb.GIVE)
        f.goal.advances = f.help.aimed = 1.0
    elif action < actions.TARGET:
        common.set_verb(f, Verb.LET_ATTACK)
        describe_target(t, p, action - actions.ATTACK, ColdEnemyQuestion.KILL, 1, f)
        common.describe_harm(t, p, f)
    elif action < actions.BY_FACE:
        common.set_verb(f, ColdVerb.PAY_OFF)
        describe_target(t, p, action - actions.TARGET, EnemyQuestion.KILL_ENEMY, 1, f)
        common.spend(p, t.texts[p.faces[p.enemies[action - actions.TARGET].slot]].bribe, f)
    elif action < TRAVEL:
        common.describe_card_action(s, t, p, flow.block_meant(t, action), flow.card_in(t, p, action), f)
    elif action == ENDURE:
        common.set_verb(f, ColdVerb.ENDURE)
        common.describe_harm(t, p, f)
    elif action == RAID:
        short = goals.still_needs(t.missions[s.mission], p, ColdMeasure.RAIDED)
        f.verb[ColdVerb.RAID.value], f.goal.advances, f.goal.completes = 1.0, short > 0, short == 1
    elif action == TRAVEL or action == LEAVE:
        common.set_verb(f, ColdVerb.LEAVE if action == LEAVE else ColdVerb.TRAVEL)
        describe_card(s, t, p, lowest(p.prepared & p.sorts[VEHICLE]), 0, f)
        short = 1 if action == LEAVE else goals.still_needs(t.missions[s.mission], p, ColdMeasure.TRAVELS)
        f.goal.advances, f.goal.completes = short > 0, short == 1


@rule
def describe_answer(s: ColdState, t: ColdTables, p: ColdSeat, action: int, f: MoveFeatures) -> None:
    task = top(s)
    f.help.aimed = task.on != p.number and action != PASS
    if action == PASS and task.kind == ColdCardQuestion.COLD:
        common.set_verb(f, Verb.STOP)
        common.describe_harm(t, p, f)
    elif action == COMPANION or action == SCOUT_JOINT:
        common.set_verb(f, ColdVerb.COMPANION if action == COMPANION else ColdVerb.SCOUT_JOINT)
    elif action == PASS or task_kinds.is_word_question(task.kind) or is_common_card_question(task.kind):
        common.describe_common_answer(s, t, p, action, f)
    else:
        describe_choice(s, t, p, task, questions.answer_in(s, t, p, task.kind, task.card, action), f)


@rule
def describe_choice(s: ColdState, t: ColdTables, p: ColdSeat, task: state.Task, chosen: int, f: MoveFeatures) -> None:
    kind, owner = task.kind, s.seats[task.on]
    if task_kinds.is_enemy_question(kind):
        common.set_verb(f, Verb.TARGET)
        describe_target(t, owner, chosen, kind, task.left, f)
    elif players.only_asks_consent(s):
        f.verb[Verb.USE.value], f.effect.amount = 1.0, part(s.tasks[s.depth - 2].left, 6)
        describe_card(s, t, p, task.card, 0, f)
    elif kind == PlayerQuestion.WHOM:
        effect = s.tasks[s.depth - 2]
        f.verb[ColdVerb.CHOOSE_PLAYER.value], f.help.aimed = 1.0, chosen != p.number
        common.describe_outcome(s.seats[chosen], outcome_on(t, p.number, s.seats[chosen], effect.kind, effect.left), f)
        describe_help(s, t, s.seats[chosen], effect.kind, effect.left, f)
    elif kind == PlayerQuestion.RECRUIT:
        character = t.characters[chosen]
        common.set_verb(f, ColdVerb.RECRUIT)
        if character.in_play:  # unless that card is held out
            describe_face(s, t, character.faces[lowest(character.in_play)], f)
    elif task_kinds.is_own_card_question(kind):
        common.set_verb(f, _VERB_BY_QUESTION[kind])
        face = questions.face_asked(s, t, p, kind, chosen)
        if face >= tables.CARD_FACES:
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
    out.health, out.discarded, out.delayed = part(zombies.health(zombie), 4), zombie.discarded > 0, zombie.delayed
    out.can_finish = not by_figure(kind) or zombies.health(zombie) <= amount
    match kind:
        case ColdEnemyQuestion.KILL | ColdEnemyQuestion.REMOVE | ColdEnemyQuestion.DISCARD:
            kills = kind != ColdEnemyQuestion.DISCARD and zombie.down + 1 >= zombie.size
            out.kills, out.drives_off = kills, not kills and zombies.health(zombie) == 1
        case EnemyQuestion.DISCARD_ENEMY:
            out.drives_off = 1.0
        case EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM | EnemyQuestion.CURE:
            out.kills = 1.0
        case ColdEnemyQuestion.DELAY | ColdEnemyQuestion.REVEAL:
            pass


@rule
def describe_zombie(t: ColdTables, face: int, f: MoveFeatures) -> None:
    text, out = t.texts[face], f.zombie
    out.level, out.figures, out.delayed = t.cards[face].level / 4, t.cards[face].size / tables.MAX_FIGURES, text.delayed
    for k, keyword in enumerate((AMBUSH, UNKILLABLE, RELENTLESS, SAVAGE, UNREVEALED)):
        out.keywords[k] = text.keywords & keyword != 0


@rule
def describe_face(s: ColdState, t: ColdTables, face: int, f: MoveFeatures) -> None:
    copy(f.traits, t.profiles[face].traits)
    describe_origin(s, t, face, f)


@rule
def describe_origin(s: ColdState, t: ColdTables, face: int, f: MoveFeatures) -> None:
    copy(f.more_traits, t.profiles[face].more_traits)
    f.origin.expansion, f.origin.wanted_later = t.stock[face] > 0, wanted_later(s, t, face)


@rule
def describe_card(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, paid: int, f: MoveFeatures) -> None:
    usual_describe_card(s, t, p, slot, paid, f)
    describe_origin(s, t, p.faces[slot], f)
    f.origin.joint, f.origin.starting = has(p.joint, slot), has(p.starting_deck | p.starting_play, slot)
    for k in range(tables.CARRIES if s.stage + 1 < s.route.length else 0):
        carry = t.missions[s.mission].carries[k]
        if carry.count and campaign.carriable(t, p, carry, 1 << slot):
            f.origin.carriable = 1.0


@rule
def describe_effect(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, ability: Ability, f: MoveFeatures) -> None:
    mission, effect, amount = t.missions[s.mission], ability.effect, abilities.strength(t, p, slot, ability)
    usual_describe_effect(s, t, p, slot, ability, f)
    if in_discard(effect):
        common.describe_outcome(p, outcome_on(t, p.number, p, effect, amount), f)
    elif effect == CardQuestion.SAVE and missions.asks_for(mission, ColdMeasure.STASHED):
        amount = min(amount, count(missions.savable(s, t, p)))
        f.effect.amount, f.effect.cards = part(amount, 6), part(amount, 3)
        common.describe_gain(mission, p, effect, amount, f)
    others = players.reach(s, t, p.number, ability) & ~(1 << p.number) if t.limits.players > 1 and helps(effect) else 0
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
    too_many = wounds_to_come(owner) - estimates.survivable(t, owner)
    f.help.saves_life = max(f.help.saves_life, 0 < too_many <= outcome.stopped + healed)
    f.help.healed = max(f.help.healed, part(healed, 2))


@rule
def wounds_to_come(p: ColdSeat) -> int:
    total = 0
    for place in range(p.enemy_count):
        zombie = p.enemies[place]
        total += 0 if zombie.delayed else zombies.health(zombie) * zombies.bite(zombie)
    return total


@rule
def outcome_of(p: ColdSeat, effect: int, amount: int) -> estimates.Outcome:
    return outcome_in_play(p, effect, amount, True)


@rule
def outcome_in_play(p: ColdSeat, effect: int, amount: int, bound: bool) -> estimates.Outcome:
    """On the zombies in play: those that are not delayed first, and of whole cards the largest first."""
    kind = zombies.reaching(EnemyQuestion.KILL_ENEMY.value if effect == TaskKind.KILL_ALL else effect, bound)
    stopped, killed, done = 0, 0, 0
    left = p.enemy_count if effect == TaskKind.KILL_ALL else amount
    while left > 0:
        best, rank = 0, 0
        for place in range(p.enemy_count):
            zombie = p.enemies[place]
            own = zombies.health(zombie) + (0 if zombie.delayed else tables.MAX_FIGURES * zombies.bite(zombie))
            if not done >> place & 1 and own > rank and zombies.is_open_to(p, zombie, kind):
                best, rank = place, own
        if not rank:
            break
        zombie, done = p.enemies[best], done | 1 << best
        figures = min(zombies.health(zombie), left) if by_figure(effect) else zombies.health(zombie)
        stopped += 0 if zombie.delayed else figures * zombies.bite(zombie)
        killed, left = killed + (0 if _kills_none(effect) else figures), left - (figures if by_figure(effect) else 1)
    discarding = zombies.reaching(EnemyQuestion.DISCARD_ENEMY, bound)
    for place in range(p.enemy_count if effect == EnemyQuestion.RAM else 0):
        zombie = p.enemies[place]
        if not done >> place & 1 and not zombie.delayed and zombies.is_open_to(p, zombie, discarding):
            stopped += zombies.health(zombie) * zombies.bite(zombie)
    if effect == TaskKind.KILL_ALL:
        return estimates.Outcome(stopped, killed + estimates.levels_in(p, p.discard), 0)
    return estimates.Outcome(stopped, killed, left)


@rule
def outcome_on(t: ColdTables, actor: int, owner: ColdSeat, effect: int, amount: int) -> estimates.Outcome:
    """The most that one seat's effect that helps could do for the owner."""
    if in_discard(effect):
        killed = min(amount, zombies.figures_in(t, owner, owner.discard))
        return estimates.Outcome(0, killed, amount - killed)
    if task_kinds.is_enemy_question(effect) or effect == TaskKind.KILL_ALL:
        return outcome_in_play(owner, effect, amount, zombies.binds(t, actor, owner))
    return estimates.Outcome(0, 0, 0)


@rule
def wanted_later(s: ColdState, t: ColdTables, face: int) -> bool:
    """A later mission's goal names this card, or its type."""
    sorts = 0
    for stage in range(s.stage + 1, s.route.length):
        sorts |= t.missions[s.route.missions[stage]].sorts[face]
    return sorts >> IN_TERM != 0


@rule
def lacking(mission: ColdMission, p: ColdSeat, effect: int) -> int:
    if effect == CardQuestion.SAVE and missions.asks_for(mission, ColdMeasure.STASHED):
        return goals.still_needs(mission, p, ColdMeasure.STASHED)
    if effect == ColdEnemyQuestion.DISCARD or effect == EnemyQuestion.DISCARD_ENEMY:
        return goals.still_needs(mission, p, ColdMeasure.PROGRESS)
    if effect == ColdEnemyQuestion.KILL or effect == ColdCardQuestion.KILL_DISCARDED:
        return goals.still_needs(mission, p, Measure.KILLED)
    like = WordQuestion.EXPLORE.value if effect == task_kinds.ColdTaskKind.TAKE_TOP else effect
    return usual_lacking(mission, p, like)
