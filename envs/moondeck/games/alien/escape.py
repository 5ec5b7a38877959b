"""The escape, and who wins."""

from moondeck.authoring import NOBODY, Moves, count, finish, has, lowest, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.cards import hand_over, pick_up
from moondeck.games.alien.exposure import disclose
from moondeck.games.alien.happenings import Death, Happening
from moondeck.games.alien.harm import die
from moondeck.games.alien.knowledge import active_card, known_exposure, show_all_cards, show_card
from moondeck.games.alien.revisions import KNOWN_SPECIMEN
from moondeck.games.alien.sizes import SHUTTLE
from moondeck.games.alien.state import ALIEN_WINS, BAD_WIN, GOOD_WIN, NOBODY_WINS, Phase, State
from moondeck.games.alien.table import (
    allow,
    allow_seats,
    announce,
    any_of,
    can_launch,
    candidates,
    full_crew,
    holder,
    humans,
    perks,
    voters,
)
from moondeck.games.alien.tables import ALIEN, BAD, GOOD, INFECTED, INFECTION, INFLUENCE, RADIATION, Tables


@rule
def begin_escape(s: State, t: Tables) -> None:
    s.turn, s.actions = NOBODY, 0
    if can_launch(s, t):
        s.phase, s.waiting, s.crew_size = Phase.LAST_TALK, voters(s, t), full_crew(s, t)
        announce(s, Happening.ESCAPE, candidates(s, t), 0, 0)
    else:
        announce(s, Happening.STRANDED, int(s.ready), 0, 0)
        conclude(s, t)


@rule
def _times_named(s: State, t: Tables, seat: int) -> int:
    total = 0
    for voter in range(t.limits.players):
        if has(s.polled, voter) and has(s.seats[voter].ballot, seat):
            total += 2 if perks(s, t, voter) & INFLUENCE else 1
    return total


@rule
def board(s: State, t: Tables) -> None:
    """The most named board, with ties broken at random. The first aboard takes the Evidence from those left."""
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
            announce(s, Happening.TIE, 0, 0, 0)
        chosen = any_of(s, tied)
        first = first if s.crew else chosen
        s.crew |= 1 << chosen
        announce(s, Happening.BOARDS, 0, chosen, 0)
    evidence = t.items[t.evidence].cards
    carrier = holder(s, t, evidence)
    if s.rooms[SHUTTLE].floor & evidence:
        pick_up(s, t, first, evidence)
    elif carrier != NOBODY and has(left_behind(s), carrier):
        hand_over(s, t, carrier, first, lowest(evidence))
    s.phase, s.waiting = Phase.BOARDING, s.crew if left_behind(s) else 0


@rule
def left_behind(s: State) -> int:
    """At the shuttle, in its pod or not."""
    return s.rooms[SHUTTLE].seats & humans(s) & ~s.crew


@rule
def legal_specimens(s: State, t: Tables, moves: Moves) -> None:
    allow(t, moves, Move.PASS, 0)
    if active_card(s, s.core.player) == BAD:
        allow_seats(s, t, moves, Move.CHOOSE, left_behind(s))


@rule
def take_specimen(s: State, t: Tables, seat: int, move: Move, specimen: int) -> None:
    s.waiting &= ~(1 << seat)
    if move == Move.PASS:
        announce(s, Happening.TAKES_NOBODY, 0, seat, 0)
        return
    show_card(s, t, seat)
    s.specimen, s.waiting = 1 << specimen, 0
    announce(s, Happening.TAKES_ALONG, 0, seat, specimen)
    show_all_cards(s, t, specimen)


@rule
def _specimen_is_known(s: State, t: Tables) -> bool:
    """As the Alien or infected: by a Team card, or by an Exposure card that was face up or that a Bad Human saw."""
    if not s.specimen:
        return False
    specimen = lowest(s.specimen)
    known = active_card(s, specimen) == ALIEN or active_card(s, specimen) == INFECTED
    for seat in range(t.limits.players):
        known |= active_card(s, seat) == BAD and known_exposure(s, seat, specimen, INFECTION) > 0
    return known


@rule
def final_side(s: State, seat: int) -> int:
    """Once its Exposure cards are turned up."""
    side, cards = active_card(s, seat), int(s.seats[seat].exposure)
    while cards and side != ALIEN:
        side = INFECTED if s.exposure[lowest(cards)] == INFECTION else side
        cards &= cards - 1
    return side


def forfeiting_side(s: State, t: Tables, seat: int) -> int:
    """A player who holds an Infected Exposure card may or may not know it, so both of its sides lose."""

    def team(card: int) -> int:
        return ALIEN if card == INFECTED else card

    losing = {team(active_card(s, seat)), team(final_side(s, seat))}
    return sum(1 << other for other in range(t.limits.players) if team(final_side(s, other)) in losing)


@rule
def conclude(s: State, t: Tables) -> None:
    known_specimen = _specimen_is_known(s, t) or t.limits.revision < KNOWN_SPECIMEN
    announce(s, Happening.RECKONING, 0, 0, 0)
    good = bad = alien = infected = 0
    for seat in range(t.limits.players):
        show_all_cards(s, t, seat)
        disclose(s, seat)
        side = final_side(s, seat)
        if known_exposure(s, seat, seat, RADIATION):
            die(s, t, seat, Death.RADIATION)
        good |= (side == GOOD) << seat
        bad |= (side == BAD) << seat
        alien |= (side == ALIEN) << seat
        infected |= (side == INFECTED) << seat

    free, aboard = s.crew & s.alive, (s.crew | s.specimen) & s.alive
    carrier = holder(s, t, t.items[t.evidence].cards)
    if not aboard & ~alien or free & (alien | infected):
        finish(s.core, ALIEN_WINS, alien | infected & free)
    elif aboard & bad and aboard & (alien | infected) and known_specimen:
        finish(s.core, BAD_WIN, bad)
    elif aboard & good and carrier != NOBODY and has(aboard, carrier):
        finish(s.core, GOOD_WIN, good)
    else:
        finish(s.core, NOBODY_WINS, 0)
