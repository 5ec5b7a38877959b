"""Entry points from Python into rules, and their cache on disk."""

import gc
import hashlib
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import FunctionType
from typing import Any

import numba as nb
import numpy as np
from numba.core import caching, config
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from moondeck.engine.jit.cache_key import cache_key
from moondeck.engine.jit.compiler import RuleError, rule_error_in
from moondeck.engine.jit.machine_code import KernelCompiler
from moondeck.engine.records import view

_COMPILING = threading.RLock()


def compiler_is_on() -> bool:
    """NUMBA_DISABLE_JIT=1 turns it off, and every game then runs as with `jit=False`."""
    return not config.DISABLE_JIT


def _renamed(function: Any, name: str) -> FunctionType:
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    copy.__qualname__ = name
    return copy


class _DiskCache(caching.FunctionCache):  # type: ignore[misc]
    """One entry per file, with the whole key in the file's name, so racing writers write the same thing."""

    def _index_key(self, sig: Any, codegen: Any) -> str:
        return "only"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's own method first imports all that it can compile, SciPy too. Machine code needs only the runtime.
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full disk costs only the next start's time
            super().save_overload(sig, data)


@cache
def _announce(label: str, cached: bool) -> None:
    after = "later runs load it from disk" if cached else "set NUMBA_CACHE_DIR to a writable folder to keep it"
    print(f"moondeck: compiling {label}, which takes some seconds; {after}", file=sys.stderr)


def _with_room(dispatcher: Any, types: tuple[Any, ...]) -> Any:
    """Compiling makes millions of objects that stay alive, so collecting garbage meanwhile only costs time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return dispatcher.compile(types)
    except Exception as error:
        if found := rule_error_in(error):
            raise RuleError(found) from found.__cause__
        raise
    finally:
        if collecting:
            gc.enable()


# Compiling recurses deeply. Python keeps frames in small chunks, which it maps and unmaps as calls cross their ends,
# and a huge frame gets a huge chunk.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**17)


class Kernel:
    """An entry point from Python into rules: `kernel.run(...)`, compiled on first use or interpreted.

    The first call fixes the argument types, and later calls skip Numba's type dispatch.
    So only arrays that the engine made or converted may be passed.
    """

    def __init__(self, function: Callable[..., Any], *, label: str, jit: bool) -> None:
        self._function, self._label = function, label
        self.run: Callable[..., Any] = self._compile_and_run if jit else self._interpret

    def _interpret(self, *args: Any) -> Any:
        return self._function(*map(_interpreted, args))

    def _compile_and_run(self, *args: Any) -> Any:
        with _COMPILING:  # several threads may come to a kernel's first run together
            if self.run == self._compile_and_run:
                self._compile(args)
        return self.run(*args)

    def _compile(self, args: tuple[Any, ...]) -> None:
        types = tuple(map(nb.typeof, args))
        # Numba's own key misses edits in other files, and the bounds-check flag.
        machine = cpu_target.target_context.codegen().magic_tuple()
        facts = (cache_key(self._function, args), str(types), bool(config.BOUNDSCHECK), machine, nb.__version__)
        digest = hashlib.sha256(repr(facts).encode()).hexdigest()[:20]
        source = _renamed(self._function, f"{self._function.__name__}_{digest}")
        dispatcher = nb.njit(source, nogil=True, _nrt=False, no_cfunc_wrapper=True, pipeline_class=KernelCompiler)
        with suppress(RuntimeError):  # no folder can be written
            dispatcher._cache = _DiskCache(source)
        with nb.core.event.install_listener("numba:compile", _Notice(self._label, dispatcher)):
            self.run = _with_room(dispatcher, types)
        self._dispatcher = dispatcher  # owns the machine code


class _Notice(nb.core.event.Listener):  # type: ignore[misc]
    def __init__(self, label: str, dispatcher: Any) -> None:
        self.label, self.cached = label, isinstance(dispatcher._cache, _DiskCache)

    def on_start(self, event: Any) -> None:
        _announce(self.label, self.cached)

    def on_end(self, event: Any) -> None:
        pass


def _interpreted(value: Any) -> Any:
    if isinstance(value, tuple):
        return type(value)(*map(_interpreted, value))
    return view(value) if isinstance(value, np.ndarray) else value
