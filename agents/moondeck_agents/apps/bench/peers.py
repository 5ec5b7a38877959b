"""Other suites' games under random legal play, each against the same yardstick as ours."""

import random
from typing import Any

import gymnasium
import pettingzoo

from moondeck_agents import extras
from moondeck_agents.apps.bench import Figure, Race, Work

YARDSTICK = "OpenSpiel solitaire (the yardstick)"
PGX, PGX_GAMES = ("backgammon", "sparrow_mahjong", "leduc_holdem"), 1024


def measure(rounds: int, seconds: float) -> list[Figure]:
    extras.require("bench", "the peers' benchmark")
    programs = {
        **{f"OpenSpiel {name}": open_spiel_play(name) for name in ("gin_rummy", "hanabi")},
        "PettingZoo leduc_holdem": aec_play("classic/leduc_holdem-v4"),
        "PettingZoo chess": aec_play("classic/chess-v6"),
        **{f"Pgx {name}, batch of 1,024": _pgx_play(name) for name in PGX},
    }
    race = Race({YARDSTICK: open_spiel_play("solitaire"), **programs}, rounds, seconds)
    return [*race.speeds(), *(race.ratio(f"{name} / yardstick", name, YARDSTICK) for name in programs)]


def open_spiel_play(name: str) -> Work:
    """By its fastest route to an observation. Chance nodes are timed, and not counted."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, rng = pyspiel.load_game(name), random.Random(1)
    observation, solo = make_observation(game), game.num_players() == 1

    def work() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                observation.set_from(state, 0 if solo else state.current_player())
                steps += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return steps

    return work


def aec_play(env_id: str, **options: Any) -> Work:
    """Finished agents' last steps count too, which favours the short games of leduc_holdem."""
    env, rng = pettingzoo.make("aec", env_id, **options), random.Random(1)
    env.reset(seed=1)

    def work() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            env.step(None if terminated or truncated else rng.choice(observation["action_mask"].nonzero()[0].tolist()))
            steps += 1
        return steps

    return work


def cartpole_play() -> Work:
    env, rng = gymnasium.make("CartPole-v1"), random.Random(1)
    env.reset(seed=1)

    def work() -> int:
        env.reset()
        steps, terminated, truncated = 0, False, False
        while not (terminated or truncated):
            _, _, terminated, truncated, _ = env.step(rng.choice((0, 1)))
            steps += 1
        return steps

    return work


def _pgx_play(name: Any) -> Work:
    """Choosing, stepping and restarting are one compiled call, on the CPU, with as many threads as JAX likes."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    jax.config.update("jax_platforms", "cpu")
    env = pgx.make(name)
    step = jax.vmap(auto_reset(env.step, env.init))

    def play(key: Any, states: Any) -> tuple[Any, Any]:
        key, choosing, stepping = jax.random.split(key, 3)
        actions = act_randomly(choosing, states.legal_action_mask)
        return key, step(states, actions, jax.random.split(stepping, PGX_GAMES))

    compiled = jax.jit(play)
    now = jax.random.PRNGKey(1), jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(2), PGX_GAMES))

    def work() -> int:
        nonlocal now
        now = jax.block_until_ready(compiled(*now))
        return PGX_GAMES

    for _ in range(20):  # it compiles, perhaps twice
        work()
    return work
