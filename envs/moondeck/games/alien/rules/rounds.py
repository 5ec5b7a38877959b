"""The order of a round: Event, Talk, the vote on an objective, turns, small aliens."""

from moondeck.authoring import NOBODY, count, handles, has, rule
from ..content.sizes import ACTIONS_PER_TURN, ROUNDS
from ..content.tables import REGENERATES, SWIFT, Does, EventCard, Tables, Who
from . import chance, effects, escape, harm, objectives, small_aliens, station, votes, winning
from .events import EventKind, announce
from .questions import ask
from .seats import at_large, humans, humans_in, next_in_order, perks, seat_at, voters
from .state import Phase, Question, State


@rule
@handles(Phase)
def advance_phase(s: State, t: Tables) -> None:
    match s.phase:
        case Phase.EVENT:
            _begin_round(s, t)
        case Phase.TALK | Phase.LAST_TALK if s.waiting & voters(s, t):
            ask(s, Question.STATEMENT, next_in_order(s, s.waiting & voters(s, t)))
        case Phase.TALK:
            s.phase, s.waiting = Phase.TURNS, s.alive
            if s.objective == NOBODY:
                objectives.offer_objectives(s, t)
                votes.open_vote(s, t, Question.OBJECTIVE)
        case Phase.TURNS:
            _advance_turns(s, t)
        case Phase.SWARMED:
            _end_round(s, t)
        case Phase.LAST_TALK | Phase.CREW:  # closing this vote begins the boarding
            s.phase = Phase.CREW
            votes.open_vote(s, t, Question.CREW)
            if count(escape.candidates(s, t)) == s.crew_size:  # nothing to choose
                s.voting = s.yet_to_vote = 0
        case Phase.BOARDING if s.waiting:
            ask(s, Question.SPECIMEN, next_in_order(s, s.waiting))
        case Phase.BOARDING:
            winning.conclude(s, t)


@rule
def _begin_round(s: State, t: Tables) -> None:
    s.round += 1
    s.first, s.event = seat_at(t, s.first, 1), chance.any_of(s, s.events_left)
    s.events_left ^= 1 << s.event
    s.phase, s.waiting, s.worked, s.quarantine_called = Phase.TALK, s.alive, 0, False
    for seat in range(t.limits.players):
        p = s.seats[seat]
        p.harmed_before_by, p.harmed_by = p.harmed_by, 0
    announce(s, EventKind.ROUND, s.round, s.first, s.event)
    card = t.event_cards[s.event]
    effect = t.effects[card.effect]
    if effect.does == Does.HATCH:
        effects.perform(s, t, effect, NOBODY, 0)
    elif card.effect:
        struck = _struck_by(s, t, card)
        for seat in range(t.limits.players):
            if has(struck, seat):
                effects.perform(s, t, effect, NOBODY, seat)


@rule
@handles(Who)
def _struck_by(s: State, t: Tables, card: EventCard) -> int:
    seats = 0
    for seat in range(t.limits.players):
        p = s.seats[seat]
        match card.who:
            case Who.EVERYONE:
                chosen = True
            case Who.ALONE:
                chosen = count(humans_in(s, p.room)) == 1
            case Who.CROWDED:
                chosen = count(humans_in(s, p.room)) >= 3
        placed = card.tile == NOBODY or s.place_of[card.tile] == p.room
        spared = card.unless != NOBODY and p.items & s.revealed_items & t.items[card.unless].cards != 0
        seats |= (chosen and placed and not spared) << seat
    return seats & at_large(s)


@rule
def _advance_turns(s: State, t: Tables) -> None:
    if s.turn != NOBODY and s.actions > 0 and has(s.alive, s.turn):
        ask(s, Question.TURN, s.turn)
    elif s.waiting & s.alive:
        _begin_turn(s, t, next_in_order(s, s.waiting & s.alive))
    else:
        s.phase, s.turn, s.actions = Phase.SWARMED, NOBODY, 0
        small_aliens.swarm(s, t)


@rule
def _begin_turn(s: State, t: Tables, seat: int) -> None:
    p, granted = s.seats[seat], perks(s, t, seat)
    s.waiting ^= 1 << seat
    s.turn, s.actions, s.used, s.used_rooms = seat, 0, 0, 0
    if has(s.quarantined, seat) or p.lost_turns:
        p.tally.turns_lost += 1
        announce(s, EventKind.TURN_LOST, 0, seat, 0)
        p.lost_turns = max(p.lost_turns - 1, 0)
        if has(s.quarantined, seat):
            s.quarantined = 0
            announce(s, EventKind.RELEASED, 0, seat, 0)
        return
    s.actions = ACTIONS_PER_TURN + (granted & SWIFT != 0)
    p.tally.turns += 1
    announce(s, EventKind.TURN, 0, seat, 0)
    if granted & REGENERATES:
        harm.heal(s, t, seat, 1)
    if has(s.mad & humans(s), seat):
        s.actions -= 1
        announce(s, EventKind.WANDERS, 0, seat, 0)
        station.move_to(s, seat, chance.any_of(s, t.neighbours[p.room] & s.explored))


@rule
def _end_round(s: State, t: Tables) -> None:
    if s.objective != NOBODY and s.deadline == s.round:
        announce(s, EventKind.OBJECTIVE_FAILS, s.objective, 0, 0)
        s.objective = NOBODY
    if s.round == ROUNDS:
        escape.begin_escape(s, t)
    else:
        s.phase = Phase.EVENT
