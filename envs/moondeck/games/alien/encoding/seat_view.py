"""One seat as another knows it, in numbers."""

from moondeck.authoring import NOBODY, count, has, lowest, matching, part, rule, write_flags
from ..content.sizes import MAX_SEATS, SHUTTLE
from ..content.tables import ARMED, ARMORED, Exposure, Tables, Team, is_aliens_side
from ..rules import knowledge, talk, votes
from ..rules.questions import subject
from ..rules.seats import at_large, full_health, perks
from ..rules.state import State
from .fields import SeatView

_NO_REPORT = Team.UNKNOWN.value
_ROLE_BITS = sum(1 << 6 * seat + 3 for seat in range(MAX_SEATS))  # the lowest of each seat's role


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
def known_alien(known: int) -> int:
    """The seat that is known to be the Alien, or one that is not in the game. Of the roles, only ALIEN has its bit."""
    return lowest(known & _ROLE_BITS * Team.ALIEN.value) // 6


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
    write_flags(v.card, 1 << card_of(known, seat))  # UNKNOWN has no entry
    v.card_shown, v.conferred_since_seen = p.shown_card != Team.UNKNOWN, knowledge.conferred_since_seen(s, viewer, seat)
    v.unreported_test = own.dealings[seat].tests > own.dealings[seat].card_reports
    if has(s.alive, seat):
        _view_body(s, t, viewer, seat, v)
    _view_record(s, t, viewer, known, seat, v)


@rule
def _view_body(s: State, t: Tables, viewer: int, seat: int, v: SeatView) -> None:
    p, free, alien = s.seats[seat], has(at_large(s), seat), has(s.revealed_alien, seat)
    v.alive, v.revealed_alien, v.quarantined = 1.0, alien, has(s.quarantined, seat)
    v.can_board = free & (p.room == SHUTTLE) & (not is_aliens_side(p.shown_card))
    v.votes, v.hindered = free & (p.shunned_until < s.round), (p.lost_turns > 0) | has(s.mad, seat)
    v.waiting, v.in_question = has(s.waiting, seat), subject(s) == seat
    apart = t.distance[s.seats[viewer].room][p.room]
    v.same_room, v.distance, v.shuttle_distance = apart == 0, part(apart, 5), part(t.distance[SHUTTLE][p.room], 3)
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
    v.unseen_exposure = part(unseen, 4)
    granted = perks(s, t, seat)
    v.armed, v.armored = alien or granted & ARMED != 0, granted & ARMORED != 0
    v.items, v.plots = part(count(p.items & t.inventory_cards), 4), part(count(p.plots), 4)
    v.has_evidence = p.items & t.items[t.evidence].cards != 0


@rule
def _view_record(s: State, t: Tables, viewer: int, known: int, seat: int, v: SeatView) -> None:
    p = s.seats[seat]
    accusations = vouches = attacks = refusals = tests = reports = 0
    for other in range(t.limits.players):
        done, received = p.dealings[other], s.seats[other].dealings[seat]
        refusals, tests, attacks = refusals + done.refusals, tests + done.tests, attacks + done.attacks
        accusations, vouches = accusations + received.accusations, vouches + received.vouches
        reports |= done.card_report ^ _NO_REPORT | received.card_report ^ _NO_REPORT | received.exposure_report
    if reports:
        _view_reports(s, t, viewer, known, seat, v)
    to_viewer, from_viewer = p.dealings[viewer], s.seats[viewer].dealings[seat]
    accusations, vouches = accusations - from_viewer.accusations, vouches - from_viewer.vouches
    rounds = (2 << p.last_conference) - 2 & ~matching(p.partners, NOBODY)
    conferences = count(rounds & ~matching(p.partners, viewer))
    v.conferred_with_alien = rounds & matching(p.partners, known_alien(known)) != 0
    v.conferences_begun, v.other_conferences = part(p.conferences_begun, 3), part(conferences, 3)
    v.accused, v.vouched_for = part(accusations, 6), part(vouches, 6)
    v.accused_viewer, v.vouched_for_viewer = part(to_viewer.accusations, 2), part(to_viewer.vouches, 2)
    v.attacked_viewer, v.attacked_others = part(to_viewer.attacks, 2), part(attacks - to_viewer.attacks, 3)
    v.tests_refused, v.tests_made = part(refusals, 2), part(tests, 3)
    v.work_done, v.side_votes, v.opposed_launch = part(p.works, 4), part(p.side_votes, 2), p.launch_vote == votes.NAY


@rule
def _view_reports(s: State, t: Tables, viewer: int, known: int, seat: int, v: SeatView) -> None:
    for other in range(t.limits.players):
        done, received = s.seats[seat].dealings[other], s.seats[other].dealings[seat]
        if done.card_report != Team.UNKNOWN:
            if contradicts(known, viewer, other, done.card_report):
                v.caught_lying = 1.0
            if is_aliens_side(done.card_report):
                v.denounces = 1.0
        if other == viewer:
            continue
        if received.card_report != Team.UNKNOWN:
            v.reported_as[received.card_report] = min(v.reported_as[received.card_report] + 0.5, 1.0)
            if card_of(known, other) == Team.GOOD and is_aliens_side(received.card_report):
                v.denounced_by_good = 1.0
            elif card_of(known, other) == Team.GOOD:
                v.cleared_by_good = 1.0
        if received.exposure_report == talk.TAINTED:
            v.reported_tainted = min(v.reported_tainted + 0.5, 1.0)
