"""Scoring an agent on held-out seeds."""

import os

from moondeck import Game
from moondeck.engine.chance import MAX_EPISODES, held_out_seeds
from moondeck.engine.checks import whole_number
from moondeck_agents.base import Agent, BatchAgent
from moondeck_agents.evaluation.play import play_in_batches, play_one_by_one
from moondeck_agents.evaluation.result import Result, Scoreboard
from moondeck_agents.loading import load, require_game
from moondeck_agents.outside import checked_agent

Name = str | os.PathLike[str]


def evaluate(
    agent: Agent | Name, game: Game, episodes: int = 1000, seed: int = 0, opponents: Name = "heuristic"
) -> Result:
    """Play `moondeck.evaluation_seeds(episodes, seed)`. With several players the agent takes each seat in turn."""
    require_game(game)
    seeds = held_out_seeds(whole_number("episodes", episodes, 1, MAX_EPISODES), seed)
    if isinstance(agent, str | os.PathLike):
        name, agent = str(agent), load(agent, game, seed)
    else:
        name = str(getattr(checked_agent(agent), "name", type(agent).__name__))
    players = game.num_players
    others = [load(opponents, game, seed + 1 + seat) for seat in range(players)] if players > 1 else []
    scoreboard = Scoreboard(game)
    ours = [each for each in (agent, *others) if isinstance(each, BatchAgent)]
    if len(ours) == 1 + len(others):
        play_in_batches(game, ours[0], ours[-1], seeds, scoreboard)
    else:
        play_one_by_one(game, agent, others, seeds, scoreboard)
    return scoreboard.result(name)
