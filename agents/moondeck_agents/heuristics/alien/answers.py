"""Every question but a turn's."""

from moondeck.authoring import count, has, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.exposure import exposure_at
from moondeck.games.alien.sizes import SHUTTLE
from moondeck.games.alien.state import Origin, Question, State
from moondeck.games.alien.tables import GOOD, HARMLESS, INFECTION, Does, Side, Tables
from moondeck_agents.heuristics.alien.cards import item_worth, plot_worth, target_score
from moondeck_agents.heuristics.alien.human import should_reveal
from moondeck_agents.heuristics.alien.mind import Mind, danger, is_hostile, risk
from moondeck_agents.heuristics.alien.monster import lure, pack_score, prey_score
from moondeck_agents.heuristics.alien.politics import (
    objective_score,
    statement_score,
    wants_launch,
    wants_quarantine,
)


@rule
def answer_score(s: State, t: Tables, m: Mind, move: Move, index: int) -> float:
    question = s.question
    if question == Question.STATEMENT:
        return statement_score(s, t, m, move, index)
    if move == Move.PASS or move == Move.NO:
        return 0.0
    if question == Question.OBJECTIVE:
        return objective_score(s, t, m, s.offered[index])
    if question == Question.QUARANTINE:
        return 1.0 if wants_quarantine(s, t, m, s.suspect) else -1.0
    if question == Question.LAUNCH:
        return 1.0 if wants_launch(s, t, m) else -1.0
    if question == Question.CREW:
        return -5 * risk(s, t, m, index)
    if question == Question.SPECIMEN:
        return -1.0 if is_hostile(m) else 1.0 + 5 * danger(s, m, index)
    if question == Question.TARGET:
        return target_score(s, t, m, t.effects[s.deed.effect].does, index)
    if question == Question.RESPONSE or question == Question.COUNTER:
        return _response_score(s, t, m, t.effects[t.plots[index].effect].does)
    if question == Question.DROP or question == Question.SALVAGE:
        return item_worth(s, t, m, index) * (-1 if question == Question.DROP else 1)
    if question == Question.DISCARD:
        return -plot_worth(s, t, m, index)
    if question == Question.PENALTY:
        return 1.0 if should_reveal(s, t, m) else -1.0
    if question == Question.PURGE:
        card = exposure_at(s, s.deed.target, index)
        if not has(s.exposure_seen[card], m.seat):
            return 1.0
        return 0.0 if s.exposure[card] == HARMLESS or (s.exposure[card] == INFECTION and is_hostile(m)) else 2.0
    if question == Question.PACK:
        return pack_score(s, t, index)
    if question == Question.CONFERENCE:
        return 1.0
    if move == Move.GO:
        return (
            5 + lure(s, t, m, index) / 2
            if has(s.monster, m.seat)
            else -t.distance[index][SHUTTLE] - s.rooms[index].small
        )
    p = s.seats[index]
    near_the_limit = count(p.exposure) + p.health > t.characters[p.character].threshold + 1
    return 5 + prey_score(s, t, m, index) + (near_the_limit == (move == Move.TAINT))


@rule
def _response_score(s: State, t: Tables, m: Mind, response: Does) -> float:
    does = t.effects[s.deed.effect].does
    if response == Does.REFUSE:
        if does == Does.TEST or does == Does.MUTUAL_TEST:
            return 1.0 if m.side != GOOD and s.seats[s.deed.actor].dealings[m.seat].tests == 0 else -1.0
        harmful = does == Does.EXPOSE or does == Does.STEAL or does == Does.STUN or does == Does.SPAWN
        return 1.0 if harmful else -1.0
    if response == Does.KARMA:
        by_a_friend = s.deed.origin == Origin.PLOT and t.plots[s.deed.card].side == Side.GOOD
        return 2.0 if m.side == GOOD and not by_a_friend else -1.0
    if response == Does.COUNTER and m.seat == s.deed.actor:
        karma = t.effects[t.plots[s.deed.response].effect].does == Does.KARMA
        return -1.0 if karma and m.side == GOOD else 1.0
    return 1.5 if response == Does.DODGE else 1.0
