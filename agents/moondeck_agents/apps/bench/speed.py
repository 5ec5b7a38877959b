"""Random legal play: ours beside OpenSpiel's solitaire, and Gymnasium's CartPole or PettingZoo's Leduc Hold'em."""

import random
from typing import Any

import gymnasium

import moondeck
from moondeck_agents import extras
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.loading import load
from moondeck_agents.apps.bench import Figure, Race, Work
from moondeck_agents.apps.bench.peers import YARDSTICK, aec_play, cartpole_play, open_spiel_play

CARTPOLE = "CartPole through gym.make"
WHOLE, PADDED, LEAN = "batch of 1,024", "with padded features", "policy's fields, ragged features"
LARGE, SINGLE = "batch of 65,536", "one environment through gym.make"
AEC, LEDUC = "AEC environment through pettingzoo.make", "leduc_holdem through pettingzoo.make"


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("bench", "the yardstick", "pyspiel")
    agent = load(pretrained.NAME, game) if pretrained.has_pretrained(game) else None
    fields = agent.fields if isinstance(agent, LearnedAgent) else None
    batches: dict[str, dict[str, Any]] = {
        WHOLE: {},
        PADDED: {"features": True},
        LEAN: {"features": "ragged", "fields": fields},
    }
    programs = {YARDSTICK: open_spiel_play("solitaire")}
    for name, arguments in batches.items():
        programs[name] = batch_play(game.batch(1024, seed=1, **arguments))
        programs[f"{name}, two threads"] = batch_play(game.batch(1024, seed=1, threads=2, **arguments))
    programs[LARGE] = batch_play(game.batch(65536, seed=1))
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
        *(race.ratio(f"{name} / yardstick", name, YARDSTICK) for name in batches),
        *(race.ratio(f"{name}, two threads / one", f"{name}, two threads", name) for name in batches),
        race.ratio("time per step, 65,536 games / 1,024", WHOLE, LARGE),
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
