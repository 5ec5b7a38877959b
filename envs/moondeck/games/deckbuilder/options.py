"""The options of Assault on Luna, and what a single game may be started with."""

import copy
import os
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from moondeck.authoring import (
    GameOptions,
    Sizes,
    Start,
    brief,
    choice,
    folded,
    read_toml,
    require_shallow,
    typed_path,
    without_format,
)
from moondeck.games.deckbuilder.content.catalog import Catalog
from moondeck.games.deckbuilder.content.packing import lay_in, pack
from moondeck.games.deckbuilder.content.reading import C, catalog_with, own_catalog
from moondeck.games.deckbuilder.content.undecided import require_undecided
from moondeck.games.deckbuilder.state import State
from moondeck.games.deckbuilder.tables import LEVELS, Tables

ALL = "all"


def selection(what: str, given: Any, names: Iterable[str]) -> str | list[str]:
    """One name, all of them, or several: as a list, or as text with commas."""
    if isinstance(given, str) and folded(given) == ALL:
        return ALL
    if isinstance(given, str) and "," in given:
        given = [part for part in given.split(",") if part.strip()]
    choices = [*names]
    if not isinstance(given, list | tuple | np.ndarray):
        return choice(what, brief(given) if type(given) is int else given, [*choices, ALL])
    if not 0 < len(given) <= len(choices):
        raise ValueError(f"a list of {what}s holds from 1 to {len(choices)} names, not {len(given)}")
    chosen = [choice(what, brief(each) if type(each) is int else each, choices) for each in given]
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"{what} {max(chosen, key=chosen.count)!r} is given twice")
    return chosen


def listed(chosen: str | list[str], everything: Iterable[str]) -> list[str]:
    return list(everything) if chosen == ALL else [chosen] if isinstance(chosen, str) else chosen


def as_set(what: str, given: Any, names: Iterable[str]) -> int:
    wanted = listed(selection(what, given, names), names)
    return sum(1 << number for number, name in enumerate(names) if name in wanted)


def opened(kind: type[C], given: Any) -> tuple[dict[str, Any] | None, C]:
    if given is None:
        return None, own_catalog(kind)
    if isinstance(given, Mapping):
        require_shallow("the pack", given)
        contents = without_format("the pack", copy.deepcopy(dict(given)))
        return contents, catalog_with(kind, contents, "the pack")
    if not isinstance(given, str | os.PathLike):
        raise ValueError(f"option 'pack' should be a TOML file's path, or its contents as a dict, not {brief(given)}")
    contents = read_toml(typed_path(given))
    return contents, catalog_with(kind, contents, str(given))


class Options(GameOptions):
    SET_UP_ONLY: ClassVar = ("mission", "character", "wave_offset", "extra_heretics", "removed_heretics")

    mission: str | list[str] = "1-1"
    character: str | list[str] = ALL
    wave_offset: int = Field(0, ge=-4, le=4)
    extra_heretics: int = Field(0, ge=0, le=5)
    removed_heretics: int = Field(0, ge=0, le=5)
    pack: dict[str, Any] | None = None  # its contents, so that whatever stores the options needs the file no more
    _catalog: Catalog = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _resolved(cls, given: dict[str, Any], check: ModelWrapValidatorHandler[Self]) -> Self:
        values = dict(given)
        values["pack"], catalog = opened(Catalog, given.get("pack"))
        for key, names in (("mission", catalog.missions), ("character", catalog.characters)):
            if key in given:
                values[key] = selection(key, given[key], names)
        options = check(values)
        options._catalog = catalog
        catalog.require_fit(listed(options.mission, catalog.missions))
        return options

    @property
    def catalog(self) -> Catalog:
        return self._catalog

    def require_undecided(self, start: "ChosenScenario | None") -> None:
        catalog, given = self.catalog, self.mission if start is None else start.mission
        if given is not None:
            missions = listed(selection("mission", given, catalog.missions), catalog.missions)
            require_undecided(catalog, missions, catalog.characters, self.wave_offset)

    def names_for(self, option: str) -> list[str]:
        own: dict[str, Iterable[str]] = {"mission": self.catalog.missions, "character": self.catalog.characters}
        return [ALL, *own[option]] if option in own else super().names_for(option)

    def sizes(self) -> Sizes:
        # Each card is in one place, and offers one action there, or one per use. Like enemies offer one between them.
        cards = sum(
            card.copies * max(sum(ability.when == "used" for ability in card.abilities), 1)
            for card in self.catalog.cards.values()
        )
        ways_hurt = {level: level * (level + 1) // 2 for level in range(1, LEVELS + 1)}
        enemies = sum(min(enemy.copies or 1, 2 * ways_hurt[enemy.level]) for enemy in self.catalog.enemies.values())
        return Sizes(players=1, max_legal_actions=cards + enemies + 2 + LEVELS, max_steps=3000, patience=200)


class ChosenScenario(Start):
    """Each as the option of its name, for one game."""

    mission: Any = None
    character: Any = None


def fill_tables(t: Tables, options: Options) -> None:
    catalog = options.catalog
    lay_in(t, pack, Tables, catalog)
    t.missions_drawn = as_set("mission", options.mission, catalog.missions)
    t.characters_drawn = as_set("character", options.character, catalog.characters)
    t.wave_offset, t.extra_heretics = options.wave_offset, options.extra_heretics
    t.removed_heretics = options.removed_heretics


def prepare(s: State, catalog: Catalog, start: ChosenScenario) -> None:
    if start.mission is not None:
        catalog.require_fit(listed(selection("mission", start.mission, catalog.missions), catalog.missions))
        s.missions_asked = as_set("mission", start.mission, catalog.missions)
    if start.character is not None:
        s.characters_asked = as_set("character", start.character, catalog.characters)
