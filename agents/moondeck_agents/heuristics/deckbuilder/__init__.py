"""The deck-builders by rules of thumb: deal with the attackers, then spend the hand on what the goal needs most.

Cards are judged by their costs and effects, so it plays those of a pack too. The modules `cold_*` replace
and add what The Long Cold needs.
"""

from moondeck.authoring import Generator, Moves, rule
from moondeck.games.deckbuilder.state import State
from moondeck.games.deckbuilder.tables import Tables
from moondeck_agents.heuristics.deckbuilder.actions import action_score
from moondeck_agents.heuristics.deckbuilder.answers import answer_score
from moondeck_agents.heuristics.deckbuilder.weights import TUNED, Weights


@rule
def best_move(s: State, t: Tables, moves: Moves, w: Weights) -> int:
    p = s.seats[s.core.player]
    best, best_score = 0, -1e9
    for k in range(moves.count):
        action = moves.actions[k]
        score = answer_score(s, t, p, w, action) if s.depth else action_score(s, t, p, w, action)
        if score > best_score:
            best, best_score = action, score
    return best


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    return best_move(s, t, moves, TUNED)
