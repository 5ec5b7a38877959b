"""The effects, the types of card and the keys that this game's packs may use."""

from functools import partial
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from moondeck.authoring import Checked, choice
from ...common.content import catalog, entries
from ...common.content.tables import ABILITIES, HAND, LEVELS, SLOTS, Measure, When
from ..rules.task_kinds import KINDS, ColdEnemyQuestion
from .tables import CARRIES, MAX_FIGURES, MAX_ZOMBIES, ColdMeasure, ColdWhen

CardType = Literal["event", entries.LastingType]
SELECTORS: tuple[str, ...] = tuple(dict.fromkeys([*get_args(CardType), *entries.GROUPS]))
Reaction = Literal[
    "lethal", "bashing", "remove", "discard_enemy", "kill_enemy", "delay", "kill_discarded", "remove_discarded", "heal",
    "explore", "retrieve", "take_top", "search", "draw", "recall",
]  # fmt: skip
Use = Literal[Reaction, "ram", "kill_all", "cure", "save", "recover", "prepare", "load", "become_ammo"]
Effect = Literal[Use, "prevent", "aim", "free_persons", "wound_space"]
EFFECTS_BY_OCCASION = {
    "used": get_args(Use),
    **dict.fromkeys(("prepared", "weapon_prepared", "trap_prepared", "saving", "using"), get_args(Reaction)),
    "wounded": ("prevent",),
    "always": ("aim", "free_persons", "wound_space"),
}
_SCOPED = ("search", "recall", "recover", "prepare")
KIND_NAMED = entries.by_name(KINDS) | {"lethal": ColdEnemyQuestion.KILL, "bashing": ColdEnemyQuestion.DISCARD}
Occasion = Literal["used", "prepared", "weapon_prepared", "trap_prepared", "saving", "using", "wounded", "always"]
# The types of card that serve a measure, and those that rules name, as sets like `Card.types`.
SERVING: dict[str, tuple[str, ...]] = {"stashed": ("weapon", "person", "equipment", "armor"), "raided": ("facility",)}
SERVING |= {"left": ("vehicle",), "travels": ("vehicle",)}
EQUIPMENT = catalog.type_bits(catalog.members(["equipment"]))
LIVING = catalog.type_bits(["person", "animal"])
FACILITY = catalog.type_bits(["facility"])
STASHABLE = catalog.type_bits(catalog.members(SERVING["stashed"]))


def _types(given: list[str]) -> list[str]:
    return [choice("type", each, SELECTORS[1:]) for each in given]


Types = Annotated[entries.Names, AfterValidator(_types)]


class ColdAbility(entries.AbilityEntry):
    KINDS: ClassVar = {name: KIND_NAMED[name] for name in get_args(Effect)}
    EFFECTS: ClassVar = EFFECTS_BY_OCCASION
    DAMAGING: ClassVar = ("lethal", "bashing", "remove")
    AIMED: ClassVar = ("lethal", "kill_discarded")
    PER_PERSON: ClassVar = ("lethal", "bashing")
    OCCASIONS: ClassVar = entries.by_name(When, ColdWhen)
    WITHOUT_AMOUNT: ClassVar = (*entries.AbilityEntry.WITHOUT_AMOUNT, "wound_space")
    NEVER_ANY: ClassVar = (*entries.AbilityEntry.NEVER_ANY, "draw", "take_top")

    effect: Effect
    when: Occasion = "used"
    of: Types = Field([])

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(self.of) or super().scope or entries.LASTING

    @model_validator(mode="after")
    def _scoped(self) -> Self:
        if self.when == "using" and self.effect in _SCOPED:
            raise ValueError(f"key 'effect' cannot be {self.effect!r} with when = 'using', as both would need 'of'")
        if self.of and self.when != "using" and self.effect not in _SCOPED:
            raise ValueError(f"key 'of' goes only with when = 'using', or one of these effects: {', '.join(_SCOPED)}")
        return self


class ColdCard(entries.CardEntry):
    type: CardType
    also: Literal["", "person", "animal", "trap", "vehicle", "facility", "equipment", "armor"] = ""
    expansion: bool = False
    abilities: Annotated[list[ColdAbility], entries.tables_of(ColdAbility, "abilities", ABILITIES)] = Field([])

    @property
    def types(self) -> set[str]:
        return super().types | {self.also} - {""}

    @model_validator(mode="after")
    def _one_type_for_events(self) -> Self:
        if self.also and self.type == "event":
            raise ValueError("key 'also' means nothing for an event, which is never in play")
        return self


class RevealedEntry(Checked):
    effect: Literal["pay", "lose", "scatter", "call", "wake"]
    amount: int = Field(1, ge=1, le=2)
    of: Types = Field([])

    @model_validator(mode="after")
    def _scoped(self) -> Self:
        if self.of and self.effect != "lose":
            raise ValueError("key 'of' goes only with effect = 'lose'")
        return self


_REVEALED = BeforeValidator(partial(entries.table_of, RevealedEntry, "key 'revealed'"))


class ZombieEntry(entries.EnemyEntry):
    expansion: bool = False
    figures: int = Field(0, ge=0, le=MAX_FIGURES)
    delayed: bool = False
    ambush: bool = False
    unkillable: bool = False
    relentless: bool = False
    savage: bool = False
    bribe: int = Field(0, ge=0, le=HAND)
    revealed: Annotated[RevealedEntry | None, _REVEALED] = None

    @property
    def size(self) -> int:
        return self.figures or self.level

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.ambush and self.delayed:
            raise ValueError("keys 'ambush' and 'delayed' cannot both be true: an ambush is never delayed")
        if self.revealed and not self.expansion:
            raise ValueError("key 'revealed' needs expansion = true")
        return self


class ColdCharacterEntry(entries.CharacterEntry):
    replaces: entries.Names = Field([])


class ColdGoal(entries.GoalEntry):
    MEASURES: ClassVar = entries.by_name(Measure, ColdMeasure)
    CONCERNED: ClassVar = SERVING

    drawn: bool = False
    progress: int = Field(0, ge=0, le=entries.MAX_GOAL)
    stashed: int = Field(0, ge=0, le=SLOTS)
    left: bool = False
    travels: int = Field(0, ge=0, le=99)
    raided: int = Field(0, ge=0, le=SLOTS)

    @model_validator(mode="after")
    def _compatible(self) -> Self:
        if self.stashed and (self.saved or self.rescued):
            raise ValueError("key 'stashed' changes what saving does, so it cannot go with 'saved' or 'rescued'")
        if self.left and any(value for key, value in self if key not in ("left", "stashed")):
            raise ValueError("key 'left' ends a player's game, so the only key that can go with it is 'stashed'")
        return self


class CarryEntry(Checked):
    count: Annotated[int, entries.number_or_any("count", 1, 8)]
    of: Types = Field([])
    among: Literal["play", "prepared", "owned", "anywhere"] = "play"

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.among == "prepared" and (not self.of or {*self.of} & {"weapon", "vehicle", *entries.GROUPS["weapon"]}):
            raise ValueError("key 'of' with among = 'prepared' must name types, and no weapons or vehicles")
        return self


Levels = Annotated[list[Annotated[int, Field(ge=1, le=LEVELS)]], Field(max_length=MAX_ZOMBIES)]


class ColdMissionEntry(entries.MissionEntry):
    goal: Annotated[ColdGoal, BeforeValidator(partial(entries.table_of, ColdGoal, "key 'goal'"))]
    expansion: bool = False
    per_player: bool = True
    without_enemies: Levels = Field([])
    rest_in_area: bool = False
    reversed_pile: bool = False
    single_pass: bool = False
    area_keeps: int = Field(SLOTS, ge=0, le=SLOTS)
    retrieves_to_hand: bool = False
    retrieve_surcharge: int = Field(0, ge=0, le=2)
    one_card_per_save: bool = False
    biting_cold: bool = False
    blizzard: bool = False
    giving: bool = False
    carries: Annotated[list[CarryEntry], entries.tables_of(CarryEntry, "carries", CARRIES)] = Field([])
    follows: str = ""
    stash_from: str = ""
    stash_use: Literal["none", "away", "deck"] = "none"

    @model_validator(mode="after")
    def _compatible(self) -> Self:
        if self.single_pass:
            for key in ("placed", "enemies_in_area", "rest_in_area", "onslaught_wave", "blizzard"):
                if getattr(self, key):
                    raise ValueError(f"key {key!r} cannot go with single_pass = true")
        if self.single_pass != self.goal.drawn or (self.single_pass and (self.goal.wave or self.goal.progress)):
            raise ValueError(
                "key 'single_pass' and the goal 'drawn' need each other, and rule out 'wave' and 'progress'"
            )
        if self.giving and not (self.goal.progress or self.goal.killed or self.goal.medical_uses):
            raise ValueError("key 'giving' needs one of these goals: progress, killed, medical_uses")
        if self.area_keeps != SLOTS and not self.single_pass:
            raise ValueError("key 'area_keeps' needs single_pass = true")
        if bool(self.stash_from) != (self.stash_use != "none") or (self.stash_from and self.goal.stashed):
            raise ValueError("keys 'stash_from' and 'stash_use' need each other, and rule out the goal 'stashed'")
        return self
