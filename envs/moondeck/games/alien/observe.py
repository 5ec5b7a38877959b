"""What a seat knows, as numbers. Seats are counted from its own."""

import numpy as np

from moondeck.authoring import NOBODY, Array, count, has, lowest, part, rule
from moondeck.engine.jit.intrinsics import write_shares
from moondeck.games.alien.fields import GlobalState, Observation
from moondeck.games.alien.knowledge import active_card, known_powers
from moondeck.games.alien.objectives import is_equipped
from moondeck.games.alien.seat_view import ABOUT_A_DEED, card_of, known_cards, role_of, view_seat
from moondeck.games.alien.sizes import COLUMNS, EXPOSURE_CARDS, LAB_PURGES, POWERS, ROOMS, ROUNDS, ROWS, SHUTTLE
from moondeck.games.alien.state import Phase, Question, State
from moondeck.games.alien.table import can_launch, candidates, holder, humans, humans_in, seat_at, walk
from moondeck.games.alien.tables import ALIEN, COPYING, HARMLESS, INFECTED, UNKNOWN, Tables

DEALING_SHARES = (1 / 4, 1 / 4, 0.0, 1 / 2, 1 / 4, 0.0, 1 / 4, 1 / 4)  # those with 0 are filled in otherwise
REPORT_SHARES = np.array([0 if card == UNKNOWN else (card + 1) / 4 for card in range(UNKNOWN + 1)], np.float32)


@rule
def tally(kind_of: Array[int], cards: int, each: float, by_kind: Array[float]) -> None:
    while cards:
        kind = kind_of[lowest(cards)]
        by_kind[kind] = min(by_kind[kind] + each, 1.0)
        cards &= cards - 1


@rule
def evidence_place(s: State, t: Tables) -> int:
    """Carried or not. NOBODY until it exists."""
    evidence = t.items[t.evidence].cards
    if s.known_items & evidence:
        carrier = holder(s, t, evidence)
        for place in range(ROOMS):
            if s.rooms[place].floor & evidence or (carrier != NOBODY and s.seats[carrier].room == place):
                return place
    return NOBODY


@rule
def observe(s: State, t: Tables, seat: int, o: Observation) -> None:
    p, known = s.seats[seat], known_cards(s, t, seat)
    o.players[t.limits.players - 4] = o.role[p.role] = o.character[p.character] = 1.0
    o.event[s.event] = o.condition[t.event_cards[s.event].condition] = 1.0
    for r in range(s.round):
        o.round[r] = 1.0
    if has(s.explored, p.room):
        o.here[s.rooms[p.room].tile] = 1.0
    _observe_question(s, t, seat, o)
    _observe_mission(s, t, seat, o)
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
    o.turn[0], o.turn[1] = s.core.player == seat and s.question != Question.NONE, s.turn == seat
    o.turn[2], o.turn[3] = s.actions >= 1, s.actions >= 2
    if s.question == Question.COUNTER:
        o.pending[t.effects[t.plots[s.deed.response].effect].does], o.turn[4] = 1.0, s.deed.counters % 2
    elif has(ABOUT_A_DEED, s.question):
        o.pending[t.effects[s.deed.effect].does] = 1.0
    elif s.question == Question.PENALTY:
        o.pending[t.effects[t.penalties[s.penalty].effect].does] = o.penalty[s.penalty] = 1.0


@rule
def _observe_mission(s: State, t: Tables, seat: int, o: Observation) -> None:
    m, evidence = o.mission, evidence_place(s, t)
    m[0], m[1], m[2] = s.ready, can_launch(s, t), s.phase >= Phase.LAST_TALK
    m[3], m[4] = evidence != NOBODY, evidence == SHUTTLE
    m[5] = evidence != NOBODY and s.rooms[evidence].floor & t.items[t.evidence].cards != 0
    m[6], m[7], m[8] = count(s.tiles_left) / 10, s.purges_left / LAB_PURGES, s.quarantine_called
    m[9], m[10], m[11] = count(humans(s)) / 8, count(candidates(s, t)) / 8, s.objective != NOBODY
    if s.objective == NOBODY:
        return
    objective = t.objectives[s.objective]
    o.objective[s.objective] = 1.0
    o.task[0], o.task[1] = (s.deadline - s.round + 1) / 3, s.objective <= COPYING
    o.task[2] = is_equipped(s, t, seat, s.objective, 0)
    for site in range(objective.sites):
        place = s.place_of[objective.tiles[site]]
        o.task[3 + 3 * site] = not has(s.worked, site)
        if place != NOBODY:
            o.task[4 + 3 * site], o.task[5 + 3 * site] = 1.0, part(walk(s, t, s.seats[seat].room, 1 << place), 5)


@rule
def _observe_threat(s: State, t: Tables, seat: int, known: int, o: Observation) -> None:
    for other in range(t.limits.players):
        if role_of(known, other) == ALIEN:
            o.threat[0], o.threat[1], o.threat[2] = has(s.monster, other), not has(s.alive, other), 1.0
            o.threat[4] = part(s.seats[other].health, 12) * has(s.monster, other)
        if card_of(known, other) == INFECTED and not has(s.openly_infected, other):
            o.threat[3] = 1.0
    here, total, near = s.seats[seat].room, 0, 0
    for place in range(ROOMS):
        room = s.rooms[place]
        total, near = total + room.small, near + room.small * has(t.neighbours[here], place)
        o.small_aliens[place] = part(room.small, 4)
        if has(s.explored, place):
            v = o.rooms[room.tile]
            v.place[place // COLUMNS] = v.place[ROWS + place % COLUMNS] = 1.0
            v.contents[0], v.contents[1] = part(count(humans_in(s, place)), 4), part(room.small, 4)
            v.contents[2], v.contents[3] = part(count(room.floor), 4), room.searches / 3
    o.threat[5], o.threat[6], o.threat[7] = part(total, 6), part(s.rooms[here].small, 3), part(near, 3)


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
    for power in range(POWERS):
        o.powers[power] = has(known_powers(s, seat), power)


@rule
def _observe_dealings(s: State, t: Tables, seat: int, k: int, o: Observation) -> None:
    p, row = s.seats[seat_at(t, seat, k)], o.dealings[k]
    for j in range(t.limits.players):
        done, v = p.dealings[seat_at(t, seat, j)], row[j]
        write_shares(v, done, DEALING_SHARES)
        v.talk[2] = REPORT_SHARES[done.card_report]
    for r in range(1, p.last_conference + 1):
        if p.partners[r] != NOBODY:
            row[(p.partners[r] - seat) % t.limits.players].deeds[2] = r / ROUNDS


@rule
def reveal(s: State, t: Tables, whole: GlobalState) -> None:
    observe(s, t, 0, whole.seen)
    for power in range(POWERS):
        whole.powers[power] = has(s.powers, power)
    for seat in range(t.limits.players):
        p, secrets = s.seats[seat], whole.secrets[seat]
        secrets.team[p.role], secrets.team[INFECTED] = 1.0, active_card(s, seat) == INFECTED
        for card in range(EXPOSURE_CARDS):
            if has(p.exposure, card) and s.exposure[card] != HARMLESS:
                secrets.exposure[s.exposure[card] - 1] = 1.0
        tally(t.item_kind, p.items, 0.5, whole.items[seat])
        tally(t.plot_kind, p.plots, 0.5, whole.plots[seat])
        for answer in range(len(whole.ballots[seat])):
            whole.ballots[seat][answer] = has(p.ballot, answer)
