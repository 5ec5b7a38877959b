"""Safetensors files with a format number and a checksum. Loading one never runs code."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from moondeck_agents.engine import FORMAT, require_format, write_atomically

MAX_BYTES = 2**32
Arrays = dict[str, NDArray[Any]]


def checksum(arrays: Arrays, notes: Mapping[str, Any]) -> str:
    digest = hashlib.sha256(json.dumps(notes, sort_keys=True).encode())
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()


def write_tensors(path: Path, arrays: Arrays, notes: Mapping[str, Any]) -> None:
    arrays = {name: np.array(array, order="C") for name, array in arrays.items()}
    # One metadata key: several would be written in a random order, and equal runs should give equal files.
    header = json.dumps({"format": FORMAT, "sha256": checksum(arrays, notes), "notes": notes})
    write_atomically(path, safetensors.numpy.save(arrays, {"moondeck": header}))


def read_tensors(path: Path) -> tuple[Arrays, dict[str, Any]]:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES // 2**30} GiB")
    try:
        with safetensors.safe_open(path, "np") as file:
            header = json.loads(file.metadata()["moondeck"])
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
        number = header["format"]
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is damaged, or was not written by Moondeck: {error}") from None
    require_format(path, number)
    if header.get("sha256") != checksum(arrays, header.get("notes")):
        raise ValueError(f"{path} is damaged: its checksum does not match")
    return arrays, header["notes"]


def require_shapes(weights: Arrays, wanted: Mapping[str, tuple[int, ...]], source: Path | str) -> None:
    found = {name: array.shape for name, array in weights.items()}
    for name in sorted({*wanted, *found}):
        if wanted.get(name) != found.get(name):
            shapes = f"{found.get(name, 'missing')}, and should be {wanted.get(name, 'absent')}"
            raise ValueError(f"{source} does not fit the run's network: {name!r} is {shapes}")


def require_finite(weights: Arrays, source: Path | str) -> None:
    for name, array in weights.items():
        if not np.isfinite(array).all():
            raise ValueError(f"{source} holds numbers that are not finite, in {name!r}")
