"""A position in words, and in plain values."""

from typing import Any, NamedTuple

from moondeck.authoring import NOBODY, RUNNING, Scenario, handles, has
from ...common.content.catalog import conditions
from ...common.content.tables import Measure
from ...common.rules.actions import ARM, LEG
from ...common.rules.goals import achieved
from ...common.rules.task_kinds import CardQuestion, EnemyQuestion, WordQuestion
from ...common.rules.tasks import top
from ...common.text import view as common
from ...common.text.action_names import enemies_of
from ...common.text.view import from_the_top, how_often, in_play, known_places, names_in, tallied
from ..content.catalog import LunaCatalog
from ..content.tables import LunaTables
from ..rules.state import LunaSeat, LunaState
from ..rules.task_kinds import QUESTIONS, LunaEnemyQuestion
from .action_names import condition_of
from .cards import condition_text, special_rules

ENDINGS = {
    "won": "The goal is met: the mission is won.",
    "died": "You take a wound to the head: the mission is lost.",
    "out_of_time": "The draw deck has run out on the last wave: the mission is lost.",
}
_PROMPTS = common.PROMPTS | {
    LunaEnemyQuestion.LETHAL: "assign lethal damage",
    LunaEnemyQuestion.BASHING: "assign bashing damage",
    EnemyQuestion.DISCARD_ENEMY: "discard an enemy",
    EnemyQuestion.KILL_ENEMY: "kill an enemy",
    EnemyQuestion.RAM: "kill an enemy, and the others are discarded",
    EnemyQuestion.CURE: "cure an enemy",
    CardQuestion.RETRIEVE: "retrieve an explored card for free",
    CardQuestion.RECOVER: "move a destroyed medical card to the discard pile",
    CardQuestion.PAY: "pay a card",
    CardQuestion.PICK_EXPLORED: "pick a card to start explored",
    WordQuestion.EXPLORE: "explore",
}
handles(QUESTIONS)(_PROMPTS)


class Narrator(NamedTuple):
    """The tables, with the names that they leave out."""

    tables: LunaTables
    catalog: LunaCatalog


def _enemies(catalog: LunaCatalog, p: LunaSeat) -> str:
    notes = [(each.slot, filter(None, [f"level {each.size}", condition_of(each)])) for each in enemies_of(p)]
    return tallied([f"{catalog.names[p.faces[slot]]} ({', '.join(note)})" for slot, note in notes])


def wounds(p: LunaSeat) -> list[str]:
    return [name for name, part in (("arm", ARM), ("leg", LEG)) if has(p.wounds, part)]


def question(s: LunaState, catalog: LunaCatalog, p: LunaSeat) -> str:
    task = top(s)
    source = catalog.names[p.faces[task.card]] if task.card != NOBODY else ""
    why = "To explore" if task.kind == CardQuestion.PAY and not source else common.purpose(s, source, {})
    return f"{why}: {_PROMPTS[task.kind]} ({how_often(task)})."


def goal_terms(s: LunaState, narrator: Narrator, p: LunaSeat) -> list[tuple[str, bool]]:
    """Each term of the goal in words, and whether it is met."""
    (t, catalog), terms = narrator, []
    for k, condition in enumerate(conditions(catalog, list(catalog.missions.values())[s.mission].goal)):
        so_far = achieved(t.missions[s.mission], p, k)
        now = f" (now {so_far})" * (condition.measure not in (Measure.WAVE, Measure.EXPLORED))
        terms.append((condition_text(catalog, condition) + now, so_far >= condition.amount))
    return terms


def text(s: LunaState, narrator: Narrator, seat: int) -> str:
    catalog, p = narrator.catalog, s.seats[seat]
    name, mission = list(catalog.missions.items())[s.mission]
    goal = [words for words, _ in goal_terms(s, narrator, p)]
    known = "".join(f"; card {place} is {card}" for place, card in known_places(catalog, p).items())
    shield = f" Wounds still prevented: {p.shield}." if p.shield else ""
    lines = [
        f"Mission {', '.join(filter(None, [name, mission.title]))}, with the {list(catalog.characters)[p.character]}.",
        f"Goal: {'; '.join(goal)}. {special_rules(catalog, mission)}".strip(),
        f"Turn {s.turn}, wave {p.wave}. Saved: {p.saved}. Suppression: {p.suppression}. "
        f"Wounds: {tallied(wounds(p))}.{shield}",
        f"Enemies: {_enemies(catalog, p)}",
        f"Hand: {tallied(names_in(catalog, p, p.hand))}",
        f"Prepared: {in_play(catalog, p, p.prepared)}",
        f"Unprepared: {in_play(catalog, p, p.unprepared)}",
        f"Explored: {tallied(names_in(catalog, p, p.explored))}",
        f"Draw deck ({p.deck.size}, in unknown order): {tallied(names_in(catalog, p, p.deck.members))}",
        f"Discard pile: {tallied(names_in(catalog, p, p.discard))}",
        f"Destroyed: {tallied(names_in(catalog, p, p.destroyed))}",
        f"Area deck ({p.area.size}, in unknown order{known}): {tallied(names_in(catalog, p, p.area.members))}",
        f"Dark Legion pile: {tallied(names_in(catalog, p, p.enemy_pile))}",
    ]
    asking = s.depth and s.core.end_reason == RUNNING
    return "\n".join(lines + ([question(s, catalog, p)] if asking else []))


def to_dict(s: LunaState, narrator: Narrator) -> dict[str, Any]:
    """The two decks are listed from the top down."""
    catalog, p = narrator.catalog, s.seats[0]
    zones = ("hand", "unprepared", "prepared", "explored", "discard", "destroyed")
    return {
        **scenario(s, narrator, 0).names(),
        "turn": s.turn,
        **{key: getattr(p, key) for key in ("wave", "saved", "killed", "medical_uses", "cured", "suppression")},
        "wounds": wounds(p),
        "enemies": [
            {"name": catalog.names[p.faces[enemy.slot]], "level": enemy.size}
            | {"lethal": enemy.lethal, "bashing": enemy.bashing, "attacked": enemy.attacked}
            for enemy in enemies_of(p)
        ],
        **{zone: names_in(catalog, p, getattr(p, zone)) for zone in zones},
        "legion": names_in(catalog, p, p.enemy_pile),
        "ammo": common.ammo_by_weapon(catalog, p),
        "deck": from_the_top(catalog, p, p.deck),
        "area": from_the_top(catalog, p, p.area),
    }


def scenario(s: LunaState, narrator: Narrator, seat: int) -> Scenario:
    mission, character = s.mission, s.seats[seat].character
    catalog = narrator.catalog
    return Scenario((mission, list(catalog.missions)[mission]), (character, list(catalog.characters)[character]))
