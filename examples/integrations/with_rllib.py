"""RLlib's PPO on Hidden Alien, with masks, and one policy for each role. Ray runs on this machine's loopback alone.

The policies play the Alien and the human after it, and our heuristic the other three. Among fresh policies alone the
Alien always wins, so they would have nothing to learn from.
"""

import os
import sys
from typing import Any

# Before Ray is imported. The second, despite its name, is what keeps Ray on 127.0.0.1 on any system.
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}

import pettingzoo
import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.multi_agent_env import MultiAgentEnv
from torch import nn

import moondeck
import moondeck_agents

OPTIONS = {"players": 5, "reward": "shaped", "illegal": "raise"}
GAME = moondeck.load("alien", **OPTIONS)


class ByRole(MultiAgentEnv):  # type: ignore[misc]
    """RLlib picks a policy by an agent's name, and roles are dealt anew in each game: so agents are named by role."""

    def __init__(self, config: Any = None) -> None:
        super().__init__()
        self.heuristic = moondeck_agents.load("heuristic", GAME)
        self.table = pettingzoo.make("aec", GAME.id, **OPTIONS)
        self.possible_agents = list(GAME.role_names)
        self.observation_spaces = dict.fromkeys(self.possible_agents, self.table.observation_space("player_0"))
        self.action_spaces = dict.fromkeys(self.possible_agents, self.table.action_space("player_0"))

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        self.table.reset(seed=seed)
        roles = [GAME.role_names[role] for role in self.table.game_state.roles()]
        seats = [(roles.index("alien") + k) % GAME.num_players for k in range(2)]
        self.names = {f"player_{seat}": roles[seat] for seat in seats}
        self.agents = list(self.names.values())
        return self.play_on()[0], {}

    def step(self, actions: dict[str, Any]) -> Any:
        self.table.step(*actions.values())
        return self.play_on()

    def play_on(self) -> Any:
        """Until a policy is to move, or all have been paid."""
        observations, rewards, over, cut = {}, {}, {}, {}
        for player in self.table.agent_iter():
            state = self.table.game_state
            if name := self.names.get(player):
                observations[name], rewards[name], over[name], cut[name], _ = self.table.last()
                if not state.is_terminal:
                    break
            self.table.step(None if state.is_terminal else self.heuristic.act(state))
        return observations, rewards, over | {"__all__": any(over.values())}, cut | {"__all__": any(cut.values())}, {}


class MaskedModule(TorchRLModule, ValueFunctionAPI):  # type: ignore[misc]
    """RLlib's own masking example wants the key "observations". This reads ours, which is PettingZoo's."""

    def setup(self) -> None:
        self.actor, self.critic = (
            nn.Sequential(nn.Linear(GAME.observation_size, 64), nn.Tanh(), nn.Linear(64, outputs))
            for outputs in (GAME.num_actions, 1)
        )

    def _forward(self, batch: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        seen = batch[Columns.OBS]
        return {Columns.ACTION_DIST_INPUTS: self.actor(seen["observation"]).masked_fill(seen["action_mask"] == 0, -1e9)}

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> Any:
        return self.critic(batch[Columns.OBS]["observation"]).squeeze(-1)


@torch.no_grad()
def scores(algorithm: Any, games: int = 600) -> dict[str, float]:
    """Each role's mean shaped return on held-out games."""
    env, paid = ByRole(), {role: list[float]() for role in GAME.role_names}
    for seed in moondeck.evaluation_seeds(games):
        (observations, _), over = env.reset(seed=seed), False
        totals = dict.fromkeys(env.agents, 0.0)
        while not over:
            [(agent, seen)] = observations.items()
            batch = {Columns.OBS: {key: torch.as_tensor(part) for key, part in seen.items()}}
            logits = algorithm.get_module(agent)._forward(batch)[Columns.ACTION_DIST_INPUTS]
            observations, rewards, ended, cut, _ = env.step({agent: int(logits.softmax(0).multinomial(1))})
            totals |= {each: totals[each] + reward for each, reward in rewards.items()}
            over = ended["__all__"] or cut["__all__"]
        for agent, total in totals.items():
            paid[agent].append(total)
    return {role: sum(returns) / len(returns) for role, returns in paid.items()}


def main(steps: int = 150_000) -> None:
    ray.init(include_dashboard=False, num_cpus=2)
    algorithm = (
        PPOConfig()
        .environment(ByRole, disable_env_checking=True)
        .env_runners(num_env_runners=1, num_envs_per_env_runner=16, batch_mode="complete_episodes")
        .multi_agent(policies=set(GAME.role_names), policy_mapping_fn=lambda agent, *_, **__: agent)
        .rl_module(rl_module_spec=RLModuleSpec(MaskedModule))
        .training(train_batch_size_per_learner=5000, minibatch_size=512, num_epochs=3, lr=3e-3)
        .training(gamma=1, lambda_=0.95, use_kl_loss=False)
        .debugging(seed=0)
        .build_algo()
    )
    before = scores(algorithm)
    while algorithm.train()["num_env_steps_sampled_lifetime"] < steps:
        pass
    for role, after in scores(algorithm).items():
        print(f"{role}: a return of {before[role]:.2f} at first, and {after:.2f} at the end")
    algorithm.stop()
    ray.shutdown()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
