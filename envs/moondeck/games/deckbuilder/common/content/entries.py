"""The entries of a pack, each checked by itself. Names that refer to other entries are checked in `checking`."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from moondeck.authoring import Checked, brief, folded, validated, whole_number
from .tables import ANY, HAND, LAST_WAVE, LEVELS, MAX_ENEMIES, SLOTS, TERMS, Measure, When

Model = TypeVar("Model", bound=Checked)
MAX_AMOUNT = 12
MAX_GOAL = 999
LastingType = Literal[
    "person", "animal", "melee", "thrown", "firearm", "trap", "vehicle", "facility", "training", "medical",
    "equipment", "armor", "supply",
]  # fmt: skip
LASTING: tuple[str, ...] = get_args(LastingType)  # the types of card that can be in play
TYPES = ("instant", *LASTING)
# Where cards are selected by type, these names stand for several.
GROUPS = {"weapon": ("melee", "thrown", "firearm"), "equipment": ("equipment", "medical")}
_USE_THEMSELVES_UP = ("recover", "load", "become_ammo")  # so they may be free and unlimited
_SCOPES = {"recover": ("medical",), "prepare": ("trap", "vehicle", "weapon")}


def by_name(*enums: Iterable[IntEnum]) -> dict[str, IntEnum]:
    """Members, by the names that packs use."""
    return {member.name.lower(): member for members in enums for member in members}


def one_line(what: str, text: str) -> str:
    """The text with single spaces. A control character is refused, since a terminal would obey it."""
    line = " ".join(text.split())
    if any(unicodedata.category(character) == "Cc" for character in line):
        raise ValueError(f"{what} cannot hold a control character, as {brief(text)} does")
    return line


def table_of(model: type[Model], what: str, given: Any) -> Model:
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} should be a table of keys ({', '.join(model.model_fields)}), not {brief(given)}")
    try:
        return validated(model, given, "key")
    except ValueError as error:
        raise ValueError(f"{what}: {error}") from None


def tables_of(model: type[Model], key: str, most: int) -> BeforeValidator:
    def check(given: Any) -> list[Model]:
        items = given if isinstance(given, list) else [given]
        if len(items) > most:
            raise ValueError(f"key {key!r} has {len(items)} items, and the limit is {most}")
        return [table_of(model, f"key {key!r}, item {number}", item) for number, item in enumerate(items, start=1)]

    return BeforeValidator(check)


def number_or_any(key: str, low: int, high: int) -> BeforeValidator:
    def check(given: Any) -> int:
        if isinstance(given, str) and folded(given) == "any":
            return ANY
        return whole_number(f'key {key!r}, unless it is "any",', given, low, high)

    return BeforeValidator(check)


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


Names = Annotated[list[str], BeforeValidator(_as_list), Field(max_length=SLOTS)]


class Entry(Checked):
    source: Literal["rulebook", "public", "designed"] = "designed"
    origin: str = Field("", max_length=200)


class AbilityEntry(Checked):
    """A game says which effects and occasions there are, and narrows `effect` and `when` to their names."""

    KINDS: ClassVar[dict[str, IntEnum]]  # of task, by effect
    EFFECTS: ClassVar[dict[str, tuple[str, ...]]]  # those that each occasion allows
    DAMAGING: ClassVar[tuple[str, ...]]  # effects whose amount is dealt to enemies one at a time
    AIMED: ClassVar[tuple[str, ...]]  # those that `aim` adds to, on a firearm
    PER_PERSON: ClassVar[tuple[str, ...]]  # those that may have `per_person`
    OCCASIONS: ClassVar[dict[str, IntEnum]] = by_name(When)
    WITHOUT_AMOUNT: ClassVar[tuple[str, ...]] = ("kill_all", "become_ammo", "free_persons")
    NEVER_ANY: ClassVar[tuple[str, ...]] = ("aim", "prevent", "explore")

    effect: str
    amount: Annotated[int, number_or_any("amount", 1, MAX_AMOUNT)] = 1
    per_person: bool = False
    when: str = "used"
    cost: Literal["none", "discard", "destroy", "card", "ammo", "bury"] = "none"
    needs: Literal["nothing", "leg", "no_enemies"] = "nothing"

    @property
    def scope(self) -> tuple[str, ...]:
        """The types of card that it concerns."""
        return _SCOPES.get(self.effect, ())

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.effect not in (allowed := self.EFFECTS[self.when]):
            occasions = [when for when, effects in self.EFFECTS.items() if self.effect in effects]
            raise ValueError(
                f"key 'effect' cannot be {self.effect!r} with when = {self.when!r}. Choose from: {', '.join(allowed)}; "
                f"or set 'when' to one of: {', '.join(occasions)}"
            )
        if self.cost != "none" and self.when not in ("used", "wounded"):
            raise ValueError(f"key 'cost' must be 'none' with when = {self.when!r}")
        if self.cost != "none" and self.effect in ("load", "become_ammo"):
            raise ValueError(f"key 'cost' must be 'none' with effect = {self.effect!r}")
        if self.when == "wounded" and self.cost in ("card", "ammo"):
            raise ValueError("key 'cost' with when = 'wounded' must be one of: none, discard, destroy, bury")
        if self.when in ("wounded", "always") and self.needs != "nothing":
            raise ValueError(f"key 'needs' must be 'nothing' with when = {self.when!r}")
        if self.amount != 1 and self.effect in self.WITHOUT_AMOUNT:
            raise ValueError(f"key 'amount' means nothing with effect = {self.effect!r}")
        if self.amount == ANY and self.effect in self.NEVER_ANY:
            raise ValueError(f"key 'amount' must be a number from 1 to {MAX_AMOUNT} with effect = {self.effect!r}")
        if self.per_person and self.effect not in self.PER_PERSON:
            raise ValueError(f"key 'per_person' goes only with one of these effects: {', '.join(self.PER_PERSON)}")
        return self

    @property
    def is_free_without_end(self) -> bool:
        return self.when in ("used", "wounded") and self.cost == "none" and self.effect not in _USE_THEMSELVES_UP


class CardEntry(Entry):
    """A game narrows `type` to the lasting types and its own word for an instant, and `abilities` to its own."""

    type: str
    copies: int = Field(1, ge=0, le=9)
    retrieve: int = Field(ge=0, le=HAND)
    prepare: int = Field(0, ge=0, le=HAND)
    prepare_with: str = ""
    load: Annotated[int, number_or_any("load", 0, HAND)] = 0
    saves: int = Field(0, ge=0, le=5)
    destroyed_when_saved: bool = False
    once_a_turn: bool = False
    abilities: Sequence[AbilityEntry] = Field([])

    @property
    def is_instant(self) -> bool:
        return self.type not in LASTING

    @property
    def types(self) -> set[str]:
        """Its types, among TYPES."""
        return {"instant" if self.is_instant else self.type}

    @property
    def a_type(self) -> str:
        return f"{'an' if self.type[0] in 'aeiou' else 'a'} {self.type}"

    @property
    def holds_ammo(self) -> bool:
        return self.load > 0 or any(each.cost == "ammo" or each.effect == "load" for each in self.abilities)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.is_instant:
            self._require_a_plain_instant()
        elif not self.once_a_turn and any(each.is_free_without_end for each in self.abilities):
            raise ValueError(
                "key 'abilities' has one that could be used without end: set once_a_turn = true, or give it a cost. "
                "Choose from: discard, destroy, card, ammo, bury"
            )
        occasions = [(each.effect, each.cost) if each.when == "used" else each.when for each in self.abilities]
        if len(set(occasions)) < len(occasions):
            raise ValueError("key 'abilities' has two with the same 'when', or two uses of the same effect and cost")
        if self.holds_ammo and self.type not in GROUPS["weapon"]:
            raise ValueError(f"key 'type' of a card with ammunition must be one of: {', '.join(GROUPS['weapon'])}")
        if self.holds_ammo and any(each.effect == "become_ammo" for each in self.abilities):
            raise ValueError("key 'abilities' cannot have 'become_ammo' on a card that holds ammunition")
        if self.copies > 1 and (self.holds_ammo or self.once_a_turn):
            raise ValueError("key 'copies' is 0 or 1 with ammunition or once_a_turn: give each copy a name of its own")
        if self.prepare + bool(self.prepare_with) + (0 if self.load == ANY else self.load) > HAND:
            raise ValueError(f"keys 'prepare', 'prepare_with' and 'load' together ask for more than a hand of {HAND}")
        return self

    def _require_a_plain_instant(self) -> None:
        if [(each.when, each.cost) for each in self.abilities] != [("used", "none")]:
            raise ValueError(f"key 'abilities' of {self.a_type} holds exactly one, with no 'when' and no 'cost'")
        if self.abilities[0].effect == "become_ammo":
            raise ValueError(f"key 'abilities' of {self.a_type} cannot have 'become_ammo', which needs a card in play")
        for key in ("prepare", "prepare_with", "load", "saves", "once_a_turn"):
            if getattr(self, key):
                raise ValueError(f"key {key!r} means nothing for {self.a_type}, which is never in play")


class EnemyEntry(Entry):
    level: int = Field(ge=1, le=LEVELS)
    copies: int = Field(1, ge=0, le=MAX_ENEMIES)

    @property
    def size(self) -> int:
        return self.level


class CharacterEntry(Entry):
    in_play: str
    deck: Names


class PreparedEntry(Checked):
    count: int = Field(ge=1, le=SLOTS)
    of: Names = Field([])


class GoalEntry(Checked):
    MEASURES: ClassVar[dict[str, IntEnum]] = by_name(Measure)  # by key
    CONCERNED: ClassVar[dict[str, tuple[str, ...]]] = {}  # by key: the types of card that serve it

    saved: int = Field(0, ge=0, le=MAX_GOAL)
    prepared: Annotated[list[PreparedEntry], tables_of(PreparedEntry, "prepared", TERMS)] = Field([])
    rescued: str = ""
    wave: int = Field(0, ge=0, le=LAST_WAVE)
    explored: bool = False
    killed: int = Field(0, ge=0, le=MAX_GOAL)
    medical_uses: int = Field(0, ge=0, le=MAX_GOAL)
    cured: int = Field(0, ge=0, le=MAX_GOAL)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        terms = sum(len(value) if key == "prepared" else bool(value) for key, value in self)
        if not 1 <= terms <= TERMS:
            keys = ", ".join(type(self).model_fields)
            raise ValueError(f"a goal has from 1 to {TERMS} conditions, not {terms}. Choose from: {keys}")
        return self


class MissionEntry(Entry):
    title: str = Field("", max_length=80)
    goal: Annotated[GoalEntry, BeforeValidator(partial(table_of, GoalEntry, "key 'goal'"))]
    wave: int = Field(1, ge=0, le=LAST_WAVE)
    last_wave: int = Field(LAST_WAVE, ge=1, le=LAST_WAVE)
    onslaught_wave: int = Field(0, ge=0, le=LAST_WAVE)
    enemies_in_deck: int = Field(1, ge=0, le=MAX_ENEMIES)
    enemies_in_area: list[Annotated[int, Field(ge=1, le=LEVELS)]] = Field([], max_length=MAX_ENEMIES)
    without: Names = Field([])
    explored: Names = Field([])
    prepared: Names = Field([])
    banned: Names = Field([])
    placed: dict[str, Annotated[int, Field(ge=1, le=SLOTS)]] = Field({}, max_length=SLOTS)
    turned: dict[str, str] = Field({}, max_length=SLOTS)
    pick_explored: int = Field(0, ge=0, le=HAND)
    pick_weapons: int = Field(0, ge=0, le=HAND)
    saves_at_once: Annotated[int, number_or_any("saves_at_once", 1, MAX_AMOUNT)] = ANY
    saving_destroys_weapon: bool = False
    saving_retrieves: bool = True

    @field_validator("title")
    @classmethod
    def _one_line(cls, title: str) -> str:
        return one_line("key 'title'", title)

    @model_validator(mode="after")
    def _in_time(self) -> Self:
        for key, wave in (("wave", self.wave), ("goal", self.goal.wave), ("onslaught_wave", self.onslaught_wave)):
            if wave > self.last_wave:
                raise ValueError(f"key {key!r} names wave {wave}, which is past last_wave = {self.last_wave}")
        return self


SECTIONS = {"cards": "card", "enemies": "enemy", "characters": "character", "missions": "mission"}  # with their nouns
