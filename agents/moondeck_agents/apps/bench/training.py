"""Training speed: our PPO on its shipped config, beside MaskablePPO on the same game.

A step is a decision that is learned from. With several players, MaskablePPO learns one seat against the heuristic.
"""

import moondeck
from moondeck_agents import extras
from moondeck_agents.apps.bench import Figure, Race
from moondeck_agents.environments import make_sb3_env
from moondeck_agents.training.configs import config_path, read_settings

OURS, THEIRS = "our PPO, shipped config", "MaskablePPO, 256 envs, 128-128 net, 2 epochs"


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("train", "measuring training")
    from sb3_contrib import MaskablePPO

    from moondeck_agents.training.run import build_learner

    settings = read_settings(config_path(game.name)).overridden({})
    ours = build_learner(settings)
    theirs = MaskablePPO(
        "MlpPolicy",
        make_sb3_env(ours.game, num_envs=256),
        n_steps=128,
        batch_size=4096,
        n_epochs=2,
        policy_kwargs={"net_arch": [128, 128]},
        device="cpu",
    )

    def our_rollout() -> int:
        ours.iterate(settings.learning_rate)
        return settings.num_envs * settings.rollout_steps

    def their_rollout() -> int:
        theirs.learn(1, reset_num_timesteps=False)
        return theirs.n_envs * theirs.n_steps

    race = Race({OURS: our_rollout, THEIRS: their_rollout}, (rounds + 1) // 2, seconds)  # turns are long
    return [*race.speeds(), race.ratio("our PPO / MaskablePPO", OURS, THEIRS)]
