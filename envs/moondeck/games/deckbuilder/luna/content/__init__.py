"""Assault on Luna's tables, what its packs may use, and its options.

Its own cards, characters and missions are in `data/`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from moondeck.authoring import I8, I32, I64, Array, GameOptions, Sizes
from ...common.content import entries, packing
from ...common.content.catalog import Catalog
from ...common.content.checking import require_undecided
from ...common.content.holding_out import require_playable_without
from ...common.content.options import ALL, ChosenScenario, Selection, by_number, listed, resolved, selection
from ...common.content.profiles import Fighting
from ...common.content.tables import ABILITIES, LEVELS, MISSIONS, Card, Mission, Profile, Tables
from ...common.content.weights import write_weights
from ..rules.task_kinds import KINDS

CARD_FACES = 48  # player cards come first, and each has its action numbers
FACES = 60  # then enemies
MAX_TASKS = 8
MAX_EVENTS = 48


class LunaMission(Mission):
    sorts: Annotated[Array[I32], FACES]


class LunaTables(Tables):
    cards: Annotated[Array[Card], FACES]
    missions: Annotated[Array[LunaMission], MISSIONS]  # type: ignore[assignment]
    profiles: Annotated[Array[Profile], CARD_FACES]
    characters_drawn: I64  # as `missions_drawn`
    removed_heretics: I8


Effect = Literal[
    "lethal", "bashing", "discard_enemy", "kill_enemy", "ram", "kill_all", "cure", "suppression", "heal", "prevent",
    "save", "explore", "retrieve", "recover", "prepare", "load", "become_ammo", "aim", "free_persons",
]  # fmt: skip
_REACTIONS = ("lethal", "bashing", "discard_enemy", "kill_enemy", "suppression", "heal", "explore", "retrieve")
EFFECTS_BY_OCCASION = {
    "used": (*_REACTIONS, "ram", "kill_all", "cure", "save", "recover", "prepare", "load", "become_ammo"),
    **dict.fromkeys(("prepared", "weapon_prepared", "trap_prepared", "saving"), _REACTIONS),
    "wounded": ("prevent",),
    "always": ("aim", "free_persons"),
}
_KIND_NAMED = entries.by_name(KINDS)
CardType = Literal["maneuver", entries.LastingType]


class LunaAbility(entries.AbilityEntry):
    KINDS: ClassVar = {name: _KIND_NAMED[name] for name in get_args(Effect)}
    EFFECTS: ClassVar = EFFECTS_BY_OCCASION
    DAMAGING: ClassVar = ("lethal", "bashing")
    AIMED: ClassVar = ("lethal", "suppression")
    PER_PERSON: ClassVar = ("lethal", "bashing", "suppression")
    NEVER_ANY: ClassVar = (*entries.AbilityEntry.NEVER_ANY, "suppression")
    effect: Effect
    when: Literal["used", "prepared", "weapon_prepared", "trap_prepared", "saving", "wounded", "always"] = "used"


class LunaCard(entries.CardEntry):
    type: CardType
    abilities: Annotated[list[LunaAbility], entries.tables_of(LunaAbility, "abilities", ABILITIES)] = Field([])


@dataclass(frozen=True, eq=False)
class LunaCatalog(Catalog):
    DATA = Path(__file__).parent / "data"
    MODELS = (LunaCard, entries.EnemyEntry, entries.CharacterEntry, entries.MissionEntry)
    CARD_FACES, ENEMY_FACES = CARD_FACES, FACES - CARD_FACES
    CURED = "Cured Civilian"
    SELECTORS = tuple(dict.fromkeys([*get_args(CardType), *entries.GROUPS]))
    FIGHTING = Fighting(("lethal damage", "lethal"), ("bashing damage", "bashing"), ("suppression", "suppression"))
    cards: Mapping[str, LunaCard]


class Options(GameOptions):
    SET_UP_ONLY: ClassVar = ("mission", "character", "wave_offset", "extra_heretics", "removed_heretics")

    mission: Selection = "1-1"
    character: Selection = ALL
    wave_offset: int = Field(0, ge=-4, le=4)
    extra_heretics: int = Field(0, ge=0, le=5)
    removed_heretics: int = Field(0, ge=0, le=5)
    pack: dict[str, Any] | None = None  # its contents, so that whatever stores the options needs the file no more
    without: list[str] = Field([])
    _catalog: LunaCatalog = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _resolved(cls, given: dict[str, Any], check: ModelWrapValidatorHandler[Self]) -> Self:
        values, catalog = resolved(LunaCatalog, given)
        options = check(values)
        options._catalog = catalog
        options.require_playable(options.mission, options.character)
        return options

    @property
    def catalog(self) -> LunaCatalog:
        return self._catalog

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
            "without": [*self.catalog.with_copies],
        }
        return own.get(option) or super().names_for(option)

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
