"""OpenSpiel's IS-MCTS and its DQN on Assault on Luna, scored as agents of ours: python with_openspiel.py [EPISODES]"""

import sys
from typing import Any

import numpy as np
import pyspiel
import torch
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.pytorch import dqn

import moondeck
import moondeck_agents
from moondeck.openspiel import BotAgent


def search_bot(spiel_game: Any, player: int) -> Any:
    rng = np.random.RandomState(player)
    return ismcts.ISMCTSBot(spiel_game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 30, random_state=rng)


def trained(episodes: int) -> Any:
    env = rl_environment.Environment(pyspiel.load_game("moondeck_luna", {"mission": "1-1"}))
    env.seed(0)
    sizes = env.observation_spec()["info_state"][0], env.action_spec()["num_actions"]
    settings = {"optimizer_str": "adam", "learning_rate": 3e-4, "discount_factor": 0.97, "learn_every": 8}
    memory = {
        "replay_buffer_capacity": 50_000,
        "update_target_network_every": 250,
        "epsilon_decay_duration": 8 * episodes,
    }
    learner = dqn.DQN(0, *sizes, **settings, **memory)
    for _ in range(episodes):
        step = env.reset()
        while not step.last():
            step = env.step([learner.step(step).action])
        learner.step(step)
    return learner


class LearnerBot:
    def __init__(self, learner: Any, spiel_game: Any) -> None:
        self.learner, self.env = learner, rl_environment.Environment(spiel_game)

    def step(self, state: Any) -> Any:
        self.env.set_state(state)
        return self.learner.step(self.env.get_time_step(), is_evaluation=True).action


def main(episodes: str = "2000") -> None:
    torch.set_num_threads(1)
    game, learner = moondeck.load("luna"), trained(int(episodes))
    agents = {"random": "random", "DQN": BotAgent(game, lambda spiel_game, _: LearnerBot(learner, spiel_game))}
    results = moondeck_agents.compare(agents, game, episodes=200).results  # type: ignore[arg-type]
    for result in (*results, moondeck_agents.evaluate(BotAgent(game, search_bot), game, episodes=30)):
        print(f"{result.agent} wins {result.win_rate:.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
