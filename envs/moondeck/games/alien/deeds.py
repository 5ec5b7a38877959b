"""From announcing an effect to its result: its target, then the response windows."""

from moondeck.authoring import NOBODY, Moves, count, has, lowest, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.cards import draw_plots, kinds_among, play_plot
from moondeck.games.alien.combat import attack
from moondeck.games.alien.effects import perform
from moondeck.games.alien.happenings import Death, Happening
from moondeck.games.alien.harm import die
from moondeck.games.alien.knowledge import active_card, show_card
from moondeck.games.alien.revisions import KARMA_FOR_THE_ROOM
from moondeck.games.alien.sizes import SHUTTLE
from moondeck.games.alien.small_aliens import spawn
from moondeck.games.alien.state import Origin, Question, State
from moondeck.games.alien.table import (
    ALL_ROOMS,
    allow,
    announce,
    ask,
    at_large,
    full_health,
    humans,
    humans_in,
    label,
    monster_in,
    next_in_order,
    others_with,
)
from moondeck.games.alien.tables import ALIEN, BAD, GOOD, INFECTED, Aim, Does, Effect, Side, Tables


@rule
def targets(s: State, t: Tables, effect: Effect, actor: int) -> int:
    """The seats or places that it could be aimed at, by public facts alone. Empty if it could do nothing."""
    aim, does, here = effect.aim, effect.does, s.seats[actor].room
    if aim == Aim.NEXT_ROOM:
        return t.neighbours[here] & s.explored
    if aim == Aim.ANY_ROOM:
        return ALL_ROOMS & ~(1 << here)
    if does == Does.NOTHING or (does == Does.TO_SHUTTLE and here == SHUTTLE):
        return 0
    if does == Does.BLAST and not (s.rooms[here].small or monster_in(s, here)):
        return 0
    if aim == Aim.ALL or aim == Aim.ALL_HERE:
        return 1 << actor
    seats = 1 << actor if aim == Aim.SELF else humans(s) if aim == Aim.OTHER_ANYWHERE else humans_in(s, here)
    if does == Does.STUN:
        seats |= monster_in(s, here)
    elif does == Does.IMPEACH:
        seats &= at_large(s) & ~s.last_held
    if aim == Aim.OTHER_HERE or aim == Aim.OTHER_ANYWHERE:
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
def may_play(s: State, t: Tables, seat: int, kind: int) -> bool:
    side, card = t.plots[kind].side, active_card(s, seat)
    if side == Side.HUMAN:
        return not has(s.monster, seat)
    if side == Side.ALIEN:
        return card == ALIEN or card == INFECTED
    return side == Side.ANY or card == (GOOD if side == Side.GOOD else BAD)


@rule
def lay_down(s: State, t: Tables, seat: int, kind: int) -> None:
    """A card for one side only comes with the Team card that allows it."""
    play_plot(s, t, seat, kind)
    if t.plots[kind].side >= Side.GOOD and not has(s.monster, seat):
        show_card(s, t, seat)


@rule
def declare(s: State, actor: int, effect: int, origin: Origin, card: int) -> None:
    deed = s.deed
    deed.actor, deed.effect, deed.origin, deed.card, deed.target = actor, effect, origin, card, NOBODY
    deed.responder, deed.response, deed.counters, deed.to_ask = NOBODY, NOBODY, 0, 0
    deed.draws[0] = deed.draws[1] = 0


@rule
def begin(s: State, t: Tables, actor: int, effect: int, origin: Origin, card: int) -> None:
    declare(s, actor, effect, origin, card)
    choices = targets(s, t, t.effects[effect], actor)
    if count(choices) == 1:
        aim_at(s, t, lowest(choices))
    elif choices and t.effects[effect].aim >= Aim.NEXT_ROOM:
        ask(s, Question.ROOM, actor)
    elif choices:
        ask(s, Question.TARGET, actor)


@rule
def aim_at(s: State, t: Tables, target: int) -> None:
    deed, effect = s.deed, t.effects[s.deed.effect]
    deed.target = target
    on_a_character = Aim.OTHER_HERE <= effect.aim < Aim.NEXT_ROOM
    if effect.aim >= Aim.NEXT_ROOM:
        announce(s, Happening.TARGETS_ROOM, 0, deed.actor, label(s, target))
    elif deed.origin == Origin.ATTACK:
        announce(s, Happening.ATTACKS, 0, deed.actor, target)
    elif on_a_character:
        announce(s, Happening.TARGETS, 0, deed.actor, target)
    if on_a_character and deed.origin != Origin.OTHER:
        deed.to_ask = 1 << target & ~(1 << deed.actor)
    elif deed.origin == Origin.PLOT:
        deed.to_ask = others_with(s, deed.actor)
    if on_a_character and is_hostile(effect.does):
        s.seats[deed.actor].dealings[target].attacks += 1
    _next_window(s, t)


@rule
def is_hostile(does: Does) -> bool:
    return does == Does.ATTACK or does == Does.EXPOSE or does == Does.STEAL or does == Does.STUN


@rule
def _next_window(s: State, t: Tables) -> None:
    """A window opens for a seat that holds any Plot card at all, so that being asked tells nothing."""
    deed = s.deed
    while deed.to_ask:
        seat = next_in_order(s, deed.to_ask)
        deed.to_ask ^= 1 << seat
        if s.seats[seat].plots:
            if deed.response == NOBODY:
                ask(s, Question.RESPONSE, seat)
            else:
                ask(s, Question.COUNTER, seat)
            return
    _resolve(s, t)


@rule
def _answers(s: State, t: Tables, seat: int, does: Does) -> bool:
    deed = s.deed
    if s.question == Question.COUNTER:
        return does == Does.COUNTER
    if deed.origin == Origin.ATTACK:
        return does == Does.DODGE or does == Does.RIPOSTE
    aim = t.effects[deed.effect].aim
    aimed_at_it = Aim.OTHER_HERE <= aim < Aim.NEXT_ROOM and deed.target == seat
    if t.limits.revision >= KARMA_FOR_THE_ROOM:  # only those in the room are asked, and such a card targets them all
        aimed_at_it |= aim == Aim.ALL_HERE or aim == Aim.ALL
    return does == Does.REFUSE or (does == Does.KARMA and aimed_at_it and not has(s.monster, deed.actor))


@rule
def legal_responses(s: State, t: Tables, moves: Moves) -> None:
    seat = s.core.player
    allow(t, moves, Move.PASS, 0)
    kinds = kinds_among(t.plot_kind, s.seats[seat].plots)
    while kinds:
        kind = lowest(kinds)
        if may_play(s, t, seat, kind) and _answers(s, t, seat, t.effects[t.plots[kind].effect].does):
            allow(t, moves, Move.PLAY, kind)
        kinds &= kinds - 1


@rule
def respond(s: State, t: Tables, seat: int, move: Move, kind: int) -> None:
    """The first response closes the others' windows. Then the two sides may counter in turn."""
    deed = s.deed
    if move == Move.PASS:
        announce(s, Happening.LETS_PASS, 0, seat, 0)
    else:
        lay_down(s, t, seat, kind)
        effect, does = t.effects[t.plots[kind].effect], t.effects[deed.effect].does
        if deed.response == NOBODY:
            deed.responder, deed.response = seat, kind
            tested = does == Does.TEST or does == Does.MUTUAL_TEST
            s.seats[seat].dealings[deed.actor].refusals += tested and effect.does == Does.REFUSE
        else:
            deed.counters += 1
            deed.draws[deed.counters % 2] += effect.amount
        deed.to_ask = 1 << (deed.responder if seat == deed.actor else deed.actor)
    _next_window(s, t)


@rule
def _resolve(s: State, t: Tables) -> None:
    deed, response = s.deed, int(Does.NOTHING.value)
    draws = deed.draws[deed.counters % 2]  # the last to counter has cancelled all the other's counters
    if draws:
        draw_plots(s, t, deed.actor if deed.counters % 2 else deed.responder, draws)
    if deed.counters % 2:
        announce(s, Happening.CANCELLED, deed.response, 0, 0)
    elif deed.response != NOBODY:
        response = t.effects[t.plots[deed.response].effect].does
    if response == Does.DODGE or response == Does.REFUSE:
        announce(s, Happening.THWARTED, 0, deed.actor, 0)
        return
    if response == Does.KARMA and _karma_strikes(s, t):
        return
    perform(s, t, t.effects[deed.effect], deed.actor, deed.target)
    if response == Does.RIPOSTE and has(s.alive, deed.responder) and has(s.alive, deed.actor):
        announce(s, Happening.ATTACKS, 0, deed.responder, deed.actor)
        attack(s, t, deed.responder, deed.actor)


@rule
def _karma_strikes(s: State, t: Tables) -> bool:
    actor = s.deed.actor
    show_card(s, t, actor)
    if active_card(s, actor) != BAD:
        return False
    announce(s, Happening.THWARTED, 0, actor, 0)
    die(s, t, actor, Death.DRAMATIC)
    spawn(s, s.seats[actor].room, 1)
    s.fleeing = 1 << s.deed.responder & ~s.held
    return True
