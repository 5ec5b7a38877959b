"""What it costs to seat agents: outside ones against ours, and this checkout against the first release, taking turns.

Usage: python benchmarks/own_agents.py FOLDER [PART...], with any of PARTS below.
FOLDER is a checkout of the release, as from `git worktree add FOLDER b6c30d9`. It takes 45 minutes, on an idle machine.
"""

import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import psutil
from harness import MAXRSS_BYTES, importing_from

import moondeck
import moondeck_agents

HERE = Path(__file__).parents[1]
PARTS = ["outside", "gru", "evaluation", "self-play", "trainer", "search", "search-threads", "memory"]
ROUNDS = 3
OPTIONS: dict[str, dict[str, Any]] = {"luna": {"mission": "all"}, "long-cold": {"mission": "all"}}
EPISODES = {"solitaire": 10_000, "luna": 12_800, "alien": 8000, "long-cold": 8000, "airstrike": 4000}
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
    """The trainer's play, with a full league, and without the learning."""
    from moondeck_agents.training.configs import config_path, read_settings
    from moondeck_agents.training.run import build_learner

    if (name, threads) not in _learners:
        learner: Any = build_learner(read_settings(config_path(name)).overridden({"threads": threads}))
        for place in range(learner.pool.size):
            learner.pool.add(learner.network, place)
        _learners[name, threads], learner.share_done = learner, 1.0
    learner = _learners[name, threads]
    sys.modules["torch"].set_num_threads(threads)
    start = perf_counter()
    learner.play()
    return {"speed": learner.settings.rollout_size / (perf_counter() - start)}


def peak_bytes() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    else:
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_BYTES


def scored(name: str, agent: str, episodes: int, **arguments: Any) -> dict[str, Any]:
    game = moondeck.load(name, **OPTIONS.get(name, {}))
    player: Any = globals()[agent](game) if agent in globals() else agent
    start = perf_counter()
    result = moondeck_agents.evaluate(player, game, episodes, **arguments)
    seconds, peak = perf_counter() - start, peak_bytes() / 2**20
    speed = result.mean_length * episodes / seconds
    return {
        "speed": speed,
        "ms": 1000 * seconds / episodes,
        "MB": peak,
        "result": asdict(result) | {"agent": "", "trained_with": ""},
    }


def analysed(name: str, threads: int) -> dict[str, Any]:
    game = moondeck.load(name, **OPTIONS.get(name, {}))
    batch, policy = game.batch(512, seed=0), moondeck_agents.load("pretrained", game)
    for _ in range(30):
        batch.step(policy.act_batch(batch))
    search, start = moondeck_agents.load(SEARCH, game), perf_counter()
    found = search.analyse(batch, threads)
    return {"speed": len(found) / (perf_counter() - start), "result": [each.value for each in found]}


class Worker:
    """This file's functions, in a process that imports Moondeck from a checkout."""

    def __init__(self, tree: Path) -> None:
        env = importing_from(tree)
        command, pipe = [sys.executable, __file__], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env)

    def start(self, function: str, args: list[Any], kwargs: dict[str, Any]) -> None:
        print(json.dumps([function, args, kwargs]), file=self.process.stdin, flush=True)

    def result(self) -> Any:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())


Call = tuple[list[Worker], str, list[Any], dict[str, Any]]


def run(workers: list[Worker], function: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
    """Several workers make the call side by side, and their speeds add up."""
    for worker in workers:
        worker.start(function, args, kwargs)
    results = [worker.result() for worker in workers]
    return results[0] | {"speed": sum(each["speed"] for each in results)}


def race(*calls: Call) -> list[list[Any]]:
    """Each call's results, round by round, after a small one that compiles."""
    for workers, function, args, kwargs in calls:
        run(workers, function, [*args[:2], 2] if function == "scored" and "protocol" not in kwargs else args, kwargs)
    return [list(each) for each in zip(*([run(*call) for call in calls] for _ in range(ROUNDS)), strict=True)]


def ratio(ours: list[Any], theirs: list[Any], key: str = "speed") -> str:
    return f"{median(first[key] / second[key] for first, second in zip(ours, theirs, strict=True)):.2f}x"


def alike(ours: list[Any], theirs: list[Any]) -> str:
    return "the same results" if ours[0]["result"] == theirs[0]["result"] else "OTHER RESULTS"


class Benchmark:
    def __init__(self, release: Path) -> None:
        self.now, self.twin, self.then = [Worker(HERE)], [Worker(HERE)], [Worker(release.resolve())]

    def outside(self) -> None:
        for name, games in EPISODES.items():
            outside, ours = race(
                *((self.now, "scored", [name, agent, games], {}) for agent in ("Outside", "pretrained"))
            )
            print(f"pretrained from outside, {name}: {ratio(outside, ours)} the built-in, with {alike(outside, ours)}")

    def gru(self) -> None:
        """The release plays the protocol's first games only."""
        whole: Call = self.now, "scored", ["alien", "ManyGRU", 15_000], {"protocol": 1}
        many, one = race(whole, (self.then, "scored", ["alien", "OneGRU", 1000], {}))
        times = " against ".join(f"{median(each['ms'] for each in runs):.2f} ms" for runs in (many, one))
        print(f"a GRU under Hidden Alien's protocol: {ratio(one, many, 'ms')} the release's `act`, {times} a game")

    def evaluation(self) -> None:
        for name, games in EPISODES.items():
            self._against_the_release("evaluating pretrained", [name, "pretrained", games])
            self._against_the_release("evaluating the heuristic", [name, "heuristic", 2 * games])

    def self_play(self) -> None:
        for name in ("alien", "airstrike"):
            self._against_the_release("pretrained in all seats", [name, "pretrained", 3000], opponents="pretrained")

    def trainer(self) -> None:
        for name in EPISODES:
            one, two = race(*((self.now, "rollouts", [name, threads], {}) for threads in (1, 2)))
            print(f"the trainer's play, {name}: two threads {ratio(two, one)} one", flush=True)

    def search(self) -> None:
        for name, games in SEARCHES.items():
            ours, release = race(*((each, "scored", [name, SEARCH, games], {}) for each in (self.now, self.then)))
            print(f"{SEARCH}, {name}: {ratio(ours, release)} the release")

    def search_threads(self) -> None:
        for name in SEARCHES:
            one, two = race(*((self.now, "analysed", [name, threads], {}) for threads in (1, 2)))
            print(f"{SEARCH} of 512 positions, {name}: two threads {ratio(two, one)} one, with {alike(one, two)}")

    def memory(self) -> None:
        for agent in ("pretrained", "ManyGRU"):
            few, many = (run([Worker(HERE)], "scored", ["alien", agent, n], {})["MB"] for n in (10_000, 100_000))
            print(f"peak memory of {agent} in Hidden Alien: {few:.0f} MB for 10,000 games, {many:.0f} MB for 100,000")

    def _against_the_release(self, title: str, args: list[Any], **kwargs: Any) -> None:
        """Two processes show what the machine's second core is worth."""
        threaded: list[Call] = [(self.now, "scored", args, kwargs | {"threads": threads}) for threads in (1, 2)]
        others: list[Call] = [(each, "scored", args, kwargs) for each in (self.now + self.twin, self.then)]
        one, two, processes, release = race(*threaded, *others)
        threads = f"two threads {ratio(two, one)} one, with {alike(one, two)}; two processes {ratio(processes, one)}"
        print(f"{title}, {args[0]}: {ratio(one, release)} the release; {threads}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        benchmark = Benchmark(Path(sys.argv[1]))
        for part in sys.argv[2:] or PARTS:
            getattr(benchmark, part.replace("-", "_"))()
    else:
        for line in sys.stdin:
            function, args, kwargs = json.loads(line)
            print(json.dumps(globals()[function](*args, **kwargs)), flush=True)
