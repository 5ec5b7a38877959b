"""The wording that both games have, and the helpers with which each writes the rest.

First come the parts of actions' names, then cards and missions, and last the pieces of a position. Cards and missions
are worded from their data, so that a pack's entries get their words too.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from moondeck.authoring import NOBODY, PASS, folded, handles, has
from .content.catalog import Catalog, Condition, names_persons
from .content.entries import AbilityEntry, CardEntry, MissionEntry
from .content.tables import ANY, LAST_WAVE, SLOTS, Measure
from .rules import actions, zones
from .rules.piles import depth_of
from .rules.state import Pile, Seat, State, Task
from .rules.tasks import CardQuestion, StandingEffect, TaskKind, WordQuestion, top

COMMON_WORDS = {PASS: "pass", actions.TOP: "put on top", actions.BOTTOM: "put on bottom"}
COMMON_WORDS |= {actions.COUNT_SAVED: "count as saved", actions.TAKE_TOP: "take the top card"}
# For each question: the verb for what an answer does to the enemy or the card that it names, if any, and the prompt.
COMMON_PHRASES: dict[int, tuple[str, str]] = {
    CardQuestion.SAVE: ("save", "save a card"),
    CardQuestion.PREPARE: ("prepare", "prepare a card for free"),
    CardQuestion.LOAD: ("load", "load a card as ammunition"),
    CardQuestion.BECOME_AMMO: ("put under", "choose the weapon that it goes under"),
    CardQuestion.SPEND_AMMO: ("spend", "spend a card of its ammunition"),
    CardQuestion.GUARD: ("use", "prevent the wound that is about to land"),
    CardQuestion.DESTROY_WEAPON: ("destroy", "destroy a prepared weapon"),
    CardQuestion.DESTROY_DISCARD: ("destroy", "destroy a card of the discard pile"),
    CardQuestion.PICK_WEAPON: ("pick", "pick a weapon to start in play"),
    WordQuestion.HEAL: ("", "heal a wound"),
    WordQuestion.WOUND: ("", "place the wound"),
    WordQuestion.BURY: ("", "put it on or under the area deck"),
    WordQuestion.REWARD: ("", "choose a reward"),
}


def open_question(s: State) -> int:
    """The kind of the task on top, or NOBODY."""
    return top(s).kind if s.depth else NOBODY


def which_use(catalog: Catalog, name: str, number: int) -> str:
    """Nothing for a card with one use; else what sets this one apart."""
    abilities = catalog.cards[name].abilities if name in catalog.cards else []
    if number >= len(abilities) or abilities[number].when != "used":
        return f" (ability {number + 1})"
    uses, own = [each for each in abilities if each.when == "used"], abilities[number]
    if len(uses) == 1:
        return ""
    if len({each.effect for each in uses}) == len(uses):
        return f" ({own.effect})"
    return f" ({own.cost})" if len({each.effect for each in uses}) == 1 else f" ({own.effect}, {own.cost})"


def enemy_name(p: Seat, catalog: Catalog, place: int, noun: str, condition_of: Callable[[Any], str]) -> str:
    """An enemy in play, with its condition where that is needed to tell it from another."""
    if place >= p.enemy_count:
        return f"{noun} {place + 1}"
    face, condition = p.faces[p.enemies[place].slot], condition_of(p.enemies[place])
    namesakes = [each for each in enemies_of(p) if p.faces[each.slot] == face]
    told_apart = condition and any(condition_of(other) != condition for other in namesakes)
    return f"{catalog.names[face]} ({condition})" if told_apart else catalog.names[face]


def enemies_of(p: Seat) -> list[Any]:
    return [p.enemies[place] for place in range(p.enemy_count)]


# An effect's sentence, with the noun that its amount counts, in the singular and the plural.
Wording = tuple[str, str, str]
EFFECTS: dict[int, Wording] = {
    WordQuestion.HEAL: ("heal {}", "wound", "wounds"),
    TaskKind.PREVENT: ("prevent {} this turn, starting with that one", "wound", "wounds"),
    CardQuestion.SAVE: ("save {}", "prepared card that can be saved", "prepared cards that can be saved"),
    CardQuestion.LOAD: ("load it with {} from your hand, as often as you like", "card", "cards"),
    CardQuestion.BECOME_AMMO: ("put it under a prepared weapon that uses ammunition, as ammunition", "", ""),
    StandingEffect.FREE_PERSONS: ("persons cost nothing to prepare", "", ""),
}
OCCASIONS = {
    "prepared": "when you prepare it",
    "weapon_prepared": "when you prepare a weapon",
    "trap_prepared": "when you prepare a trap",
    "saving": "each time you use a card to save",
    "wounded": "when a wound is about to land",
}
NEEDS = {"leg": "unless your leg is wounded"}
COSTS = {"discard": "discard it", "destroy": "destroy it", "ammo": "spend 1 ammunition"}
COSTS |= {"bury": "put it on or under the area deck"}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def worded(ability: AbilityEntry, words: Wording, occasion: str | None, needs: str | None, cost: str | None) -> str:
    template, one, many = words
    effect = template.format(f"any number of {many}" if ability.amount == ANY else counted(ability.amount, one, many))
    effect += " per prepared person, you included" if ability.per_person else ""
    action = f"{cost} to {effect}" if cost else effect
    return as_sentence(", ".join(filter(None, [occasion, needs, action])))


def abilities_text(card: CardEntry, words: Callable[[Any], str]) -> str:
    parts = ["One use a turn."] if card.once_a_turn else []
    parts += map(words, card.abilities)
    if card.saves:
        then = ", and is then destroyed" if card.destroyed_when_saved else ""
        parts.append(f"Can be saved, for {counted(card.saves, 'reward')}{then}.")
    return " ".join(parts)


def prepare_text(catalog: Catalog, card: CardEntry) -> str:
    parts = [str(card.prepare)] if card.prepare else []
    parts += [catalog.card(card.prepare_with)] if card.prepare_with else []
    parts += [f"{'any' if card.load == ANY else card.load} ammunition"] if card.load else []
    return "" if card.is_instant else " and ".join(parts) or "0"


def joined(catalog: Catalog, selectors: list[str], joint: str = "and") -> str:
    names = [folded(each) if folded(each) in catalog.SELECTORS else catalog.card(each) for each in selectors]
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


@handles(Measure)
def measure_text(catalog: Catalog, condition: Condition, killed: Callable[[int], str]) -> str:
    """`killed` words an amount of kills, which each game counts in its own way."""
    amount = condition.amount
    match condition.measure:
        case Measure.PREPARED if not condition.of:
            return counted(amount, "prepared card")
        case Measure.PREPARED if amount == 1 and list(map(folded, condition.of)) == list(map(folded, condition.cards)):
            return f"{joined(catalog, condition.of, 'or')} prepared"
        case Measure.PREPARED:
            you = ", you included" if names_persons(condition.of) else ""
            return f"{counted(amount, 'prepared card')} ({joined(catalog, condition.of, 'or')}{you})"
        case Measure.RESCUED:
            return f"{condition.cards[0]} saved, which gives no free card"
        case Measure.WAVE:
            return f"wave {amount} or later"
        case Measure.EXPLORED:
            return "an empty area deck"
        case Measure.KILLED:
            return f"{killed(amount)} killed"
        case Measure.MEDICAL_USES:
            return f"{counted(amount, 'use')} of medical cards"
        case Measure.SAVED | Measure.CURED:
            return f"{amount} {condition.measure.name.lower()}"
    raise ValueError(f"{condition.measure!r} is a game's own")


def that_hold(facts: Mapping[str, object]) -> list[str]:
    return [text for text, holds in facts.items() if holds]


def card_lists(catalog: Catalog, mission: MissionEntry, sentences: dict[str, str]) -> list[str]:
    """A sentence for each of these keys under which the mission lists cards."""
    return [text.format(joined(catalog, cards)) for key, text in sentences.items() if (cards := getattr(mission, key))]


def saving_and_wave_rules(mission: MissionEntry, enemy_pile: str) -> list[str]:
    facts = {
        f"One card saves at most {mission.saves_at_once}.": mission.saves_at_once != ANY,
        "Each save takes a prepared weapon, which is destroyed.": mission.saving_destroys_weapon,
        "A save never gives a free card.": not mission.saving_retrieves,
        f"Wave {mission.onslaught_wave} brings the whole {enemy_pile}.": mission.onslaught_wave,
        f"Lost on reaching wave {mission.last_wave + 1}.": mission.last_wave != LAST_WAVE,
    }
    return that_hold(facts)


def starting_cards(catalog: Catalog, character: str, without: list[str]) -> str:
    entry = catalog.characters[character]
    first, *deck = map(catalog.card, [entry.in_play, *entry.deck])
    kept = ", ".join(name for name in deck if name not in without)
    return f"{'nothing' if first in without else first} in play, and a deck of {kept}"


def held_out_text(without: list[str]) -> list[str]:
    return that_hold({f"Held out, and in no deck or pile of this game: {', '.join(without)}.": without})


def goal_standing(terms: list[tuple[str, bool]]) -> str:
    """As the end of a sentence on how a mission ended."""
    missing = "; ".join(dict.fromkeys(words for words, met in terms if not met))
    return f"the goal still lacked: {missing}" if missing else "the goal, though met, counts only at the end of a turn"


def slots_in(cards: int) -> list[int]:
    return [slot for slot in range(SLOTS) if has(cards, slot)]


def names_in(catalog: Catalog, p: Seat, cards: int) -> list[str]:
    return [catalog.names[face] for face in sorted(map(p.faces.__getitem__, slots_in(cards)))]


def tallied(names: list[str]) -> str:
    return ", ".join(name if copies == 1 else f"{name} x{copies}" for name, copies in Counter(names).items()) or "none"


def in_play(catalog: Catalog, p: Seat, cards: int) -> str:
    names = []
    for slot in slots_in(cards):
        ammo = names_in(catalog, p, zones.ammo_under(p, slot))
        notes = [f"ammunition: {tallied(ammo)}"] * bool(ammo) + ["used"] * has(p.used, slot)
        names.append(catalog.names[p.faces[slot]] + (f" ({'; '.join(notes)})" if notes else ""))
    return tallied(names)


def known_places(catalog: Catalog, p: Seat) -> dict[int, str]:
    """The cards whose place in the area deck is known, by that place, from 1 at the top."""
    return dict(sorted((depth_of(p.area, slot) + 1, catalog.names[p.faces[slot]]) for slot in slots_in(p.area.placed)))


def question_text(why: str, who: str, task: Task, phrase: str, times: str = "") -> str:
    """`why` is from `purpose`, and `who` is "you" or a player. `times` stands in for the task's own count."""
    times = times or _how_often(task) * (task.left > 1 or task.kind == CardQuestion.PAY)
    asked = f"{who} {'must' if task.least else 'may'} {phrase}" + f" ({times})" * bool(times)
    return as_sentence(", ".join(filter(None, [why, asked])))


def _how_often(task: Task) -> str:
    if task.least == task.left:
        return f"{task.left} to go"
    return ("any number" if task.left > ANY // 2 else f"up to {task.left}") + f", at least {task.least}" * (
        task.least > 0
    )


def tallies_line(p: Seat) -> str:
    """Empty while all are 0."""
    counts = {"killed": p.killed, "cured": p.cured, "uses of medical cards": p.medical_uses}
    listed = ", ".join(f"{name} {number}" for name, number in counts.items() if number)
    return listed and f"So far: {listed}."


def waiting_line(s: State, catalog: Catalog) -> str:
    """What the open question has interrupted, if anything."""
    waiting = []
    for task in (s.tasks[depth] for depth in range(s.depth - 1)):
        if task.kind in (TaskKind.ARRIVE, TaskKind.TURN_UPRIGHT):
            verb = "retrieving" if task.kind == TaskKind.ARRIVE else "preparing"
            waiting.append(f"{verb} {catalog.names[s.seats[task.seat].faces[task.card]]}")
        elif task.kind == WordQuestion.REWARD:
            waiting.append(f"{counted(task.left, 'reward')} to choose")
    return f"Under way: {', '.join(waiting)}." * bool(waiting)


def from_the_top(catalog: Catalog, p: Seat, pile: Pile) -> list[str]:
    faces, order = p.faces, pile.order
    return [catalog.names[faces[order[at]]] for at in reversed(range(pile.size))]


def ammo_by_weapon(catalog: Catalog, p: Seat) -> dict[str, list[str]]:
    loaded = [slot for slot in slots_in(p.prepared | p.unprepared) if zones.ammo_under(p, slot)]
    return {catalog.names[p.faces[slot]]: names_in(catalog, p, zones.ammo_under(p, slot)) for slot in loaded}


def purpose(s: State, source: str, own: Mapping[int, str]) -> str:
    """Why the open question is asked: by a task that waits below it, or else by the card that it comes from."""
    purposes = {TaskKind.ARRIVE: f"To retrieve {source}", TaskKind.TURN_UPRIGHT: f"To prepare {source}", **own}
    waiting = {s.tasks[depth].kind for depth in range(s.depth)}
    return next((text for kind, text in purposes.items() if kind in waiting), f"For {source}" * bool(source))
