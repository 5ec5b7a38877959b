"""Training on two torchrun ranks beside one process, with one thread each. Run as a module, it is such a trainer."""

import os
import socket
import subprocess
import sys

import moondeck
from moondeck_agents import extras
from moondeck_agents.apps.bench import Figure, Race, Work
from moondeck_agents.training.configs import read_config

ONE, TWO = "our PPO, one process of one thread", "our PPO, two ranks of one thread"
APART = "our PPO, two separate runs of one thread"
Trainer = subprocess.Popen[str]


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("train", "measuring training")
    with socket.create_server(("127.0.0.1", 0)) as free:
        meeting = ["--master-addr=127.0.0.1", f"--master-port={free.getsockname()[1]}"]
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node=2", *meeting]
    with _trainer([], game) as one, _trainer([], game) as other, _trainer(torchrun, game) as two:
        programs = {ONE: _rollouts(one), TWO: _rollouts(two), APART: _rollouts(one, other)}
        _rollouts(one, other, two)()  # so that none is still starting up
        race = Race(programs, rounds, seconds)
    return [
        *race.speeds(),
        race.ratio("two ranks / one", TWO, ONE),
        race.ratio("two separate runs / one", APART, ONE),
    ]


def _trainer(launcher: list[str], game: moondeck.Game) -> Trainer:
    command, env = [sys.executable, *launcher, "-m", __name__, game.name], os.environ | {"OMP_NUM_THREADS": "1"}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env)


def _rollouts(*trainers: Trainer) -> Work:
    """One by each, at the same time."""

    def work() -> int:
        for trainer in trainers:
            print(file=trainer.stdin, flush=True)
        replies = [trainer.stdout.readline() if trainer.stdout else "" for trainer in trainers]
        if not all(replies):
            raise ChildProcessError("the benchmark's trainer stopped, with the message above")
        return sum(map(int, replies))

    return work


def _train_on_request(name: str) -> None:
    """A rollout for each line of input."""
    from moondeck_agents.training import ranks
    from moondeck_agents.training.run import build_learner

    ranks.join()
    settings = read_config(name).overridden({})
    learner = build_learner(settings)
    while ranks.from_first(sys.stdin.readline):
        learner.iterate(settings.learning_rate)
        if ranks.rank() == 0:
            print(learner.rollout_of_all, flush=True)


if __name__ == "__main__":
    _train_on_request(sys.argv[1])
