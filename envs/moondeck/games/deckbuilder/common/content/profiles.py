"""A card as numbers that say what it costs and does, and never which card it is.

A policy that reads these can play a card from a pack as it plays the cards that are most like it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from moondeck.authoring import Array, copy
from .entries import GROUPS, AbilityEntry, CardEntry
from .tables import ANY, POWERS, Profile

USUAL_PERSONS = 2  # for the strength of a per-person effect; a move's features have the true one
WANTED = POWERS - 1  # the place of the one power that depends on the mission, and which `observe` adds
_TYPES = {name: (name,) for name in ("instant", "person", "firearm", "trap", "vehicle", "facility", "medical")} | GROUPS
# Each with the amount that counts as 1.
_AIDS = {"heal": 2, "prevent": 2, "save": 1, "explore": 2}
_AIDS |= dict.fromkeys(("retrieve", "recover", "prepare", "load", "become_ammo", "aim", "free_persons"), 1)
_COSTS = ("discard", "destroy", "card", "ammo", "bury")
_OCCASIONS = ("prepared", "weapon_prepared", "trap_prepared", "saving")


class Fighting(NamedTuple):
    """A game's own effects on enemies, in three groups. Each is the group's name in a profile, and then its effects."""

    killing: tuple[str, ...]  # damage that sends an enemy back to its pile
    driving_off: tuple[str, ...]  # damage that sends it to the discard pile
    thinning: tuple[str, ...]  # what takes enemies out of the discard pile


def amount_of(abilities: Iterable[AbilityEntry], *effects: str) -> int:
    """The largest that any of these abilities has of these effects. To ram is to kill one, and discard the rest."""
    amounts = [0]
    for ability in abilities:
        if ("kill_enemy" if ability.effect == "ram" else ability.effect) in effects:
            amounts.append(ability.amount * (USUAL_PERSONS if ability.per_person else 1))
        elif ability.effect == "ram" and "discard_enemy" in effects:
            amounts.append(1)
    return max(amounts)


def amounts(abilities: Sequence[AbilityEntry], scales: dict[str, int]) -> dict[str, float]:
    return {f"{name} / {most}".removesuffix(" / 1"): amount_of(abilities, name) / most for name, most in scales.items()}


def traits(card: CardEntry, abilities: Sequence[AbilityEntry], fighting: Fighting) -> dict[str, float]:
    """What a card is and does, counting only these of its abilities. Each is cut off at 1."""
    (kill, *killing), (drive_off, *driving_off), (thin, *thinning) = fighting
    types = card.types
    return {
        **{name: not types.isdisjoint(members) for name, members in _TYPES.items()},
        "retrieve cost / 3": card.retrieve / 3,
        "prepare cost / 3": card.prepare / 3,
        "takes a named card to prepare": bool(card.prepare_with),
        "is loaded when prepared": card.load > 0,
        "takes any load": card.load == ANY,
        "saves / 3": card.saves / 3,
        "once a turn": card.once_a_turn,
        f"deals {kill}": amount_of(abilities, *killing) > 0,
        f"{kill} / 6": amount_of(abilities, *killing) / 6,
        f"{drive_off} / 6": amount_of(abilities, *driving_off) / 6,
        **{name: amount_of(abilities, name) for name in ("discard_enemy", "kill_enemy", "kill_all", "cure")},
        f"{thin} / 6": amount_of(abilities, *thinning) / 6,
        **amounts(abilities, _AIDS),
        "per person": any(each.per_person for each in abilities),
        **{f"cost {cost}": any(each.cost == cost for each in abilities) for cost in _COSTS},
        **{f"when {when}": any(each.when == when for each in abilities) for when in _OCCASIONS},
    }


def powers(card: CardEntry, fighting: Fighting) -> dict[str, float]:
    """What a card adds to the sums over the place where it is. Each sum is cut off at 1."""
    (kill, *killing), (drive_off, *driving_off), (thin, *thinning) = fighting
    spent = [each for each in card.abilities if each.cost in ("discard", "destroy", "bury") or each.when == "prepared"]
    lasting = [each for each in card.abilities if each not in spent]
    whole_enemies = amount_of(card.abilities, "kill_enemy", "cure") + 2 * amount_of(spent, "kill_all")
    return {
        "cards / 16": 1 / 16,
        "prepare costs / 10": (card.prepare + bool(card.prepare_with) + (card.load > 0)) / 10,
        f"one-off {kill} / 10": amount_of(spent, *killing) / 10,
        f"lasting {kill} / 4": amount_of(lasting, *killing, "aim") / 4,
        f"{drive_off} / 6": amount_of(card.abilities, *driving_off) / 6,
        "enemies discarded / 3": amount_of(card.abilities, "discard_enemy") / 3,
        "enemies killed or cured / 3": whole_enemies / 3,
        f"{thin} / 8": amount_of(card.abilities, *thinning) / 8,
        "healing / 3": amount_of(card.abilities, "heal") / 3,
        "prevention / 3": amount_of(card.abilities, "prevent") / 3,
        "saves / 4": card.saves / 4,
        "ways to save": amount_of(card.abilities, "save") > 0,
        "weapons / 3": (card.type in GROUPS["weapon"]) / 3,
        "ways to recover": amount_of(card.abilities, "recover") > 0,
        "other aids / 3": (amount_of(card.abilities, "explore", "retrieve", "prepare", "free_persons") > 0) / 3,
        "cards that the goal wants / 4": 0,  # at WANTED
    }


def write_shares(out: Array[float], values: dict[str, float]) -> None:
    for at, value in zip(range(len(out)), values.values(), strict=True):
        out[at] = value if value < 1 else 1.0


def fill_profile(profile: Profile, card: CardEntry, fighting: Fighting) -> None:
    write_shares(profile.traits, traits(card, card.abilities, fighting))
    if len(card.abilities) == 1:
        copy(profile.traits_by_ability[0], profile.traits)
    for k, ability in enumerate(card.abilities if len(card.abilities) > 1 else ()):
        write_shares(profile.traits_by_ability[k], traits(card, [ability], fighting))


BLANK = CardEntry.model_construct(type="person", retrieve=0)  # a card for reading the names of a profile's entries
