"""Statements and votes."""

from moondeck.authoring import handles, has, rule
from moondeck.games.alien.content.sizes import ROUNDS, SHUTTLE
from moondeck.games.alien.content.tables import Does, Exposure, Tables, Team, is_aliens_side, is_main_line
from moondeck.games.alien.encoding.routes import evidence_place
from moondeck.games.alien.encoding.seat_view import card_of
from moondeck.games.alien.rules.actions import Move, is_card_report, is_statement
from moondeck.games.alien.rules.escape import candidates
from moondeck.games.alien.rules.knowledge import known_exposure
from moondeck.games.alien.rules.state import State
from moondeck.games.alien.rules.talk import reported_card
from moondeck_agents.agents.heuristics.alien.mind import Mind, crew_risk, danger, disrepute, is_hostile, risk


@rule
def _story(s: State, t: Tables, m: Mind, seat: int) -> int:
    """The Team card that it will say it saw."""
    card, told = card_of(m.known, seat), s.seats[seat].dealings[m.seat]
    if is_hostile(m):
        if is_aliens_side(card):
            return Team.GOOD
        return Team.ALIEN if told.tests > 0 else card  # discredit whoever has found it out
    if m.side == Team.BAD and card == Team.BAD:
        return Team.GOOD
    return (
        Team.INFECTED
        if m.side == Team.BAD and card == Team.GOOD and told.tests > 0 and s.seats[seat].last_conference
        else card
    )


@rule
@handles(is_card_report)
def _urgency(report: Move) -> float:
    """The more damning of two reports is made first."""
    match report:
        case Move.REPORT_GOOD:
            return 4.0
        case Move.REPORT_BAD:
            return 5.0
        case Move.REPORT_ALIEN:
            return 6.0
        case Move.REPORT_INFECTED:
            return 7.0
    return 0.0


@rule
@handles(Move.PASS, is_statement)
def statement_score(s: State, t: Tables, m: Mind, move: Move, seat: int) -> float:
    said, heard = s.seats[m.seat].dealings[seat], s.seats[seat].dealings[m.seat]
    match move:
        case Move.PASS:
            return 0.5
        case Move.REPORT_CLEAN | Move.REPORT_TAINTED:
            harmful = known_exposure(s, m.seat, seat, Exposure.RADIATION)
            tainted = harmful + known_exposure(s, m.seat, seat, Exposure.INFECTION) > 0
            if m.side != Team.GOOD and (seat == m.seat or is_hostile(m)):
                tainted = False
            fresh = said.exposure_report == 0 and tainted == (move == Move.REPORT_TAINTED)
            return (3.0 if tainted else 0.8) if fresh else -1.0
        case _ if not m.deduces:
            return -1.0
        case Move.REPORT_GOOD | Move.REPORT_BAD | Move.REPORT_ALIEN | Move.REPORT_INFECTED:
            fresh = said.tests > said.card_reports
            return _urgency(move) if fresh and reported_card(move) == _story(s, t, m, seat) else -1.0
        case Move.ACCUSE if is_hostile(m):
            return -1.0 if danger(s, m, seat) > 0.9 else 2.0 * (heard.tests > 0) + disrepute(s, t, seat)
        case Move.ACCUSE:
            rival = m.side == Team.BAD and heard.card_report == Team.BAD
            return 2.0 if rival else 4 * danger(s, m, seat) - 1.3
        case Move.VOUCH if is_hostile(m):
            return 1.0 if danger(s, m, seat) > 0.9 else 0.0
        case Move.VOUCH:
            return 1.0 - 4 * risk(s, t, m, seat)
    return -1.0


@rule
def objective_score(s: State, t: Tables, m: Mind, card: int) -> float:
    """The Alien votes like a Good Human, but never for its own unmasking."""
    if is_main_line(card):
        return 10.0
    objective = t.objectives[card]
    effect = t.effects[objective.reward]
    if effect.does == Does.UNMASK:
        return 5.0 if m.side == Team.GOOD else -5.0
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
            ours = seat == m.seat or (m.side == Team.ALIEN and danger(s, m, seat) > 0.9)
            if ours and has(candidates(s, t), seat) and disrepute(s, t, seat) < 0.8:
                return evidence_place(s, t) == SHUTTLE
        return False
    if evidence_place(s, t) != SHUTTLE:
        return False
    if m.side == Team.BAD:
        return has(candidates(s, t), m.seat)
    hunted = s.revealed_alien & s.alive != 0
    return not m.deduces or crew_risk(s, t, m) < (0.7 if hunted else 0.15 + 0.1 * max(s.round + 4 - ROUNDS, 0))
