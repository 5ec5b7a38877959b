"""RLlib's PPO on Hidden Alien, with masks, and one policy for each role. Ray runs on this machine's loopback alone."""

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
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from torch import nn

import moondeck

OPTIONS = {"players": 5, "reward": "shaped", "illegal": "raise"}
GAME = moondeck.load("alien", **OPTIONS)


class ByRole(MultiAgentEnv):
    """RLlib picks a policy by an agent's name, and roles are dealt anew in each game: so "alien_0", "good_2"."""

    def __init__(self, config: Any = None) -> None:
        super().__init__()
        import moondeck  # noqa: F401 (registers the id in a worker process)

        self.table = PettingZooEnv(pettingzoo.make("aec", GAME.id, **OPTIONS))
        self.possible_agents = [f"{role}_{k}" for role in GAME.role_names for k in range(GAME.num_players)]
        self.observation_spaces = dict.fromkeys(self.possible_agents, self.table.observation_spaces["player_0"])
        self.action_spaces = dict.fromkeys(self.possible_agents, self.table.action_spaces["player_0"])

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        observations, _ = self.table.reset(seed=seed)
        roles = self.table.env.game_state.roles()
        self.agents = [f"{GAME.role_names[role]}_{seat}" for seat, role in enumerate(roles)]
        self.names = {f"player_{seat}": name for seat, name in enumerate(self.agents)} | {"__all__": "__all__"}
        return self.renamed(observations), {}

    def step(self, actions: dict[str, Any]) -> Any:
        [action] = actions.values()
        return tuple(map(self.renamed, self.table.step({self.table.env.agent_selection: action})))

    def renamed(self, by_player: dict[str, Any]) -> dict[str, Any]:
        return {self.names[player]: value for player, value in by_player.items()}


class MaskedModule(TorchRLModule, ValueFunctionAPI):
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
def scores(algorithm: Any, games: int = 100) -> dict[str, float]:
    """Each role's mean shaped return on held-out games, with the policies in every seat."""
    env, paid = ByRole(), {role: list[float]() for role in GAME.role_names}
    for seed in moondeck.evaluation_seeds(games):
        (observations, _), over = env.reset(seed=seed), False
        totals = dict.fromkeys(env.agents, 0.0)
        while not over:
            [(agent, seen)] = observations.items()
            batch = {Columns.OBS: {key: torch.as_tensor(part) for key, part in seen.items()}}
            logits = algorithm.get_module(role_of(agent))._forward(batch)[Columns.ACTION_DIST_INPUTS]
            observations, rewards, ended, cut, _ = env.step({agent: int(logits.softmax(0).multinomial(1))})
            totals |= {each: totals[each] + reward for each, reward in rewards.items()}
            over = ended["__all__"] or cut["__all__"]
        for agent, total in totals.items():
            paid[role_of(agent)].append(total)
    return {role: sum(returns) / len(returns) for role, returns in paid.items()}


def role_of(agent: str, *_: Any, **__: Any) -> str:
    return agent.partition("_")[0]


def main(steps: int = 100_000) -> None:
    ray.init(include_dashboard=False, num_cpus=2)
    algorithm = (
        PPOConfig()
        .environment(ByRole, disable_env_checking=True)
        .env_runners(num_env_runners=1, num_envs_per_env_runner=16, batch_mode="complete_episodes")
        .multi_agent(policies=set(GAME.role_names), policy_mapping_fn=role_of)
        .rl_module(rl_module_spec=RLModuleSpec(MaskedModule))
        .training(train_batch_size_per_learner=5000, minibatch_size=512, num_epochs=3, lr=2e-3, lambda_=0.9)
        .debugging(seed=0)
        .build_algo()
    )
    before = scores(algorithm)
    while (result := algorithm.train())["num_env_steps_sampled_lifetime"] < steps:
        print(
            result["num_env_steps_sampled_lifetime"],
            result["time_total_s"],
            result["env_runners"]["module_episode_returns_mean"],
            flush=True,
        )
    for role, after in scores(algorithm).items():
        print(f"{role}: a return of {before[role]:.2f} at first, and {after:.2f} at the end")
    algorithm.stop()
    ray.shutdown()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
