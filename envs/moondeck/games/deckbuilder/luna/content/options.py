"""Assault on Luna's options, and writing them into its tables."""

from typing import Any, ClassVar, Self

from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from moondeck.authoring import GameOptions, Sizes
from ...common.content import packing
from ...common.content.checking import require_undecided
from ...common.content.holding_out import require_playable_without
from ...common.content.options import ALL, ChosenScenario, Selection, by_number, listed, resolved, selection
from ...common.content.reading import own_catalog
from ...common.content.tables import LEVELS
from ...common.content.weights import write_weights
from . import LunaCatalog, LunaTables, card_sets


class Options(GameOptions):
    SET_UP_ONLY: ClassVar = ("mission", "character", "wave_offset", "extra_heretics", "removed_heretics")

    mission: Selection = Field("1-1", description="Of several, one is drawn")
    character: Selection = Field(ALL, description="Of several, one is drawn")
    wave_offset: int = Field(0, ge=-4, le=4, description="Added to the first wave: more is harder")
    extra_heretics: int = Field(0, ge=0, le=5, description="More enemies in the starting deck")
    removed_heretics: int = Field(0, ge=0, le=5, description="Enemies of level 1 that leave the game")
    pack: dict[str, Any] | None = None  # its contents, so that whatever stores the options needs the file no more
    without: list[str] = Field([], description="Cards that are left out of the game")
    card_sets: int | str | None = Field(None, description="Play with generated cards, from these sets")
    detailed: bool = False
    _catalog: LunaCatalog = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _resolved(cls, given: dict[str, Any], check: ModelWrapValidatorHandler[Self]) -> Self:
        values, catalog = resolved(LunaCatalog, given) if given.get("card_sets") is None else card_sets.resolved(given)
        if catalog.standalone:
            values.setdefault("mission", ALL)
        options = check(values)
        options._catalog = catalog
        options.require_playable(options.mission, options.character)
        return options

    @property
    def catalog(self) -> LunaCatalog:
        """Under `card_sets` it is the first set's. They all have the same missions and characters by name."""
        return self._catalog

    def catalog_for(self, t: LunaTables) -> LunaCatalog:
        return self._catalog if self.card_sets is None else card_sets.catalog_of(self.card_sets, t.card_set)

    def require_playable(self, mission: Selection, character: Selection) -> None:
        catalog = self.catalog
        missions = listed(mission, catalog.missions)
        catalog.require_fit(missions)
        require_playable_without(catalog, self.without, missions, listed(character, catalog.characters))

    def require_undecided(self, start: ChosenScenario | None) -> None:
        catalog, given = self.catalog, self.mission if start is None else start.mission
        if given is not None:
            missions = listed(selection("mission", given, catalog.missions), catalog.missions)
            require_undecided(catalog, missions, catalog.characters, self.wave_offset)

    def names_for(self, option: str) -> list[str]:
        own = {
            "mission": [ALL, *self.catalog.missions],
            "character": [ALL, *self.catalog.characters],
            "without": [*self.catalog.with_copies] if self.card_sets is None else [],
            "card_sets": [*card_sets.HELD_OUT],
        }
        return own[option] if option in own else super().names_for(option)

    def sizes(self) -> Sizes:
        # Each card is in one place, and offers one action there, or one per use. Like enemies offer one between them.
        catalog = self.catalog if self.card_sets is None else own_catalog(LunaCatalog)  # no generated set has more
        cards = sum(
            card.copies * max(sum(ability.when == "used" for ability in card.abilities), 1)
            for card in catalog.cards.values()
        )
        ways_hurt = {level: level * (level + 1) // 2 for level in range(1, LEVELS + 1)}
        enemies = sum(min(enemy.copies or 1, 2 * ways_hurt[enemy.level]) for enemy in catalog.enemies.values())
        return Sizes(players=1, max_legal_actions=cards + enemies + 2 + LEVELS, max_steps=3000, patience=200)


def fill_tables(t: LunaTables, options: Options) -> None:
    catalog = options.catalog
    packing.lay_in(t, packing.pack_common, catalog)
    packing.hand_out_cards(t, catalog, options.without)
    _weigh(t, catalog, options.mission, options.character)
    t.wave_offset, t.extra_enemies = options.wave_offset, options.extra_heretics
    t.removed_heretics = options.removed_heretics


def reweigh(t: LunaTables, options: Options, start: ChosenScenario) -> None:
    catalog, mission, character = options.catalog, options.mission, options.character
    if start.mission is not None:
        mission = selection("mission", start.mission, catalog.missions)
    if start.character is not None:
        character = selection("character", start.character, catalog.characters)
    options.require_playable(mission, character)
    _weigh(t, catalog, mission, character)


def _weigh(t: LunaTables, catalog: LunaCatalog, mission: Selection, character: Selection) -> None:
    t.missions_drawn = write_weights(t.mission_weights, by_number(mission, catalog.missions))
    t.characters_drawn = write_weights(t.character_weights, by_number(character, catalog.characters))


def variants(t: LunaTables, options: Options) -> card_sets.Packed | None:
    return None if options.card_sets is None else card_sets.tables_of(options.card_sets, t)
