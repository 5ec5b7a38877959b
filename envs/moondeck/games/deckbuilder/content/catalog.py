"""All the entries of one game, and the numbers that the rules know them by."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from moondeck.engine.checks import choice, folded
from moondeck.games.deckbuilder.content.entries import (
    GROUPS,
    CardEntry,
    CardType,
    CharacterEntry,
    EnemyEntry,
    MissionEntry,
)
from moondeck.games.deckbuilder.tables import CARD_FACES

CURED = "Cured Civilian"
TYPES: tuple[str, ...] = tuple(dict.fromkeys([*get_args(CardType), *GROUPS]))


@dataclass(frozen=True, eq=False)
class Catalog:
    cards: dict[str, CardEntry]
    enemies: dict[str, EnemyEntry]
    characters: dict[str, CharacterEntry]
    missions: dict[str, MissionEntry]

    @cached_property
    def names(self) -> dict[int, str]:
        """By face."""
        return dict(enumerate(self.cards)) | dict(enumerate(self.enemies, start=CARD_FACES))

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

    def card(self, given: str) -> str:
        return given if given in self.cards else choice("card", given, self.cards)

    def selected(self, selectors: Iterable[str]) -> list[str]:
        """The player cards that these names and types stand for."""
        chosen = {
            each if each in self.cards else choice("card or type", each, [*TYPES, *self.cards]) for each in selectors
        }
        types = {member for each in chosen for member in GROUPS.get(each, (each,))}
        return [name for name, card in self.cards.items() if name in chosen or card.type in types]


def names_persons(selectors: Iterable[str]) -> bool:
    """The character counts as a prepared person, and never as a prepared card."""
    return "person" in map(folded, selectors)
