"""Cards as the picture shows them."""

from collections import Counter
from functools import cache

from moondeck.pictures import Card
from ..content.catalog import catalog
from ..content.tables import Tables
from ..rules.state import members
from ..text.cards import card_words, type_name
from ..text.names import names

SIDE_TONES = ("blue", "lime")
_HERO_LOOKS = {
    "gun": ("brown", "gun"),
    "hand_weapon": ("brown", "blade"),
    "item": ("brown", "crate"),
    "flare": ("orange", "flare"),
    "event": ("blue", "bolt"),
    "townsfolk": ("teal", "bust"),
    "on_draw": ("blue", "lens"),
}
_CARDS_BY_ICON = {
    "flare": ("Signal Flare", "Torch", "Drawn to the Light"),
    "bullets": ("Ammo",),
    "lock": ("Keys",),
    "cross": ("First Aid Kit", "Recovery"),
    "star": ("Faith", "Loss of Faith"),
    "sun": ("At Last",),
    "shield": ("Just a Scratch", "Resilient"),
    "chevrons": ("Shamble", "Relentless Advance"),
    "pit": ("New Spawning Pit", "There's Too Many!"),
    "drop": ("Heavy Rain",),
    "cloud": ("Choking Smoke",),
    "bulb": ("Lights Out",),
    "rubble": ("Out of the Rubble",),
}
_ICONS = {name: icon for icon, cards in _CARDS_BY_ICON.items() for name in cards}


@cache
def face(name: str, copies: int = 1) -> Card:
    card = catalog().cards[name]
    zombie_look = ("red", "skull") if card.type == "fight" else ("lime", "zombie")
    tone, icon = _HERO_LOOKS[card.type] if name in catalog().hero_cards else zombie_look
    return Card(name, card_words(card), tone, _ICONS.get(name, icon), type_name(card), copies=copies)


def faces_of(t: Tables, side: int, cards: int) -> list[Card]:
    """A face for each kind among the cards, in the order of the kinds, which hides which copies they are."""
    kind_of = t.kind_of[side]
    tally = Counter(kind_of[card] for card in members(cards))
    return [face(names("cards")[kind], copies) for kind, copies in sorted(tally.items())]


def tallied(card: Card) -> str:
    return card.title + f" x{card.copies}" * (card.copies > 1)
