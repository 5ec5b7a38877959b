"""Tries every legal move by the game's own rules, and prunes nothing: the check on the solver's verdicts."""

import numba
import numpy as np

from moondeck.engine.core import RUNNING, Moves
from moondeck.engine.jit.intrinsics import clear
from moondeck.engine.records import view
from moondeck.games.solitaire.rules.cards import DECK
from moondeck.games.solitaire.rules.flow import WON, apply, legal


@numba.njit
def _search(stack, tables, moves, most):
    met, size = {(0, 0, 0, 0, 0)}, 1
    while size and len(met) < most:
        stack[-1], size, moves[0].count = stack[size - 1], size - 1, 0
        legal(stack[-1], tables[0], moves[0])
        for action in moves[0].actions[: moves[0].count]:
            stack[size] = stack[-1]
            s = stack[size]
            clear(s.events)
            apply(s, tables[0], action)
            if s.core.end_reason == WON:
                return "won"
            c = s.columns
            key = (c[0].run, c[1].run, c[2].run, c[3].run, s.colonies)
            if s.core.end_reason == RUNNING and key not in met:
                met.add(key)
                size += 1
    return "unknown" if size else "lost"


def verdict(state, most=20_000):
    stack = np.zeros(most + 300, state.record.dtype)
    stack[0] = state.record[0]
    return _search(stack, state.engine.tables, np.zeros(1, Moves.dtype), most)


def endgame(game, rng, lowest_rank=4):
    """Colonies partly built, and the other cards dealt at random: few enough to search in full."""
    state = game.new_state(0)
    s, base = view(state.record)[0], rng.randint(lowest_rank, 7)
    heights = [base + rng.randint(0, 2) for _ in range(4)]
    built = [card for card in range(52) if card // 4 < heights[card % 4]]
    cards = [card for card in range(52) if card not in built]
    rng.shuffle(cards)
    s.colonies, s.seen, s.most_built = sum(1 << card for card in built), DECK, len(built)
    for c in range(4):
        buried = rng.choice([0, 2, 3, 3, 3, 3] if len(cards) < 18 else [0, 3, 4, 4, 4, 4])
        buried = s.columns[c].buried = min(buried, len(cards) - (4 - c))
        for place in range(buried):
            s.deal[5 * c + place] = cards.pop()
        s.columns[c].run = 1 << cards.pop()
    s.fleet = sum(1 << card for card in cards)
    game.engine.drivers.relist.run(state.record, game.engine.tables, state.moves)
    return state
