"""The boards, heroes and cards in data/, read and checked."""

import tomllib
from enum import IntEnum
from functools import cache, cached_property
from importlib import resources
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from moondeck.authoring import Checked, choice
from . import sizes
from .grid import SPACE_AT, Square
from .tables import Aim, Does, Moment, Trait

GROUND, PIT = ".", "*"  # as a board's map draws them
_SQUARES = [square for square in SPACE_AT if max(square) < sizes.BOARD_WIDTH and min(square) < sizes.MARGIN]


class BoardMap(NamedTuple):
    letters: dict[Square, str]
    pit: Square
    doors: list[tuple[Square, Square]]  # from inside a building


def _keyword(enum: type[IntEnum]) -> BeforeValidator:
    members = {member.name.lower(): member for member in enum}
    return BeforeValidator(lambda name: members[choice("keyword", name, members)])


class Entry(Checked):
    source: Literal["rulebook", "public", "designed"]
    known: str = ""  # which parts of a designed entry are public facts


class UseEntry(Checked):
    """A `Use` as the data files write it. Keywords are the members of the enums in tables.py, in lower case."""

    label: str = ""  # tells it from the card's other uses
    when: Annotated[Moment, _keyword(Moment)] = Moment.NEVER
    does: Annotated[Does, _keyword(Does)]
    aim: Annotated[Aim, _keyword(Aim)] = Aim.NOTHING
    amount: int = Field(1, ge=1, le=10)
    reach: int = Field(0, ge=0, le=sizes.WIDTH)
    breaks: int = Field(0, ge=0, le=6)
    jams: int = Field(0, ge=0, le=6)
    sturdier_with: str | None = None
    traits: list[Annotated[Trait, _keyword(Trait)]] = Field([])
    once: bool = False
    spent: bool = False


class CardEntry(Entry):
    copies: int = Field(1, ge=1)
    type: Literal["gun", "hand_weapon", "item", "flare", "event", "townsfolk", "fight", "on_draw"]
    perks: list[Literal["six_kills", "lights_the_way", "extra_die", "wins_ties", "scorches"]] = Field([])
    uses: list[UseEntry] = Field([], max_length=3)

    @property
    def is_item(self) -> bool:
        return self.type in ("gun", "hand_weapon", "item", "flare")


class HeroEntry(Entry):
    health: int = Field(ge=2, le=3)
    start: str
    traits: list[Annotated[Trait, _keyword(Trait)]]
    starts_with: str | None = None
    picks_up: str | None = None
    at_home: list[str] = Field([])
    uses: list[UseEntry] = Field([], max_length=3)


class PlaceEntry(Checked):
    name: str
    numbers: list[int] = Field([])  # none for a place that is outdoors
    pick_up: str | None = None


class BoardEntry(Entry):
    map: str
    places: dict[str, PlaceEntry]

    @cached_property
    def drawing(self) -> BoardMap:
        """The map, read. A square is four characters wide and two lines high, with its letter in the middle."""
        places, buildings = self.places, [letter for letter, place in self.places.items() if place.numbers]
        marks = {(y, x): mark for y, line in enumerate(self.map.splitlines()) for x, mark in enumerate(line)}
        letters = {(row, column): marks.get((2 * row + 1, 4 * column + 2), " ") for row, column in _SQUARES}
        pits = [(row, column) for row, column in _SQUARES if marks.get((2 * row + 1, 4 * column + 3)) == PIT]
        if set(letters.values()) != {GROUND, *places} or len(pits) != 1:
            raise ValueError(f"a map needs one pit, and squares of {GROUND} and of each place: {', '.join(places)}")
        doors: list[tuple[Square, Square]] = []
        for here, letter in letters.items():
            for there in ((here[0] + down, here[1] + across) for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0))):
                walled = marks.get((here[0] + there[0] + 1, 2 * (here[1] + there[1]) + 2), " ") in "-|"
                border = letters.get(there) != letter and (letter in buildings or letters.get(there) in buildings)
                if walled and not border:
                    raise ValueError(f"the wall between the squares {here} and {there} is no building's")
                if border and not walled and letter in buildings and (there, here) not in doors:
                    if not all(0 <= each < sizes.BOARD_WIDTH for each in there):
                        raise ValueError(f"the door of the square {here} leads off the board")
                    doors.append((here, there))
        return BoardMap(letters, pits[0], doors)

    @model_validator(mode="after")
    def _numbered(self) -> Self:
        if sorted(number for place in self.places.values() for number in place.numbers) != [1, 2, 3, 4, 5, 6]:
            raise ValueError("a board's buildings must share out the numbers 1 to 6")
        return self


class OwnedUse(NamedTuple):
    owner: str  # a card or a hero
    option: int
    entry: UseEntry


class Catalog(Checked):
    boards: dict[str, BoardEntry] = Field(min_length=sizes.BOARDS, max_length=sizes.BOARDS)
    heroes: dict[str, HeroEntry] = Field(min_length=sizes.CHARACTERS, max_length=sizes.CHARACTERS)
    hero_cards: dict[str, CardEntry] = Field(min_length=sizes.HERO_KINDS, max_length=sizes.HERO_KINDS)
    zombie_cards: dict[str, CardEntry]

    @cached_property
    def cards(self) -> dict[str, CardEntry]:
        """In the order of their kinds."""
        return self.hero_cards | self.zombie_cards

    @cached_property
    def places(self) -> dict[str, PlaceEntry]:
        """The buildings, and then the others."""
        every = [place for board in self.boards.values() for place in board.places.values()]
        return {place.name: place for place in sorted(every, key=lambda place: not place.numbers)}

    @cached_property
    def uses(self) -> list[OwnedUse]:
        owners: dict[str, CardEntry | HeroEntry] = {**self.hero_cards, **self.heroes, **self.zombie_cards}
        return [OwnedUse(name, *use) for name, owner in owners.items() for use in enumerate(owner.uses)]

    @model_validator(mode="after")
    def _fits(self) -> Self:
        items = [card.is_item for card in self.cards.values()]
        if items != [True] * sizes.ITEM_KINDS + [False] * (sizes.KINDS - sizes.ITEM_KINDS):
            raise ValueError(f"there must be {sizes.KINDS} kinds of card, and the first {sizes.ITEM_KINDS} are items")
        if len(self.uses) > 63:
            raise ValueError("there can be 63 uses at most, since a set of them is one word")
        if (len(self.uses), len(self.places)) != (sizes.USES, sizes.PLACES):
            raise ValueError(f"there must be {sizes.USES} uses and {sizes.PLACES} places")
        return self


@cache
def catalog() -> Catalog:
    folder = resources.files(__package__) / "data"
    files = {part: folder / f"{part.replace('_', '-')}.toml" for part in Catalog.model_fields}
    return Catalog.model_validate({part: tomllib.loads(file.read_text("utf-8")) for part, file in files.items()})
