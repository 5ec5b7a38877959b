"""Training on two torchrun ranks beside one process, with one thread each. Run as a module, it is such a trainer."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import moondeck
from moondeck_agents import extras
from moondeck_agents.bench import Figure, Race, Work, fewer
from moondeck_agents.training.configs import read_config

ONE, TWO = "our PPO, one process of one thread", "our PPO, two ranks of one thread"


def measure(game: moondeck.Game, rounds: int, seconds: float) -> list[Figure]:
    extras.require("train", "measuring training")
    with socket.create_server(("127.0.0.1", 0)) as free:
        meeting = ["--master-addr=127.0.0.1", f"--master-port={free.getsockname()[1]}"]
    exchanges = list[float]()
    with (
        _trainer([], game, []) as one,
        _trainer(["-m", "torch.distributed.run", "--nproc-per-node=2", *meeting], game, exchanges) as two,
    ):
        race = Race({ONE: one, TWO: two}, fewer(rounds), 2 * seconds)
    return [
        *race.speeds(),
        race.ratio("two ranks / one", TWO, ONE),
        Figure("time in the exchange, waiting included", 100 * exchanges[-1], "%"),
    ]


@contextmanager
def _trainer(launcher: list[str], game: moondeck.Game, exchanges: list[float]) -> Iterator[Work]:
    command, env = [sys.executable, *launcher, "-m", __name__, game.name], os.environ | {"OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env) as process:

        def rollout() -> int:
            assert process.stdin and process.stdout
            print(file=process.stdin, flush=True)
            if not (reply := process.stdout.readline().split()):
                raise ChildProcessError("the benchmark's trainer stopped, with the message above")
            exchanges.append(float(reply[1]))
            return int(reply[0])

        yield rollout


def _train_on_request(name: str) -> None:
    """A rollout for each line of input. The first is left out of the times, for the ranks start at different ones."""
    from moondeck_agents.training import ranks
    from moondeck_agents.training.learner import Stopwatch
    from moondeck_agents.training.run import build_learner
    from moondeck_agents.training.start import take_first_weights

    with ranks.joined():
        settings = read_config(name).overridden({})
        take_first_weights(learner := build_learner(settings))
        learner.iterate(settings.learning_rate)
        learner.stopwatch = Stopwatch()
        while ranks.from_first(sys.stdin.readline):
            learner.iterate(settings.learning_rate)
            spent = learner.stopwatch.seconds
            if ranks.rank() == 0:
                print(learner.rollout_of_all, spent.get("exchange", 0) / sum(spent.values()), flush=True)


if __name__ == "__main__":
    _train_on_request(sys.argv[1])
