"""A position in words, and in plain values."""

from collections import Counter
from typing import Any, NamedTuple

from moondeck.authoring import NOBODY, RUNNING, Scenario, has
from moondeck.games.deckbuilder.content.catalog import Catalog
from moondeck.games.deckbuilder.content.packing import conditions
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.goals import achieved
from moondeck.games.deckbuilder.naming import condition_of
from moondeck.games.deckbuilder.piles import depth_of
from moondeck.games.deckbuilder.state import ARM, LEG, Frame, Pile, Seat, State
from moondeck.games.deckbuilder.tables import ANY, SLOTS, Measure, Tables, Task
from moondeck.games.deckbuilder.wording import condition_text, special_rules
from moondeck.games.deckbuilder.zones import ammo_under

ENDINGS = {
    "won": "The goal is met: the mission is won.",
    "died": "You take a wound to the head: the mission is lost.",
    "out_of_time": "The draw deck has run out on the last wave: the mission is lost.",
}
QUESTIONS = {
    Task.LETHAL: "assign lethal damage",
    Task.BASHING: "assign bashing damage",
    Task.DISCARD_ENEMY: "discard an enemy",
    Task.KILL_ENEMY: "kill an enemy",
    Task.RAM: "kill an enemy, and the others are discarded",
    Task.CURE: "cure an enemy",
    Task.SAVE: "save a card",
    Task.RETRIEVE: "retrieve an explored card for free",
    Task.RECOVER: "move a destroyed medical card to the discard pile",
    Task.PREPARE: "prepare a card for free",
    Task.LOAD: "load a card as ammunition",
    Task.BECOME_AMMO: "choose the weapon that it goes under",
    Task.PAY: "pay a card",
    Task.SPEND_AMMO: "spend a card of its ammunition",
    Task.GUARD: "prevent the wound that is about to land",
    Task.DESTROY_WEAPON: "destroy a prepared weapon",
    Task.DESTROY_DISCARD: "destroy a card of the discard pile",
    Task.PICK_EXPLORED: "pick a card to start explored",
    Task.PICK_WEAPON: "pick a weapon to start in play",
    Task.HEAL: "heal a wound",
    Task.EXPLORE: "explore",
    Task.WOUND: "place the wound",
    Task.BURY: "put it on or under the area deck",
    Task.REWARD: "choose a reward",
}


def names_in(catalog: Catalog, p: Seat, cards: int) -> list[str]:
    faces = p.faces
    return [catalog.names[face] for face in sorted(faces[slot] for slot in range(SLOTS) if has(cards, slot))]


def listed(names: list[str]) -> str:
    return ", ".join(name if copies == 1 else f"{name} x{copies}" for name, copies in Counter(names).items()) or "none"


def in_play(catalog: Catalog, p: Seat, cards: int) -> str:
    names = []
    for slot in (slot for slot in range(SLOTS) if has(cards, slot)):
        ammo = names_in(catalog, p, ammo_under(p, slot))
        notes = [f"ammunition: {listed(ammo)}"] * bool(ammo) + ["used"] * has(p.used, slot)
        names.append(catalog.names[p.faces[slot]] + (f" ({'; '.join(notes)})" if notes else ""))
    return listed(names)


def _enemies(catalog: Catalog, p: Seat) -> str:
    enemies = [p.enemies[place] for place in range(p.enemy_count)]
    notes = [", ".join(filter(None, [f"level {enemy.size}", condition_of(enemy)])) for enemy in enemies]
    return listed(
        [f"{catalog.names[p.faces[enemy.slot]]} ({note})" for enemy, note in zip(enemies, notes, strict=True)]
    )


def wounds(p: Seat) -> list[str]:
    return [name for name, part in (("arm", ARM), ("leg", LEG)) if has(p.wounds, part)]


def known_places(catalog: Catalog, p: Seat) -> dict[int, str]:
    placed = [slot for slot in range(SLOTS) if has(p.area.placed, slot)]
    return dict(sorted((depth_of(p.area, slot) + 1, catalog.names[p.faces[slot]]) for slot in placed))


def question(s: State, catalog: Catalog, p: Seat) -> str:
    frame = top(s)
    tasks = {s.frames[depth].task: s.frames[depth].card for depth in range(s.depth)}
    source = catalog.names[p.faces[frame.card]] if frame.card != NOBODY else ""
    purposes = {Task.ARRIVE: f"To retrieve {source}", Task.TURN_UPRIGHT: f"To prepare {source}"}
    why = next((text for task, text in purposes.items() if task in tasks), f"For {source}" if source else "Now")
    why = "To explore" if frame.task == Task.PAY and not source else why
    return f"{why}: {QUESTIONS[frame.task]} ({how_often(frame)})."


def how_often(frame: Frame) -> str:
    return (
        "any number" if frame.left > ANY // 2 else f"{'' if frame.least == frame.left else 'up to '}{frame.left} more"
    )


class Narrator(NamedTuple):
    """The tables, with the names that they leave out."""

    tables: Tables
    catalog: Catalog


def goal_terms(s: State, narrator: Narrator, p: Seat) -> list[tuple[str, bool]]:
    """Each in words, and whether it is met."""
    (t, catalog), terms = narrator, []
    for k, condition in enumerate(conditions(catalog, list(catalog.missions.values())[s.mission].goal)):
        has_a_count = condition.measure not in (Measure.WAVE, Measure.EXPLORED)
        so_far = achieved(t.missions[s.mission], p, k)
        terms.append(
            (condition_text(catalog, condition) + f" (now {so_far})" * has_a_count, so_far >= condition.amount)
        )
    return terms


def text(s: State, narrator: Narrator, seat: int) -> str:
    catalog, p = narrator.catalog, s.seats[seat]
    name, mission = list(catalog.missions.items())[s.mission]
    goal = [words for words, _ in goal_terms(s, narrator, p)]
    known = "".join(f"; card {place} is {card}" for place, card in known_places(catalog, p).items())
    shield = f" Wounds still prevented: {p.shield}." if p.shield else ""
    lines = [
        f"Mission {', '.join(filter(None, [name, mission.title]))}, with the {list(catalog.characters)[p.character]}.",
        f"Goal: {'; '.join(goal)}. {special_rules(catalog, mission)}".strip(),
        f"Turn {s.turn}, wave {p.wave}. Saved: {p.saved}. Suppression: {p.suppression}. "
        f"Wounds: {listed(wounds(p))}.{shield}",
        f"Enemies: {_enemies(catalog, p)}",
        f"Hand: {listed(names_in(catalog, p, p.hand))}",
        f"Prepared: {in_play(catalog, p, p.prepared)}",
        f"Unprepared: {in_play(catalog, p, p.unprepared)}",
        f"Explored: {listed(names_in(catalog, p, p.explored))}",
        f"Draw deck ({p.deck.size}, in unknown order): {listed(names_in(catalog, p, p.deck.members))}",
        f"Discard pile: {listed(names_in(catalog, p, p.discard))}",
        f"Destroyed: {listed(names_in(catalog, p, p.destroyed))}",
        f"Area deck ({p.area.size}, in unknown order{known}): {listed(names_in(catalog, p, p.area.members))}",
        f"Dark Legion pile: {listed(names_in(catalog, p, p.legion))}",
    ]
    asking = s.depth and s.core.end_reason == RUNNING
    return "\n".join(lines + ([question(s, catalog, p)] if asking else []))


def from_the_top(catalog: Catalog, p: Seat, pile: Pile) -> list[str]:
    faces, order = p.faces, pile.order
    return [catalog.names[faces[order[at]]] for at in reversed(range(pile.size))]


def to_dict(s: State, narrator: Narrator) -> dict[str, Any]:
    """The two decks run from the top down."""
    catalog, p = narrator.catalog, s.seats[0]
    enemies = [p.enemies[place] for place in range(p.enemy_count)]
    loaded = [slot for slot in range(SLOTS) if ammo_under(p, slot)]
    zones = ("hand", "unprepared", "prepared", "explored", "discard", "destroyed", "legion")
    return {
        **scenario(s, narrator, 0).names(),
        "turn": s.turn,
        **{key: getattr(p, key) for key in ("wave", "saved", "killed", "medical_uses", "cured", "suppression")},
        "wounds": wounds(p),
        "enemies": [
            {"name": catalog.names[p.faces[enemy.slot]], "level": enemy.size}
            | {"lethal": enemy.lethal, "bashing": enemy.bashing, "attacked": enemy.held}
            for enemy in enemies
        ],
        **{zone: names_in(catalog, p, getattr(p, zone)) for zone in zones},
        "ammo": {catalog.names[p.faces[slot]]: names_in(catalog, p, ammo_under(p, slot)) for slot in loaded},
        "deck": from_the_top(catalog, p, p.deck),
        "area": from_the_top(catalog, p, p.area),
    }


def scenario(s: State, narrator: Narrator, seat: int) -> Scenario:
    mission, character = s.mission, s.seats[seat].character
    catalog = narrator.catalog
    return Scenario((mission, list(catalog.missions)[mission]), (character, list(catalog.characters)[character]))
