"""Statements. Any of them may be a lie, but a report is only of someone whom the speaker was seen to test or scan."""

from moondeck.authoring import Moves, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.happenings import Happening
from moondeck.games.alien.state import State
from moondeck.games.alien.table import allow, allow_seats, announce, humans
from moondeck.games.alien.tables import Tables

CLEAN, TAINTED = 1, 2
FIRST_REPORT = int(Move.REPORT_GOOD)  # the four reports of a Team card follow the cards' own order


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
def speak(s: State, seat: int, move: Move, other: int) -> None:
    s.waiting &= ~(1 << seat)
    said = s.seats[seat].dealings[other]
    if move == Move.PASS:
        announce(s, Happening.SILENT, 0, seat, 0)
    elif move == Move.ACCUSE:
        said.accusations += 1
        announce(s, Happening.ACCUSES, 0, seat, other)
    elif move == Move.VOUCH:
        said.vouchers += 1
        announce(s, Happening.VOUCHES, 0, seat, other)
    elif move >= Move.REPORT_CLEAN:
        said.exposure_report = CLEAN if move == Move.REPORT_CLEAN else TAINTED
        announce(s, Happening.REPORTS_EXPOSURE, said.exposure_report, seat, other)
    else:
        said.card_report, said.card_reports = move - FIRST_REPORT, said.tests
        announce(s, Happening.REPORTS_CARD, said.card_report, seat, other)
