"""Laying out what the common packing leaves."""

from collections import Counter

from moondeck.authoring import NOBODY
from ...common.content.catalog import conditions, members, type_bits
from ...common.content.entries import LASTING, CardEntry
from ...common.content.packing import pack_common
from ...common.content.profiles import amount_of, amounts, write_shares
from ...common.content.tables import SAVABLE
from . import tables
from .catalog import ColdCatalog
from .entries import KIND_NAMED, SERVING, ColdMissionEntry, ZombieEntry

_COPIED = (
    *("expansion", "per_player", "rest_in_area", "reversed_pile", "single_pass", "area_keeps", "retrieves_to_hand"),
    *("retrieve_surcharge", "one_card_per_save", "biting_cold", "blizzard", "giving"),
)


def more_traits(card: CardEntry) -> dict[str, float]:
    """What a card is and does, beyond its common traits."""
    return {
        **{name: name in card.types for name in ("animal", "armor", "melee", "thrown", "training")},
        **amounts(card.abilities, {"delay": 2, "draw": 2, "take_top": 2, "search": 1, "recall": 1, "wound_space": 1}),
        "removes without killing": any(each.effect.startswith("remove") for each in card.abilities),
        "when using": any(each.when == "using" for each in card.abilities),
    }


def gear(card: CardEntry) -> dict[str, float]:
    """Like a card's powers, these are summed over a place."""
    counted = {"vehicle": 2, "facility": 3, "equipment": 4, "trap": 4, "armor": 2}
    return {
        **{f"{name} cards / {most}": bool(card.types & members([name])) / most for name, most in counted.items()},
        "persons and animals / 4": bool(card.types & {"person", "animal"}) / 4,
        "delays / 3": amount_of(card.abilities, "delay") / 3,
        "cards gained / 4": amount_of(card.abilities, "draw", "take_top", "search", "recall") / 4,
    }


def pack(t: tables.ColdTables, catalog: ColdCatalog) -> None:
    pack_common(t, catalog)
    for slot, name in enumerate(catalog.slots):
        t.printed[slot] = catalog.faces[name]
    for name, entry in catalog.entries.items():
        t.stock[catalog.faces[name]] = entry.copies * entry.expansion
    for face, card in enumerate(catalog.cards.values()):
        write_shares(t.profiles[face].more_traits, more_traits(card))
        write_shares(t.profiles[face].gear, gear(card))
    for name, enemy in catalog.enemies.items():
        _pack_text(t.texts[catalog.faces[name]], enemy)
    t.character_count = len(catalog.characters)
    for number, name in enumerate(catalog.characters):
        character = t.characters[number]
        for slot, each in enumerate(catalog.kit(name)):
            character.faces[slot] = catalog.faces[each]
            character.special |= catalog.entries[each].expansion << slot
    for number, mission in enumerate(catalog.missions.values()):
        _pack_mission(t.missions[number], catalog, mission)


def _types(given: list[str]) -> int:
    return type_bits(members(given or LASTING))


def _pack_text(text: tables.ZombieText, entry: ZombieEntry) -> None:
    keywords = {
        tables.AMBUSH: entry.ambush,
        tables.UNKILLABLE: entry.unkillable,
        tables.RELENTLESS: entry.relentless,
        tables.SAVAGE: entry.savage,
    }
    text.keywords = sum(keyword for keyword, holds in keywords.items() if holds)
    text.delayed, text.bribe = entry.delayed, entry.bribe
    if revealed := entry.revealed:
        text.keywords |= tables.UNREVEALED
        text.effect, text.amount, text.of = KIND_NAMED[revealed.effect], revealed.amount, _types(revealed.of)


def _pack_mission(mission: tables.ColdMission, catalog: ColdCatalog, entry: ColdMissionEntry) -> None:
    for key in _COPIED:
        setattr(mission, key, getattr(entry, key))
    for key, flags in (("without", mission.left_out), ("explored", mission.starts_explored)):
        for name in catalog.selected(getattr(entry, key)):
            flags[catalog.faces[name]] = 1
    for level, cards in Counter(entry.without_enemies).items():
        mission.without_enemies[level - 1] = cards
    mission.measures = sum({1 << each.measure for each in conditions(catalog, entry.goal)})
    if entry.goal.stashed:
        stashable, sorts = catalog.selected(SERVING["stashed"]), mission.sorts
        for face, name in enumerate(catalog.cards):
            sorts[face] = sorts[face] & ~(1 << SAVABLE) | (name in stashable) << SAVABLE
    for k, given in enumerate(entry.carries):
        carry = mission.carries[k]
        carry.count, carry.among, carry.of = given.count, tables.Among[given.among.upper()], _types(given.of)
    mission.follows = list(catalog.missions).index(catalog.mission(entry.follows)) if entry.follows else NOBODY
    mission.stash_use = tables.StashUse[entry.stash_use.upper()]
    if entry.stash_from:
        mission.stash_size = catalog.missions[catalog.mission(entry.stash_from)].goal.stashed
