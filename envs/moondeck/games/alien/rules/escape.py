"""The escape, and who wins."""

from moondeck.authoring import NOBODY, Moves, count, finish, has, lowest, rule
from ..content.sizes import SHUTTLE
from ..content.tables import INFLUENCE, Exposure, MainLine, Tables, Team, is_aliens_side
from . import cards, chance, exposure, harm, knowledge, revisions
from .actions import Move
from .events import Death, EventKind, announce
from .questions import allow, allow_seats
from .seats import at_large, humans, perks, voters
from .state import ALIEN_WINS, BAD_WIN, GOOD_WIN, NOBODY_WINS, Phase, State


@rule
def fit_for_crew(s: State, t: Tables) -> int:
    seats = at_large(s)
    for seat in range(t.limits.players):
        if is_aliens_side(s.seats[seat].shown_card):
            seats &= ~(1 << seat)
    return seats


@rule
def candidates(s: State, t: Tables) -> int:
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
        conclude(s, t)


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
    """At the shuttle, in its pod or not."""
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


@rule
def _specimen_is_known(s: State, t: Tables) -> bool:
    """As the Alien or infected: by a Team card, or by an Exposure card that was face up or that a Bad Human saw."""
    if not s.specimen:
        return False
    specimen = lowest(s.specimen)
    known = is_aliens_side(knowledge.active_card(s, specimen))
    for seat in range(t.limits.players):
        known |= (
            knowledge.active_card(s, seat) == Team.BAD
            and knowledge.known_exposure(s, seat, specimen, Exposure.INFECTION) > 0
        )
    return known


@rule
def final_side(s: State, seat: int) -> Team:
    """Once its Exposure cards are turned up."""
    side, cards = knowledge.active_card(s, seat), int(s.seats[seat].exposure)
    while cards and side != Team.ALIEN:
        if s.exposure[lowest(cards)] == Exposure.INFECTION:
            return Team.INFECTED
        cards &= cards - 1
    return side


def forfeiting_side(s: State, t: Tables, seat: int) -> int:
    """A player who holds an Infected Exposure card may or may not know it, so both of its sides lose."""

    def team(card: int) -> int:
        return Team.ALIEN if card == Team.INFECTED else card

    losing = {team(knowledge.active_card(s, seat)), team(final_side(s, seat))}
    return sum(1 << other for other in range(t.limits.players) if team(final_side(s, other)) in losing)


@rule
def conclude(s: State, t: Tables) -> None:
    known_specimen = _specimen_is_known(s, t) or t.limits.revision < revisions.KNOWN_SPECIMEN
    announce(s, EventKind.RECKONING, 0, 0, 0)
    good = bad = alien = infected = 0
    for seat in range(t.limits.players):
        knowledge.show_all_cards(s, t, seat)
        exposure.disclose(s, seat)
        side = final_side(s, seat)
        if knowledge.known_exposure(s, seat, seat, Exposure.RADIATION):
            harm.die(s, t, seat, Death.RADIATION)
        good |= (side == Team.GOOD) << seat
        bad |= (side == Team.BAD) << seat
        alien |= (side == Team.ALIEN) << seat
        infected |= (side == Team.INFECTED) << seat

    free, aboard = s.crew & s.alive, (s.crew | s.specimen) & s.alive
    carrier = cards.holder(s, t, t.items[t.evidence].cards)
    if not aboard & ~alien or free & (alien | infected):
        finish(s.core, ALIEN_WINS, alien | infected & free)
    elif aboard & bad and aboard & (alien | infected) and known_specimen:
        finish(s.core, BAD_WIN, bad)
    elif aboard & good and carrier != NOBODY and has(aboard, carrier):
        finish(s.core, GOOD_WIN, good)
    else:
        finish(s.core, NOBODY_WINS, 0)


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    """Points toward the goal of the seat's active Team card, from what that seat can see."""
    card = knowledge.active_card(s, seat)
    if card == Team.GOOD:
        return int(s.ready) + int(has(s.objectives_done, MainLine.COPYING))
    if card == Team.BAD:
        return int(s.ready)
    return int(card == Team.ALIEN and s.victim < t.limits.players)


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return s.seats[seat].role
