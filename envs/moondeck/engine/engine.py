"""One game with its options fixed: what states, batches, adapters and compiled agents share. Not public."""

import hashlib
import zlib
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.checks import brief, validated, whole_number
from moondeck.engine.core import MAX_MOVES, MAX_PLAYERS, MAX_VARIANTS
from moondeck.engine.drivers import drivers_for
from moondeck.engine.entry_points import spec_at
from moondeck.engine.jit.kernel import compiler_is_on
from moondeck.engine.layout import Layout, Selection, entries
from moondeck.engine.options import DETAILED, Start
from moondeck.engine.records import raw_bytes, view
from moondeck.engine.spec import GameSpec
from moondeck.engine.thread_pool import ALONE, ThreadPool

_COMMON_ENDINGS = {"running": "The game goes on.", "step_cap": "The game was stopped at the step cap."}
FORFEIT = "forfeit"  # an ending that only an adapter gives
_FORFEIT_ENDING = {FORFEIT: "A player has forfeited, by too many illegal actions: that side loses."}


class Engine:
    def __init__(self, spec: GameSpec, options: Mapping[str, Any], jit: bool, recorded: int | None = None) -> None:
        """`recorded` is for a stored replay alone: the revision of the rules under which it was played."""
        self.spec, self.jit, self.recorded = spec, jit and compiler_is_on(), recorded
        self.revision = spec.rules_revision if recorded is None else _known_revision(spec, recorded)
        given = validated(spec.options, options, "option")
        if recorded is None:
            given.require_undecided(None)
        self.sizes = given.sizes()
        for name, most in zip(self.sizes._fields, (MAX_PLAYERS, MAX_MOVES, 10**9, 10**9), strict=True):
            whole_number(f"{spec.name}: {name} in sizes()", getattr(self.sizes, name), 1, most)
        self.max_steps = given.max_steps or self.sizes.max_steps
        self.options = given.model_copy(update={"max_steps": self.max_steps})
        several = self.sizes.players > 1 or spec.seats_several
        self.endings = {**_COMMON_ENDINGS, **spec.endings, **(_FORFEIT_ENDING if several else {})}
        self.global_state = Layout(spec.global_state, "field of the global state")
        self.stat_meanings = {each.name: each.meaning for each in entries(spec.stats)} if spec.stats else {}
        self.event_names: dict[int, str] = {kind: kind.name.lower() for kind in spec.event_arguments}
        self._encode()

        self.dealing = np.zeros(1, spec.tables.dtype)
        self.t = view(self.dealing)[0]
        limits = self.t.limits
        limits.players, limits.patience = self.sizes.players, self.sizes.patience
        limits.max_steps, limits.shaped = self.max_steps, self.options.reward == "shaped"
        limits.revision = self.revision
        spec.fill_tables(self.t, self.options)
        self.narrator = spec.narrator(self.t, self.options)

    @cached_property
    def tables(self) -> NDArray[Any]:
        """What kernels play from. Variants take a while to build, and many engines only ever check their options."""
        if (variants := self.spec.variants and self.spec.variants(self.t, self.options)) is None:
            return self.dealing
        tables = np.frombuffer(variants, self.spec.tables.dtype)
        whole_number(f"{self.spec.name}: the number of variants", len(tables), 1, MAX_VARIANTS)
        return tables

    @cached_property
    def _narrator_of(self) -> Callable[[int], Any]:
        """It does not refer to the engine, or the tables' memory would wait for the garbage collector."""
        narrator, tables, options = self.spec.narrator, view(self.tables), self.options
        return lru_cache(64)(lambda variant: narrator(tables[variant], options))

    def _encode(self) -> None:
        self.detailed = bool(self.spec.details and getattr(self.options, DETAILED))
        self.drivers = drivers_for(self.spec, self.jit, self.detailed)
        self.observation = Layout(self.drivers.encoding.observation, "observation field")
        self.move_features = Layout(self.drivers.encoding.move_features)

    def t_of(self, s: Any) -> Any:
        """The tables that the game in this State record is played from."""
        return self.t if self.tables is self.dealing else view(self.tables)[s.core.variant]

    def narrator_of(self, s: Any) -> Any:
        return self.narrator if self.tables is self.dealing else self._narrator_of(s.core.variant)

    def with_details(self, detailed: bool) -> "Engine":
        """The same games, as numbers with or without the details, in a game that has any."""
        return self._twin if self.spec.details and detailed != self.detailed else self

    @cached_property
    def _twin(self) -> "Engine":
        twin = Engine.__new__(Engine)
        vars(twin).update(vars(self), options=self.options.model_copy(update={DETAILED: not self.detailed}))
        twin._encode()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        options = self.options.model_dump()
        return _rebuilt, (self.spec.name, self.spec.entry_point, options, self.jit, self.recorded)

    def __deepcopy__(self, memo: object) -> "Engine":
        return self

    def changed(self, **options: Any) -> "Engine":
        return Engine(self.spec, self.options.model_dump() | options, self.jit, self.recorded)

    def dealing_for(self, start: Start) -> NDArray[Any]:
        """The tables to deal from under these choices, once they are checked. This engine's own never change."""
        tables = self.dealing
        if self.spec.reweigh:
            tables = raw_bytes(self.dealing).copy().view(self.dealing.dtype)
            self.spec.reweigh(view(tables)[0], self.options, start)
        if self.recorded is None:
            self.options.require_undecided(start)
        return tables

    @cached_property
    def fingerprint(self) -> str:
        """Differs between games, options and versions whose stored states may not fit each other."""
        layout = f"{self.spec.name} {self.spec.state.dtype.descr}"
        if self.tables is self.dealing:  # `variant` is then 0, as is the padding there in the release's checkpoints
            layout = layout.replace("('variant', '<i2'), ('', '|V2')", "('', '|V4')")
        else:
            layout += f" {len(self.tables)}"
        return hashlib.sha256(layout.encode() + self.dealing.tobytes()).hexdigest()

    def seal(self, *stored: Any) -> int:
        """For a pickle to carry with these buffers."""
        return reduce(lambda value, buffer: zlib.crc32(buffer, value), (self.fingerprint.encode(), *stored), 0)

    def require_seal(self, seal: object, what: str, *stored: Any) -> None:
        """Compiled code trusts what it is given, so only what this very game stored may reach it."""
        if seal != self.seal(*stored):
            raise ValueError(
                f"this pickled {what} is damaged, or is not of {self.spec.name} with these options in this version of "
                "Moondeck. To keep a game, store its seed and history, and rebuild it with game.replay"
            )

    def require_same_rules(self, other: "Engine", what: str) -> None:
        if other is self:
            return
        if other.spec is not self.spec:
            raise ValueError(f"{what} is of the game {other.spec.name!r}, not {self.spec.name!r}")
        if other.revision != self.revision:
            raise ValueError(f"{what} is under revision {other.revision} of the rules, not {self.revision}")
        free = ("reward", "max_steps", *self.options.SET_UP_ONLY, *[DETAILED] * bool(self.spec.details))
        for name, value in self.options:
            if name not in free and (theirs := getattr(other.options, name)) != value:
                raise ValueError(f"{what} has the option {name}={brief(theirs)}, where this game has {brief(value)}")

    def observe(
        self, states: NDArray[Any], games: ArrayLike, seats: ArrayLike, fields: Selection, pool: ThreadPool = ALONE
    ) -> NDArray[np.float32]:
        """A row for each of these games among the states, as its own one of these seats sees it."""
        games, seats = np.array(games, np.intp), np.array(seats, np.intp)
        rows, scratch = np.empty((len(games), fields.size), np.float32), self.observation.scratch(pool.threads)
        pool.run(self.drivers.observe, len(rows), (states, self.tables, games, seats, fields.plan, scratch, rows))
        return rows

    def reveal(
        self, states: NDArray[Any], games: ArrayLike, fields: Selection, pool: ThreadPool = ALONE
    ) -> NDArray[np.float32]:
        """The global state of each of these games among the states."""
        games = np.array(games, np.intp)
        rows, scratch = np.empty((len(games), fields.size), np.float32), self.global_state.scratch(pool.threads)
        pool.run(self.drivers.reveal, len(rows), (states, self.tables, games, fields.plan, scratch, rows))
        return rows

    def stats(self, states: NDArray[Any]) -> NDArray[np.float32]:
        """[games, seats, stats]."""
        stats = np.zeros((len(states), self.sizes.players, len(self.stat_meanings)), np.float32)
        if self.spec.stats:
            self.drivers.count_stats.run(states, self.tables, stats)
        return stats

    def features(self, states: NDArray[Any], moves: NDArray[Any], pool: ThreadPool = ALONE) -> NDArray[np.float32]:
        """One row per legal move, game after game."""
        offsets = np.zeros(len(moves) + 1, np.int64)
        np.add.accumulate(moves["count"], dtype=np.int64, out=offsets[1:])
        rows = np.empty((offsets[-1], self.move_features.size), np.float32)
        given = states, self.tables, moves, offsets, self.move_features.records(rows)
        pool.run(self.drivers.features, len(moves), given)
        return rows


def _known_revision(spec: GameSpec, revision: int) -> int:
    if revision > spec.rules_revision:
        raise ValueError(
            f"it was played under revision {brief(revision)} of the rules of {spec.name}, and this version of Moondeck "
            f"knows them up to revision {spec.rules_revision}: upgrade Moondeck to open it"
        )
    return whole_number("rules_revision", revision, 0, spec.rules_revision)


def _rebuilt(name: str, entry_point: str, options: Mapping[str, Any], jit: bool, recorded: int | None) -> Engine:
    """By entry point, so that a worker process need not have registered the game."""
    return Engine(spec_at(name, entry_point), options, jit, recorded)
