"""What a seat makes of the table: its side, and whom it trusts."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, count, has, rule
from moondeck.games.alien.content.tables import Exposure, Tables, Team, is_aliens_side
from moondeck.games.alien.encoding.seat_view import card_of, known_cards
from moondeck.games.alien.rules.escape import candidates, full_crew
from moondeck.games.alien.rules.knowledge import active_card, known_exposure
from moondeck.games.alien.rules.state import State
from moondeck.games.alien.rules.talk import TAINTED
from moondeck_agents.agents.heuristics.alien.suspicion import chance, chance_of_bad, suspicions


class Mind(NamedTuple):
    seat: int
    side: int  # its Team card, or INFECTED if it has seen that among its Exposure
    known: int
    aliens: int  # these two are packed chances
    dangers: int
    # For benchmarks, which show what each is worth by switching it off.
    deduces: bool
    quarantines: bool


@rule
def mind_of(s: State, t: Tables, seat: int, deduces: bool, quarantines: bool) -> Mind:
    side, known = int(active_card(s, seat)), known_cards(s, t, seat)
    if side != Team.ALIEN and known_exposure(s, seat, seat, Exposure.INFECTION):
        side = Team.INFECTED.value
    aliens = dangers = 0
    if deduces:
        aliens, dangers = suspicions(s, t, seat, known)
    return Mind(seat, side, known, aliens, dangers, deduces, quarantines)


@rule
def is_hostile(m: Mind) -> bool:
    return is_aliens_side(m.side)


@rule
def danger(s: State, m: Mind, seat: int) -> float:
    """The chance that it is on the Alien's side."""
    infected = has(s.openly_infected, seat) or known_exposure(s, m.seat, seat, Exposure.INFECTION) > 0
    return 1.0 if infected else chance(m.dangers, seat)


@rule
def unseen_exposure(s: State, m: Mind, seat: int) -> int:
    seen = 0
    for kind in (Exposure.HARMLESS, Exposure.RADIATION, Exposure.INFECTION):
        seen += known_exposure(s, m.seat, seat, kind)
    return count(s.seats[seat].exposure) - seen


@rule
def risk(s: State, t: Tables, m: Mind, seat: int) -> float:
    """Roughly, what having it aboard costs this seat's chance to win."""
    cost = 0.1 * unseen_exposure(s, m, seat) + 0.7 * known_exposure(s, m.seat, seat, Exposure.RADIATION)
    if is_hostile(m):
        return cost - (2.0 if seat == m.seat else danger(s, m, seat)) - 0.05 * disrepute(s, t, seat)
    if m.deduces and seat != m.seat:
        bad = chance_of_bad(s, t, m.seat, m.known, seat)
        cost += 0.45 * bad if m.side == Team.GOOD else -0.5 * bad
        for other in range(t.limits.players):
            if s.seats[other].dealings[seat].exposure_report == TAINTED:
                cost += 0.4 * min(unseen_exposure(s, m, seat), 1)
    return cost + danger(s, m, seat) - (0.0 if seat != m.seat or m.side == Team.GOOD else 2.0)


@rule
def disrepute(s: State, t: Tables, seat: int) -> float:
    """How it looks to the table: 1 is about one damning report."""
    total = 3.0 if is_aliens_side(s.seats[seat].shown_card) else 0.0
    for other in range(t.limits.players):
        said = s.seats[other].dealings[seat]
        total += 0.2 * min(said.accusations, 2)
        if said.card_report != Team.UNKNOWN:
            total += 1.0 if is_aliens_side(said.card_report) else -0.5 if said.card_report == Team.GOOD else 0.3
    return total


@rule
def crew_risk(s: State, t: Tables, m: Mind) -> float:
    """Of the best crew now at the shuttle."""
    left, total = candidates(s, t), 0.0
    for _ in range(min(full_crew(s, t), count(left))):
        best, least = NOBODY, 1e9
        for seat in range(t.limits.players):
            if has(left, seat) and risk(s, t, m, seat) < least:
                best, least = seat, risk(s, t, m, seat)
        left, total = left ^ 1 << best, total + least
    return total


@rule
def doubt(s: State, t: Tables, m: Mind, seat: int) -> float:
    """What a test of it could tell, from 0 to about 0.3."""
    if not m.deduces or seat == m.seat:
        return 0.0
    if is_hostile(m):  # a test gives it something to lie about, and looks like a Good Human's work
        return 0.1 if card_of(m.known, seat) == Team.UNKNOWN else 0.0
    p = danger(s, m, seat)
    bad = chance_of_bad(s, t, m.seat, m.known, seat) if m.side == Team.GOOD else 0.0
    return p * (1 - p) + 0.4 * bad * (1 - bad)
