"""Can the Alien be named from a Good seat's observation? At the first it must not be, and by the last it should."""

import argparse
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

import moondeck
import moondeck_agents
from moondeck.games.alien.content.tables import Team
from moondeck.games.alien.rules.knowledge import known_role
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.apps.cli.common import print_table
from moondeck_agents.evaluation.intervals import wilson_interval
from moondeck_agents.networks.policy_file import read_policy

PLAYERS = 5
TEST_SHARE = 0.25


def watch(game: moondeck.Game, agent: moondeck_agents.Agent, seed: int) -> tuple[int, moondeck.State, moondeck.State]:
    """A Good seat, the game as dealt, and the game at that seat's last decision with the Alien's card still unshown."""
    state = game.new_state(seed)
    roles = state.roles()
    good = [seat for seat, role in enumerate(roles) if role == Team.GOOD]
    seat, host = good[seed % len(good)], state._s.seats[roles.index(Team.ALIEN)]
    first = last = state.clone()
    while not state.is_terminal and host.shown_card != Team.ALIEN:
        if state.player == seat:
            last = state.clone()
        state.apply(agent.act(state))
    return seat, first, last


def classifier_hits(observations: NDArray[np.float32], labels: NDArray[np.int64], tests: int) -> NDArray[np.bool_]:
    """A small network is fitted to all but the last games, and scored on those."""
    torch.manual_seed(0)
    x, y = torch.from_numpy(observations), torch.from_numpy(labels)
    network = torch.nn.Sequential(torch.nn.Linear(x.shape[1], 128), torch.nn.ReLU(), torch.nn.Linear(128, PLAYERS - 1))
    optimizer = torch.optim.AdamW(network.parameters(), lr=1e-3, weight_decay=0.1)
    for _ in range(6):
        for rows in torch.split(torch.randperm(len(y) - tests), 128):
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(network(x[rows]), y[rows]).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
    return np.asarray(network(x[-tests:]).argmax(1) == y[-tests:])


def has_met_the_alien(state: moondeck.State, seat: int) -> bool:
    return known_role(state._s, seat, state.roles().index(Team.ALIEN)) == Team.ALIEN


def share(hits: NDArray[np.bool_]) -> str:
    low, high = wilson_interval(int(hits.sum()), len(hits))
    return f"{hits.mean():.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", help="policies whose role heads to score on the same last decisions")
    parser.add_argument("--games", type=int, default=20_000)
    args = parser.parse_args()
    game = moondeck.load("alien", players=PLAYERS)
    heuristic = moondeck_agents.load("heuristic", game)
    games = [watch(game, heuristic, seed) for seed in moondeck.evaluation_seeds(args.games)]
    labels = np.array([(first.roles().index(Team.ALIEN) - seat) % PLAYERS - 1 for seat, first, _ in games])
    tests, scores = int(TEST_SHARE * len(games)), {}
    firsts = np.stack([first.observation(seat) for seat, first, _ in games])
    lasts = np.stack([last.observation(seat) for seat, _, last in games])
    scores["classifier, first observation"] = classifier_hits(firsts, labels, tests)
    scores["classifier, last observation"] = classifier_hits(lasts, labels, tests)
    for run in args.runs:
        policy = LearnedAgent(run, read_policy(Path(run), game), game)
        scores[f"role head of {run}, last observation"] = np.array(
            [
                last.player == seat and last.roles()[policy.beliefs(last)[:, Team.ALIEN].argmax()] == Team.ALIEN
                for seat, _, last in games[-tests:]
            ]
        )
    unseen = np.array([not has_met_the_alien(last, seat) for seat, _, last in games[-tests:]])
    print(f"{tests:,} test games; chance is {1 / (PLAYERS - 1):.0%}")
    print(f"In {unseen.sum():,}, the seat has neither seen the Alien's card nor been infected by it.")
    rows = [[name, share(hits), share(hits[unseen])] for name, hits in scores.items()]
    print_table(["from", "names the Alien (95% interval)", "in those games"], rows)


if __name__ == "__main__":
    main()
