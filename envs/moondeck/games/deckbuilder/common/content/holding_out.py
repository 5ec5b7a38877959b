"""The option `without`: which cards can be held out, and whether a mission can still be set up and won.

The checks count cards. They do not judge how hard a mission has become.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from moondeck.authoring import brief, choice, folded
from .catalog import Catalog, members, names_persons
from .checking import most_prepared, usable
from .entries import MAX_GOAL, AbilityEntry, CardEntry, MissionEntry
from .tables import HAND

Needs = dict[str, tuple[int, int]]  # by what is needed: how many, and how many there are
_PLENTY = MAX_GOAL
_KILLING = ("lethal", "kill_enemy", "ram", "kill_all", "kill_discarded")
_FIGHTING = ("lethal", "bashing", "remove", "discard_enemy", "kill_enemy", "ram", "kill_all")


def held_out(catalog: Catalog, given: Any) -> list[str]:
    """The option, checked. It is in the catalog's order, so that the same cards always make the same option."""
    parts = [] if given is None else given
    if isinstance(given, str):
        parts = [part for part in given.split(",") if part.strip()]
    elif isinstance(given, np.ndarray):
        parts = given.tolist()
    if not isinstance(parts, list | tuple | set | frozenset):
        raise ValueError(f"option 'without' takes a list of cards by name, not {brief(given)}")
    chosen: set[str] = set()
    for part in parts:
        if (name := _card(catalog, part)) in chosen:
            raise ValueError(f"option 'without' names {name!r} twice")
        chosen.add(name)
    return [name for name in catalog.cards if name in chosen]


def _card(catalog: Catalog, given: Any) -> str:
    reasons = dict.fromkeys(catalog.cards.keys() - catalog.with_copies, "it has no copies, so it is out already")
    reasons |= dict.fromkeys(catalog.enemies, "it is an enemy. A pack can change how many there are")
    reasons[catalog.CURED] = "the rules make it of a cured enemy. Hold out the cards that cure"
    for name, reason in reasons.items():
        if isinstance(given, str) and folded(given) == folded(name):
            raise ValueError(f"option 'without' cannot hold out {name!r}: {reason}")
    try:
        return choice("card", given, catalog.with_copies)
    except ValueError as error:
        raise ValueError(f"option 'without': {error}") from None


def require_playable_without(
    catalog: Catalog, without: list[str], missions: Iterable[str], characters: list[str]
) -> None:
    for mission in missions if without else ():
        for character in characters:
            if fault := _fault(catalog, frozenset(without), mission, character):
                raise ValueError(fault)


@lru_cache(maxsize=1024)  # a start option is checked at every deal
def _fault(catalog: Catalog, without: frozenset[str], mission: str, character: str) -> str | None:
    def needs(cards_out: frozenset[str]) -> Needs:
        return _needs(catalog, catalog.missions[mission], character, cards_out)

    for what, (wanted, found) in needs(without).items():
        # The counts are cautious, so one that falls short with every card in is held against nobody.
        if found < wanted and found < needs(frozenset())[what][1]:
            causes = [name for name in without if needs(without - {name})[what][1] > found] or without
            return (
                f"option 'without' cannot hold out {', '.join(map(repr, sorted(causes)))}: mission {mission!r}, played "
                f"by {character}, needs {wanted} or more {what}, and would have {found}. Hold out other cards, or "
                "choose other missions or characters"
            )
    return None


def _needs(catalog: Catalog, mission: MissionEntry, character: str, without: frozenset[str]) -> Needs:
    kit = [name for name in catalog.kit(character) if name not in without]
    gone = {*without, *catalog.selected([*mission.without, *mission.prepared])}
    deck = [name for name in map(catalog.card, catalog.characters[character].deck) if name not in gone]
    needs = {"cards in the starting deck": (HAND, len(deck))}
    for given in (*mission.explored, *mission.prepared, *mission.placed, *mission.turned):
        needs[f"of {given} for its set-up"] = (1, len(set(catalog.selected([given])) & set(kit)))
    if mission.goal.explored:  # or it would be won at set-up
        cards = [name for name in kit if name in catalog.cards and name not in gone]
        elsewhere = {*catalog.selected([*mission.explored, *mission.turned])}
        in_play = catalog.card(catalog.characters[character].in_play)
        area = sum(name not in elsewhere for name in cards) - sum(
            name not in elsewhere and name not in gone for name in (*deck, in_play)
        )
        needs["cards in the area deck"] = (mission.pick_explored + mission.pick_weapons + 1, area)

    ready = catalog.selected(mission.prepared)
    at_hand = [name for name in usable(catalog, mission, kit) if name in ready or _can_be_paid_for(catalog, name, kit)]
    return needs | _goal_needs(catalog, mission, at_hand) | catalog.own_needs(mission, character, at_hand)


def _can_be_paid_for(catalog: Catalog, name: str, kit: list[str]) -> bool:
    payment = catalog.cards[name].prepare_with
    return not payment or catalog.card(payment) in kit


def _goal_needs(catalog: Catalog, mission: MissionEntry, at_hand: list[str]) -> Needs:
    goal, cards, needs = mission.goal, [catalog.cards[name] for name in at_hand], Needs()
    for number, term in enumerate(goal.prepared, start=1):
        wanted = catalog.selected(term.of) if term.of else at_hand
        most = most_prepared(catalog, [name for name in at_hand if name in wanted]) + names_persons(term.of)
        needs[f"prepared of {', '.join(term.of) or 'any card'} (term {number} of its goal)"] = (term.count, most)
    if goal.rescued:
        needs[f"of {goal.rescued} to rescue"] = (1, at_hand.count(catalog.card(goal.rescued)))
    needs["cards that save"] = (int(bool(goal.saved or goal.rescued)), with_effect(cards, "save"))
    returning = [card.saves for card in cards if card.saves and not card.destroyed_when_saved]
    needs["people to save"] = (goal.saved, _PLENTY if returning else sum(card.saves for card in cards))
    if mission.saving_destroys_weapon:
        weapons = sum(bool(card.types & members(["weapon"])) for card in cards)
        needs["weapons to give up for saving"] = (math.ceil(goal.saved / max(returning, default=1)), weapons)
    needs["cures"] = (goal.cured, _uses(cards, lambda card, ability: ability.amount * (ability.effect == "cure")))
    needs["uses of medical cards"] = (goal.medical_uses, _uses(cards, lambda card, ability: "medical" in card.types))
    needs["kills"] = (goal.killed, _uses(cards, lambda card, ability: ability.amount * (ability.effect in _KILLING)))
    needs["cards that fight"] = (1, with_effect(cards, *_FIGHTING))
    return needs


def with_effect(cards: Iterable[CardEntry], *effects: str) -> int:
    """How many of these cards can be used for one of these effects."""
    return sum(any(each.effect in effects and each.when == "used" for each in card.abilities) for card in cards)


def _uses(cards: list[CardEntry], worth: Callable[[CardEntry, AbilityEntry], int]) -> int:
    """What all their uses add up to. A card that is destroyed by its use has one, unless another recovers it."""
    lasting = [each for card in cards for each in card.abilities if each.cost != "destroy"]
    recovered = members(name for each in lasting if each.effect == "recover" for name in each.scope)
    total = 0
    for card in cards:
        uses = [each for each in card.abilities if each.when in ("used", "wounded") and worth(card, each)]
        if any(each.cost != "destroy" or card.types & recovered for each in uses):
            return _PLENTY
        total += max((worth(card, each) for each in uses), default=0)
    return total
