"""Training games of several players: the learner against itself, its earlier policies, and other agents."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.match.kernels import CALLER, HEURISTIC
from moondeck_agents.match.lineup import MAX_DEALS, Lineup
from moondeck_agents.match.runner import Runner
from moondeck_agents.match.views import Rows, Views
from moondeck_agents.networks.model_config import ModelConfig
from moondeck_agents.networks.privileged import from_seat, privileged_input
from moondeck_agents.training.learner import Tally, fresh_seed
from moondeck_agents.training.ppo.games import Critic, Games, Outcome, Seats
from moondeck_agents.training.ppo.league import League, draw_seating
from moondeck_agents.training.rewards import Flags, RewardFunction
from moondeck_agents.training.settings import Settings


class SelfPlayGames(Games):
    """A step is one move by a network in each game, and all of the heuristic's that follow.

    Games that wait on the league sit out the learner's batch. To wait for them would take a call per move of the
    slowest, which is the whole rest of a game in which the learner's seat is out. A `lineup` replaces the shares.
    """

    def __init__(
        self,
        game: Game,
        settings: Settings,
        size: int,
        tally: Tally,
        reward: RewardFunction | None,
        config: ModelConfig,
        league: League,
        lineup: Lineup | None,
    ) -> None:
        super().__init__(game, settings, size, tally, reward, game.engine.observation.nothing)
        self.fields, self._room = game.engine.observation.configured(config.inputs), config.critic_seats
        self.league, self.lineup, self._idle_deals = league, lineup, 0
        self._opponent: int | None = None
        players = league.players() | ({HEURISTIC: HeuristicAgent(game).player()} if settings.heuristic_share else {})
        self.runner = Runner(self.vector, lineup.players if lineup else players)
        self.numbering, self._read = self.runner.numbering, game.engine.global_state.configured(settings.critic_inputs)
        # What an outside agent remembers of a game cannot be stored.
        self.can_be_restored = all(each.grain or each.agent is None for each in self.runner.players.values())

    def begin_rollout(self) -> None:
        """Its new games share one opponent, since each that is at play costs a call of a network at every step."""
        self._opponent = self.league.draw(np.random.default_rng(fresh_seed()))

    def seated(self) -> set[int]:
        return set(np.unique(self.runner.seating[self.runner.playing]).tolist())

    def turn(self, at_most: int) -> Seats:
        games = np.flatnonzero(self.runner.waiting_on() == CALLER)[:at_most]
        views = self.runner.views(games)
        return self._seats(games, views.player.astype(np.intp), views, None)

    def step(self, movers: Seats, actions: NDArray[np.int64], critic: Critic) -> Outcome:
        arrays, runner = self.vector.arrays, self.runner
        arrays.reward[:], steps = 0, arrays.states["core"]["steps"].copy()
        if self.own_reward:
            self.own_reward.before()
        ended, final_value = runner.step(movers.games, actions), np.zeros_like(arrays.reward)
        reward, own = arrays.reward.copy(), runner.seating == CALLER
        if self.own_reward:
            decided, roles = np.zeros_like(own), runner.reveal(np.arange(len(own))).roles
            decided[movers.games, movers.seats] = True
            reward = self.own_reward.after(own & (arrays.states["core"]["steps"] > steps)[:, None], decided, roles)
        if arrays.truncated.any():
            final_value = critic(self._seats_where(arrays.truncated[:, None] & own))
        outcome = Outcome(reward, arrays.terminated | arrays.truncated, final_value)
        if len(ended):
            self._count(ended)
        if self.curriculum:
            self.curriculum.stepped((reward * own).sum(1) / np.maximum(own.sum(1), 1), ended)
        if len(idle := np.flatnonzero(~runner.playing)):
            runner.deal(idle)
            if self.curriculum:
                self.curriculum.dealt(idle)
            self._seat(idle)
        self._idle_deals = 0 if len(actions) else self._idle_deals + len(idle)
        if self._idle_deals > MAX_DEALS * self.vector.size:
            if self.lineup and self.lineup.role:
                raise self.lineup.failure()
            raise ValueError("games end before the learner has a choice to make: raise the option max_steps")
        return outcome

    def all_seats(self) -> Seats:
        return self._seats_where((self.runner.seating == CALLER) & self.runner.playing[:, None])

    def deal(self, seed: int) -> None:
        super().deal(seed)
        self.begin_rollout()
        self._seat(np.arange(self.vector.size))
        self.runner.step()

    def _snapshot(self) -> dict[str, Any]:
        return self.runner.snapshot()

    def _restore(self, snapshot: Mapping[str, Any]) -> None:
        self.runner.restore(snapshot)

    def _seat(self, games: Rows) -> None:
        if self.lineup:
            self.runner.seat(games, self.lineup)
        else:
            roles, rng = self.runner.reveal(games).roles, np.random.default_rng(fresh_seed())
            self.runner.begin(games, draw_seating(roles, self.settings, self._opponent, rng))

    def _count(self, ended: Rows) -> None:
        if not self.lineup:
            self.league.record(self.runner.seating[ended], self.vector.won(ended))
        ended = self.whole(ended)
        arrays, seating, roles = self.vector.arrays, self.runner.seating[ended], self.runner.reveal(ended).roles
        own, won, steps = seating == CALLER, self.vector.won(ended), int(arrays.episode_length[ended].sum())
        self.tally.update(games=len(ended), seats=int(own.sum()), wins=int(won[own].sum()), steps=steps)
        self.tally.add_up("returns", arrays.returns[ended][own])
        alone = own & ((seating == HEURISTIC).sum(1, keepdims=True) == self.game.num_players - 1)
        for role, name in enumerate(self.game.role_names):
            results = won[alone & (roles == role)]
            self.tally.update({f"seats_as_{name}": len(results), f"wins_as_{name}": int(results.sum())})

    def _seats_where(self, wanted: Flags) -> Seats:
        games, seats = np.nonzero(wanted)
        return self._seats(games, seats, None, self.runner.observe(games, seats, self.fields))

    def _seats(self, games: Rows, seats: Rows, views: Views | None, observation: NDArray[np.float32] | None) -> Seats:
        runner, roles, privileged = self.runner, self.runner.reveal(games).roles, None
        if self.settings.critic == "state":
            whole = runner.global_state(games, self._read)
            privileged = privileged_input(self.game, seats, roles, runner.seating[games], whole, self._room)
        slots, is_first = runner.first_slots[games, seats] + seats, ~runner.asked[games, seats]
        return Seats(games, seats, slots, is_first, views, observation, privileged, from_seat(roles, seats)[:, 1:])
