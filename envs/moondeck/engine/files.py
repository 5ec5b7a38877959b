"""Reading and writing our files: size limits, format numbers, and writes that happen whole or not at all."""

import json
import os
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from moondeck.engine.checks import brief

FORMAT = 1
MAX_TEXT_BYTES = 2**20


def write_atomically(path: Path, contents: bytes | str) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(contents.encode() if isinstance(contents, str) else contents)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def json_text(contents: Mapping[str, Any]) -> str:
    return json.dumps({"format": FORMAT, **contents}, indent=2) + "\n"


def write_json(path: Path, contents: Mapping[str, Any]) -> None:
    write_atomically(path, json_text(contents))


def claim_output(path: Path, overwrite: bool) -> None:
    """Fail now, before the work, if its result could not be written here."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder: name a file")
    if path.exists() and not overwrite:
        raise ValueError(f"{path} exists: pass --overwrite to replace it")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):
        raise ValueError(f"the folder {path.parent} cannot be written")


def read_json(path: Path) -> dict[str, Any]:
    return _read(path, json.loads, "JSON")


def read_toml(path: Path) -> dict[str, Any]:
    return _read(path, tomllib.loads, "TOML")


def _read(path: Path, parse: Callable[[str], Any], kind: str) -> dict[str, Any]:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_TEXT_BYTES:,} bytes")
    try:
        contents = parse(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not valid {kind} in UTF-8: {error}") from None
    if not isinstance(contents, dict):
        raise ValueError(f"{path} should hold named values, not {brief(contents)}")
    return without_format(path, contents)


def without_format(path: Path | str, contents: dict[str, Any]) -> dict[str, Any]:
    for key in [key for key in contents if str(key).casefold() == "format"]:
        require_format(path, contents.pop(key))
    return contents


def require_format(path: Path | str, number: object) -> None:
    if type(number) is not int:
        raise ValueError(f"{path}: its format must be a whole number, not {brief(number)}")
    if number != FORMAT:
        raise ValueError(f"{path} has format {brief(number)}, and this version of Moondeck reads format {FORMAT}")
