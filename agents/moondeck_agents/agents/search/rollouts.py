"""Determinizations, which deal anew all that a seat has not seen, and the value of a move in each."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck.authoring import clear
from moondeck_agents.agents.heuristics import has_heuristic
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.search.settings import SearchSettings
from moondeck_agents.engine import FOR_AGENT, FOR_RESAMPLE, HOLD, Drivers, Kernel, raw_bytes, seed_generator
from moondeck_agents.networks.policy import Floats
from moondeck_agents.networks.privileged import privileged_input, privileged_size, state_columns
from moondeck_agents.seated import HEURISTIC, Rows, Seated

AT_ONCE = 512
POLICY = 0  # the policy's agent index
HEURISTIC_GAMMA = 0.9995  # so that of two moves that win alike, the one that wastes no time is better


@cache
def _determinize(drivers: Drivers) -> Kernel:
    resample, list_moves = drivers.spec.resample, drivers.list_moves

    def determinize(states: Any, tables: Any, moves: Any, generators: Any, seeds: Any) -> None:
        for i in range(len(seeds)):
            s = states[i]
            clear(s.events)
            seed_generator(s.core.rng, seeds[i], FOR_RESAMPLE)
            seed_generator(generators[i], seeds[i], FOR_AGENT)
            resample(s, tables[0], s.core.player)
            list_moves(s, tables[0], moves[i])

    return drivers.kernel(determinize)


class Rollouts:
    """A determinization is named by its seed. The true state is only copied, and resampled before anything reads it."""

    def __init__(self, game: Game, learned: LearnedAgent | None, settings: SearchSettings) -> None:
        self.game, self.learned, self.settings, self.depth = game, learned, settings, settings.depth
        self.own = POLICY if learned else HEURISTIC
        self.others = HEURISTIC if settings.opponents == "heuristic" and game.num_players > 1 else self.own
        self.gamma, reward, penalty = HEURISTIC_GAMMA, "shaped", 0.0  # progress tells apart moves that all lose
        if learned:
            config = learned.policy.config
            self.gamma, reward, penalty = config.gamma, config.options.get("reward", "win"), config.stall_penalty
            if config.critic_secrets not in (0, privileged_size(game, config.critic_inputs)):
                self.depth = None  # its critic reads a table of another size
        engine = game.engine.changed(reward=reward)
        at_random = not has_heuristic(engine.spec) and settings.opponents == "policy"
        self.seated = Seated(engine, AT_ONCE, with_heuristic=HEURISTIC in (self.own, self.others) and not at_random)
        self.seated.vector.episode_rules.cut_stalled, self.seated.vector.episode_rules.stall_penalty = True, penalty

    def __reduce__(self) -> tuple[Any, ...]:
        return Rollouts, (self.game, self.learned, self.settings)

    def roles(self, root: NDArray[Any], seeds: NDArray[np.int64]) -> NDArray[np.int64]:
        """[determinizations, seats]."""
        parts = np.split(seeds, range(AT_ONCE, len(seeds), AT_ONCE))
        return np.concatenate([self.seated.roles(self._set_out(root, part)) for part in parts])

    def values(self, root: NDArray[Any], actions: NDArray[np.int64], seeds: NDArray[np.int64]) -> NDArray[np.float64]:
        """[actions, determinizations]. Each action meets the same ones, so luck cancels when actions are compared."""
        pairs = np.stack([np.repeat(actions, len(seeds)), np.tile(seeds, len(actions))])
        parts = np.split(pairs, range(AT_ONCE, pairs.shape[1], AT_ONCE), axis=1)
        return np.concatenate([self._played(root, *part) for part in parts]).reshape(len(actions), -1)

    def _set_out(self, root: NDArray[Any], seeds: NDArray[np.int64]) -> Rows:
        seated, arrays, size = self.seated, self.seated.vector.arrays, len(seeds)
        raw_bytes(arrays.states).reshape(AT_ONCE, -1)[:size] = raw_bytes(root)
        arrays.episode_seed[:size] = seeds
        _determinize(seated.engine.drivers).run(
            arrays.states, arrays.tables, arrays.moves, seated.generators, seeds.copy()
        )
        return np.arange(size)

    def _played(self, root: NDArray[Any], actions: NDArray[np.int64], seeds: NDArray[np.int64]) -> NDArray[np.float64]:
        seated, arrays, live = self.seated, self.seated.vector.arrays, self._set_out(root, seeds)
        seat, start = int(arrays.states["core"]["player"][0]), int(arrays.states["core"]["steps"][0])
        seated.agent_indices[:], seated.agent_indices[:, seat] = self.others, self.own
        orders, totals, decisions = actions.copy(), np.zeros(len(live)), np.zeros(len(live), np.int64)
        while True:
            seated.play(orders)
            elapsed = (arrays.episode_length[live] - start) / self.game.num_players
            totals[live] += self.gamma ** np.maximum(elapsed - 1, 0) * arrays.reward[live, seat]
            running = ~(arrays.terminated[live] | arrays.truncated[live])
            own = running & (arrays.player[live] == seat)
            if self.depth is not None and (deep := own & (decisions[live] == self.depth)).any():
                totals[live[deep]] += self.gamma ** elapsed[deep] * self._estimates(live[deep], seat)
                running &= ~deep
            decisions[live] += own
            if not len(live := live[running]):
                return totals
            assert self.learned  # the heuristic plays to the end in one call
            orders = np.full(live[-1] + 1, HOLD, np.int64)
            orders[live] = self.learned.choose(seated.positions(live))

    def _estimates(self, games: Rows, seat: int) -> Floats:
        assert self.learned
        policy, seats, privileged = self.learned.policy, np.full(len(games), seat, np.intp), None
        if policy.config.critic_secrets:
            roles, whole = self.seated.reveal(games)
            whole = whole.take(state_columns(self.game, policy.config.critic_inputs), axis=1)
            privileged = privileged_input(self.game, seats, roles, self.seated.agent_indices[games], whole)
        return policy.value(self.seated.observe(games, seats), privileged)
