"""Assault on Luna as numbers for agents. docs/luna-numbers.md defines their terms.

First come this game's fields, then the rules that fill an observation and a move's features, and last what a player
works out at a glance about damage, which heuristics use too.
"""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import (
    ALL_FIELDS,
    F32,
    PASS,
    Array,
    Axis,
    Moves,
    Record,
    count,
    default_of,
    fields_of,
    handles,
    has,
    part,
    prefetch,
    rule,
)
from ...common.content.entries import by_name
from ...common.content.profiles import BLANK, powers, traits
from ...common.content.tables import LEVELS, MAX_ENEMIES, SLOTS, TRAITS, Measure
from ...common.encoding import estimates, fields, observation
from ...common.encoding import features as common
from ...common.encoding.stats import Stats, count_common
from ...common.rules import actions, flow, goals
from ...common.rules.goals import nearness
from ...common.rules.tasks import EnemyQuestion, TaskKind, top
from ..content import CARD_FACES, LunaCatalog, LunaMission, LunaTables
from ..rules.combat import health
from ..rules.state import SUPPRESS, LunaEnemy, LunaSeat, LunaState
from ..rules.task_kinds import QUESTIONS, LunaEnemyQuestion, is_damage, is_enemy_question

ByCard = Annotated[Array[F32], Axis("card", CARD_FACES)]
Powers = Annotated[Array[F32], tuple(powers(BLANK, LunaCatalog.FIGHTING))]
Traits = Annotated[Array[F32], tuple(traits(BLANK, [], LunaCatalog.FIGHTING))]
OBSERVED_QUESTIONS = sorted(QUESTIONS)
usual_lacking = default_of(estimates.lacking)


class LunaVerb(IntEnum):
    SUPPRESS = 2


class EnemyInPlay(Record):
    level: Annotated[F32, "its level / 4"]
    lethal: Annotated[F32, "its lethal damage / 4"]
    bashing: Annotated[F32, "its bashing damage / 4"]
    attacked: Annotated[F32, "it has attacked this turn"]


class LunaArms(fields.Arms):
    suppression: Annotated[F32, "suppression / 6"]
    damage_ready: Annotated[F32, "the damage that the prepared cards could deal / 10"]


class Observation(fields.CommonObservation):
    hand: Annotated[ByCard, "per card: the share of its copies that are in the hand"]
    deck: Annotated[ByCard, "in the draw deck"]
    discard: Annotated[ByCard, "in the discard pile"]
    area: Annotated[ByCard, "in the area deck"]
    explored: Annotated[ByCard, "explored"]
    unprepared: Annotated[ByCard, "in play, unprepared"]
    prepared: Annotated[ByCard, "prepared"]
    ammo: Annotated[ByCard, "under a weapon"]
    destroyed: Annotated[ByCard, "destroyed"]
    rounds: Annotated[ByCard, "per card: the ammunition under it / 8"]
    used: Annotated[ByCard, "per once-a-turn card: 1 if it has been used"]
    places: Annotated[ByCard, "per card whose place in the area deck is known: 1 - the cards on it / 64"]
    source: Annotated[ByCard, "the card that the open question comes from, one-hot"]
    enemies: Annotated[Array[EnemyInPlay], MAX_ENEMIES, "per place in the enemy area"]  # type: ignore[assignment]
    question: Annotated[Array[F32], (*by_name(OBSERVED_QUESTIONS), "none"), "the open question, one-hot"]
    pending: Annotated[Powers, "the powers of the card that is being retrieved or prepared"]
    powers: Annotated[Array[Powers], fields.Zone, "the sums of the powers of the cards there"]
    arms: LunaArms


class GlobalState(Record):
    seen: Annotated[Observation, "the observation"]
    deck_order: Annotated[Array[F32], SLOTS, "per place in the draw deck, from the top: (its face + 1) / 64"]
    area_order: Annotated[Array[F32], SLOTS, "likewise for the area deck"]


class LunaTarget(fields.Target):
    bashed: Annotated[F32, "it has bashing damage"]
    attacked: Annotated[F32, "it has attacked this turn"]
    kills: Annotated[F32, "this move kills it"]
    drives_off: Annotated[F32, "this move drives it off"]
    can_finish: Annotated[F32, "the damage left can finish it"]


class MoveFeatures(fields.CommonFeatures):
    verb: Annotated[Array[F32], fields.names_by_number(fields.Verb, LunaVerb), "one-hot"]
    traits: Annotated[Traits, "of the card; for a use, of the card with that ability alone"]
    enemy: LunaTarget


_GOAL_SCALES = fields.as_tuple(handles(Measure)(observation.GOAL_SCALES))
_QUESTION_PLACES = fields.as_tuple({kind: place for place, kind in enumerate(OBSERVED_QUESTIONS)})
_NO_QUESTION = len(OBSERVED_QUESTIONS)
_ENEMIES = fields_of(Observation, "enemies")


@rule
def observe(s: LunaState, t: LunaTables, seat: int, o: Observation, wanted: int) -> None:
    p = s.seats[seat]
    observation.observe_common(s, t, p, LEVELS, _GOAL_SCALES, o, wanted)
    o.question[_QUESTION_PLACES[top(s).kind] if observation.is_asked(s, p) else _NO_QUESTION] = 1.0
    for place in range(p.enemy_count if wanted & _ENEMIES else 0):
        enemy, shown = p.enemies[place], o.enemies[place]
        shown.level, shown.attacked = enemy.size / LEVELS, enemy.attacked
        shown.lethal, shown.bashing = enemy.lethal / LEVELS, enemy.bashing / LEVELS
    o.arms.suppression, o.arms.damage_ready = part(p.suppression, 6), part(estimates.damage_ready(t, p), 10)


@rule
def reveal(s: LunaState, t: LunaTables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen, ALL_FIELDS)
    observation.reveal_order(s.seats[0], s.seats[0].deck, whole.deck_order, 64)
    observation.reveal_order(s.seats[0], s.seats[0].area, whole.area_order, 64)


@rule
def features(s: LunaState, t: LunaTables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    p = s.seats[s.core.player]
    for k in range(moves.count):  # under `card_sets` these are far away, and so are fetched side by side
        if moves.actions[k] >= actions.BY_FACE:
            prefetch(t.profiles[actions.face_in(t, moves.actions[k])], 0, 4 * TRAITS + 63)
    for k in range(moves.count):
        common.spend(p, 0, rows[k])
        if s.depth:
            describe_answer(s, t, p, moves.actions[k], rows[k])
        else:
            describe_action(s, t, p, moves.actions[k], rows[k])


@rule
def describe_action(s: LunaState, t: LunaTables, p: LunaSeat, action: int, f: MoveFeatures) -> None:
    if action == PASS:
        common.set_verb(f, fields.Verb.END_TURN)
        f.goal.wins = goals.goal_is_met(s, t, p)
        common.spend(p, count(p.hand), f)
    elif action == actions.EXPLORE:
        common.describe_exploring(t.missions[s.mission], p, f)
        common.spend(p, 1, f)
    elif action < actions.ATTACK:
        level = action - SUPPRESS + 1
        common.set_verb(f, LunaVerb.SUPPRESS)
        f.enemy.size[level - 1], f.effect.killed, f.effect.spare = 1.0, level / 6, part(p.suppression - level, 4)
    elif action < actions.BY_FACE:
        common.set_verb(f, fields.Verb.LET_ATTACK)
        describe_enemy(p.enemies[action - actions.ATTACK], LunaEnemyQuestion.LETHAL, 1, f.enemy)
        common.describe_harm(t, p, f)
    else:
        common.describe_card_action(s, t, p, actions.block_of(t, action), flow.card_in(t, p, action), f)


@rule
def describe_answer(s: LunaState, t: LunaTables, p: LunaSeat, action: int, f: MoveFeatures) -> None:
    if action != PASS and is_enemy_question(top(s).kind):
        common.set_verb(f, fields.Verb.TARGET)
        describe_enemy(p.enemies[action - actions.TARGET], top(s).kind, top(s).left, f.enemy)
    else:
        common.describe_common_answer(s, t, p, action, f)


@rule
@handles(is_enemy_question)
def describe_enemy(enemy: LunaEnemy, kind: int, points: int, out: LunaTarget) -> None:
    out.size[enemy.size - 1] = 1.0
    out.health, out.bashed, out.attacked = part(health(enemy), 4), enemy.bashing > 0, enemy.attacked
    match kind:
        case LunaEnemyQuestion.LETHAL | LunaEnemyQuestion.BASHING:
            kills = kind == LunaEnemyQuestion.LETHAL and enemy.lethal + 1 >= enemy.size
            out.kills, out.drives_off, out.can_finish = kills, not kills and health(enemy) == 1, health(enemy) <= points
        case EnemyQuestion.DISCARD_ENEMY:
            out.drives_off = out.can_finish = 1.0
        case EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM | EnemyQuestion.CURE:
            out.kills = out.can_finish = 1.0


@rule
def outcome_of(p: LunaSeat, effect: int, amount: int) -> estimates.Outcome:
    if is_damage(effect):
        return outcome_of_damage(p, effect, amount)
    stopped = killed = done = 0
    rams, kills_all = effect == EnemyQuestion.RAM, effect == TaskKind.KILL_ALL
    for level in range(LEVELS, 0, -1):  # whole enemies go, so the strongest first
        for place in range(p.enemy_count):
            enemy = p.enemies[place]
            if enemy.size != level or (effect == EnemyQuestion.CURE and level > 1):
                continue
            reached = kills_all or (done < amount and (rams or not enemy.attacked))
            stopped += not enemy.attacked and (reached or rams)
            killed += level if reached and effect != EnemyQuestion.DISCARD_ENEMY else 0
            done += reached
    return estimates.Outcome(stopped, killed + (estimates.levels_in(p, p.discard) if kills_all else 0), 0)


@rule
def outcome_of_damage(p: LunaSeat, effect: int, amount: int) -> estimates.Outcome:
    """The enemies that have yet to attack are finished off, the weakest first."""
    stopped = killed = finished = 0
    left = amount
    for size in range(1, LEVELS + 1):
        for place in range(p.enemy_count):
            enemy = p.enemies[place]
            if not enemy.attacked and health(enemy) == size and size <= left:
                stopped, left, finished = stopped + 1, left - size, finished | 1 << place
                killed += enemy.size if effect == LunaEnemyQuestion.LETHAL and not enemy.bashing else 0
    for place in range(p.enemy_count):
        if not has(finished, place):
            left -= max(health(p.enemies[place]), 0)
    return estimates.Outcome(stopped, killed, max(left, 0))


@rule
def lacking(mission: LunaMission, p: LunaSeat, effect: int) -> int:
    if effect == LunaEnemyQuestion.LETHAL:
        return goals.still_needs(mission, p, Measure.KILLED)
    return usual_lacking(mission, p, effect)


class LunaStats(Stats):
    maneuvers_played: Annotated[F32, "maneuvers played for their effect"]
    enemies_killed: Annotated[F32, "enemy cards killed"]
    enemies_suppressed: Annotated[F32, "enemy cards sent back from the discard pile by suppression"]


@rule
def count_stats(s: LunaState, t: LunaTables, seat: int, stats: LunaStats) -> None:
    p = s.seats[seat]
    count_common(p, stats)
    stats.turns, stats.goal_share = s.turn, nearness(t.missions[s.mission], p)
    stats.maneuvers_played, stats.enemies_killed = p.tally.instants, p.tally.killed
    stats.enemies_suppressed = p.suppressed
