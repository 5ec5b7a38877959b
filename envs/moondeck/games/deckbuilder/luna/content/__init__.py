"""Assault on Luna's tables, and what its packs may use.

Its own cards, characters and missions are in `data/`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from moondeck.authoring import F32, I8, I16, I32, I64, Array
from ...common.content import entries
from ...common.content.catalog import Catalog
from ...common.content.profiles import Fighting
from ...common.content.tables import ABILITIES, MISSIONS, Card, CardPowers, Mission, Profile, Tables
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
    shares: Annotated[Array[F32], CARD_FACES]
    powers: Annotated[Array[CardPowers], CARD_FACES]
    characters_drawn: I64  # as `missions_drawn`
    removed_heretics: I8
    card_set: I16  # its number among the option's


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
    MAY_STAND_ALONE = True
    SELECTORS = tuple(dict.fromkeys([*get_args(CardType), *entries.GROUPS]))
    FIGHTING = Fighting(("lethal damage", "lethal"), ("bashing damage", "bashing"), ("suppression", "suppression"))
    cards: Mapping[str, LunaCard]
    card_set: tuple[str, int] | None = None  # its split and number, under the option `card_sets`
