"""Player cards and enemies as pictures show them, from their data."""

from functools import lru_cache

from moondeck.games.deckbuilder.content.catalog import Catalog
from moondeck.games.deckbuilder.wording import card_text, prepare_text
from moondeck.pictures import Card, Chip

LOOKS = {
    "maneuver": ("blue", "chevrons"),
    "person": ("green", "person"),
    "animal": ("green", "paw"),
    "melee": ("orange", "blade"),
    "thrown": ("orange", "grenade"),
    "firearm": ("orange", "gun"),
    "supply": ("gold", "bullets"),
    "trap": ("brown", "spikes"),
    "vehicle": ("teal", "rover"),
    "facility": ("teal", "dome"),
    "training": ("violet", "star"),
    "medical": ("pink", "cross"),
    "equipment": ("gold", "battery"),
    "armor": ("slate", "shield"),
}
ENEMY_ICONS = ("hood", "skull", "fangs", "horns")


@lru_cache(maxsize=1024)
def face_of(catalog: Catalog, name: str) -> Card:
    """The first badge is the cost of retrieving it, and the second that of preparing it."""
    if name in catalog.enemies:
        level = catalog.enemies[name].level
        return Card(name, "", "red", ENEMY_ICONS[level - 1], badges=(Chip(f"level {level}"),))
    card = catalog.cards[name]
    return player_card(catalog, name, card_text(card), LOOKS[card.type])


def player_card(catalog: Catalog, name: str, text: str, looks: tuple[str, str]) -> Card:
    card = catalog.cards[name]
    prepare = prepare_text(catalog, card).replace("ammunition", "ammo")
    badges = (Chip(str(card.retrieve), "slate", "fetch"), *[Chip(prepare, "slate", "wrench")] * bool(prepare))
    return Card(name, text, *looks, kind=card.type, badges=badges)


@lru_cache(maxsize=1024)
def tip_of(catalog: Catalog, name: str) -> str:
    if name in catalog.enemies:
        return f"{name}\nAn enemy of level {catalog.enemies[name].level}."
    return player_tip(catalog, name, card_text(catalog.cards[name]))


def player_tip(catalog: Catalog, name: str, text: str) -> str:
    card = catalog.cards[name]
    prepare = f", prepare: {cost}" if (cost := prepare_text(catalog, card)) else ""
    return f"{name}\n{card.type.capitalize()}. Retrieve: {card.retrieve}{prepare}.\n{text}"
