"""All the entries of one game, and the numbers that the rules know them by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from moondeck.authoring import choice, folded
from . import tables
from .entries import GROUPS, SECTIONS, TYPES, CardEntry, CharacterEntry, EnemyEntry, Entry, GoalEntry, MissionEntry
from .profiles import Fighting
from .tables import Measure


@dataclass(frozen=True, eq=False)
class Catalog:
    """A game's subclass gives the constants."""

    DATA: ClassVar[Path]  # the folder of its own TOML files
    MODELS: ClassVar[tuple[type[Entry], ...]]  # for each of SECTIONS
    CARD_FACES: ClassVar[int]  # how many player cards its tables have room for
    ENEMY_FACES: ClassVar[int]
    MAX_SLOTS: ClassVar[int] = tables.SLOTS
    MAX_ENEMIES: ClassVar[int] = tables.MAX_ENEMIES
    CURED: ClassVar[str]  # the card that a cured enemy becomes
    SELECTORS: ClassVar[tuple[str, ...]]  # the words that select cards by type
    FIGHTING: ClassVar[Fighting]
    MAY_STAND_ALONE: ClassVar[bool] = False  # whether a pack may take the place of all the game's own entries

    cards: Mapping[str, CardEntry]
    enemies: Mapping[str, EnemyEntry]
    characters: Mapping[str, CharacterEntry]
    missions: Mapping[str, MissionEntry]
    faults: dict[str, str] = field(default_factory=dict)  # why a pack leaves one of the game's own missions unplayable
    standalone: bool = False  # it has none of the game's own entries, but for CURED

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

    @cached_property
    def with_copies(self) -> list[str]:
        """The player cards that physically exist."""
        return [name for name, card in self.cards.items() if card.copies]

    def slots_of(self, names: Iterable[str]) -> int:
        """Every copy of these cards, as a bit set."""
        wanted = set(names)
        return sum(1 << slot for slot, name in enumerate(self.slots) if name in wanted)

    def kit(self, character: str) -> list[str]:
        """The name of each physical card, in the set that this character starts with."""
        return self.slots

    def labels(self) -> dict[str, list[str]]:
        """The names along each Axis of an observation."""
        return {noun: list(getattr(self, section)) for section, noun in SECTIONS.items()}

    def card(self, given: str) -> str:
        return given if given in self.cards else choice("card", given, self.cards)

    def selected(self, selectors: Iterable[str]) -> list[str]:
        """The player cards that these names and types stand for."""
        choices = [*self.SELECTORS, *self.cards]
        chosen = {each if each in self.cards else choice("card or type", each, choices) for each in selectors}
        if chosen <= self.cards.keys():
            return [name for name in self.cards if name in chosen] if chosen else []
        types = members(chosen)
        return [name for name, card in self.cards.items() if name in chosen or {card.type, *card.types} & types]

    def check(self) -> None:
        """What this game asks of its entries, beyond what `checking` does."""

    def check_mission(self, name: str) -> None:
        """Likewise for one mission."""

    def own_needs(self, mission: Any, character: str, at_hand: list[str]) -> dict[str, tuple[int, int]]:
        """For the goals that are this game's own, by sort of card: how many are needed, and how many are at hand."""
        return {}

    def require_fit(self, missions: Iterable[str]) -> None:
        for name in missions:
            if name in self.faults:
                raise ValueError(self.faults[name])


def members(types: Iterable[str]) -> set[str]:
    """The types, with each group's name replaced by its members."""
    return {member for each in types for member in GROUPS.get(each, (each,))}


def type_bits(types: Iterable[str]) -> int:
    return sum(1 << TYPES.index(each) for each in set(types))


def names_persons(selectors: Iterable[str]) -> bool:
    """The character counts as a prepared person, and never as a prepared card."""
    return "person" in map(folded, selectors)


class Condition(NamedTuple):
    """A term of a goal, before it is packed."""

    measure: IntEnum
    amount: int
    of: list[str]  # the types and names as given
    cards: list[str]


def conditions(catalog: Catalog, goal: GoalEntry) -> list[Condition]:
    found = []
    for key, value in goal:
        if key == "prepared":
            for term in goal.prepared:
                cards = catalog.selected(term.of) if term.of else list(catalog.cards)
                found.append(Condition(Measure.PREPARED, term.count, term.of, cards))
        elif key == "rescued" and value:
            found.append(Condition(Measure.RESCUED, 1, [value], catalog.selected([value])))
        elif value:
            found.append(Condition(goal.MEASURES[key], int(value), [], catalog.selected(goal.CONCERNED.get(key, ()))))
    return found
