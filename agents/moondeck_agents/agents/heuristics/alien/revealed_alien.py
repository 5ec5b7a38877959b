"""The revealed Alien: it hunts the weak, and guards the shuttle once that is ready."""

from moondeck.authoring import count, handles, has, rule
from moondeck.games.alien.content.sizes import ROOMS, SHUTTLE
from moondeck.games.alien.content.tables import Does, Tables
from moondeck.games.alien.encoding.routes import spread
from moondeck.games.alien.rules.actions import Move
from moondeck.games.alien.rules.seats import at_large, humans_in
from moondeck.games.alien.rules.state import State
from moondeck.games.alien.rules.turn import effect_of
from moondeck_agents.agents.heuristics.alien.mind import Mind, danger


@rule
def prey_score(s: State, t: Tables, m: Mind, seat: int) -> float:
    p = s.seats[seat]
    if danger(s, m, seat) > 0.9 and not has(s.openly_infected, seat):  # it may yet get aboard
        return -2.0
    return 6.0 - 0.4 * p.health + 0.5 * (p.items & ~t.inventory_cards != 0)


@rule
def lure(s: State, t: Tables, m: Mind, place: int) -> float:
    """How good a place it is to be."""
    best = -9.0
    for seat in range(t.limits.players):
        room = s.seats[seat].room
        if has(at_large(s), seat):
            best = max(
                best, prey_score(s, t, m, seat) + 0.7 * (s.ready and room == SHUTTLE) - 2 * t.distance[place][room]
            )
    return best


@rule
def pack_score(s: State, t: Tables, place: int) -> float:
    near = 0
    for other in range(ROOMS):
        near |= humans_in(s, other) * has(spread(1 << place), other)
    return s.rooms[place].small * (near != 0)


@rule
@handles(Move.PASS, Move.ATTACK, Move.GO, Move.COMMAND, Move.PLAY, Move.POWER)
def alien_score(s: State, t: Tables, m: Mind, move: Move, index: int) -> float:
    here = s.seats[m.seat].room
    match move:
        case Move.PASS:
            return 0.0
        case Move.ATTACK:
            return prey_score(s, t, m, index)
        case Move.GO:
            return min(lure(s, t, m, index) - lure(s, t, m, here), 2.0)
        case Move.COMMAND:
            best = 0.0
            for place in range(ROOMS):
                best = max(best, pack_score(s, t, place))
            return 1.5 * best - 0.5
        case Move.PLAY | Move.POWER:
            effect = t.effects[effect_of(s, t, m.seat, move, index)]
            if effect.does == Does.HASTEN:
                return 7.0
            if effect.does == Does.SPAWN:
                return 2.5 * effect.amount + 0.5
            if effect.does == Does.EXPOSE:
                return 1.8 * count(humans_in(s, here)) - 0.5
            return 2.5 if effect.does == Does.TRAVEL and lure(s, t, m, here) < 1.5 else -1.0
    return -1.0
