"""Events as data, beside their sentences."""

from collections.abc import Callable, Mapping
from string import Formatter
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


def record_of(engine: Engine, narrator: Any, event: Event) -> EventRecord:
    spec = engine.spec
    sentence = spec.sentence(narrator, event)
    if not spec.event_arguments:
        return EventRecord(UNNAMED, {}, sentence)
    if (kind := spec.event_kind(event)) not in spec.event_arguments:
        raise ValueError(f"the event_arguments of {spec.name} have no key for the event {sentence!r}, of kind {kind}")
    arguments = {name: read(narrator, event) for name, read in spec.event_arguments[kind].items()}
    return EventRecord(engine.event_names[kind], arguments, sentence)


def blanks_of(
    sentence: str, names: str, values: Mapping[str, Callable[[int], Any]]
) -> dict[str, Callable[[Any, Any], Any]]:
    """An entry of a spec's `event_arguments`, for a kind of event whose sentence is a template.

    Args:
        sentence: With blanks such as `{subject:card}`: a field of the event, and how it is read.
        names: Of the arguments, one for each blank in order, with spaces between.
        values: For each way of reading, what it makes of the field's number.

    Example:
        >>> list(blanks_of("Seat {source} draws {subject:card}.", "seat card", {"": int, "card": "AKQ".__getitem__}))
        ['seat', 'card']
    """

    def reader(field: str, value: Callable[[int], Any]) -> Callable[[Any, Any], Any]:
        return lambda t, event: value(getattr(event, field))

    readers = [reader(field, values[spec or ""]) for _, field, spec, _ in Formatter().parse(sentence) if field]
    if len(readers) != len(listed := names.split()):
        raise ValueError(f"the sentence {sentence!r} has {len(readers)} blanks to name, not {len(listed)}")
    return dict(zip(listed, readers, strict=True))
