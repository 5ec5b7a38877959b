"""The data files, checked."""

import tomllib
from functools import cache
from importlib import resources
from typing import Literal, Self

from pydantic import Field, model_validator

from moondeck.authoring import Checked
from moondeck.games.alien import sizes

Source = Literal["rulebook", "public", "designed"]


class EffectEntry(Checked):
    does: str
    aim: str = "self"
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
    objective: bool = False
    perks: list[str] = Field([])
    use: EffectEntry | None = None
    on_reveal: EffectEntry | None = None
    kept: bool = False


class PlotEntry(CountedEntry):
    side: Literal["human", "any", "good", "bad", "alien"] = "human"
    effect: EffectEntry


class PenaltyEntry(Entry):
    effect: EffectEntry
    bad_may_cancel: bool = False


class RoomEntry(Entry):
    searches: int
    finds: int = 1
    hazard: bool = False
    uses: list[EffectEntry] = Field([], max_length=sizes.ROOM_USES)


class Task(Checked):
    rooms: list[str] = Field(min_length=1, max_length=2)
    item: str | None = None
    rounds: int = 3
    from_round: int = 1
    reward: EffectEntry


class ObjectiveEntry(Task):
    source: Source


class LowerHalf(Task):
    name: str


class EventEntry(Entry):
    effect: EffectEntry | None = None
    who: Literal["everyone", "alone", "crowded"] = "everyone"
    room: str | None = None
    unless: str | None = None
    condition: str = "none"
    objective: LowerHalf


class Content(Checked):
    """Each table's order gives the numbers that the rules know its entries by."""

    characters: dict[str, CharacterEntry]
    teams: dict[str, TeamEntry]
    powers: dict[str, PowerEntry]
    items: dict[str, ItemEntry]
    plots: dict[str, PlotEntry]
    exposure: dict[str, CountedEntry]
    penalties: dict[str, PenaltyEntry]
    rooms: dict[str, RoomEntry]
    objectives: dict[str, ObjectiveEntry]
    events: dict[str, EventEntry]

    @property
    def tasks(self) -> dict[str, Task]:
        """The Objective cards, then the Events' lower halves."""
        return {**self.objectives, **{event.objective.name: event.objective for event in self.events.values()}}

    @model_validator(mode="after")
    def _fits_the_records(self) -> Self:
        counts = {
            "characters": sizes.CHARACTERS,
            "powers": sizes.POWERS,
            "items": sizes.ITEM_KINDS,
            "plots": sizes.PLOT_KINDS,
            "penalties": sizes.PENALTIES,
            "rooms": sizes.ROOMS,
            "events": sizes.EVENTS,
            "tasks": sizes.OBJECTIVES + sizes.EVENTS,
        }
        for name, wanted in counts.items():
            if len(getattr(self, name)) != wanted:
                raise ValueError(f"the data has {len(getattr(self, name))} {name}, and the records hold {wanted}")
        if sum(entry.copies for entry in self.exposure.values()) != sizes.EXPOSURE_CARDS:
            raise ValueError(f"the Exposure deck must have {sizes.EXPOSURE_CARDS} cards")
        return self


@cache
def content() -> Content:
    files = (resources.files("moondeck.games.alien") / "data").iterdir()
    tables = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files if file.name.endswith(".toml")]
    return Content.model_validate({name: entries for table in tables for name, entries in table.items()})
