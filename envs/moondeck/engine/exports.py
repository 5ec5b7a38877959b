"""A game's rules as kernels call them. They are compiled once, in a few units, however many kernels there are."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from moondeck.engine.chance import FOR_DEAL, FOR_RESAMPLE, Generator, seed_generator
from moondeck.engine.core import FIRST_ENDING, RUNNING, STEP_CAP, Moves, forget, win_or_loss
from moondeck.engine.entry_points import spec_at
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import clear, record_cast
from moondeck.engine.jit.units import Unit
from moondeck.engine.layout import blank_for, pick, wanted_by
from moondeck.engine.records import Array
from moondeck.engine.spec import Details, GameSpec

F = TypeVar("F", bound=Callable[..., Any])
PARTS = ("rules", "observations", "features", "resample")
_PLAN, _FLOATS = [np.int64], [np.float32]


class Exports:
    def __init__(self, spec: GameSpec, jit: bool, detailed: bool) -> None:
        self.spec, self.jit, self.detailed, self.payoff = spec, jit, detailed, _payoff(spec)
        self.encoding = encoding = spec.details if detailed and spec.details else spec
        self.units = {part: self._new_unit(part) for part in PARTS}
        begin, list_moves, advance = _playing(spec, self.payoff)
        rules, observations, features, resample = self.units.values()
        self.begin = self._export(rules, begin, spec.tables, int)
        self.list_moves = self._export(rules, list_moves, Moves)
        self.advance = self._export(rules, advance, int, _FLOATS)
        self.look = self._export(observations, _looking(encoding), int, _PLAN, _FLOATS, _FLOATS)
        self.look_at_all = self._export(observations, _revealing(spec), _PLAN, _FLOATS, _FLOATS)
        self.write_stats = self._export(observations, _counting(spec), _FLOATS * 2)
        self.describe = self._export(features, encoding.features, Moves, [encoding.move_features])
        self.determinize = self._export(resample, _resampling(spec), int, int)

    def expect_heuristic(self, choose: Callable[..., int]) -> None:
        """Our games' heuristics live with the agents, which hand them in here."""
        if self.jit and "heuristic" not in self.units:
            unit = self._new_unit("heuristic", choose)
            self._export(unit, _choosing(choose), Moves, Generator)
            self.units.setdefault("heuristic", unit).expect()

    def heuristic(self, choose: Callable[..., int] | None) -> Any:
        """A kernel's argument for `call_heuristic`, so that one kernel serves with a heuristic or without."""
        if not (self.jit and choose):
            return choose or 0
        self.expect_heuristic(choose)
        return self.units["heuristic"].first_address()

    def _new_unit(self, part: str, *heuristic: Any) -> Unit:
        """Only our own games get help from other processes, since importing a user's module again could do anything."""
        name, entry_point = self.spec.name, self.spec.entry_point
        recipe = _unit_of, name, entry_point, self.detailed, part, *heuristic
        return Unit(name, part, recipe if entry_point.startswith("moondeck.") else None)

    def _export(self, unit: Unit, function: F, *takes: Any) -> F:
        """It takes the state and the tables, and then these."""
        return unit.export(function, self.spec.state, self.spec.tables, *takes) if self.jit else function

    def expect(self, *parts: str) -> None:
        for part in parts if self.jit else ():
            self.units[part].expect()

    def load(self, part: str) -> None:
        if self.jit:
            self.units[part].load()


def _unit_of(name: str, entry_point: str, detailed: bool, part: str, *heuristic: Any) -> Unit:
    exports = Exports(spec_at(name, entry_point), True, detailed)
    for choose in heuristic:
        exports.expect_heuristic(choose)
    return exports.units[part]


def _payoff(spec: GameSpec) -> Callable[[Any, Any, int], float]:
    """The rule that gives a seat's return so far."""
    score, forfeit = spec.score, FIRST_ENDING + len(spec.endings)
    least, most = map(float, spec.score_range or (0, 0))

    @rule
    def payoff(s: Any, t: Any, seat: int) -> float:
        return win_or_loss(s.core, t.limits.players, seat) if s.core.end_reason >= FIRST_ENDING else 0.0

    @rule
    def scored_payoff(s: Any, t: Any, seat: int) -> float:
        if s.core.end_reason == forfeit:
            return most if s.core.winners >> seat & 1 else least
        return score(s, t, seat) * 1.0 if s.core.end_reason >= FIRST_ENDING else 0.0  # type: ignore[misc]

    return scored_payoff if score else payoff


def _playing(spec: GameSpec, payoff: Callable[[Any, Any, int], float]) -> tuple[Callable[..., None], ...]:
    setup: Any = spec.setup
    legal, apply, progress = spec.legal, spec.apply, spec.progress
    per_point, has_variants = spec.reward_per_point, spec.variants is not None

    @rule
    def begin(s: Any, t: Any, dealing: Any, seed: int) -> None:
        seed_generator(s.core.rng, seed, FOR_DEAL)
        if has_variants:
            setup(s, t, dealing)
        else:
            setup(s, dealing)

    @rule
    def list_moves(s: Any, t: Any, moves: Moves) -> None:
        moves.count = 0
        if s.core.end_reason == RUNNING:
            legal(s, t, moves)

    @rule
    def advance(s: Any, t: Any, action: int, reward: Array[float]) -> None:
        core, limits = s.core, t.limits
        if limits.shaped:
            for seat in range(limits.players):
                reward[seat] = progress(s, t, seat)
        forget(s.events)
        core.steps += 1
        core.idle += 1
        apply(s, t, action)
        if core.end_reason == RUNNING and core.steps >= limits.max_steps:
            core.end_reason = STEP_CAP
        for seat in range(limits.players):
            bonus = (progress(s, t, seat) - reward[seat]) * per_point if limits.shaped else 0.0
            reward[seat] = payoff(s, t, seat) + bonus

    return begin, list_moves, advance


def takes_wanted(spec: GameSpec | Details, part: str) -> bool:
    """Whether its rule `observe` or `reveal` has the further argument."""
    return len(inspect.signature(getattr(spec, part)).parameters) > {"observe": 4, "reveal": 3}[part]


def _looking(spec: GameSpec | Details) -> Callable[..., None]:
    observe: Any = spec.observe
    as_record, skips = record_cast(spec.observation), takes_wanted(spec, "observe")

    @rule
    def look(s: Any, t: Any, seat: int, plan: Array[int], scratch: Array[float], out: Array[float]) -> None:
        is_cut = blank_for(plan, scratch, out)
        if skips:
            observe(s, t, seat, as_record(scratch if is_cut else out), wanted_by(plan))
        else:
            observe(s, t, seat, as_record(scratch if is_cut else out))
        if is_cut:
            pick(plan, scratch, out)

    return look


def _revealing(spec: GameSpec) -> Callable[..., None]:
    reveal: Any = spec.reveal
    as_record, skips = record_cast(spec.global_state), takes_wanted(spec, "reveal")

    @rule
    def look_at_all(s: Any, t: Any, plan: Array[int], scratch: Array[float], out: Array[float]) -> None:
        is_cut = blank_for(plan, scratch, out)
        if skips:
            reveal(s, t, as_record(scratch if is_cut else out), wanted_by(plan))
        else:
            reveal(s, t, as_record(scratch if is_cut else out))
        if is_cut:
            pick(plan, scratch, out)

    return look_at_all


def _counting(spec: GameSpec) -> Callable[..., None]:
    count_stats: Any = spec.count_stats
    as_record: Any = spec.stats and record_cast(spec.stats)

    @rule
    def write_stats(s: Any, t: Any, by_seat: Any) -> None:
        clear(by_seat)
        for seat in range(t.limits.players):
            count_stats(s, t, seat, as_record(by_seat[seat]))

    @rule
    def write_no_stats(s: Any, t: Any, by_seat: Any) -> None:
        pass

    return write_stats if count_stats else write_no_stats


def _resampling(spec: GameSpec) -> Callable[..., None]:
    resample = spec.resample

    @rule
    def determinize(s: Any, t: Any, seat: int, seed: int) -> None:
        clear(s.events)
        seed_generator(s.core.rng, seed, FOR_RESAMPLE)
        resample(s, t, seat)

    return determinize


def _choosing(choose: Callable[..., int]) -> Callable[..., int]:
    @rule
    def choose_move(s: Any, t: Any, moves: Moves, rng: Generator) -> int:
        return choose(s, t, moves, rng)

    return choose_move
