"""`@rule` and `Kernel`: the only code that touches Numba's internals.

Numba links, optimises and emits machine code for every function, together with everything it calls.
Rules skip those steps, which then happen once, in the kernel that uses them.
"""

import gc
import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import IntEnum
from functools import cache, partial, wraps
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba as nb
import numpy as np
from numba.core import caching, codegen, compiler, config
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import lower_builtin, type_callable

from moondeck.engine.records import Record, view, view_class

F = TypeVar("F", bound=Callable[..., Any])

_SCALARS: dict[Any, Any] = {int: nb.int64, bool: nb.boolean, float: nb.float64, type(None): nb.void}
_VERSIONS: dict[Any, dict[Any, Any]] = {}  # of each replaceable rule, by a record's view and by its Numba type
_record_type = cache(nb.from_dtype)  # slow for large records, and asked for on import


def rule(function: F) -> F:
    """Stays a plain function. Compiled callers get a version typed by its annotations."""
    return _register(function, inline=False)


def inlined_rule(function: F) -> F:
    """A rule whose arguments are too many to pass cheaply."""
    return _register(function, inline=True)


def replaceable(usual: F) -> F:
    """A rule that a game whose records extend these may play otherwise, as a subclass overrides a method.

    The record of the first argument decides, when compiling. So no game compiles or runs another's rules.
    """
    versions = _VERSIONS.setdefault(rule(usual), {})

    @wraps(usual)
    def chosen(*args: Any) -> Any:
        return versions.get(type(args[0]), usual)(*args)

    def signature(*args: Any) -> Any:
        return _signature(versions.get(args[0], usual), args, {})

    def call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return _call(versions.get(sig.args[0], usual), False, context, builder, sig, args)

    type_callable(chosen)(lambda _: wraps(usual)(signature))
    lower_builtin(chosen, nb.types.VarArg(nb.types.Any))(call)
    return cast(F, chosen)


def as_usual(replaced: F) -> F:
    """A replaceable rule as it was written, for its replacement to fall back on."""
    return cast(F, inspect.unwrap(replaced))


def replaces(replaced: Callable[..., Any]) -> Callable[[F], F]:
    """Holds wherever the first argument is the record that the new rule's annotation names."""

    def register(function: F) -> F:
        dtype = next(iter(get_type_hints(function).values())).dtype
        _VERSIONS[as_usual(replaced)] |= {view_class(dtype): function, _record_type(dtype): function}
        return rule(function)

    return register


class _RuleCode(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One rule alone: not linked with what it calls, nor optimised, nor emitted."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _KernelCode(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A kernel with every rule that it reaches. Those are made private, so that LLVM may change how they are called."""

    def finalize(self) -> None:
        reached = dict.fromkeys(self._linking_libraries)
        waiting = list(reached)
        while waiting:
            if isinstance(library := waiting.pop(), _RuleCode):
                waiting += [called for called in dict.fromkeys(library._linking_libraries) if called not in reached]
                reached |= dict.fromkeys(library._linking_libraries)
        entry_points = {function.name for function in self._final_module.functions if not function.is_declaration}
        for library in reached:
            code = library._final_module if isinstance(library, _RuleCode) else library._get_module_for_linking()
            self._final_module.link_in(code, preserve=True)
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in entry_points:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)
        self._finalize_final_module()


class _KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _KernelCode(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def _declared_type(hint: Any) -> Any:
    """Numba's type for an annotation, or None where the caller's type is taken (arrays, Any)."""
    if get_origin(hint) is tuple:
        return nb.types.BaseTuple.from_types([_declared_type(item) for item in get_args(hint)])
    if not inspect.isclass(hint):
        return None
    if issubclass(hint, tuple):
        items = [_declared_type(item) for item in get_type_hints(hint).values()]
        return None if None in items else nb.types.BaseTuple.from_types(items, hint)
    if issubclass(hint, Record):
        return _record_type(hint.dtype)
    return nb.int64 if issubclass(hint, IntEnum) else _SCALARS.get(hint)


def _renamed(function: Any, name: str) -> FunctionType:
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    copy.__qualname__ = name
    return copy


def _signature(function: Any, args: Any, named: Any) -> Any:
    """A record is taken as the caller has it, for it may extend the one that is declared."""
    declared = {name: _declared_type(hint) for name, hint in get_type_hints(function).items()}
    given = inspect.signature(function).bind(*args, **named).arguments
    kinds = (kind if isinstance(kind, nb.types.Record) else declared[name] or kind for name, kind in given.items())
    return declared["return"](*kinds)


@cache
def _compiled(function: Any, inline: bool, sig: Any) -> Any:
    context = cpu_target.target_context
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.forceinline, flags.boundscheck = False, inline, bool(config.BOUNDSCHECK)
    library = _RuleCode(context.codegen(), function.__name__)
    return compiler.compile_extra(
        context.typing_context, context, function, sig.args, sig.return_type, flags, {}, library
    )


def _call(function: Any, inline: bool, context: Any, builder: Any, sig: Any, args: Any) -> Any:
    result = _compiled(function, inline, sig)
    context.add_linking_libs([result.library])
    return context.call_internal(builder, result.fndesc, sig, args)


def _register(function: F, inline: bool) -> F:
    type_callable(function)(lambda _: wraps(function)(lambda *args, **named: _signature(function, args, named)))
    lower_builtin(function, nb.types.VarArg(nb.types.Any))(partial(_call, function, inline))
    return function


@cache
def _folder_digest(folder: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.rglob("*.py")))).hexdigest()


def source_digest(functions: Iterable[Callable[..., Any]]) -> str:
    """Changes with any source file of the engine, or in the folder of one of these functions."""
    folders = {Path(inspect.getfile(function)).parent for function in (rule, *functions)}
    return "".join(sorted(map(_folder_digest, folders)))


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
    """Compiling makes millions of objects and recurses deeply. Collecting and growing the stack took a third of it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return dispatcher.compile(types)
    finally:
        if collecting:
            gc.enable()


# Python keeps frames in small chunks, which it maps and unmaps as calls cross their ends. A huge frame gets a huge one.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**17)


class Kernel:
    """An entry point from Python into rules: `kernel.run(...)`, compiled on first use or interpreted.

    The first call fixes the argument types, and later calls skip Numba's type dispatch.
    So only arrays that the engine made or converted may be passed.
    """

    def __init__(self, function: Callable[..., Any], *, label: str, key: str, jit: bool) -> None:
        self._function, self._label, self._key = function, label, key
        self.run: Callable[..., Any] = self._compile_and_run if jit else self._interpret

    def _interpret(self, *args: Any) -> Any:
        return self._function(*map(_interpreted, args))

    def _compile_and_run(self, *args: Any) -> Any:
        types = tuple(map(nb.typeof, args))
        # Numba's own key misses edits in other files, and the bounds-check flag.
        machine = cpu_target.target_context.codegen().magic_tuple()
        facts = (self._label, self._key, str(types), bool(config.BOUNDSCHECK), machine, nb.__version__)
        digest = hashlib.sha256(repr(facts).encode()).hexdigest()[:20]
        source = _renamed(self._function, f"{self._function.__name__}_{digest}")
        dispatcher = nb.njit(source, nogil=True, _nrt=False, no_cfunc_wrapper=True, pipeline_class=_KernelCompiler)
        with suppress(RuntimeError):  # no folder can be written
            dispatcher._cache = _DiskCache(source)
        with nb.core.event.install_listener("numba:compile", _Notice(self._label, dispatcher)):
            self.run = _with_room(dispatcher, types)
        self._dispatcher = dispatcher  # owns the machine code
        return self.run(*args)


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
