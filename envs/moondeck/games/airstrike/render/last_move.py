"""What the picture marks, to show what the last move did."""

import re
from collections.abc import Iterator, Sequence

from moondeck.authoring import Event
from ..content.catalog import catalog
from ..rules import figures
from ..rules.events import EventKind
from ..text.names import names
from ..text.sentences import SENTENCES

# The events in which a figure moves, each with the number that says from where.
_JOURNEYS = {EventKind.MOVES: "subject", EventKind.WALKS: "source", EventKind.PUSHED: "source"}
# An event's sentence says what its numbers stand for.
_NAMED = {
    kind: re.findall(r"\{(\w+):(space|place|hero|figure|card|use|fighter)\}", sentence)
    for kind, sentence in SENTENCES.items()
}
_ZONES = {
    EventKind.TURN: "sun",
    EventKind.STRIKES_CENTRE: "centre",
    EventKind.DRAWS: "deck {source}",
    EventKind.DRAWS_UNSEEN: "deck {source}",
    EventKind.DISCARDS: "discards {source}",
    EventKind.MILLED: "discards 0",
}


def touched(events: Sequence[Event]) -> set[str]:
    """The names of the things to mark. A hero or Zombie Hero is `figure` and its number, and a card has its title."""
    marked = set()
    for event in events:
        kind = EventKind(event.kind)
        if kind in _ZONES:
            marked.add(_ZONES[kind].format(source=event.source))
            continue
        for part, meaning in _NAMED[kind]:
            number = getattr(event, part)
            if part != _JOURNEYS.get(kind) or number >= figures.AS_HERO:
                marked.add(_mark(meaning, number))
    return marked


def _mark(meaning: str, number: int) -> str:
    if meaning == "hero":
        return f"figure {figures.AS_HERO + number}"
    if meaning == "figure" and number < figures.AS_HERO:
        return f"space {number}"
    if meaning in ("card", "use"):
        return names("cards")[number] if meaning == "card" else catalog().uses[number].owner
    return f"{meaning} {number}"


def journeys(events: Sequence[Event]) -> Iterator[tuple[int, int]]:
    """The spaces from and to which figures moved, where the event tells both."""
    for event in events:
        part = _JOURNEYS.get(EventKind(event.kind))
        if part and (start := getattr(event, part)) < figures.AS_HERO and start != event.target:
            yield start, event.target
