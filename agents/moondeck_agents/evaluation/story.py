"""Telling a game in words: what happened, and how it came out for each seat."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from moondeck import Message, Spoken, State
from moondeck_agents.engine import view
from moondeck_agents.evaluation.replays import SavedGame


class Highlight(str):
    """The sentence of an event that stands out, such as a death."""


class Standing(NamedTuple):
    """How a game came out for one seat. What the game does not have is empty."""

    role: str  # as dealt
    side: str  # at the end
    result: str
    score: str


def told(saved: SavedGame, seat: int | None) -> Iterator[str]:
    """The game as one seat saw it, or with all that any seat saw."""
    yield saved.heading
    yield from _story(saved.state_after(0), saved.actions, 0 if saved.game.num_players == 1 else seat)


def _story(state: State, actions: Sequence[int], seat: int | None) -> Iterator[str]:
    game_of_one = state.engine.sizes.players == 1
    yield from (f"    {sentence}" for sentence in news(state, seat))
    if seat is not None:
        yield f"\n{state.text(seat)}\n"
    for number, action in enumerate(actions, start=1):
        if seat in (None, state.player):
            yield f"{number}. {'' if game_of_one else f'Player {state.player}: '}{state.action_name(action)}"
        state.apply(action)
        yield from (f"    {sentence}" for sentence in news(state, seat))
    if seat is not None:
        yield f"\n{state.text(seat)}"
    elif state.is_terminal:
        yield f"\n{state.events(0)[-1]}"
        for each, (role, side, result, score) in enumerate(standings(state)):
            who = ", ".join(filter(None, [f"Player {each}", role, side and f"in the end {side}"]))
            yield f"{who}: {result}" + f", with a score of {score}" * bool(score)
    if not state.is_terminal:
        yield "The replay stops before the game's end."


def standings(state: State) -> list[Standing]:
    """By seat, for a game that is over or given up. It tells hidden roles."""
    spec, winners, over, found = state.engine.spec, state.winners(), state.is_terminal, []
    for seat, (role, paid) in enumerate(zip(state.roles(), state.returns(), strict=True)):
        result = "drew" if state.is_draw else "won" if seat in winners else "did not win"
        side = spec.final_side(state._s, state._narrator, seat) if spec.final_side else ""
        dealt = spec.role_names[role] * (len(spec.role_names) > 1)
        found.append(Standing(dealt, side, result * over, f"{paid:g}" * bool(spec.score and over)))
    return found


def news(state: State, seat: int | None) -> Iterator[str | Message]:
    """What a seat witnessed of the last move, or with None what any seat did."""
    engine, events = state.engine, view(state._news(seat))
    if state._history and isinstance(state._history[-1], Spoken):
        _, speaker, hearers, _ = state._said[-1]
        if seat is None or hearers >> seat & 1:
            yield state.messages(speaker)[-1]
    for event in (events[k] for k in range(len(events))):
        witnesses = [each for each in range(engine.sizes.players) if event.witnesses >> each & 1]
        secret = seat is None and len(witnesses) < engine.sizes.players
        aside = f" (Seen only by player {' and '.join(map(str, witnesses))}.)" if secret else ""
        yield sentence_of(state, event, aside)


def sentence_of(state: State, event: Any, aside: str = "") -> str:
    spec, narrator = state.engine.spec, state._narrator
    words = spec.sentence(narrator, event) + aside
    return Highlight(words) if spec.guide.stands_out(narrator, event) else words
