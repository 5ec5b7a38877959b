import csv
from pathlib import Path

import moondeck_agents

RELEASED = Path(__file__).parents[1] / "promises" / "format-1"
TINY = ["--num-envs", "16", "--rollout-steps", "8", "--minibatch", "64", "--width", "8"]  # 128 steps a rollout
SMALL = {
    "num_envs": 16,
    "rollout_steps": 8,
    "minibatch": 64,
    "steps": 384,
    "quiet": True,
}  # likewise, and three of them


def train(game, out, **settings):
    return moondeck_agents.train(game, out, **SMALL | settings)


def stop_at(steps):
    return lambda metrics: metrics["steps"] < steps


def weights(folder):
    return Path(folder, "policy.safetensors").read_bytes()


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def rows(folder):
    return list(csv.DictReader(Path(folder, "metrics.csv").read_text().splitlines()))


def during_rollout(monkeypatch, learner, number, action):
    """Calls `action(learner)` before that rollout of the next run."""
    iterate, calls, under_way = learner.iterate, iter(range(1, 10**6)), []

    def watched(self, learning_rate):
        if not under_way and next(calls) == number:  # an exploiter's rollouts come within one of the run's
            action(self)
        under_way.append(self)
        try:
            return iterate(self, learning_rate)
        finally:
            under_way.pop()

    monkeypatch.setattr(learner, "iterate", watched)
