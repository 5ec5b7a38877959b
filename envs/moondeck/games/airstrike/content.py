"""The data files, checked."""

import tomllib
from functools import cache, cached_property
from importlib import resources
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from moondeck.authoring import Checked
from moondeck.games.airstrike import sizes
from moondeck.games.airstrike.maps import BoardMap, read_map


class Entry(Checked):
    source: Literal["rulebook", "public", "designed"]
    known: str = ""


class UseEntry(Checked):
    """The names in `when`, `does`, `aim` and `traits` are those of the enums in tables.py."""

    label: str = ""  # tells it from the card's other uses
    when: str = "never"
    does: str
    aim: str = "nothing"
    amount: int = Field(1, ge=1, le=10)
    reach: int = Field(0, ge=0, le=sizes.WIDTH)
    breaks: int = Field(0, ge=0, le=6)
    jams: int = Field(0, ge=0, le=6)
    sturdier_with: str | None = None
    traits: list[str] = Field([])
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
    traits: list[str]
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
        return read_map(self.map, self.places, [letter for letter, place in self.places.items() if place.numbers])

    @model_validator(mode="after")
    def _numbered(self) -> Self:
        if sorted(number for place in self.places.values() for number in place.numbers) != [1, 2, 3, 4, 5, 6]:
            raise ValueError("a board's buildings must share out the numbers 1 to 6")
        return self


class OwnedUse(NamedTuple):
    owner: str  # a card or a hero
    option: int
    entry: UseEntry


class Content(Checked):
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
            raise ValueError(
                f"there must be {sizes.KINDS} kinds of card, of which the first {sizes.ITEM_KINDS} are items"
            )
        if (len(self.uses), len(self.places)) != (sizes.USES, sizes.PLACES):
            raise ValueError(f"there must be {sizes.USES} uses and {sizes.PLACES} places")
        return self


@cache
def content() -> Content:
    folder = resources.files(__package__) / "data"
    files = {part: folder / f"{part.replace('_', '-')}.toml" for part in Content.model_fields}
    return Content.model_validate({part: tomllib.loads(file.read_text("utf-8")) for part, file in files.items()})
