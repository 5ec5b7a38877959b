"""Statements. Any of them may be a lie, but a report is only of someone whom the speaker was seen to test or scan."""

from moondeck.authoring import EVERYONE, Moves, handles, rule
from ..content.tables import Tables, Team
from .actions import Move, is_card_report, is_statement
from .conference import confidant
from .events import EventKind, announce
from .questions import allow, allow_seats, decoded, subject
from .seats import humans
from .state import Question, State

CLEAN, TAINTED = 1, 2  # what a seat can report of another's Exposure


@rule
def legal_statements(s: State, t: Tables, moves: Moves) -> None:
    seat, tested, scanned = s.core.player, 0, 0
    for other in range(t.limits.players):
        tested |= (s.seats[seat].dealings[other].tests > 0) << other
        scanned |= (s.seats[seat].dealings[other].scans > 0) << other
    allow(t, moves, Move.PASS, 0)
    for move in (Move.ACCUSE, Move.VOUCH):
        allow_seats(s, t, moves, move, humans(s) & ~(1 << seat))
    for move in (Move.REPORT_GOOD, Move.REPORT_BAD, Move.REPORT_ALIEN, Move.REPORT_INFECTED):
        allow_seats(s, t, moves, move, humans(s) & tested)
    for move in (Move.REPORT_CLEAN, Move.REPORT_TAINTED):
        allow_seats(s, t, moves, move, humans(s) & scanned)


@rule
@handles(is_card_report)
def reported_card(move: Move) -> Team:
    match move:
        case Move.REPORT_GOOD:
            return Team.GOOD
        case Move.REPORT_BAD:
            return Team.BAD
        case Move.REPORT_ALIEN:
            return Team.ALIEN
        case Move.REPORT_INFECTED:
            return Team.INFECTED
    return Team.UNKNOWN


@rule
@handles(Move.PASS, is_statement)
def speak(s: State, seat: int, move: Move, other: int) -> None:
    s.waiting &= ~(1 << seat)
    said = s.seats[seat].dealings[other]
    match move:
        case Move.PASS:
            announce(s, EventKind.SILENT, 0, seat, 0)
        case Move.ACCUSE:
            said.accusations += 1
            announce(s, EventKind.ACCUSES, 0, seat, other)
        case Move.VOUCH:
            said.vouches += 1
            announce(s, EventKind.VOUCHES, 0, seat, other)
        case Move.REPORT_GOOD | Move.REPORT_BAD | Move.REPORT_ALIEN | Move.REPORT_INFECTED:
            said.card_report, said.card_reports = reported_card(move), said.tests
            announce(s, EventKind.REPORTS_CARD, said.card_report, seat, other)
        case Move.REPORT_CLEAN | Move.REPORT_TAINTED:
            said.exposure_report = CLEAN if move == Move.REPORT_CLEAN else TAINTED
            announce(s, EventKind.REPORTS_EXPOSURE, said.exposure_report, seat, other)


def listeners(s: State, t: Tables, action: int) -> int:
    """Who would hear a free message. An infection may carry one too, or silence would give it away."""
    move, _ = decoded(s, t, action)
    if s.question == Question.CONFERENCE:
        return 1 << subject(s)
    if move in (Move.CONFER, Move.INFECT):
        return 1 << confidant(s, t, s.core.player)
    return EVERYONE if s.question == Question.STATEMENT else 0
