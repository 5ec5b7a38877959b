"""The compiled side of a match. Each kernel works on some of the tables of a vector, so that threads can share it."""

from functools import cache
from typing import Any, NamedTuple

from moondeck.authoring import RUNNING, rule
from moondeck_agents.engine import (
    FOR_ACTIONS,
    FOR_AGENT,
    HOLD,
    Drivers,
    Kernel,
    call_heuristic,
    derived_seed,
    episode_seed,
    is_offered,
    judge_for,
    seed_generator,
)

CALLER, HEURISTIC, RANDOM = 0, -1, -2  # agent indices. The last two move in compiled code, and all others count from 1.


class Seats(NamedTuple):
    """As in `Runner`."""

    seating: Any
    asked_if_forced: Any
    generators: Any
    history: Any
    heuristic: Any


@rule
def noise_at(seed: int, steps: int) -> float:
    """What every sampling agent draws from, so that its moves follow from the game's seed alone."""
    return (derived_seed(seed, steps, FOR_ACTIONS) >> 9) / 2**53


@rule
def _seed_of(slot: Any) -> int:
    """A game that began from a chosen state has this place in its table's series of seeds, too."""
    return episode_seed(slot.first_seed, slot.games - 1)


@cache
def play_kernel(drivers: Drivers) -> Kernel:
    """Plays each order, and then all forced and compiled moves, until someone must be asked or the history is full."""
    advance, list_moves, judge = drivers.advance, drivers.list_moves, judge_for(drivers)

    @rule
    def play_on(given: Any, first: int, stop: int, thread: int) -> None:
        b, tables, orders, (seating, asked_if_forced, generators, history, heuristic) = given
        paid = b.paid[thread]
        for i in tables[first:stop]:
            s, moves, action, seed = b.states[i], b.moves[i], orders[i], _seed_of(b.slots[i])
            t = b.tables[s.core.variant]
            if generators[i].counter == 0:
                seed_generator(generators[i], seed, FOR_AGENT)
            while judge(b, i) == RUNNING and (len(history) == 0 or s.core.steps < len(history[i])):
                index = seating[i][s.core.player]
                if action == HOLD:
                    if moves.count == 1 and (index < 0 or not asked_if_forced[index]):
                        action = moves.actions[0]
                    elif index == HEURISTIC:
                        action = call_heuristic(heuristic, s, t, moves, generators[i])
                    elif index == RANDOM:
                        action = moves.actions[int(noise_at(seed, s.core.steps) * moves.count)]
                    else:
                        break
                if not is_offered(moves, action):
                    raise ValueError("an agent chose an illegal action")
                if len(history):
                    history[i][s.core.steps] = action
                advance(s, t, action, paid)
                for seat in range(t.limits.players):
                    b.reward[i][seat] += paid[seat]
                list_moves(s, t, moves)
                action = HOLD
            b.player[i] = s.core.player

    return drivers.parallel_kernel(play_on)


@cache
def reveal_kernel(drivers: Drivers) -> Kernel:
    role = drivers.spec.role

    def reveal_tables(b: Any, tables: Any, seeds: Any, noise: Any, roles: Any) -> None:
        for k in range(len(tables)):
            s, seeds[k] = b.states[tables[k]], _seed_of(b.slots[tables[k]])
            t, noise[k] = b.tables[s.core.variant], noise_at(seeds[k], s.core.steps)
            for seat in range(t.limits.players):
                roles[k][seat] = role(s, t, seat)

    return drivers.kernel(reveal_tables)


@cache
def draw_kernel(drivers: Drivers) -> Kernel:
    def draw(seeds: Any, draws: Any) -> None:
        for k in range(len(seeds)):
            for index in range(len(draws[k])):
                draws[k][index] = derived_seed(seeds[k], index, FOR_AGENT)

    return drivers.kernel(draw)
