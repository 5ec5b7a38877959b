"""Reading a game's own data, and laying a pack over it."""

import difflib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from moondeck.authoring import brief, by_proper_name, folded, read_toml
from .catalog import Catalog
from .checking import check_cards, check_character, check_mission, within
from .entries import SECTIONS, Entry, one_line, table_of
from .tables import CHARACTERS, MISSIONS

MAX_NAME = 40
STANDALONE = "standalone"
C = TypeVar("C", bound=Catalog)
Sections = dict[str, dict[str, dict[str, Any]]]
_OWN: dict[type[Catalog], Any] = {}


@cache
def own_data(folder: Path) -> Sections:
    """A game's own entries, from its files in order of their names."""
    data: Sections = {}
    for path in sorted(folder.glob("*.toml")):
        for section, entries in read_toml(path).items():
            data.setdefault(section, {}).update(entries)
    return data


def own_catalog(kind: type[C]) -> C:
    if kind not in _OWN:
        _OWN[kind] = _catalog(kind, own_data(kind.DATA), "the game")
    catalog: C = _OWN[kind]
    return catalog


def catalog_with(kind: type[C], pack: Mapping[str, Any], label: str) -> C:
    """`label` names the pack in errors."""
    with within(label):
        if not pack:
            raise ValueError(f"it is empty. A pack has any of these sections: {', '.join(SECTIONS)}")
        sections = by_proper_name("section", pack, [*SECTIONS, *[STANDALONE] * kind.MAY_STAND_ALONE])
        if not isinstance(standalone := sections.pop(STANDALONE, False), bool):
            raise ValueError(f"{STANDALONE!r} is true or false, and stands above all tables, not {brief(standalone)}")
        if standalone:
            return _catalog(kind, _alone(kind, sections), label, standalone=True)
        return _catalog(kind, _overlaid(kind, own_data(kind.DATA), sections), label)


def _alone(kind: type[Catalog], pack: Mapping[str, Any]) -> Sections:
    """The card that a cured enemy becomes comes last, so that the pack's own are numbered from 0."""
    data = _overlaid(kind, {each: {} for each in SECTIONS} | {"cards": _cured(kind)}, pack)
    if lacking := [section for section in SECTIONS if not pack.get(section)]:
        raise ValueError(f"it is {STANDALONE}, so it needs {' and '.join(lacking)} of its own")
    data["cards"][kind.CURED] = data["cards"].pop(kind.CURED)
    return data


def _cured(kind: type[Catalog]) -> dict[str, dict[str, Any]]:
    return {kind.CURED: own_data(kind.DATA)["cards"][kind.CURED]}


def _overlaid(kind: type[Catalog], own: Sections, pack: Mapping[str, Any]) -> Sections:
    """An entry with a known name changes just the keys that it gives."""
    merged = {section: dict(own[section]) for section in SECTIONS}
    room = {"cards": kind.CARD_FACES, "enemies": kind.ENEMY_FACES, "characters": CHARACTERS, "missions": MISSIONS}
    for section, entries in pack.items():
        noun, model = SECTIONS[section], kind.MODELS[list(SECTIONS).index(section)]
        if not isinstance(entries, Mapping):
            raise ValueError(f'each {noun} is a table of its own, as in [{section}."Its Name"], not {brief(entries)}')
        known, seen = {folded(name): name for name in merged[section]}, set[str]()
        if (total := len(known.keys() | {folded(str(name)) for name in entries})) > (limit := room[section]):
            raise ValueError(f"with the game's own that makes {total} {section}, and the limit is {limit}")
        for given, keys in entries.items():
            name = known.get(folded(str(given))) or _new_name(kind, noun, given)
            if folded(name) in seen:
                raise ValueError(f"{noun} {name!r} is given twice")
            seen.add(folded(name))
            if not isinstance(keys, Mapping):
                raise ValueError(f"{noun} {name!r} should be a table of keys, not {brief(keys)}")
            with within(f"{noun} {name!r}"):
                changes = by_proper_name("key", keys, model.model_fields)
                if name not in merged[section]:
                    _require_whole(model, changes, name, own[section])
            merged[section][name] = merged[section].get(name, {}) | {"source": "designed"} | changes
    return merged


def _require_whole(model: type[Entry], keys: Mapping[str, Any], name: str, known: Iterable[str]) -> None:
    """A new entry that lacks a key may be a misspelt change to one of the game's own."""
    lacking = [key for key, field in model.model_fields.items() if field.is_required() and key not in keys]
    if lacking and (near := difflib.get_close_matches(name, list(known), n=1, cutoff=0.75)):
        raise ValueError(f"that name is new, and key {lacking[0]!r} is missing. Did you mean {near[0]!r}?")


def _new_name(kind: type[Catalog], noun: str, given: object) -> str:
    """Commas part the names in a list of them, and brackets what follows a name in an action's."""
    name = one_line(f"the name of a {noun}", str(given))
    if not 0 < len(name) <= MAX_NAME or set(name) & set(",()[]"):
        raise ValueError(f"{noun} {brief(given)}: a name has 1 to {MAX_NAME} characters, and no comma or bracket")
    if folded(name) in (kind.SELECTORS if noun == "card" else ("all",)):
        raise ValueError(f"{noun} {name!r}: that word is taken, as a type or an option's value. Choose another name")
    return name


def _catalog(kind: type[C], data: Sections, label: str, standalone: bool = False) -> C:
    parts: dict[str, Any] = {
        section: {name: table_of(model, f"{noun} {name!r}", keys) for name, keys in data[section].items()}
        for (section, noun), model in zip(SECTIONS.items(), kind.MODELS, strict=True)
    }
    catalog = kind(**parts, standalone=standalone)
    check_cards(catalog)
    for name in catalog.characters:
        with within(f"character {name!r}"):
            check_character(catalog, name)
    catalog.check()
    for name in catalog.missions:
        try:
            check_mission(catalog, name)
        except ValueError as error:
            if data["missions"][name] is not own_data(kind.DATA)["missions"].get(name):
                raise  # the pack wrote this mission, so the mistake is in the pack
            catalog.faults[name] = f"{label}: {error}"
    return catalog
