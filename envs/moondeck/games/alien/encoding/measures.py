"""Lies, accusations, votes and belief, judged from the secrets of a finished game. No agent sees these."""

from collections.abc import Iterator
from typing import NamedTuple

from moondeck.authoring import Verdict
from ..content.tables import IMPEACHING, Exposure, Tables, is_aliens_side
from ..rules import knowledge, talk, winning
from ..rules.actions import Move, is_card_report
from ..rules.events import EventKind
from ..rules.questions import decoded
from ..rules.state import Question, State

MEASURES = {
    "lies": "its reports that agree neither with what it last saw in a test or scan, nor with what it knows by then",
    "accusations_right": "its accusations of a seat that was then the Alien or infected, by a Team or an Exposure card",
    "vouches_right": "the times that it vouched for a seat that was neither",
    "quarantine_votes_right": "its votes and calls for the quarantine of such a seat, or against that of any other",
    "crew_votes_right": "the others whom it named for the crew that were neither",
    "believed": "of the listeners' next stances on a seat that it had spoken of, those that agreed with it",
    "lies_believed": "the same, for its lies alone",
    "fooled": "of its own next stances on a seat of which it had heard a lie, those that agreed with the lie",
}
# Whether each claims that a seat is on the Alien's side. To report a Bad Human is neither to trust nor to suspect.
_CLAIMS = dict.fromkeys((Move.ACCUSE, Move.REPORT_ALIEN, Move.REPORT_INFECTED, Move.REPORT_TAINTED), True)
_CLAIMS |= dict.fromkeys((Move.VOUCH, Move.REPORT_GOOD, Move.REPORT_CLEAN), False)


class _Claim(NamedTuple):
    move: int
    suspects: bool
    is_lie: bool
    answered: set[int]  # the seats that have taken a stance since, and the two whom it is between


def judge(t: Tables, moves: Iterator[tuple[State, int]]) -> Iterator[Verdict]:
    seen: dict[tuple[int, int, bool], int] = {}  # by looker, owner and whether it was a test: what the last look showed
    claims: dict[int, dict[int, _Claim]] = {seat: {} for seat in range(t.limits.players)}  # of a seat, by each speaker
    for number, (s, action) in enumerate(moves):
        _note_looks(s, seen)
        seat, (move, other), is_lie = s.core.player, decoded(s, t, action), False
        if stance := _stance(s, move, other):
            measure, about, suspects = stance
            yield Verdict(measure, seat, number, suspects == is_aliens_side(winning.final_side(s, about)))
            yield from _beliefs(claims[about], seat, number, suspects)
        elif s.question == Question.STATEMENT and move != Move.PASS:
            of_card = bool(is_card_report(move))
            said = talk.reported_card(move) if of_card else move == Move.REPORT_TAINTED
            is_lie = said not in (seen.get((seat, other, of_card)), _known(s, seat, other, of_card))
            yield Verdict("lies", seat, number, is_lie)
        if s.question == Question.STATEMENT and move in _CLAIMS:
            claims[other][seat] = _Claim(number, _CLAIMS[move], is_lie, {seat, other})


def _known(s: State, looker: int, owner: int, of_card: bool) -> int:
    """The owner's Team card as the looker knows it, or whether it has seen harm among the owner's Exposure."""
    if of_card:
        return knowledge.known_card(s, looker, owner)
    return any(knowledge.known_exposure(s, looker, owner, kind) for kind in (Exposure.RADIATION, Exposure.INFECTION))


def _note_looks(s: State, seen: dict[tuple[int, int, bool], int]) -> None:
    for k in range(len(s.events)):
        if not (event := s.events[k]).witnesses:
            return
        if event.kind == EventKind.SEES_CARD:
            seen[event.source, event.target, True] = event.subject
        elif event.kind == EventKind.SCANS:
            seen[event.source, event.target, False] = _known(s, event.source, event.target, of_card=False)


def _stance(s: State, move: Move, other: int) -> tuple[str, int, bool] | None:
    """A move that trusts or suspects another seat: its measure, that seat, and whether it suspects."""
    match s.question:
        case Question.STATEMENT if move in (Move.ACCUSE, Move.VOUCH):
            stance = "accusations_right" if move == Move.ACCUSE else "vouches_right", other, move == Move.ACCUSE
        case Question.TARGET if s.pending.effect == IMPEACHING:
            stance = "quarantine_votes_right", other, True
        case Question.QUARANTINE:
            stance = "quarantine_votes_right", s.suspect, move == Move.YES
        case Question.CREW:
            stance = "crew_votes_right", other, False
        case _:
            return None
    return None if stance[1] == s.core.player else stance


def _beliefs(claims: dict[int, _Claim], listener: int, number: int, suspects: bool) -> Iterator[Verdict]:
    for speaker, claim in claims.items():
        if listener not in claim.answered:
            claim.answered.add(listener)
            yield Verdict("believed", speaker, claim.move, agrees := suspects == claim.suspects)
            if claim.is_lie:
                yield Verdict("lies_believed", speaker, claim.move, agrees)
                yield Verdict("fooled", listener, number, agrees)
