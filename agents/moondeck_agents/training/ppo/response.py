"""A best response: PPO in the caller's seats of a line-up, for a fixed number of steps, against one agent."""

import math
from typing import Any, NamedTuple

from moondeck import Game
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.loading import load
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.networks.isolation import isolated
from moondeck_agents.networks.model_config import NETWORKS, ModelConfig
from moondeck_agents.networks.policy_file import policy_from
from moondeck_agents.networks.weights import weights_of
from moondeck_agents.training.own_code import OwnCode
from moondeck_agents.training.ppo.learner import PPO
from moondeck_agents.training.settings import Settings
from moondeck_agents.training.start import take_fitting_weights

ROLLOUTS, SHORTEST, LONGEST = 100, 16_384, 131_072  # about so many, of about so many steps each
UPDATES, SMALLEST = 12, 1024  # from each rollout, of at least so many decisions: more would shake a trained policy
GAMES_AT_ONCE, ONE_BY_ONE = 1024, 32  # an agent that has only `act` is built for every seat of every game
FRESH_RATE, TUNING_RATE, ACTOR_SHARE = 3e-3, 5e-4, 0.4
RECIPE: dict[str, Any] = {
    "optimizer": "muon",
    "muon_scale": 4,
    "actor_share": ACTOR_SHARE,
    "critic_share": 0.5,
    "gae_lambda": 0.8,
    "value_lambda": 0.93,
    "entropy": 0.005,
    "final_entropy": 0,
    "gamma": 1.0,
    "cut_stalled": False,
}


class Response(NamedTuple):
    agent: LearnedAgent
    steps: int
    started_from: str | None


def best_response(lineup: Lineup, steps: int, seed: int) -> Response:
    """It starts from the target's own policy if we trained that, else from the pretrained one, if the game has one.

    It then takes its likeliest moves, for against an agent that stays as it is there is no need to mix them.
    """
    game, [target] = lineup.game, [player for player in lineup.players.values() if player.agent is not None]
    own_policy = isinstance(target.agent, LearnedAgent) or not pretrained.has_pretrained(game)
    start = target.agent if own_policy else load(pretrained.NAME, game)
    policy = start.policy if isinstance(start, LearnedAgent) else None
    if policy and not policy.config.own_reward:  # the reward that its critic already knows
        reward = policy.config.options.get("reward", "win")
        game = Game(game.engine.changed(reward=reward), game.id, game.adapter_options)
    size = min(ONE_BY_ONE if target.one_by_one else GAMES_AT_ONCE, max(steps // 16, 2))
    rollouts = math.ceil(steps / min(max(steps / ROLLOUTS, SHORTEST), LONGEST))
    settings = Settings(
        game=game.name,
        options=game.options,
        steps=steps,
        seed=seed,
        threads=1,  # a second gains little on batches this small, and costs much on a busy machine
        num_envs=size,
        rollout_steps=math.ceil(steps / rollouts / size),
        minibatch=max(round(steps / rollouts * ACTOR_SHARE / UPDATES), SMALLEST),
        learning_rate=TUNING_RATE if policy else FRESH_RATE,
        **RECIPE,
        **_network_of(policy.config) if policy else {},
    )
    build = policy.build if policy else None
    with isolated():
        learner = PPO(game, settings, OwnCode(build), lineup)
        if policy:
            take_fitting_weights(learner, policy.weights)
        for done in range(rollouts):
            learner.share_done = done / rollouts
            learner.iterate(settings.learning_rate * (1 - learner.share_done))
    trained = policy_from(lineup.game, learner.model_config, weights_of(learner.network), build=build)
    origin = start.name if isinstance(start, LearnedAgent) else None
    agent = LearnedAgent("best response", trained, lineup.game, greedy=True)
    return Response(agent, rollouts * settings.rollout_size, origin)


def _network_of(config: ModelConfig) -> dict[str, Any]:
    return config.model_dump(include={"network", "width", "trunk", "trunk_width", "critic_inputs", "critic_seats"}) | {
        "inputs": list(config.inputs) if config.network in NETWORKS else [],
        "critic": "state" if config.critic_secrets else "seat",
        "role_weight": 0.2 if config.roles else 0.0,
    }
