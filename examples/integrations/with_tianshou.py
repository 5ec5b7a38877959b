"""Tianshou's PPO, with masks, on Assault on Luna's first mission."""

import sys
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.reinforce import DiscreteActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OnPolicyTrainerParams
from tianshou.utils.net.common import MLP
from torch import Tensor, nn

import moondeck
import moondeck_agents

GAMES, ROLLOUT = 64, 32


class Reader(nn.Module):
    def __init__(self, game: moondeck.Game, outputs: int) -> None:
        super().__init__()
        self.layers = MLP(input_dim=game.observation_size, output_dim=outputs, hidden_sizes=[64, 64])

    def forward(self, obs: Batch) -> Any:
        return self.layers(obs.observation)


class MaskedActor(Reader):
    """Tianshou keeps only the observation for learning, so the mask must be in it: hence obs_mode="dict"."""

    def forward(self, obs: Batch, state: Any = None, info: Any = None) -> tuple[Tensor, None]:
        return super().forward(obs).masked_fill(torch.as_tensor(obs.action_mask == 0), -1e9), None


def main(steps: int = 80_000) -> None:
    torch.manual_seed(0)
    np.random.seed(0)  # noqa: NPY002 (Tianshou shuffles with it)
    game = moondeck.load("luna")
    envs = DummyVectorEnv([lambda: gym.make(game.id, obs_mode="dict", reward="shaped", illegal="raise")] * GAMES)
    envs.seed(0)
    actor = MaskedActor(game, game.num_actions)
    algorithm = PPO(
        policy=DiscreteActorPolicy(actor=actor, action_space=envs.action_space[0]),
        critic=Reader(game, 1),
        optim=AdamOptimizerFactory(lr=2e-3, eps=1e-5),
        max_grad_norm=0.5,
        gae_lambda=0.9,
    )
    algorithm.run_training(
        OnPolicyTrainerParams(
            training_collector=Collector(algorithm, envs, VectorReplayBuffer(GAMES * ROLLOUT, GAMES)),
            max_epochs=1,
            epoch_num_steps=steps,
            collection_step_num_env_steps=GAMES * ROLLOUT,
            batch_size=256,
            update_step_num_repetitions=3,
            show_progress=False,
            verbose=False,
        )
    )

    def trained(observation: Any, mask: Any) -> Any:
        return actor(Batch([observation]))[0].argmax()

    for agent in (moondeck_agents.load("random", game), moondeck_agents.from_policy(trained, game, "dict")):
        result = moondeck_agents.evaluate(agent, game, episodes=200)
        print(f"{result.agent} wins {result.win_rate:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
