"""What a language model costs here, and that nothing is lost in the text.

Usage: python -m benchmarks.language_models [PART...], of: prompts, scripted, concurrency. The last takes 25 minutes.
"""

import sys
import time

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
        games = REGRET_GAMES // 5 if game.name == "airstrike" else REGRET_GAMES
        agents = {"scripted": Scripted(game), "heuristic": "heuristic", "random": "random"}
        for result in moondeck_agents.compare(agents, game, GAMES, regret=games).results:
            wins = "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.ci95)
            regret = "{:.4f} ({:.4f} to {:.4f})".format(result.regret["mean"], *result.regret["ci95"])
            rows.append([game.name, result.agent, wins, regret, result.usage.get("illegal_replies", "")])
    print_table(["game", "agent", "wins", "regret a move", "illegal replies"], rows)


def timed(name: str, all_seats: bool, at_once: int, delay: float = DELAY) -> tuple[int, float]:
    """The requests and the seconds. The mock picks a move by a hash of the prompt, so all runs play the same games."""
    with MockServer(delay=delay) as server:
        agent, game, start = f"{server.agent},concurrency={at_once}", moondeck.load(name), time.perf_counter()
        moondeck_agents.evaluate(agent, game, AT_ONCE, opponents=agent if all_seats else "heuristic")
        return server.count, time.perf_counter() - start


def concurrency() -> None:
    tasks = {"alien, all seats": ("alien", True), "alien, one seat": ("alien", False), "luna": ("luna", False)}
    for task in tasks.values():
        timed(*task, AT_ONCE, delay=0.0)  # it compiles
    rows, together = [], {name: timed(*task, AT_ONCE) for name, task in tasks.items()}
    print(together, file=sys.stderr, flush=True)
    for name, task in tasks.items():
        (requests, fast), (same, slow) = together[name], timed(*task, 1)
        assert requests == same
        rows.append([name, requests, f"{fast:.1f}", f"{slow:.1f}", f"{slow / fast:.1f}"])
    print_table([f"{AT_ONCE} games", "requests", "seconds, at once", "one at a time", "ratio"], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("prompts", "scripted", "concurrency"):
        {"prompts": prompts, "scripted": scripted, "concurrency": concurrency}[part]()
