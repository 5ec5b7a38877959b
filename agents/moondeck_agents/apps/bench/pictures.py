"""The time to draw a frame, beside PettingZoo's chess, and the time in which the server answers a move."""

import http.client
import itertools
import json
import random
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import pettingzoo

import moondeck
from moondeck_agents import extras
from moondeck_agents.agents.loading import load
from moondeck_agents.apps.bench import Figure
from moondeck_agents.apps.play.setups import Menu, Preset

Renders = Iterator[Callable[[], object]]  # each step of it makes a move, and gives what draws the new position


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("bench", "the pictures' benchmark", "chess", "pygame", "starlette", "uvicorn")
    programs = _our_games(game), _chess_games()
    for renders in programs:
        next(renders)()
    ours, chess = zip(*([_frame_times(renders, seconds) for renders in programs] for _ in range(rounds)), strict=True)
    ratios = [statistics.mean(a) / statistics.mean(b) for a, b in zip(ours, chess, strict=True)]
    frames, answers = sorted(itertools.chain(*ours)), _answer_times(game, rounds * seconds)
    return [
        Figure("a frame of 1280 x 800", statistics.mean(frames), "ms"),
        Figure("a frame, 99th percentile", frames[len(frames) * 99 // 100], "ms"),
        Figure("a frame of PettingZoo's chess, 800 x 800", statistics.mean(itertools.chain(*chess)), "ms"),
        Figure("time per frame / chess", statistics.median(ratios), "x"),
        Figure("a move answered over HTTP, median", statistics.median(answers), "ms"),
        Figure("a move answered over HTTP, slowest", max(answers), "ms"),
    ]


def _frame_times(renders: Renders, seconds: float) -> list[float]:
    times = list[float]()
    while sum(times) < 1000 * seconds:
        render, start = next(renders), time.perf_counter()
        render()
        times.append(1000 * (time.perf_counter() - start))
    return times


def _our_games(game: moondeck.Game) -> Renders:
    """Played by the heuristic, whose tables fill up more than random play's. No game comes twice."""
    agent, options = load("heuristic", game), dict[str, Any](game.options, render_mode="rgb_array")
    env: Any = (
        gymnasium.make(game.id, **options) if game.num_players == 1 else pettingzoo.make("aec", game.id, **options)
    )
    for seed in itertools.count():
        env.reset(seed=seed)
        yield env.render
        while not (state := env.unwrapped.game_state).is_terminal:
            env.step(agent.act(state))
            yield env.render


def _chess_games() -> Renders:
    env, rng = pettingzoo.make("aec", "classic/chess-v6", render_mode="rgb_array"), random.Random(1)
    while True:
        env.reset()
        while not any(env.terminations.values()) and not any(env.truncations.values()):
            yield env.render
            env.step(rng.choice(env.last()[0]["action_mask"].nonzero()[0].tolist()))


def _answer_times(game: moondeck.Game, seconds: float) -> list[float]:
    """From sending a random move until the reply is read: the heuristic's moves, the picture and the log."""
    from moondeck_agents.apps.web import app, lobby, server

    seeds, rng, times = itertools.count(), random.Random(1), list[float]()
    with server.serving(app.play_app(lobby.Lobby(Menu(Preset(game.name, game.options))))) as url:
        connection = http.client.HTTPConnection(url.split("/")[2])

        def post(path: str, **body: object) -> Any:
            connection.request("POST", path, json.dumps(body).encode())
            return json.load(connection.getresponse())

        while sum(times) < 1000 * seconds:
            view = post("/api/games", seed=str(next(seeds)))
            while view["moves"]:
                action, start = rng.choice(view["moves"])["action"], time.perf_counter()
                view = post(f"/api/games/{view['id']}/move", version=view["version"], action=action)
                times.append(1000 * (time.perf_counter() - start))
        connection.close()
    return times
