"""The escape: who is fit to be crew, who boards, and whom a Bad Human takes along as a specimen."""

from moondeck.authoring import NOBODY, Moves, count, has, lowest, rule
from ..content.sizes import SHUTTLE
from ..content.tables import INFLUENCE, Tables, Team, is_aliens_side
from . import cards, chance, knowledge, winning
from .actions import Move
from .events import EventKind, announce
from .questions import allow, allow_seats
from .seats import at_large, humans, perks, voters
from .state import Phase, State


@rule
def fit_for_crew(s: State, t: Tables) -> int:
    seats = at_large(s)
    for seat in range(t.limits.players):
        if is_aliens_side(s.seats[seat].shown_card):
            seats &= ~(1 << seat)
    return seats


@rule
def candidates(s: State, t: Tables) -> int:
    """The seats that are fit to be crew, and at the shuttle."""
    return fit_for_crew(s, t) & s.rooms[SHUTTLE].seats


@rule
def full_crew(s: State, t: Tables) -> int:
    return min(t.crew, count(fit_for_crew(s, t)))


@rule
def can_launch(s: State, t: Tables) -> bool:
    return s.ready and count(candidates(s, t)) >= max(full_crew(s, t), 1)


@rule
def begin_escape(s: State, t: Tables) -> None:
    s.turn, s.actions = NOBODY, 0
    if can_launch(s, t):
        s.phase, s.waiting, s.crew_size = Phase.LAST_TALK, voters(s, t), full_crew(s, t)
        announce(s, EventKind.ESCAPE, candidates(s, t), 0, 0)
    else:
        announce(s, EventKind.STRANDED, int(s.ready), 0, 0)
        winning.conclude(s, t)


@rule
def _times_named(s: State, t: Tables, seat: int) -> int:
    total = 0
    for voter in range(t.limits.players):
        if has(s.voting, voter) and has(s.seats[voter].ballot, seat):
            total += 2 if perks(s, t, voter) & INFLUENCE else 1
    return total


@rule
def board(s: State, t: Tables) -> None:
    """The most named board, with ties broken at random. The first aboard takes the Evidence from those left."""
    for voter in range(t.limits.players):
        if has(s.voting, voter):
            announce(s, EventKind.NAMES, s.seats[voter].ballot, voter, 0)
    first = NOBODY
    while count(s.crew) < s.crew_size:
        tied, most = 0, 0
        for seat in range(t.limits.players):
            if has(candidates(s, t) & ~s.crew, seat):
                named = _times_named(s, t, seat)
                if named > most:
                    tied, most = 0, named
                tied |= (named == most) << seat
        if count(tied) > s.crew_size - count(s.crew):
            announce(s, EventKind.TIE, 0, 0, 0)
        chosen = chance.any_of(s, tied)
        first = first if s.crew else chosen
        s.crew |= 1 << chosen
        announce(s, EventKind.BOARDS, 0, chosen, 0)
    evidence = t.items[t.evidence].cards
    carrier = cards.holder(s, t, evidence)
    if s.rooms[SHUTTLE].floor & evidence:
        cards.pick_up(s, t, first, evidence)
    elif carrier != NOBODY and has(left_behind(s), carrier):
        cards.hand_over(s, t, carrier, first, lowest(evidence))
    s.phase, s.waiting = Phase.BOARDING, s.crew if left_behind(s) else 0


@rule
def left_behind(s: State) -> int:
    """The humans at the shuttle, in its pod or not, who did not board."""
    return s.rooms[SHUTTLE].seats & humans(s) & ~s.crew


@rule
def legal_specimens(s: State, t: Tables, moves: Moves) -> None:
    allow(t, moves, Move.PASS, 0)
    if knowledge.active_card(s, s.core.player) == Team.BAD:
        allow_seats(s, t, moves, Move.CHOOSE, left_behind(s))


@rule
def take_specimen(s: State, t: Tables, seat: int, move: Move, specimen: int) -> None:
    s.waiting &= ~(1 << seat)
    if move == Move.PASS:
        announce(s, EventKind.TAKES_NOBODY, 0, seat, 0)
        return
    knowledge.show_card(s, t, seat)
    s.specimen, s.waiting = 1 << specimen, 0
    announce(s, EventKind.TAKES_ALONG, 0, seat, specimen)
    knowledge.show_all_cards(s, t, specimen)
