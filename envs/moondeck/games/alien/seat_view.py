"""One seat as another knows it, in numbers."""

from moondeck.authoring import NOBODY, count, has, lowest, part, rule
from moondeck.games.alien.fields import SeatView
from moondeck.games.alien.knowledge import conferred_since_seen, known_card, known_role
from moondeck.games.alien.sizes import SHUTTLE
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.table import at_large, full_health, perks
from moondeck.games.alien.tables import (
    ALIEN,
    ARMED,
    ARMORED,
    GOOD,
    HARMLESS,
    INFECTED,
    UNKNOWN,
    Tables,
)
from moondeck.games.alien.talk import TAINTED
from moondeck.games.alien.votes import NAY

ABOUT_A_DEED = sum(
    1 << q for q in (Question.TARGET, Question.ROOM, Question.RESPONSE, Question.COUNTER, Question.PURGE)
)


@rule
def subject(s: State) -> int:
    """Whom the open question is about, or NOBODY."""
    mover = s.core.player
    if s.question == Question.QUARANTINE:
        return s.suspect
    if s.question == Question.CONFERENCE:
        return s.seats[mover].partners[s.round]
    if s.question == Question.PURGE:
        return s.deed.target
    if s.question == Question.RESPONSE or s.question == Question.COUNTER:
        return s.deed.responder if mover == s.deed.actor else s.deed.actor
    return NOBODY


@rule
def known_cards(s: State, t: Tables, viewer: int) -> int:
    """Six bits a seat, for `card_of` and `role_of`, so that a view works them out once."""
    known = 0
    for seat in range(t.limits.players):
        known |= (known_card(s, viewer, seat) | known_role(s, viewer, seat) << 3) << 6 * seat
    return known


@rule
def card_of(known: int, seat: int) -> int:
    return known >> 6 * seat & 7


@rule
def role_of(known: int, seat: int) -> int:
    return known >> 6 * seat + 3 & 7


@rule
def contradicts(known: int, viewer: int, seat: int, report: int) -> bool:
    """The viewer knows that this was never the seat's active card."""
    role = role_of(known, seat)
    if report == INFECTED:
        return role == ALIEN or (seat == viewer and card_of(known, seat) != INFECTED)
    return role != UNKNOWN and report != role


@rule
def view_seat(s: State, t: Tables, viewer: int, known: int, seat: int, v: SeatView) -> None:
    p, own = s.seats[seat], s.seats[viewer]
    if card_of(known, seat) != UNKNOWN:
        v.card[card_of(known, seat)] = 1.0
    v.sighting[0], v.sighting[1] = p.shown_card != UNKNOWN, conferred_since_seen(s, viewer, seat)
    v.sighting[2] = own.dealings[seat].tests > own.dealings[seat].card_reports
    if has(s.alive, seat):
        _view_body(s, t, viewer, seat, v)
    _view_record(s, t, viewer, known, seat, v)


@rule
def _view_body(s: State, t: Tables, viewer: int, seat: int, v: SeatView) -> None:
    p, free, monster = s.seats[seat], has(at_large(s), seat), has(s.monster, seat)
    v.status[0], v.status[1], v.status[2] = 1.0, monster, has(s.held, seat)
    v.status[3] = free and p.room == SHUTTLE and p.shown_card != ALIEN and p.shown_card != INFECTED
    v.status[4], v.status[5] = free and p.shunned_until < s.round, p.lost_turns > 0 or has(s.mad, seat)
    v.status[6], v.status[7] = has(s.waiting, seat), subject(s) == seat
    apart = t.distance[s.seats[viewer].room][p.room]
    v.where[0], v.where[1], v.where[2] = apart == 0, apart / 5, t.distance[SHUTTLE][p.room] / 3
    v.health[0], v.health[2] = part(p.health, 8), p.health <= 2
    v.health[1] = 0.0 if monster else (full_health(s, t, seat) - p.health) / 4
    cards, unseen = int(p.exposure), 0
    v.exposure[1] = count(cards) == t.characters[p.character].threshold
    while cards:
        card = lowest(cards)
        if not has(s.exposure_seen[card], viewer):
            unseen += 1
        elif s.exposure[card] != HARMLESS:
            v.exposure[1 + s.exposure[card]] = 1.0
        cards &= cards - 1
    v.exposure[0] = unseen / 4
    granted = perks(s, t, seat)
    v.gear[0], v.gear[1] = monster or granted & ARMED != 0, granted & ARMORED != 0
    v.gear[2], v.gear[3] = part(count(p.items & t.inventory_cards), 4), part(count(p.plots), 4)
    v.gear[4] = p.items & t.items[t.evidence].cards != 0


@rule
def _view_record(s: State, t: Tables, viewer: int, known: int, seat: int, v: SeatView) -> None:
    p = s.seats[seat]
    accusations = vouchers = attacks = refusals = tests = conferences = 0
    for other in range(t.limits.players):
        done, received = p.dealings[other], s.seats[other].dealings[seat]
        refusals, tests = refusals + done.refusals, tests + done.tests
        if done.card_report != UNKNOWN:
            if contradicts(known, viewer, other, done.card_report):
                v.conduct[0] = 1.0
            if done.card_report >= ALIEN:
                v.conduct[1] = 1.0
        if other == viewer:
            continue
        attacks += done.attacks
        accusations, vouchers = accusations + received.accusations, vouchers + received.vouchers
        if received.card_report != UNKNOWN:
            v.repute[2 + received.card_report] = min(v.repute[2 + received.card_report] + 0.5, 1.0)
            if card_of(known, other) == GOOD:
                v.repute[7 + (received.card_report >= ALIEN)] = 1.0
        if received.exposure_report == TAINTED:
            v.repute[6] = min(v.repute[6] + 0.5, 1.0)
    for r in range(1, p.last_conference + 1):
        if p.partners[r] != NOBODY:
            conferences += p.partners[r] != viewer
            if role_of(known, p.partners[r]) == ALIEN:
                v.conferences[2] = 1.0
    v.conferences[0], v.conferences[1] = part(p.conferences_begun, 3), part(conferences, 3)
    v.repute[0], v.repute[1] = part(accusations, 6), part(vouchers, 6)
    to_viewer = p.dealings[viewer]
    v.toward_viewer[0], v.toward_viewer[1] = part(to_viewer.accusations, 2), part(to_viewer.vouchers, 2)
    v.toward_viewer[2] = part(to_viewer.attacks, 2)
    v.conduct[2], v.conduct[3], v.conduct[4] = part(attacks, 3), part(refusals, 2), part(tests, 3)
    v.conduct[5], v.conduct[6], v.conduct[7] = part(p.works, 4), part(p.side_votes, 2), p.launch_vote == NAY
