"""What a seat knows, as numbers. Seats are counted from its own."""

import numpy as np

from moondeck.authoring import (
    ALL_FIELDS,
    NOBODY,
    Array,
    count,
    fields_of,
    has,
    lowest,
    matching,
    one_of,
    part,
    rule,
    write_flags,
)
from ..content.sizes import COLUMNS, LAB_PURGES, MIN_SEATS, ROOMS, ROUNDS, SHUTTLE
from ..content.tables import Exposure, Tables, Team, is_main_line
from ..rules import escape, knowledge, objectives
from ..rules.seats import humans, humans_in, seat_at
from ..rules.state import Question, State, is_escaping
from . import routes
from .fields import GlobalState, Mission, Observation
from .seat_view import card_of, known_alien, known_cards, view_seat

_is_about_pending = one_of(Question.TARGET, Question.ROOM, Question.RESPONSE, Question.PURGE)
REPORT_SHARES = np.array([0 if card == Team.UNKNOWN else (card + 1) / 4 for card in Team], np.float32)
_SEATS, _DEALINGS = fields_of(Observation, "seats"), fields_of(Observation, "dealings")
_MAP, _CARDS = (
    fields_of(Observation, "rooms", "small_aliens"),
    fields_of(Observation, "revealed", "floor", "carried", "spent"),
)
_SEEN = fields_of(GlobalState, "seen")


@rule
def tally(kind_of: Array[int], cards: int, each: float, by_kind: Array[float]) -> None:
    while cards:
        kind = kind_of[lowest(cards)]
        by_kind[kind] = min(by_kind[kind] + each, 1.0)
        cards &= cards - 1


@rule
def observe(s: State, t: Tables, seat: int, o: Observation, wanted: int) -> None:
    p, known = s.seats[seat], known_cards(s, t, seat)
    o.players[t.limits.players - MIN_SEATS] = o.role[p.role] = o.character[p.character] = 1.0
    o.event[s.event] = o.condition[t.event_cards[s.event].condition] = 1.0
    write_flags(o.round, (1 << s.round) - 1)
    if has(s.explored, p.room):
        o.here[s.rooms[p.room].tile] = 1.0
    _observe_question(s, t, seat, o)
    _observe_mission(s, t, o.mission)
    if s.objective != NOBODY:
        _observe_objective(s, t, seat, o)
    _observe_threat(s, t, seat, known, o)
    tally(t.item_kind, p.items, 0.5, o.items)
    tally(t.plot_kind, p.plots, 0.5, o.plots)
    write_flags(o.powers, knowledge.known_powers(s, seat))
    for k in range(t.limits.players):
        other = seat_at(t, seat, k)
        if wanted & _SEATS:
            view_seat(s, t, seat, known, other, o.seats[k])
        o.characters[k][s.seats[other].character] = 1.0
        o.positions[k][s.seats[other].room] = has(s.alive, other)
    for k in range(t.limits.players if wanted & _DEALINGS else 0):
        _observe_dealings(s, t, seat, k, o)
    if wanted & _MAP:
        _observe_map(s, o)
    if wanted & _CARDS:
        _observe_cards(s, t, seat, o)


@rule
def _observe_question(s: State, t: Tables, seat: int, o: Observation) -> None:
    o.question[s.question] = 1.0
    o.turn.to_move, o.turn.own = s.core.player == seat and s.question != Question.NONE, s.turn == seat
    o.turn.one_action, o.turn.two_actions = s.actions >= 1, s.actions >= 2
    if s.question == Question.COUNTER:
        o.pending[t.effects[t.plots[s.pending.response].effect].does], o.turn.countered = 1.0, s.pending.counters % 2
    elif _is_about_pending(s.question):
        o.pending[t.effects[s.pending.effect].does] = 1.0
    elif s.question == Question.PENALTY:
        o.pending[t.effects[t.penalties[s.penalty].effect].does] = o.penalty[s.penalty] = 1.0


@rule
def _observe_mission(s: State, t: Tables, m: Mission) -> None:
    evidence = routes.evidence_place(s, t)
    m.ready, m.can_launch, m.escaping = s.ready, escape.can_launch(s, t), is_escaping(s.phase)
    m.evidence_exists, m.evidence_at_shuttle = evidence != NOBODY, evidence == SHUTTLE
    m.evidence_on_floor = evidence != NOBODY and s.rooms[evidence].floor & t.items[t.evidence].cards != 0
    m.face_down_rooms, m.lab_discards = part(count(s.tiles_left), 10), part(s.purges_left, LAB_PURGES)
    m.quarantine_called, m.objective_open = s.quarantine_called, s.objective != NOBODY
    m.humans, m.can_board = part(count(humans(s)), 8), part(count(escape.candidates(s, t)), 8)


@rule
def _observe_objective(s: State, t: Tables, seat: int, o: Observation) -> None:
    objective = t.objectives[s.objective]
    o.objective[s.objective] = 1.0
    o.task.rounds_left, o.task.main_line = (s.deadline - s.round + 1) / 3, is_main_line(s.objective)
    o.task.equipped = objectives.is_equipped(s, t, seat, s.objective, 0)
    for site in range(objective.sites):
        place, v = s.place_of[objective.tiles[site]], o.task.sites[site]
        v.needs_work = not has(s.worked, site)
        if place != NOBODY:
            v.explored, v.steps = 1.0, part(routes.walk(s, t, s.seats[seat].room, 1 << place), 5)


@rule
def _observe_threat(s: State, t: Tables, seat: int, known: int, o: Observation) -> None:
    alien, infected = known_alien(known), 0
    if alien < t.limits.players:
        o.threat.alien_revealed, o.threat.alien_dead = has(s.revealed_alien, alien), not has(s.alive, alien)
        o.threat.alien_known = 1.0
        o.threat.alien_health = part(s.seats[alien].health * has(s.revealed_alien, alien), 12)
    for other in range(t.limits.players):
        infected |= (card_of(known, other) == Team.INFECTED) << other
    here, total, near = s.seats[seat].room, 0, 0
    for place in range(ROOMS):
        total, near = total + s.rooms[place].small, near + s.rooms[place].small * has(t.neighbours[here], place)
    o.threat.infection_known, o.threat.small_aliens = infected & ~s.openly_infected != 0, part(total, 6)
    o.threat.small_here, o.threat.small_next_door = part(s.rooms[here].small, 3), part(near, 3)


@rule
def _observe_map(s: State, o: Observation) -> None:
    for place in range(ROOMS):
        o.small_aliens[place] = part(s.rooms[place].small, 4)
    places = s.explored + 0
    while places:
        place, places = lowest(places), places & places - 1
        room, v = s.rooms[place], o.rooms[s.rooms[place].tile]
        v.row[place // COLUMNS] = v.column[place % COLUMNS] = 1.0
        v.humans, v.small_aliens = part(count(humans_in(s, place)), 4), part(room.small, 4)
        v.items, v.searches = part(count(room.floor), 4), part(room.searches, 3)


@rule
def _observe_cards(s: State, t: Tables, seat: int, o: Observation) -> None:
    p, carried = s.seats[seat], 0
    for other in range(t.limits.players):
        carried |= s.seats[other].items & s.known_items
    tally(t.item_kind, p.items & s.revealed_items, 0.5, o.revealed)
    tally(t.item_kind, s.rooms[p.room].floor, 0.5, o.floor)
    tally(t.item_kind, carried & ~p.items, 0.25, o.carried)
    tally(t.plot_kind, s.played_plots | p.discarded, 0.2, o.spent)


@rule
def _observe_dealings(s: State, t: Tables, seat: int, k: int, o: Observation) -> None:
    p, row = s.seats[seat_at(t, seat, k)], o.dealings[k]
    for j in range(t.limits.players):
        done, v = p.dealings[seat_at(t, seat, j)], row[j]
        v.accusations, v.vouches = part(done.accusations, 4), part(done.vouches, 4)
        v.card_report, v.tests, v.attacks = REPORT_SHARES[done.card_report], part(done.tests, 2), part(done.attacks, 4)
        v.for_quarantine, v.against_quarantine = part(done.for_quarantine, 4), part(done.against_quarantine, 4)
    for r in range(1, p.last_conference + 1):
        if p.partners[r] != NOBODY:
            row[seat_at(t, p.partners[r], t.limits.players - seat)].last_conference = r / ROUNDS


@rule
def reveal(s: State, t: Tables, whole: GlobalState, wanted: int) -> None:
    if wanted & _SEEN:
        observe(s, t, 0, whole.seen, ALL_FIELDS)
    write_flags(whole.powers, s.powers)
    for seat in range(t.limits.players):
        p, secrets = s.seats[seat], whole.secrets[seat]
        secrets.role[p.role], secrets.infected = 1.0, knowledge.active_card(s, seat) == Team.INFECTED
        secrets.radiation = p.exposure & matching(s.exposure, Exposure.RADIATION.value) != 0
        secrets.infection = p.exposure & matching(s.exposure, Exposure.INFECTION.value) != 0
        tally(t.item_kind, p.items, 0.5, whole.items[seat])
        tally(t.plot_kind, p.plots, 0.5, whole.plots[seat])
        write_flags(whole.ballots[seat], p.ballot)
