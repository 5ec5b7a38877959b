"""The game's options."""

from typing import Any, ClassVar, Literal

from pydantic import Field, ValidationInfo, field_validator

from moondeck.authoring import GameOptions, Sizes, brief, choice
from ..rules.actions import MAX_LEGAL_ACTIONS
from .catalog import catalog
from .sizes import TEAM, TURNS

MAX_STEPS = 6000  # only a guard: the sun track ends every game long before
_NOUNS = {"heroes": "hero", "boards": "board"}


class Options(GameOptions):
    SET_UP_ONLY: ClassVar = ("heroes", "boards")

    hero_players: Literal[1, 2, 4] = Field(1, description="Among how many players the four heroes are shared")
    airstrikes: int = Field(7, ge=0, le=TURNS, description="How many of the last turns begin with an airstrike")
    heroes: list[str] = Field([], description="Up to four. The rest are drawn at random")
    boards: list[str] = Field([], description="Up to four, clockwise from the north-west. The rest are drawn at random")

    @field_validator("hero_players", mode="before")
    @classmethod
    def _whole(cls, given: Any) -> Any:
        if type(given) is not int or given not in (1, 2, 4):
            raise ValueError(f"option 'hero_players' cannot be {brief(given)}. Choose from: 1, 2, 4")
        return given

    @field_validator("heroes", "boards", mode="before")
    @classmethod
    def _known(cls, given: Any, info: ValidationInfo) -> list[str]:
        option = str(info.field_name)
        known, names = getattr(catalog(), option), [] if given is None else given
        if isinstance(given, str):
            names = [name for name in given.split(",") if name.strip()]
        if not isinstance(names, list | tuple) or len(names) > TEAM:
            listed = ", ".join(known)
            raise ValueError(f"option {option!r} takes up to {TEAM} names, not {brief(given)}. Choose from: {listed}")
        chosen = [choice(_NOUNS[option], name, known) for name in names]
        if twice := [name for name in chosen if chosen.count(name) > 1]:
            raise ValueError(f"option {option!r} names {twice[0]!r} twice")
        return chosen

    def sizes(self) -> Sizes:
        return Sizes(self.hero_players + 1, MAX_LEGAL_ACTIONS, max_steps=MAX_STEPS, patience=MAX_STEPS)

    def names_for(self, option: str) -> list[str]:
        return list(getattr(catalog(), option)) if option in _NOUNS else super().names_for(option)

    def names_of(self, things: str) -> list[str]:
        return self.names_for("heroes") if things == "characters" else []

    def agent_names(self) -> list[str]:
        split = [f"heroes_{seat}" for seat in range(self.hero_players)]
        return [*(split if self.hero_players > 1 else ["heroes"]), "zombies"]
