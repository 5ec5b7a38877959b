"""PPO with masks in one file, in CleanRL's manner, on Assault on Luna's first mission. It needs only torch."""

import sys
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from torch import Tensor, nn
from torch.distributions import Categorical

import moondeck
import moondeck_agents

GAMES, ROLLOUT, MINIBATCH, EPOCHS = 128, 16, 256, 3
LEARNING_RATE, GAMMA, LAMBDA, CLIP, ENTROPY = 2e-3, 0.99, 0.9, 0.2, 0.01


def mlp(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, outputs))


def main(steps: int = 80_000) -> None:
    torch.manual_seed(0)
    game = moondeck.load("luna")
    # With "SameStep" a finished game restarts at once, so every row is a real decision.
    envs = gym.make_vec(game.id, GAMES, autoreset_mode="SameStep", reward="shaped", illegal="raise")
    actor, critic = mlp(game.observation_size, game.num_actions), mlp(game.observation_size, 1)
    weights = [*actor.parameters(), *critic.parameters()]
    optimizer = torch.optim.Adam(weights, LEARNING_RATE, eps=1e-5)

    def policy(observation: Tensor, mask: Tensor) -> Any:
        return Categorical(logits=actor(observation).masked_fill(mask == 0, -1e9), validate_args=False)

    def worth(observation: Any) -> Any:
        return critic(torch.as_tensor(observation)).squeeze(-1)

    observation, info = envs.reset(seed=0)
    for _ in range(steps // (GAMES * ROLLOUT)):
        rows = []
        with torch.no_grad():
            for _ in range(ROLLOUT):
                seen, mask = torch.as_tensor(observation), torch.as_tensor(info["action_mask"])
                action = (odds := policy(seen, mask)).sample()
                observation, paid, terminated, truncated, info = envs.step(action.numpy())
                reward, goes_on = torch.tensor(paid, dtype=torch.float32), torch.tensor(~(terminated | truncated))
                if truncated.any():  # the step cap is no ending, so what the game was still worth counts
                    reward[truncated] += GAMMA * worth(np.stack(info["final_obs"][truncated]))
                rows.append((seen, mask, action, odds.log_prob(action), worth(seen), reward, goes_on))
            seen, mask, action, before, value, reward, goes_on = map(torch.stack, zip(*rows, strict=True))
            advantage, following, carried = torch.zeros_like(value), worth(observation), torch.zeros(GAMES)
            for t in reversed(range(ROLLOUT)):
                carried = reward[t] + GAMMA * goes_on[t] * (following + LAMBDA * carried) - value[t]
                advantage[t], following = carried, value[t]

        scaled = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
        columns = [column.flatten(0, 1) for column in (seen, mask, action, before, scaled, advantage + value)]
        for _ in range(EPOCHS):
            for chosen in torch.split(torch.randperm(GAMES * ROLLOUT), MINIBATCH):
                seen, mask, action, before, gain, target = (column[chosen] for column in columns)
                ratio = ((odds := policy(seen, mask)).log_prob(action) - before).exp()
                improvement = torch.min(gain * ratio, gain * ratio.clamp(1 - CLIP, 1 + CLIP))
                loss = 0.5 * (worth(seen) - target) ** 2 - improvement - ENTROPY * odds.entropy()
                optimizer.zero_grad()
                loss.mean().backward()
                nn.utils.clip_grad_norm_(weights, 0.5)
                optimizer.step()

    def trained(observation: Any, mask: Any) -> Any:
        return policy(torch.as_tensor(observation), torch.as_tensor(mask)).mode

    for agent in (moondeck_agents.load("random", game), moondeck_agents.from_policy(trained, game)):
        result = moondeck_agents.evaluate(agent, game, episodes=200)
        print(f"{result.agent} wins {result.win_rate:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
