"""Every question but a turn's."""

from moondeck.authoring import count, handles, has, rule
from moondeck.games.alien.content.sizes import SHUTTLE
from moondeck.games.alien.content.tables import Does, Exposure, Side, Tables, Team, is_test
from moondeck.games.alien.rules.actions import Move
from moondeck.games.alien.rules.exposure import exposure_at
from moondeck.games.alien.rules.state import QUESTIONS, Origin, Question, State
from moondeck_agents.agents.heuristics.alien.cards import item_worth, plot_worth, target_score
from moondeck_agents.agents.heuristics.alien.human import should_reveal
from moondeck_agents.agents.heuristics.alien.mind import Mind, danger, is_hostile, risk
from moondeck_agents.agents.heuristics.alien.politics import (
    objective_score,
    statement_score,
    wants_launch,
    wants_quarantine,
)
from moondeck_agents.agents.heuristics.alien.revealed_alien import lure, pack_score, prey_score


@rule
@handles(question for question in QUESTIONS if question != Question.TURN)
def answer_score(s: State, t: Tables, m: Mind, move: Move, index: int) -> float:
    match s.question:
        case Question.STATEMENT:
            return statement_score(s, t, m, move, index)
        case _ if move == Move.PASS or move == Move.NO:
            return 0.0
        case Question.OBJECTIVE:
            return objective_score(s, t, m, s.offered[index])
        case Question.QUARANTINE:
            return 1.0 if wants_quarantine(s, t, m, s.suspect) else -1.0
        case Question.LAUNCH:
            return 1.0 if wants_launch(s, t, m) else -1.0
        case Question.CREW:
            return -5 * risk(s, t, m, index)
        case Question.SPECIMEN:
            return -1.0 if is_hostile(m) else 1.0 + 5 * danger(s, m, index)
        case Question.TARGET:
            return target_score(s, t, m, t.effects[s.pending.effect].does, index)
        case Question.RESPONSE | Question.COUNTER:
            return _response_score(s, t, m, t.effects[t.plots[index].effect].does)
        case Question.DROP:
            return -item_worth(s, t, m, index)
        case Question.SALVAGE:
            return item_worth(s, t, m, index)
        case Question.DISCARD:
            return -plot_worth(s, t, m, index)
        case Question.PENALTY:
            return 1.0 if should_reveal(s, t, m) else -1.0
        case Question.PURGE:
            card = exposure_at(s, s.pending.target, index)
            if not has(s.exposure_seen[card], m.seat):
                return 1.0
            welcome = s.exposure[card] == Exposure.INFECTION and is_hostile(m)
            return 0.0 if welcome or s.exposure[card] == Exposure.HARMLESS else 2.0
        case Question.PACK:
            return pack_score(s, t, index)
        case Question.CONFERENCE:
            return 1.0
        case Question.ORDER if move != Move.GO:
            p = s.seats[index]
            near_the_limit = count(p.exposure) + p.health > t.characters[p.character].threshold + 1
            return 5 + prey_score(s, t, m, index) + (near_the_limit == (move == Move.TAINT))
        case Question.ORDER | Question.ROOM | Question.FLEE:
            if has(s.revealed_alien, m.seat):
                return 5 + lure(s, t, m, index) / 2
            return -t.distance[index][SHUTTLE] - s.rooms[index].small
    return 0.0


@rule
def _response_score(s: State, t: Tables, m: Mind, response: Does) -> float:
    does = t.effects[s.pending.effect].does
    if response == Does.REFUSE:
        if is_test(does):
            return 1.0 if m.side != Team.GOOD and s.seats[s.pending.actor].dealings[m.seat].tests == 0 else -1.0
        harmful = does == Does.EXPOSE or does == Does.STEAL or does == Does.STUN or does == Does.SPAWN
        return 1.0 if harmful else -1.0
    if response == Does.KARMA:
        by_a_friend = s.pending.origin == Origin.PLOT and t.plots[s.pending.card].side == Side.GOOD
        return 2.0 if m.side == Team.GOOD and not by_a_friend else -1.0
    if response == Does.COUNTER and m.seat == s.pending.actor:
        karma = t.effects[t.plots[s.pending.response].effect].does == Does.KARMA
        return -1.0 if karma and m.side == Team.GOOD else 1.0
    return 1.5 if response == Does.DODGE else 1.0
