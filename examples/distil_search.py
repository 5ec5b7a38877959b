"""Record a data set of search's probabilities in solitaire, and train a network on it. It needs only torch.

Usage: python examples/distil_search.py [DECISIONS] [FILE.npz]
A file that exists is trained on, and not recorded again.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

import moondeck
import moondeck_agents

TEACHER, TABLES, THREADS = "search:rollouts=48", 64, 2
EPOCHS, MINIBATCH = 12, 128


def record(game: moondeck.Game, decisions: int, path: Path) -> None:
    """The search plays, and each decision keeps its legal moves' features and probabilities, and its value."""
    search, match = moondeck_agents.load(TEACHER, game), moondeck_agents.Match(game, TABLES, seed=0)
    features, analyses = [], list[moondeck_agents.Analysis]()
    while len(analyses) < decisions:
        found = search.analyse(views := match.views(), threads=THREADS)
        features.append(views.move_features)
        analyses += found
        match.step([each.actions[each.probabilities.argmax()] for each in found])
    with path.open("xb") as file:
        np.savez_compressed(
            file,
            counts=[len(each.actions) for each in analyses],  # of legal moves, which the next two have a row for
            features=np.concatenate(features),
            probabilities=np.concatenate([each.probabilities for each in analyses]).astype(np.float32),
            value=[each.value for each in analyses],
        )


def train(game: moondeck.Game, path: Path) -> nn.Module:
    """By cross-entropy with the search's probabilities."""
    data = np.load(path)
    features, targets = (
        torch.split(torch.from_numpy(data[key]), data["counts"].tolist()) for key in ("features", "probabilities")
    )
    network = nn.Sequential(nn.Linear(game.feature_size, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 1))
    optimizer, pad = torch.optim.Adam(network.parameters()), nn.utils.rnn.pad_sequence
    for epoch in range(EPOCHS):
        optimizer.param_groups[0]["lr"] = 5e-3 * (1 - epoch / EPOCHS)
        for chosen in map(
            torch.Tensor.tolist, torch.randperm(len(features)).tensor_split(len(features) // MINIBATCH + 1)
        ):
            scores = network(torch.cat([features[k] for k in chosen]))[:, 0].split([len(features[k]) for k in chosen])
            loss = nn.functional.cross_entropy(pad(scores, True, -1e9), pad([targets[k] for k in chosen], True))
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
    return network


class Student:
    def __init__(self, network: nn.Module) -> None:
        self.network = network

    @torch.no_grad()
    def act_many(self, views: moondeck_agents.Views) -> Any:
        return views.choose(self.network(torch.from_numpy(views.move_features))[:, 0].numpy(), greedy=True)


def main(decisions: str = "30000", file: str = "search-data.npz") -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    game, path = moondeck.load("solitaire"), Path(file)
    if not path.exists():
        record(game, int(decisions), path)
    for result in moondeck_agents.compare([Student(train(game, path)), "heuristic", "random"], game, 4000).results:
        print(f"{result.agent} wins {result.win_rate:.1%} ({result.ci95[0]:.1%} to {result.ci95[1]:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
