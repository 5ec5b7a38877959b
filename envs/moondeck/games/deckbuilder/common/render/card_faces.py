"""Player cards as pictures show them, from their data."""

from moondeck.pictures import Card, Chip
from ..content.catalog import Catalog
from ..text.cards import prepare_text

LOOKS = {
    "instant": ("blue", "chevrons"),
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


def player_card(catalog: Catalog, name: str, text: str) -> Card:
    """The first badge is the cost of retrieving it, and the second that of preparing it."""
    card = catalog.cards[name]
    prepare = prepare_text(catalog, card).replace("ammunition", "ammo")
    badges = (Chip(str(card.retrieve), "slate", "fetch"), *[Chip(prepare, "slate", "wrench")] * bool(prepare))
    return Card(name, text, *LOOKS["instant" if card.is_instant else card.type], kind=card.type, badges=badges)


def player_tip(catalog: Catalog, name: str, text: str) -> str:
    card = catalog.cards[name]
    prepare = f", prepare: {cost}" if (cost := prepare_text(catalog, card)) else ""
    return f"{name}\n{card.type.capitalize()}. Retrieve: {card.retrieve}{prepare}.\n{text}"
