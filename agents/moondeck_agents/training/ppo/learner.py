"""PPO, top to bottom: play a rollout, then learn from it. One policy plays all of the learner's seats."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from moondeck import Game
from moondeck.authoring import NOBODY
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.match.views import behind
from moondeck_agents.networks.choices import cut_to, sampled_slots
from moondeck_agents.networks.modules import build_network
from moondeck_agents.training import ranks
from moondeck_agents.training.learner import Learner, fresh_seed
from moondeck_agents.training.ppo.games import CriticInput, Games, SoloGames
from moondeck_agents.training.ppo.maths import (
    Floats,
    Trajectories,
    estimate_advantages,
    initial_returns,
    losses,
    role_losses,
)
from moondeck_agents.training.ppo.pool import Pool
from moondeck_agents.training.ppo.rollout import Decisions, Rollout, ValueOnlySamples, minibatches
from moondeck_agents.training.ppo.self_play import SelfPlayGames
from moondeck_agents.training.settings import Settings, model_config_for


class PPO(Learner):
    pool: Pool
    games: Games

    def __init__(self, game: Game, settings: Settings, lineup: Lineup | None = None) -> None:
        super().__init__(game, settings)
        self.network = build_network(game, model_config_for(game, settings)).to(settings.device)
        self.network.use_bfloat16 = settings.precision == "bfloat16"
        self.optimizer = torch.optim.Adam(self.network.parameters(), eps=1e-5, fused=True)
        self.pool = Pool(self.network, settings.pool_size if settings.pool_share else 0)
        if game.num_players == 1:
            self.games = SoloGames(game, settings, self.tally)
        else:
            self.games = SelfPlayGames(game, settings, self.tally, self.pool, lineup)
        self.vector, self.steps = self.games.vector, 0
        self.watch_for_stalls()
        self.games.deal(settings.seed)
        views, _ = self.games.turn(settings.num_envs)
        self.network.choices(views)  # compiles, before the run's clock starts
        if settings.warm_start or settings.anchor_weight:
            HeuristicAgent(game).choose(behind(views))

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
        settings, network, left = self.settings, self.network, self.settings.rollout_size
        expert = HeuristicAgent(self.game, fresh_seed()) if self.imitation_weight() else None  # for behaviour cloning
        initial = self.games.all_seats() if self.game.num_players > 1 else None
        buffer, steps = [], []
        while left:
            with self.stopwatch("games"):
                views, seats = self.games.turn(at_most=left)
                choices, left = network.choices(views), left - len(seats.games)
                expert_slot = choices.slot_of(self.tensor(expert.choose(behind(views)))) if expert else None
            with self.stopwatch("acting"):
                player, value = np.full(settings.num_envs, NOBODY), np.zeros(settings.num_envs, np.float32)
                actions = np.zeros(0, np.int64)
                if len(seats.games):
                    log_probabilities, privileged = network.log_probabilities(choices), self.optional(seats.privileged)
                    slot = sampled_slots(log_probabilities, torch.rand_like(log_probabilities))
                    actions, player[seats.games] = choices.action_at(slot).cpu().numpy(), seats.seats
                    value[seats.games] = network.value(choices.observation, privileged).cpu().numpy()
                    log_probability = log_probabilities.gather(1, slot[:, None]).squeeze(1)
                    labels = (privileged, self.optional(seats.roles), expert_slot)
                    buffer.append(((choices, slot, log_probability), labels))
            with self.stopwatch("games"):
                steps.append((player, value, *self.games.step(seats.games, actions, self.values)))
        with self.stopwatch("learning"):
            trajectories = Trajectories(*map(np.stack, zip(*steps, strict=True)))
            estimate = (trajectories, self.values(self.games.all_seats()), settings.gamma, settings.gae_lambda)
            own, sizes = trajectories.player != NOBODY, [len(slot) for (_, slot, _), _ in buffer]
            advantages = estimate_advantages(*estimate)[own]
            returns = torch.split(self.tensor(advantages + trajectories.value[own]), sizes)
            normalized = torch.split(self.tensor((advantages - advantages.mean()) / (advantages.std() + 1e-8)), sizes)
            decisions = [
                Decisions(*move, step_advantages, step_returns, *labels)
                for (move, labels), step_advantages, step_returns in zip(buffer, normalized, returns, strict=True)
            ]
            if initial is None:
                return Rollout(decisions, None)
            seat_returns = self.tensor(initial_returns(*estimate)[initial.games, initial.seats])
            value_only = ValueOnlySamples(self.observed(initial), self.optional(initial.privileged), seat_returns)
            return Rollout(decisions, value_only)

    def learn(self, rollout: Rollout, learning_rate: float) -> dict[str, float]:
        settings, seen = self.settings, []
        self.optimizer.param_groups[0]["lr"] = learning_rate
        for _ in range(settings.epochs):
            for batch in minibatches(rollout.steps, settings.minibatch):
                loss, terms = self.loss(batch, rollout.value_only)
                self.optimizer.zero_grad()
                loss.backward()  # type: ignore[no-untyped-call]
                if ranks.count() > 1:
                    with self.stopwatch("exchange"):
                        ranks.average_gradients(self.network.parameters())
                torch.nn.utils.clip_grad_norm_(self.network.parameters(), settings.max_grad_norm, foreach=True)
                self.optimizer.step()
                seen.append(torch.stack(list(terms.values())).detach())
        return dict(zip(terms, torch.stack(seen).mean(0).tolist(), strict=True))

    def loss(self, batch: Decisions, value_only: ValueOnlySamples | None) -> tuple[Tensor, dict[str, Tensor]]:
        settings, network, choices = self.settings, self.network, batch.choices
        summary = network.summary(choices.observation)
        log_probabilities = choices.log_probabilities(network.scores(choices, summary))
        value, returns = network.value(choices.observation, batch.privileged), batch.returns
        if value_only is not None:
            some = value_only.sample(len(returns) / settings.rollout_size)
            value = torch.cat([value, network.value(some.observation, some.privileged)])
            returns = torch.cat([returns, some.returns])
        ppo = losses(
            log_probabilities, batch.slot, batch.log_probability, batch.advantages, value, returns, settings.clip
        )
        loss = ppo.policy_loss + settings.value_weight * ppo.value_loss - settings.entropy * ppo.entropy
        terms = ppo._asdict()
        if settings.role_weight and batch.roles is not None:
            guesses = network.role_logits(summary, self.game.num_players)
            terms["role_loss"], terms["role_accuracy"] = role_losses(guesses, batch.roles)
            loss = loss + settings.role_weight * terms["role_loss"]
        if batch.expert_slot is not None:
            terms["imitation_loss"] = torch.nn.functional.nll_loss(log_probabilities, batch.expert_slot)
            loss = loss + self.imitation_weight() * terms["imitation_loss"]
        return loss, terms

    def imitation_weight(self) -> float:
        settings, share = self.settings, self.settings.warm_start
        falling = settings.warm_start_weight * (1 - self.share_done / share) if self.share_done < share else 0.0
        return max(falling, settings.anchor_weight)

    def values(self, seats: CriticInput) -> Floats:
        by_seat: Floats = np.zeros_like(self.vector.arrays.reward)
        values = self.network.value(self.observed(seats), self.optional(seats.privileged))
        by_seat[seats.games, seats.seats] = values.cpu().numpy()
        return by_seat

    def observed(self, seats: CriticInput) -> Tensor:
        return cut_to(self.network.columns, seats.observation)

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.settings.device)

    def optional(self, array: NDArray[Any] | None) -> Tensor | None:
        return None if array is None else self.tensor(array)

    def snapshot(self) -> dict[str, NDArray[np.uint8]]:
        return self.games.snapshot()

    def resume(self, steps: int, games: Mapping[str, NDArray[np.uint8]] | None) -> None:
        self.steps = steps
        if games is None:
            self.games.deal(self.settings.seed ^ steps)
        else:
            self.games.restore(games)
