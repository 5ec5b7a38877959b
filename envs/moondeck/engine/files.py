"""Reading and writing our files: size limits, format numbers, and writes that happen whole or not at all."""

import copy
import errno
import json
import os
import re
import tempfile
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from moondeck.engine.checks import brief, folded

FORMAT = 1
MAX_TEXT_BYTES = 2**20
MAX_DEPTH = 20
MAX_VALUES = 2**19  # more than a file of MAX_TEXT_BYTES can hold
_NESTS = (Mapping, list, tuple)
_PARTIAL = ".partial"
# tomllib takes memory by the square of the number of parts in a dotted key, so long ones must not reach it.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")
_TOO_DEEP = f"is nested more than {MAX_DEPTH} deep, which is the limit"


def write_atomically(path: Path, contents: bytes | str) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}{_PARTIAL}")
    try:
        with writing(path):
            with partial.open("wb") as file:
                file.write(contents.encode() if isinstance(contents, str) else contents)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """The system's own message for a full disk names no file."""
    try:
        yield
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror or error}") from error


def remove_partial_files(folder: Path, names: Iterable[str]) -> None:
    """What a process that was killed left of its writes to these files."""
    for name in names:
        for path in folder.glob(f".{name}.*{_PARTIAL}"):
            path.unlink()


def write_json(path: Path, contents: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps({"format": FORMAT, **contents}, indent=2) + "\n")


def claim_output(path: Path, overwrite: bool) -> None:
    """Fail now, before the work, if its result could not be written here."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder: name a file")
    if path.exists() and not overwrite:
        raise ValueError(f"{path} exists: pass --overwrite to replace it")
    claim_folder(path.parent)


def claim_folder(folder: Path) -> None:
    """Make it if need be, and try it: permissions alone do not tell of a read-only disk."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        read_only = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
        cause = "it, or the folder that would hold it, is read-only" if read_only else error.strerror
        raise ValueError(f"the folder {folder} cannot be written: {cause}") from None


def typed_path(given: str | os.PathLike[str]) -> Path:
    """With ~ for the home folder, and without stray spaces around it."""
    return Path(os.path.expanduser(os.fspath(given).strip()))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def read_json(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> dict[str, Any]:
    return _read(path, lambda text: json.loads(text, object_pairs_hook=_without_repeats), "JSON", max_bytes)


def read_toml(path: Path) -> dict[str, Any]:
    """The contents of the TOML file at `path`. A fault, or a file past the limits, is one error that names it.

    Example:
        >>> _ = Path("cards.toml").write_text("Rifle = { cost = 2 }")
        >>> read_toml(Path("cards.toml"))
        {'Rifle': {'cost': 2}}
    """
    return _read(path, _parsed_toml, "TOML", MAX_TEXT_BYTES)


def read_pack(given: object) -> tuple[dict[str, Any], str]:
    """The contents of an option `pack`, which is `given` as a TOML file's path or a dict, and its name for errors.

    Example:
        >>> read_pack({"format": 1, "cards": {}})
        ({'cards': {}}, 'the pack')
    """
    if isinstance(given, Mapping):
        require_shallow("the pack", given)
        return without_format("the pack", copy.deepcopy(dict(given))), "the pack"
    if not isinstance(given, str | os.PathLike):
        raise ValueError(f"option 'pack' should be a TOML file's path, or its contents as a dict, not {brief(given)}")
    return read_toml(typed_path(given)), str(given)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(values := dict(pairs)) < len(pairs):
        raise ValueError(f"the key {brief(Counter(key for key, _ in pairs).most_common(1)[0][0])} is given twice")
    return values


def _parsed_toml(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text)


def _read(path: Path, parse: Callable[[str], Any], kind: str, max_bytes: int) -> dict[str, Any]:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > max_bytes:
        raise ValueError(f"{path} is over the limit of {max_bytes:,} bytes")
    try:
        contents = parse(path.read_text(encoding="utf-8-sig"))
    except RecursionError:
        raise ValueError(f"{path} {_TOO_DEEP}") from None
    except ValueError as error:
        raise ValueError(f"{path} is not valid {kind} in UTF-8: {error}") from None
    if not isinstance(contents, dict):
        raise ValueError(f"{path} should hold named values, not {brief(contents)}")
    require_shallow(path, contents, max_bytes // 2)
    return without_format(path, contents)


def require_shallow(what: Path | str, contents: object, max_values: int = MAX_VALUES) -> None:
    """Before anything recurses through them. Contents given from Python may even hold themselves."""
    level, seen = [contents], 0
    for _ in range(MAX_DEPTH + 1):
        nests = [each.values() if isinstance(each, Mapping) else each for each in level if isinstance(each, _NESTS)]
        if not nests:
            return
        if (seen := seen + sum(map(len, nests))) > max_values:
            raise ValueError(f"{what} holds more than {max_values:,} values, which is the limit")
        level = [value for nest in nests for value in nest]
    raise ValueError(f"{what} {_TOO_DEEP}")


def without_format(path: Path | str, contents: dict[str, Any]) -> dict[str, Any]:
    for key in [key for key in contents if folded(str(key)) == "format"]:
        require_format(path, contents.pop(key))
    return contents


def require_format(path: Path | str, number: object) -> None:
    if type(number) is not int:
        raise ValueError(f"{path}: its format must be a whole number, not {brief(number)}")
    if number != FORMAT:
        upgrade = ": upgrade Moondeck to open it" * (number > FORMAT)
        raise ValueError(
            f"{path} has format {brief(number)}, and this version of Moondeck reads format {FORMAT}{upgrade}"
        )
