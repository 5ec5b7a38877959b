"""The options of Assault on Luna, and the tables that they make."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from moondeck.authoring import GameOptions, Sizes
from ...common.content.options import ALL, ChosenScenario, listed, opened, selection
from ...common.content.packing import lay_in, pack_common
from ...common.content.sizes import LEVELS
from ...common.content.undecided import require_undecided
from .catalog import LunaCatalog
from .tables import LunaTables


def as_set(what: str, given: Any, names: Iterable[str]) -> int:
    wanted = listed(selection(what, given, names), names)
    return sum(1 << number for number, name in enumerate(names) if name in wanted)


class Options(GameOptions):
    SET_UP_ONLY: ClassVar = ("mission", "character", "wave_offset", "extra_heretics", "removed_heretics")

    mission: str | list[str] = "1-1"
    character: str | list[str] = ALL
    wave_offset: int = Field(0, ge=-4, le=4)
    extra_heretics: int = Field(0, ge=0, le=5)
    removed_heretics: int = Field(0, ge=0, le=5)
    pack: dict[str, Any] | None = None  # its contents, so that whatever stores the options needs the file no more
    _catalog: LunaCatalog = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _resolved(cls, given: dict[str, Any], check: ModelWrapValidatorHandler[Self]) -> Self:
        values = dict(given)
        values["pack"], catalog = opened(LunaCatalog, given.get("pack"))
        for key, names in (("mission", catalog.missions), ("character", catalog.characters)):
            if key in given:
                values[key] = selection(key, given[key], names)
        options = check(values)
        options._catalog = catalog
        catalog.require_fit(listed(options.mission, catalog.missions))
        return options

    @property
    def catalog(self) -> LunaCatalog:
        return self._catalog

    def require_undecided(self, start: ChosenScenario | None) -> None:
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


def fill_tables(t: LunaTables, options: Options) -> None:
    catalog = options.catalog
    lay_in(t, pack_common, catalog)
    t.missions_drawn = as_set("mission", options.mission, catalog.missions)
    t.characters_drawn = as_set("character", options.character, catalog.characters)
    t.wave_offset, t.extra_enemies = options.wave_offset, options.extra_heretics
    t.removed_heretics = options.removed_heretics
