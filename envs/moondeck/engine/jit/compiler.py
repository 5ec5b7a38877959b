"""`@rule`: a plain function that compiled code can call too."""

import inspect
import re
from collections.abc import Callable
from enum import IntEnum
from functools import cache, partial, wraps
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numba as nb
from numba.core import compiler, config
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from moondeck.engine.jit.machine_code import RuleCode
from moondeck.engine.jit.translation import RuleCompiler, call
from moondeck.engine.records import RECORDS, Record

F = TypeVar("F", bound=Callable[..., Any])

_SCALARS: dict[Any, Any] = {int: nb.int64, bool: nb.boolean, float: nb.float64, type(None): nb.void}
RULES: dict[Any, bool] = {}  # with whether each is always inlined
EXPORTS: dict[Any, Any] = {}  # rules that are compiled apart from their callers, each with its Unit
_COLOURS = re.compile(r"\x1b\[\d*m")
record_type = cache(nb.from_dtype)  # slow for large records, and asked for on import


def rule(function: F) -> F:
    """Mark a function as one that is compiled with the game. From Python it stays a plain function.

    Args:
        function: It annotates every argument and its result, calls only rules, and allocates nothing.

    Example:
        >>> @rule
        ... def next_seat(seat: int, players: int) -> int:
        ...     return (seat + 1) % players
        >>> next_seat(2, 3)
        0
    """
    return _register(function, inline=False)


def inlined_rule(function: F) -> F:
    """A rule that is always compiled into its callers."""
    return _register(function, inline=True)


def dispatch_by_record(function: Any, version_for: Callable[[Any], Any]) -> None:
    """Compiled calls of `function` go to the rule that `version_for` gives for the dtype of their first argument."""

    def version(record: Any) -> Any:
        return version_for(
            next(dtype for dtype in RECORDS if dtype.itemsize == record.size and record_type(dtype) == record)
        )

    type_callable(function)(lambda _: wraps(function)(lambda *args: signature_of(version(args[0]), args, {})))
    lower_builtin(function, nb.types.VarArg(nb.types.Any))(
        lambda context, builder, sig, args: emit_call(version(sig.args[0]), context, builder, sig, args)
    )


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
        return record_type(hint.dtype)
    return nb.int64 if issubclass(hint, IntEnum) else _SCALARS.get(hint)


def signature_of(function: Any, args: Any, named: Any) -> Any:
    """A record is taken as the caller has it, for it may extend the one that is declared."""
    hinted = {name: _declared_type(hint) for name, hint in get_type_hints(function).items()}
    given = inspect.signature(function).bind(*args, **named).arguments
    kinds = (kind if isinstance(kind, nb.types.Record) else hinted[name] or kind for name, kind in given.items())
    return hinted["return"](*kinds)


@cache
def translated(function: Any, sig: Any) -> Any:
    context = cpu_target.target_context
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.forceinline, flags.boundscheck = False, RULES[function], bool(config.BOUNDSCHECK)
    flags.debuginfo = flags.dbg_directives_only = bool(config.DEBUGINFO_DEFAULT)  # line numbers, for a profiler
    library = RuleCode(context.codegen(), function.__name__)
    pipeline = RuleCompiler(context.typing_context, context, library, sig.args, sig.return_type, flags, {})
    try:
        return pipeline.compile_extra(function)
    except Exception as error:
        raise rule_error_in(error) or _explained(function, error) from error


class RuleError(ValueError):
    """A rule that does not compile."""


def rule_error_in(error: BaseException | None) -> RuleError | None:
    """Numba wraps the error of a rule that is called in one of its own, for each caller."""
    if error is None or isinstance(error, RuleError):
        return error
    return rule_error_in(error.__cause__ or error.__context__)


def _explained(function: Any, error: Exception) -> RuleError:
    words, code = _COLOURS.sub("", str(error)), function.__code__
    lines = re.findall(rf"{re.escape(Path(code.co_filename).name)}(?:\", line | \()(\d+)", words)
    said = next((line for line in words.splitlines() if line.strip() and not line.startswith("Failed in")), repr(error))
    if named := re.search(r"Untyped global name '(\w+)'.*<class 'function'>", words):
        said = f"it calls {named[1]}, which needs the decorator @rule, or else to be called outside, for a constant"
    elif "NRT required" in words:
        said = "it makes a list, an array or a string, and a rule may allocate nothing"
    where = f"{code.co_filename}, line {lines[0] if lines else code.co_firstlineno}"
    return RuleError(f"the rule {function.__name__} does not compile ({where}): {said.strip()}")


def emit_call(function: Any, context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return call(context, builder, declared(function, context, builder.module, sig), sig, args)


def declared(function: Any, context: Any, module: Any, sig: Any) -> Any:
    """A rule as a function that this module can call."""
    result = translated(function, sig)
    context.add_linking_libs([result.library])
    return context.declare_function(module, result.fndesc)


def _register(function: F, inline: bool) -> F:
    code = function.__code__
    for name in (*code.co_varnames[: code.co_argcount], "return"):
        if name not in function.__annotations__:
            raise ValueError(f"the rule {function.__qualname__} needs an annotation for {name!r}")
    RULES[function] = inline
    type_callable(function)(lambda _: wraps(function)(lambda *args, **named: signature_of(function, args, named)))
    lower_builtin(function, nb.types.VarArg(nb.types.Any))(partial(emit_call, function))
    return function
