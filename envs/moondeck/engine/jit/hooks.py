"""Rules that the games of one family each supply in their own way."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar, cast, get_type_hints

import numpy as np

from moondeck.engine.checks import choice
from moondeck.engine.jit.compiler import RULES, dispatch_by_record, rule
from moondeck.engine.records import RECORDS, Record, view_class

F = TypeVar("F", bound=Callable[..., Any])


class _Hook:
    def __init__(self, declared: Callable[..., Any], required: bool) -> None:
        self.name, self.default = declared.__name__, None if required else rule(declared)
        self.record: type[Record] = next(iter(get_type_hints(declared).values()))
        self.supplied: dict[type, Callable[..., Any]] = {}
        self.by_view: dict[type, Callable[..., Any]] = {}  # what interpreted calls have looked up

    def inherited(self, record: type[Record]) -> Callable[..., Any] | None:
        return next((self.supplied[base] for base in record.__mro__ if base in self.supplied), self.default)

    def versions_for(self, dtypes: Iterable[np.dtype[Any]]) -> list[Callable[..., Any]]:
        records = (record for dtype in dtypes for record in RECORDS.get(dtype, ()) if issubclass(record, self.record))
        return [version for version in dict.fromkeys(map(self.inherited, records)) if version]

    def version_for(self, dtype: np.dtype[Any]) -> Callable[..., Any]:
        """Compiled code knows a record by its fields alone."""
        versions = self.versions_for([dtype])
        if len(versions) == 1:
            return versions[0]
        names = " and ".join(record.__name__ for record in RECORDS.get(dtype, ()))
        if versions:
            raise ValueError(f"{names} have the same fields and differ in the hook {self.name!r}: add a field to one")
        raise ValueError(f"no rule is supplied for the hook {self.name!r} on the record {names}")


HOOKS: dict[Callable[..., Any], _Hook] = {}


class Hooks:
    """The points at which shared rules call a rule that each game of a family supplies, as methods in a subclass.

    The record of a hook's first argument decides which game's rule runs, when compiling, so a hook costs nothing. A
    record that extends a game's record gets that game's rules, except those that are supplied for it.

    Example:
        >>> hooks = Hooks()
        >>> class Purse(Record):
        ...     coins: I8
        >>> @hooks.required
        ... def worth(purse: Purse) -> int:
        ...     raise NotImplementedError
        >>> class Chest(Purse):
        ...     gems: I8
        >>> @rule
        ... def worth_with_gems(chest: Chest) -> int:
        ...     return chest.coins + 10 * chest.gems
        >>> @hooks.optional
        ... def is_empty(purse: Purse) -> bool:
        ...     return worth(purse) == 0
        >>> hooks.supply(Chest, worth=worth_with_gems)
    """

    def __init__(self) -> None:
        self._hooks: dict[str, _Hook] = {}

    def required(self, declared: F) -> F:
        """Declare a hook that every game must supply. `declared` gives its name and arguments, and is never run."""
        return self._declare(declared, required=True)

    def optional(self, default: F) -> F:
        """Declare a hook whose rule is `default` in a game that supplies none. `default_of` gives that rule back."""
        return self._declare(default, required=False)

    def supply(self, *records: type[Record], **rules: Callable[..., Any]) -> None:
        """State all that one game supplies.

        Args:
            records: The game's own records, each of which extends one that hooks take first.
            rules: A rule for each required hook, and for any optional ones, by the hook's name.
        """
        for name, supplied in rules.items():
            hook = self._hooks[choice("hook", name, self._hooks)]
            owners = [record for record in records if issubclass(record, hook.record) and record is not hook.record]
            if not owners:
                raise ValueError(f"the hook {name!r} needs a record of the game's own that extends {hook.record}")
            if supplied not in RULES:
                raise ValueError(f"what is supplied for the hook {name!r} needs the decorator @rule")
            hook.supplied |= dict.fromkeys(owners, supplied)
            hook.by_view.clear()
        for hook in self._hooks.values():
            owners = [record for record in records if issubclass(record, hook.record)]
            if not all(hook.inherited(record) for record in owners or [hook.record]):
                raise ValueError(f"no rule is supplied for the hook {hook.name!r} on {records[0].__name__}")
            for record in owners:
                hook.version_for(record.dtype)

    def _declare(self, declared: F, required: bool) -> F:
        if declared.__name__ in self._hooks:
            raise ValueError(f"there is already a hook named {declared.__name__!r}")
        hook = self._hooks[declared.__name__] = _Hook(declared, required)

        @wraps(declared)
        def chosen(*args: Any) -> Any:
            if (view := type(args[0])) not in hook.by_view:
                dtype = next(dtype for dtype in RECORDS if view_class(dtype) is view)
                hook.by_view[view] = hook.version_for(dtype)
            return hook.by_view[view](*args)

        HOOKS[chosen] = hook
        dispatch_by_record(chosen, hook.version_for)
        return cast(F, chosen)


def require_rule(what: str, function: Callable[..., Any]) -> None:
    """Interpreted play would not notice, and Numba's message would point at our code."""
    if function not in RULES and function not in HOOKS:
        raise ValueError(f"{what} needs the decorator @rule")


def default_of(hook: F) -> F:
    """The rule that an optional hook was declared with, for a game's own rule to fall back on.

    Args:
        hook: A function decorated with `Hooks.optional`.

    Example:
        >>> @Hooks().optional
        ... def hand_size(core: Core) -> int:
        ...     return 5
        >>> usual_hand_size = default_of(hand_size)
    """
    if hook not in HOOKS or HOOKS[hook].default is None:
        raise ValueError(f"{hook.__name__} is not an optional hook")
    return cast(F, inspect.unwrap(hook))
