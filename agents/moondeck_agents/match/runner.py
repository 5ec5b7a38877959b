"""The batched runner: a vector of games, with an agent in each seat of each table."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moondeck import State
from moondeck.authoring import NOBODY, Generator
from moondeck_agents.engine import ALONE, HOLD, NEXT_GAME, Engine, GameVector, Selection, raw_bytes
from moondeck_agents.match.kernels import CALLER, Seats, play_kernel, reveal_kernel
from moondeck_agents.match.lineup import MAX_DEALS, Lineup
from moondeck_agents.match.memory import Numbering
from moondeck_agents.match.players import Place, Player
from moondeck_agents.match.referee import Referee
from moondeck_agents.match.threads import spread, useful
from moondeck_agents.match.views import Rows, Slots, Views

NONE = np.zeros(0, np.int64)


class Revealed(NamedTuple):
    seeds: NDArray[np.int64]
    noise: NDArray[np.float64]
    roles: NDArray[np.int64]  # by seat


def new_tables(engine: Engine, size: int, threads: int = 1) -> GameVector:
    """For a runner. It writes no observations, since each agent asks for those that it reads."""
    return GameVector(engine, size, threads, fields=engine.observation.nothing)


class Runner:
    """The vector deals and holds the results. Its `reward` adds up until it is zeroed, and its observations go stale.

    `players` are by agent index. Each game's moves are kept if `logged`, or by default if an outside agent plays.
    """

    def __init__(self, vector: GameVector, players: Mapping[int, Player], logged: bool | None = None):
        self.vector, self.engine, self.arrays, self.players = vector, vector.engine, vector.arrays, players
        vector.episode_rules.restart_at_once = False
        self.seating = np.zeros((vector.size, self.engine.sizes.players), np.int8)  # agent indices
        self.asked = np.zeros(self.seating.shape, np.bool_)  # the seats that have decided in this game
        self.playing, self.num_slots = np.zeros(vector.size, np.bool_), self.seating.size
        self._waiting = np.full(vector.size, NOBODY, np.int8)
        self.generators = np.zeros(vector.size, Generator.dtype)  # the heuristic's
        self.asked_if_forced = np.array([k in players and players[k].one_by_one for k in range(NOBODY)])
        self._agents = {index: player for index, player in players.items() if index > CALLER}
        logged = any(not player.grain for player in self._agents.values()) if logged is None else logged
        self.history = np.zeros((vector.size * logged, 256), np.int16)  # by the number of the step
        self._heuristic = next((player.rule for player in players.values() if player.rule), None)
        # A seat's slot is this plus its number. An agent must not learn from its slots which of them share a table.
        self.first_slots = (
            np.random.default_rng(0).permuted(np.indices(self.seating.shape)[0], axis=0) * self.seating.shape[1]
        )
        self.numbering = Numbering()
        self._last_views: Views | None = None  # if all were freed each step, the allocator would unmap their pages
        self._referees, self._states = dict[int, Referee](), dict[int, State]()

    def deal(self, tables: Rows, seeds: NDArray[np.int64] | None = None) -> None:
        """The next game of each of these tables' series, or the first of a series on each of these seeds."""
        if seeds is not None:
            self.arrays.slots["first_seed"][tables], self.arrays.slots["games"][tables] = seeds, 0
        orders = np.full(self.vector.size, HOLD, np.int64)
        orders[tables] = NEXT_GAME
        self.vector.obey(orders)

    def begin(self, tables: Rows, seating: NDArray[np.int8], start: State | None = None) -> None:
        """Start the games that the vector has just dealt at these tables, or has copied from `start`."""
        self.seating[tables], self.asked[tables], self.playing[tables] = seating, False, True
        self.generators["counter"][tables] = 0  # the kernel then seeds them
        self._note_movers(tables)
        if any(player.one_by_one for player in self._agents.values()):  # it needs a State, with all its events
            for i, seed in zip(tables.tolist(), self.reveal(tables).seeds.tolist(), strict=True):
                self._states[i] = state = start.clone() if start else self.vector.get_state(i)
                if not start:
                    state._log_events()
                referee = self._referees.setdefault(i, Referee(self.players, self.num_slots))
                referee.begin(state, seed, self.seating[i].tolist(), afresh=self.arrays.slots["games"][i] == 1)

    def seat(self, tables: Rows, lineup: Lineup, turns: Any = None, start: State | None = None) -> Rows:
        """Begin them with this line-up. Returns its own agent's seats. A table where that is NOBODY stays idle."""
        seeds, _, roles = self.reveal(tables)
        seating, own = lineup.seat(roles, seeds, turns, start and np.full(len(tables), start.player))
        self.playing[tables] = False
        self.begin(tables[own != NOBODY], seating[own != NOBODY], start)
        return own

    def deal_to_caller(self, tables: Rows, lineup: Lineup, deal: Callable[[Rows], None], start: State | None) -> None:
        """Deal and play until the caller is to move at each. Games in which it gets no move are passed over."""
        for _ in range(1 if start else MAX_DEALS):
            deal(tables)
            self.seat(tables, lineup, start=start)
            self.play_to_caller()
            if not len(tables := tables[~self.playing[tables]]):
                return
        raise lineup.failure(chosen_state=bool(start))

    def waiting_on(self) -> NDArray[np.int8]:
        """The index of the agent that is to be asked at each table, or NOBODY."""
        return np.where(self.playing, self._waiting, np.int8(NOBODY))

    def step(self, tables: Rows = NONE, actions: NDArray[np.int64] = NONE) -> Rows:
        """Play these moves, one of every agent that is waited on, and what follows. Returns the tables that ended."""
        arrays, waiting_on, orders = self.arrays, self.waiting_on(), np.full(self.vector.size, HOLD, np.int64)
        orders[tables], waiting_on[tables] = actions, CALLER
        for index, player in self._agents.items():
            if len(theirs := np.flatnonzero(waiting_on == index)):
                orders[theirs] = self.ask(player, theirs)
        moving = np.flatnonzero(self.playing & ((orders != HOLD) | (waiting_on == NOBODY)))
        self.asked[moving, arrays.player[moving]] |= orders[moving] != HOLD
        if len(self.history) and (longest := int(arrays.states["core"]["steps"].max())) >= self.history.shape[1]:
            self.history = np.pad(self.history, ((0, 0), (0, longest)))
        drivers = self.engine.drivers
        seats = Seats(
            self.seating, self.asked_if_forced, self.generators, self.history, drivers.heuristic(self._heuristic)
        )
        self.vector.pool.run(play_kernel(drivers), len(moving), (self.vector.bundle, moving, orders, seats))
        ended: Rows = moving[arrays.terminated[moving] | arrays.truncated[moving]]
        self.playing[ended] = False
        self._note_movers(moving)
        return ended

    def play_to_caller(self, tables: Rows = NONE, actions: NDArray[np.int64] = NONE) -> None:
        """Step until each game has ended, or waits on the caller."""
        self.step(tables, actions)
        while (self.playing & (self.waiting_on() != CALLER)).any():
            self.step()

    def ask(self, player: Player, tables: Rows) -> NDArray[np.int64]:
        if player.one_by_one:
            return np.array([self._refereed(i) for i in tables.tolist()], np.int64)
        actions = np.empty(len(tables), np.int64)
        if not player.grain:
            order = np.argsort(self._slots(tables))  # so that the rows' order says no more than the slots do
            tables, logged = tables[order], len(self.history) > 0
            views = self._last_views = self.views(tables)
            actions[order] = player.ask(views, (lambda row: self.place(tables[row])) if logged else None)
            return actions

        # Our agents work in Python too, and so on Python's threads, which would have to fight OpenMP's for a core.
        threads = 1 if self.vector.pool.borrows else useful(self.vector.threads, len(tables), player.grain)

        def ask(part: slice) -> None:
            actions[part] = player.ask(self.views(tables[part], alone=threads > 1))

        spread(ask, len(tables), threads, player.grain)
        return actions

    def views(self, tables: Rows, fields: Selection | None = None, alone: bool = False) -> Views:
        """Of the seats to move. Unless `alone`, the vector's threads share what is computed for them."""
        positions, first = self.vector.positions.take(tables), ~self.asked[tables, self.arrays.player[tables]]
        slots = Slots(self._slots(tables), self.num_slots, first, self.numbering)
        return Views(positions._replace(pool=ALONE) if alone else positions, self.reveal(tables).noise, slots, fields)

    def observe(self, tables: Rows, seats: Rows, fields: Selection) -> NDArray[np.float32]:
        return self.engine.observe(self.arrays.states, tables, seats, fields, self.vector.pool)

    def global_state(self, tables: Rows, fields: Selection) -> NDArray[np.float32]:
        return self.engine.reveal(self.arrays.states, tables, fields, self.vector.pool)

    def reveal(self, tables: Rows) -> Revealed:
        count, players = len(tables), self.seating.shape[1]
        found = Revealed(np.empty(count, np.int64), np.empty(count), np.empty((count, players), np.int64))
        reveal_kernel(self.engine.drivers).run(self.vector.bundle, tables.copy(), *found)  # a copy is contiguous
        return found

    def place(self, i: int) -> Place:
        steps, names = self.arrays.states["core"]["steps"][i], [self.players[k].name for k in self.seating[i].tolist()]
        seed, actions = self.reveal(np.array([i])).seeds.item(), self.history[i, :steps].tolist()
        return Place(seed, int(steps) + 1, int(self.arrays.player[i]), actions, names)

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        """For a trainer. It leaves out the logs, and so serves only where all the agents are ours."""
        own = {name: raw_bytes(array).copy() for name, array in self._own_arrays().items()}
        return self.vector.snapshot() | own | self.numbering.snapshot()

    def restore(self, snapshot: Mapping[str, NDArray[np.uint8]]) -> None:
        parts = dict(snapshot)
        self.asked[:], self.playing[:] = False, True  # the first release stored neither
        for name, array in self._own_arrays().items():
            raw_bytes(array)[:] = parts.pop(name, raw_bytes(array))
        self.vector.restore(self.numbering.restore(parts))
        self._note_movers(np.arange(self.vector.size))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, arrays=state["vector"].arrays)  # a copy of the vector has new ones

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"arrays": None, "_last_views": None}

    def _own_arrays(self) -> dict[str, NDArray[Any]]:
        """By their names in checkpoints."""
        return {"sitters": self.seating, "generators": self.generators, "asked": self.asked, "playing": self.playing}

    def _slots(self, tables: Rows) -> Rows:
        seats = self.arrays.player[tables]
        slots: Rows = self.first_slots[tables, seats] + seats
        return slots

    def _note_movers(self, tables: Rows) -> None:
        movers = self.seating[tables, self.arrays.player[tables]]
        asked = (movers >= 0) & (self.arrays.moves["count"][tables] + self.asked_if_forced[movers] > 1)
        self._waiting[tables] = np.where(asked, movers, NOBODY)

    def _refereed(self, i: int) -> int:
        state, steps = self._states[i], self.arrays.states["core"]["steps"][i]
        for action in self.history[i, state._core.steps : steps].tolist():
            state.apply(action)
        if state._core.steps == steps:  # else it has answered, in a step that another agent's error ended
            self._referees[i].move(state)
        return state._history[-1]
