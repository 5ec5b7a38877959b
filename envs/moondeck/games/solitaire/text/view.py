"""The game in words: the names of actions, events as sentences, and the table as text."""

from collections.abc import Callable
from typing import Any

from moondeck.authoring import Event, handles
from ..content import CARDS, COLUMNS, DEALT_PER_COLUMN, FLEET_START, NAMES, SUITS, Tables
from ..rules.actions import CONTROLS, FIRST_MOVE, card_and_place
from ..rules.cards import SPADES, names_of, tops_of
from ..rules.columns import region_of
from ..rules.events import EventKind
from ..rules.fleet import is_unplayed
from ..rules.state import State

ENDINGS = {
    "won": "All four colonies are complete: the game is won.",
    "no_moves": "No move is legal: the game is lost.",
    "dead_end": "Only moves back and forth remain: the game is lost.",
}
_PLACES = (*(f"column {c + 1}" for c in range(COLUMNS)), "its colony", "the fleet")


def explain_ending(s: State, t: Tables) -> str:
    built, buried = s.colonies.bit_count(), sum(s.columns[c].buried for c in range(COLUMNS))
    if built == CARDS:
        return f"All {CARDS} cards reached their colonies, in {s.core.steps} moves."
    return f"Only {built} of the {CARDS} cards can reach the colonies from here. Cards still buried: {buried}."


def action_name(s: State, t: Tables, action: int) -> str:
    if action < FIRST_MOVE:
        return CONTROLS[action]
    card, place = card_and_place(action)
    return f"{NAMES[card]} to {_PLACES[place].removeprefix('its ')}"


@handles(EventKind)
def sentence(t: Tables, event: Event) -> str:
    card = NAMES[event.subject]
    match event.kind:
        case EventKind.DEALT:
            return f"Column {event.target + 1} is dealt: region {NAMES[event.source]}, three terrain, scout {card}."
        case EventKind.MOVED:
            return f"{card} moves from {_PLACES[event.source]} to {_PLACES[event.target]}."
        case EventKind.TURNED:
            return f"The terrain in {_PLACES[event.source]} turns up as {card}."
        case EventKind.CLEARED:
            return f"The region {card} in {_PLACES[event.source]} is cleared, and becomes a Beacon."
        case EventKind.DREW:
            return f"{card} is drawn."
        case EventKind.PUT_BACK:
            return f"{card} goes back on the fleet."
        case EventKind.RECYCLED:
            return "The discard pile is recycled into the fleet."
    raise ValueError(f"no event is of kind {event.kind}")


_PLACE_NAMES = tuple(place.removeprefix("its ").removeprefix("the ") for place in _PLACES)
_Arguments = dict[str, Callable[[Tables, Event], Any]]
_CARD: _Arguments = {"card": lambda t, event: NAMES[event.subject]}
_IN_COLUMN: _Arguments = _CARD | {"column": lambda t, event: event.source + 1}
EVENT_ARGUMENTS: dict[EventKind, _Arguments] = {
    EventKind.DEALT: {
        "column": lambda t, event: event.target + 1,
        "region": lambda t, event: NAMES[event.source],
        "scout": lambda t, event: NAMES[event.subject],
    },
    EventKind.MOVED: {
        **_CARD,
        "from": lambda t, event: _PLACE_NAMES[event.source],
        "to": lambda t, event: _PLACE_NAMES[event.target],
    },
    EventKind.TURNED: _IN_COLUMN,
    EventKind.CLEARED: _IN_COLUMN,
    EventKind.DREW: _CARD,
    EventKind.RECYCLED: {},
    EventKind.PUT_BACK: _CARD,
}
handles(EventKind)(EVENT_ARGUMENTS)


def text(s: State, t: Tables, seat: int) -> str:
    tops = [names_of(tops_of(s.colonies) & SPADES << suit) or [f"no {SUITS[suit]}"] for suit in range(4)]
    lines = [f"Colonies: {', '.join(top for (top,) in tops)}"]
    lines += [f"Column {c + 1}: {_column_text(s, c)}" for c in range(COLUMNS)]
    idle = [f"Moves since the last progress: {s.core.idle}"] * bool(s.core.idle)
    if t.open_fleet:
        return "\n".join([*lines, f"Fleet: {_listed(names_of(s.fleet)[::-1])}", *idle])
    fleet = _pile(s, s.discard + 1, s.undrawn) + ["??"] * (CARDS - s.undrawn)
    discards = _pile(s, FLEET_START, s.discard + 1)[::-1]
    lines += [f"Fleet, top first: {_listed(fleet)}", f"Discards, top first: {_listed(discards)}"]
    return "\n".join(lines + idle)


def _listed(names: list[str]) -> str:
    return " ".join(names) or "empty"


def _column_text(s: State, c: int) -> str:
    buried = s.columns[c].buried
    under = [f"[{NAMES[region_of(s, c)]}]", *["??"] * (buried - 1)] if buried else []
    return _listed(under + names_of(s.columns[c].run))


def _pile(s: State, first: int, stop: int) -> list[str]:
    return [NAMES[s.deal[index]] for index in range(first, stop) if is_unplayed(s, index)]


def to_dict(s: State, t: Tables) -> dict[str, Any]:
    """Columns, colonies and discards run from the bottom card up, and the fleet from the top down."""
    columns = []
    for c in range(COLUMNS):
        buried = [NAMES[s.deal[c * DEALT_PER_COLUMN + k]] for k in range(s.columns[c].buried)]
        region = buried[0] if buried else None
        columns.append({"region": region, "terrain": buried[1:], "run": names_of(s.columns[c].run)})
    return {
        "columns": columns,
        "colonies": {SUITS[suit]: names_of(s.colonies & SPADES << suit)[::-1] for suit in range(4)},
        "fleet": _pile(s, s.discard + 1, CARDS),
        "discards": _pile(s, FLEET_START, s.discard + 1),
    }
