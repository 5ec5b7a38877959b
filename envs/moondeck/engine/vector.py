"""A vector of games in shared arrays: what lies under the batch, the vector adapters and the trainers. Not public."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moondeck.engine.batch_driver import (
    ALL_LEGAL,
    HOLD,
    NEXT_GAME,
    SHOW,
    Buffers,
    EpisodeRules,
    Slot,
    step_kernel,
)
from moondeck.engine.chance import FOR_BATCH, MAX_SEED, derived_seed
from moondeck.engine.checks import IllegalActionError, brief, by_proper_name, flag, folded, validated, whole_number
from moondeck.engine.core import Moves
from moondeck.engine.deals import AS_LOADED, PLACED, Choices, DealLog
from moondeck.engine.engine import Engine
from moondeck.engine.jit.arrays import Bundle
from moondeck.engine.layout import Selection
from moondeck.engine.positions import Positions
from moondeck.engine.records import raw_bytes, view
from moondeck.engine.state import State, adopted, restored
from moondeck.engine.thread_pool import ALONE, ThreadPool

MAX_GAMES = 2**20
MAX_THREADS = 256
MAX_BYTES = 8 * 2**30
NO_SEED = -1
RAGGED = "ragged"
_CACHE_LINE, _HUGE_PAGE = 64, 2**21


class GameVector:
    """Its games exist once `deal` or `restore` has been called."""

    def __init__(
        self,
        engine: Engine,
        size: int,
        threads: int = 1,
        features: bool | str = False,
        all_seats: bool = False,
        fields: Selection | None = None,
        openmp: bool = False,
    ) -> None:
        """`fields` are those of the observation that a step writes: by default all. `openmp` is as in `ThreadPool`."""
        self.engine, self.fields, self._openmp = engine, fields or engine.observation.whole, openmp
        self.size = whole_number("the number of games", size, 1, MAX_GAMES)
        self.threads = whole_number("threads", threads, 1, MAX_THREADS)
        self.features, self.all_seats = _form_of(features), flag("all_seats", all_seats)
        working = min(self.threads, self.size) if engine.jit else 1
        self._arrays = self._allocate()
        raw_bytes(self._arrays["dealing"])[:] = raw_bytes(engine.dealing)  # a copy, for `set_weights` to change
        self.arrays = arrays = Buffers(
            tables=self._arrays["dealing"] if engine.tables is engine.dealing else engine.tables,
            fields=self.fields.plan,
            all_fields=engine.global_state.whole.plan,
            scratch=engine.observation.scratch(working),
            paid=np.zeros((working, 2 * _CACHE_LINE // 4), np.float32),
            **self._arrays,
        )
        self._deals = DealLog()
        self.episode_rules: EpisodeRules = view(arrays.episode_rules)[0]
        self.episode_rules.restart_at_once = True
        rows = {name: engine.move_features.records(self._arrays[name]) for name in ("action_features", "move_features")}
        self.bundle, self._kernel = Bundle(arrays._replace(**rows)), step_kernel(engine.drivers)
        engine.drivers.expect(*["features"] * bool(self.features))
        self._kernel.run(ALONE.memory, self.bundle, np.zeros(0, np.int64), False)  # it compiles now, and moves nothing
        if self.features:
            engine.drivers.load("features")
        self.pool = ThreadPool(working, openmp)
        self.positions = Positions(engine, arrays.states, arrays.moves, self.pool)

    def _allocate(self) -> dict[str, NDArray[Any]]:
        engine, n, players = self.engine, self.size, self.engine.sizes.players
        described, ragged, revealed = n * (self.features is True), n * (self.features == RAGGED), n * self.all_seats
        most = engine.sizes.max_legal_actions
        plan: dict[str, tuple[tuple[int, ...], Any]] = {
            "dealing": ((1,), engine.dealing.dtype),
            "episode_rules": ((1,), EpisodeRules.dtype),
            "orders": ((n,), np.int64),
            "states": ((n,), engine.spec.state.dtype),
            "slots": ((n,), Slot.dtype),
            "moves": ((n,), Moves.dtype),
            "observation": ((n, self.fields.size), np.float32),
            "action_mask": ((n, engine.spec.num_actions), np.int8),
            "player": ((n,), np.int32),
            "episode_seed": ((n,), np.int64),
            "dealt_under": ((n,), np.int32),
            "reward": ((n, players), np.float32),
            "terminated": ((n,), np.bool_),
            "truncated": ((n,), np.bool_),
            "returns": ((n, players), np.float32),
            "winners": ((n,), np.int32),
            "end_reason": ((n,), np.int32),
            "episode_length": ((n,), np.int32),
            "stats": ((n, players, len(engine.stat_meanings)), np.float32),
            "final_observation": ((n, players, self.fields.size), np.float32),
            "action_ids": ((described, most), np.int32),
            "action_features": ((described, most, engine.move_features.size), np.float32),
            "move_offsets": ((ragged + 1,), np.int64),
            "move_ids": ((ragged * most,), np.int64),
            "move_features": ((ragged * most, engine.move_features.size), np.float32),
            "roles": ((revealed, players), np.int32),
            "global_state": ((revealed, engine.global_state.size), np.float32),
            "final_roles": ((revealed, players), np.int32),
            "final_global_state": ((revealed, engine.global_state.size), np.float32),
        }
        sizes = [math.prod(shape) * np.dtype(dtype).itemsize for shape, dtype in plan.values()]
        if (needed := sum(sizes)) > MAX_BYTES:
            raise ValueError(f"{n:,} games would take {needed / 2**30:.1f} GiB; the limit is {MAX_BYTES // 2**30} GiB")
        blocks = zip(plan.items(), _aligned_blocks(sizes), strict=True)
        return {name: np.ndarray(shape, dtype, block) for (name, (shape, dtype)), block in blocks}

    def step(self, actions: ArrayLike) -> None:
        """Play one legal action in each game."""
        orders = self.checked_actions(actions)
        if (i := self._run(orders, strict=True)) != ALL_LEGAL:
            raise self.refusal(i, int(orders[i]))

    def screened(self, actions: NDArray[np.int64]) -> NDArray[np.int64]:
        """With the order WASTE in place of each illegal action."""
        orders = actions.copy()
        self.engine.drivers.screen.run(self.arrays.moves, orders)
        return orders

    def obey(self, orders: NDArray[np.int64]) -> None:
        """Each order is an action known to be legal, or one of those in `batch_driver`."""
        self._run(np.ascontiguousarray(orders, np.int64), strict=False)

    def _run(self, orders: NDArray[np.int64], strict: bool) -> int:
        outcome: int = self.pool.run(self._kernel, self.bundle, orders, strict)
        return outcome

    def won(self, games: Any = slice(None)) -> NDArray[np.bool_]:
        """[games, seats]: who has won those of these games that the last step ended."""
        won: NDArray[np.bool_] = self.arrays.winners[games, None] >> np.arange(self.engine.sizes.players) & 1 != 0
        return won

    def checked_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        """A fresh array of the type that kernels take."""
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise ValueError(f"expected {self.size} whole numbers as actions, not {given.dtype} of shape {given.shape}")
        return given.astype(np.int64)

    def refusal(self, i: int, action: int) -> IllegalActionError:
        return IllegalActionError(f"game {i}: {self.get_state(i)._refusal(action)}")

    def deal(self, seeds: Any, where: NDArray[np.intp] | slice = slice(None)) -> None:
        """Start these places on these seeds, from which their later games follow."""
        orders = np.full(self.size, HOLD, np.int64)
        orders[where] = NEXT_GAME
        wanted = np.count_nonzero(orders == NEXT_GAME)
        seeds = seeds.tolist() if isinstance(seeds, np.ndarray) and seeds.size == wanted else seeds
        if not isinstance(seeds, list | tuple | range) or len(seeds) != wanted:
            raise ValueError(f"expected {wanted} seeds, one per game, not {brief(seeds)}")
        self.arrays.slots["first_seed"][where] = [whole_number("a seed", seed, 0, MAX_SEED) for seed in seeds]
        self.arrays.slots["games"][where] = 0
        self.obey(orders)

    def deal_from(self, seed: int) -> None:
        """Start every place on a seed of its own. Different values of `seed` share no games."""
        self.deal([derived_seed(seed, i, FOR_BATCH) for i in range(self.size)])

    @property
    def weights(self) -> dict[str, Any]:
        """What `set_weights` has in force, as start options."""
        return self._deals.arguments(self.episode_rules.weights)

    def set_weights(self, /, **weights: Any) -> None:
        """Deal later games as `new_state(seed, **weights)` would. One left out stays, and None is the option."""
        engine, start = self.engine, self.engine.spec.start
        if not engine.spec.reweigh:
            raise ValueError(f"{engine.spec.name} draws no missions or characters by weight, so it has none to set")
        given = self.weights | by_proper_name("weight", weights, start.model_fields)
        given = {name: value for name, value in given.items() if value is not None}
        dealing = raw_bytes(engine.dealing_for(validated(start, given, "weight")))
        as_loaded = np.array_equal(dealing, raw_bytes(engine.dealing))
        self.episode_rules.weights = self._stamp(Choices({} if as_loaded else given, {}))
        raw_bytes(self.arrays.dealing)[:] = dealing

    def _stamp(self, choices: Choices) -> int:
        return self._deals.number(choices, np.append(self.arrays.dealt_under, np.int32(self.episode_rules.weights)))

    def get_deal(self, i: int) -> dict[str, Any]:
        """The arguments with which `new_state` deals game i."""
        stamp, seed = int(self.arrays.dealt_under[self._index(i)]), int(self.arrays.episode_seed[i])
        if stamp == PLACED:
            raise ValueError(f"game {i} was not dealt here, but put in as a state: replay it from that state")
        return {"seed": None if seed == NO_SEED else seed, **self._deals.arguments(stamp)}

    def seed_of(self, i: int) -> int | None:
        """The seed that a state of game i may claim: none if it needs weights that the game's options lack."""
        stamp, seed = int(self.arrays.dealt_under[i]), int(self.arrays.episode_seed[i])
        reweighted = stamp != PLACED and self._deals.choices[stamp].weights
        return None if seed == NO_SEED or reweighted else seed

    def get_state(self, i: int) -> State:
        i = self._index(i)
        record = self.arrays.states[i : i + 1]
        return restored(self.engine, record.tobytes(), self.seed_of(i) if record["core"]["steps"][0] == 0 else None)

    def set_states(self, states: Mapping[int, State], dealt_under: Choices | None = None) -> None:
        """`dealt_under` is for states that were just dealt for this vector."""
        checked = {self._index(i): adopted(self.engine, state) for i, state in states.items()}
        self.arrays.dealt_under[list(checked)] = PLACED if dealt_under is None else self._stamp(dealt_under)
        orders = np.full(self.size, HOLD, np.int64)
        for i, state in checked.items():
            raw_bytes(self.arrays.states[i : i + 1])[:] = raw_bytes(state.record)
            self.arrays.episode_seed[i] = NO_SEED if state.seed is None else state.seed
            self.arrays.slots["wasted"][i], orders[i] = 0, SHOW
        self.obey(orders)

    def put_resampled(self, games: NDArray[np.intp], records: NDArray[np.uint8], seeds: NDArray[np.int64]) -> None:
        """Put in the bytes of states of this vector's, with all that the seat to move has not seen dealt anew."""
        arrays, states = self.arrays, records.copy().view(self.arrays.states.dtype).reshape(len(games))
        seats = states["core"]["player"].astype(np.int64)
        self.engine.drivers.resample.run(states, arrays.tables, np.zeros(len(games), Moves.dtype), seats, seeds)
        raw_bytes(arrays.states).reshape(self.size, -1)[games] = raw_bytes(states).reshape(len(games), -1)
        arrays.dealt_under[games], arrays.episode_seed[games], arrays.slots["wasted"][games] = PLACED, NO_SEED, 0
        orders = np.full(self.size, HOLD, np.int64)
        orders[games] = SHOW
        self.obey(orders)

    def _index(self, i: object) -> int:
        return whole_number("a game's index", i, 0, self.size - 1)

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        """The least that `restore` needs to go on with the same games."""
        kept = {name: raw_bytes(self._arrays[name]).copy() for name in ("states", "slots", "episode_seed")}
        if self.episode_rules.weights != AS_LOADED or (self.arrays.dealt_under != AS_LOADED).any():
            kept["dealt_under"] = raw_bytes(self.arrays.dealt_under).copy()
            kept["deals"] = self._deals.to_bytes(self.episode_rules.weights)
        return kept

    def restore(self, snapshot: Mapping[str, NDArray[np.uint8]]) -> None:
        self._deals, self.arrays.dealt_under[:] = DealLog(), AS_LOADED
        for name in snapshot.keys() - {"deals"}:
            raw_bytes(self._arrays[name])[:] = snapshot[name]
        self.episode_rules.weights = self._deals.read(snapshot["deals"]) if "deals" in snapshot else AS_LOADED
        start = validated(self.engine.spec.start, self.weights, "weight") if self.weights else None
        raw_bytes(self.arrays.dealing)[:] = raw_bytes(self.engine.dealing_for(start) if start else self.engine.dealing)
        self.arrays.slots["rows_shown"] = self.engine.sizes.max_legal_actions
        self.obey(np.full(self.size, SHOW, np.int64))

    def close(self) -> None:
        self.pool.close()

    def __reduce__(self) -> tuple[Any, ...]:
        moves = self.arrays.move_offsets[-1]  # the rest of those two is only room
        used = self._arrays | {name: self._arrays[name][:moves] for name in ("move_ids", "move_features")}
        contents = {name: raw_bytes(array) for name, array in used.items()}
        shape = (self.engine, self.size, self.threads, self.features, self.all_seats, self.fields, self._openmp)
        return GameVector, shape, (self.engine.seal(*contents.values()), contents, self._deals)

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        seal, contents, *deals = stored  # an earlier version's has no deals, and its seal must be what refuses it
        self.engine.require_seal(seal, "batch", *contents.values())
        self._deals = deals[0]
        for name, array in self._arrays.items():
            raw_bytes(array)[: len(contents[name])] = contents[name]


def _form_of(features: object) -> bool | str:
    if isinstance(features, str) and folded(features) == RAGGED:
        return RAGGED
    if not isinstance(features, bool | np.bool_):
        raise ValueError(f"features must be True or False, or {RAGGED!r}, not {brief(features)}")
    return bool(features)


def _aligned_blocks(sizes: list[int]) -> list[NDArray[np.uint8]]:
    """Zeros, each block from the start of a cache line. As one array, they get huge pages from NumPy."""
    starts = np.cumsum([0, *(size + -size % _CACHE_LINE for size in sizes)])
    edge = _HUGE_PAGE if starts[-1] > _HUGE_PAGE else _CACHE_LINE
    memory = np.zeros(starts[-1] + 2 * edge, np.uint8)
    memory = memory[-memory.ctypes.data % edge :]
    return [memory[start : start + size] for start, size in zip(starts, sizes, strict=False)]
