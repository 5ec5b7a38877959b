"""Drawing one card from a design, and pricing it by its power."""

from typing import Any

from .designs import FORMS, POWER, RIDERS, Design
from .draws import Draws

Entry = dict[str, Any]
SECOND_USE = 40  # the chance in a hundred that a card has one, if its design offers any
RIDER = 25  # likewise for a reaction to being prepared
LUCK = 6  # a price is off by up to this many tenths, so that each set has bargains and duds
_NEEDS = {"discard_enemy": ("leg", 35), "bashing": ("leg", 10), "heal": ("no_enemies", 65)}  # with their chances
_LOADS: list[int | str] = ["any", "any", "any", 1, 2]  # a weapon with none is loaded by an ability


def draw_card(draws: Draws, design: Design, may_offer_two: bool, per_person: bool, plain: bool) -> Entry:
    """With `may_offer_two`, it may have two abilities that the player uses. A `plain` card has no rider."""
    uses = [draws.one_of(design.first)] if design.first else []
    if design.second and draws.chance(SECOND_USE):
        second = draws.one_of(design.second)
        uses += [second] * (may_offer_two or second.startswith("prepared"))
    no_rider = plain or any(use.startswith(("play:", "bury:", "prepared:")) for use in uses)
    if not no_rider and draws.chance(RIDER):
        uses.append(draws.one_of(RIDERS))
    drawn = [_draw_ability(draws, use, per_person and not k) for k, use in enumerate(uses)]
    abilities, powers = [ability for ability, _ in drawn], [power for _, power in drawn]
    card: Entry = {"type": design.type, "retrieve": 0}
    if saves := draws.one_of(design.saves):
        card["saves"] = saves
        if draws.chance(80 if saves > 2 else 25 * (saves - 1)):
            card["destroyed_when_saved"] = True
        powers.append(8 + saves * (10 if "destroyed_when_saved" in card else 13))
    power = (max(powers) + sum(powers)) // 2  # the strongest counts in full, and the others by half
    forms = [use.partition(":")[0] for use in uses]
    if "free" in forms or ("card" in forms and draws.chance(65)) or ("ammo" in forms and draws.chance(35)):
        card["once_a_turn"] = True
        power = power if "free" in forms else power * 3 // 4
    price = max((power + draws.between(-LUCK, LUCK) + 5) // 10, 1)
    may_load_later = may_offer_two and len(uses) - forms.count("prepared") == 1
    if "ammo" in forms and (load := draws.one_of(_LOADS + [0] * may_load_later)):
        card["load"] = load
    elif "ammo" in forms:
        abilities.append({"effect": "load"})
    set_price(draws, card, price)
    return card | ({"abilities": abilities} if abilities else {})


def _draw_ability(draws: Draws, use: str, per_person: bool) -> tuple[Entry, int]:
    """With its power."""
    name, effect, *least = use.split(":")
    form = FORMS[name]
    amounts = [*POWER[effect]][int(least[0]) - 1 if least else 0 :]
    if form.repeats and effect != "save":
        amount = amounts[len(amounts) > 2 and draws.chance(15 if effect == "lethal" else 35)]
    else:
        amount = amounts[min(draws.between(0, len(amounts) - 1), draws.between(0, len(amounts)))]
    ability: Entry = {"when": form.when} if form.when != "used" else {}
    ability |= ({"cost": form.cost} if form.cost != "none" else {}) | {"effect": effect}
    power = POWER[effect][amount] * form.percent // 100
    if per_person:
        ability["per_person"] = True
        amount = 1 + draws.chance(15)
        power = POWER[effect][2 * amount]
    if amount != 1:
        ability["amount"] = amount
    needs, chance = _NEEDS.get(effect, ("", 0))
    if form.when == "used" and draws.chance(chance):
        ability["needs"] = needs
        power = power * 4 // 5
    return ability, power


def set_price(draws: Draws, card: Entry, price: int) -> None:
    """Share a price between retrieving and preparing. Loading a fixed number of cards is part of it."""
    if card["type"] == "maneuver":
        card["retrieve"] = min(price, 4)
        return
    price = max(price - (card["load"] if isinstance(card.get("load"), int) else 0), 1)
    prepare = min((price + draws.between(-1, 1)) // 2, price - 1, 3)
    card["retrieve"] = min(price - prepare, 4)
    if prepare:
        card["prepare"] = prepare
