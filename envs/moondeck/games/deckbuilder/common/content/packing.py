"""Laying a catalog out in the Tables record."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, NamedTuple

from moondeck.authoring import NOBODY, choice
from . import profiles, tables
from .catalog import Catalog, conditions, members, names_persons, type_bits
from .entries import GROUPS, CardEntry, MissionEntry
from .tables import Card, Character, Cost, Mission, Needs, Tables


def lay_in(t: Any, packer: Callable[[Any, Any], None], catalog: Catalog) -> None:
    """Fill new tables, all but `limits`. Packing is most of the work of loading a game, so recent results are kept."""
    limits, packed = bytes(raw(t.limits)), _packed(catalog)
    if not packed:
        packer(t, catalog)
        packed[:] = raw(t)
    raw(t)[:] = packed
    raw(t.limits)[:] = limits


def raw(record: Any) -> memoryview:
    """The bytes of a record, or of an array of them."""
    memory: memoryview = record._raw
    return memory


@lru_cache(maxsize=8)
def _packed(catalog: Catalog) -> bytearray:
    return bytearray()


class PackedCard(NamedTuple):
    entry: CardEntry  # which keeps its id from being used again
    parts: list[bytes]
    sorts: int


def pack_common(t: Tables, catalog: Catalog, known: dict[int, PackedCard] | None = None) -> None:
    """`known` keeps cards by the id of their entry, for packing many catalogs that share entries."""
    t.slot_count, t.cured_face = len(catalog.slots), catalog.faces[catalog.CURED]
    level_ones = sum(catalog.enemies[name].level == 1 for name in catalog.slots if name in catalog.enemies)
    known, sorts_of = {} if known is None else known, dict[str, int]()
    cards, card_profiles, card_powers, shares = t.cards, t.profiles, t.powers, t.shares
    for face, (name, entry) in enumerate(catalog.cards.items()):
        card, profile, powers = cards[face], card_profiles[face], card_powers[face]
        parts = raw(card), raw(profile), raw(powers)
        if packed := known.get(id(entry)):
            parts[0][:], parts[1][:], parts[2][:] = packed.parts
        else:
            _pack_card(card, entry)
            profiles.fill_profile(profile, entry, catalog.FIGHTING)
            profiles.write_shares(powers.amounts, profiles.powers(entry, catalog.FIGHTING))
            packed = known[id(entry)] = PackedCard(entry, [*map(bytes, parts)], _sorts_of(entry))
        card.prepare_with = catalog.faces[catalog.card(entry.prepare_with)] if entry.prepare_with else NOBODY
        shares[face], sorts_of[name] = 1 / max(entry.copies or level_ones, 1), packed.sorts
    for name, enemy in catalog.enemies.items():
        card = t.cards[catalog.faces[name]]
        card.level, card.size = enemy.level, enemy.size
        sorts_of[name] = 1 << tables.ENEMY | 1 << tables.OF_LEVEL + enemy.level - 1
    for number, name in enumerate(catalog.characters):
        _pack_character(t.characters[number], catalog, name)
    for number, mission in enumerate(catalog.missions.values()):
        _pack_set_up(t.missions[number], catalog, mission)
        _pack_goal(t.missions[number], catalog, mission, dict(sorts_of))


def hand_out_cards(t: Tables, catalog: Catalog, without: Collection[str]) -> None:
    """Say which slots each character plays with. A card that is held out keeps its slot, so no size changes."""
    for number, name in enumerate(catalog.characters):
        character = t.characters[number]
        character.cards = sum(1 << slot for slot, card in enumerate(catalog.kit(name)) if card not in without)
        character.deck, character.in_play = character.deck & character.cards, character.in_play & character.cards


def _pack_card(card: Card, entry: CardEntry) -> None:
    for key in ("retrieve", "prepare", "load", "saves", "destroyed_when_saved", "once_a_turn"):
        setattr(card, key, getattr(entry, key))
    card.ability_count, card.types = len(entry.abilities), type_bits(entry.types)
    for k, given in enumerate(entry.abilities):
        ability = card.abilities[k]
        ability.when, ability.needs = given.OCCASIONS[given.when], Needs[given.needs.upper()]
        ability.cost, ability.effect = Cost[given.cost.upper()], given.KINDS[given.effect]
        ability.amount, ability.per_person, ability.of = given.amount, given.per_person, type_bits(members(given.scope))
        ability.damages = given.effect in given.DAMAGING
        ability.aimed = given.effect in given.AIMED and given.when == "used" and "firearm" in entry.types


def _sorts_of(entry: CardEntry) -> int:
    facts = {
        tables.INSTANT: entry.is_instant,
        tables.PERSON: "person" in entry.types,
        tables.WEAPON: entry.type in GROUPS["weapon"],
        tables.FIREARM: "firearm" in entry.types,
        tables.TRAP: "trap" in entry.types,
        tables.VEHICLE: "vehicle" in entry.types,
        tables.MEDICAL: "medical" in entry.types,
        tables.SAVABLE: entry.saves > 0,
        tables.LOADABLE: entry.holds_ammo,
        **{tables.ACTING + ability.OCCASIONS[ability.when]: True for ability in entry.abilities},
    }
    return sum(1 << sort for sort, holds in facts.items() if holds)


def _pack_character(character: Character, catalog: Catalog, name: str) -> None:
    entry, kit, taken = catalog.characters[name], catalog.kit(name), 0
    for card in map(catalog.card, [entry.in_play, *entry.deck]):
        slot = kit.index(card)
        while taken >> slot & 1:
            slot = kit.index(card, slot + 1)
        taken |= 1 << slot
        character.in_play = character.in_play or taken
    character.deck = taken ^ character.in_play


def _pack_set_up(mission: Mission, catalog: Catalog, entry: MissionEntry) -> None:
    numbers = ("wave", "last_wave", "onslaught_wave", "enemies_in_deck", "pick_explored", "pick_weapons")
    for key in (*numbers, "saves_at_once", "saving_destroys_weapon", "saving_retrieves"):
        setattr(mission, key, getattr(entry, key))
    for key in ("without", "explored", "prepared", "turned"):
        if selectors := getattr(entry, key):
            setattr(mission, key, catalog.slots_of(catalog.selected(selectors)))
    for level in entry.enemies_in_area:
        mission.enemies_in_area[level - 1] += 1
    turned = {catalog.card(card): choice("enemy", enemy, catalog.enemies) for card, enemy in entry.turned.items()}
    places = {catalog.card(card): place for card, place in entry.placed.items()}
    faces, placed, face_of = mission.faces, mission.placed, catalog.faces
    for slot, name in enumerate(catalog.slots):
        faces[slot], placed[slot] = face_of[turned.get(name, name)], places.get(name, 0)


def _pack_goal(mission: Mission, catalog: Catalog, entry: MissionEntry, sorts_of: dict[str, int]) -> None:
    for name in catalog.selected(entry.banned):
        sorts_of[name] |= 1 << tables.BANNED
    for k, condition in enumerate(conditions(catalog, entry.goal)):
        term = mission.terms[k]
        term.measure, term.amount = condition.measure, condition.amount
        term.counts_character = names_persons(condition.of)
        mission.term_count = k + 1
        for name in condition.cards:
            sorts_of[name] |= 1 << tables.IN_TERM + k
    by_face = mission.sorts
    for name, bits in sorts_of.items():
        by_face[catalog.faces[name]] = bits
