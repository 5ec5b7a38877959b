"""Scoring an agent on held-out seeds."""

import os
from typing import NamedTuple

from moondeck import Game
from moondeck.authoring import whole_number
from moondeck_agents.agents.base import Agent, BatchAgent
from moondeck_agents.agents.loading import Name, load_for_evaluation, policy_of, proper_name, require_game
from moondeck_agents.agents.outside import checked_agent
from moondeck_agents.engine import MAX_EPISODES, held_out_seeds
from moondeck_agents.evaluation.play import play_in_batches, play_one_by_one
from moondeck_agents.evaluation.replays import Recorder
from moondeck_agents.evaluation.result import Result, Scoreboard
from moondeck_agents.referee import one_per_seat

Given = Agent | Name


class Trial(NamedTuple):
    """The games on which agents are scored."""

    game: Game
    episodes: int
    seed: int
    greedy: bool | None

    def seeds(self) -> range:
        require_game(self.game)
        return held_out_seeds(whole_number("episodes", self.episodes, 1, MAX_EPISODES), self.seed)

    def loaded(self, given: Given) -> Agent:
        """A named agent is built anew each time, so that no result depends on what was played before it."""
        if isinstance(given, str | os.PathLike):
            return load_for_evaluation(given, self.game, self.seed, self.greedy)
        return checked_agent(given)

    def play(self, agent: Agent, opponents: Given, recorder: Recorder | None = None) -> Scoreboard:
        game, seeds = self.game, self.seeds()
        others = one_per_seat(opponents, game, self.seed, self.greedy) if game.num_players > 1 else []
        ours = [each for each in (agent, *others) if isinstance(each, BatchAgent)]
        for each in ours:
            whose = "the agent's game" if each is agent else "the opponents' game"
            game.engine.require_same_rules(each.game.engine, whose)
        scoreboard = Scoreboard(game, len(seeds))
        if len(ours) == 1 + len(others):
            play_in_batches(game, ours[:2], seeds, scoreboard, recorder)
        else:
            play_one_by_one(game, agent, others, seeds, scoreboard, recorder)
        return scoreboard


def name_of(given: Given) -> str:
    if isinstance(given, str | os.PathLike):
        return proper_name(given)
    return str(getattr(given, "name", type(given).__name__))


def evaluate(
    agent: Given,
    game: Game,
    episodes: int = 1000,
    seed: int = 0,
    opponents: Given = "heuristic",
    *,
    greedy: bool | None = None,
) -> Result:
    """Score an agent on the held-out games `moondeck.evaluation_seeds(episodes, seed)`, which training never deals.

    With several players, game number k has the agent in seat k modulo the player count. An exception that the agent
    raises is passed on.

    Args:
        agent: An agent, or a name that `load` takes.
        game: From `moondeck.load`.
        episodes: How many games to play.
        seed: Which held-out games they are. It also seeds the agents that are given by name.
        opponents: The agent in all the other seats, or its name. A solo game ignores it.
        greedy: As in `load`, for the agent and the opponents where they are given by name.

    Example:
        >>> result = moondeck_agents.evaluate("heuristic", game, episodes=20)
        >>> result.episodes, result.win_rate == result.wins / 20
        (20, True)
    """
    trial = Trial(game, episodes, seed, greedy)
    trial.seeds()
    player = trial.loaded(agent)
    return trial.play(player, opponents).result(name_of(agent), policy_of(player))
