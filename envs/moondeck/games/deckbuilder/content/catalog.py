"""All the entries of one game, and the numbers that the rules know them by."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from moondeck.authoring import choice, folded
from moondeck.games.deckbuilder.content.entries import (
    GROUPS,
    SECTIONS,
    TYPES,
    CardEntry,
    CharacterEntry,
    EnemyEntry,
    Entry,
    MissionEntry,
)
from moondeck.games.deckbuilder.tables import CARD_FACES, CHARACTERS, FACES, MAX_ENEMIES, MISSIONS, SLOTS


@dataclass(frozen=True, eq=False)
class Catalog:
    """Its constants are Assault on Luna's."""

    FOLDER: ClassVar = "luna"
    SECTIONS: ClassVar[dict[str, tuple[str, type[Entry]]]] = SECTIONS
    CAPACITY: ClassVar = {
        "cards": CARD_FACES,
        "enemies": FACES - CARD_FACES,
        "characters": CHARACTERS,
        "missions": MISSIONS,
    }
    CARD_FACES: ClassVar = CARD_FACES
    MAX_SLOTS: ClassVar = SLOTS
    MAX_ENEMIES: ClassVar = MAX_ENEMIES
    CURED: ClassVar = "Cured Civilian"
    SELECTORS: ClassVar[tuple[str, ...]] = tuple(dict.fromkeys([*TYPES, *GROUPS]))

    cards: dict[str, CardEntry]
    enemies: dict[str, EnemyEntry]
    characters: dict[str, CharacterEntry]
    missions: dict[str, MissionEntry]
    faults: dict[str, str] = field(default_factory=dict)  # why a pack leaves one of the game's own missions unplayable

    @cached_property
    def names(self) -> dict[int, str]:
        """By face."""
        return dict(enumerate(self.cards)) | dict(enumerate(self.enemies, start=self.CARD_FACES))

    @cached_property
    def faces(self) -> dict[str, int]:
        return {name: face for face, name in self.names.items()}

    @cached_property
    def slots(self) -> list[str]:
        """The name of each physical card."""
        entries: list[tuple[str, CardEntry | EnemyEntry]] = [*self.cards.items(), *self.enemies.items()]
        return [name for name, entry in entries for _ in range(entry.copies)]

    def slots_of(self, names: Iterable[str]) -> int:
        """Every copy of these cards, as a bit set."""
        wanted = set(names)
        return sum(1 << slot for slot, name in enumerate(self.slots) if name in wanted)

    def kit(self, character: str) -> list[str]:
        """Likewise, in the set that this character starts with."""
        return self.slots

    def card(self, given: str) -> str:
        return given if given in self.cards else choice("card", given, self.cards)

    def selected(self, selectors: Iterable[str]) -> list[str]:
        """The player cards that these names and types stand for."""
        choices = [*self.SELECTORS, *self.cards]
        chosen = {each if each in self.cards else choice("card or type", each, choices) for each in selectors}
        if not chosen:
            return []
        types = members(chosen)
        return [name for name, card in self.cards.items() if name in chosen or {card.type, *card.types} & types]

    def check(self) -> None:
        """What this game asks of its entries, beyond what `reading` checks."""

    def check_mission(self, name: str) -> None:
        """Likewise for one mission."""

    def require_fit(self, missions: Iterable[str]) -> None:
        for name in missions:
            if name in self.faults:
                raise ValueError(self.faults[name])


def members(types: Iterable[str]) -> set[str]:
    return {member for each in types for member in GROUPS.get(each, (each,))}


def type_bits(types: Iterable[str]) -> int:
    return sum(1 << TYPES.index(each) for each in set(types))


def names_persons(selectors: Iterable[str]) -> bool:
    """The character counts as a prepared person, and never as a prepared card."""
    return "person" in map(folded, selectors)
