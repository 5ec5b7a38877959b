"""The kernels that run one game's rules on its states, written once as closures over those rules."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from moondeck.engine.chance import FOR_DEAL, FOR_RESAMPLE, below, seed_generator
from moondeck.engine.core import FIRST_ENDING, RUNNING, STEP_CAP, Moves, forget, is_offered, win_or_loss, write_mask
from moondeck.engine.jit.compiler import rule
from moondeck.engine.jit.intrinsics import clear
from moondeck.engine.jit.kernel import Kernel
from moondeck.engine.records import Array
from moondeck.engine.spec import GameSpec

ILLEGAL = -1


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


class Drivers:
    """Each kernel takes arrays of states and compiles when first run. A single state is an array of one."""

    def __init__(self, spec: GameSpec, jit: bool) -> None:
        self.spec, self.jit = spec, jit
        setup, legal, apply, progress = spec.setup, spec.legal, spec.apply, spec.progress
        per_point, payoff = spec.reward_per_point, _payoff(spec)

        @rule
        def begin(s: Any, t: Any, seed: int) -> None:
            seed_generator(s.core.rng, seed, FOR_DEAL)
            setup(s, t)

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

        self.begin, self.list_moves, self.advance, self.payoff = begin, list_moves, advance, payoff

    def kernel(self, function: Callable[..., Any]) -> Kernel:
        return Kernel(function, label=self.spec.name, jit=self.jit)

    @cached_property
    def start(self) -> Kernel:
        begin, list_moves = self.begin, self.list_moves

        def start(states: Any, tables: Any, moves: Any, seed: int) -> None:
            begin(states[0], tables[0], seed)
            list_moves(states[0], tables[0], moves[0])

        return self.kernel(start)

    @cached_property
    def play(self) -> Kernel:
        """Returns the end reason, or ILLEGAL with nothing changed."""
        advance, list_moves = self.advance, self.list_moves

        def play(states: Any, tables: Any, moves: Any, action: int, reward: Any) -> Any:
            if not is_offered(moves[0], action):
                return ILLEGAL
            advance(states[0], tables[0], action, reward)
            list_moves(states[0], tables[0], moves[0])
            return states[0].core.end_reason

        return self.kernel(play)

    @cached_property
    def relist(self) -> Kernel:
        list_moves = self.list_moves

        def relist(states: Any, tables: Any, moves: Any) -> None:
            list_moves(states[0], tables[0], moves[0])

        return self.kernel(relist)

    @cached_property
    def observe(self) -> Kernel:
        game_observe = self.spec.observe

        def observe(states: Any, tables: Any, seat: int, zeroed: Any) -> None:
            for i in range(len(states)):
                game_observe(states[i], tables[0], seat, zeroed[i])

        return self.kernel(observe)

    @cached_property
    def show(self) -> Kernel:
        """One game's observation for a seat, and its mask, in one call."""
        game_observe = self.spec.observe

        def show(states: Any, tables: Any, moves: Any, seat: int, observation: Any, mask: Any) -> None:
            clear(observation)
            game_observe(states[0], tables[0], seat, observation[0])
            write_mask(moves[0], mask)

        return self.kernel(show)

    @cached_property
    def features(self) -> Kernel:
        """Fills one row per legal move, game after game."""
        game_features = self.spec.features

        def features(states: Any, tables: Any, moves: Any, rows: Any) -> None:
            first = 0
            for i in range(len(states)):
                own = rows[first : first + moves[i].count]
                first += moves[i].count
                if len(own):
                    clear(own)
                    game_features(states[i], tables[0], moves[i], own)

        return self.kernel(features)

    @cached_property
    def resample(self) -> Kernel:
        game_resample, list_moves = self.spec.resample, self.list_moves

        def resample(states: Any, tables: Any, moves: Any, seat: int, seed: int) -> None:
            s = states[0]
            clear(s.events)
            seed_generator(s.core.rng, seed, FOR_RESAMPLE)
            game_resample(s, tables[0], seat)
            clear(moves[0])
            list_moves(s, tables[0], moves[0])

        return self.kernel(resample)

    @cached_property
    def reveal(self) -> Kernel:
        game_reveal = self.spec.reveal

        def reveal(states: Any, tables: Any, zeroed: Any) -> None:
            game_reveal(states[0], tables[0], zeroed[0])

        return self.kernel(reveal)

    @cached_property
    def count_stats(self) -> Kernel:
        game_count_stats: Any = self.spec.count_stats

        def count_stats(states: Any, tables: Any, seat: int, zeroed: Any) -> None:
            game_count_stats(states[0], tables[0], seat, zeroed[0])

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
