"""`@rule` and `@replaceable`. With `machine_code` and `kernel`, this is all that touches Numba's internals."""

import inspect
from collections.abc import Callable
from enum import IntEnum
from functools import cache, partial, wraps
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba as nb
from numba.core import compiler, config
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from moondeck.engine.machine_code import RuleCode, RuleCompiler
from moondeck.engine.records import Record, view_class

F = TypeVar("F", bound=Callable[..., Any])

_SCALARS: dict[Any, Any] = {int: nb.int64, bool: nb.boolean, float: nb.float64, type(None): nb.void}
_VERSIONS: dict[Any, dict[Any, Any]] = {}  # of each replaceable rule, by a record's view and by its Numba type
_RULES: set[Any] = set()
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
    library = RuleCode(context.codegen(), function.__name__)
    pipeline = RuleCompiler(context.typing_context, context, library, sig.args, sig.return_type, flags, {})
    return pipeline.compile_extra(function)


def _call(function: Any, inline: bool, context: Any, builder: Any, sig: Any, args: Any) -> Any:
    result = _compiled(function, inline, sig)
    context.add_linking_libs([result.library])
    return context.call_internal(builder, result.fndesc, sig, args)


def require_rule(what: str, function: Callable[..., Any]) -> None:
    """Interpreted play would not notice, and Numba's message would point at our code."""
    if inspect.unwrap(function) not in _RULES:
        raise ValueError(f"{what} needs the decorator @rule")


def _register(function: F, inline: bool) -> F:
    code = function.__code__
    for name in (*code.co_varnames[: code.co_argcount], "return"):
        if name not in function.__annotations__:
            raise ValueError(f"the rule {function.__qualname__} needs an annotation for {name!r}")
    _RULES.add(function)
    type_callable(function)(lambda _: wraps(function)(lambda *args, **named: _signature(function, args, named)))
    lower_builtin(function, nb.types.VarArg(nb.types.Any))(partial(_call, function, inline))
    return function
