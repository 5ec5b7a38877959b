"""Airstrike by rules of thumb, for each side, from the seat's own view.

The heroes search until four flares are found, run them to the corners and gather for the last,
weighing each space by the fights and strikes that it risks. The zombies close in on heroes and open corners.
Both spend cards in a fight by how far that shifts the odds.
"""

from moondeck.authoring import Generator, Moves, rule
from moondeck.games.airstrike.content.tables import Tables
from moondeck.games.airstrike.rules.state import State
from moondeck_agents.agents.heuristics.airstrike.heroes import hero_move
from moondeck_agents.agents.heuristics.airstrike.weights import HERO_WEIGHTS, ZOMBIE_WEIGHTS, HeroWeights, ZombieWeights
from moondeck_agents.agents.heuristics.airstrike.zombies import zombie_move


@rule
def best_move(s: State, t: Tables, moves: Moves, heroes: HeroWeights, zombies: ZombieWeights) -> int:
    if moves.count == 1:
        return moves.actions[0]
    return zombie_move(s, t, moves, zombies) if s.core.player == t.hero_players else hero_move(s, t, moves, heroes)


@rule
def choose(s: State, t: Tables, moves: Moves, rng: Generator) -> int:
    return best_move(s, t, moves, HERO_WEIGHTS, ZOMBIE_WEIGHTS)
