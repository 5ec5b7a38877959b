"""One seat as another knows it, in numbers."""

import numpy as np

from moondeck.authoring import NOBODY, count, has, lowest, part, rule
from ..content.sizes import SHUTTLE
from ..content.tables import ARMED, ARMORED, Exposure, Tables, Team, is_aliens_side
from ..rules import knowledge, talk, votes
from ..rules.questions import subject
from ..rules.seats import at_large, full_health, perks
from ..rules.state import State
from .fields import SeatView

# Each count of an I8 as a share, cut off at 1. There are many to write, and a look-up is faster than `part`.
HALVES, QUARTERS = (np.minimum(np.arange(128, dtype=np.float32) / whole, 1) for whole in (2, 4))


@rule
def known_cards(s: State, t: Tables, viewer: int) -> int:
    """Each seat's Team card and role as the viewer knows them, packed in six bits for `card_of` and `role_of`."""
    known = 0
    for seat in range(t.limits.players):
        known |= (knowledge.known_card(s, viewer, seat) | knowledge.known_role(s, viewer, seat) << 3) << 6 * seat
    return known


@rule
def card_of(known: int, seat: int) -> int:
    return known >> 6 * seat & 7


@rule
def role_of(known: int, seat: int) -> int:
    return known >> 6 * seat + 3 & 7


@rule
def contradicts(known: int, viewer: int, seat: int, report: int) -> bool:
    """Whether the viewer knows that the reported card was never the seat's active one."""
    role = role_of(known, seat)
    if report == Team.INFECTED:
        return role == Team.ALIEN or (seat == viewer and card_of(known, seat) != Team.INFECTED)
    return role != Team.UNKNOWN and report != role


@rule
def view_seat(s: State, t: Tables, viewer: int, known: int, seat: int, v: SeatView) -> None:
    p, own = s.seats[seat], s.seats[viewer]
    if card_of(known, seat) != Team.UNKNOWN:
        v.card[card_of(known, seat)] = 1.0
    v.card_shown, v.conferred_since_seen = p.shown_card != Team.UNKNOWN, knowledge.conferred_since_seen(s, viewer, seat)
    v.unreported_test = own.dealings[seat].tests > own.dealings[seat].card_reports
    if has(s.alive, seat):
        _view_body(s, t, viewer, seat, v)
    _view_record(s, t, viewer, known, seat, v)


@rule
def _view_body(s: State, t: Tables, viewer: int, seat: int, v: SeatView) -> None:
    p, free, alien = s.seats[seat], has(at_large(s), seat), has(s.revealed_alien, seat)
    v.alive, v.revealed_alien, v.quarantined = 1.0, alien, has(s.quarantined, seat)
    v.can_board = free and p.room == SHUTTLE and not is_aliens_side(p.shown_card)
    v.votes, v.hindered = free and p.shunned_until < s.round, p.lost_turns > 0 or has(s.mad, seat)
    v.waiting, v.in_question = has(s.waiting, seat), subject(s) == seat
    apart = t.distance[s.seats[viewer].room][p.room]
    v.same_room, v.distance, v.shuttle_distance = apart == 0, apart / 5, t.distance[SHUTTLE][p.room] / 3
    v.health, v.low_health = part(p.health, 8), p.health <= 2
    v.health_lost = 0.0 if alien else (full_health(s, t, seat) - p.health) / 4
    cards, unseen = int(p.exposure), 0
    v.at_threshold = count(cards) == t.characters[p.character].threshold
    while cards:
        card = lowest(cards)
        if not has(s.exposure_seen[card], viewer):
            unseen += 1
        elif s.exposure[card] == Exposure.RADIATION:
            v.seen_radiation = 1.0
        elif s.exposure[card] == Exposure.INFECTION:
            v.seen_infection = 1.0
        cards &= cards - 1
    v.unseen_exposure = unseen / 4
    granted = perks(s, t, seat)
    v.armed, v.armored = alien or granted & ARMED != 0, granted & ARMORED != 0
    v.items, v.plots = QUARTERS[count(p.items & t.inventory_cards)], QUARTERS[count(p.plots)]
    v.has_evidence = p.items & t.items[t.evidence].cards != 0


@rule
def _view_record(s: State, t: Tables, viewer: int, known: int, seat: int, v: SeatView) -> None:
    p = s.seats[seat]
    accusations = vouches = attacks = refusals = tests = conferences = 0
    for other in range(t.limits.players):
        done, received = p.dealings[other], s.seats[other].dealings[seat]
        refusals, tests = refusals + done.refusals, tests + done.tests
        if done.card_report != Team.UNKNOWN:
            if contradicts(known, viewer, other, done.card_report):
                v.caught_lying = 1.0
            if is_aliens_side(done.card_report):
                v.denounces = 1.0
        if other == viewer:
            continue
        attacks += done.attacks
        accusations, vouches = accusations + received.accusations, vouches + received.vouches
        if received.card_report != Team.UNKNOWN:
            v.reported_as[received.card_report] = min(v.reported_as[received.card_report] + 0.5, 1.0)
            if card_of(known, other) == Team.GOOD and is_aliens_side(received.card_report):
                v.denounced_by_good = 1.0
            elif card_of(known, other) == Team.GOOD:
                v.cleared_by_good = 1.0
        if received.exposure_report == talk.TAINTED:
            v.reported_tainted = min(v.reported_tainted + 0.5, 1.0)
    for r in range(1, p.last_conference + 1):
        if p.partners[r] != NOBODY:
            conferences += p.partners[r] != viewer
            if role_of(known, p.partners[r]) == Team.ALIEN:
                v.conferred_with_alien = 1.0
    v.conferences_begun, v.other_conferences = part(p.conferences_begun, 3), part(conferences, 3)
    v.accused, v.vouched_for = part(accusations, 6), part(vouches, 6)
    to_viewer = p.dealings[viewer]
    v.accused_viewer, v.vouched_for_viewer = HALVES[to_viewer.accusations], HALVES[to_viewer.vouches]
    v.attacked_viewer, v.attacked_others = HALVES[to_viewer.attacks], part(attacks, 3)
    v.tests_refused, v.tests_made = part(refusals, 2), part(tests, 3)
    v.work_done, v.side_votes, v.opposed_launch = QUARTERS[p.works], HALVES[p.side_votes], p.launch_vote == votes.NAY
