"""All that --resume needs, in one file, so that its parts always belong together."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from moondeck_agents.policy.tensor_file import Arrays, read_tensors, write_tensors
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.policy_file import set_weights, weights_of


@dataclass
class Progress:
    steps: int = 0
    games: int = 0
    seconds: float = 0.0


def save_checkpoint(path: Path, learner: Learner, progress: Progress) -> None:
    parts = {"network": weights_of(learner.network), "pool": weights_of(learner.pool), "games": learner.snapshot()}
    for index, moments in learner.optimizer.state_dict()["state"].items():
        parts[f"optimizer{index}"] = {name: tensor.cpu().numpy() for name, tensor in moments.items()}
    parts["random"] = {"cpu": torch.get_rng_state().numpy()}
    arrays = {f"{part}/{name}": array for part, members in parts.items() for name, array in members.items()}
    write_tensors(path, arrays, {"progress": asdict(progress), "record_format": learner.arena.engine.record_format})


def load_checkpoint(path: Path, learner: Learner) -> Progress:
    arrays, notes = read_tensors(path)
    if "progress" not in notes:
        raise ValueError(f"{path} is not a checkpoint")
    parts: dict[str, Arrays] = {}
    for key, array in arrays.items():
        part, _, name = key.partition("/")
        parts.setdefault(part, {})[name] = array
    set_weights(learner.network, parts["network"], path)
    if "pool" in parts:
        set_weights(learner.pool, parts["pool"], path)
    moments = {
        int(part.removeprefix("optimizer")): {name: torch.from_numpy(array) for name, array in members.items()}
        for part, members in parts.items()
        if part.startswith("optimizer")
    }
    learner.optimizer.load_state_dict({**learner.optimizer.state_dict(), "state": moments})
    torch.set_rng_state(torch.from_numpy(parts["random"]["cpu"]))
    progress, arena = Progress(**notes["progress"]), learner.arena
    # Games in progress are worth little: where they no longer fit, new ones are dealt.
    fit = (
        notes["record_format"] == arena.engine.record_format
        and len(parts["games"]["states"]) == arena.arrays.states.nbytes
    )
    learner.resume(progress.steps, parts["games"] if fit else None)
    return progress
