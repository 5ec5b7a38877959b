"""What test_ranks starts under torchrun: several trainings, on machines that share no folder."""

import hashlib
import io
import json
import os
import signal
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
import torch

import moondeck
from moondeck_agents.apps.cli import main
from moondeck_agents.training import ranks
from moondeck_agents.training.ppo.learner import PPO
from tests.training.tools import during_rollout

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
        seen.append({"weights": digest.hexdigest(), "deals": learner.vector.arrays.episode_seed.tolist()})
        return losses

    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
        patch.setattr(PPO, "iterate", watched)
        if name == "cut" and ranks.rank() == 1:
            during_rollout(patch, PPO, 3, lambda _: signal.raise_signal(signal.SIGINT))
        status = main(["train", *COMMANDS[name].split()])
    return {"status": status, "printed": out.getvalue(), "rollouts": seen}


def threads():
    return {int(thread.name) for thread in Path("/proc/self/task").iterdir()}


if __name__ == "__main__":
    moondeck.register("mole", id="tests/Mole-v0", entry_point="tests.mole")
    before = threads()
    with ranks.joined():
        gloos = threads() - before
        ranks.joined = nullcontext  # one group serves all the commands
        os.chdir(f"machine-{ranks.rank()}")
        found = {name: trained(name) for name in COMMANDS}
        gradient = torch.nn.Parameter(torch.zeros(2, 2))
        gradient.grad = torch.full((2, 2), 1.0 + 2 * ranks.rank())
        ranks.average_gradients([gradient])
        found |= {"mean": gradient.grad.tolist(), "policies": [os.sched_getscheduler(each) for each in (0, *gloos)]}
        report = Path(f"../rank-{ranks.rank()}.json")
    report.write_text(json.dumps(found | {"threads left": list(gloos & threads())}))
