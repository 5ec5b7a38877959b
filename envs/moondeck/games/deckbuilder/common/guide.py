"""What a person who plays either game is told, beyond the picture."""

from collections.abc import Callable
from typing import Any

from moondeck.authoring import NOBODY, PASS, Notices
from moondeck.pictures import Chip, Chips, Thing
from .content.catalog import Catalog
from .content.tables import Tables
from .rules.actions import ATTACK, TARGET
from .rules.state import Seat, State
from .rules.tasks import CardQuestion, top
from .rules.wounds import wound_spaces
from .text import open_question

_LAST_WAVE = "This is the last wave: the mission is lost when your draw deck runs short."
LEGEND: list[tuple[Thing, str]] = [
    (Chips((Chip("2", "slate", "fetch"),)), "The cost of retrieving a card, in cards from your hand."),
    (Chips((Chip("1", "slate", "wrench"),)), "The cost of preparing a card: so many cards, or the one that is named."),
    (Chips((Chip("level 2"),)), "An enemy's level. A number beside a card's name counts its copies."),
    (Chips((Chip("goal", "slate", "flag"),)), "A part of the goal that is not met yet."),
    (Chips((Chip("goal", "green", "tick"),)), "A part of the goal that is met."),
]


def mission_titles(options: Any) -> dict[str, str]:
    """Generated sets give one mission many titles, so it then has none."""
    return {name: each.title for name, each in options.catalog.missions.items() if not getattr(options, "card_sets", 0)}


def pass_name(s: State) -> str:
    if not s.depth:
        return "End turn"
    task = top(s)
    return "Take the wound" if task.kind == CardQuestion.GUARD else "Decline" if task.reacting else "Stop"


def next_wound_kills(t: Tables, p: Seat) -> bool:
    return not p.shield and not wound_spaces(t, p) & ~p.wounds


def caution(s: State, t: Tables, action: int) -> str:
    if not next_wound_kills(t, s.seats[s.core.player]):
        return ""
    if action == PASS and open_question(s) == CardQuestion.GUARD:
        return "This wound kills you."
    return "The wound from this attack kills you, unless a card prevents it." if ATTACK <= action < TARGET else ""


def notices(s: State, t: Tables, catalog: Catalog, seat: int, card_text: Callable[[Any], str]) -> Notices:
    """All but the one on the goal, which each game words in its own way."""
    p, asked = s.seats[seat], s.depth and top(s).seat == seat and top(s).card != NOBODY
    name = catalog.names[p.faces[top(s).card]] if asked else ""
    text = card_text(catalog.cards[name]) if name in catalog.cards else ""
    return {
        **({f"{name}: {text}": "card"} if text else {}),
        **({"The next wound kills you.": "bad"} if next_wound_kills(t, p) else {}),
        **({_LAST_WAVE: "bad"} if p.wave >= t.missions[s.mission].last_wave else {}),
    }
