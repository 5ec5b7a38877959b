"""What a language model costs here, and that nothing is lost in the text.

Usage: python -m benchmarks.language_models [PART...], of: prompts, scripted, concurrency. The last takes half an hour.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

import moondeck
import moondeck_agents
from moondeck_agents.apps.cli.common import print_table
from tests.language import MockServer, Scripted

GAMES, REGRET_GAMES, AT_ONCE, DELAY = 200, 50, 32, 0.2
LATEST_EVENTS = 30


def from_scratch(state: moondeck.State, rules: str) -> int:
    """The characters of a prompt that stands alone, with the rules, the latest events, the view and the moves."""
    menu = [f"{k}. {state.action_name(action)}" for k, action in enumerate(state.legal_actions(), start=1)]
    return len("\n".join([rules, *state.events(state.player)[-LATEST_EVENTS:], state.text(state.player), *menu]))


def prompts() -> None:
    """The model has every seat, and plays the heuristic's moves."""
    rows = []
    for game in map(moondeck.load, moondeck.names()):
        agent, rules, sizes = Scripted(game), game.rules_text(), []
        for seed in moondeck.evaluation_seeds(GAMES // 4):
            state, alone, before = game.new_state(seed), 0, agent.usage["new_characters"]
            for seat in range(game.num_players):
                agent.reset(seat)
            while not state.is_terminal:
                alone += from_scratch(state, rules) * (len(state.legal_actions()) > 1)
                state.apply(agent.act(state))
            longest = max(sum(len(each["content"]) for each in agent.messages(k)) for k in range(game.num_players))
            sizes.append([alone, agent.usage["new_characters"] - before, longest])
        alone, new, longest = np.mean(sizes, 0)
        counts = [f"{each:,.0f}" for each in (alone, new, longest, np.max(sizes, 0)[2])]
        rows.append([game.name, *counts, f"{new / alone:.3f}", agent.usage["shortened"]])
    print_table(["a game", "prompts that stand alone", "new", "longest chat", "at most", "ratio", "shortened"], rows)


def scripted() -> None:
    rows = []
    for game in map(moondeck.load, moondeck.names()):
        measured = REGRET_GAMES // 5 if game.name == "airstrike" else REGRET_GAMES  # its games are long
        games = 10 * GAMES if game.name == "alien" else GAMES  # its heuristic throws dice, so the two play other games
        agents = {"scripted": Scripted(game), "heuristic": "heuristic", "random": "random"}
        for result in moondeck_agents.compare(agents, game, games, regret=measured, measures=0).results:
            wins = "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.ci95)
            regret = "{:.4f} ({:.4f} to {:.4f})".format(result.regret["mean"], *result.regret["ci95"])
            rows.append([game.name, result.agent, wins, regret, result.usage.get("illegal_replies", "")])
    print_table(["game", "agent", "wins", "regret a move", "illegal replies"], rows)


def timed(game: moondeck.Game, all_seats: bool, at_once: int, delay: float = DELAY) -> tuple[float, list[int]]:
    """The seconds, and each game's requests. The mock moves by a hash of the prompt, so runs play the same games."""
    with MockServer(delay=delay) as server, tempfile.TemporaryDirectory() as folder:
        agent, journal, start = f"{server.agent},concurrency={at_once}", Path(folder, "replies"), time.perf_counter()
        moondeck_agents.evaluate(agent, game, AT_ONCE, opponents=agent if all_seats else "heuristic", journal=journal)
        seconds, seeds = (
            time.perf_counter() - start,
            [json.loads(each)["seed"] for each in journal.read_text(encoding="utf-8").splitlines()],
        )
    return seconds, sorted(Counter(seeds).values())


def concurrency() -> None:
    """A game's requests follow each other, so no ratio can pass all requests over those of the longest game."""
    alien, luna = moondeck.load("alien"), moondeck.load("luna")
    tasks = {"alien, all seats": (alien, True), "alien, one seat": (alien, False), "luna": (luna, False)}
    tasks["luna, max_steps=15"] = moondeck.load("luna", max_steps=15), False
    for task in tasks.values():
        timed(*task, AT_ONCE, delay=0.0)  # it compiles
    rows, together = [], {name: timed(*task, AT_ONCE) for name, task in tasks.items()}
    print({name: (round(fast, 1), sum(each), max(each)) for name, (fast, each) in together.items()}, file=sys.stderr)
    for name, task in tasks.items():
        (fast, requests), (slow, same) = together[name], timed(*task, 1)
        assert requests == same
        figures = fast, slow, slow / fast, sum(requests) / max(requests)
        rows.append([name, sum(requests), *(f"{each:.1f}" for each in figures)])
    print_table([f"{AT_ONCE} games", "requests", "seconds, at once", "one at a time", "ratio", "its bound"], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("prompts", "scripted", "concurrency"):
        {"prompts": prompts, "scripted": scripted, "concurrency": concurrency}[part]()
