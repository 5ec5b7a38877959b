"""What a seat knows, as numbers. Seats are counted from its own."""

import numpy as np

from moondeck.authoring import NOBODY, Array, count, has, lowest, one_of, part, rule
from ..content.sizes import COLUMNS, EXPOSURE_CARDS, LAB_PURGES, MIN_SEATS, POWERS, ROOMS, ROUNDS, SHUTTLE
from ..content.tables import Exposure, Tables, Team, is_main_line
from ..rules import escape, knowledge, objectives
from ..rules.seats import humans, humans_in, seat_at
from ..rules.state import Question, State, is_escaping
from . import routes
from .fields import GlobalState, Mission, Observation
from .seat_view import HALVES, QUARTERS, card_of, known_cards, role_of, view_seat

_is_about_pending = one_of(Question.TARGET, Question.ROOM, Question.RESPONSE, Question.PURGE)
REPORT_SHARES = np.array([0 if card == Team.UNKNOWN else (card + 1) / 4 for card in Team], np.float32)


@rule
def tally(kind_of: Array[int], cards: int, each: float, by_kind: Array[float]) -> None:
    while cards:
        kind = kind_of[lowest(cards)]
        by_kind[kind] = min(by_kind[kind] + each, 1.0)
        cards &= cards - 1


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    p, known = s.seats[seat], known_cards(s, t, seat)
    o.players[t.limits.players - MIN_SEATS] = o.role[p.role] = o.character[p.character] = 1.0
    o.event[s.event] = o.condition[t.event_cards[s.event].condition] = 1.0
    for r in range(s.round):
        o.round[r] = 1.0
    if has(s.explored, p.room):
        o.here[s.rooms[p.room].tile] = 1.0
    _observe_question(s, t, seat, o)
    _observe_mission(s, t, o.mission)
    if s.objective != NOBODY:
        _observe_objective(s, t, seat, o)
    _observe_threat(s, t, seat, known, o)
    _observe_cards(s, t, seat, o)
    for k in range(t.limits.players):
        other = seat_at(t, seat, k)
        view_seat(s, t, seat, known, other, o.seats[k])
        o.characters[k][s.seats[other].character] = 1.0
        o.positions[k][s.seats[other].room] = has(s.alive, other)
        _observe_dealings(s, t, seat, k, o)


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
    m.face_down_rooms, m.lab_discards = count(s.tiles_left) / 10, s.purges_left / LAB_PURGES
    m.quarantine_called, m.objective_open = s.quarantine_called, s.objective != NOBODY
    m.humans, m.can_board = count(humans(s)) / 8, count(escape.candidates(s, t)) / 8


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
    for other in range(t.limits.players):
        if role_of(known, other) == Team.ALIEN:
            o.threat.alien_revealed, o.threat.alien_dead = has(s.revealed_alien, other), not has(s.alive, other)
            o.threat.alien_known = 1.0
            o.threat.alien_health = part(s.seats[other].health, 12) * has(s.revealed_alien, other)
        if card_of(known, other) == Team.INFECTED and not has(s.openly_infected, other):
            o.threat.infection_known = 1.0
    here, total, near = s.seats[seat].room, 0, 0
    for place in range(ROOMS):
        room = s.rooms[place]
        total, near = total + room.small, near + room.small * has(t.neighbours[here], place)
        o.small_aliens[place] = QUARTERS[room.small]
        if has(s.explored, place):
            v = o.rooms[room.tile]
            v.row[place // COLUMNS] = v.column[place % COLUMNS] = 1.0
            v.humans, v.small_aliens = QUARTERS[count(humans_in(s, place))], QUARTERS[room.small]
            v.items, v.searches = QUARTERS[count(room.floor)], room.searches / 3
    o.threat.small_aliens = part(total, 6)
    o.threat.small_here, o.threat.small_next_door = part(s.rooms[here].small, 3), part(near, 3)


@rule
def _observe_cards(s: State, t: Tables, seat: int, o: Observation) -> None:
    p, carried = s.seats[seat], 0
    for other in range(t.limits.players):
        carried |= s.seats[other].items & s.known_items
    tally(t.item_kind, p.items, 0.5, o.items)
    tally(t.item_kind, p.items & s.revealed_items, 0.5, o.revealed)
    tally(t.item_kind, s.rooms[p.room].floor, 0.5, o.floor)
    tally(t.item_kind, carried & ~p.items, 0.25, o.carried)
    tally(t.plot_kind, p.plots, 0.5, o.plots)
    tally(t.plot_kind, s.played_plots | p.discarded, 0.2, o.spent)
    powers = knowledge.known_powers(s, seat) + 0
    while powers:
        o.powers[lowest(powers)], powers = 1.0, powers & (powers - 1)


@rule
def _observe_dealings(s: State, t: Tables, seat: int, k: int, o: Observation) -> None:
    p, row = s.seats[seat_at(t, seat, k)], o.dealings[k]
    for j in range(t.limits.players):
        done, v = p.dealings[seat_at(t, seat, j)], row[j]
        v.accusations, v.vouches = QUARTERS[done.accusations], QUARTERS[done.vouches]
        v.card_report, v.tests, v.attacks = REPORT_SHARES[done.card_report], HALVES[done.tests], QUARTERS[done.attacks]
        v.for_quarantine, v.against_quarantine = QUARTERS[done.for_quarantine], QUARTERS[done.against_quarantine]
    for r in range(1, p.last_conference + 1):
        if p.partners[r] != NOBODY:
            row[seat_at(t, p.partners[r], t.limits.players - seat)].last_conference = r / ROUNDS


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen)
    for power in range(POWERS):
        whole.powers[power] = has(s.powers, power)
    for seat in range(t.limits.players):
        p, secrets = s.seats[seat], whole.secrets[seat]
        secrets.role[p.role], secrets.infected = 1.0, knowledge.active_card(s, seat) == Team.INFECTED
        for card in range(EXPOSURE_CARDS):
            if has(p.exposure, card) and s.exposure[card] == Exposure.RADIATION:
                secrets.radiation = 1.0
            elif has(p.exposure, card) and s.exposure[card] == Exposure.INFECTION:
                secrets.infection = 1.0
        tally(t.item_kind, p.items, 0.5, whole.items[seat])
        tally(t.plot_kind, p.plots, 0.5, whole.plots[seat])
        for answer in range(len(whole.ballots[seat])):
            whole.ballots[seat][answer] = has(p.ballot, answer)
