"""Statements and votes."""

from moondeck.authoring import has, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.knowledge import known_exposure
from moondeck.games.alien.observe import evidence_place
from moondeck.games.alien.seat_view import card_of
from moondeck.games.alien.sizes import ROUNDS, SHUTTLE
from moondeck.games.alien.state import State
from moondeck.games.alien.table import candidates
from moondeck.games.alien.tables import ALIEN, BAD, COPYING, GOOD, INFECTED, INFECTION, RADIATION, Does, Tables
from moondeck.games.alien.talk import FIRST_REPORT
from moondeck_agents.heuristics.alien.mind import Mind, crew_risk, danger, disrepute, is_hostile, risk


@rule
def _story(s: State, t: Tables, m: Mind, seat: int) -> int:
    """The Team card that it will say it saw."""
    card, told = card_of(m.known, seat), s.seats[seat].dealings[m.seat]
    if is_hostile(m):
        if card >= ALIEN:
            return GOOD
        return ALIEN if told.tests > 0 else card  # discredit whoever has found it out
    if m.side == BAD and card == BAD:
        return GOOD
    return INFECTED if m.side == BAD and card == GOOD and told.tests > 0 and s.seats[seat].last_conference else card


@rule
def statement_score(s: State, t: Tables, m: Mind, move: Move, seat: int) -> float:
    said = s.seats[m.seat].dealings[seat]
    if move == Move.PASS:
        return 0.5
    if move >= Move.REPORT_CLEAN:
        tainted = known_exposure(s, m.seat, seat, RADIATION) + known_exposure(s, m.seat, seat, INFECTION) > 0
        if m.side != GOOD and (seat == m.seat or is_hostile(m)):
            tainted = False
        fresh = said.exposure_report == 0 and tainted == (move == Move.REPORT_TAINTED)
        return (3.0 if tainted else 0.8) if fresh else -1.0
    if not m.deduces:
        return -1.0
    if move >= Move.REPORT_GOOD:
        story = _story(s, t, m, seat)
        return 4.0 + story if said.tests > said.card_reports and move - FIRST_REPORT == story else -1.0
    if is_hostile(m):
        ally = danger(s, m, seat) > 0.9
        if move == Move.VOUCH:
            return 1.0 if ally else 0.0
        return -1.0 if ally else 2.0 * (s.seats[seat].dealings[m.seat].tests > 0) + disrepute(s, t, seat)
    if move == Move.ACCUSE:
        rival = m.side == BAD and s.seats[seat].dealings[m.seat].card_report == BAD
        return 2.0 if rival else 4 * danger(s, m, seat) - 1.3
    return 1.0 - 4 * risk(s, t, m, seat)


@rule
def objective_score(s: State, t: Tables, m: Mind, card: int) -> float:
    """The Alien votes like a Good Human, but never for its own unmasking."""
    if card <= COPYING:
        return 10.0
    objective = t.objectives[card]
    effect = t.effects[objective.reward]
    if effect.does == Does.UNMASK:
        return 5.0 if m.side == GOOD else -5.0
    tests = effect.does == Does.TEST or (effect.does == Does.AWARD and t.items[effect.amount].use != 0)
    score = 4.0 if tests and m.deduces else 2.0 if effect.does == Does.CLEANSE or effect.does == Does.DISCLOSE else 1.0
    for site in range(objective.sites):
        place = s.place_of[objective.tiles[site]]
        score -= 0.4 * t.distance[SHUTTLE][place] if place < len(s.rooms) else 1.5
    return score


@rule
def wants_quarantine(s: State, t: Tables, m: Mind, seat: int) -> bool:
    if seat == m.seat or not m.quarantines:
        return False
    if is_hostile(m):
        return danger(s, m, seat) < 0.9
    # It costs the suspect a turn, so mere doubt waits until the shuttle is ready.
    return danger(s, m, seat) >= (0.2 if s.ready else 0.5)


@rule
def wants_launch(s: State, t: Tables, m: Mind) -> bool:
    if is_hostile(m):
        for seat in range(t.limits.players):
            ours = seat == m.seat or (m.side == ALIEN and danger(s, m, seat) > 0.9)
            if ours and has(candidates(s, t), seat) and disrepute(s, t, seat) < 0.8:
                return evidence_place(s, t) == SHUTTLE
        return False
    if evidence_place(s, t) != SHUTTLE:
        return False
    if m.side == BAD:
        return has(candidates(s, t), m.seat)
    hunted = s.monster & s.alive != 0
    return not m.deduces or crew_risk(s, t, m) < (0.7 if hunted else 0.15 + 0.1 * max(s.round + 4 - ROUNDS, 0))
