"""Checks on what users pass in. Each fault is one ValueError that names the cause and the valid choices."""

import difflib
import reprlib
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, Literal, TypeVar, get_args, get_origin

import numpy as np
import pydantic
from pydantic.fields import FieldInfo

M = TypeVar("M", bound=pydantic.BaseModel)


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        """Python refuses to write out an int of thousands of digits."""
        return super().repr_int(x, level) if x.bit_length() < 1000 else f"a number of {x.bit_length():,} bits"


_brief = _Brief()
_brief.maxstring = _brief.maxother = 80
_brief.maxlevel = 2


def brief(given: object) -> str:
    """The repr of `given`, cut short enough for a message.

    Example:
        >>> brief(list(range(1000)))
        '[0, 1, 2, 3, 4, 5, ...]'
    """
    return _brief.repr(given)


class IllegalActionError(ValueError):
    """An action that the rules do not allow now. The game is unchanged.

    Example:
        >>> state.apply("fly")
        Traceback (most recent call last):
        IllegalActionError: action 'fly' is not legal now. Choose from: ...
    """


def folded(name: str) -> str:
    """`name` in small letters and with single spaces, which is how names that users type are compared.

    Example:
        >>> folded(" Field  Lab")
        'field lab'
    """
    return " ".join(name.casefold().split())


def advice(given: object, choices: Iterable[str]) -> str:
    by_fold = {folded(name): name for name in choices}
    near = difflib.get_close_matches(folded(given[:100] if isinstance(given, str) else brief(given)), by_fold, n=1)
    guess = f"Did you mean {by_fold[near[0]]!r}? " if near else ""
    return f"{guess}Choose from: {', '.join(by_fold.values()) or '(none)'}"


def choice(what: str, given: object, choices: Iterable[str]) -> str:
    """The one of `choices` that `given` names, whatever its case and spacing. Else an error that calls it `what`.

    Example:
        >>> choice("card", "field lab", ["Civilian", "Field Lab"])
        'Field Lab'
    """
    names = list(choices)
    for name in names:
        if isinstance(given, str) and folded(given) == folded(name):
            return name
    raise ValueError(f"unknown {what} {brief(given)}. {advice(given, names)}")


def whole_number(what: str, given: object, low: int, high: int) -> int:
    """`given`, if it is a whole number from `low` to `high`. Else an error that calls it `what`.

    Example:
        >>> whole_number("copies", 3, 1, 9)
        3
    """
    if isinstance(given, bool) or not isinstance(given, Integral) or not low <= int(given) <= high:
        raise ValueError(f"{what} must be a whole number from {low:,} to {high:,}, not {brief(given)}")
    return int(given)


def flag(what: str, given: object) -> bool:
    if not isinstance(given, bool | np.bool_):
        raise ValueError(f"{what} must be True or False, not {brief(given)}")
    return bool(given)


class Checked(pydantic.BaseModel):
    """A strict, frozen Pydantic model, for values that a user gives. Build one with `validated`.

    Example:
        >>> class Card(Checked):
        ...     cost: int = 0
    """

    model_config = pydantic.ConfigDict(strict=True, frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def by_proper_name(what: str, given: Mapping[Any, Any], names: Iterable[str]) -> dict[str, Any]:
    """The dict `given`, with each key as the one of `names` that it stands for. An error calls a key `what`.

    Example:
        >>> by_proper_name("key", {"Cost": 2}, ["cost", "copies"])
        {'cost': 2}
    """
    names, values = list(names), dict[str, Any]()
    for key, value in given.items():
        name = choice(what, key, names)
        if name in values:
            raise ValueError(f"{what} {name!r} is given twice")
        values[name] = value
    return values


def validated(model: type[M], given: Mapping[Any, Any], what: str) -> M:
    """The dict `given` as the Pydantic `model`. A fault is one plain error, which calls a key `what`.

    Example:
        >>> validated(GameOptions, {"Reward": "Shaped"}, "option").reward
        'shaped'
    """
    values = by_proper_name(what, given, model.model_fields)
    for name, value in values.items():
        hint = model.model_fields[name].annotation
        if isinstance(value, np.generic):
            values[name] = value = value.item()
        if isinstance(value, float) and value.is_integer():  # as in 1e6
            values[name] = int(value)
        if (names := choices_of(hint)) and not (value is None and type(None) in get_args(hint)):
            values[name] = choice(name, value, names)
    try:
        return model.model_validate(values)
    except pydantic.ValidationError as error:
        raise ValueError(_explained(error.errors()[0], what, model)) from None


def choices_of(hint: Any) -> list[str]:
    if get_origin(hint) is Literal:
        return [name for name in get_args(hint) if isinstance(name, str)]
    return [name for part in get_args(hint) if get_origin(part) is Literal for name in choices_of(part)]


def _explained(fault: Mapping[str, Any], what: str, model: type[pydantic.BaseModel]) -> str:
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    name, allowed = str(fault["loc"][0]), _allowed(model.model_fields[fault["loc"][0]])
    if fault["type"] == "missing":
        return f"{what} {name!r} is missing{allowed}"
    part = " has an item that" if len(fault["loc"]) > 1 else ""
    return f"{what} {name!r}{part} {fault['msg'].removeprefix('Input ')}, not {brief(fault['input'])}{allowed}"


def _allowed(field: FieldInfo) -> str:
    if names := choices_of(field.annotation):
        return f". Choose from: {', '.join(names)}"
    bounds = [getattr(each, side) for side in ("ge", "le") for each in field.metadata if hasattr(each, side)]
    return f". It runs from {bounds[0]:,} to {bounds[1]:,}" if len(bounds) == 2 else ""
