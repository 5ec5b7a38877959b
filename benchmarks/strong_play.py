"""What strong play looks like in the two games of sides: who wins with one agent in every seat, and by which ending.

Usage: python benchmarks/strong_play.py [AGENT [GAMES [GAME...]]]. For Airstrike it also tries the Number Counters.
"""

import sys
from collections import Counter
from typing import Any

import numpy as np

import moondeck
import moondeck_agents
from moondeck_agents.apps.cli.common import print_table

TABLES = {"alien": ("players", (4, 5, 6, 7, 8)), "airstrike": ("hero_players", (1, 2, 4))}
TURN_A_COUNTER, SEARCH = 2, 1  # Airstrike's actions


def endings(agent: str, game: moondeck.Game, games: int) -> str:
    batch, playing, ended = game.batch(games), np.ones(games, bool), Counter[str]()
    batch.reset(moondeck.evaluation_seeds(games))
    player = moondeck_agents.load(agent, game)
    while playing.any():
        batch.step(player.act_batch(batch))
        over = playing & (batch.terminated | batch.truncated)
        ended.update(game.end_reasons[reason] for reason in batch.end_reason[over])
        playing &= ~over
    return ", ".join(f"{name} {number / games:.1%}" for name, number in ended.most_common())


class Counters:
    """The agent, but it never turns a counter, or it turns one wherever it could and would have searched."""

    def __init__(self, agent: Any, always: bool) -> None:
        self.agent, self.always, self.name = agent, always, "in place of a search" if always else "never"

    def act_many(self, views: moondeck_agents.Views) -> Any:
        if not self.always:
            return views.choose(np.where(views.move_ids == TURN_A_COUNTER, -1e9, self.agent.scores(views)))
        actions = self.agent.act_many(views)
        return np.where((actions == SEARCH) & (views.action_mask[:, TURN_A_COUNTER] == 1), TURN_A_COUNTER, actions)


def counters(name: str, games: int) -> None:
    game = moondeck.load("airstrike")
    agent, rows = moondeck_agents.load(name, game), []
    for each in (agent, Counters(agent, always=False), Counters(agent, always=True)):
        result = moondeck_agents.evaluate(each, game, games, role="heroes")
        turned = result.stats["counters_revealed"]
        mean = (turned["won"] or 0) * result.win_rate + (turned["lost"] or 0) * (1 - result.win_rate)
        rows.append([result.agent, f"{mean:.2f}", "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.ci95)])
    print_table(["the heroes turn counters", "counters a game", "wins against the heuristic"], rows)


def main(agent: str = "pretrained", games: str = "2000", *names: str) -> None:
    rows = [
        [f"{name}, {option}={value}", endings(agent, moondeck.load(name, **{option: value}), int(games))]
        for name, (option, values) in TABLES.items()
        if name in names or not names
        for value in values
    ]
    print_table(["game", "endings"], rows)
    if "airstrike" in names or not names:
        counters(agent, 2 * int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
