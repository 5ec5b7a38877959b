"""Reading a game's own data, laying a pack over it, and checking that the entries fit each other."""

import difflib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from moondeck.authoring import brief, by_proper_name, choice, folded, read_toml
from moondeck.games.deckbuilder.content.catalog import Catalog, names_persons
from moondeck.games.deckbuilder.content.entries import GROUPS, Entry, MissionEntry, one_line, table_of
from moondeck.games.deckbuilder.tables import HAND

DATA = Path(__file__).parents[1] / "data"
MAX_NAME = 40

C = TypeVar("C", bound=Catalog)
Sections = dict[str, dict[str, dict[str, Any]]]
_OWN: dict[type[Catalog], Any] = {}


@cache
def _own_data(game: str) -> Sections:
    """The files go in order of their names."""
    data: Sections = {}
    for path in sorted((DATA / game).glob("*.toml")):
        for section, entries in read_toml(path).items():
            data.setdefault(section, {}).update(entries)
    return data


def own_catalog(kind: type[C]) -> C:
    if kind not in _OWN:
        _OWN[kind] = _catalog(kind, _own_data(kind.FOLDER), "the game")
    catalog: C = _OWN[kind]
    return catalog


def catalog_with(kind: type[C], pack: Mapping[str, Any], label: str) -> C:
    """`label` names the pack in errors."""
    with within(label):
        if not pack:
            raise ValueError(f"it is empty. A pack has any of these sections: {', '.join(kind.SECTIONS)}")
        return _catalog(kind, _overlaid(kind, _own_data(kind.FOLDER), pack), label)


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def _overlaid(kind: type[Catalog], own: Sections, pack: Mapping[str, Any]) -> Sections:
    """An entry with a known name changes just the keys that it gives."""
    merged = {section: dict(own[section]) for section in kind.SECTIONS}
    for section, entries in by_proper_name("section", pack, kind.SECTIONS).items():
        noun, model = kind.SECTIONS[section]
        if not isinstance(entries, Mapping):
            raise ValueError(f'each {noun} is a table of its own, as in [{section}."Its Name"], not {brief(entries)}')
        known, seen = {folded(name): name for name in merged[section]}, set[str]()
        if (total := len(known.keys() | {folded(str(name)) for name in entries})) > (limit := kind.CAPACITY[section]):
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


def _catalog(kind: type[C], data: Sections, label: str) -> C:
    parts: dict[str, Any] = {
        section: {name: table_of(model, f"{noun} {name!r}", keys) for name, keys in data[section].items()}
        for section, (noun, model) in kind.SECTIONS.items()
    }
    catalog = kind(**parts)
    _check_cards(catalog)
    for name in catalog.characters:
        with within(f"character {name!r}"):
            _check_character(catalog, name)
    catalog.check()
    for name in catalog.missions:
        try:
            _check_mission(catalog, name)
        except ValueError as error:
            if data["missions"][name] is not _own_data(kind.FOLDER)["missions"].get(name):
                raise  # the pack wrote this mission, so the mistake is in the pack
            catalog.faults[name] = f"{label}: {error}"
    return catalog


def _check_mission(catalog: Catalog, name: str) -> None:
    mission = catalog.missions[name]
    with within(f"mission {name!r}"):
        _check_set_up(catalog, mission)
        with within("key 'goal'"):
            check_goal(catalog, mission, usable(catalog, mission, catalog.slots))
        catalog.check_mission(name)


def _check_cards(catalog: Catalog) -> None:
    if len(catalog.slots) > catalog.MAX_SLOTS:
        raise ValueError(
            f"with the game's own that makes {len(catalog.slots)} cards, enemies and copies included, and the limit "
            f"is {catalog.MAX_SLOTS}: take some out with copies = 0"
        )
    if (enemies := sum(name in catalog.enemies for name in catalog.slots)) > catalog.MAX_ENEMIES:
        raise ValueError(
            f"with the game's own that makes {enemies} enemy cards, and the limit is {catalog.MAX_ENEMIES}"
        )
    for name in catalog.enemies:
        if folded(name) in map(folded, catalog.cards):
            raise ValueError(f"{name!r} names both a card and an enemy")
    if (cured := catalog.cards[catalog.CURED]).copies or cured.type != "person" or cured.abilities:
        raise ValueError(
            f"card {catalog.CURED!r} is what a cured enemy becomes: it stays a person with no copies or abilities"
        )
    for name, card in catalog.cards.items():
        if card.prepare_with:
            with within(f"card {name!r}: key 'prepare_with'"):
                catalog.card(card.prepare_with)


def _check_character(catalog: Catalog, name: str) -> None:
    character, taken = catalog.characters[name], Counter[str]()
    for key, names in (("in_play", [character.in_play]), ("deck", character.deck)):
        with within(f"key {key!r}"):
            for card in map(catalog.card, names):
                taken[card] += 1
                if taken[card] > (copies := catalog.cards[card].copies):
                    raise ValueError(f"it takes {taken[card]} of {card!r}, and that card has copies = {copies}")
    if "maneuver" in (first := catalog.cards[catalog.card(character.in_play)]).types:
        raise ValueError(f"key 'in_play' names {character.in_play!r}, and {first.a_type} is never in play")
    if len(character.deck) < HAND:
        raise ValueError(f"key 'deck' needs at least {HAND} cards, not {len(character.deck)}")


def _check_set_up(catalog: Catalog, mission: MissionEntry) -> None:
    chosen = {}
    for key in ("without", "explored", "prepared", "banned", "placed", "turned"):
        with within(f"key {key!r}"):
            given = list(getattr(mission, key))
            chosen[key] = catalog.selected(map(catalog.card, given) if key in ("placed", "turned") else given)
    with within("key 'turned'"):
        for enemy in mission.turned.values():
            choice("enemy", enemy, catalog.enemies)
    for name, times in Counter(name for key in chosen if key != "banned" for name in chosen[key]).items():
        if times > 1:
            keys = " and ".join(repr(key) for key in chosen if name in chosen[key] and key != "banned")
            raise ValueError(f"keys {keys} both say where {name!r} starts")
    places = [place for name, place in mission.placed.items() for _ in range(catalog.cards[catalog.card(name)].copies)]
    if len(set(places)) < len(places):
        raise ValueError("key 'placed' puts two cards, or copies of one, in the same place")
    prepared = [name for name in catalog.slots if name in chosen["prepared"]]
    if _most_prepared(catalog, prepared) < len(prepared):
        raise ValueError("key 'prepared' may name at most two weapons and one vehicle, and no maneuver")
    _check_numbers(catalog, mission, chosen)


def _most_prepared(catalog: Catalog, cards: list[str]) -> int:
    """How many of these physical cards can be prepared at once."""
    types = Counter(each for name in cards for each in catalog.cards[name].types)
    weapons = sum(types[each] for each in GROUPS["weapon"])
    return len(cards) - types["maneuver"] - max(types["vehicle"] - 1, 0) - max(weapons - 2, 0)


def _check_numbers(catalog: Catalog, mission: MissionEntry, chosen: dict[str, list[str]]) -> None:
    levels = Counter(catalog.enemies[name].level for name in catalog.slots if name in catalog.enemies)
    for level, wanted in Counter(mission.enemies_in_area).items():
        if wanted > levels[level]:
            raise ValueError(f"key 'enemies_in_area' takes {wanted} of level {level}, and there are {levels[level]}")
    if mission.enemies_in_deck > (left := levels.total() - len(mission.enemies_in_area)):
        raise ValueError(f"key 'enemies_in_deck' takes {mission.enemies_in_deck}, and there are {left} to take")
    if (enemies := levels.total() + catalog.slots_of(chosen["turned"]).bit_count()) > catalog.MAX_ENEMIES:
        raise ValueError(f"key 'turned' makes {enemies} enemy cards, and the limit is {catalog.MAX_ENEMIES}")
    gone = {*chosen["without"], *chosen["prepared"]}
    for name, character in catalog.characters.items():
        if sum(catalog.card(card) not in gone for card in character.deck) < HAND:
            raise ValueError(f"keys 'without' and 'prepared' leave {name!r} a deck of fewer than {HAND} cards")


def usable(catalog: Catalog, mission: MissionEntry, cards: Iterable[str]) -> list[str]:
    """The player cards among these that can come into play in this mission."""
    out = catalog.selected([*mission.without, *mission.turned])
    out += [name for name in catalog.selected(mission.banned) if name not in catalog.selected(mission.prepared)]
    return [name for name in cards if name in catalog.cards and name not in out]


def check_goal(catalog: Catalog, mission: MissionEntry, at_hand: list[str]) -> None:
    """A goal that names cards which can never be in play is refused."""
    for term in mission.goal.prepared:
        wanted = catalog.selected(term.of) if term.of else at_hand
        most = _most_prepared(catalog, [name for name in at_hand if name in wanted]) + names_persons(term.of)
        if term.count > most:
            of = ", ".join(term.of) or "any card"
            raise ValueError(f"it wants {term.count} prepared of {of}, and this mission has {most} at most")
    if mission.goal.rescued:
        savable = [name for name in at_hand if catalog.cards[name].saves]
        choice("card to be rescued", mission.goal.rescued, savable)
