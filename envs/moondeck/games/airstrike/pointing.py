"""Which pieces of the picture a move is about, and which the last move touched."""

import re
from collections.abc import Iterator, Sequence

from moondeck.authoring import Event
from moondeck.games.airstrike.actions import ACTIONS, Move
from moondeck.games.airstrike.content import content
from moondeck.games.airstrike.figures import AS_HERO
from moondeck.games.airstrike.happenings import SENTENCES, Happening
from moondeck.games.airstrike.naming import names
from moondeck.games.airstrike.sizes import TEAM
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Tables

_NUMBERED = (Move.HERO, Move.SPACE, Move.ZOMBIE, Move.BUILDING, Move.LASTING, Move.DIE)
_JOURNEYS = {
    Happening.MOVES: "subject",
    Happening.WALKS: "source",
    Happening.PUSHED: "source",
}  # the part that starts it
# An event's sentence says what its numbers stand for.
_NAMED = {
    kind: re.findall(r"\{(\w+):(space|place|hero|figure|card|use|fighter)\}", sentence)
    for kind, sentence in SENTENCES.items()
}
_ZONES = {
    Happening.ZOMBIE_TURN: "sun",
    Happening.HERO_TURN: "sun",
    Happening.STRIKES_CENTRE: "centre",
    Happening.DRAWS: "deck {source}",
    Happening.DRAWS_UNSEEN: "deck {source}",
    Happening.DISCARDS: "discards {source}",
    Happening.MILLED: "discards 0",
}


def key_of(move: Move, index: int | None = None) -> str:
    """Of a button, or with an index of the piece that has that number."""
    return move.name.lower() if index is None else f"{move.name.lower()} {index}"


def clicks(s: State, t: Tables, action: int) -> tuple[str, ...]:
    move, index = ACTIONS[action]
    if move in _NUMBERED:
        return (key_of(move, index),)
    if move == Move.USE:
        return (_user(s, t, index),)
    if move == Move.TAKE:
        return (f"offer {names('cards')[index]}",)
    if move in (Move.GIVE, Move.DISCARD):
        return (f"{'card' if s.task.step == Step.DISCARD else 'item'} {names('cards')[index]}",)
    return (key_of(move),)


def _user(s: State, t: Tables, use: int) -> str:
    owner = content().uses[use].owner
    if owner in content().cards:
        return f"{'card' if t.uses[use].from_hand else 'item'} {owner}"
    return key_of(Move.HERO, next(k for k in range(TEAM) if s.heroes[k].character == t.uses[use].character))


def touched(news: Sequence[Event]) -> set[str]:
    """A hero or a Zombie Hero is a `figure` with its number in events, and a card goes by its name."""
    marked = set()
    for event in news:
        kind = Happening(event.kind)
        if kind in _ZONES:
            marked.add(_ZONES[kind].format(source=event.source))
            continue
        for part, meaning in _NAMED[kind]:
            number = getattr(event, part)
            if part != _JOURNEYS.get(kind) or number >= AS_HERO:
                marked.add(_mark(meaning, number))
    return marked


def _mark(meaning: str, number: int) -> str:
    if meaning == "hero":
        return f"figure {AS_HERO + number}"
    if meaning == "figure" and number < AS_HERO:
        return f"space {number}"
    if meaning in ("card", "use"):
        return names("cards")[number] if meaning == "card" else content().uses[number].owner
    return f"{meaning} {number}"


def journeys(news: Sequence[Event]) -> Iterator[tuple[int, int]]:
    """From which space to which, where the event tells both."""
    for event in news:
        part = _JOURNEYS.get(Happening(event.kind))
        if part and (start := getattr(event, part)) < AS_HERO and start != event.target:
            yield start, event.target
