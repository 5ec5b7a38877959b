"""The keys that this game's entries have beyond Assault on Luna's."""

from functools import partial
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from moondeck.authoring import Checked, choice
from moondeck.games.deckbuilder.cold.tables import CARRIES, MAX_FIGURES, MAX_ZOMBIES
from moondeck.games.deckbuilder.content import entries
from moondeck.games.deckbuilder.content.entries import (
    GROUPS,
    MAX_GOAL,
    TYPES,
    Names,
    number_or_any,
    table_of,
    tables_of,
)
from moondeck.games.deckbuilder.tables import ABILITIES, HAND, LEVELS, SLOTS

CardType = Literal[
    "event", "person", "animal", "melee", "thrown", "firearm", "trap", "vehicle", "facility", "training", "medical",
    "equipment", "armor", "supply",
]  # fmt: skip
SELECTORS: tuple[str, ...] = tuple(dict.fromkeys([*get_args(CardType), *GROUPS]))
LASTING = tuple(each for each in TYPES if each != "maneuver")  # the types that can be in play

Effect = Literal[
    "lethal", "bashing", "remove", "discard_enemy", "kill_enemy", "delay", "kill_discarded", "remove_discarded", "heal",
    "explore", "retrieve", "take_top", "search", "draw", "recall", "ram", "kill_all", "cure", "save", "recover",
    "prepare", "load", "become_ammo", "prevent", "aim", "free_persons", "wound_space",
]  # fmt: skip
_ALL: tuple[str, ...] = get_args(Effect)
_REACTIONS = _ALL[: _ALL.index("ram")]
EFFECTS_BY_OCCASION = {
    "used": _ALL[: _ALL.index("prevent")],
    **dict.fromkeys(("prepared", "weapon_prepared", "trap_prepared", "saving", "using"), _REACTIONS),
    "wounded": ("prevent",),
    "always": ("aim", "free_persons", "wound_space"),
}
_SCOPED = ("search", "recall", "recover", "prepare")


def _types(given: list[str]) -> list[str]:
    return [choice("type", each, SELECTORS[1:]) for each in given]


Types = Annotated[Names, AfterValidator(_types)]


class AbilityEntry(entries.AbilityEntry):
    EFFECTS: ClassVar[dict[str, tuple[str, ...]]] = EFFECTS_BY_OCCASION

    effect: Effect  # type: ignore[assignment]
    when: Literal["used", "prepared", "weapon_prepared", "trap_prepared", "saving", "using", "wounded", "always"] = (
        "used"  # type: ignore[assignment]
    )
    of: Types = Field([])

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(self.of) or super().scope or LASTING

    @model_validator(mode="after")
    def _scoped(self) -> Self:
        if self.when == "using" and self.effect in _SCOPED:
            raise ValueError(f"key 'effect' cannot be {self.effect!r} with when = 'using', as both would need 'of'")
        if self.of and self.when != "using" and self.effect not in _SCOPED:
            raise ValueError(f"key 'of' goes only with when = 'using', or one of these effects: {', '.join(_SCOPED)}")
        return self


class CardEntry(entries.CardEntry):
    type: CardType  # type: ignore[assignment]
    also: Literal["", "person", "animal", "trap", "vehicle", "facility", "equipment", "armor"] = ""
    expansion: bool = False
    abilities: Annotated[list[AbilityEntry], tables_of(AbilityEntry, "abilities", ABILITIES)] = Field([])  # type: ignore[assignment]

    @property
    def types(self) -> set[str]:
        """The shared rules call an event a maneuver."""
        return {"maneuver"} if self.type == "event" else set[str]([self.type, self.also]) - {""}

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


class EnemyEntry(entries.EnemyEntry):
    expansion: bool = False
    figures: int = Field(0, ge=0, le=MAX_FIGURES)
    delayed: bool = False
    ambush: bool = False
    unkillable: bool = False
    relentless: bool = False
    savage: bool = False
    bribe: int = Field(0, ge=0, le=HAND)
    revealed: Annotated[RevealedEntry | None, BeforeValidator(partial(table_of, RevealedEntry, "key 'revealed'"))] = (
        None
    )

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


class CharacterEntry(entries.CharacterEntry):
    replaces: Names = Field([])


class GoalEntry(entries.GoalEntry):
    drawn: bool = False
    progress: int = Field(0, ge=0, le=MAX_GOAL)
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
    count: Annotated[int, number_or_any("count", 1, 8)]
    of: Types = Field([])
    among: Literal["play", "prepared", "owned", "anywhere"] = "play"

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.among == "prepared" and (not self.of or {*self.of} & {"weapon", "vehicle", *GROUPS["weapon"]}):
            raise ValueError("key 'of' with among = 'prepared' must name types, and no weapons or vehicles")
        return self


Levels = Annotated[list[Annotated[int, Field(ge=1, le=LEVELS)]], Field(max_length=MAX_ZOMBIES)]


class MissionEntry(entries.MissionEntry):
    goal: Annotated[GoalEntry, BeforeValidator(partial(table_of, GoalEntry, "key 'goal'"))]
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
    carries: Annotated[list[CarryEntry], tables_of(CarryEntry, "carries", CARRIES)] = Field([])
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


SECTIONS: dict[str, tuple[str, type[entries.Entry]]] = {
    "cards": ("card", CardEntry),
    "enemies": ("enemy", EnemyEntry),
    "characters": ("character", CharacterEntry),
    "missions": ("mission", MissionEntry),
}
