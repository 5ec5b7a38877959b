"""Scoring an agent on held-out seeds."""

import copy
import os

from moondeck import Game
from moondeck.engine.chance import MAX_EPISODES, held_out_seeds
from moondeck.engine.checks import whole_number
from moondeck_agents.base import Agent, BatchAgent
from moondeck_agents.evaluation.play import play_alone, play_one_by_one, play_seated
from moondeck_agents.evaluation.result import Result, Scoreboard
from moondeck_agents.loading import load, require_game
from moondeck_agents.outside import checked_agent

Name = str | os.PathLike[str]


def evaluate(
    agent: Agent | Name,
    game: Game,
    episodes: int = 1000,
    seed: int = 0,
    opponents: Agent | Name = "heuristic",
    *,
    greedy: bool | None = None,
) -> Result:
    """Play `moondeck.evaluation_seeds(episodes, seed)`. With several players the agent takes each seat in turn.

    `greedy` goes to `load`, for the agent and the opponents where they are given by name.
    """
    require_game(game)
    seeds = held_out_seeds(whole_number("episodes", episodes, 1, MAX_EPISODES), seed)
    if isinstance(agent, str | os.PathLike):
        name, agent = str(agent), load(agent, game, seed, greedy=greedy)
    else:
        name = str(getattr(checked_agent(agent), "name", type(agent).__name__))
    others = _one_per_seat(opponents, game, seed, greedy) if game.num_players > 1 else []
    ours = [each for each in (agent, *others) if isinstance(each, BatchAgent)]
    for each in ours:
        game.engine.require_same_rules(each.game.engine, "the agent's game" if each is agent else "the opponents' game")
    scoreboard = Scoreboard(game)
    if len(ours) < 1 + len(others):
        play_one_by_one(game, agent, others, seeds, scoreboard)
    elif others:
        play_seated(game, ours[0], ours[-1], seeds, scoreboard)
    else:
        play_alone(game, ours[0], seeds, scoreboard)
    return scoreboard.result(name)


def _one_per_seat(opponents: Agent | Name, game: Game, seed: int, greedy: bool | None) -> list[Agent]:
    seats = range(game.num_players)
    if isinstance(opponents, str | os.PathLike):
        return [load(opponents, game, seed + 1 + seat, greedy=greedy) for seat in seats]
    if not hasattr(checked_agent(opponents), "reset"):
        return [opponents for _ in seats]
    try:
        return [copy.deepcopy(opponents) for _ in seats]  # it keeps a memory, which seats must not share
    except (TypeError, copy.Error) as error:
        raise ValueError(f"the opponents cannot be copied for each seat ({error}): name them as module:Class") from None
