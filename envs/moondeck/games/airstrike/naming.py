"""Names of things, of actions and of events."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from moondeck.authoring import NOBODY, Event
from moondeck.games.airstrike.actions import ACTIONS, Move
from moondeck.games.airstrike.content import content
from moondeck.games.airstrike.figures import AS_HERO, AS_ZOMBIE_HERO, zombie_label
from moondeck.games.airstrike.grid import QUARTER_NAMES, SPACE_NAMES
from moondeck.games.airstrike.happenings import SENTENCES, Happening
from moondeck.games.airstrike.sizes import FACES, POOL, SPACES, ZOMBIES
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Does, Tables

SIDES = ("heroes", "zombies")
FIGHTERS = ("hero", "zombie")


@cache
def names(table: str) -> list[str]:
    return list(getattr(content(), table))


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'s' * (amount != 1)}"


def hero_name(s: State, hero: int) -> str:
    return names("heroes")[s.heroes[hero].character]


def figure_name(label: int) -> str:
    if label < AS_HERO:
        return f"a zombie at {SPACE_NAMES[label]}"
    return f"{'Zombie ' * (label >= AS_ZOMBIE_HERO)}{names('heroes')[(label - AS_HERO) % len(names('heroes'))]}"


def zombie_name(s: State, zombie: int) -> str:
    return figure_name(zombie_label(s, zombie))


def use_name(use: int) -> str:
    owner, _, entry = content().uses[use]
    name = f"{owner}'s ability" if owner in content().heroes else owner
    return f"{name} to {entry.label}" if entry.label else name


def lasting_name(s: State, t: Tables, slot: int) -> str:
    effect = s.lasting[slot]
    if effect.card == NOBODY:
        return f"lasting card {slot + 1}"
    name = names("cards")[t.kind_of[ZOMBIES][effect.card]]
    if effect.site == NOBODY:
        return name
    return f"{name} ({(SPACE_NAMES if effect.does == Does.NEW_PIT else names('places'))[effect.site]})"


_PLAIN = {
    Move.PASS: "pass",
    Move.SEARCH: "search",
    Move.REVEAL: "reveal the counter",
    Move.PLACE_FLARE: "place a flare",
    Move.REST: "rest",
    Move.FIGHT_THROUGH: "fight and move on",
    Move.FETCH_FLARE: "fetch a flare from the deck",
    Move.DRAW: "draw a card",
}
OFFERS = {Step.SPAWN: "spawn", Step.NEW_HERO: "draw a new hero"}
_PLACING = (Step.AIM, Step.LEFT_OVER, Step.FILL, Step.PLACE_PIT)
_TAKING = {Step.KEEP: "keep", Step.RECYCLE: "shuffle back"}


def action_name(s: State, t: Tables, action: int) -> str:
    (move, index), step = ACTIONS[action], s.task.step
    if move == Move.YES and step in OFFERS:
        return OFFERS[step]
    if move in _PLAIN:
        return _PLAIN[move]
    if move == Move.HERO:
        return f"choose {hero_name(s, index)}"
    if move == Move.SPACE:
        return f"{'place at' if step in _PLACING else 'go to'} {SPACE_NAMES[index]}"
    if move == Move.ZOMBIE:
        return f"choose {figure_name(index) if index < SPACES else zombie_name(s, POOL + index - SPACES)}"
    if move == Move.BUILDING:
        return f"choose the {names('places')[index]}"
    if move == Move.LASTING:
        return f"cancel {lasting_name(s, t, index)}"
    if move == Move.DIE:
        return f"choose the {FIGHTERS[index // FACES]}'s {index % FACES}"
    if move == Move.USE:
        return f"{'play' if t.uses[index].from_hand else 'use'} {use_name(index)}"
    verb = _TAKING.get(step, "take") if move == Move.TAKE else move.name.lower()
    return f"{verb} {names('cards')[index]}"


_FORMATS: dict[str, Callable[[int], str]] = {
    "": str,
    "board": lambda number: names("boards")[number],
    "hero": lambda number: names("heroes")[number],
    "place": lambda number: names("places")[number],
    "card": lambda number: names("cards")[number],
    "quarter": QUARTER_NAMES.__getitem__,
    "space": SPACE_NAMES.__getitem__,
    "side": lambda side: f"the {SIDES[side]}",
    "fighter": lambda side: f"the {FIGHTERS[side]}",
    "figure": figure_name,
    "use": use_name,
    "spaces": lambda number: counted(number, "space"),
    "zombies": lambda number: f"{counted(number, 'zombie')} {'is' if number == 1 else 'are'}",
    "dice": lambda digits: ", ".join(np.base_repr(digits, 7)),
}


class _Part(NamedTuple):
    number: int

    def __format__(self, spec: str) -> str:
        return _FORMATS[spec](self.number)


@lru_cache(maxsize=4096)
def _sentence(kind: int, subject: int, source: int, target: int) -> str:
    words = SENTENCES[Happening(kind)].format(subject=_Part(subject), source=_Part(source), target=_Part(target))
    return words[0].upper() + words[1:].replace("!.", "!").replace("....", "...")


def sentence(t: Tables, event: Event) -> str:
    return _sentence(event.kind, event.subject, event.source, event.target)
