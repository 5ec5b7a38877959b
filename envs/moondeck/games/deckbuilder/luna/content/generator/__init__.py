"""Whole sets of cards, characters and missions, each from a number, as packs that stand alone.

Published results rest on these sets, so nothing in this folder may change what a number gives. A test holds their
digests. Other sets need a new split beside these.
"""

from itertools import islice
from typing import Any

from . import names
from .cards import Entry, draw_card
from .designs import COMMON, NOVEL, PER_PERSON_THEME, ROLES, THEMES, Design
from .draws import Draws
from .missions import GOALS, TURNED, Stock, draw_mission

TRAINING, NOVEL_SPLIT = "training", "test-novel"
CHARACTERS = dict(zip(("Sapper", "Gunner", "Shepherd", "Sentry"), THEMES, strict=True))  # with their themes
CARDS = 40  # player cards in a set
DECK, FIGHTERS = 9, 3  # those in a character's deck, and the fewest of them that fight
# These two keep the legal moves within the game's own `max_legal_actions`.
SECOND_USES, STRONG_ENEMIES = 4, 9
HUMBLE = (2, 2, 2, 3, 3, 5)  # a starting card costs at most one of these, drawn for each
NOVEL_CARDS, NOVEL_IN_DECK = 10, 2
_FIGHTING = ("lethal", "bashing", "discard_enemy", "kill_enemy", "ram", "kill_all")


def generated(split: str, number: int) -> dict[str, Any]:
    draws = Draws(f"luna {split} {number}")
    cards = _Cards(draws)
    roles = cards.add_roles()
    by_theme = {theme: [cards.add_of(theme) for _ in range(2)] for theme in THEMES}
    novel = [cards.add(draws.one_of(NOVEL)) for _ in range(NOVEL_CARDS * (split == NOVEL_SPLIT))]
    leanings = [theme for theme in THEMES for _ in range(draws.one_of([0, 1, 1, 3, 6]))]
    while cards.count < CARDS:
        if leanings and draws.chance(70):
            by_theme[theme := draws.one_of(leanings)].append(cards.add_of(theme))
        else:
            cards.add(draws.one_of(COMMON))
    spare, enemies = [name for name in cards.by_name if name not in roles.values()], _enemies(draws)
    stock = Stock(cards.by_name, roles, spare, sum(each["copies"] for each in enemies.values()))
    return {
        "format": 1,
        "standalone": True,
        "cards": stock.cards,
        "enemies": enemies,
        "characters": {name: _character(draws, stock, by_theme[theme], novel) for name, theme in CHARACTERS.items()},
        "missions": {kind: draw_mission(draws, stock, kind) for kind in GOALS},
    }


class _Cards:
    """The cards of a set, as they are drawn."""

    def __init__(self, draws: Draws) -> None:
        self.draws, self.by_name, self.count = draws, dict[str, Entry](), 0
        self._second_uses, self._payments = 0, list[str]()

    def add_roles(self) -> dict[str, str]:
        draws, roles = self.draws, dict[str, str]()
        for role, design in ROLES.items():
            copies = {"civilian": draws.one_of([3, 3, 3, 4]), "dodge": draws.one_of([2, 3, 3, 3])}.get(role, 1)
            roles[role] = self.add(design, copies=copies, plain=True)
            self._payments += [roles[role]] * (role in ("evacuation", "civilian"))
        return roles

    def add_of(self, theme: str) -> str:
        design = self.draws.one_of(THEMES[theme])
        return self.add(design, per_person=theme == PER_PERSON_THEME and design.type == "trap")

    def add(self, design: Design, copies: int = 1, per_person: bool = False, plain: bool = False) -> str:
        card = draw_card(self.draws, design, self._second_uses < SECOND_USES, per_person, plain)
        self._second_uses += max(sum("when" not in each for each in card.get("abilities", ())) - 1, 0)
        if design.type == "facility" and "prepare" in card and self.draws.chance(70):
            card["prepare_with"] = self.draws.one_of(self._payments)  # in place of one card of any name
            if (prepare := card.pop("prepare") - 1) > 0:
                card["prepare"] = prepare
        if copies > 1:
            card["copies"] = copies
        self.by_name[name := names.card_name(self.draws, card, self.by_name)] = card
        self.count += copies
        return name


def _enemies(draws: Draws) -> dict[str, Entry]:
    copies = [draws.between(4, 6), draws.between(3, 5), draws.between(2, 3)]
    copies.append(min(draws.between(1, 3), STRONG_ENEMIES - sum(copies[1:])))
    enemies = {names.enemy_name(draws, k): {"level": k, "copies": each} for k, each in enumerate(copies, start=1)}
    return enemies | {TURNED: {"level": 1, "copies": 0}}


def _character(draws: Draws, stock: Stock, themed: list[str], novel: list[str]) -> Entry:
    """A way to save, people to save, cards of its theme, and some that fight. Most are humble, so a deck must grow."""
    cards, roles = stock.cards, stock.roles
    usual = [*stock.spare, roles["blade"], roles["rations"], roles["shot"]]
    wanted = dict.fromkeys(draws.some_of(themed, 2) + draws.some_of(usual, len(usual)))
    others = sorted(wanted, key=lambda name: _price(cards[name]) > draws.one_of(HUMBLE))
    in_play = draws.one_of([*islice((name for name in others if cards[name]["type"] != "maneuver"), 3)])
    deck = [roles["evacuation"], *[roles["civilian"]] * draws.one_of([2, 3, 3, 3])]
    deck += [roles["dodge"]] * min(draws.one_of([0, 2, 3, 3, 3]), cards[roles["dodge"]]["copies"])
    deck += draws.some_of([name for name in novel if name != in_play], NOVEL_IN_DECK)
    others = [name for name in others if name != in_play and name not in deck]
    short = FIGHTERS - sum(_fights(cards[name]) for name in deck)
    deck += islice((name for name in others if _fights(cards[name])), max(short, 0))
    deck += [name for name in others if name not in deck]
    return {"in_play": in_play, "deck": deck[:DECK]}


def _price(card: Entry) -> int:
    return int(card["retrieve"] + card.get("prepare", 0))


def _fights(card: Entry) -> bool:
    return any(each["effect"] in _FIGHTING and "when" not in each for each in card.get("abilities", ()))
