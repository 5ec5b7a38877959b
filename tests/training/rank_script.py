"""What test_ranks starts under torchrun: several trainings, on machines that share no folder."""

import hashlib
import io
import json
import os
import signal
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
import torch

import moondeck
from moondeck_agents.apps.cli import main
from moondeck_agents.training import ranks
from moondeck_agents.training.metrics import Metrics
from moondeck_agents.training.ppo.learner import PPO
from tests.training.networks import Remembering
from tests.training.tools import during_rollout, train

COMMANDS = {
    "whole": "mixed.toml --out whole",
    "cut": "mixed.toml --out cut",
    "resumed": "cut --resume",
    "timed": "mixed.toml --minutes 0.005 --out timed",
    "from one rank": "single --resume --steps 1152",
    "taken": "mixed.toml --out whole",
    "sb3": "solitaire --algo sb3",
}


def trained(name):
    """With Ctrl-C on the last rank alone, for the run that is cut."""
    seen, iterate = [], PPO.iterate

    def watched(learner, learning_rate):
        losses = iterate(learner, learning_rate)
        digest = hashlib.sha256(torch.nn.utils.parameters_to_vector(learner.network.parameters()).detach().numpy())
        deals = [seed for games in learner.games for seed in games.vector.arrays.episode_seed.tolist()]
        if learner.settings.pool_share < 1:  # or else it is an exploiter
            seen.append({"weights": digest.hexdigest(), "deals": deals})
        return losses

    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
        patch.setattr(PPO, "iterate", watched)
        if name == "cut" and ranks.rank() == 1:
            during_rollout(patch, PPO, 3, lambda _: signal.raise_signal(signal.SIGINT))
        status = main(["train", *COMMANDS[name].split()])
    return {"status": status, "printed": out.getvalue(), "rollouts": seen}


def from_python():
    """A user's network with a memory and unused layers, whose callback raises and whose run is then resumed."""
    seen, settings = [], {"network": Remembering, "steps": 1024, "eval_every": 256, "eval_episodes": 4}
    whole = train("mole", "own", callback=lambda metrics: seen.append(metrics["steps"]), **settings)
    with pytest.raises((ZeroDivisionError, ValueError)) as raised:
        train("mole", "own-cut", callback=lambda metrics: 1 / (512 - metrics["steps"]), **settings)
    resumed = train("mole", "own-cut", resume=True, **settings)
    losses = [run.metrics[-1]["policy_loss"] for run in (whole, resumed)]
    return {"seen": seen, "raised": repr(raised.value), "losses": losses}


def mean_gradient():
    layer = torch.nn.Linear(1, 1, bias=False)
    data_parallel = ranks.data_parallel(layer, uses_all_parameters=True)
    data_parallel(lambda: layer.weight.sum() * (1 + 2 * ranks.rank())).backward()
    return layer.weight.grad.item()


if __name__ == "__main__":
    moondeck.register("mole", id="tests/Mole-v0", entry_point="tests.mole")
    Metrics._curve = lambda self: b""  # drawing takes longer than these runs
    os.chdir(f"machine-{os.environ['RANK']}")
    found = {name: trained(name) for name in COMMANDS} | {"python": from_python(), "mean": mean_gradient()}
    Path(f"../rank-{ranks.rank()}.json").write_text(json.dumps(found))
