"""What it costs to seat agents: outside ones against ours, and this checkout against the first release, taking turns.

Usage: python benchmarks/own_agents.py FOLDER [outside] [gru] [evaluation] [self-play] [search] [memory]
FOLDER is a checkout of the release, as from `git worktree add FOLDER b6c30d9`. Run it on an idle machine.
"""

import json
import os
import resource
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

import moondeck
import moondeck_agents

ROUNDS = 5
OPTIONS: dict[str, dict[str, Any]] = {"luna": {"mission": "all"}, "long-cold": {"mission": "all"}}
EPISODES = {"solitaire": 8000, "luna": 4000, "alien": 4000, "long-cold": 3000, "airstrike": 2000}
SEARCHES = {"solitaire": 24, "luna": 6, "alien": 48, "long-cold": 4, "airstrike": 4}  # the release is slow over more
SEARCH = "search:rollouts=48"


class Outside:
    """The shipped network, which the evaluator now checks and logs like anyone's."""

    def __init__(self, game: moondeck.Game) -> None:
        self.inner = moondeck_agents.load("pretrained", game)

    def act_many(self, views: Any) -> Any:
        return self.inner.act_many(views)


class OneGRU:
    """An untrained GRU of 64 units, which samples its moves."""

    def __init__(self, game: moondeck.Game) -> None:
        import torch

        torch.manual_seed(0)
        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        self.torch, self.game, self.memory = torch, game, torch.zeros(1, 64)
        self.encoder, self.cell = torch.nn.Linear(game.observation_size, 64), torch.nn.GRUCell(64, 64)
        self.head = torch.nn.Linear(64, game.num_actions)

    def advanced(self, observation: Any, memory: Any) -> Any:
        return self.cell(self.encoder(self.torch.from_numpy(observation)).relu(), memory)

    def reset(self, player: int) -> None:
        self.memory = self.torch.zeros(1, 64)

    def act(self, state: moondeck.State) -> int:
        self.memory, legal = self.advanced(state.observation(state.player)[None], self.memory), state.legal_actions()
        return legal[int(self.torch.multinomial(self.head(self.memory)[0, legal].softmax(0), 1))]


class ManyGRU(OneGRU):
    def act_many(self, views: Any) -> Any:
        if len(self.memory) != views.num_slots:
            self.memory = self.torch.zeros(views.num_slots, 64)
        self.memory[views.slot[views.is_first]] = 0
        self.memory[views.slot] = memory = self.advanced(views.observation, self.memory[views.slot])
        return views.choose(self.head(memory).numpy()[views.move_row, views.move_ids])


_learners: dict[tuple[str, int], Any] = {}


def rollouts(name: str, threads: int) -> dict[str, Any]:
    """The trainer's self-play, with a full pool, and without the learning."""
    from moondeck_agents.training.configs import config_path, read_settings
    from moondeck_agents.training.run import build_learner

    if (name, threads) not in _learners:
        learner: Any = build_learner(read_settings(config_path(name)).overridden({"threads": threads}))
        for _ in learner.pool.places:
            learner.pool.add(learner.network)
        _learners[name, threads], learner.share_done = learner, 1.0
    learner = _learners[name, threads]
    sys.modules["torch"].set_num_threads(threads)
    start = perf_counter()
    learner.play()
    return {"speed": learner.settings.rollout_size / (perf_counter() - start)}


def scored(name: str, agent: str, episodes: int, **arguments: Any) -> dict[str, Any]:
    game = moondeck.load(name, **OPTIONS.get(name, {}))
    player: Any = globals()[agent](game) if agent in globals() else agent
    start = perf_counter()
    result = moondeck_agents.evaluate(player, game, episodes, **arguments)
    seconds, peak = perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    speed = result.mean_length * episodes / seconds
    return {"speed": speed, "ms": 1000 * seconds / episodes, "MB": peak, "result": asdict(result) | {"agent": ""}}


class Worker:
    """This file's functions, in a process that imports Moondeck from a checkout."""

    def __init__(self, tree: Path) -> None:
        env = os.environ | {"PYTHONPATH": os.pathsep.join(str(tree / root) for root in ("envs", "agents"))}
        command, pipe = [sys.executable, __file__], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env)

    def __call__(self, function: str, *args: Any, **kwargs: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps([function, args, kwargs]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


def race(*calls: tuple[Worker, str, list[Any], dict[str, Any]]) -> list[list[Any]]:
    """Each call's results, round by round. A first round, which may compile, is left out."""
    rounds = [
        [worker(function, *args, **kwargs) for worker, function, args, kwargs in calls] for _ in range(ROUNDS + 1)
    ]
    return [list(each) for each in zip(*rounds[1:], strict=True)]


def ratio(ours: list[Any], theirs: list[Any], key: str = "speed") -> str:
    return f"{median(first[key] / second[key] for first, second in zip(ours, theirs, strict=True)):.2f}x"


def against_the_release(
    now: Worker, then: Worker, title: str, args: list[Any], more: Any = None, **kwargs: Any
) -> None:
    """`more` are other arguments for the race of one thread against two."""
    calls = [(now, "scored", more or args, kwargs | {"threads": threads}) for threads in (1, 2)]
    one, two, *ours, release = race(*calls, *((each, "scored", args, kwargs) for each in [now] * bool(more) + [then]))
    same = "the same results" if one[0]["result"] == two[0]["result"] else "OTHER RESULTS"
    gain = ratio(ours[0] if more else one, release)
    print(f"{title}, {args[0]}: {gain} the release; two threads {ratio(two, one)} one, with {same}")


def main(release: Path, parts: list[str]) -> None:
    here = Path(__file__).parents[1]
    now, then = Worker(here), Worker(release.resolve())
    for name, episodes in EPISODES.items():
        if "outside" in parts:
            outside, ours = race(*((now, "scored", [name, agent, episodes], {}) for agent in ("Outside", "pretrained")))
            same = "the same results" if outside[0]["result"] == ours[0]["result"] else "OTHER RESULTS"
            print(f"pretrained from outside, {name}: {ratio(outside, ours)} the built-in, with {same}")
        if "evaluation" in parts:
            for agent in ("pretrained", "heuristic"):
                against_the_release(now, then, f"evaluating {agent}", [name, agent, episodes])
        if "self-play" in parts and name in ("alien", "airstrike"):
            against_the_release(
                now, then, "pretrained in all seats", [name, "pretrained", 2048], opponents="pretrained"
            )
            one, two, old, old_two = race(*((each, "rollouts", [name, n], {}) for each in (now, then) for n in (1, 2)))
            print(f"the trainer's self-play, {name}: {ratio(one, old)} the release; two threads {ratio(two, one)} one,")
            print(f"    and {ratio(two, old_two)} the release's two")
        if "search" in parts:
            few, many = ([name, SEARCH, SEARCHES[name] * times] for times in (1, 8))
            against_the_release(now, then, SEARCH, few, many)
    if "gru" in parts:
        whole = now, "scored", ["alien", "ManyGRU", 15_000], {"protocol": 1}
        many, one = race(whole, (then, "scored", ["alien", "OneGRU", 250], {}))  # the protocol's first games
        times = " against ".join(f"{np.median([each['ms'] for each in runs]):.2f} ms" for runs in (many, one))
        print(f"a GRU under Hidden Alien's protocol: {ratio(one, many, 'ms')} the release's `act`, {times} a game")
    for agent in ("pretrained", "ManyGRU") if "memory" in parts else ():
        peaks = [Worker(here)("scored", "alien", agent, episodes)["MB"] for episodes in (10_000, 100_000)]
        print(
            "peak memory of {} in Hidden Alien: {:.0f} MB for 10,000 games, {:.0f} MB for 100,000".format(agent, *peaks)
        )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        main(Path(sys.argv[1]), sys.argv[2:] or ["outside", "gru", "evaluation", "self-play", "search", "memory"])
    else:
        for line in sys.stdin:
            function, args, kwargs = json.loads(line)
            print(json.dumps(globals()[function](*args, **kwargs)), flush=True)
