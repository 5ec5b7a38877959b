"""Votes on the objective, on quarantine, on launching and on the crew. Ballots stay secret until all are in."""

from moondeck.authoring import count, handles, has, lowest, rule
from ..content.sizes import BALLOT, ROUNDS, SHUTTLE
from ..content.tables import AUTHORITY, Tables, is_main_line
from . import cards, chance, escape, exposure, knowledge, station
from .actions import Move
from .events import EventKind, announce
from .seats import perks, voters
from .state import Question, State

NAY, AYE = 1, 2  # as ballots


@rule
def open_vote(s: State, t: Tables, question: Question) -> None:
    s.vote = question
    s.voting = s.yet_to_vote = voters(s, t)


@rule
def call_vote(s: State, t: Tables, question: Question) -> None:
    """Open a yes-or-no vote. The seat whose turn it is has called it, and so votes yes."""
    open_vote(s, t, question)
    s.seats[s.turn].ballot = AYE
    s.yet_to_vote &= ~(1 << s.turn)


@rule
def cast(s: State, seat: int, move: Move, index: int) -> None:
    p = s.seats[seat]
    p.ballot |= AYE if move == Move.YES else NAY if move == Move.NO else 1 << index
    if s.vote != Question.CREW or count(p.ballot) == s.crew_size:
        s.yet_to_vote &= ~(1 << seat)


@rule
@handles(Question.OBJECTIVE, Question.QUARANTINE, Question.LAUNCH, Question.CREW)
def close_vote(s: State, t: Tables) -> None:
    match s.vote:
        case Question.OBJECTIVE:
            _choose_objective(s, t)
        case Question.QUARANTINE:
            if _passes(s, t):
                _quarantine(s, t, s.suspect)
        case Question.LAUNCH:
            if _passes(s, t):
                escape.begin_escape(s, t)
        case Question.CREW:
            escape.board(s, t)
    s.vote, s.voting = Question.NONE, 0
    for voter in range(t.limits.players):
        s.seats[voter].ballot = 0


@rule
def _choose_objective(s: State, t: Tables) -> None:
    tied = most = 0
    for choice in range(BALLOT):
        votes = 0
        for voter in range(t.limits.players):
            if has(s.seats[voter].ballot, choice):
                votes += 1
                s.seats[voter].side_votes += choice > 0 and is_main_line(s.offered[0])
                announce(s, EventKind.VOTES_OBJECTIVE, s.offered[choice], voter, 0)
        if votes > most:
            tied, most = 0, votes
        tied |= (votes == most) << choice
    if count(tied) > 1:
        announce(s, EventKind.TIE, 0, 0, 0)
    s.objective = s.offered[chance.any_of(s, tied)]
    s.deadline = min(s.round + t.objectives[s.objective].rounds - 1, ROUNDS)
    announce(s, EventKind.OBJECTIVE_SET, s.objective, 0, s.deadline)


@rule
def _passes(s: State, t: Tables) -> bool:
    ayes = nays = 0
    for voter in range(t.limits.players):
        p = s.seats[voter]
        if p.ballot:
            aye, weight = p.ballot == AYE, 2 if perks(s, t, voter) & AUTHORITY else 1
            ayes, nays = ayes + weight * aye, nays + weight * (not aye)
            announce(s, EventKind.VOTES, int(aye), voter, 0)
            if s.vote == Question.LAUNCH:
                p.launch_vote = p.ballot
            else:
                p.dealings[s.suspect].for_quarantine += aye
                p.dealings[s.suspect].against_quarantine += not aye
    announce(s, EventKind.VOTE_ENDS, int(ayes > nays), ayes, nays)
    return ayes > nays


@rule
def _quarantine(s: State, t: Tables, seat: int) -> None:
    s.quarantined = s.last_quarantined = 1 << seat
    s.seats[seat].tally.quarantines += 1
    station.put(s, seat, SHUTTLE)
    announce(s, EventKind.QUARANTINED, 0, seat, 0)
    while s.seats[seat].items & ~t.inventory_cards:
        cards.hand_over(s, t, seat, s.turn, lowest(s.seats[seat].items & ~t.inventory_cards))
    exposure.disclose(s, seat)
    knowledge.test(s, s.turn, seat)
