"""The kernels that run one game's rules on its states, written once as closures over those rules."""

from collections.abc import Callable, Collection
from functools import cache, cached_property
from typing import Any

from moondeck.engine.chance import below
from moondeck.engine.core import is_offered, write_mask
from moondeck.engine.exports import Exports
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import clear
from moondeck.engine.jit.kernel import Kernel
from moondeck.engine.jit.units import Unit
from moondeck.engine.thread_pool import Work, in_parallel

ILLEGAL = -1


class Drivers(Exports):
    """Each kernel takes arrays of states and compiles when first run. A single state is an array of one."""

    def kernel(self, function: Callable[..., Any], optional: Collection[Unit] = ()) -> Kernel:
        return Kernel(function, label=self.spec.name, jit=self.jit, optional=optional)

    def parallel_kernel(self, work: Work, optional: Collection[Unit] = ()) -> Kernel:
        """For `pool.run(kernel, rows, arguments)`."""
        shared = in_parallel(work)

        def kernel(pool: Any, rows: int, arguments: Any) -> None:
            shared(pool, rows, arguments)

        kernel.__name__ = work.__name__
        return self.kernel(kernel, optional)

    @cached_property
    def start(self) -> Kernel:
        begin, list_moves = self.begin, self.list_moves

        def start(states: Any, tables: Any, dealing: Any, moves: Any, seed: int) -> None:
            s = states[0]
            s.core.variant = seed % len(tables)
            begin(s, tables[s.core.variant], dealing[0], seed)
            list_moves(s, tables[s.core.variant], moves[0])

        return self.kernel(start)

    @cached_property
    def play(self) -> Kernel:
        """Returns the end reason, or ILLEGAL with nothing changed."""
        advance, list_moves = self.advance, self.list_moves

        def play(states: Any, tables: Any, moves: Any, action: int, reward: Any) -> Any:
            if not is_offered(moves[0], action):
                return ILLEGAL
            advance(states[0], tables[states[0].core.variant], action, reward)
            list_moves(states[0], tables[states[0].core.variant], moves[0])
            return states[0].core.end_reason

        return self.kernel(play)

    @cached_property
    def relist(self) -> Kernel:
        list_moves = self.list_moves

        def relist(states: Any, tables: Any, moves: Any) -> None:
            for i in range(len(states)):
                list_moves(states[i], tables[states[i].core.variant], moves[i])

        return self.kernel(relist)

    @cached_property
    def observe(self) -> Kernel:
        """Row k is the view of `seats[k]` in `states[games[k]]`."""
        look = self.look

        @rule
        def observe(given: Any, first: int, stop: int, thread: int) -> None:
            states, tables, games, seats, plan, scratch, rows = given
            for k in range(first, stop):
                look(states[games[k]], tables[states[games[k]].core.variant], seats[k], plan, scratch[thread], rows[k])

        return self.parallel_kernel(observe)

    @cached_property
    def show(self) -> Kernel:
        """One game's observation for a seat, and its mask, in one call."""
        look = self.look

        def show(states: Any, moves: Any, seat: int, b: Any) -> None:
            look(states[0], b.tables[states[0].core.variant], seat, b.plan, b.scratch, b.observation)
            write_mask(moves[0], b.mask)

        return self.kernel(show)

    @cached_property
    def features(self) -> Kernel:
        """Fills the rows of game i, one for each legal move, from `offsets[i]` on."""
        describe = self.describe

        @rule
        def features(given: Any, first: int, stop: int, thread: int) -> None:
            states, tables, moves, offsets, rows = given
            for i in range(first, stop):
                if moves[i].count:
                    own = rows[offsets[i] : offsets[i + 1]]
                    clear(own)
                    describe(states[i], tables[states[i].core.variant], moves[i], own)

        return self.parallel_kernel(features)

    @cached_property
    def resample(self) -> Kernel:
        """Each state for its own one of `seats` and `seeds`."""
        determinize, list_moves = self.determinize, self.list_moves

        def resample(states: Any, tables: Any, moves: Any, seats: Any, seeds: Any) -> None:
            for i in range(len(seeds)):
                determinize(states[i], tables[states[i].core.variant], seats[i], seeds[i])
                clear(moves[i])
                list_moves(states[i], tables[states[i].core.variant], moves[i])

        return self.kernel(resample)

    @cached_property
    def reveal(self) -> Kernel:
        """Row k is the global state of `states[games[k]]`."""
        look_at_all = self.look_at_all

        @rule
        def reveal(given: Any, first: int, stop: int, thread: int) -> None:
            states, tables, games, plan, scratch, rows = given
            for k in range(first, stop):
                look_at_all(states[games[k]], tables[states[games[k]].core.variant], plan, scratch[thread], rows[k])

        return self.parallel_kernel(reveal)

    @cached_property
    def count_stats(self) -> Kernel:
        """Fills [games, seats, stats]."""
        write_stats = self.write_stats

        def count_stats(states: Any, tables: Any, stats: Any) -> None:
            for i in range(len(states)):
                write_stats(states[i], tables[states[i].core.variant], stats[i])

        return self.kernel(count_stats)

    @cached_property
    def pick(self) -> Kernel:
        """A uniform legal action for each game."""

        def pick(moves: Any, generator: Any, actions: Any) -> None:
            for i in range(len(moves)):
                actions[i] = moves[i].actions[below(generator[0], moves[i].count)]

        return self.kernel(pick)

    @cached_property
    def screen(self) -> Kernel:
        """Replaces each illegal action with ILLEGAL."""

        def screen(moves: Any, actions: Any) -> None:
            for i in range(len(moves)):
                if not is_offered(moves[i], actions[i]):
                    actions[i] = ILLEGAL

        return self.kernel(screen)

    @cached_property
    def gather(self) -> Kernel:
        """Lists all legal actions, game after game."""

        def gather(moves: Any, actions: Any) -> None:
            first = 0
            for i in range(len(moves)):
                for k in range(moves[i].count):
                    actions[first + k] = moves[i].actions[k]
                first += moves[i].count

        return self.kernel(gather)


drivers_for = cache(Drivers)
