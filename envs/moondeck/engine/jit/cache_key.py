"""The key under which machine code is kept on disk.

It is a digest of all that a kernel or a unit can reach: each rule's bytecode and annotations, and the value of each
constant that they read. So it does not matter in which file, folder or package an edit is made, or whether a constant
comes from a data file. An edit to words, pictures or comments compiles nothing.
"""

import hashlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, get_type_hints

import numba as nb
import numpy as np
from numba.core import config
from numba.core.registry import cpu_target

from moondeck.engine.jit.arrays import Bundle
from moondeck.engine.jit.compiler import EXPORTS, RULES
from moondeck.engine.jit.hooks import HOOKS
from moondeck.engine.records import Record, dtypes_within

_LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy"}  # whose versions are in the key, in place of their code


class Reach(NamedTuple):
    key: str
    units: list[Any]  # whose rules are called
    size: int  # bytes of bytecode, without those


def reach_of(functions: Iterable[Callable[..., Any]], arguments: Iterable[Any]) -> Reach:
    """The records among the arguments decide which versions of hooks count."""
    records = [inner for dtype in dict.fromkeys(_dtypes(arguments)) for inner in dtypes_within(dtype)]
    waiting: list[Any] = list(functions)
    digest, reached = hashlib.sha256(_compiler_digest()), {function: k for k, function in enumerate(waiting)}
    for function in waiting:
        facts, called = _facts(function, records)
        for callee in called:
            if callee not in reached:
                reached[callee] = len(reached)
                waiting.append(callee)
        digest.update(repr((facts, [reached[callee] for callee in called])).encode())
    units = list(dict.fromkeys(EXPORTS[function] for function in waiting if function in EXPORTS))
    return Reach(digest.hexdigest(), units, sum(len(each.__code__.co_code) for each in waiting if each in RULES))


def _facts(function: Any, records: list[np.dtype[Any]]) -> tuple[str, list[Any]]:
    if function in EXPORTS:
        return f"{EXPORTS[function].name} {function.__name__}", []
    return ("hook", HOOKS[function].versions_for(records)) if function in HOOKS else _read(function)


@cache
def _compiler_digest() -> bytes:
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    versions, flags = (sys.version, np.__version__, nb.__version__), (config.BOUNDSCHECK, config.DEBUGINFO_DEFAULT)
    machine = cpu_target.target_context.codegen().magic_tuple()
    return hashlib.sha256(sources + repr((versions, [*map(bool, flags)], machine)).encode()).digest()


def _dtypes(arguments: Iterable[Any]) -> Iterator[np.dtype[Any]]:
    for argument in arguments:
        if isinstance(argument, tuple | Bundle):
            yield from _dtypes(argument if isinstance(argument, tuple) else argument.arrays)
        elif isinstance(argument, np.ndarray):
            yield argument.dtype


@cache
def _read(function: Any) -> tuple[str, list[Any]]:
    """A digest of what a function is made of, and the functions that it names, in order."""
    called: list[Any] = []
    names = _names(function.__code__)
    constants = [function.__globals__[name] for name in names if name in function.__globals__]
    constants += [cell.cell_contents for cell in function.__closure__ or ()]
    constants += [function.__defaults__, *function.__annotations__.values()]
    facts = [
        _code(function.__code__, function.__doc__),
        RULES.get(function),
        [_value(each, names, called) for each in constants],
    ]
    facts.append(function.__module__)  # Numba imports it by name when it loads the code
    if function not in RULES and function.__closure__ is None:
        facts.append(_source_beside(function))
    return hashlib.sha256(repr(facts).encode()).hexdigest(), called


def _source_beside(function: FunctionType) -> str:
    """A function that is no rule may be compiled from an `@overload`, which is likely to be in its file."""
    path = Path(function.__code__.co_filename)
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""


@cache
def _names(code: CodeType) -> tuple[str, ...]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return tuple(dict.fromkeys((*code.co_names, *inner)))


def _code(code: CodeType, docstring: str | None = None) -> Any:
    constants = [_value(each, (), []) for each in code.co_consts if each is None or each is not docstring]
    return code.co_code, code.co_names, code.co_varnames, code.co_argcount, code.co_exceptiontable, constants


def _value(value: Any, names: tuple[str, ...], called: list[Any], within: tuple[ModuleType, ...] = ()) -> Any:
    """Plain data that differs whenever the value does. `names` are the attributes that may be read of it."""
    if value is None or isinstance(value, int | float | str | bytes | np.generic):
        return repr(value)
    if isinstance(value, CodeType):
        return _code(value)
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), [_value(item, names, called, within) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    if isinstance(value, np.ndarray):
        return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, type):
        return _class(value)
    value = getattr(value, "py_func", value)  # of a user's own @njit
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    if isinstance(home, str) and home.partition(".")[0] in _LIBRARIES and hasattr(value, "__qualname__"):
        return home, value.__qualname__, str(getattr(value, "__args__", ""))
    if isinstance(value, FunctionType):
        called.append(value)
        return "function"
    if isinstance(value, ModuleType) and value.__name__.partition(".")[0] not in _LIBRARIES:
        if value in within:
            return "module"
        return [_value(vars(value)[name], names, called, (*within, value)) for name in names if name in vars(value)]
    return value.__name__ if isinstance(value, ModuleType) else re.sub(" at 0x[0-9a-f]+", "", repr(value))


@cache
def _class(kind: type) -> Any:
    if issubclass(kind, Enum):
        return hashlib.sha256(repr(kind.__members__).encode()).hexdigest()
    if issubclass(kind, Record):
        return hashlib.sha256(str(kind.dtype).encode()).hexdigest()
    if issubclass(kind, tuple):
        hints = [(name, _value(hint, (), [])) for name, hint in get_type_hints(kind).items()]
        return getattr(kind, "_fields", None), hints, repr(getattr(kind, "_field_defaults", None))
    return kind.__qualname__
