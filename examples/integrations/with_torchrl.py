"""TorchRL's PPO on the native batch, with masks, on Assault on Luna's first mission."""

import sys
from typing import Any

import gymnasium as gym
import torch
from tensordict import TensorDict
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import ExplorationType, GymWrapper, set_exploration_type
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import moondeck
import moondeck_agents

GAMES, ROLLOUT, MINIBATCH, EPOCHS = 128, 16, 256, 3


def main(steps: int = 80_000) -> None:
    torch.manual_seed(0)
    game = moondeck.load("luna")
    # TorchRL refuses next-step autoreset, and with "SameStep" it cannot read dict observations.
    batch = gym.make_vec(game.id, GAMES, autoreset_mode="Disabled", obs_mode="dict", reward="shaped", illegal="raise")
    env = GymWrapper(batch, categorical_action_encoding=True)
    env.set_seed(0)

    def masked(logits: torch.Tensor, mask: torch.Tensor) -> Any:
        return MaskedCategorical(logits, mask=mask.bool())

    network = MLP(game.observation_size, game.num_actions, num_cells=[64, 64])
    actor = ProbabilisticActor(
        TensorDictModule(network, in_keys=["observation"], out_keys=["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=masked,
        return_log_prob=True,
    )
    critic = ValueOperator(MLP(game.observation_size, 1, num_cells=[64, 64]), in_keys=["observation"])
    advantages, losses = GAE(gamma=0.99, lmbda=0.9, value_network=critic), ClipPPOLoss(actor, critic)
    losses.normalize_advantage = True
    optimizer = torch.optim.Adam(losses.parameters(), 2e-3, eps=1e-5)

    size = GAMES * ROLLOUT
    total = steps // size * size
    for rollout in Collector(
        env, actor, frames_per_batch=size, total_frames=total, auto_register_policy_transforms=False
    ):
        with torch.no_grad():
            rows = advantages(rollout).reshape(-1)
        for _ in range(EPOCHS):
            for chosen in torch.split(torch.randperm(size), MINIBATCH):
                terms = losses(rows[chosen])
                optimizer.zero_grad()
                (terms["loss_objective"] + terms["loss_critic"] + terms["loss_entropy"]).backward()
                torch.nn.utils.clip_grad_norm_(losses.parameters(), 0.5)
                optimizer.step()

    def trained(observation: Any, mask: Any) -> Any:
        with set_exploration_type(ExplorationType.MODE):
            return actor(TensorDict(observation))["action"]

    for agent in (moondeck_agents.load("random", game), moondeck_agents.from_policy(trained, game, "dict")):
        result = moondeck_agents.evaluate(agent, game, episodes=200)
        print(f"{result.agent} wins {result.win_rate:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
