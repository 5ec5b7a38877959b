"""Playing a rollout, and working out what each of its decisions was worth."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from moondeck.authoring import NOBODY
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.match.memory import SeatMemory
from moondeck_agents.match.views import behind
from moondeck_agents.networks.checked import CheckedNetwork
from moondeck_agents.networks.choices import Choices
from moondeck_agents.training.learner import Stopwatch, fresh_seed
from moondeck_agents.training.ppo.advantages import Floats, Trajectories, estimate_advantages
from moondeck_agents.training.ppo.games import Games, Seats
from moondeck_agents.training.ppo.league import MEMORY
from moondeck_agents.training.ppo.maths import NO_ROLE
from moondeck_agents.training.ppo.rollout import Rollout, Samples, ValueOnlySamples


class Collector(NamedTuple):
    """The learner's network in one vector of games."""

    games: Games
    model: CheckedNetwork
    stopwatch: Stopwatch

    def play(self, decisions: int, imitates: bool) -> Rollout:
        """Until the learner has made so many. Its advantages are as estimated, and not yet normalised."""
        games, tensor, size = self.games, self.model.tensor, self.games.vector.size
        expert = HeuristicAgent(games.game, fresh_seed()) if imitates else None  # for behaviour cloning
        games.begin_rollout()
        initial = games.all_seats() if games.game.num_players > 1 else None
        initial_inputs = self.inputs(initial) if initial else None
        samples, slots, is_first, players, values, outcomes = [], [], [], [], [], []

        while decisions:
            with self.stopwatch("games"):
                movers = games.turn(at_most=decisions)
                (choices, memory), decisions = self.inputs(movers), decisions - len(movers.games)
                expert_actions = expert.choose(behind(movers.views)) if expert and movers.views else None
            player, value, actions = np.full(size, NOBODY), np.zeros(size, np.float32), np.zeros(0, np.int64)
            if len(choices):
                with self.stopwatch("acting"):
                    outputs = self.model(choices, memory)
                    step = Samples(choices, memory, *choices.sample(outputs.scores), self._roles(movers))
                    step.expert_places = choices.place_of(tensor(expert_actions)) if expert else None
                    actions = choices.action_at(step.places).cpu().numpy()
                    player[movers.games], value[movers.games] = movers.seats, outputs.value.cpu().numpy()
                    if self.model.memory_size:
                        self._memory().latest[movers.slots] = outputs.memory.cpu().numpy()
                    samples.append(step)
                    slots.append(movers.slots)
                    is_first.append(movers.is_first)
            with self.stopwatch("games"):
                players.append(player)
                values.append(value)
                outcomes.append(games.step(movers, actions, self._values))

        with self.stopwatch("learning"):
            rewards, ended, final_values = map(np.stack, zip(*outcomes, strict=True))
            trajectories = Trajectories(np.stack(players), np.stack(values), rewards, ended, final_values)
            initial_returns, value_only = self._score(samples, trajectories), None
            if initial and initial_inputs and len(initial.games):
                value_only = ValueOnlySamples(*initial_inputs, tensor(initial_returns[initial.games, initial.seats]))
            if games.own_reward:
                games.tally.add_up("rewards", rewards)
            return Rollout(samples, np.concatenate(slots), np.concatenate(is_first), value_only)

    def _score(self, samples: list[Samples], trajectories: Trajectories) -> Floats:
        """Give the samples their advantages and returns. Returns each seat's return from before the first step."""
        settings, last_values = self.games.settings, self._values(self.games.all_seats())
        for_actor = for_critic = estimate_advantages(trajectories, last_values, settings.gamma, settings.gae_lambda)
        if settings.value_lambda is not None:
            for_critic = estimate_advantages(trajectories, last_values, settings.gamma, settings.value_lambda)
        decided, sizes = trajectories.player != NOBODY, [len(step) for step in samples]
        columns = for_actor.advantages, for_critic.advantages + trajectories.value
        for step, *own in zip(
            samples, *(self.model.tensor(each[decided]).split(sizes) for each in columns), strict=True
        ):
            step.advantages, step.returns = own
        return for_critic.initial_returns

    def inputs(self, seats: Seats) -> tuple[Choices, Tensor]:
        memory: NDArray[np.float32] = np.zeros((len(seats.games), 0), np.float32)
        if self.model.memory_size:
            memory = self._memory().recall(seats.slots, seats.is_first)
        if seats.views is None:
            assert seats.observation is not None
            return self.model.waiting(seats.observation, seats.privileged), self.model.tensor(memory)
        return self.model.choices(seats.views, seats.privileged, seats.observation), self.model.tensor(memory)

    def _roles(self, seats: Seats) -> Tensor | None:
        """The role head's labels. Its last seats are empty at a smaller table."""
        if seats.roles is None or not self.model.config.roles:
            return None
        labels = np.full((len(seats.roles), self.model.others), NO_ROLE)
        labels[:, : seats.roles.shape[1]] = seats.roles
        return torch.from_numpy(labels).to(self.model.device)

    def _memory(self) -> SeatMemory:
        return SeatMemory(self.games.numbering, MEMORY, self.games.slot_count, self.model.memory_size)

    def _values(self, seats: Seats) -> Floats:
        by_seat: Floats = np.zeros_like(self.games.vector.arrays.reward)
        if len(seats.games):
            by_seat[seats.games, seats.seats] = self.model.value(*self.inputs(seats)).cpu().numpy()
        return by_seat
