"""Random legal play: ours beside OpenSpiel's solitaire, and Gymnasium's CartPole or PettingZoo's Leduc Hold'em."""

import random
from typing import Any

import gymnasium
import pettingzoo

import moondeck
from moondeck_agents import extras
from moondeck_agents.bench import Figure, Race, Work

YARDSTICK, CARTPOLE = "OpenSpiel solitaire (the yardstick)", "CartPole through gym.make"
ONE, TWO, LARGE = "batch of 1,024", "batch of 1,024, two threads", "batch of 65,536"
FEATURES, SINGLE = "batch of 1,024 with action features", "one environment through gym.make"
AEC, LEDUC = "AEC environment through pettingzoo.make", "leduc_holdem through pettingzoo.make"


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("bench", "the yardstick", "pyspiel")
    programs = {
        YARDSTICK: _open_spiel(),
        ONE: batch_play(game.batch(1024, seed=1)),
        TWO: batch_play(game.batch(1024, seed=1, threads=2)),
        LARGE: batch_play(game.batch(65536, seed=1)),
        FEATURES: batch_play(game.batch(1024, seed=1, features=True)),
    }
    if game.num_players == 1:
        programs |= {SINGLE: _single(game), CARTPOLE: _cartpole()}
        one_environment = ("one environment / CartPole", SINGLE, CARTPOLE)
    else:
        extras.require("bench", "leduc_holdem", "rlcard", "pygame")
        programs |= {AEC: _aec(game.id, **game.options), LEDUC: _aec("classic/leduc_holdem-v4")}
        one_environment = ("AEC environment / leduc_holdem", AEC, LEDUC)
    race = Race(programs, rounds, seconds)
    return [
        *race.speeds(),
        race.ratio("batch of 1,024 / yardstick", ONE, YARDSTICK),
        race.ratio("with action features / yardstick", FEATURES, YARDSTICK),
        race.ratio("two threads / one", TWO, ONE),
        race.ratio("time per step, 65,536 games / 1,024", ONE, LARGE),
        race.ratio(*one_environment),
    ]


def batch_play(batch: moondeck.Batch) -> Work:
    def work() -> int:
        batch.step(batch.random_actions())
        return len(batch)

    for _ in range(100):  # past the openings, which all games start in together
        work()
    return work


def _open_spiel() -> Work:
    """By its fastest route to an observation. Chance nodes are timed, and not counted."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, rng = pyspiel.load_game("solitaire"), random.Random(1)
    observation = make_observation(game)

    def work() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                observation.set_from(state, 0)
                steps += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return steps

    return work


def _single(game: moondeck.Game) -> Work:
    env, rng = gymnasium.make(game.id, **game.options), random.Random(1)
    env.reset(seed=1)

    def work() -> int:
        (_, info), steps, terminated, truncated = env.reset(), 0, False, False
        while not (terminated or truncated):
            _, _, terminated, truncated, info = env.step(rng.choice(info["action_mask"].nonzero()[0].tolist()))
            steps += 1
        return steps

    return work


def _aec(env_id: str, **options: Any) -> Work:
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


def _cartpole() -> Work:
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
