"""Cards and missions in words, written from the data so that a pack's entries get theirs too."""

from collections.abc import Callable, Mapping
from typing import Any

from moondeck.authoring import folded, handles
from ..content.catalog import Catalog, Condition, names_persons
from ..content.entries import AbilityEntry, CardEntry, MissionEntry
from ..content.sizes import ANY, LAST_WAVE
from ..content.tables import Measure
from ..rules.task_kinds import CardQuestion, StandingEffect, TaskKind, WordQuestion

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
