"""Choosing the VecEnv that serves a game and its opponents."""

from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv

import moondeck
from moondeck.authoring import validated, whole_number
from moondeck_agents.agents.base import BatchAgent
from moondeck_agents.agents.loading import require_game
from moondeck_agents.engine import MAX_GAMES, AdapterOptions, GameVectorEnv, checked_seed
from moondeck_agents.match.sb3 import BatchVecEnv, seed_apart
from moondeck_agents.seat.env import SeatEnv
from moondeck_agents.seat.opponents import Given, resolved
from moondeck_agents.seat.vector import SeatVectorEnv


def vec_env(
    game: moondeck.Game,
    num_envs: int,
    seed: int | None,
    opponents: Given | None,
    obs_mode: str | None,
    role: str | None,
) -> VecEnv:
    require_game(game)
    seed = checked_seed(seed)
    options = game.adapter_options.model_dump()
    options |= {"obs_mode": obs_mode or options["obs_mode"], "render_mode": options["render_mode"] or "rgb_array"}
    game = moondeck.Game(game.engine, game.id, validated(AdapterOptions, options, "option"))
    if game.num_players == 1:
        if opponents is not None or role is not None:
            raise ValueError(f"{game.name} has one player, and so no opponents or roles")
        return BatchVecEnv(GameVectorEnv(game, num_envs, "SameStep"), seed)
    given = "heuristic" if opponents is None else opponents
    if isinstance(agent := resolved(given, game), BatchAgent):
        return BatchVecEnv(SeatVectorEnv(game, num_envs, agent, role), seed)
    # An outside agent needs each game's events and a memory of its own, which the batch does not keep.
    count = whole_number("the number of games", num_envs, 1, MAX_GAMES)
    one_by_one = DummyVecEnv([lambda: Monitor(SeatEnv(game, given, role))] * count)
    seed_apart(one_by_one, seed)
    return one_by_one
