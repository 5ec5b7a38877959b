"""PPO, top to bottom: play a rollout, then learn from it. One policy plays all of the learner's seats."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from moondeck import Game
from moondeck_agents.agents.heuristics import HeuristicAgent
from moondeck_agents.agents.loading import lineup_for
from moondeck_agents.engine import FOR_BATCH, MAX_SEED, ThreadPool, derived_seed
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.lineup import Lineup
from moondeck_agents.match.players import Player
from moondeck_agents.match.views import behind
from moondeck_agents.networks import compiled
from moondeck_agents.networks.checked import CheckedNetwork, Outputs
from moondeck_agents.networks.choices import Choices, concatenated
from moondeck_agents.networks.isolation import isolated
from moondeck_agents.networks.modules import Network
from moondeck_agents.networks.trial_run import require_sound
from moondeck_agents.training import ranks
from moondeck_agents.training.learner import Learner, fresh_seed
from moondeck_agents.training.own_code import NO_CODE, OwnCode
from moondeck_agents.training.ppo.collector import Collector
from moondeck_agents.training.ppo.games import Games, SoloGames
from moondeck_agents.training.ppo.kernels import compile_kernels
from moondeck_agents.training.ppo.league import League
from moondeck_agents.training.ppo.maths import losses, role_losses
from moondeck_agents.training.ppo.muon import Muon, matrices_of
from moondeck_agents.training.ppo.rollout import (
    Minibatch,
    Rollout,
    ValueOnlySamples,
    filtered_minibatches,
    minibatches,
    sequence_minibatches,
    some_decisions,
)
from moondeck_agents.training.ppo.self_play import SelfPlayGames
from moondeck_agents.training.settings import Settings
from moondeck_agents.user_code import blaming

MEASURED = 256  # decisions of each rollout, for Muon's statistics


class PPO(Learner):
    pool: League

    def __init__(self, game: Game, settings: Settings, code: OwnCode = NO_CODE, lineup: Lineup | None = None) -> None:
        super().__init__(game, settings)
        game.engine.drivers.expect("observations", "features")
        variants, self.code, self.build, self.steps = settings.variants(game), code, code.network, 0
        self.model = self._model()
        self.model.others = max(each.num_players for each in variants) - 1
        self.network, self.model_config = self.model.module, self.model.config
        self.optimizers = _optimizers(self.network, settings)
        self.data_parallel = ranks.data_parallel(self.network, uses_all_parameters=not code.network)

        self.pool = League(self.model, settings.pool_size if settings.pool_share else 0)
        if settings.has_lineup:
            own, opponents = Player("the learner", index=CALLER), code.opponents_in(settings, game)
            lineup = lineup_for(game, opponents, settings.seed, own=own, role=settings.role, team=settings.team)
        self.provenance = code.provenance(lineup)
        sizes = _split(max(settings.num_envs, len(variants)), list(variants.values()))
        self._quotas = _split(settings.rollout_size, sizes)
        self.games = [self._games(each, size, lineup) for each, size in zip(variants, sizes, strict=True)]
        self.vector = self.games[0].vector
        self._deal(settings.seed)
        self._compile()

    def _model(self) -> CheckedNetwork:
        settings = self.settings
        if settings.device == "cpu" and settings.precision == "float32" and compiled.suits(self.model_config):
            return compiled.CompiledNetwork(self.game, self.model_config, ThreadPool(settings.threads, openmp=True))
        model = CheckedNetwork(self.game, self.model_config, self.build)
        if self.build:
            with torch.random.fork_rng(devices=[]):
                require_sound(model, self.build)
        elif isinstance(model.module, Network):
            model.module.use_bfloat16 = settings.precision == "bfloat16"
        model.to(settings.device)
        return model

    def _games(self, game: Game, size: int, lineup: Lineup | None) -> Games:
        common = game, self.settings, size, self.tally, self.code.reward
        if game.num_players == 1:
            return SoloGames(*common, self.model.fields)
        return SelfPlayGames(*common, self.model.config, self.pool, lineup)

    def _deal(self, seed: int) -> None:
        for number, games in enumerate(self.games):
            games.deal(derived_seed(seed, -number, FOR_BATCH) % MAX_SEED if number else seed)

    def _compile(self) -> None:
        """Before the run's clock starts."""
        compile_kernels()
        movers = self.games[0].turn(self.settings.num_envs)
        Collector(self.games[0], self.model, self.stopwatch).inputs(movers)
        if movers.views is not None and (self.settings.warm_start or self.settings.anchor_weight):
            HeuristicAgent(self.game).choose(behind(movers.views))

    def iterate(self, learning_rate: float) -> dict[str, float]:
        rollout = self.play()
        with self.stopwatch("learning"):
            means = self.learn(rollout, learning_rate)
            self.steps += self.rollout_of_all
            return means | self._tend_league(learning_rate) if self.pool.size else means

    @torch.no_grad()
    def play(self) -> Rollout:
        """Until the learner has made a rollout's worth of decisions."""
        with self.model.acting(), self.pool.playing():
            collectors = (Collector(games, self.model, self.stopwatch) for games in self.games)
            parts = [
                each.play(quota, self.imitation_weight() > 0)
                for each, quota in zip(collectors, self._quotas, strict=True)
            ]
        if self.settings.curriculum and "mission" not in self.weights:  # a callback's come first
            for games in self.games:
                games.follow_curriculum()
        return Rollout.joined(parts, [games.slot_count for games in self.games])

    def learn(self, rollout: Rollout, learning_rate: float) -> dict[str, float]:
        settings, seen, parameters = self.settings, [], list(self.network.parameters())
        for optimizer in self.optimizers.values():
            optimizer.param_groups[0]["lr"] = learning_rate
        if isinstance(muon := self.optimizers.get("muon"), Muon):
            muon.param_groups[0]["lr"], some = (
                learning_rate * settings.muon_scale,
                some_decisions(rollout.steps, MEASURED),
            )
            with blaming(self.model.name):
                muon.measure(lambda: self.network(some.choices.decisions, some.memory))
        self.network.train()
        for _ in range(settings.epochs):
            for batch in self._minibatches(rollout):
                loss, terms = self.data_parallel(self.loss, batch, rollout.value_only)
                for parameter in parameters:
                    parameter.grad = None
                with blaming(f"the backward pass of {self.model.name}"):
                    loss.backward()
                torch.nn.utils.clip_grad_norm_(parameters, settings.max_grad_norm, foreach=True)
                for optimizer in self.optimizers.values():
                    optimizer.step()
                seen.append(torch.stack(list(terms.values())))
        self.network.eval()
        return dict(zip(terms, torch.stack(seen).mean(0).tolist(), strict=True))

    def _minibatches(self, rollout: Rollout) -> Iterator[Minibatch]:
        settings = self.settings
        if self.model.memory_size:
            return sequence_minibatches(rollout, settings.minibatch, settings.sequence_length)
        if settings.actor_share == settings.critic_share == 1:
            return minibatches(rollout.steps, settings.minibatch)
        return filtered_minibatches(rollout.steps, settings.minibatch, settings.actor_share, settings.critic_share)

    def loss(self, batch: Minibatch, value_only: ValueOnlySamples | None) -> tuple[Tensor, dict[str, Tensor]]:
        settings, samples, judged = self.settings, batch.samples, batch.for_critic or batch.samples
        waiting = value_only.sample(len(judged) / settings.rollout_size) if value_only else None
        returns = torch.cat([judged.returns, waiting.returns]) if waiting else judged.returns
        if batch.for_critic:
            shown = Choices.joined([judged.choices, waiting.choices]) if waiting else judged.choices
            scores, values, _, role_logits = self.model.apart(samples.choices, shown)
        else:
            scores, values, _, role_logits = self.unrolled(batch)
            values = torch.cat([values, self.model.value(waiting.choices, waiting.memory)]) if waiting else values
        log_probabilities, first = samples.choices.log_probabilities(scores), samples.choices.first
        taken = first + samples.places, samples.log_probabilities
        ppo = losses(log_probabilities, *taken, samples.advantages, values, returns, settings.clip)
        loss = ppo.policy_loss + settings.value_weight * ppo.value_loss - self.entropy_weight() * ppo.entropy
        terms = ppo._asdict()
        if role_logits is not None and judged.roles is not None:
            terms["role_loss"], terms["role_accuracy"] = role_losses(role_logits[: len(judged)], judged.roles)
            loss = loss + settings.role_weight * terms["role_loss"]
        if samples.expert_places is not None:
            terms["imitation_loss"] = -log_probabilities.index_select(0, first + samples.expert_places).mean()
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

    def entropy_weight(self) -> float:
        first, last = self.settings.entropy, self.settings.final_entropy
        return first if last is None else first + (last - first) * self.share_done

    def imitation_weight(self) -> float:
        settings, share = self.settings, self.settings.warm_start
        falling = settings.warm_start_weight * (1 - self.share_done / share) if self.share_done < share else 0.0
        return max(falling, settings.anchor_weight)

    def _tend_league(self, learning_rate: float) -> dict[str, float]:
        """A policy that is due waits for a free place. Returns the learner's results, once there are any."""
        settings, league = self.settings, self.pool
        rates = league.win_rates()[league.results[league.members(), 0].numpy() > 0]
        if self.steps // settings.pool_every > league.added:
            place = league.free_place({index for games in self.games for index in games.seated()})
            if place is not None:
                exploits = settings.exploiter_steps and league.added % 2
                league.add(self.exploiter(learning_rate) if exploits else self.network, place)
        return {"league_win_rate": rates.mean(), "league_worst_win_rate": rates.min()} if len(rates) else {}

    def exploiter(self, learning_rate: float) -> nn.Module:
        """A copy of the policy that has been trained against the policy alone, to find where that is weak."""
        settings = self.settings.for_exploiter(fresh_seed() % MAX_SEED, self.entropy_weight())
        with isolated():
            other = PPO(
                self.game, settings, self.code._replace(network=self.build and (lambda _: copy.deepcopy(self.network)))
            )
            other.network.load_state_dict(self.network.state_dict())
            other.pool.add(self.network, 0)
            other._deal(settings.seed)
            while other.steps < self.settings.exploiter_steps:
                other.iterate(learning_rate)
        return other.network

    def set_weights(self, weights: Mapping[str, Any]) -> None:
        super().set_weights(weights)
        for games in self.games[1:]:
            games.vector.set_weights(**weights)

    def snapshot(self) -> dict[str, Any]:
        parts = (games.snapshot().items() for games in self.games)
        return {_prefix(number) + name: array for number, part in enumerate(parts) for name, array in part}

    def resume(self, steps: int, games: Mapping[str, Any] | None) -> None:
        self.steps = steps
        if games is None or not self.games[0].can_be_restored:
            return self._deal(self.settings.seed ^ steps)
        left = dict(games)
        for number, own in reversed(list(enumerate(self.games))):
            names = [name for name in left if name.startswith(_prefix(number))]
            own.restore({name.removeprefix(_prefix(number)): left.pop(name) for name in names})
        return None


def _prefix(number: int) -> str:
    """Of a variant's arrays in a checkpoint."""
    return f"variant {number} " if number else ""


def _split(total: int, weights: list[int]) -> list[int]:
    """In proportion to the weights, as far as each gets at least 1."""
    if len(weights) == 1:
        return [total]
    bounds = (total - len(weights)) * np.cumsum([0, *weights]) // sum(weights)
    return [1 + int(size) for size in np.diff(bounds)]


def _optimizers(network: nn.Module, settings: Settings) -> dict[str, torch.optim.Optimizer]:
    """By their names in checkpoints. Adam has all that Muon leaves."""
    layers = list(matrices_of(network)) if settings.optimizer == "muon" else []
    taken = {id(each) for layer in layers for each in (layer.weight, layer.bias)}
    rest = [each for each in network.parameters() if id(each) not in taken]
    adam = {"optimizer": torch.optim.Adam(rest, eps=1e-5, fused=True)} if rest else {}
    return {**adam, **({"muon": Muon(layers, settings.muon_decay)} if layers else {})}
