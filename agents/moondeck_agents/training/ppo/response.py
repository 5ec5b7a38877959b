"""A best response: PPO in the caller's seats of a line-up, for a fixed number of steps, against one agent."""

import math
from typing import Any, NamedTuple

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
GAMES_AT_ONCE, ONE_BY_ONE = 1024, 32  # an agent that has only `act` is built for every seat of every game
FRESH_RATE, TUNING_RATE = 3e-3, 5e-4
RECIPE: dict[str, Any] = {
    "optimizer": "muon",
    "muon_scale": 4,
    "actor_share": 0.4,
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
    """It starts from the target's own policy if we trained that, else from the pretrained one, if the game has one."""
    game, [target] = lineup.game, [player for player in lineup.players.values() if player.agent is not None]
    own_policy = isinstance(target.agent, LearnedAgent) or not pretrained.has_pretrained(game)
    start = target.agent if own_policy else load(pretrained.NAME, game)
    policy = start.policy if isinstance(start, LearnedAgent) else None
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
    trained = policy_from(game, learner.model_config, weights_of(learner.network), build=build)
    origin = start.name if isinstance(start, LearnedAgent) else None
    return Response(LearnedAgent("best response", trained, game), rollouts * settings.rollout_size, origin)


def _network_of(config: ModelConfig) -> dict[str, Any]:
    return config.model_dump(include={"network", "width", "trunk", "trunk_width", "critic_inputs", "critic_seats"}) | {
        "inputs": list(config.inputs) if config.network in NETWORKS else [],
        "critic": "state" if config.critic_secrets else "seat",
        "role_weight": 0.2 if config.roles else 0.0,
    }
