"""Two states that differ only in what a seat has not seen must look the same to it, and resample alike.

Such pairs come from `resample`, from an author's `scramble`, and from play itself: two deals, moves or throws of the
dice that a seat cannot tell apart. The last kind is what catches a `resample` that leaves a secret in place.
"""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np

from moondeck.contract.promises import (
    LEAKS,
    WORDS,
    ContractError,
    difference,
    heuristic_move,
    require,
    require_same,
    stats_of,
)
from moondeck.engine.core import PASS
from moondeck.engine.event_records import EventRecord, record_of
from moondeck.engine.game import Game
from moondeck.engine.state import State, Witnessed

Scramble = Callable[[State, int, random.Random], object]
DEALS = 200  # among which to look for pairs
_RESAMPLED = "resample dealt the unseen again, or else resample changes what the seat has seen"
_OWES_NOTHING = (
    "resample must deal all that the seat has not seen, and lay it out in a fixed order before shuffling. "
    "Two states that seat {} cannot tell apart resampled differently from one seed"
)


class _ToldError(ContractError):
    """A leak through events."""


def view_of(state: State, seat: int) -> dict[str, Any]:
    """Every channel by which a state tells a seat something."""
    spec, s, narrator = state.engine.spec, state._s, state._narrator
    channels: dict[str, Any] = {"player": state.player, "end_reason": state.end_reason, "returns": state.returns()}
    if seat == state.player:
        channels["legal moves"] = [(action, state.action_name(action)) for action in state.legal_actions()]
        channels["features"] = state.action_features().tolist()
        channels["clicks"] = [spec.clicks(s, narrator, action) for action in state.legal_actions()]
        channels["cautions"] = [spec.guide.caution(s, narrator, action) for action in state.legal_actions()]
        channels["pass_name"] = PASS in state.legal_actions() and spec.guide.pass_name(s, narrator)
        channels["listeners"] = [state.listeners(action) for action in state.legal_actions() if spec.listeners]
    channels |= {"observation": state.observation(seat).tolist(), "progress": spec.progress(s, state._t, seat)}
    channels |= {"text": state.text(seat), "events": state.events(seat), "stats": state.stats(seat)}
    channels["notices"] = state.is_terminal or spec.guide.notices(s, narrator, seat)
    return channels | {"picture": state._scene(seat)}


def check_numbers(game: Game, state: State, rng: random.Random) -> None:
    """What is cheap enough for every step: the observation, the features and the stats of the seat to move."""
    seat = state.player
    other = state.resample(seat, rng.getrandbits(32))
    same = np.array_equal(state.observation(seat), other.observation(seat))
    same = same and state.stats(seat) == other.stats(seat)
    if not (same and np.array_equal(state.action_features(), other.action_features())):
        _require_same_view(game, seat, state, other, _RESAMPLED)


class RecordCheck:
    """An event's record holds nothing that its sentence does not tell, so one sentence always has the same record."""

    def __init__(self) -> None:
        self._checked: set[tuple[int, Witnessed]] = set()
        self._by_sentence: dict[str, EventRecord] = {}

    def check_last_move(self, state: State) -> None:
        for event in map(Witnessed._make, state._news(None).tolist() if state.engine.spec.event_arguments else ()):
            if (state._core.variant, event) not in self._checked:
                self._checked.add((state._core.variant, event))
                self._check(state, event)
                self._check(state, event._replace(witnesses=event.witnesses & -event.witnesses))  # as one seat has it

    def _check(self, state: State, event: Any) -> None:
        record = record_of(state.engine, state._narrator, event)
        plain = json.loads(json.dumps(record.arguments, default=repr)) == record.arguments
        require(plain, WORDS, f"the arguments of an event must be what JSON can hold, not {record.arguments}")
        if (earlier := self._by_sentence.setdefault(record.sentence, record)) != record:
            raise ContractError(
                LEAKS,
                f"the event records of {record.sentence!r} tell more than that sentence does: one is {earlier.kind} "
                f"{earlier.arguments}, and another {record.kind} {record.arguments}",
            )


def check_closely(game: Game, state: State, rng: random.Random, scramble: Scramble | None) -> Iterator[State]:
    """For the seat to move and one other, since a whole table would take minutes. Yields the resampled states."""
    others = [seat for seat in range(game.num_players) if seat != state.player]
    for seat in [state.player, *rng.sample(others, min(len(others), 1))]:
        ours, resampled = view_of(state, seat), state.resample(seat, rng.getrandbits(32))
        pairs = [(resampled, _RESAMPLED)]
        if scramble:
            scramble(scrambled := state.clone(), seat, rng)
            scrambled._core.rng.a = rng.getrandbits(32)
            scrambled._relist()
            pairs.append((scrambled, "scramble changed the unseen"))
        for other, how in pairs:
            _require_same_view(game, seat, state, other, how, ours)
            require_same(LEAKS, _OWES_NOTHING.format(seat), state.resample(seat, 3), other.resample(seat, 3))
            if seat == state.player and not state.is_terminal:
                _check_heuristic(state, other, how)
                check_move(seat, state.clone(), other.clone(), rng.choice(state.legal_actions()))
        if not state.is_terminal:
            _check_what_play_hides(state, seat, rng)
        yield resampled


def _require_same_view(game: Game, seat: int, state: State, other: State, how: str, ours: Any = None) -> None:
    ours, theirs = ours or view_of(state, seat), view_of(other, seat)
    for channel in (channel for channel in ours if ours[channel] != theirs.get(channel)):
        pair = [ours[channel], theirs[channel]]
        if channel == "observation":
            pair = [dict(zip(game.observation_names, each, strict=True)) for each in pair]
        elif channel == "features":
            pair = [[dict(zip(game.feature_names, row, strict=True)) for row in each] for each in pair]
        found = "" if channel == "picture" else f": {difference(pair[0], pair[1], channel)}"
        raise ContractError(LEAKS, f"seat {seat}'s {channel} changed when {how}{found}")


def _check_heuristic(state: State, other: State, how: str) -> None:
    if state.engine.spec.heuristic:
        same = heuristic_move(state, 1) == heuristic_move(other, 1)
        require(same, LEAKS, f"the heuristic's move changed when {how.partition(',')[0]}")


def check_move(seat: int, state: State, other: State, action: int) -> None:
    """Where a move leaves the seat with the same view of both states, it must tell and pay it the same too."""
    other.record["core"]["rng"] = state.record["core"]["rng"]  # dice that fall differently are no leak
    for each in (state, other):
        each.apply(action)
    if _looks_the_same(seat, state, other):
        points = [each.engine.spec.progress(each._s, each._t, seat) for each in (state, other)]
        require(points[0] == points[1], LEAKS, f"seat {seat}'s progress after action {action} depends on the unseen")
        _require_same_events(seat, state, other, f"after action {action}")


def _looks_the_same(seat: int, state: State, other: State) -> bool:
    same_numbers = np.array_equal(state.observation(seat), other.observation(seat))
    return same_numbers and state.text(seat) == other.text(seat)


def _news(state: State, seat: int) -> list[Witnessed]:
    """Without the other witnesses, who may be a secret."""
    return [Witnessed(kind, 1 << seat, *rest) for kind, _, *rest in state._news(seat).tolist()]


def first_difference(seat: int, state: State, other: State) -> list[Any]:
    """The first events that differ among those that the seat witnessed of each state's last move, if any do."""
    pairs = zip_longest(_news(state, seat), _news(other, seat))
    return next(([*filter(None, pair)] for pair in pairs if pair[0] != pair[1]), [])


def _require_same_events(seat: int, state: State, other: State, when: str) -> None:
    first, engine = first_difference(seat, state, other), state.engine
    reordered = sorted(_news(state, seat)) == sorted(_news(other, seat))  # as when a hand is drawn in another order
    if not reordered and not any(engine.spec.discloses(event, seat) for event in first):
        told = " or ".join(repr(engine.spec.sentence(state._narrator, event)) for event in first)
        raise _ToldError(
            LEAKS,
            f"seat {seat}'s events {when} tell it what its observation and text hide: {told}. Give the event "
            "fewer witnesses or, if the rules do show this, say so in the GameSpec's `discloses`",
        )


def _check_what_play_hides(state: State, seat: int, rng: random.Random) -> None:
    """After one move with other dice, and after another move by an opponent."""
    action = rng.choice(legal := state.legal_actions())

    def thrown_again() -> State:
        (again := state.clone())._core.rng.a = rng.getrandbits(32)
        again.apply(action)
        return again

    (first := state.clone()).apply(action)
    try:
        _require_same_resample(seat, first, thrown_again(), f"after action {action}")
    except _ToldError:
        # Open dice may fall beside a secret draw. They give it away only if it follows from what was told.
        told: dict[str, Any] = {}
        throws = (thrown_again() for _ in range(DEALS))
        if all(told.setdefault(str(_news(each, seat)), each.to_dict()) == each.to_dict() for each in throws):
            raise
    if seat != state.player and (rival := rng.choice(legal)) != action:
        (second := state.clone()).apply(rival)
        _require_same_resample(seat, first, second, f"after action {action} or {rival}")


def _require_same_resample(seat: int, state: State, other: State, when: str) -> None:
    """Of two states whose difference the seat has not seen. If events did tell of it, `resample` must keep it."""
    if state.is_terminal or not _looks_the_same(seat, state, other):
        return
    _require_stats_kept_secret(seat, state, other, when)
    if state.to_dict() == other.to_dict():
        return
    ours, theirs = (each.resample(seat, 3).to_dict() for each in (state, other))
    if ours == theirs:
        _require_same_events(seat, state, other, when)
    elif view_of(state, seat) == view_of(other, seat):
        raise ContractError(
            LEAKS,
            f"two states that look the same to seat {seat}, {when}, still differ once they are resampled: "
            f"{difference(ours, theirs, 'state')}. If that is a secret, resample must deal it again. If the seat has "
            "seen it, say so in its text or in an event's sentence",
        )


def _require_stats_kept_secret(seat: int, state: State, other: State, when: str) -> None:
    """Counters need not be in `to_dict`, so they are compared through the stats that they give."""
    if stats_of(state) == stats_of(other):
        return
    if view_of(state, seat) | {"stats": None} != view_of(other, seat) | {"stats": None}:
        return
    if (own := state.stats(seat)) != other.stats(seat):
        found = difference(own, other.stats(seat), "stats")
        raise ContractError(LEAKS, f"seat {seat}'s stats {when} tell it what the rest of its view hides: {found}")
    ours, theirs = (stats_of(each.resample(seat, 3)) for each in (state, other))
    if ours != theirs:
        raise ContractError(
            LEAKS,
            f"resample leaves another seat's secret counter behind. Two states look the same to seat {seat}, {when}, "
            f"and once they are resampled, {difference(ours, theirs, 'stats')}",
        )


def checks_of_deals(game: Game, first: int) -> Iterator[tuple[int, Callable[[], None]]]:
    """For each seed that deals a seat the same observation as an earlier seed did, a check of the two deals."""
    dealt: dict[tuple[int, bytes], State] = {}
    for seed in range(first, first + DEALS):
        state, seat = game.new_state(seed), seed % game.num_players
        if (other := dealt.setdefault((seat, state.observation(seat).tobytes()), state)) is not state:
            yield seed, partial(_check_deals, seat, state, other)


def _check_deals(seat: int, state: State, other: State) -> None:
    _require_same_resample(seat, state, other, f"in this deal and that of seed {other.seed}")
    if state.to_dict() != other.to_dict() and view_of(state, seat) == view_of(other, seat):
        first = state.resample(seat, 0).to_dict()
        varies = any(state.resample(seat, seed).to_dict() != first for seed in range(1, 5 * DEALS))
        require(varies, LEAKS, f"resample gives seat {seat} one deal whatever the seed: it must draw from s.core.rng")
