"""Random legal play: ours beside OpenSpiel's solitaire and Gymnasium's CartPole."""

import random

import gymnasium

import moondeck
from moondeck_agents import extras
from moondeck_agents.bench import Figure, Race, Work

YARDSTICK, CARTPOLE = "OpenSpiel solitaire (the yardstick)", "CartPole through gym.make"
ONE, TWO, LARGE = "batch of 1,024", "batch of 1,024, two threads", "batch of 65,536"
FEATURES, SINGLE = "batch of 1,024 with action features", "one environment through gym.make"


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
    race = Race(programs, rounds, seconds)
    return [
        *race.speeds(),
        race.ratio("batch of 1,024 / yardstick", ONE, YARDSTICK),
        race.ratio("with action features / yardstick", FEATURES, YARDSTICK),
        race.ratio("two threads / one", TWO, ONE),
        race.ratio("time per step, 65,536 games / 1,024", ONE, LARGE),
        *([race.ratio("one environment / CartPole", SINGLE, CARTPOLE)] if SINGLE in programs else []),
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
