"""A vector of games in shared arrays: what lies under the batch, the vector adapters and the trainers. Not public."""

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
from moondeck.engine.checks import IllegalActionError, brief, by_proper_name, flag, validated, whole_number
from moondeck.engine.core import Moves
from moondeck.engine.deals import AS_LOADED, PLACED, Choices, DealLog
from moondeck.engine.engine import Engine
from moondeck.engine.positions import Positions
from moondeck.engine.records import raw_bytes, view
from moondeck.engine.state import State, adopted, restored
from moondeck.engine.thread_pool import CALLER, ThreadPool, new_work_queue

MAX_GAMES = 2**20
MAX_THREADS = 256
MAX_BYTES = 8 * 2**30
NO_SEED = -1


class GameVector:
    """Its games exist once `deal` or `restore` has been called."""

    def __init__(self, engine: Engine, size: int, threads: int = 1, features: bool = False, all_seats: bool = False):
        self.engine = engine
        self.size = whole_number("the number of games", size, 1, MAX_GAMES)
        self.threads = whole_number("threads", threads, 1, MAX_THREADS)
        self.features, self.all_seats = flag("features", features), flag("all_seats", all_seats)
        self._arrays = self._allocate()
        queue = new_work_queue(min(self.threads, self.size) if engine.jit else 1, self.size)
        raw_bytes(self._arrays["tables"])[:] = raw_bytes(engine.tables)  # a copy, for `set_weights` to change
        stats = self._arrays["stats"]
        stat_records = stats.view(engine.spec.stats.dtype)[..., 0] if engine.spec.stats else np.zeros(0, np.float32)
        self.arrays = Buffers(queue=queue, stat_records=stat_records, **self._arrays)
        self._deals = DealLog()
        self.episode_rules: EpisodeRules = view(self.arrays.episode_rules)[0]
        self.episode_rules.restart_at_once = True
        self.positions = Positions(engine, self.arrays.states, self.arrays.moves, self.arrays.observation)
        self._buffers = self.arrays._replace(
            observation=engine.observation.records(self.arrays.observation),
            final_observation=engine.observation.records(self.arrays.final_observation),
            action_features=engine.move_features.records(self.arrays.action_features),
            global_state=engine.global_state.records(self.arrays.global_state),
            final_global_state=engine.global_state.records(self.arrays.final_global_state),
        )
        self._kernel = kernel = step_kernel(engine.drivers, self.features, self.all_seats)
        buffers = self._buffers
        self._pool = ThreadPool(queue, lambda thread: kernel.run(buffers, buffers.orders, False, thread))
        self._run(np.full(self.size, HOLD, np.int64), strict=False, wake=False)  # compile before a worker can

    def _allocate(self) -> dict[str, NDArray[Any]]:
        engine, n, players = self.engine, self.size, self.engine.sizes.players
        described, revealed = n * self.features, n * self.all_seats
        most = engine.sizes.max_legal_actions
        plan: dict[str, tuple[tuple[int, ...], Any]] = {
            "tables": ((1,), engine.tables.dtype),
            "episode_rules": ((1,), EpisodeRules.dtype),
            "orders": ((n,), np.int64),
            "states": ((n,), engine.spec.state.dtype),
            "slots": ((n,), Slot.dtype),
            "moves": ((n,), Moves.dtype),
            "observation": ((n, engine.observation.size), np.float32),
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
            "final_observation": ((n, players, engine.observation.size), np.float32),
            "action_ids": ((described, most), np.int32),
            "action_features": ((described, most, engine.move_features.size), np.float32),
            "roles": ((revealed, players), np.int32),
            "global_state": ((revealed, engine.global_state.size), np.float32),
            "final_roles": ((revealed, players), np.int32),
            "final_global_state": ((revealed, engine.global_state.size), np.float32),
        }
        needed = sum(int(np.prod(shape)) * np.dtype(dtype).itemsize for shape, dtype in plan.values())
        if needed > MAX_BYTES:
            raise ValueError(f"{n:,} games would take {needed / 2**30:.1f} GiB; the limit is {MAX_BYTES // 2**30} GiB")
        return {name: np.zeros(shape, dtype) for name, (shape, dtype) in plan.items()}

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

    def _run(self, orders: NDArray[np.int64], strict: bool, wake: bool = True) -> int:
        if wake:
            self._pool.wake()
        outcome: int = self._kernel.run(self._buffers, orders, strict, CALLER)
        if outcome == ALL_LEGAL:
            self._pool.wait()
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
        tables = raw_bytes(engine.tables_for(validated(start, given, "weight")))
        as_loaded = np.array_equal(tables, raw_bytes(engine.tables))
        self.episode_rules.weights = self._stamp(Choices({} if as_loaded else given, {}))
        raw_bytes(self.arrays.tables)[:] = tables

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
        raw_bytes(self.arrays.tables)[:] = raw_bytes(self.engine.tables_for(start) if start else self.engine.tables)
        self.arrays.slots["rows_shown"] = self.engine.sizes.max_legal_actions
        self.obey(np.full(self.size, SHOW, np.int64))

    def close(self) -> None:
        self._pool.close()

    def __reduce__(self) -> tuple[Any, ...]:
        contents = {name: raw_bytes(array) for name, array in self._arrays.items()}
        shape = (self.engine, self.size, self.threads, self.features, self.all_seats)
        return GameVector, shape, (self.engine.seal(*contents.values()), contents, self._deals)

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        seal, contents, *deals = stored  # an earlier version's has no deals, and its seal must be what refuses it
        self.engine.require_seal(seal, "batch", *contents.values())
        self._deals = deals[0]
        for name, array in self._arrays.items():
            raw_bytes(array)[:] = contents[name]
