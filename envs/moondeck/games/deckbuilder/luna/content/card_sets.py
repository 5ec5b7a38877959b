"""The option `card_sets`: which generated sets it means, and their catalogs and tables."""

import json
from collections.abc import Mapping, Sized
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.authoring import brief, choice, whole_number
from ...common.content import entries, packing
from ...common.content.options import with_selections
from ...common.content.reading import own_catalog
from . import LunaCard, LunaCatalog, LunaTables
from .generator import NOVEL_SPLIT, TRAINING, generated
from .generator.missions import SPARE_WAVES

HELD_OUT = ("validation", "test", NOVEL_SPLIT)
HELD_OUT_SETS, MAX_SETS, MAX_SEED = 500, 10_000, 2**63 - 1
KEPT = 3  # of the arrays of tables that were asked for last
CardSets = int | str
Packed = NDArray[np.uint8]  # a row for each set. NumPy asks for huge pages, without which a batch waits on memory.
_recent: dict[tuple[CardSets, bytes], Packed] = {}  # by the option and the limits, the newest last


def generate_pack(seed: int, split: str) -> dict[str, Any]:
    if (split := choice("split", split, [TRAINING, *HELD_OUT])) == TRAINING:
        return generated(split, whole_number("seed", seed, 0, MAX_SEED))
    return generated(split, whole_number(f"the seed of a {split} set", seed, 0, HELD_OUT_SETS - 1))


def resolved(given: dict[str, Any]) -> tuple[dict[str, Any], LunaCatalog]:
    """The options with `card_sets` checked, and the catalog of its first set."""
    sets = _checked(given["card_sets"])
    if given.get("pack") is not None:
        raise ValueError("options 'card_sets' and 'pack' both say which cards are played: leave one of them out")
    if (without := given.get("without")) is not None and not (isinstance(without, Sized) and len(without) == 0):
        raise ValueError("option 'without' names cards, and under 'card_sets' each set has its own: leave one out")
    if isinstance(offset := given.get("wave_offset"), int) and offset >= SPARE_WAVES:
        raise ValueError(
            f"option 'wave_offset' is at most {SPARE_WAVES - 1} under 'card_sets', or some missions are won at set-up"
        )
    catalog = catalog_of(sets, 0)
    try:
        return with_selections(catalog, given | {"card_sets": sets}), catalog
    except ValueError as error:
        raise ValueError(f"option 'card_sets' brings missions and characters of its own: {error}") from None


def _checked(given: Any) -> CardSets:
    if isinstance(given, str):
        try:
            return choice("split", given, HELD_OUT)
        except ValueError as error:
            raise ValueError(f"option 'card_sets' takes a number of training sets, or a split: {error}") from None
    if isinstance(given, bool) or not isinstance(given, int):
        raise ValueError(f"option 'card_sets' takes a number, or one of {', '.join(HELD_OUT)}, not {brief(given)}")
    return whole_number("option 'card_sets'", given, 1, MAX_SETS)


def count_of(sets: CardSets) -> int:
    return sets if isinstance(sets, int) else HELD_OUT_SETS


def split_of(sets: CardSets) -> str:
    return TRAINING if isinstance(sets, int) else sets


def catalog_of(sets: CardSets, number: int) -> LunaCatalog:
    return _recent_catalog(split_of(sets), number)


def _catalog(split: str, number: int) -> LunaCatalog:
    """It skips the checks across entries, which would take most of the time. The generator's tests make them."""
    pack, cured = generated(split, number), LunaCatalog.CURED
    return LunaCatalog(
        {name: _card(json.dumps(keys)) for name, keys in pack["cards"].items()}
        | {cured: own_catalog(LunaCatalog).cards[cured]},
        _entries(entries.EnemyEntry, pack["enemies"]),
        _entries(entries.CharacterEntry, pack["characters"]),
        _entries(entries.MissionEntry, pack["missions"]),
        standalone=True,
        card_set=(split, number),
    )


_recent_catalog = lru_cache(64)(_catalog)


@lru_cache(2**14)
def _card(keys: str) -> LunaCard:
    """Many sets have a card with the same keys, under other names."""
    return LunaCard.model_validate(json.loads(keys))


def _entries(model: type[entries.Model], given: Mapping[str, Any]) -> dict[str, entries.Model]:
    return {name: model.model_validate(keys) for name, keys in given.items()}


def tables_of(sets: CardSets, t: LunaTables) -> Packed:
    """A record for each set, with the limits of `t`. Games with the same sets and limits share the memory."""
    key = sets, bytes(packing.raw(t.limits))
    if (tables := _recent.pop(key, None)) is None:
        packed = next((each for (other, _), each in list(_recent.items()) if other == sets), None)
        tables = _packed(sets, type(t)) if packed is None else packed.copy()
        tables[:, : len(key[1])] = np.frombuffer(key[1], np.uint8)  # the record's first field
    _recent[key] = tables
    for old in list(_recent)[:-KEPT]:
        _recent.pop(old, None)
    return tables


def _packed(sets: CardSets, view: Any) -> Packed:
    tables, known = np.zeros((count_of(sets), LunaTables.dtype.itemsize), np.uint8), dict[int, packing.PackedCard]()
    for number in range(count_of(sets)):
        t, catalog = view(tables[number].data), _catalog(split_of(sets), number)
        packing.pack_common(t, catalog, known)
        packing.hand_out_cards(t, catalog, ())
        t.card_set = number
    return tables
