"""What each legal move is and does, from the mover's view."""

from moondeck.authoring import NOBODY, Array, Moves, count, has, lowest, part, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.cards import free_slots
from moondeck.games.alien.conference import confidant
from moondeck.games.alien.deeds import may_play, targets
from moondeck.games.alien.exposure import exposure_at
from moondeck.games.alien.fields import MoveFeatures
from moondeck.games.alien.knowledge import known_exposure
from moondeck.games.alien.objectives import is_equipped, open_sites
from moondeck.games.alien.observe import evidence_place
from moondeck.games.alien.rules import decoded
from moondeck.games.alien.seat_view import card_of, known_cards, subject, view_seat
from moondeck.games.alien.sizes import ROOMS, SHUTTLE
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.table import ALL_ROOMS, at_large, humans_in, monster_in, walk
from moondeck.games.alien.tables import ARMED, COPYING, INFECTION, RADIATION, Aim, Side, Tables
from moondeck.games.alien.talk import FIRST_REPORT
from moondeck.games.alien.turn import effect_of, is_free


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    seat = s.core.player
    known = known_cards(s, t, seat)
    for k in range(moves.count):
        row = rows[k]
        move, index = decoded(s, t, moves.actions[k])
        effect = _effect(s, t, seat, move, index)
        row.move[move] = row.effect[t.effects[effect].does] = 1.0
        row.card[8] = s.question == Question.TURN and is_free(s, t, seat, move)
        other = _concerned(s, t, seat, move, index, effect)
        if other != NOBODY:
            view_seat(s, t, seat, known, other, row.seat)
            row.own = other == seat
        if move == Move.GO or move == Move.EXPLORE:
            _describe_place(s, t, seat, index, row)
        elif Move.PICK_UP <= move <= Move.DROP:
            _describe_item(s, t, seat, move, index, row)
        elif move == Move.PLAY or move == Move.DISCARD:
            row.card[6], row.card[7] = t.plots[index].side >= Side.GOOD, not may_play(s, t, seat, index)
        elif move == Move.OBJECTIVE or move == Move.WORK:
            _describe_objective(s, t, seat, s.objective if move == Move.WORK else s.offered[index], row)
        elif move == Move.EXPOSURE:
            card = exposure_at(s, other, index)
            if has(s.exposure_seen[card], seat):
                row.exposure[s.exposure[card]] = 1.0
        elif move >= Move.REPORT_CLEAN:
            tainted = known_exposure(s, seat, other, RADIATION) + known_exposure(s, seat, other, INFECTION) > 0
            row.honest = tainted == (move == Move.REPORT_TAINTED)
        elif move >= Move.REPORT_GOOD:
            row.honest = card_of(known, other) == move - FIRST_REPORT


@rule
def _effect(s: State, t: Tables, seat: int, move: Move, index: int) -> int:
    if s.question == Question.TARGET or s.question == Question.ROOM:
        return s.deed.effect
    if move == Move.OBJECTIVE or move == Move.WORK:
        return t.objectives[s.objective if move == Move.WORK else s.offered[index]].reward
    if move == Move.PICK_UP or move == Move.DROP:
        return max(t.items[index].use, t.items[index].on_reveal)
    return 0 if s.question == Question.PENALTY else effect_of(s, t, seat, move, index)


@rule
def _concerned(s: State, t: Tables, seat: int, move: Move, index: int, effect: int) -> int:
    if move >= Move.ATTACK:
        return index
    if s.question != Question.TURN:
        return subject(s)
    if move == Move.CONFER or move == Move.INFECT:
        return confidant(s, t, seat)
    if move != Move.PICK_UP and move != Move.WORK and Aim.OTHER_HERE <= t.effects[effect].aim < Aim.NEXT_ROOM:
        choices = targets(s, t, t.effects[effect], seat)
        return lowest(choices) if count(choices) == 1 else NOBODY
    return NOBODY


@rule
def _describe_item(s: State, t: Tables, seat: int, move: Move, kind: int, row: MoveFeatures) -> None:
    item = t.items[kind]
    slotted = item.cards & t.inventory_cards != 0
    row.card[0], row.card[1], row.card[2] = item.perks & ARMED != 0, item.perks & ~ARMED != 0, not slotted
    row.card[3], row.card[4] = kind == t.evidence, s.objective != NOBODY and t.objectives[s.objective].item == kind
    row.card[5] = move == Move.PICK_UP and slotted and free_slots(s, t, seat) <= 0


@rule
def _describe_objective(s: State, t: Tables, seat: int, card: int, row: MoveFeatures) -> None:
    objective, places = t.objectives[card], 0
    for site in range(objective.sites):
        if s.place_of[objective.tiles[site]] != NOBODY:
            places |= 1 << s.place_of[objective.tiles[site]]
    row.objective[0], row.objective[1] = card <= COPYING, objective.sites == 2
    row.objective[2], row.objective[3] = (
        count(places) == objective.sites,
        part(walk(s, t, s.seats[seat].room, places), 5),
    )
    row.objective[4] = is_equipped(s, t, seat, card, 0)


@rule
def _describe_place(s: State, t: Tables, seat: int, place: int, row: MoveFeatures) -> None:
    room, company, sites = s.rooms[place], count(humans_in(s, place) & ~(1 << seat)), open_sites(s, t)
    row.room[0], row.room[1], row.room[2] = place == SHUTTLE, has(sites, place), part(room.small, 3)
    row.room[3], row.room[4], row.room[5] = monster_in(s, place) != 0, company == 0, company == 1
    row.room[6], row.room[7], row.room[8] = part(company, 4), part(count(room.floor), 3), room.searches / 3
    monster = people = 0
    for other in range(t.limits.players):
        if other != seat:
            monster |= has(s.monster & s.alive, other) << s.seats[other].room
            people |= has(at_large(s), other) << s.seats[other].room
    lab, evidence = s.place_of[t.lab], evidence_place(s, t)
    origin = s.ordered_from if s.question == Question.ORDER else s.seats[seat].room
    goals = (1 << SHUTTLE, sites, ALL_ROOMS & ~s.explored, _only(lab), _only(evidence), monster, people)
    for k in range(len(goals)):
        row.nearer[k] = goals[k] != 0 and _steps(s, t, seat, place, goals[k]) < _steps(s, t, seat, origin, goals[k])


@rule
def _only(place: int) -> int:
    return 0 if place == NOBODY else 1 << place


@rule
def _steps(s: State, t: Tables, seat: int, place: int, goals: int) -> int:
    if not has(s.monster, seat):
        return walk(s, t, place, goals)
    least = ROOMS
    while goals:
        least = min(least, t.distance[place][lowest(goals)])
        goals &= goals - 1
    return least
