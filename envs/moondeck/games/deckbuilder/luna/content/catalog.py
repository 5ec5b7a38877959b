"""The effects and the types of card that this game's packs may use, and the catalog of its entries."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from ...common.content import entries
from ...common.content.catalog import Catalog
from ...common.content.profiles import Fighting
from ...common.content.sizes import ABILITIES
from ..rules.task_kinds import KINDS
from . import sizes

Effect = Literal[
    "lethal", "bashing", "discard_enemy", "kill_enemy", "ram", "kill_all", "cure", "suppression", "heal", "prevent",
    "save", "explore", "retrieve", "recover", "prepare", "load", "become_ammo", "aim", "free_persons",
]  # fmt: skip
_REACTIONS = ("lethal", "bashing", "discard_enemy", "kill_enemy", "suppression", "heal", "explore", "retrieve")
EFFECTS_BY_OCCASION = {
    "used": (*_REACTIONS, "ram", "kill_all", "cure", "save", "recover", "prepare", "load", "become_ammo"),
    "prepared": _REACTIONS,
    "weapon_prepared": _REACTIONS,
    "trap_prepared": _REACTIONS,
    "saving": _REACTIONS,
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
    CARD_FACES, ENEMY_FACES = sizes.CARD_FACES, sizes.FACES - sizes.CARD_FACES
    CURED = "Cured Civilian"
    SELECTORS = tuple(dict.fromkeys([*get_args(CardType), *entries.GROUPS]))
    FIGHTING = Fighting(("lethal damage", "lethal"), ("bashing damage", "bashing"), ("suppression", "suppression"))
    cards: Mapping[str, LunaCard]
