"""What each legal move is and does, from the mover's view."""

from moondeck.authoring import NOBODY, Array, Moves, copy, count, has, lowest, part, rule
from ..content.sizes import ALL_ROOMS, ROOMS, SHUTTLE
from ..content.tables import ARMED, NO_EFFECT, Exposure, Tables, chooses_character, is_main_line, shows_team_card
from ..rules import cards, conference, exposure, knowledge, objectives, responses, talk, turn
from ..rules.actions import Move, is_by_item, is_by_seat, is_card_report
from ..rules.questions import decoded, subject
from ..rules.seats import alien_in, at_large, humans_in
from ..rules.state import Question, State
from . import routes
from .fields import CardFeatures, Destination, MoveFeatures, Nearer, ObjectiveFeatures
from .seat_view import card_of, known_cards, view_seat


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    seat, known, viewed = s.core.player, 0, 0  # `viewed` has seven bits for each seat: 1 + a row that shows it
    for k in range(moves.count):
        row = rows[k]
        move, index = decoded(s, t, moves.actions[k])
        effect = _effect(s, t, seat, move, index)
        row.move[move] = row.effect[t.effects[effect].does] = 1.0
        row.card.free = s.question == Question.TURN and turn.is_free(s, t, seat, move)
        other = _concerned(s, t, seat, move, index, effect)
        if other != NOBODY:
            known, earlier = known if viewed else known_cards(s, t, seat), viewed >> 7 * other & 127
            if earlier:
                copy(row.seat, rows[earlier - 1].seat)
            else:
                view_seat(s, t, seat, known, other, row.seat)
                viewed |= k + 1 << 7 * other
            row.own = other == seat
        if move == Move.GO or move == Move.EXPLORE:
            _describe_place(s, t, seat, index, row.room, row.nearer)
        elif is_by_item(move):
            _describe_item(s, t, seat, move, index, row.card)
        elif move == Move.PLAY or move == Move.DISCARD:
            row.card.shows_team_card = shows_team_card(t.plots[index].side)
            row.card.unplayable = not responses.may_play(s, t, seat, index)
        elif move == Move.OBJECTIVE or move == Move.WORK:
            _describe_objective(s, t, seat, s.objective if move == Move.WORK else s.offered[index], row.objective)
        elif move == Move.EXPOSURE:
            card = exposure.exposure_at(s, other, index)
            if has(s.exposure_seen[card], seat):
                row.exposure[s.exposure[card]] = 1.0
        elif move == Move.REPORT_CLEAN or move == Move.REPORT_TAINTED:
            harmful = knowledge.known_exposure(s, seat, other, Exposure.RADIATION)
            harmful += knowledge.known_exposure(s, seat, other, Exposure.INFECTION)
            row.honest = (harmful > 0) == (move == Move.REPORT_TAINTED)
        elif is_card_report(move):
            row.honest = card_of(known, other) == talk.reported_card(move)


@rule
def _effect(s: State, t: Tables, seat: int, move: Move, index: int) -> int:
    if s.question == Question.TARGET or s.question == Question.ROOM:
        return s.pending.effect
    if move == Move.OBJECTIVE or move == Move.WORK:
        return t.objectives[s.objective if move == Move.WORK else s.offered[index]].reward
    if move == Move.PICK_UP or move == Move.DROP:
        return max(t.items[index].use, t.items[index].on_reveal)
    return NO_EFFECT if s.question == Question.PENALTY else turn.effect_of(s, t, seat, move, index)


@rule
def _concerned(s: State, t: Tables, seat: int, move: Move, index: int, effect: int) -> int:
    if is_by_seat(move):
        return index
    if s.question != Question.TURN:
        return subject(s)
    if move == Move.CONFER or move == Move.INFECT:
        return conference.confidant(s, t, seat)
    if move != Move.PICK_UP and move != Move.WORK and chooses_character(t.effects[effect].aim):
        choices = responses.targets(s, t, t.effects[effect], seat)
        return lowest(choices) if count(choices) == 1 else NOBODY
    return NOBODY


@rule
def _describe_item(s: State, t: Tables, seat: int, move: Move, kind: int, v: CardFeatures) -> None:
    item = t.items[kind]
    slotted = item.cards & t.inventory_cards != 0
    v.weapon, v.other_perk, v.objective_card = item.perks & ARMED != 0, item.perks & ~ARMED != 0, not slotted
    v.evidence, v.needed = kind == t.evidence, s.objective != NOBODY and t.objectives[s.objective].item == kind
    v.over_limit = move == Move.PICK_UP and slotted and cards.free_slots(s, t, seat) <= 0


@rule
def _describe_objective(s: State, t: Tables, seat: int, card: int, v: ObjectiveFeatures) -> None:
    sites, places = t.objectives[card].sites, routes.explored_sites(s, t, card, 0)
    v.main_line, v.two_sites, v.explored = is_main_line(card), sites == 2, count(places) == sites
    v.steps = part(routes.walk(s, t, s.seats[seat].room, places), 5)
    v.equipped = objectives.is_equipped(s, t, seat, card, 0)


@rule
def _describe_place(s: State, t: Tables, seat: int, place: int, v: Destination, nearer: Nearer) -> None:
    room, company = s.rooms[place], count(humans_in(s, place) & ~(1 << seat))
    sites = 0 if s.objective == NOBODY else routes.explored_sites(s, t, s.objective, s.worked)
    v.shuttle, v.needs_work, v.small_aliens = place == SHUTTLE, has(sites, place), part(room.small, 3)
    v.revealed_alien, v.no_human, v.one_human = alien_in(s, place) != 0, company == 0, company == 1
    v.humans, v.items, v.searches = part(company, 4), part(count(room.floor), 3), part(room.searches, 3)
    alien = people = 0
    for other in range(t.limits.players):
        if other != seat:
            alien |= has(s.revealed_alien & s.alive, other) << s.seats[other].room
            people |= has(at_large(s), other) << s.seats[other].room
    lab, evidence = s.place_of[t.lab], routes.evidence_place(s, t)
    nearer.shuttle, nearer.site = _is_nearer(s, t, place, 1 << SHUTTLE), _is_nearer(s, t, place, sites)
    nearer.face_down_room = _is_nearer(s, t, place, ALL_ROOMS & ~s.explored)
    nearer.lab = lab != NOBODY and _is_nearer(s, t, place, 1 << lab)
    nearer.evidence = evidence != NOBODY and _is_nearer(s, t, place, 1 << evidence)
    nearer.revealed_alien, nearer.human = _is_nearer(s, t, place, alien), _is_nearer(s, t, place, people)


@rule
def _is_nearer(s: State, t: Tables, place: int, goals: int) -> bool:
    """Whether the mover, or the small alien that it is ordering, would be nearer to one of the goals at that place."""
    seat = s.core.player
    origin = s.ordered_from if s.question == Question.ORDER else s.seats[seat].room
    return goals != 0 and _steps(s, t, seat, place, goals) < _steps(s, t, seat, origin, goals)


@rule
def _steps(s: State, t: Tables, seat: int, place: int, goals: int) -> int:
    if not has(s.revealed_alien, seat):
        return routes.walk(s, t, place, goals)
    least = ROOMS
    while goals:
        least = min(least, t.distance[place][lowest(goals)])
        goals &= goals - 1
    return least
