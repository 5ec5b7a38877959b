"""Dispatch on the members of enums by name, checked on import, so that a new member cannot fall through unnoticed."""

import ast
import inspect
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import reduce
from typing import Any, TypeVar

from moondeck.engine.jit.compiler import rule

T = TypeVar("T")
Members = Iterable[IntEnum] | Callable[[int], bool]  # an enum, some members, or what `one_of` returned
_GROUPS: dict[Any, list[IntEnum]] = {}


def one_of(*members: IntEnum | Members) -> Callable[[int], bool]:
    """A rule that tells whether a value is one of these members, in a few instructions.

    Args:
        members: Members of enums, numbered from 0 to 127. Whole enums and other results of `one_of` may be among them.

    Example:
        >>> Suit = IntEnum("Suit", "HEARTS DIAMONDS CLUBS SPADES")
        >>> is_red = one_of(Suit.HEARTS, Suit.DIAMONDS)
        >>> is_red(Suit.HEARTS), is_red(Suit.SPADES)
        (True, False)
    """
    group = _members(members)
    if not all(0 <= member < 128 for member in group):
        raise ValueError("one_of takes members that are numbered from 0 to 127")
    low, high = (sum(-(2**63) if k == 63 else 1 << k for k in range(64) if first + k in group) for first in (0, 64))

    @rule
    def is_member(value: int) -> bool:
        return (0 <= value < 128) & ((low if value < 64 else high) >> (value & 63) & 1 != 0)

    @rule
    def is_low_member(value: int) -> bool:
        return (0 <= value < 64) & (low >> (value & 63) & 1 != 0)

    _GROUPS[test := is_member if high else is_low_member] = group
    return test


def partition(whole: Members, *groups: Members) -> None:
    """Refuse a member that is in none of the groups, or in two.

    Args:
        whole: An enum, some members, or a result of `one_of`.
        groups: Likewise.

    Example:
        >>> Suit = IntEnum("Suit", "HEARTS DIAMONDS CLUBS SPADES")
        >>> partition(Suit, one_of(Suit.HEARTS, Suit.DIAMONDS), one_of(Suit.CLUBS))
        Traceback (most recent call last):
        ValueError: the partition has no place for Suit.SPADES
    """
    _require_each_once("the partition", "place", _members([whole]), _members(groups))


def handles(*members: IntEnum | Members) -> Callable[[T], T]:
    """A decorator that refuses a function whose first `match` does not name each of these members exactly once.

    Neither `case _` nor a case with a guard counts. Applied to a dict, it checks the keys in the same way.

    Args:
        members: Enums, members, or results of `one_of`.

    Example:
        >>> Suit = IntEnum("Suit", "HEARTS DIAMONDS")
        >>> ICONS = handles(Suit)({Suit.HEARTS: "heart"})
        Traceback (most recent call last):
        ValueError: the dict has no key for Suit.DIAMONDS
    """

    def checked(handler: T) -> T:
        if isinstance(handler, Mapping):
            _require_each_once("the dict", "key", _members(members), list(handler))
        else:
            function = inspect.unwrap(handler)  # type: ignore[arg-type]
            _require_each_once(
                f"{function.__module__}.{function.__name__}", "case", _members(members), _cases(function)
            )
        return handler

    return checked


def _members(groups: Iterable[Any]) -> list[IntEnum]:
    found: list[IntEnum] = []
    for group in groups:
        if isinstance(group, IntEnum):
            found.append(group)
        else:
            found += _GROUPS[group] if inspect.isfunction(group) else _members(group)
    return found


def _cases(function: Any) -> list[Any]:
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    match = next((node for node in ast.walk(tree) if isinstance(node, ast.Match)), None)
    patterns = [node for case in (match.cases if match else []) if not case.guard for node in ast.walk(case.pattern)]
    names = [ast.unparse(node.value).split(".") for node in patterns if isinstance(node, ast.MatchValue)]
    return [reduce(getattr, path, function.__globals__[first]) for first, *path in names if path]


def _require_each_once(where: str, what: str, wanted: list[IntEnum], given: list[Any]) -> None:
    """Members of different enums may be mixed, but not if they share a number, which is all that rules see."""
    for member in wanted:
        if not any(member is each for each in given):
            raise ValueError(f"{where} has no {what} for {type(member).__name__}.{member.name}")
    for number, times in Counter(given).items():
        if times > 1:
            raise ValueError(f"{where} has more than one {what} for {number!r}")
