"""Compilation units: some of a game's rules, compiled once to an object file that all of its kernels call."""

import ctypes
import gc
import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, wraps
from typing import Any, TypeVar, cast

import numba as nb
import numpy as np
from llvmlite import binding
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import lower_builtin, type_callable

from moondeck.engine.jit import disk, helpers
from moondeck.engine.jit.cache_key import Reach, reach_of
from moondeck.engine.jit.compiler import EXPORTS, RuleError, record_type, rule_error_in, signature_of, translated
from moondeck.engine.jit.intrinsics import native
from moondeck.engine.jit.machine_code import emitted, loaded
from moondeck.engine.jit.translation import call

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

COMPILING = threading.RLock()
BYTES_A_SECOND = 8000  # of bytecode that one core compiles
_EXPECTED: dict["Unit", None] = {}
_ANNOUNCED: set["Unit"] = set()


class Unit:
    """`recipe` is a function and its arguments, which give this unit in another process. Without one, none helps."""

    def __init__(self, game: str, part: str, recipe: tuple[Any, ...] | None = None) -> None:
        self.game, self.part, self.recipe = game, part, recipe
        self._takes: dict[Any, tuple[Any, ...]] = {}
        self._is_loaded = False

    def export(self, function: F, *takes: Any) -> F:
        """The same rule for kernels to call. Each of `takes` is `int`, a record, or for an array a list of its type."""
        index, self._takes[function] = len(self._takes), takes

        @wraps(function)
        def exported(*args: Any) -> Any:
            return function(*args)

        def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
            kind = context.call_conv.get_function_type(sig.return_type, sig.args).as_pointer()
            table = builder.module.globals.get(self.name) or cgutils.add_global_variable(
                builder.module, kind, self.name
            )
            address = builder.load(builder.gep(builder.bitcast(table, kind.as_pointer()), [cgutils.int32_t(index)]))
            with cgutils.if_unlikely(builder, cgutils.is_null(builder, address)):
                context.call_conv.return_user_exc(builder, RuntimeError, (f"the unit {self.part} is not loaded",))
            return call(context, builder, address, sig, args)

        EXPORTS[exported] = self
        type_callable(exported)(lambda _: wraps(function)(lambda *args: self._signature(function)))
        lower_builtin(exported, nb.types.VarArg(nb.types.Any))(emit)
        return cast(F, exported)

    def _signature(self, function: Any) -> Any:
        return signature_of(function, [*map(_type_of, self._takes[function])], {})

    @cached_property
    def reach(self) -> Reach:
        takes = [each[0] if isinstance(each, list) else each for kinds in self._takes.values() for each in kinds]
        dtypes = [each.dtype for each in takes if hasattr(each, "hints")]
        found = reach_of(self._takes, [np.zeros(0, dtype) for dtype in dtypes])
        signatures = [str(kind) for function in self._takes for kind in self._signature(function).args]
        return found._replace(key=hashlib.sha256(repr((found.key, signatures)).encode()).hexdigest())

    @cached_property
    def name(self) -> str:
        """Of its file, and of the table of its rules' addresses, through which kernels call them."""
        _table(name := f"{self.part}_{self.reach.key[:20]}", len(self._takes))
        return name

    @property
    def is_compiled(self) -> bool:
        return self._is_loaded or bool(_table(self.name, len(self._takes))[0] or disk.read(self.name))

    def expect(self) -> None:
        """It will soon be loaded, so if another unit has to be compiled first, other cores can compile this one."""
        if not self._is_loaded:
            _EXPECTED[self] = None

    def load(self) -> None:
        if self._is_loaded:
            return
        with COMPILING:
            table = _table(self.name, len(self._takes))
            if not table[0]:
                table[:] = loaded(disk.read(self.name) or self._awaited(), self._symbols())
            self._is_loaded = True
            _EXPECTED.pop(self, None)

    def first_address(self) -> int:
        """Of its first rule, for `call_heuristic`."""
        self.load()
        return int(_table(self.name, len(self._takes))[0])

    def compile_if_free(self) -> None:
        """To the disk alone, and only if no other process is at it."""
        with disk.turn(self.name, 0) as free:
            if free and not self.is_compiled:
                self._compiled()

    def _awaited(self) -> bytes:
        others = [each for each in _EXPECTED if each is not self and each.game == self.game and not each.is_compiled]
        with disk.turn(self.name, 0) as free:
            if free:
                return disk.read(self.name) or self._led(others)
        if self not in _ANNOUNCED:
            disk.tell_once(f"waiting for another process to compile {self.game}")
        for other in others if self in _ANNOUNCED else ():  # a helper has this one
            if not self.is_compiled:
                other.compile_if_free()
        with disk.turn(self.name):
            return disk.read(self.name) or self._compiled()

    def _led(self, others: list["Unit"]) -> bytes:
        if new := [each for each in (self, *others) if each not in _ANNOUNCED]:
            _ANNOUNCED.update(new)
            helping = helpers.start([each.recipe for each in new if each is not self and each.recipe])
            sizes = [each.reach.size for each in new]
            announce(f"{self.game} ({', '.join(each.part for each in new)})", max(*sizes, sum(sizes) // (1 + helping)))
        return self._compiled()

    def _compiled(self) -> bytes:
        def emit() -> tuple[bytes, bool]:
            rules = (translated(function, self._signature(function)) for function in self._takes)
            return emitted(dict(zip(self._symbols(), rules, strict=True)))

        code, portable = with_room(emit)
        if portable:
            disk.write(self.name, code)
        return code

    def _symbols(self) -> list[str]:
        return [f"{self.name}_{function.__name__}" for function in self._takes]


def _emit_call_heuristic(context: Any, builder: Any, kinds: Any, address: Any, *args: Any) -> Any:
    kind = context.call_conv.get_function_type(nb.int64, kinds[1:]).as_pointer()
    return call(context, builder, builder.inttoptr(address, kind), nb.int64(*kinds[1:]), args)


@native(nb.int64, _emit_call_heuristic)
def call_heuristic(choose: Any, s: Any, t: Any, moves: Any, rng: Any) -> int:
    """Compiled code has the rule's address, and interpreted code the rule itself."""
    return choose(s, t, moves, rng)  # type: ignore[no-any-return]


def _type_of(taken: Any) -> Any:
    if isinstance(taken, list):
        return nb.types.Array(_type_of(taken[0]), len(taken), "C")
    return record_type(taken.dtype if hasattr(taken, "hints") else np.dtype(taken))


@cache
def _table(name: str, size: int) -> Any:
    binding.add_symbol(name, ctypes.addressof(table := (ctypes.c_void_p * size)()))
    return table


def announce(what: str, size: int) -> None:
    seconds = 3 + size / BYTES_A_SECOND
    about = round(seconds) if seconds < 10 else 5 * round(seconds / 5)
    after = "later runs load it from disk" if disk.folder() else "set NUMBA_CACHE_DIR to a writable folder to keep it"
    disk.tell_once(f"compiling {what}, which takes about {about} seconds; {after}")


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Compiling makes millions of objects that stay alive, so collecting garbage meanwhile only costs time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def with_room(compile_: Callable[[], T]) -> T:
    try:
        with _without_collecting(), global_compiler_lock:
            return compile_()
    except Exception as error:
        if found := rule_error_in(error):
            raise RuleError(found) from found.__cause__
        raise


# Compiling recurses deeply. Python keeps frames in small chunks, which it maps and unmaps as calls cross their ends,
# and a huge frame gets a huge chunk.
with_room.__code__ = with_room.__code__.replace(co_stacksize=2**17)
