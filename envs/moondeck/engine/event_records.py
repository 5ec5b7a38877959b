"""Events as data, beside their sentences."""

from typing import Any, NamedTuple

from moondeck.engine.core import Event
from moondeck.engine.engine import Engine

UNNAMED = "event"  # the kind of every event of a game that names none: its numbers may hold what its sentences hide
GAME_OVER = "game_over"


class EventRecord(NamedTuple):
    """Something that a seat witnessed, from `state.event_records`. It holds nothing that its sentence does not tell.

    Args:
        kind: A name in snake_case. Each game's docs list its kinds. The last event of a game is a `game_over`.
        arguments: Plain values by name: cards, rooms and the like as their names, and seats and amounts as ints.
        sentence: As `state.events` gives it.

    Example:
        >>> first = state.event_records(0)[0]
        >>> first.kind, first.arguments["column"], first.sentence
        ('dealt', 1, 'Column 1 is dealt: ...')
    """

    kind: str
    arguments: dict[str, Any]
    sentence: str


def record_of(engine: Engine, event: Event) -> EventRecord:
    spec, narrator = engine.spec, engine.narrator
    sentence = spec.sentence(narrator, event)
    if not spec.event_arguments:
        return EventRecord(UNNAMED, {}, sentence)
    if (kind := spec.event_kind(event)) not in spec.event_arguments:
        raise ValueError(f"the event_arguments of {spec.name} have no key for the event {sentence!r}, of kind {kind}")
    arguments = {name: read(narrator, event) for name, read in spec.event_arguments[kind].items()}
    return EventRecord(engine.event_names[kind], arguments, sentence)
