"""All that --resume needs, in one file, so that its parts always belong together."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch

from moondeck_agents.networks.tensor_file import Arrays, read_tensors
from moondeck_agents.networks.weights import set_weights, weights_of
from moondeck_agents.training import ranks
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.migrations import migrated_league, migrated_states


@dataclass
class Progress:
    steps: int = 0
    games: int = 0
    seconds: float = 0.0


class BestPolicy(NamedTuple):
    """So far, on the validation games."""

    score: float
    progress: Progress
    weights: Arrays


class Checkpoint(NamedTuple):
    arrays: Arrays
    notes: dict[str, Any]

    def part(self, name: str) -> Arrays:
        return {key.partition("/")[2]: array for key, array in self.arrays.items() if key.startswith(f"{name}/")}

    def best(self) -> BestPolicy | None:
        best = self.notes.get("best")
        return BestPolicy(best["score"], Progress(**best["progress"]), self.part("best")) if best else None


def checkpoint_of(learner: Learner, progress: Progress, best: BestPolicy | None = None) -> Checkpoint:
    """Every rank must call this, for each has games and random generators of its own."""
    parts = {"network": weights_of(learner.network), "pool": weights_of(learner.pool)}
    notes = {"progress": asdict(progress), "id": learner.game.id, "games": _games_fit(learner)}
    if best:
        parts["best"], notes["best"] = best.weights, {"score": best.score, "progress": asdict(best.progress)}
    if learner.weights:  # they must outlast the games in progress
        notes["mission_weights"] = learner.weights
    for kind, optimizer in learner.optimizers.items():
        for index, moments in optimizer.state_dict()["state"].items():
            parts[f"{kind}{index}"] = {name: tensor.cpu().contiguous().numpy() for name, tensor in moments.items()}
    own = {"cpu": torch.get_rng_state().numpy()}
    if learner.settings.device == "cuda":  # MaskablePPO samples there, and a user's network may
        own["cuda"] = torch.cuda.get_rng_state().numpy()
    for rank, (games, generators) in enumerate(ranks.gathered((learner.snapshot(), own))):
        parts[f"games{rank}"], parts[f"random{rank}"] = games, generators
    arrays = {f"{part}/{name}": array for part, members in parts.items() for name, array in members.items()}
    return Checkpoint(arrays, notes)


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
    set_weights(learner.network, stored.part("network"), path)
    set_weights(learner.pool, migrated_league(stored.part("pool"), weights_of(learner.pool)), path)
    for kind, optimizer in learner.optimizers.items():
        parts = (stored.part(f"{kind}{index}") for index, _ in enumerate(optimizer.param_groups[0]["params"]))
        moments = {
            k: {name: torch.from_numpy(array) for name, array in part.items()} for k, part in enumerate(parts) if part
        }
        optimizer.load_state_dict({**optimizer.state_dict(), "state": moments})
    progress = Progress(**stored.notes["progress"])
    _restore_generators(stored.part(f"random{ranks.rank()}"), learner, progress.steps)
    if weights := stored.notes.get("mission_weights"):
        learner.set_weights(weights)
    learner.resume(progress.steps, _games_in(stored, learner))
    return progress


def _games_in(stored: Checkpoint, learner: Learner) -> Arrays | None:
    """This rank's games in progress. They are worth little: where they no longer fit, new ones are dealt."""
    then, now = stored.notes["games"], _games_fit(learner)
    if then[1:] != now[1:]:
        return None
    games = stored.part(f"games{ranks.rank()}")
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
