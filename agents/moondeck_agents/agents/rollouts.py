"""Determinizations, which deal anew all that a seat has not seen, and the value of a move in each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from moondeck import Game
from moondeck_agents.engine import HELD_OUT, raw_bytes
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.players import Player
from moondeck_agents.match.runner import Runner, new_tables
from moondeck_agents.match.views import Rows, Views, behind, rows_of, slots_of
from moondeck_agents.networks.policy import Floats, Policy
from moondeck_agents.networks.privileged import privileged_input, privileged_size

AT_ONCE = 1024
GAMMA = 0.9995  # without a critic: so that of two moves that win alike, the one that wastes no time is better
DRAWS_PER_DETERMINIZATION = 16  # where beliefs choose among them
Numbers = NDArray[np.int64]
Request = tuple[int, Numbers, Numbers]  # a row of some positions, actions to try there, and determinizations


class Rollouts:
    """A determinization is named by its seed. The true state is only copied, and resampled before anything reads it.

    `own` plays the seat to move, and `others` the rest. After `depth` of its own decisions, `critic` gives the value.
    That is the policy which `own` plays, if any. Its memory goes on from the position's, and the others' start empty.
    With `returns`, each is played to its end, and is worth the game's plain return.
    """

    def __init__(
        self, game: Game, own: Player, others: Player, critic: Policy | None, depth: int | None, returns: bool = False
    ) -> None:
        self.game, self.own, self.others, self.critic, self.depth = game, own, others, critic, depth if critic else None
        self.gamma, reward, self._penalty = GAMMA, "shaped", 0.0  # progress tells apart moves that all lose
        if returns:
            self.gamma, reward, self.depth = 1.0, "win", None
        elif critic and critic.config.own_reward:
            self.depth = None  # its values cannot be added to the game's rewards
        elif critic:
            config = critic.config
            self.gamma, reward, self._penalty = config.gamma, config.options.get("reward", "win"), config.stall_penalty
            if config.critic_secrets not in (0, privileged_size(game, config.critic_inputs, config.critic_seats)):
                self.depth = None  # it reads a table of another size
        self.engine, self._idle = game.engine.changed(reward=reward), list[Runner]()
        self._returns = returns
        self._own_index = own.index or CALLER  # its decisions are counted, so they are asked for here
        self._others_index = self._own_index if others is own else others.index or CALLER + 1

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_idle": []}

    def determinizations(self, views: Views, row: int, count: int, rng: np.random.Generator) -> Numbers:
        """Draw their seeds. `resample` ignores how the others have behaved; role beliefs, if any, make up for that."""
        if not (self.critic and self.critic.config.roles):
            return rng.integers(HELD_OUT, size=count)
        players, drawn = self.game.num_players, rng.integers(HELD_OUT, size=count * DRAWS_PER_DETERMINIZATION)
        root = rows_of(views, slice(row, row + 1))
        others, logits = (root.player[0] + np.arange(1, players)) % players, self.critic.role_logits(root)[0]
        roles = self.roles(behind(root).states, drawn)[:, others]
        likelihood = logits.astype(np.float64)[roles, np.arange(players - 1)].sum(1)
        steps = (rng.random() + np.arange(count)) / count  # evenly spaced, so that few are drawn twice
        return drawn[np.searchsorted(scipy.special.softmax(likelihood).cumsum()[:-1], steps)]

    def roles(self, root: NDArray[Any], seeds: Numbers) -> Numbers:
        """[determinizations, seats]."""
        with self._runner() as runner:
            parts = np.split(seeds, range(AT_ONCE, len(seeds), AT_ONCE))
            dealt = (self._set_out(runner, root, np.zeros(len(part), np.intp), part) for part in parts)
            return np.concatenate([runner.reveal(tables).roles for tables in dealt])

    def values(self, views: Views, requests: Sequence[Request]) -> list[NDArray[np.float64]]:
        """[actions, determinizations] for each. All actions meet the same ones, whose luck cancels between them."""
        if not requests:
            return []
        sizes = [len(actions) * len(seeds) for _, actions, seeds in requests]
        plan = np.stack(
            [
                np.repeat([row for row, _, _ in requests], sizes),
                np.concatenate([np.repeat(actions, len(seeds)) for _, actions, seeds in requests]),
                np.concatenate([np.tile(seeds, len(actions)) for _, actions, seeds in requests]),
            ]
        )
        roots, memory = behind(views).states, self._memory_after(views)
        with self._runner() as runner:
            parts = np.array_split(plan, -(-sum(sizes) // AT_ONCE), axis=1)
            totals = np.concatenate([self._played(runner, roots, memory, *part) for part in parts])
        tables = zip(np.split(totals, np.cumsum(sizes)[:-1]), requests, strict=True)
        return [table.reshape(len(actions), -1) for table, (_, actions, _) in tables]

    def _memory_after(self, views: Views) -> Floats | None:
        if not (self.critic and self.critic.config.memory_size):
            return None
        self.critic.scores(views)
        slots, total, _, numbering = slots_of(views)
        return self.critic.memory(numbering, total).latest[slots]

    @contextmanager
    def _runner(self) -> Iterator[Runner]:
        """Each thread needs its own."""
        try:
            runner = self._idle.pop()
        except IndexError:
            players = {self._others_index: self.others, self._own_index: self.own}
            runner = Runner(new_tables(self.engine, AT_ONCE), players, logged=False)
            rules = runner.vector.episode_rules
            rules.cut_stalled, rules.stall_penalty = not self._returns, self._penalty
        yield runner
        self._idle.append(runner)

    def _set_out(self, runner: Runner, roots: NDArray[Any], rows: Rows, seeds: Numbers) -> Rows:
        arrays, size = runner.arrays, len(seeds)
        raw_bytes(arrays.states).reshape(AT_ONCE, -1)[:size] = raw_bytes(roots).reshape(len(roots), -1)[rows]
        arrays.slots["first_seed"][:size], arrays.slots["games"][:size] = seeds, 1
        seats = arrays.states["core"]["player"][:size].astype(np.int64)
        self.engine.drivers.resample.run(arrays.states, arrays.tables, arrays.moves, seats, seeds.copy())
        arrays.player[:size] = arrays.states["core"]["player"][:size]
        return np.arange(size)

    def _played(
        self, runner: Runner, roots: NDArray[Any], memory: Floats | None, rows: Rows, actions: Numbers, seeds: Numbers
    ) -> Any:
        arrays, players, tables = runner.arrays, self.game.num_players, self._set_out(runner, roots, rows, seeds)
        seats, start = (roots["core"][name][rows].astype(np.intp) for name in ("player", "steps"))
        runner.begin(tables, np.where(seats[:, None] == np.arange(players), self._own_index, self._others_index))
        if self.critic and memory is not None:
            slots = runner.first_slots[tables, seats] + seats
            self.critic.memory(runner.numbering, runner.num_slots).begin_with(slots, memory[rows])
        live, totals, decisions = tables, np.zeros(len(tables)), np.zeros(len(tables), np.int64)
        while len(live):
            arrays.reward[live], first = 0, live is tables
            runner.step(tables, actions)
            if first and memory is None:
                runner.asked[tables] = False  # an outside agent starts its memory at its own first decision
            elapsed = (arrays.episode_length[live] - start[live]) / players
            totals[live] += self.gamma ** np.maximum(elapsed - 1, 0) * arrays.reward[live, seats[live]]
            waiting = runner.waiting_on()[live] == CALLER
            own = waiting & (arrays.player[live] == seats[live])
            if self.depth is not None and (deep := own & (decisions[live] == self.depth)).any():
                totals[live[deep]] += self.gamma ** elapsed[deep] * self._estimates(
                    runner, live[deep], seats[live[deep]]
                )
                runner.playing[live[deep]] = False
            decisions[live] += own
            tables, live = live[waiting & runner.playing[live]], live[runner.playing[live]]
            actions = runner.ask(self.own, tables) if len(tables) else tables
        return totals

    def _estimates(self, runner: Runner, tables: Rows, seats: Rows) -> Floats:
        assert self.critic
        config, privileged = self.critic.config, None
        if config.critic_secrets:
            roles = runner.reveal(tables).roles
            whole = runner.global_state(tables, self.engine.global_state.configured(config.critic_inputs))
            privileged = privileged_input(self.game, seats, roles, runner.seating[tables], whole, config.critic_seats)
        return self.critic.value(runner.views(tables), privileged)
