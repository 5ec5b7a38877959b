"""The figures for training with networks and opponents of one's own.

Usage: python -m benchmarks.own_networks PART [ARGUMENT ...], where a part is a function below, such as `networks luna`.
The runs are kept under runs/.
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil
import torch
from torch import Tensor, nn

import moondeck
import moondeck_agents
from moondeck_agents import Decisions, TrainingRun
from moondeck_agents.apps.bench import Race, Work
from moondeck_agents.networks.tensor_file import read_tensors
from moondeck_agents.training.configs import read_config

ROOT = Path(__file__).parents[1]
GRUNet = import_module("examples.own_network").GRUNet  # mypy knows that file as own_network
ROUNDS = 15
# A rollout for each line of input. It uses only what the first release had, so that it runs at any commit.
TRAINER = """
import hashlib, sys, torch
from moondeck_agents.training.configs import config_path, read_settings
from moondeck_agents.training.run import build_learner

settings = read_settings(config_path(sys.argv[1])).overridden({})
learner = build_learner(settings)
learner.share_done = 0.5
for _ in sys.stdin:
    learner.iterate(settings.learning_rate)
    weights = torch.nn.utils.parameters_to_vector(learner.network.parameters()).detach().numpy()
    print(settings.rollout_size, hashlib.sha256(weights).hexdigest(), flush=True)
"""


class Moves(nn.Module):
    """The network `moves` without a trunk, as a user would write it."""

    def __init__(self, game: moondeck.Game, width: int, inputs: list[str]) -> None:
        super().__init__()
        self.inputs = inputs
        size = Decisions.of(game.new_state(0), inputs).observation.shape[1]
        self.position, self.move = nn.Linear(size, width), nn.Linear(game.feature_size, width)
        self.actor, self.critic = _head(width), nn.Sequential(nn.Linear(size, width), *_head(width))

    def forward(self, decisions: Decisions, memory: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        position = self.position(decisions.observation).index_select(0, decisions.row)
        scores = self.actor(self.move(decisions.action_features) + position)
        return scores.squeeze(1), self.critic(decisions.observation).squeeze(1), memory


def _head(width: int) -> nn.Sequential:
    return nn.Sequential(nn.ReLU(inplace=True), nn.Linear(width, width), nn.ReLU(inplace=True), nn.Linear(width, 1))


def shipped(tree: str, *games: str) -> None:
    """The shipped configs here and in a checkout of another commit, taking turns. Equal weights are equally strong."""
    for game in games or moondeck.names():
        digests: dict[str, list[str]] = {"now": [], "then": []}
        with _trainer(ROOT, game) as now, _trainer(Path(tree), game) as then:
            race = Race({"now": _rollout(now, digests["now"]), "then": _rollout(then, digests["then"])}, ROUNDS, 0)
        same = "equal" if digests["now"] == digests["then"] else "OTHER"
        print(f"{game}: {race.ratio('', 'now', 'then').value:.2f}x the speed, and {same} weights", flush=True)


def _trainer(tree: Path, game: str) -> subprocess.Popen[str]:
    env = os.environ | {"PYTHONPATH": os.pathsep.join(str(tree / root) for root in ("envs", "agents"))}
    command = [sys.executable, "-c", TRAINER, game]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env)


def _rollout(trainer: subprocess.Popen[str], digests: list[str]) -> Work:
    def work() -> int:
        assert trainer.stdout
        print(file=trainer.stdin, flush=True)
        steps, digest = trainer.stdout.readline().split()
        digests.append(digest)
        return int(steps)

    return work


def as_a_class(*games: str) -> None:
    """`moves` written by a user, beside the built-in one."""
    from moondeck_agents.training.own_code import apart
    from moondeck_agents.training.run import build_learner

    def rollouts(game: str, **given: Any) -> Work:
        flags, code = apart(given)
        learner = build_learner(read_config(game).overridden(flags), code)
        return lambda: (learner.iterate(1e-3) and learner.settings.rollout_size) or 0

    for game in games or ("solitaire", "luna", "long-cold"):
        config = read_config(game)
        own = rollouts(game, network=partial(Moves, width=config.width, inputs=config.inputs))
        race = Race({"own": own, "ours": rollouts(game, trunk=0)}, ROUNDS, 0)
        print(f"{game}: {race.ratio('', 'own', 'ours').value:.2f}x the speed of the built-in", flush=True)


def _trained(label: str, game: str, seed: int = 1, **settings: Any) -> TrainingRun:
    out = Path("runs", "own-networks", label)
    return moondeck_agents.train(game, out, overwrite=True, quiet=True, threads=1, seed=seed, **settings)


def _report(label: str, run: TrainingRun) -> None:
    result = moondeck_agents.evaluate(run.agent(), moondeck.load(run.game.name), protocol=1)
    roles = "".join(f", as {role} {rate['win_rate']:.1%}" for role, rate in result.by_role.items())
    spent, (low, high) = f"{run.steps:,} steps in {run.metrics[-1]['seconds'] / 60:.1f} minutes", result.ci95
    print(f"{label}: {spent}, wins {result.win_rate:.1%} ({low:.1%} to {high:.1%}){roles}", flush=True)


def gru(*seeds: str) -> None:
    """The example's network on solitaire."""
    for seed in seeds or "1":
        _report(f"seed {seed}", _trained(f"gru-{seed}", "solitaire", network=GRUNet, steps=5_000_000, seed=int(seed)))


def networks(game: str, minutes: str = "6", seed: str = "1") -> None:
    """Each network for as many minutes, and `moves` again for as many steps as each of the others made."""
    trained = partial(_trained, game=game, seed=int(seed))
    _report("moves", trained(f"{game}-moves-{seed}", minutes=float(minutes)))
    for network in ("recurrent", "attention"):
        _report(network, run := trained(f"{game}-{network}-{seed}", network=network, minutes=float(minutes)))
        _report("moves", trained(f"{game}-moves-as-{network}-{seed}", steps=run.steps))


def role(game: str = "alien", name: str = "alien", start: str = "pretrained") -> None:
    """One role against `pretrained` for 15 minutes, beginning with that policy's weights or with `nothing`."""
    tuning: dict[str, Any] = {"start_from": start, "warm_start": 0, "anchor_weight": 0, "learning_rate": 5e-4}
    config, settings = (f"{game}-pretrained", tuning) if start == "pretrained" else (game, {})
    run = _trained(f"{game}-{name}-from-{start}", config, role=name, opponents="pretrained", minutes=15, **settings)
    agents = {"trained": run.agent(), "pretrained": "pretrained"}
    found = moondeck_agents.compare(agents, run.game, 10_000, opponents="pretrained", role=name)
    rates, (low, high) = [f"{each.agent} {each.win_rate:.1%}" for each in found.results], found.differences[0]["ci95"]
    print(f"{run.steps:,} steps: {', '.join(rates)}, a lead of {100 * low:.1f} to {100 * high:.1f} points")


def many_runs() -> None:
    """Fifty short runs in this process, of three networks in turn, each with validation and a callback."""
    process, kept = psutil.Process(), []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, 51):
            network: Any = ("moves", GRUNet, "attention")[number % 3]
            short: dict[str, Any] = {"steps": 16_384, "num_envs": 256, "eval_every": 8192, "eval_episodes": 100}
            out = Path(folder, str(number))
            kept.append(moondeck_agents.train("solitaire", out, network=network, callback=len, quiet=True, **short))
            if number % 5 == 0:
                gc.collect()  # matplotlib's figures are cycles
                if sys.platform == "win32":
                    files = process.num_handles()
                else:
                    files = process.num_fds()
                print(
                    f"after {number}: {process.memory_info().rss / 2**20:.0f} MB, {process.num_threads()} threads, "
                    f"{files} open files, {len(gc.get_objects()):,} objects",
                    flush=True,
                )


def killed(game: str = "alien") -> None:
    """A recurrent run that is killed three times, beside an unbroken one."""
    flags = "--network recurrent --steps 300000 --num-envs 256 --pool-every 50000 --checkpoint-seconds 1 --threads 1"
    command = [sys.executable, "-m", "moondeck_agents", "train", game, "--quiet", *flags.split()]
    with tempfile.TemporaryDirectory() as folder:
        whole, cut = Path(folder, "whole"), Path(folder, "cut")
        subprocess.run([*command, "--out", whole], check=True)
        for kill in range(3):
            with subprocess.Popen([*command, "--out", cut, *["--resume"] * (kill > 0)]) as trainer:
                while _saved_steps(cut) < 70_000 * (kill + 1) and trainer.poll() is None:
                    time.sleep(0.7)
                trainer.kill()
            print(f"killed after the checkpoint of {_saved_steps(cut):,} steps", flush=True)
        subprocess.run([*command, "--out", cut, "--resume"], check=True)
        same = len({(each / "policy.safetensors").read_bytes() for each in (whole, cut)}) == 1
    print("equal weights" if same else "OTHER weights")


def _saved_steps(folder: Path) -> int:
    path = folder / "checkpoint.safetensors"
    return int(read_tensors(path)[1]["progress"]["steps"]) if path.exists() else 0


if __name__ == "__main__":
    parts: list[Any] = [shipped, as_a_class, gru, networks, role, many_runs, killed]
    torch.set_num_threads(1)  # for scoring, as another part may have the other core
    {part.__name__: part for part in parts}[sys.argv[1]](*sys.argv[2:])
