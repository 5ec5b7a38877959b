"""What tells two pieces of a user's code apart when they have one name: their arguments, and a digest of the rest."""

import hashlib
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from functools import partial
from numbers import Number
from pathlib import Path, PurePath
from types import CodeType
from typing import Any

import numpy as np

_DEPTH = 8  # of values inside values; cycles end here too
_BY_NAME = ("builtins", "torch", "numpy", "moondeck", "moondeck_agents")


def arguments_of(code: Callable[..., Any]) -> dict[str, str]:
    """Its defaults, and what a partial has bound. Of anything that a run might change, such as a list, the type."""
    bound = code if isinstance(code, partial) else partial(code)
    try:
        given = inspect.signature(bound.func).bind_partial(*bound.args, **bound.keywords)
    except (TypeError, ValueError):  # calling it will say what is wrong
        return {}
    given.apply_defaults()
    rest = {name for name, each in given.signature.parameters.items() if each.kind == each.VAR_KEYWORD}
    return {
        name: _constant(tuple(sorted(value.items())) if name in rest else value)
        for name, value in given.arguments.items()
    }


def _constant(value: Any) -> str:
    if isinstance(value, Enum | bool | None):
        return str(value)
    if isinstance(value, str | PurePath):  # it may be a password, and runs are shared
        return f"text with the checksum {_checksum(ascii(str(value)).encode())[:6]}"
    if isinstance(value, Number):
        return str(value).removesuffix(".0")
    if isinstance(value, tuple):
        return f"({', '.join(map(_constant, value))})"
    is_named = inspect.isclass(value) or inspect.isfunction(value) or inspect.isbuiltin(value)
    return str(value.__name__) if is_named else f"a {type(value).__name__}"


def other_arguments(then: Mapping[str, str], now: Mapping[str, str]) -> str:
    """In words, and empty if there are none. One that the code has gained or lost since does not count."""
    return ", and ".join(
        f"{name}={then[name]}, not {now[name]}" for name in then if now.get(name, then[name]) != then[name]
    )


def require_same_arguments(what: str, then: Mapping[str, str], now: Mapping[str, str], folder: Path) -> None:
    if others := other_arguments(then, now):
        raise ValueError(
            f"{folder} was trained with a {what} that had {others}. Give the same arguments, as with "
            "functools.partial, or to change them on purpose, call it from a lambda"
        )


def digest_of(code: Any) -> str:
    """Of its bytecode, and of the values that it holds or refers to. Alike code may differ in it, which is safe."""
    return _checksum(_contents(code, _DEPTH, set()).encode())


def _checksum(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]


def _contents(value: Any, depth: int, seen: set[int]) -> str:
    if depth and (parts := _parts(value, seen)) is not None:
        return f"[{', '.join(_contents(part, depth - (not isinstance(part, tuple)), seen) for part in parts)}]"
    return _constant(value)


def _parts(value: Any, seen: set[int]) -> list[Any] | None:
    """None where a name says enough."""
    if isinstance(value, list | tuple | Mapping):
        return list(value.items() if isinstance(value, Mapping) else value)
    if isinstance(value, partial):
        return [value.func, value.args, *sorted(value.keywords.items())]
    if isinstance(value, CodeType):
        return [value.co_code.hex(), value.co_names, value.co_consts]
    if inspect.ismethod(value):
        return [value.__func__, value.__self__]
    if hasattr(type(value), "__array__"):
        with suppress(TypeError, ValueError, RuntimeError):  # a tensor that is trained, or not in plain memory
            return [_checksum(np.asarray(value).tobytes())]
    is_definition = inspect.isclass(value) or inspect.isfunction(value)
    package = str((value if is_definition else type(value)).__module__).partition(".")[0]
    if package in _BY_NAME or isinstance(value, Enum) or id(value) in seen:
        return None
    seen.add(id(value))
    if inspect.isclass(value):
        return [value.__bases__, *(each for each in vars(value).items() if each[0][:1] != "_" or callable(each[1]))]
    if inspect.isfunction(value):
        with suppress(ValueError):  # it refers to a variable that has no value yet
            return [value.__code__, value.__defaults__, value.__kwdefaults__, *inspect.getclosurevars(value)[:2]]
    return [type(value), *getattr(value, "__dict__", {}).items()]
