"""What the games' options have in common: choosing by name, and opening a pack."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from moondeck.authoring import Start, brief, choice, folded, read_pack
from .reading import C, catalog_with, own_catalog

ALL = "all"


def selection(what: str, given: Any, names: Iterable[str]) -> str | list[str]:
    """One name, all of them, or several: as a list, or as text with commas."""
    if isinstance(given, str) and folded(given) == ALL:
        return ALL
    if isinstance(given, str) and "," in given:
        given = [part for part in given.split(",") if part.strip()]
    choices = [*names]
    if not isinstance(given, list | tuple | np.ndarray):
        return choice(what, brief(given) if type(given) is int else given, [*choices, ALL])
    if not 0 < len(given) <= len(choices):
        raise ValueError(f"a list of {what}s holds from 1 to {len(choices)} names, not {len(given)}")
    chosen = [choice(what, brief(each) if type(each) is int else each, choices) for each in given]
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"{what} {max(chosen, key=chosen.count)!r} is given twice")
    return chosen


def listed(chosen: str | list[str], everything: Iterable[str]) -> list[str]:
    """The names that a selection stands for."""
    return list(everything) if chosen == ALL else [chosen] if isinstance(chosen, str) else chosen


def resolved(kind: type[C], given: dict[str, Any], chapters: Iterable[str] = ()) -> tuple[dict[str, Any], C]:
    """The options with their pack read and their selections checked, and the catalog that the pack makes."""
    values = dict(given)
    if given.get("pack") is None:
        catalog = own_catalog(kind)
    else:
        values["pack"], origin = read_pack(given["pack"])
        catalog = catalog_with(kind, values["pack"], origin)
    for key, names in (("mission", [*catalog.missions, *chapters]), ("character", list(catalog.characters))):
        if key in given:
            values[key] = selection(key, given[key], names)
    return values, catalog


class ChosenScenario(Start):
    """Each as the option of its name, for one game."""

    mission: Any = None
    character: Any = None
