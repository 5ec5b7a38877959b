"""A card as numbers that say what it costs and does, and never which card it is.

A policy that reads these can play a card from a pack as it plays the cards that are most like it.
"""

from collections.abc import Iterable, Sequence

from moondeck.authoring import Array
from moondeck.games.deckbuilder.content.entries import GROUPS, AbilityEntry, CardEntry
from moondeck.games.deckbuilder.tables import ANY, Profile

USUAL_PERSONS = 2  # for the strength of a per-person effect; a move's features have the true one
_TYPES = {
    name: (name,) for name in ("maneuver", "person", "firearm", "trap", "vehicle", "facility", "medical")
} | GROUPS
# Each with the amount that counts as 1.
_EFFECTS = {
    "lethal": 6, "bashing": 6, "discard_enemy": 1, "kill_enemy": 1, "kill_all": 1, "cure": 1, "suppression": 6,
    "heal": 2, "prevent": 2, "save": 1, "explore": 2, "retrieve": 1, "recover": 1, "prepare": 1, "load": 1,
    "become_ammo": 1, "aim": 1, "free_persons": 1,
}  # fmt: skip
# Effects that count as another, which does much the same.
_AKIN = {"ram": "kill_enemy", "remove": "lethal", "kill_discarded": "suppression", "remove_discarded": "suppression"}
_COSTS = ("discard", "destroy", "card", "ammo", "bury")
_OCCASIONS = ("prepared", "weapon_prepared", "trap_prepared", "saving")


def amount_of(abilities: Iterable[AbilityEntry], *effects: str) -> int:
    """The largest that any of these abilities has of these effects. To ram is to kill one, and discard the rest."""
    amounts = [0]
    for ability in abilities:
        if _AKIN.get(ability.effect, ability.effect) in effects:
            amounts.append(ability.amount * (USUAL_PERSONS if ability.per_person else 1))
        elif ability.effect == "ram" and "discard_enemy" in effects:
            amounts.append(1)
    return max(amounts)


def traits(card: CardEntry, abilities: Sequence[AbilityEntry]) -> dict[str, float]:
    """Of a card, as far as these of its abilities go. Each is cut off at 1."""
    return {
        **{name: bool(card.types & set(types)) for name, types in _TYPES.items()},
        "retrieve cost / 3": card.retrieve / 3,
        "prepare cost / 3": card.prepare / 3,
        "takes a named card to prepare": bool(card.prepare_with),
        "is loaded when prepared": card.load > 0,
        "takes any load": card.load == ANY,
        "saves / 3": card.saves / 3,
        "once a turn": card.once_a_turn,
        "deals lethal damage": amount_of(abilities, "lethal") > 0,
        **{
            name if most == 1 else f"{name} / {most}": amount_of(abilities, name) / most
            for name, most in _EFFECTS.items()
        },
        "per person": any(each.per_person for each in abilities),
        **{f"cost {cost}": any(each.cost == cost for each in abilities) for cost in _COSTS},
        **{f"when {when}": any(each.when == when for each in abilities) for when in _OCCASIONS},
    }


def powers(card: CardEntry) -> dict[str, float]:
    """What a card adds to the sums over the place where it is. Each sum is cut off at 1."""
    spent = [each for each in card.abilities if each.cost in ("discard", "destroy", "bury") or each.when == "prepared"]
    lasting = [each for each in card.abilities if each not in spent]
    return {
        "cards / 16": 1 / 16,
        "prepare costs / 10": (card.prepare + bool(card.prepare_with) + (card.load > 0)) / 10,
        "lethal damage, once / 10": amount_of(spent, "lethal") / 10,
        "lethal damage, lasting / 4": amount_of(lasting, "lethal", "aim") / 4,
        "bashing / 6": amount_of(card.abilities, "bashing") / 6,
        "enemies discarded / 3": amount_of(card.abilities, "discard_enemy") / 3,
        "enemies killed or cured / 3": (
            amount_of(card.abilities, "kill_enemy", "cure") + 2 * amount_of(spent, "kill_all")
        )
        / 3,
        "suppression / 8": amount_of(card.abilities, "suppression") / 8,
        "healing / 3": amount_of(card.abilities, "heal") / 3,
        "prevention / 3": amount_of(card.abilities, "prevent") / 3,
        "saves / 4": card.saves / 4,
        "ways to save": amount_of(card.abilities, "save") > 0,
        "weapons / 3": (card.type in GROUPS["weapon"]) / 3,
        "ways to recover": amount_of(card.abilities, "recover") > 0,
        "other aids / 3": (amount_of(card.abilities, "explore", "retrieve", "prepare", "free_persons") > 0) / 3,
        "cards that the goal wants / 4": 0,  # `observe` knows the mission
    }


def write_shares(out: Array[float], values: dict[str, float]) -> None:
    for at, value in zip(range(len(out)), values.values(), strict=True):
        out[at] = min(value, 1.0)


def fill_profile(profile: Profile, card: CardEntry, copies: int) -> None:
    profile.share = 1 / max(copies, 1)
    write_shares(profile.powers, powers(card))
    write_shares(profile.traits, traits(card, card.abilities))
    for k, ability in enumerate(card.abilities):
        write_shares(profile.traits_by_ability[k], traits(card, [ability]))
