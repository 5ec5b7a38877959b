"""PPO, top to bottom: play a rollout, then learn from it. One policy plays all of the learner's seats."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from moondeck import Game
from moondeck.authoring import NOBODY
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.agents.loading import lineup_for
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.match.memory import SeatMemory
from moondeck_agents.match.players import Player
from moondeck_agents.match.views import behind
from moondeck_agents.networks.checked import CheckedNetwork, Outputs
from moondeck_agents.networks.choices import Choices, concatenated, sampled_places
from moondeck_agents.networks.modules import Network
from moondeck_agents.networks.trial_run import require_sound
from moondeck_agents.training import ranks
from moondeck_agents.training.learner import Learner, fresh_seed
from moondeck_agents.training.own_code import NO_CODE, OwnCode
from moondeck_agents.training.ppo.games import Games, Seats, SoloGames
from moondeck_agents.training.ppo.maths import Floats, Trajectories, estimate_advantages, losses, role_losses
from moondeck_agents.training.ppo.pool import MEMORY, Pool
from moondeck_agents.training.ppo.rollout import (
    Minibatch,
    Rollout,
    Samples,
    ValueOnlySamples,
    minibatches,
    sequence_minibatches,
)
from moondeck_agents.training.ppo.self_play import SelfPlayGames
from moondeck_agents.training.settings import Settings
from moondeck_agents.user_code import blaming


class PPO(Learner):
    pool: Pool
    games: Games

    def __init__(self, game: Game, settings: Settings, code: OwnCode = NO_CODE, lineup: Lineup | None = None) -> None:
        super().__init__(game, settings)
        game.engine.drivers.expect("observations", "features")
        self.model = CheckedNetwork(game, self.model_config, code.network)
        self.network, self.model_config = self.model.module, self.model.config
        if code.network:
            with torch.random.fork_rng(devices=[]):
                require_sound(self.model, code.network)
        elif isinstance(self.network, Network):
            self.network.use_bfloat16 = settings.precision == "bfloat16"
        self.model.to(settings.device)
        self.optimizer = torch.optim.Adam(self.network.parameters(), eps=1e-5, fused=True)
        self.data_parallel = ranks.data_parallel(self.network, uses_all_parameters=not code.network)

        self.pool = Pool(self.model, settings.pool_size if settings.pool_share else 0)
        if settings.has_lineup:
            own, opponents = Player("the learner", index=CALLER), code.opponents_in(settings, game)
            lineup = lineup_for(game, opponents, settings.seed, own=own, role=settings.role, team=settings.team)
        self.build, self.provenance = code.network, code.provenance(lineup)
        if game.num_players == 1:
            self.games = SoloGames(game, settings, self.tally, code.reward, self.model.fields)
        else:
            self.games = SelfPlayGames(game, settings, self.tally, code.reward, self.model.fields, self.pool, lineup)
        self.vector, self.steps = self.games.vector, 0
        self.watch_for_stalls()
        self.games.deal(settings.seed)
        self.inputs(movers := self.games.turn(settings.num_envs))  # compiles, before the run's clock starts
        if movers.views is not None and (settings.warm_start or settings.anchor_weight):
            HeuristicAgent(game).choose(behind(movers.views))

    def iterate(self, learning_rate: float) -> dict[str, float]:
        settings, rollout = self.settings, self.play()
        with self.stopwatch("learning"):
            means = self.learn(rollout, learning_rate)
        before, self.steps = self.steps, self.steps + self.rollout_of_all
        if settings.pool_share and self.steps // settings.pool_every > before // settings.pool_every:
            self.pool.add(self.network)
        return means

    @torch.no_grad()
    def play(self) -> Rollout:
        """Until the learner has made a rollout's worth of decisions."""
        settings, games, tensor = self.settings, self.games, self.model.tensor
        expert = HeuristicAgent(self.game, fresh_seed()) if self.imitation_weight() else None  # for behaviour cloning
        initial = games.all_seats() if self.game.num_players > 1 else None
        initial_inputs = self.inputs(initial) if initial else None
        samples, slots, is_first, players, values, outcomes = [], [], [], [], [], []

        left = settings.rollout_size
        while left:
            with self.stopwatch("games"):
                movers = games.turn(at_most=left)
                (choices, memory), left = self.inputs(movers), left - len(movers.games)
                expert_actions = expert.choose(behind(movers.views)) if expert and movers.views else None
            player, value = np.full(settings.num_envs, NOBODY), np.zeros(settings.num_envs, np.float32)
            actions = np.zeros(0, np.int64)
            if len(choices):
                with self.stopwatch("acting"):
                    outputs = self.model(choices, memory)
                    log_probabilities = choices.log_probabilities(outputs.scores)
                    places = sampled_places(log_probabilities, torch.rand_like(log_probabilities))
                    actions = choices.action_at(places).cpu().numpy()
                    player[movers.games], value[movers.games] = movers.seats, outputs.value.cpu().numpy()
                    self.memory().latest[movers.slots] = outputs.memory.cpu().numpy()
                    step = Samples(choices, memory, places, log_probabilities.gather(1, places[:, None]).squeeze(1))
                    step.roles = tensor(movers.roles)
                    step.expert_places = choices.place_of(tensor(expert_actions)) if expert else None
                    samples.append(step)
                    slots.append(movers.slots)
                    is_first.append(movers.is_first)
            with self.stopwatch("games"):
                players.append(player)
                values.append(value)
                outcomes.append(games.step(movers, actions, self.values))

        with self.stopwatch("learning"):
            rewards, ended, final_values = map(np.stack, zip(*outcomes, strict=True))
            trajectories = Trajectories(np.stack(players), np.stack(values), rewards, ended, final_values)
            last_values = self.values(games.all_seats())
            estimates = estimate_advantages(trajectories, last_values, settings.gamma, settings.gae_lambda)
            decided = trajectories.player != NOBODY
            advantages = estimates.advantages[decided]
            returns = advantages + trajectories.value[decided]
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            sizes = [len(step) for step in samples]
            for step, *own in zip(samples, tensor(advantages).split(sizes), tensor(returns).split(sizes), strict=True):
                step.advantages, step.returns = own
            value_only = None
            if initial and initial_inputs and len(initial.games):
                initial_returns = tensor(estimates.initial_returns[initial.games, initial.seats])
                value_only = ValueOnlySamples(*initial_inputs, initial_returns)
            if games.own_reward:
                self.tally.add_up("rewards", rewards)
            return Rollout(samples, np.concatenate(slots), np.concatenate(is_first), value_only)

    def learn(self, rollout: Rollout, learning_rate: float) -> dict[str, float]:
        settings, seen = self.settings, []
        self.optimizer.param_groups[0]["lr"] = learning_rate
        self.network.train()
        for _ in range(settings.epochs):
            if self.model.memory_size:
                batches = sequence_minibatches(rollout, settings.minibatch, settings.sequence_length)
            else:
                batches = minibatches(rollout.steps, settings.minibatch)
            for batch in batches:
                loss, terms = self.data_parallel(self.loss, batch, rollout.value_only)
                self.optimizer.zero_grad()
                with blaming(f"the backward pass of {self.model.name}"):
                    loss.backward()
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), settings.max_grad_norm, foreach=True)
                self.optimizer.step()
                seen.append(torch.stack(list(terms.values())))
        self.network.eval()
        return dict(zip(terms, torch.stack(seen).mean(0).tolist(), strict=True))

    def loss(self, batch: Minibatch, value_only: ValueOnlySamples | None) -> tuple[Tensor, dict[str, Tensor]]:
        settings, samples, outputs = self.settings, batch.samples, self.unrolled(batch)
        log_probabilities, values, returns = (
            samples.choices.log_probabilities(outputs.scores),
            outputs.value,
            samples.returns,
        )
        if value_only is not None:
            some = value_only.sample(len(samples) / settings.rollout_size)
            values = torch.cat([values, self.model.value(some.choices, some.memory)])
            returns = torch.cat([returns, some.returns])
        taken = samples.places, samples.log_probabilities
        ppo = losses(log_probabilities, *taken, samples.advantages, values, returns, settings.clip)
        loss = ppo.policy_loss + settings.value_weight * ppo.value_loss - settings.entropy * ppo.entropy
        terms = ppo._asdict()
        if outputs.role_logits is not None and samples.roles is not None:
            terms["role_loss"], terms["role_accuracy"] = role_losses(outputs.role_logits, samples.roles)
            loss = loss + settings.role_weight * terms["role_loss"]
        if samples.expert_places is not None:
            terms["imitation_loss"] = torch.nn.functional.nll_loss(log_probabilities, samples.expert_places)
            loss = loss + self.imitation_weight() * terms["imitation_loss"]
        return loss, {name: term.detach() for name, term in terms.items()}

    def unrolled(self, batch: Minibatch) -> Outputs:
        """Truncated backpropagation through time. Each sequence starts from the memory that it had in the rollout."""
        choices, memory, first, outputs = batch.samples.choices, batch.samples.memory, 0, []
        if len(batch.sequences) == 1:
            return self.model(choices, memory)
        for count in batch.sequences:
            outputs.append(self.model(choices[first : first + count], memory[:count]))
            memory, first = outputs[-1].memory, first + count
        return Outputs(*map(concatenated, zip(*outputs, strict=True)))

    def imitation_weight(self) -> float:
        settings, share = self.settings, self.settings.warm_start
        falling = settings.warm_start_weight * (1 - self.share_done / share) if self.share_done < share else 0.0
        return max(falling, settings.anchor_weight)

    def memory(self) -> SeatMemory:
        return SeatMemory(
            self.games.numbering, MEMORY, self.vector.size * self.game.num_players, self.model.memory_size
        )

    def inputs(self, seats: Seats) -> tuple[Choices, Tensor]:
        memory = self.model.tensor(self.memory().recall(seats.slots, seats.is_first))
        if seats.views is None:
            assert seats.observation is not None
            return self.model.waiting(seats.observation, seats.privileged), memory
        return self.model.choices(seats.views, seats.privileged, seats.observation), memory

    def values(self, seats: Seats) -> Floats:
        by_seat: Floats = np.zeros_like(self.vector.arrays.reward)
        if len(seats.games):
            by_seat[seats.games, seats.seats] = self.model.value(*self.inputs(seats)).cpu().numpy()
        return by_seat

    def snapshot(self) -> dict[str, Any]:
        return self.games.snapshot()

    def resume(self, steps: int, games: Mapping[str, Any] | None) -> None:
        self.steps = steps
        if games is None or not self.games.can_be_restored:
            self.games.deal(self.settings.seed ^ steps)
        else:
            self.games.restore(games)
