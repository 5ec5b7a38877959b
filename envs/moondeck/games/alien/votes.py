"""Votes on the objective, on quarantine, on launching and on the crew. Ballots stay secret until all are in."""

from moondeck.authoring import Moves, count, has, lowest, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.cards import hand_over
from moondeck.games.alien.escape import begin_escape, board
from moondeck.games.alien.exposure import disclose
from moondeck.games.alien.happenings import Happening
from moondeck.games.alien.knowledge import test
from moondeck.games.alien.sizes import BALLOT, ROUNDS, SHUTTLE
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.table import allow, allow_each, allow_seats, announce, any_of, candidates, perks, put, voters
from moondeck.games.alien.tables import AUTHORITY, COPYING, Tables

NAY, AYE = 1, 2  # as ballots


@rule
def open_poll(s: State, t: Tables, question: Question) -> None:
    s.poll = question
    s.polled = s.yet_to_vote = voters(s, t)


@rule
def call_vote(s: State, t: Tables, question: Question) -> None:
    """The seat whose turn it is calls it, and so votes yes."""
    open_poll(s, t, question)
    s.seats[s.turn].ballot = AYE
    s.yet_to_vote &= ~(1 << s.turn)


@rule
def legal_votes(s: State, t: Tables, moves: Moves) -> None:
    if s.poll == Question.OBJECTIVE:
        allow_each(t, moves, Move.OBJECTIVE, (1 << BALLOT) - 1)
    elif s.poll == Question.CREW:
        allow_seats(s, t, moves, Move.CHOOSE, candidates(s, t) & ~s.seats[s.core.player].ballot)
    else:
        allow(t, moves, Move.YES, 0)
        allow(t, moves, Move.NO, 0)


@rule
def cast(s: State, seat: int, move: Move, index: int) -> None:
    p = s.seats[seat]
    p.ballot |= AYE if move == Move.YES else NAY if move == Move.NO else 1 << index
    if s.poll != Question.CREW or count(p.ballot) == s.crew_size:
        s.yet_to_vote &= ~(1 << seat)


@rule
def close_poll(s: State, t: Tables) -> None:
    if s.poll == Question.OBJECTIVE:
        _choose_objective(s, t)
    elif s.poll == Question.CREW:
        for voter in range(t.limits.players):
            if has(s.polled, voter):
                announce(s, Happening.NAMES, s.seats[voter].ballot, voter, 0)
        board(s, t)
    elif _passes(s, t):
        if s.poll == Question.LAUNCH:
            begin_escape(s, t)
        else:
            _quarantine(s, t, s.suspect)
    s.poll, s.polled = Question.NONE, 0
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
                s.seats[voter].side_votes += choice > 0 and s.offered[0] <= COPYING
                announce(s, Happening.VOTES_OBJECTIVE, s.offered[choice], voter, 0)
        if votes > most:
            tied, most = 0, votes
        tied |= (votes == most) << choice
    if count(tied) > 1:
        announce(s, Happening.TIE, 0, 0, 0)
    s.objective = s.offered[any_of(s, tied)]
    s.deadline = min(s.round + t.objectives[s.objective].rounds - 1, ROUNDS)
    announce(s, Happening.OBJECTIVE_SET, s.objective, 0, s.deadline)


@rule
def _passes(s: State, t: Tables) -> bool:
    ayes = nays = 0
    for voter in range(t.limits.players):
        p = s.seats[voter]
        if p.ballot:
            aye, weight = p.ballot == AYE, 2 if perks(s, t, voter) & AUTHORITY else 1
            ayes, nays = ayes + weight * aye, nays + weight * (not aye)
            announce(s, Happening.VOTES, int(aye), voter, 0)
            if s.poll == Question.LAUNCH:
                p.launch_vote = p.ballot
            else:
                p.dealings[s.suspect].for_quarantine += aye
                p.dealings[s.suspect].against_quarantine += not aye
    announce(s, Happening.VOTE_ENDS, int(ayes > nays), ayes, nays)
    return ayes > nays


@rule
def _quarantine(s: State, t: Tables, seat: int) -> None:
    s.held = s.last_held = 1 << seat
    put(s, seat, SHUTTLE)
    announce(s, Happening.QUARANTINED, 0, seat, 0)
    while s.seats[seat].items & ~t.inventory_cards:
        hand_over(s, t, seat, s.turn, lowest(s.seats[seat].items & ~t.inventory_cards))
    disclose(s, seat)
    test(s, s.turn, seat)
