"""All that --resume needs, in one file, so that its parts always belong together."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch

from moondeck_agents.networks.tensor_file import Arrays, read_tensors
from moondeck_agents.training import ranks
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.migrations import migrated_states
from moondeck_agents.training.policy_file import set_weights, weights_of


@dataclass
class Progress:
    steps: int = 0
    games: int = 0
    seconds: float = 0.0


class Checkpoint(NamedTuple):
    arrays: Arrays
    notes: dict[str, Any]


def checkpoint_of(learner: Learner, progress: Progress) -> Checkpoint:
    """Every rank must call this, for each has games and random generators of its own."""
    parts = {"network": weights_of(learner.network), "pool": weights_of(learner.pool)}
    for index, moments in learner.optimizer.state_dict()["state"].items():
        parts[f"optimizer{index}"] = {name: tensor.cpu().numpy() for name, tensor in moments.items()}
    own = {"cpu": torch.get_rng_state().numpy()}
    if learner.settings.device == "cuda":  # where moves are sampled
        own["cuda"] = torch.cuda.get_rng_state().numpy()
    for rank, (games, generators) in enumerate(ranks.gathered((learner.snapshot(), own))):
        parts[f"games{rank}"], parts[f"random{rank}"] = games, generators
    arrays = {f"{part}/{name}": array for part, members in parts.items() for name, array in members.items()}
    return Checkpoint(arrays, {"progress": asdict(progress), "id": learner.game.id, "games": _games_fit(learner)})


def _games_fit(learner: Learner) -> list[object]:
    """What must be the same for stored games to be played on."""
    return [learner.vector.engine.fingerprint, learner.vector.size, ranks.count()]


def read_checkpoint(path: Path, game_id: str) -> Checkpoint:
    stored = Checkpoint(*read_tensors(path))
    if "progress" not in stored.notes:
        raise ValueError(f"{path} is not a checkpoint")
    if stored.notes.get("id") != game_id:
        raise ValueError(f"{path} is a checkpoint of {stored.notes.get('id')}, not {game_id}")
    return stored


def restore(stored: Checkpoint, learner: Learner, path: Path) -> Progress:
    parts: dict[str, Arrays] = {}
    for key, array in stored.arrays.items():
        part, _, name = key.partition("/")
        parts.setdefault(part, {})[name] = array
    set_weights(learner.network, parts["network"], path)
    set_weights(learner.pool, parts.get("pool", {}), path)
    moments = {
        int(part.removeprefix("optimizer")): {name: torch.from_numpy(array) for name, array in members.items()}
        for part, members in parts.items()
        if part.startswith("optimizer")
    }
    learner.optimizer.load_state_dict({**learner.optimizer.state_dict(), "state": moments})
    progress = Progress(**stored.notes["progress"])
    _restore_generators(parts.get(f"random{ranks.rank()}", {}), learner, progress.steps)
    learner.resume(progress.steps, _games_in(parts, stored.notes["games"], learner))
    return progress


def _games_in(parts: dict[str, Arrays], then: list[object], learner: Learner) -> Arrays | None:
    """This rank's games in progress. They are worth little: where they no longer fit, new ones are dealt."""
    now = _games_fit(learner)
    if then[1:] != now[1:]:
        return None
    games = parts[f"games{ranks.rank()}"]
    if then == now:
        return games
    states = migrated_states(learner.game, games["states"], learner.vector.size)
    return None if states is None else games | {"states": states}


def _restore_generators(stored: Arrays, learner: Learner, steps: int) -> None:
    """One that the checkpoint lacks is seeded anew, or it would repeat the draws of the run's first steps."""
    if "cpu" in stored:
        torch.set_rng_state(torch.from_numpy(stored["cpu"]))
    if learner.settings.device == "cuda" and "cuda" in stored:
        torch.cuda.set_rng_state(torch.from_numpy(stored["cuda"]))
    elif learner.settings.device == "cuda":
        torch.cuda.manual_seed(learner.settings.seed ^ steps)
