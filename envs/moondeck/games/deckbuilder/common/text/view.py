"""The pieces of a position in words, from which each game makes its view."""

from collections import Counter
from collections.abc import Mapping

from moondeck.authoring import has
from ..content.catalog import Catalog
from ..content.sizes import ANY, SLOTS
from ..rules.piles import depth_of
from ..rules.state import Pile, Seat, State, Task
from ..rules.task_kinds import CardQuestion, TaskKind, WordQuestion
from ..rules.zones import ammo_under

PROMPTS: dict[int, str] = {
    CardQuestion.SAVE: "save a card",
    CardQuestion.PREPARE: "prepare a card for free",
    CardQuestion.LOAD: "load a card as ammunition",
    CardQuestion.BECOME_AMMO: "choose the weapon that it goes under",
    CardQuestion.SPEND_AMMO: "spend a card of its ammunition",
    CardQuestion.GUARD: "prevent the wound that is about to land",
    CardQuestion.DESTROY_WEAPON: "destroy a prepared weapon",
    CardQuestion.DESTROY_DISCARD: "destroy a card of the discard pile",
    CardQuestion.PICK_WEAPON: "pick a weapon to start in play",
    WordQuestion.HEAL: "heal a wound",
    WordQuestion.WOUND: "place the wound",
    WordQuestion.BURY: "put it on or under the area deck",
    WordQuestion.REWARD: "choose a reward",
}


def slots_in(cards: int) -> list[int]:
    return [slot for slot in range(SLOTS) if has(cards, slot)]


def names_in(catalog: Catalog, p: Seat, cards: int) -> list[str]:
    return [catalog.names[face] for face in sorted(map(p.faces.__getitem__, slots_in(cards)))]


def tallied(names: list[str]) -> str:
    return ", ".join(name if copies == 1 else f"{name} x{copies}" for name, copies in Counter(names).items()) or "none"


def in_play(catalog: Catalog, p: Seat, cards: int) -> str:
    names = []
    for slot in slots_in(cards):
        ammo = names_in(catalog, p, ammo_under(p, slot))
        notes = [f"ammunition: {tallied(ammo)}"] * bool(ammo) + ["used"] * has(p.used, slot)
        names.append(catalog.names[p.faces[slot]] + (f" ({'; '.join(notes)})" if notes else ""))
    return tallied(names)


def known_places(catalog: Catalog, p: Seat) -> dict[int, str]:
    """The cards whose place in the area deck is known, by that place, from 1 at the top."""
    return dict(sorted((depth_of(p.area, slot) + 1, catalog.names[p.faces[slot]]) for slot in slots_in(p.area.placed)))


def how_often(task: Task) -> str:
    up_to = "" if task.least == task.left else "up to "
    return "any number" if task.left > ANY // 2 else f"{up_to}{task.left} more"


def from_the_top(catalog: Catalog, p: Seat, pile: Pile) -> list[str]:
    faces, order = p.faces, pile.order
    return [catalog.names[faces[order[at]]] for at in reversed(range(pile.size))]


def ammo_by_weapon(catalog: Catalog, p: Seat) -> dict[str, list[str]]:
    loaded = [slot for slot in slots_in(p.prepared | p.unprepared) if ammo_under(p, slot)]
    return {catalog.names[p.faces[slot]]: names_in(catalog, p, ammo_under(p, slot)) for slot in loaded}


def purpose(s: State, source: str, own: Mapping[int, str]) -> str:
    """Why the open question is asked: by a task that waits below it, or else by the card that it comes from."""
    purposes = {TaskKind.ARRIVE: f"To retrieve {source}", TaskKind.TURN_UPRIGHT: f"To prepare {source}", **own}
    waiting = {s.tasks[depth].kind for depth in range(s.depth)}
    return next((text for kind, text in purposes.items() if kind in waiting), f"For {source}" if source else "Now")
