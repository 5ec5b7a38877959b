"""Scoring a policy in the course of its training, on games that are neither trained on nor in any evaluation."""

import os
from collections.abc import Mapping
from typing import Any

from moondeck_agents.agents.base import BuiltInAgent
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.outside import copied
from moondeck_agents.engine import validation_seeds
from moondeck_agents.evaluation.play import Games
from moondeck_agents.evaluation.result import Scoreboard
from moondeck_agents.evaluation.trial import Trial
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.players import Player
from moondeck_agents.networks.model_config import ModelConfig
from moondeck_agents.networks.policy_file import policy_from
from moondeck_agents.networks.tensor_file import Arrays
from moondeck_agents.training.own_code import OwnCode
from moondeck_agents.training.rows import Row
from moondeck_agents.training.settings import Settings


class Validation:
    """The policy plays as it would from the run's folder, among the run's own opponents or else the heuristic."""

    def __init__(self, settings: Settings, config: ModelConfig, code: OwnCode) -> None:
        game, self._config, self._build = settings.validation_game(), config, code.network
        # The games of training are under way meanwhile, so an agent's memory of those must not be touched.
        opponents = _copies(code.opponents_in(settings, game))
        self._trial = Trial(game, settings.eval_episodes, 0, opponents, None, settings.role, settings.team).checked()
        self._trial.lineup(Player("the learner", index=CALLER), opponents)

    def __call__(self, weights: Arrays) -> Row:
        trial, game = self._trial, self._trial.game
        agent = LearnedAgent("the learner", policy_from(game, self._config, weights, build=self._build), game)
        lineup, board = trial.lineup(trial.player(agent), _copies(trial.opponents)), Scoreboard(game, trial.episodes)
        Games(lineup, validation_seeds(trial.episodes), board, None).play(trial.batch_size, threads=1)
        result = board.result(agent.name)
        row = {"eval_win_rate": result.win_rate, "eval_mean_length": result.mean_length}
        row |= {"eval_mean_return": result.score["mean"]} if result.score else {}
        for word, rates in (("as", result.by_role), ("in", result.by_mission)):
            played = {name: rate["win_rate"] for name, rate in rates.items() if rate["episodes"]}
            row |= {f"eval_win_rate_{word}_{name}": rate for name, rate in played.items() if len(rates) > 1}
        return row


def _copies(given: Any) -> Any:
    if isinstance(given, Mapping):
        return {key: _copies(each) for key, each in given.items()}
    if isinstance(given, list | tuple):
        return [_copies(each) for each in given]
    return given if isinstance(given, str | os.PathLike | BuiltInAgent) else copied(given)
