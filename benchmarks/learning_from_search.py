"""Whether imitating `search` improves `pretrained`, for its time. It is scored on seed set 1.

Usage: OMP_NUM_THREADS=1 python benchmarks/learning_from_search.py GAME MINUTES EPISODES
"""

import sys
from time import process_time
from typing import Any

import numpy as np
import torch

import moondeck
import moondeck_agents
from moondeck_agents import Decisions
from moondeck_agents.evaluation.protocol import PROTOCOLS
from moondeck_agents.networks.choices import Choices

TEACHER, TABLES, EPOCHS, RATES = "search:rollouts=48", 256, 2, (3e-5, 3e-4)
Labelled = list[tuple[Choices, torch.Tensor]]


def labelled(game: moondeck.Game, fields: tuple[str, ...], minutes: float) -> Labelled:
    """The policy plays three moves in four, so that whole games are covered sooner."""
    search, policy = (moondeck_agents.load(name, game) for name in (TEACHER, "pretrained"))
    match, stop, found = moondeck_agents.Match(game, TABLES, seed=0), process_time() + 60 * minutes, Labelled()
    while process_time() < stop:
        views = match.views()
        observation, ids, features, _, _ = Decisions.of(views, fields)
        odds = np.concatenate([each.probabilities for each in search.analyse(views)])
        found.append(
            (Choices(observation, torch.tensor(np.diff(views.move_offsets)), ids, features), torch.tensor(odds))
        )
        for _ in range(4):
            match.step(policy.act_many(match.views()))
    return found


class Student:
    def __init__(self, policy: Any, data: Labelled, rate: float) -> None:
        self.name, self.network, self.greedy = f"student at {rate:g}", policy.network.requires_grad_(), policy.greedy
        optimizer = torch.optim.Adam(self.network.parameters())
        order = torch.cat([torch.randperm(len(data)) for _ in range(EPOCHS)]).tolist()
        for done, k in enumerate(order):
            optimizer.param_groups[0]["lr"], (choices, odds) = rate * (1 - done / len(order)), data[k]
            loss = -(odds * choices.log_probabilities(self._scores(choices.decisions))).sum() / len(choices)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()

    def _scores(self, decisions: Decisions) -> Any:
        return self.network(decisions, decisions.observation[:, :0])[0]

    @torch.no_grad()
    def act_many(self, views: moondeck_agents.Views) -> Any:
        return views.choose(self._scores(Decisions.of(views, self.network.inputs)).numpy(), self.greedy)


def main(name: str, minutes: str, episodes: str) -> None:
    torch.manual_seed(0)
    game = moondeck.load(name, **PROTOCOLS[name].options)
    policy = moondeck_agents.load("pretrained", game)
    data = labelled(game, policy.fields, float(minutes))
    print(f"{sum(len(choices) for choices, _ in data):,} decisions labelled")
    agents = [*(Student(policy, data, rate) for rate in RATES), policy]
    for result in moondeck_agents.compare(agents, game, int(episodes), seed=1).results:
        print(f"{result.agent} wins {result.win_rate:.1%} ({result.ci95[0]:.1%} to {result.ci95[1]:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
