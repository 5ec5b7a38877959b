"""Entry points from Python into rules."""

import hashlib
import pickle
from collections.abc import Callable, Collection
from types import FunctionType
from typing import Any

import numba as nb
import numpy as np
from numba.core import caching, compiler, config, serialize
from numba.core.runtime import rtsys

from moondeck.engine.jit import disk
from moondeck.engine.jit.arrays import Bundle
from moondeck.engine.jit.cache_key import reach_of
from moondeck.engine.jit.machine_code import KernelCompiler
from moondeck.engine.jit.units import BYTES_A_SECOND, COMPILING, Unit, announce, with_room
from moondeck.engine.records import view


def compiler_is_on() -> bool:
    """NUMBA_DISABLE_JIT=1 turns it off, and every game then runs as with `jit=False`."""
    return not config.DISABLE_JIT


def _renamed(function: Any, name: str) -> FunctionType:
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    copy.__qualname__ = name
    return copy


class _Entry(caching.NullCache):  # type: ignore[misc]
    """In place of Numba's cache, whose key misses edits in other files, and which imports all that it can compile."""

    def __init__(self, name: str) -> None:
        self.name = name

    def load_overload(self, sig: Any, context: Any) -> Any:
        rtsys.initialize(context)
        stored = disk.read(self.name)
        return stored and compiler.CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, sig: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:
            disk.write(self.name, serialize.dumps(result._reduce()))


class Kernel:
    """An entry point from Python into rules: `kernel.run(...)`, compiled on first use or interpreted.

    The first call fixes the argument types, and later calls skip Numba's type dispatch.
    So only arrays that the engine made or converted may be passed.
    It loads the units that it calls, but for the `optional` ones: those are for the callers that have it use them.
    """

    def __init__(self, function: Callable[..., Any], *, label: str, jit: bool, optional: Collection[Unit] = ()) -> None:
        self._function, self._label, self._optional = function, label, optional
        self.run: Callable[..., Any] = self._compile_and_run if jit else self._interpret

    def _interpret(self, *args: Any) -> Any:
        return self._function(*map(_interpreted, args))

    def _compile_and_run(self, *args: Any) -> Any:
        with COMPILING:  # several threads may come to a kernel's first run together
            if self.run == self._compile_and_run:
                self._compile(args)
        return self.run(*args)

    def _compile(self, args: tuple[Any, ...]) -> None:
        types, reach = tuple(map(nb.typeof, args)), reach_of([self._function], args)
        units = sorted((each for each in reach.units if each not in self._optional), key=lambda each: -each.reach.size)
        for unit in units:
            unit.expect()
        for unit in units[:1]:  # helpers may be at the others, until the kernel is compiled too
            unit.load()
        name = (
            f"{self._function.__name__.strip('<>')}_{hashlib.sha256(f'{reach.key} {types}'.encode()).hexdigest()[:20]}"
        )
        options = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "debug": False}
        self._dispatcher = nb.njit(_renamed(self._function, name), pipeline_class=KernelCompiler, **options)
        self._dispatcher._cache = _Entry(name)  # the dispatcher owns the machine code
        if disk.read(name):
            run = self._dispatcher.compile(types)
        else:
            with disk.turn(name):
                if reach.size > 2 * BYTES_A_SECOND and not disk.read(name):
                    announce(self._label, reach.size)
                run = with_room(lambda: self._dispatcher.compile(types))
        for unit in units:
            unit.load()
        self.run = run


def _interpreted(value: Any) -> Any:
    if isinstance(value, Bundle):
        return _interpreted(value.arrays)
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)(map(_interpreted, value))
    return view(value) if isinstance(value, np.ndarray) else value
