"""Assault on Luna in words: the names of actions, cards and missions, events, and a position."""

from collections.abc import Callable
from typing import Any, NamedTuple

from moondeck.authoring import NOBODY, RUNNING, Event, Scenario, handles, has, lowest
from ...common import event_arguments
from ...common import text as common
from ...common.content.catalog import Condition, conditions
from ...common.content.entries import MissionEntry
from ...common.content.tables import OF_LEVEL, Measure
from ...common.event_arguments import CARD, COMMON_ARGUMENTS, Arguments
from ...common.rules import goals, tasks
from ...common.rules.actions import ARM, ATTACK, BY_FACE, EXPLORE, LEG, TARGET, TOP, USE
from ...common.rules.events import EventKind
from ...common.rules.state import DIED, WON
from ...common.rules.tasks import CardQuestion, EnemyQuestion, StandingEffect, TaskKind, WordQuestion, top
from ...common.text import counted, enemies_of, in_play, names_in, tallied, that_hold
from ..content import CARD_FACES, LunaAbility, LunaCard, LunaCatalog, LunaTables
from ..rules.state import SUPPRESS, LunaEnemy, LunaEventKind, LunaSeat, LunaState
from ..rules.task_kinds import QUESTIONS, LunaEnemyQuestion, LunaTaskKind, is_enemy_question

WORDS = common.COMMON_WORDS | {EXPLORE: "explore", ARM: "arm", LEG: "leg"}
PHRASES = common.COMMON_PHRASES | {
    LunaEnemyQuestion.LETHAL: ("hit", "assign lethal damage"),
    LunaEnemyQuestion.BASHING: ("bash", "assign bashing damage"),
    EnemyQuestion.DISCARD_ENEMY: ("discard", "discard an enemy"),
    EnemyQuestion.KILL_ENEMY: ("kill", "kill an enemy"),
    EnemyQuestion.RAM: ("kill", "kill an enemy, which discards the others"),
    EnemyQuestion.CURE: ("cure", "cure an enemy"),
    CardQuestion.RETRIEVE: ("retrieve", "retrieve an explored card for free"),
    CardQuestion.RECOVER: ("recover", "move a destroyed medical card to the discard pile"),
    CardQuestion.PAY: ("pay", "pay a card"),
    CardQuestion.PICK_EXPLORED: ("pick", "pick a card to start explored"),
    WordQuestion.EXPLORE: ("", "explore"),
}
handles(QUESTIONS)(PHRASES)
_VERBS = {kind: verb for kind, (verb, _) in PHRASES.items()}


def action_name(s: LunaState, catalog: LunaCatalog, action: int) -> str:
    p, kind = s.seats[s.core.player], common.open_question(s)
    if action in (ARM, LEG):
        return f"{'heal' if kind == WordQuestion.HEAL else 'wound'} {WORDS[action]}"
    if action in WORDS:
        return WORDS[action]
    if action < ATTACK:
        cards = p.discard & p.sorts[OF_LEVEL + action - SUPPRESS]
        return f"suppress {catalog.names[p.faces[lowest(cards)]] if cards else f'level {action - SUPPRESS + 1}'}"
    if action < TARGET:
        return f"let {common.enemy_name(p, catalog, action - ATTACK, 'enemy', condition_of)} attack"
    if action < BY_FACE:
        verb = _VERBS[kind] if is_enemy_question(kind) else "target"
        return f"{verb} {common.enemy_name(p, catalog, action - TARGET, 'enemy', condition_of)}"
    block, face = divmod(action - BY_FACE, CARD_FACES)
    name = catalog.names.get(face, f"card {face}")
    if block >= USE:
        return f"use {name}{common.which_use(catalog, name, block - USE)}"
    verb = _VERBS[kind] if tasks.is_common_card_question(kind) else "choose"
    return f"{('play', 'retrieve', 'prepare', verb)[block]} {name}"


def condition_of(enemy: LunaEnemy) -> str:
    parts = {f"{enemy.lethal} lethal": enemy.lethal, f"{enemy.bashing} bashing": enemy.bashing}
    return ", ".join([text for text, amount in parts.items() if amount] + ["attacked"] * enemy.attacked)


_EFFECTS = common.EFFECTS | {
    LunaEnemyQuestion.LETHAL: ("deal {}", "lethal damage", "lethal damage"),
    LunaEnemyQuestion.BASHING: ("deal {}", "bashing damage", "bashing damage"),
    EnemyQuestion.DISCARD_ENEMY: ("discard {}", "enemy", "enemies"),
    EnemyQuestion.KILL_ENEMY: ("kill {}", "enemy", "enemies"),
    EnemyQuestion.RAM: ("kill {} and discard the others", "enemy", "enemies"),
    TaskKind.KILL_ALL: ("kill every enemy in play and in the discard pile", "", ""),
    EnemyQuestion.CURE: ("turn {} into a prepared Cured Civilian", "enemy of level 1", "enemies of level 1"),
    LunaTaskKind.SUPPRESSION: ("gain {}", "suppression", "suppression"),
    WordQuestion.EXPLORE: ("explore {}", "card", "cards"),
    CardQuestion.RETRIEVE: ("retrieve {} for free", "explored card", "explored cards"),
    CardQuestion.RECOVER: ("move {} to the discard pile", "destroyed medical card", "destroyed medical cards"),
    CardQuestion.PREPARE: ("prepare {} for free", "trap, vehicle or weapon", "traps, vehicles and weapons"),
    StandingEffect.AIM: ("each use of a firearm gives {}", "more damage or suppression", "more damage or suppression"),
}
handles(LunaAbility.KINDS.values())(_EFFECTS)
_NEEDS = common.NEEDS | {"no_enemies": "with no enemy in play"}
_COSTS = common.COSTS | {"card": "discard a card"}


def ability_text(ability: LunaAbility) -> str:
    effect, occasion = _EFFECTS[ability.KINDS[ability.effect]], common.OCCASIONS.get(ability.when)
    return common.worded(ability, effect, occasion, _NEEDS.get(ability.needs), _COSTS.get(ability.cost))


def card_text(card: LunaCard) -> str:
    return common.abilities_text(card, ability_text)


def condition_text(catalog: LunaCatalog, condition: Condition) -> str:
    return common.measure_text(catalog, condition, lambda amount: f"{counted(amount, 'level')} of enemies")


def goal_text(catalog: LunaCatalog, mission: MissionEntry) -> str:
    return "; ".join(condition_text(catalog, each) for each in conditions(catalog, mission.goal))


def special_rules(catalog: LunaCatalog, mission: MissionEntry) -> str:
    lists = {
        "without": "Out of the game: {}.",
        "explored": "Explored from the start, if in the area deck: {}.",
        "prepared": "Prepared from the start: {}.",
        "banned": "Usable only to pay with: {}.",
    }
    parts = common.card_lists(catalog, mission, lists)
    parts += [f"{catalog.card(name)} is card {place} of the area deck." for name, place in mission.placed.items()]
    parts += [f"Each {catalog.card(name)} starts in the deck as an enemy, {to}." for name, to in mission.turned.items()]
    levels = ", ".join(map(str, mission.enemies_in_area))
    facts = {
        f"The deck starts with {counted(mission.enemies_in_deck, 'enemy', 'enemies')}.": mission.enemies_in_deck != 1,
        f"The area deck hides enemies of levels {levels}.": levels,
        f"Pick {counted(mission.pick_explored, 'card')} of the area deck to start explored.": mission.pick_explored,
        f"Pick {counted(mission.pick_weapons, 'weapon')} of the area deck to start in play.": mission.pick_weapons,
    }
    return " ".join(parts + that_hold(facts) + common.saving_and_wave_rules(mission, "Dark Legion pile"))


# Each is a template, or makes one from the event's two numbers.
_SENTENCES: dict[int, str | Callable[[int, int], str]] = {
    EventKind.STARTED: "Mission {mission} begins, with the {character}.",
    EventKind.TURN: "Turn {first} begins.",
    EventKind.DREW: "You draw {card}.",
    EventKind.SHORT_PILE: "The Dark Legion pile has run short.",
    EventKind.SHUFFLED: "The discard pile is shuffled into a draw deck of {first}.",
    EventKind.PLAYED: "You play {card}.",
    EventKind.DEPLOYED: "You put {card} into play, unprepared.",
    EventKind.PAID: "You pay with {card}.",
    EventKind.EXPLORED: "{card} is explored.",
    EventKind.AMBUSHED: "The area deck turns up {card}, which enters play.",
    EventKind.PREPARED: "{card} is prepared.",
    EventKind.LOADED: "{card} goes under {other} as ammunition.",
    EventKind.USED: "You use {card}.",
    EventKind.REACTED: "{card} reacts.",
    EventKind.SPENT_AMMO: "{other} spends {card} as ammunition.",
    EventKind.UNLOADED: "The {first} ammunition under {card} is discarded.",
    EventKind.DISCARDED: "{card} is discarded.",
    EventKind.DESTROYED: "{card} is destroyed.",
    EventKind.RECOVERED: "{card} moves from the destroyed pile to the discard pile.",
    LunaEventKind.HIT: "1 lethal damage to {card}.",
    LunaEventKind.BASHED: "1 bashing damage to {card}.",
    EventKind.KILLED: "Killed: {card}, back to the Dark Legion pile.",
    EventKind.DRIVEN_OFF: "Driven off: {card}, to the discard pile.",
    EventKind.CURED: "Cured: {card}, now a prepared Cured Civilian.",
    LunaEventKind.SUPPRESSION: "You gain {first} suppression, and have {second}.",
    LunaEventKind.SUPPRESSED: "Suppressed: {card}, back to the Dark Legion pile. You have {first} suppression left.",
    EventKind.ATTACKED: "You are attacked by {card}, and deal 1 lethal damage back.",
    EventKind.PREVENTED: "The wound is prevented.",
    EventKind.WOUNDED: "Your {word} is wounded.",
    EventKind.HEALED: "Your {word} is healed.",
    EventKind.COUNTED: "You count {first} as saved, which makes {second}.",
    EventKind.WAVE: lambda wave, added: f"Wave {wave} adds {counted(added, 'enemy', 'enemies')} to the discard pile.",
    EventKind.RETRIEVED: lambda instant, _: (
        "{card} is retrieved " + ("to the discard pile." if instant else "into play, unprepared.")
    ),
    EventKind.BURIED: lambda where, _: f"{{card}} goes {'on top of' if where == TOP else 'under'} the area deck.",
    EventKind.SAVED: lambda cured, _: f"{{card}} is saved{', and goes back to the Dark Legion pile' if cured else ''}.",
    EventKind.ENDED_TURN: lambda n, _: "You end the turn" + (f", and discard {counted(n, 'card')}." if n else "."),
}
handles(EventKind, LunaEventKind)(_SENTENCES)


def sentence(catalog: LunaCatalog, event: Event) -> str:
    template, first, second = _SENTENCES[event.kind], event.source, event.target
    names = {"card": catalog.names[event.subject], "other": catalog.names.get(first), "word": WORDS.get(first)}
    if event.kind == EventKind.STARTED:
        names |= {"mission": list(catalog.missions)[first], "character": list(catalog.characters)[second]}
    return (template(first, second) if callable(template) else template).format(first=first, second=second, **names)


EVENT_ARGUMENTS: dict[int, Arguments] = COMMON_ARGUMENTS | {
    EventKind.STARTED: {
        **COMMON_ARGUMENTS[EventKind.STARTED],
        "character": lambda narrator, event: list(narrator.catalog.characters)[event.target],
    },
    LunaEventKind.HIT: CARD,
    LunaEventKind.BASHED: CARD,
    LunaEventKind.SUPPRESSION: {"amount": event_arguments.first, "total": event_arguments.second},
    LunaEventKind.SUPPRESSED: CARD | {"suppression_left": event_arguments.first},
}
handles(EventKind, LunaEventKind)(EVENT_ARGUMENTS)
ENDINGS = {
    "won": "The goal is met: the mission is won.",
    "died": "You take a wound to the head: the mission is lost.",
    "out_of_time": "The draw deck has run out on the last wave: the mission is lost.",
}


class Narrator(NamedTuple):
    """The tables, with the names that they leave out."""

    tables: LunaTables
    catalog: LunaCatalog


def labels(narrator: Narrator) -> dict[str, list[str]]:
    """Under `card_sets` a card's number means another card in each set, so it has no name."""
    return narrator.catalog.labels() | ({"card": []} if narrator.catalog.card_set else {})


def _enemies(catalog: LunaCatalog, p: LunaSeat) -> str:
    notes = [(each.slot, filter(None, [f"level {each.size}", condition_of(each)])) for each in enemies_of(p)]
    return tallied([f"{catalog.names[p.faces[slot]]} ({', '.join(note)})" for slot, note in notes])


def wounds(p: LunaSeat) -> list[str]:
    return [name for name, part in (("arm", ARM), ("leg", LEG)) if has(p.wounds, part)]


def question(s: LunaState, catalog: LunaCatalog, p: LunaSeat) -> str:
    task = top(s)
    _, prompt = PHRASES[task.kind]
    source = catalog.names[p.faces[task.card]] if task.card != NOBODY else ""
    why = "To explore" if task.kind == CardQuestion.PAY and not source else common.purpose(s, source, {})
    return common.question_text(why, "you", task, prompt)


def goal_terms(s: LunaState, narrator: Narrator, p: LunaSeat) -> list[tuple[str, bool]]:
    """Each term of the goal in words, and whether it is met."""
    (t, catalog), terms = narrator, []
    for k, condition in enumerate(conditions(catalog, list(catalog.missions.values())[s.mission].goal)):
        so_far = goals.achieved(t.missions[s.mission], p, k)
        now = f" (now {so_far})" * (condition.measure not in (Measure.WAVE, Measure.EXPLORED))
        terms.append((condition_text(catalog, condition) + now, so_far >= condition.amount))
    return terms


def text(s: LunaState, narrator: Narrator, seat: int) -> str:
    catalog, p = narrator.catalog, s.seats[seat]
    name, mission = list(catalog.missions.items())[s.mission]
    goal = [words for words, _ in goal_terms(s, narrator, p)]
    known = "".join(f"; card {place} is {card}" for place, card in common.known_places(catalog, p).items())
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
        *filter(None, [common.tallies_line(p)]),
    ]
    if s.depth and s.core.end_reason == RUNNING:
        lines += filter(None, [common.waiting_line(s, catalog), question(s, catalog, p)])
    if catalog.card_set:  # the rules' text cannot list them
        cards = [f"{name}: {words}" for name, words in card_entries(catalog, []).items()]
        lines = ["Cards of {} set {}:".format(*catalog.card_set), *cards, "", *lines]
    return "\n".join(lines)


def to_dict(s: LunaState, narrator: Narrator) -> dict[str, Any]:
    """The two decks are listed from the top down."""
    catalog, p = narrator.catalog, s.seats[0]
    zones = ("hand", "unprepared", "prepared", "explored", "discard", "destroyed")
    return {
        **({"card_set": catalog.card_set[1]} if catalog.card_set else {}),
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
        "deck": common.from_the_top(catalog, p, p.deck),
        "area": common.from_the_top(catalog, p, p.area),
    }


def scenario(s: LunaState, narrator: Narrator, seat: int) -> Scenario:
    mission, character = s.mission, s.seats[seat].character
    catalog = narrator.catalog
    return Scenario((mission, list(catalog.missions)[mission]), (character, list(catalog.characters)[character]))


def explain_ending(s: LunaState, narrator: Narrator) -> str:
    terms, mission = goal_terms(s, narrator, p := s.seats[0]), list(narrator.catalog.missions.values())[s.mission]
    if s.core.end_reason == WON:
        return f"Turn {s.turn} ended with all that it asks for: {goal_text(narrator.catalog, mission)}."
    cause = f"It was your third wound, on turn {s.turn}" if s.core.end_reason == DIED else f"Wave {p.wave} was the last"
    return f"{cause}, and {common.goal_standing(terms)}."


def card_entries(catalog: LunaCatalog, without: list[str]) -> dict[str, str]:
    entries = {}
    for name, card in catalog.cards.items():
        if name not in without:
            prepare = f", prepare {text}" if (text := common.prepare_text(catalog, card)) else ""
            entries[f"{name} ({card.type}, x{card.copies}, retrieve {card.retrieve}{prepare})"] = card_text(card)
    return entries | {
        f"{name} (enemy, x{each.copies})": f"level {each.level}." for name, each in catalog.enemies.items()
    }
