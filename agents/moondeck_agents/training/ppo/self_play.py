"""Training games of several players: the learner against itself, its earlier policies, and the heuristic."""

from collections.abc import Mapping

import numpy as np
import torch
from numpy.typing import NDArray

from moondeck import Game
from moondeck_agents.engine import HOLD, NEXT_GAME, Positions
from moondeck_agents.networks.choices import sampled_slots
from moondeck_agents.networks.privileged import from_seat, privileged_input, state_columns
from moondeck_agents.seated import HEURISTIC, Rows, Seated
from moondeck_agents.training.learner import Tally, fresh_seed
from moondeck_agents.training.ppo.games import Critic, Games, Outcome, Views
from moondeck_agents.training.ppo.pool import Pool
from moondeck_agents.training.ppo.seating import FIRST_FROZEN, LEARNER, draw_agent_indices
from moondeck_agents.training.settings import Settings

DEALS_WITHOUT_A_CHOICE = 1000  # for each place in the vector, before training gives up


class SelfPlayGames(Games):
    """A step is one move by a network in each game, and all of the heuristic's that follow.

    Games that wait on the pool sit out the learner's batch. To wait for them would take a call per move of the
    slowest, which is the whole rest of a game in which the learner's seat is out.
    """

    stand_in = HEURISTIC  # the index of the agent that takes the seats which the settings give to the heuristic

    def __init__(self, game: Game, settings: Settings, tally: Tally, pool: Pool) -> None:
        self.game, self.settings, self.tally, self.pool = game, settings, tally, pool
        with_heuristic = settings.heuristic_share > 0 and self.stand_in == HEURISTIC
        self.seated = Seated(game.engine, settings.num_envs, with_heuristic)
        self.vector, self._idle_deals = self.seated.vector, 0
        self._read = np.array(state_columns(game, settings.critic_inputs))

    def turn(self, at_most: int) -> tuple[Positions, Views]:
        games = np.flatnonzero(self.seated.waiting_on() == LEARNER)[:at_most]
        positions, seats = self.seated.positions(games), self.vector.arrays.player[games].astype(np.intp)
        return positions, self._with_privileged_input(games, seats, positions.observation)

    def step(self, games: Rows, actions: NDArray[np.int64], critic: Critic) -> Outcome:
        arrays, orders = self.vector.arrays, self._frozen_moves()
        orders[games] = actions
        self.seated.play(orders)
        final_value = np.zeros_like(arrays.reward)
        if arrays.truncated.any():
            final_value = critic(self._views_where(arrays.truncated[:, None] & (self.seated.agent_indices == LEARNER)))
        outcome = Outcome(arrays.reward.copy(), arrays.terminated | arrays.truncated, final_value)
        if len(ended := np.flatnonzero(outcome.ended)):
            self._count(ended)
            self.vector.obey(np.where(outcome.ended, NEXT_GAME, HOLD))
            self._seat(ended)
        self._idle_deals = 0 if len(games) else self._idle_deals + len(ended)
        if self._idle_deals > DEALS_WITHOUT_A_CHOICE * self.vector.size:
            raise ValueError("games end before the learner has a choice to make: raise the option max_steps")
        return outcome

    def views(self) -> Views:
        return self._views_where(self.seated.agent_indices == LEARNER)

    def deal(self, seed: int) -> None:
        super().deal(seed)
        self._seat(np.arange(self.vector.size))
        self.seated.play(np.full(self.vector.size, HOLD, np.int64))

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        return self.seated.snapshot()

    def restore(self, snapshot: Mapping[str, NDArray[np.uint8]]) -> None:
        self.seated.restore(snapshot)

    def _frozen_moves(self) -> NDArray[np.int64]:
        orders, waiting_on = np.full(self.vector.size, HOLD, np.int64), self.seated.waiting_on()
        for agent_index, network in enumerate(self.pool.members(), FIRST_FROZEN):
            if len(games := np.flatnonzero(waiting_on == agent_index)):
                choices = network.choices(self.seated.positions(games))
                log_probabilities = network.log_probabilities(choices)
                slots = sampled_slots(log_probabilities, torch.rand_like(log_probabilities))
                orders[games] = choices.action_at(slots).cpu().numpy()
        return orders

    def _seat(self, games: Rows) -> None:
        roles, rng = self.seated.roles(games), np.random.default_rng(fresh_seed())
        agent_indices = draw_agent_indices(roles, self.settings, len(self.pool.members()), rng)
        self.seated.agent_indices[games] = np.where(agent_indices == HEURISTIC, self.stand_in, agent_indices)

    def _count(self, ended: Rows) -> None:
        arrays, agent_indices, roles = self.vector.arrays, self.seated.agent_indices[ended], self.seated.roles(ended)
        own, won, steps = agent_indices == LEARNER, self.vector.won(ended), int(arrays.episode_length[ended].sum())
        self.tally.update(games=len(ended), seats=int(own.sum()), wins=int(won[own].sum()), steps=steps)
        self.tally.add_returns(arrays.returns[ended][own])
        alone = own & ((agent_indices == HEURISTIC).sum(1, keepdims=True) == self.game.num_players - 1)
        for role, name in enumerate(self.game.role_names):
            results = won[alone & (roles == role)]
            self.tally.update({f"seats_as_{name}": len(results), f"wins_as_{name}": int(results.sum())})

    def _views_where(self, wanted: NDArray[np.bool_]) -> Views:
        games, seats = np.nonzero(wanted)
        return self._with_privileged_input(games, seats, self.seated.observe(games, seats))

    def _with_privileged_input(self, games: Rows, seats: Rows, observation: NDArray[np.float32]) -> Views:
        if self.settings.critic == "seat":
            roles, privileged = self.seated.roles(games), None
        else:
            roles, whole = self.seated.reveal(games)
            privileged = privileged_input(
                self.game, seats, roles, self.seated.agent_indices[games], whole.take(self._read, 1)
            )
        return Views(games, seats, observation, privileged, from_seat(roles, seats)[:, 1:])
