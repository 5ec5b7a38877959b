"""The revealed Alien: it hunts the weak, and guards the shuttle once that is ready."""

from moondeck.authoring import count, has, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.sizes import ROOMS, SHUTTLE
from moondeck.games.alien.state import State
from moondeck.games.alien.table import at_large, humans_in, spread
from moondeck.games.alien.tables import Does, Tables
from moondeck.games.alien.turn import effect_of
from moondeck_agents.heuristics.alien.mind import Mind, danger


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
        near |= humans_in(s, other) * has(spread(t, 1 << place), other)
    return s.rooms[place].small * (near != 0)


@rule
def monster_score(s: State, t: Tables, m: Mind, move: Move, index: int) -> float:
    here = s.seats[m.seat].room
    if move == Move.PASS:
        return 0.0
    if move == Move.ATTACK:
        return prey_score(s, t, m, index)
    if move == Move.GO:
        return min(lure(s, t, m, index) - lure(s, t, m, here), 2.0)
    if move == Move.COMMAND:
        best = 0.0
        for place in range(ROOMS):
            best = max(best, pack_score(s, t, place))
        return 1.5 * best - 0.5
    effect = t.effects[effect_of(s, t, m.seat, move, index)]
    if effect.does == Does.HASTEN:
        return 7.0
    if effect.does == Does.SPAWN:
        return 2.5 * effect.amount + 0.5
    if effect.does == Does.EXPOSE:
        return 1.8 * count(humans_in(s, here)) - 0.5
    return 2.5 if effect.does == Does.TRAVEL and lure(s, t, m, here) < 1.5 else -1.0
