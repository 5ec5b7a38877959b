"""Making sure that a run's files belong together, before any is used or replaced."""

from pathlib import Path
from typing import Any

from moondeck.authoring import brief
from moondeck_agents.engine import PACK
from moondeck_agents.networks.model_config import MODEL_CONFIG, WEIGHTS, ModelConfig
from moondeck_agents.networks.provenance import require_same_arguments
from moondeck_agents.networks.run_record import Provenance, Save
from moondeck_agents.networks.tensor_file import Arrays, checksum, read_tensors
from moondeck_agents.training.folder import CHECKPOINT, CONFIG, CSV
from moondeck_agents.training.rows import read_rows
from moondeck_agents.training.settings import DEFAULTS, MAY_CHANGE_ON_RESUME, Settings, model_config_for

_UNCHANGED = "Nothing was changed"


def require_own_config(folder: Path, model_config: ModelConfig, settings: Settings) -> None:
    """`settings` are those of its config.toml. A run of the first release is known only by its model config."""
    then, now = model_config.model_dump(), model_config_for(settings.load_game(), settings).model_dump()
    if model_config.run:
        then, now = DEFAULTS | model_config.run.settings, settings.model_dump()
    for name in [name for name in then if name not in (*MAY_CHANGE_ON_RESUME, "rules_revision", "run")]:
        if then[name] != now.get(name):
            raise ValueError(
                f"{folder / CONFIG} has been edited, or is another run's: by {MODEL_CONFIG}, "
                f"{difference(name, then[name], now.get(name))}. {_UNCHANGED}. Put that back, or train a new run with "
                f"--start-from {folder}. Only these may change: {', '.join(MAY_CHANGE_ON_RESUME)}"
            )


def resumed_provenance(folder: Path, then: Provenance, now: Provenance) -> Provenance:
    """Code may have been mended since. Its arguments and the opponents must be as they were."""
    require_same_arguments("network", then.network, now.network, folder)
    require_same_arguments("reward", then.reward, now.reward, folder)
    for name, weights in then.opponents.items():
        if now.opponents.get(name) != weights:
            raise ValueError(
                f"{folder} was trained against {name}, which has other weights now. {_UNCHANGED}. Put them back, or "
                f"train a new run with --start-from {folder}"
            )
    return now.model_copy(update={"digests": sorted({*then.digests, *now.digests})})


def difference(name: str, own: Any, other: Any) -> str:
    if name != "options":
        return f"its {name} is {brief(own)}, not {brief(other)}"
    keys = [key for key in [*own, *other] if own.get(key) != other.get(key)]
    key = min(keys, key=lambda key: key == "max_steps")  # its default follows from the others
    if key == PACK and own.get(PACK) and other.get(PACK):
        return "its pack has other contents"
    return f"its options have {key}={brief(own.get(key))}, not {brief(other.get(key))}"


def own_saves(folder: Path, model_config: ModelConfig, arrays: Arrays, notes: dict[str, Any]) -> list[Save]:
    """Those of the run's saves that wrote the checkpoint, whose contents are given, and the policy."""
    policy = read_tensors(folder / WEIGHTS) if (folder / WEIGHTS).exists() else None
    weights, checkpoint = policy and checksum(*policy), checksum(arrays, notes)
    progress = notes["progress"]
    if model_config.run is None:
        _require_same_weights(folder, arrays, policy[0] if policy else {})
        saves = [Save(**progress, weights=weights or "", checkpoint=checkpoint)]
    else:
        of_checkpoint = [save for save in model_config.run.saves if save.checkpoint == checkpoint]
        of_weights = [save for save in model_config.run.saves if save.weights == weights]
        if not of_checkpoint or (weights and not of_weights):
            raise _foreign(folder / (WEIGHTS if of_checkpoint else CHECKPOINT))
        saves = of_checkpoint[-1:] + of_weights[-1:]
    rows = read_rows(folder, progress["steps"])
    if rows and rows[-1].get("games") != progress["games"]:
        raise ValueError(f"{folder / CSV} is not this run's. {_UNCHANGED}: move it away to go on without its rows")
    return saves


def _require_same_weights(folder: Path, checkpoint: Arrays, weights: Arrays) -> None:
    """A run of the first release has no record of its saves, but its checkpoint holds its policy too."""
    stored = {name: checkpoint.get(f"network/{name}") for name in weights}
    if any(array is None or array.tobytes() != weights[name].tobytes() for name, array in stored.items()):
        raise ValueError(
            f"{folder / CHECKPOINT} does not hold the policy in {WEIGHTS}, so one of them is another run's. "
            f"{_UNCHANGED}. If the run was killed between writing the two, move {WEIGHTS} away and resume"
        )


def _foreign(path: Path) -> ValueError:
    return ValueError(
        f"{path} is not the one that this run last saved: it is an older one, or another run's. {_UNCHANGED}. "
        "Put back the run's own, or train a new run with --start-from"
    )
