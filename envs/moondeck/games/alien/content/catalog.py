"""The catalog: every card, character and room of the files in `data/`, checked."""

import tomllib
from enum import IntEnum
from functools import cache
from importlib import resources
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from moondeck.authoring import Checked
from . import sizes
from .tables import Aim, Condition, Does, Side, Tables, Who

Source = Literal["rulebook", "public", "designed"]
# Each kind of thing that has a name, with the table of the catalog that lists those things.
TABLE_OF = {kind: f"{kind}s" for kind in ("character", "team", "power", "item", "plot", "room", "event")}
TABLE_OF |= {"objective": "all_objectives", "exposure": "exposure", "penalty": "penalties"}


def _by_name(members: type[IntEnum]) -> BeforeValidator:
    """The data names a member of an enum in lower case."""
    return BeforeValidator(lambda name: {member.name.lower(): member for member in members}.get(name, name))


class EffectEntry(Checked):
    does: Annotated[Does, _by_name(Does)]
    aim: Annotated[Aim, _by_name(Aim)] = Aim.SELF
    amount: int = Field(default=1, ge=0, le=3)
    card: str | None = None


class Entry(Checked):
    source: Source


class CharacterEntry(Entry):
    health: int = Field(ge=3, le=5)
    inventory: int = Field(ge=2, le=4)
    plot: int = Field(ge=sizes.STARTING_PLOTS, le=4)
    threshold: int = Field(ge=2, lt=sizes.MAX_EXPOSURE)
    perks: list[str] = Field([])
    action: EffectEntry | None = None


class TeamEntry(Entry):
    on_reveal: EffectEntry | None = None


class PowerEntry(Entry):
    starts_revealed: bool = False
    perks: list[str] = Field([])
    action: EffectEntry | None = None


class CountedEntry(Entry):
    copies: int = Field(1, ge=1)


class ItemEntry(CountedEntry):
    icon: str = "crate"
    objective: bool = False
    perks: list[str] = Field([])
    use: EffectEntry | None = None
    on_reveal: EffectEntry | None = None
    kept: bool = False


class PlotEntry(CountedEntry):
    icon: str = "card"
    side: Annotated[Side, _by_name(Side)] = Side.HUMAN
    effect: EffectEntry


class PenaltyEntry(Entry):
    effect: EffectEntry
    bad_may_cancel: bool = False


class RoomEntry(Entry):
    tone: str  # its colour in pictures
    icon: str
    searches: int
    finds: int = 1
    hazard: bool = False
    uses: list[EffectEntry] = Field([], max_length=sizes.ROOM_USES)


class ObjectiveTerms(Checked):
    rooms: list[str] = Field(min_length=1, max_length=2)
    item: str | None = None
    rounds: int = 3
    from_round: int = 1
    reward: EffectEntry


class ObjectiveEntry(ObjectiveTerms):
    source: Source


class LowerHalf(ObjectiveTerms):
    name: str


class EventEntry(Entry):
    effect: EffectEntry | None = None
    who: Annotated[Who, _by_name(Who)] = Who.EVERYONE
    room: str | None = None
    unless: str | None = None
    condition: Annotated[Condition, _by_name(Condition)] = Condition.NONE
    objective: LowerHalf


class Catalog(Checked):
    """All the data. The rules know an entry by its position in its table."""

    characters: dict[str, CharacterEntry] = Field(min_length=sizes.CHARACTERS, max_length=sizes.CHARACTERS)
    teams: dict[str, TeamEntry]
    powers: dict[str, PowerEntry] = Field(min_length=sizes.POWERS, max_length=sizes.POWERS)
    items: dict[str, ItemEntry] = Field(min_length=sizes.ITEM_KINDS, max_length=sizes.ITEM_KINDS)
    plots: dict[str, PlotEntry] = Field(min_length=sizes.PLOT_KINDS, max_length=sizes.PLOT_KINDS)
    exposure: dict[str, CountedEntry]
    penalties: dict[str, PenaltyEntry] = Field(min_length=sizes.PENALTIES, max_length=sizes.PENALTIES)
    rooms: dict[str, RoomEntry] = Field(min_length=sizes.ROOMS, max_length=sizes.ROOMS)
    objectives: dict[str, ObjectiveEntry] = Field(min_length=sizes.OBJECTIVES, max_length=sizes.OBJECTIVES)
    events: dict[str, EventEntry] = Field(min_length=sizes.EVENTS, max_length=sizes.EVENTS)

    @property
    def all_objectives(self) -> dict[str, ObjectiveTerms]:
        """The Objective cards, then the Events' lower halves."""
        return {**self.objectives, **{event.objective.name: event.objective for event in self.events.values()}}

    @model_validator(mode="after")
    def _fits_the_records(self) -> Self:
        if len(self.all_objectives) != len(self.objectives) + len(self.events):
            raise ValueError("every objective needs a name of its own")
        if sum(entry.copies for entry in self.exposure.values()) != sizes.EXPOSURE_CARDS:
            raise ValueError(f"the Exposure deck must have {sizes.EXPOSURE_CARDS} cards")
        return self


@cache
def catalog() -> Catalog:
    files = (resources.files(__package__) / "data").iterdir()
    tables = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files if file.name.endswith(".toml")]
    return Catalog.model_validate({name: entries for table in tables for name, entries in table.items()})


@cache
def names(table: str) -> list[str]:
    return list(getattr(catalog(), table))


def labels(t: Tables) -> dict[str, list[str]]:
    """The names along each `Axis` of the observation."""
    return {kind: names(table) for kind, table in TABLE_OF.items()}
