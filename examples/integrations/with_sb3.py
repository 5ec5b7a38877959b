"""sb3-contrib's MaskablePPO through gym.make and stock wrappers alone, on Assault on Luna's first mission."""

import sys
from typing import Any

import gymnasium as gym
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import moondeck
import moondeck_agents


def main(steps: int = 80_000) -> None:
    game = moondeck.load("luna")
    # make_vec_env adds Monitor. MaskablePPO finds `action_masks` through the wrappers by itself.
    envs = make_vec_env(lambda: gym.make(game.id, reward="shaped", illegal="raise"), n_envs=64, seed=0)
    model = MaskablePPO(
        "MlpPolicy",
        VecNormalize(envs, norm_obs=False),
        learning_rate=2e-3,
        n_steps=32,
        batch_size=256,
        n_epochs=3,
        gae_lambda=0.9,
        ent_coef=0.01,
        seed=0,
    ).learn(steps)

    def trained(observation: Any, mask: Any) -> Any:
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    for agent in (moondeck_agents.load("random", game), moondeck_agents.from_policy(trained, game)):
        result = moondeck_agents.evaluate(agent, game, episodes=200)
        print(f"{result.agent} wins {result.win_rate:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
