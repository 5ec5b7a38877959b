"""What the games' options have in common: choosing by name or by weight, and opening a pack."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from moondeck.authoring import Start, brief, choice, folded, read_pack
from .catalog import Catalog
from .holding_out import held_out
from .reading import C, catalog_with, own_catalog
from .weights import Weights, checked_weights, has_weights, typed_weights

ALL = "all"
Selection = str | list[str] | Weights


def selection(what: str, given: Any, names: Iterable[str]) -> Selection:
    """One name, all of them, or several: as a list, as a dict of weights, or as either in text with commas."""
    choices = [*names]
    if isinstance(given, Mapping):
        return checked_weights(what, given.items(), choices)
    if isinstance(given, str):
        if folded(given) == ALL:
            return ALL
        text = given.strip()
        braced = text.startswith("{") and text.endswith("}") and folded(text) not in map(folded, choices)
        if braced or "," in text or has_weights([text], choices):
            given = [part for part in (text[1:-1] if braced else text).split(",") if part.strip()]
    if not isinstance(given, list | tuple) and not (isinstance(given, np.ndarray) and given.ndim):
        return choice(what, brief(given) if type(given) is int else given, [*choices, ALL])
    if not 0 < len(given) <= len(choices):
        raise ValueError(f"a list of {what}s holds from 1 to {len(choices)} names, not {len(given)}")
    if has_weights(given, choices):
        return typed_weights(what, given, choices)
    chosen = [choice(what, brief(each) if type(each) is int else each, choices) for each in given]
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"{what} {max(chosen, key=chosen.count)!r} is given twice")
    return chosen


def listed(chosen: Selection, everything: Iterable[str]) -> list[str]:
    """The names that a game may be drawn from."""
    if isinstance(chosen, dict):
        return [name for name, weight in chosen.items() if weight]
    return list(everything) if chosen == ALL else [chosen] if isinstance(chosen, str) else chosen


def by_number(
    chosen: Selection, everything: Iterable[str], numbers: Mapping[str, int] | None = None
) -> dict[int, float]:
    """The weight of each, by its place in `everything` unless `numbers` says otherwise."""
    numbers = numbers or {name: number for number, name in enumerate(everything)}
    return {numbers[name]: chosen[name] if isinstance(chosen, dict) else 1 for name in listed(chosen, everything)}


def resolved(kind: type[C], given: dict[str, Any], chapters: Iterable[str] = ()) -> tuple[dict[str, Any], C]:
    """The options with their pack read and their selections checked, and the catalog that the pack makes."""
    values = dict(given)
    if given.get("pack") is None:
        catalog = own_catalog(kind)
    else:
        values["pack"], origin = read_pack(given["pack"])
        catalog = catalog_with(kind, values["pack"], origin)
    return with_selections(catalog, values, chapters), catalog


def with_selections(catalog: Catalog, given: dict[str, Any], chapters: Iterable[str] = ()) -> dict[str, Any]:
    choices = {"mission": [*catalog.missions, *chapters], "character": list(catalog.characters)}
    chosen = {key: selection(key, given[key], names) for key, names in choices.items() if key in given}
    return given | chosen | {"without": held_out(catalog, given.get("without"))}


class ChosenScenario(Start):
    """Each as the option of its name, for one game."""

    mission: Any = None
    character: Any = None
