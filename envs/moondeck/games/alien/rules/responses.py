"""An attack, card or ability waits in `State.pending` while its target is chosen and its response windows open."""

from moondeck.authoring import NOBODY, Moves, count, handles, has, lowest, one_of, rule
from ..content import tables
from ..content.sizes import ALL_ROOMS, SHUTTLE
from ..content.tables import Aim, Does, Effect, Side, Tables, Team, chooses_character, chooses_room
from . import cards, combat, effects, harm, knowledge, revisions, small_aliens
from .actions import Move
from .events import Death, EventKind, announce, room_label
from .questions import allow, ask
from .seats import alien_in, at_large, full_health, humans, humans_in, next_in_order, others_with
from .state import Origin, Question, State

_is_hostile = one_of(Does.ATTACK, Does.EXPOSE, Does.STEAL, Does.STUN)


@rule
@handles(Aim)
def targets(s: State, t: Tables, effect: Effect, actor: int) -> int:
    """The seats or places that an effect could be aimed at, by public facts alone. Empty if it could do nothing."""
    does, here = effect.does, s.seats[actor].room
    if does == Does.NOTHING or (does == Does.TO_SHUTTLE and here == SHUTTLE):
        return 0
    if does == Does.BLAST and not (s.rooms[here].small or alien_in(s, here)):
        return 0
    match effect.aim:
        case Aim.NEXT_ROOM:
            return t.neighbours[here] & s.explored
        case Aim.ANY_ROOM:
            return ALL_ROOMS & ~(1 << here)
        case Aim.ALL | Aim.ALL_HERE:
            return 1 << actor
        case Aim.SELF:
            seats = 1 << actor
        case Aim.ANYONE_HERE | Aim.OTHER_HERE:
            seats = humans_in(s, here)
        case Aim.OTHER_ANYWHERE:
            seats = humans(s)
    if does == Does.STUN:
        seats |= alien_in(s, here)
    elif does == Does.IMPEACH:
        seats &= at_large(s) & ~s.last_quarantined
    if effect.aim == Aim.OTHER_HERE or effect.aim == Aim.OTHER_ANYWHERE:
        seats &= ~(1 << actor)
    for seat in range(t.limits.players):
        if has(seats, seat) and not _is_affected(s, t, does, seat):
            seats ^= 1 << seat
    return seats


@rule
def _is_affected(s: State, t: Tables, does: Does, seat: int) -> bool:
    p = s.seats[seat]
    if does == Does.HEAL:
        return p.health < full_health(s, t, seat)
    if does == Does.SCAN or does == Does.DISCLOSE or does == Does.PURGE:
        return p.exposure != 0
    return does != Does.STEAL or p.items != 0


@rule
@handles(Side)
def may_play(s: State, t: Tables, seat: int, kind: int) -> bool:
    match t.plots[kind].side:
        case Side.HUMAN:
            return not has(s.revealed_alien, seat)
        case Side.ANY:
            return True
        case Side.GOOD:
            return knowledge.active_card(s, seat) == Team.GOOD
        case Side.BAD:
            return knowledge.active_card(s, seat) == Team.BAD
        case Side.ALIEN:
            return tables.is_aliens_side(knowledge.active_card(s, seat))
    return False


@rule
def lay_down(s: State, t: Tables, seat: int, kind: int) -> None:
    """Play a Plot card. If it is for one side only, the Team card that allows it is shown too."""
    cards.play_plot(s, t, seat, kind)
    if tables.shows_team_card(t.plots[kind].side) and not has(s.revealed_alien, seat):
        knowledge.show_card(s, t, seat)


@rule
def declare(s: State, actor: int, effect: int, origin: Origin, card: int) -> None:
    pending = s.pending
    pending.actor, pending.effect, pending.origin, pending.card, pending.target = actor, effect, origin, card, NOBODY
    pending.responder, pending.response, pending.counters, pending.to_ask = NOBODY, NOBODY, 0, 0
    pending.draws[0] = pending.draws[1] = 0


@rule
def begin(s: State, t: Tables, actor: int, effect: int, origin: Origin, card: int) -> None:
    """Make an effect pending, and ask for its target if there is a choice."""
    declare(s, actor, effect, origin, card)
    choices = targets(s, t, t.effects[effect], actor)
    if count(choices) == 1:
        aim_at(s, t, lowest(choices))
    elif choices:
        ask(s, Question.ROOM if chooses_room(t.effects[effect].aim) else Question.TARGET, actor)


@rule
def aim_at(s: State, t: Tables, target: int) -> None:
    pending, effect = s.pending, t.effects[s.pending.effect]
    pending.target = target
    on_a_character = chooses_character(effect.aim)
    if chooses_room(effect.aim):
        announce(s, EventKind.TARGETS_ROOM, 0, pending.actor, room_label(s, target))
    elif pending.origin == Origin.ATTACK:
        s.seats[pending.actor].tally.attacks += 1
        announce(s, EventKind.ATTACKS, 0, pending.actor, target)
    elif on_a_character:
        announce(s, EventKind.TARGETS, 0, pending.actor, target)
    if on_a_character and pending.origin != Origin.OTHER:
        pending.to_ask = 1 << target & ~(1 << pending.actor)
    elif pending.origin == Origin.PLOT:
        pending.to_ask = others_with(s, pending.actor)
    if on_a_character and _is_hostile(effect.does):
        s.seats[pending.actor].dealings[target].attacks += 1
    _next_window(s, t)


@rule
def _next_window(s: State, t: Tables) -> None:
    """Ask the next seat that holds any Plot card, so that being asked tells nothing. After the last, resolve."""
    pending = s.pending
    while pending.to_ask:
        seat = next_in_order(s, pending.to_ask)
        pending.to_ask ^= 1 << seat
        if s.seats[seat].plots:
            ask(s, Question.RESPONSE if pending.response == NOBODY else Question.COUNTER, seat)
            return
    _resolve(s, t)


@rule
def _is_fit_response(s: State, t: Tables, seat: int, does: Does) -> bool:
    pending = s.pending
    if s.question == Question.COUNTER:
        return does == Does.COUNTER
    if pending.origin == Origin.ATTACK:
        return does == Does.DODGE or does == Does.RIPOSTE
    aim = t.effects[pending.effect].aim
    aimed_at_it = chooses_character(aim) and pending.target == seat
    if t.limits.revision >= revisions.KARMA_FOR_THE_ROOM:
        aimed_at_it |= aim == Aim.ALL_HERE or aim == Aim.ALL  # it targets the whole room, which is who is asked
    return does == Does.REFUSE or (does == Does.KARMA and aimed_at_it and not has(s.revealed_alien, pending.actor))


@rule
def legal_responses(s: State, t: Tables, moves: Moves) -> None:
    seat = s.core.player
    allow(t, moves, Move.PASS, 0)
    kinds = cards.kinds_among(t.plot_kind, s.seats[seat].plots)
    while kinds:
        kind = lowest(kinds)
        if may_play(s, t, seat, kind) and _is_fit_response(s, t, seat, t.effects[t.plots[kind].effect].does):
            allow(t, moves, Move.PLAY, kind)
        kinds &= kinds - 1


@rule
def respond(s: State, t: Tables, seat: int, move: Move, kind: int) -> None:
    """The first response closes the others' windows. Then the two sides may counter in turn."""
    pending = s.pending
    if move == Move.PASS:
        announce(s, EventKind.LETS_PASS, 0, seat, 0)
    else:
        lay_down(s, t, seat, kind)
        effect, does = t.effects[t.plots[kind].effect], t.effects[pending.effect].does
        if pending.response == NOBODY:
            pending.responder, pending.response = seat, kind
            s.seats[seat].dealings[pending.actor].refusals += tables.is_test(does) and effect.does == Does.REFUSE
        else:
            pending.counters += 1
            pending.draws[pending.counters % 2] += effect.amount
        pending.to_ask = 1 << (pending.responder if seat == pending.actor else pending.actor)
    _next_window(s, t)


@rule
def _resolve(s: State, t: Tables) -> None:
    pending, response = s.pending, int(Does.NOTHING.value)
    draws = pending.draws[pending.counters % 2]  # the last to counter has cancelled all the other's counters
    if draws:
        cards.draw_plots(s, t, pending.actor if pending.counters % 2 else pending.responder, draws)
    if pending.counters % 2:
        announce(s, EventKind.CANCELLED, pending.response, 0, 0)
    elif pending.response != NOBODY:
        response = t.effects[t.plots[pending.response].effect].does
    if response == Does.DODGE or response == Does.REFUSE:
        announce(s, EventKind.THWARTED, 0, pending.actor, 0)
        return
    if response == Does.KARMA and _karma_strikes(s, t):
        return
    effects.perform(s, t, t.effects[pending.effect], pending.actor, pending.target)
    if response == Does.RIPOSTE and has(s.alive, pending.responder) and has(s.alive, pending.actor):
        s.seats[pending.responder].tally.attacks += 1
        announce(s, EventKind.ATTACKS, 0, pending.responder, pending.actor)
        combat.attack(s, t, pending.responder, pending.actor)


@rule
def _karma_strikes(s: State, t: Tables) -> bool:
    actor = s.pending.actor
    knowledge.show_card(s, t, actor)
    if knowledge.active_card(s, actor) != Team.BAD:
        return False
    announce(s, EventKind.THWARTED, 0, actor, 0)
    harm.die(s, t, actor, Death.DRAMATIC)
    small_aliens.spawn(s, s.seats[actor].room, 1)
    s.fleeing = 1 << s.pending.responder & ~s.quarantined
    return True
