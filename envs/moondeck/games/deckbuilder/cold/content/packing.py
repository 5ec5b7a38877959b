"""Laying out what the shared packing leaves."""

from collections import Counter

from moondeck.authoring import NOBODY
from moondeck.games.deckbuilder.cold import tables
from moondeck.games.deckbuilder.cold.content.catalog import ColdCatalog
from moondeck.games.deckbuilder.cold.content.entries import LASTING, CardEntry, EnemyEntry, MissionEntry
from moondeck.games.deckbuilder.cold.tables import Among, ColdMission, ColdTables, StashUse, ZombieText
from moondeck.games.deckbuilder.content import packing
from moondeck.games.deckbuilder.content.catalog import members, type_bits
from moondeck.games.deckbuilder.content.profiles import amount_of, write_shares
from moondeck.games.deckbuilder.tables import SAVABLE, Task

_COPIED = (
    *("expansion", "per_player", "rest_in_area", "reversed_pile", "single_pass", "area_keeps", "retrieves_to_hand"),
    *("retrieve_surcharge", "one_card_per_save", "biting_cold", "blizzard", "giving"),
)


def more_traits(card: CardEntry) -> dict[str, float]:
    """Beyond those that Assault on Luna's cards have."""
    amounts = {"delay": 2, "draw": 2, "take_top": 2, "search": 1, "recall": 1, "wound_space": 1}
    return {
        **{name: name in card.types for name in ("animal", "armor", "melee", "thrown", "training")},
        **{
            f"{name} / {most}".removesuffix(" / 1"): amount_of(card.abilities, name) / most
            for name, most in amounts.items()
        },
        "removes, and does not kill": any(each.effect.startswith("remove") for each in card.abilities),
        "when using": any(each.when == "using" for each in card.abilities),
    }


def gear(card: CardEntry) -> dict[str, float]:
    """Like the powers of Assault on Luna, these are summed over a place."""
    counted = {"vehicle": 2, "facility": 3, "equipment": 4, "trap": 4, "armor": 2}
    return {
        **{f"{name} cards / {most}": bool(card.types & members([name])) / most for name, most in counted.items()},
        "persons and animals / 4": bool(card.types & {"person", "animal"}) / 4,
        "delays / 3": amount_of(card.abilities, "delay") / 3,
        "cards gained / 4": amount_of(card.abilities, "draw", "take_top", "search", "recall") / 4,
    }


def pack(t: ColdTables, catalog: ColdCatalog) -> None:
    packing.pack(t, catalog)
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


def _pack_text(text: ZombieText, entry: EnemyEntry) -> None:
    keywords = ("ambush", "unkillable", "relentless", "savage")
    text.keywords = sum(getattr(tables, name.upper()) for name in keywords if getattr(entry, name))
    text.delayed, text.bribe = entry.delayed, entry.bribe
    if revealed := entry.revealed:
        text.keywords |= tables.UNREVEALED
        text.effect, text.amount, text.of = Task[revealed.effect.upper()], revealed.amount, _types(revealed.of)


def _pack_mission(mission: ColdMission, catalog: ColdCatalog, entry: MissionEntry) -> None:
    for key in _COPIED:
        setattr(mission, key, getattr(entry, key))
    for key, flags in (("without", mission.left_out), ("explored", mission.starts_explored)):
        for name in catalog.selected(getattr(entry, key)):
            flags[catalog.faces[name]] = 1
    for level, cards in Counter(entry.without_enemies).items():
        mission.without_enemies[level - 1] = cards
    mission.measures = sum({1 << each.measure for each in packing.conditions(catalog, entry.goal)})
    if entry.goal.stashed:
        stashable, sorts = catalog.selected(packing.CONCERNED["stashed"]), mission.sorts
        for face, name in enumerate(catalog.cards):
            sorts[face] = sorts[face] & ~(1 << SAVABLE) | (name in stashable) << SAVABLE
    for k, given in enumerate(entry.carries):
        carry = mission.carries[k]
        carry.count, carry.among, carry.of = given.count, Among[given.among.upper()], _types(given.of)
    mission.follows = list(catalog.missions).index(catalog.mission(entry.follows)) if entry.follows else NOBODY
    mission.stash_use = StashUse[entry.stash_use.upper()]
    if entry.stash_from:
        mission.stash_size = catalog.missions[catalog.mission(entry.stash_from)].goal.stashed
