"""The order of a round: Event, Talk, the vote on an objective, turns, small aliens."""

from moondeck.authoring import NOBODY, RUNNING, count, has, rule
from moondeck.games.alien.chores import ask_about_chores
from moondeck.games.alien.effects import perform
from moondeck.games.alien.escape import begin_escape, conclude
from moondeck.games.alien.happenings import Happening
from moondeck.games.alien.harm import heal
from moondeck.games.alien.objectives import offer_objectives
from moondeck.games.alien.sizes import ACTIONS_PER_TURN, ROUNDS
from moondeck.games.alien.small_aliens import swarm
from moondeck.games.alien.state import Phase, Question, State
from moondeck.games.alien.table import (
    announce,
    any_of,
    ask,
    at_large,
    candidates,
    humans,
    humans_in,
    move_to,
    next_in_order,
    perks,
    seat_at,
    voters,
)
from moondeck.games.alien.tables import ALIEN, REGENERATES, SWIFT, Does, EventCard, Tables, Who
from moondeck.games.alien.votes import close_poll, open_poll


@rule
def proceed(s: State, t: Tables) -> None:
    """Play on until a seat has something to decide."""
    while s.question == Question.NONE and s.core.end_reason == RUNNING:
        if _no_human_lives(s, t):
            conclude(s, t)
        elif ask_about_chores(s, t):
            pass
        elif s.yet_to_vote:
            ask(s, s.poll, next_in_order(s, s.yet_to_vote))
        elif s.poll != Question.NONE:
            close_poll(s, t)
        elif s.orders_left:
            ask(s, Question.ORDER, s.turn)
        else:
            _advance_phase(s, t)


@rule
def _no_human_lives(s: State, t: Tables) -> bool:
    """The dead have shown their cards, so a last survivor's role is no secret."""
    living = 0
    for seat in range(t.limits.players):
        living += has(s.alive, seat) and s.seats[seat].role != ALIEN
    return living == 0


@rule
def _advance_phase(s: State, t: Tables) -> None:
    if s.phase == Phase.EVENT:
        _begin_round(s, t)
    elif s.phase == Phase.TURNS:
        _advance_turns(s, t)
    elif s.phase == Phase.SWARMED:
        _end_round(s, t)
    elif s.phase == Phase.BOARDING and s.waiting:
        ask(s, Question.SPECIMEN, next_in_order(s, s.waiting))
    elif s.phase == Phase.BOARDING:
        conclude(s, t)
    elif s.waiting & voters(s, t):
        ask(s, Question.STATEMENT, next_in_order(s, s.waiting & voters(s, t)))
    elif s.phase == Phase.LAST_TALK:
        s.phase = Phase.CREW
        open_poll(s, t, Question.CREW)
        if count(candidates(s, t)) == s.crew_size:  # nothing to choose
            s.polled = s.yet_to_vote = 0
    else:
        s.phase, s.waiting = Phase.TURNS, s.alive
        if s.objective == NOBODY:
            offer_objectives(s, t)
            open_poll(s, t, Question.OBJECTIVE)


@rule
def _begin_round(s: State, t: Tables) -> None:
    s.round += 1
    s.first, s.event = seat_at(t, s.first, 1), any_of(s, s.events_left)
    s.events_left ^= 1 << s.event
    s.phase, s.waiting, s.worked, s.quarantine_called = Phase.TALK, s.alive, 0, False
    for seat in range(t.limits.players):
        p = s.seats[seat]
        p.harmed_before_by, p.harmed_by = p.harmed_by, 0
    announce(s, Happening.ROUND, s.round, s.first, s.event)
    card = t.event_cards[s.event]
    effect = t.effects[card.effect]
    if effect.does == Does.HATCH:
        perform(s, t, effect, NOBODY, 0)
    elif card.effect:
        struck = _struck_by(s, t, card)
        for seat in range(t.limits.players):
            if has(struck, seat):
                perform(s, t, effect, NOBODY, seat)


@rule
def _struck_by(s: State, t: Tables, card: EventCard) -> int:
    seats = 0
    for seat in range(t.limits.players):
        p = s.seats[seat]
        company = count(humans_in(s, p.room))
        chosen = card.who == Who.EVERYONE or (company == 1 if card.who == Who.ALONE else company >= 3)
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
        swarm(s, t)


@rule
def _begin_turn(s: State, t: Tables, seat: int) -> None:
    p, granted = s.seats[seat], perks(s, t, seat)
    s.waiting ^= 1 << seat
    s.turn, s.actions, s.used, s.used_rooms = seat, 0, 0, 0
    if has(s.held, seat) or p.lost_turns:
        announce(s, Happening.TURN_LOST, 0, seat, 0)
        p.lost_turns = max(p.lost_turns - 1, 0)
        if has(s.held, seat):
            s.held = 0
            announce(s, Happening.RELEASED, 0, seat, 0)
        return
    s.actions = ACTIONS_PER_TURN + (granted & SWIFT != 0)
    announce(s, Happening.TURN, 0, seat, 0)
    if granted & REGENERATES:
        heal(s, t, seat, 1)
    if has(s.mad & humans(s), seat):
        s.actions -= 1
        announce(s, Happening.WANDERS, 0, seat, 0)
        move_to(s, seat, any_of(s, t.neighbours[p.room] & s.explored))


@rule
def _end_round(s: State, t: Tables) -> None:
    if s.objective != NOBODY and s.deadline == s.round:
        announce(s, Happening.OBJECTIVE_FAILS, s.objective, 0, 0)
        s.objective = NOBODY
    if s.round == ROUNDS:
        begin_escape(s, t)
    else:
        s.phase = Phase.EVENT
