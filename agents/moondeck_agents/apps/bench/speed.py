"""Random legal play: ours beside OpenSpiel's solitaire, and Gymnasium's CartPole or PettingZoo's Leduc Hold'em."""

import random

import gymnasium

import moondeck
from moondeck_agents import extras
from moondeck_agents.apps.bench import Figure, Race, Work
from moondeck_agents.apps.bench.peers import YARDSTICK, aec_play, cartpole_play, open_spiel_play

CARTPOLE = "CartPole through gym.make"
ONE, TWO, LARGE = "batch of 1,024", "batch of 1,024, two threads", "batch of 65,536"
FEATURES, SINGLE = "batch of 1,024 with action features", "one environment through gym.make"
AEC, LEDUC = "AEC environment through pettingzoo.make", "leduc_holdem through pettingzoo.make"


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("bench", "the yardstick", "pyspiel")
    programs = {
        YARDSTICK: open_spiel_play("solitaire"),
        ONE: batch_play(game.batch(1024, seed=1)),
        TWO: batch_play(game.batch(1024, seed=1, threads=2)),
        LARGE: batch_play(game.batch(65536, seed=1)),
        FEATURES: batch_play(game.batch(1024, seed=1, features=True)),
    }
    if game.num_players == 1:
        programs |= {SINGLE: single_play(game), CARTPOLE: cartpole_play()}
        one_environment = ("one environment / CartPole", SINGLE, CARTPOLE)
    else:
        extras.require("bench", "leduc_holdem", "rlcard", "pygame")
        programs |= {AEC: aec_play(game.id, **game.options), LEDUC: aec_play("classic/leduc_holdem-v4")}
        one_environment = ("AEC environment / leduc_holdem", AEC, LEDUC)
    race = Race(programs, rounds, seconds)
    return [
        *race.speeds(),
        race.ratio("batch of 1,024 / yardstick", ONE, YARDSTICK),
        race.ratio("with action features / yardstick", FEATURES, YARDSTICK),
        race.ratio("two threads / one", TWO, ONE),
        race.ratio("time per step, 65,536 games / 1,024", ONE, LARGE),
        race.ratio("one environment / yardstick", one_environment[1], YARDSTICK),
        race.ratio(*one_environment),
    ]


def batch_play(batch: moondeck.Batch) -> Work:
    def work() -> int:
        batch.step(batch.random_actions())
        return len(batch)

    for _ in range(100):  # past the openings, which all games start in together
        work()
    return work


def single_play(game: moondeck.Game) -> Work:
    env, rng = gymnasium.make(game.id, **game.options), random.Random(1)
    env.reset(seed=1)

    def work() -> int:
        (_, info), steps, terminated, truncated = env.reset(), 0, False, False
        while not (terminated or truncated):
            _, _, terminated, truncated, info = env.step(rng.choice(info["action_mask"].nonzero()[0].tolist()))
            steps += 1
        return steps

    return work
