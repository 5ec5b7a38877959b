"""Measures the generated card sets, as in docs/card-sets.md.

Usage: python benchmarks/card_sets.py speed | winnable | best-card | new-cards | packs [FIRST STOP]
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from statistics import mean, median
from typing import Any

import numpy as np

import moondeck
import moondeck_agents
from moondeck.contract import _Checker

SETS = 500
MOST_IN_A_TURN = 200  # moves. Only a free loop could reach it.
_START = """
import time; start = time.perf_counter()
import moondeck
batch = moondeck.load("luna", card_sets={}).batch(1024, seed=1)
seconds = time.perf_counter() - start
import psutil; print(seconds, psutil.Process().memory_info().rss / 1e6)
"""


def speed() -> None:
    """The two batches take turns, and the ratio is the median of each pair's."""
    for label, arguments in {"observations": {}, "with features": {"features": "ragged"}}.items():
        for detailed in (False, True):
            games = [moondeck.load("luna", card_sets=sets, detailed=detailed) for sets in (1, 1000)]
            batches = [game.batch(1024, seed=1, **arguments) for game in games]  # type: ignore[arg-type]
            pairs = [[_steps_a_second(batch) for batch in batches] for _ in range(21)]
            ratio, many = median(b / a for a, b in pairs), median(b for _, b in pairs)
            print(f"{label}, {detailed=}: 1,000 sets run at {ratio:.2f}x of one, {many:,.0f} steps a second")
    (_, small), (seconds, large) = (np.median([_started(sets) for _ in range(3)], 0) for sets in (1, 1000))
    print(f"a new process has a batch of 1,000 sets after {seconds:.1f} s, with {large - small:.0f} MB more than one")


def _steps_a_second(batch: moondeck.Batch, steps: int = 100) -> float:
    seconds = 0.0
    for _ in range(steps):
        actions, start = batch.random_actions(), time.perf_counter()
        batch.step(actions)
        seconds += time.perf_counter() - start
    return steps * len(batch) / seconds


def _started(sets: int) -> list[float]:
    return [*map(float, subprocess.check_output([sys.executable, "-c", _START.format(sets)]).split())]


def winnable(games: int = 64) -> None:
    """For each held-out set: does the generalist win any game of it, and any of each of its missions?"""
    for split in ("test", "test-novel"):
        game, rates = moondeck.load("luna", card_sets=split), list[Any]()
        agent = moondeck_agents.load("pretrained", game)
        for mission in game.missions:
            batch, seeds = game.batch(SETS * games // len(game.missions)), moondeck.evaluation_seeds(SETS * games)
            batch.set_weights(mission=mission)
            batch.reset(seeds := seeds[len(rates) * len(batch) :][: len(batch)])
            won, playing = np.zeros(len(batch), np.bool_), np.ones(len(batch), np.bool_)
            while playing.any():
                batch.step(agent.act_batch(batch))
                won |= playing & batch.terminated & batch.won[:, 0]
                playing &= ~(batch.terminated | batch.truncated)
            rates.append(np.bincount(np.array(seeds) % SETS, won) / (len(batch) // SETS))
        by_set, by_mission = np.mean(rates, 0), np.array(rates)
        spread = ", ".join(f"{each:.0%}" for each in np.quantile(by_set, [0, 0.1, 0.5, 0.9, 1]))
        print(f"{split}: {(by_set > 0).mean():.1%} of the sets were won, and {(by_mission > 0).mean():.1%} of their")
        print(f"  missions; a set's win rate at the least, 10%, median, 90% and most: {spread}")


def best_card(sets: int = 30, games: int = 400) -> None:
    """A card's worth is what the generalist gains when that card starts explored, and so is on sale at its price.

    The best is picked on some games, and measured on others, where luck no longer favours it.
    """
    kinds, gains, usual = Counter[str](), [], []
    for number in range(sets):
        pack = moondeck.generate_pack("luna", number, "test")
        for mission in pack["missions"].values():  # these would say twice where a card starts
            for key in ("explored", "prepared", "placed", "without", "turned"):
                mission.pop(key, None)
        starting = {name for each in pack["characters"].values() for name in (each["in_play"], *each["deck"])}
        rates = {name: _with_explored(pack, [name], games, 1) for name in pack["cards"] if name not in starting}
        best, none = max(rates, key=rates.__getitem__), _with_explored(pack, [], 4 * games, 2)
        gains.append(_with_explored(pack, [best], 4 * games, 2) - none)
        usual.append(mean(rates.values()) - _with_explored(pack, [], games, 1))
        card = pack["cards"][best]
        kinds[f"{card['type']} that does {card['abilities'][0]['effect']}" if "abilities" in card else "person"] += 1
    print(f"a set's best card gains {100 * mean(gains):.1f} points, and its average card {100 * mean(usual):.1f}")
    print(f"{len(kinds)} kinds of card are best in {sets} sets: {kinds.most_common()}")


def _with_explored(pack: dict[str, Any], cards: list[str], games: int, seed: int) -> float:
    missions = {name: mission | {"explored": cards} for name, mission in pack["missions"].items()}
    game = moondeck.load("luna", pack=pack | {"missions": missions}, detailed=True)
    return moondeck_agents.evaluate("pretrained", game, games, seed).win_rate


def new_cards() -> None:
    """How many of the held-out cards no training set has, under any name."""
    for count in (1, 10, 100, 1000, 2000):
        seen = set(_cards("training", count))
        shares = {split: mean(card not in seen for card in _cards(split, SETS)) for split in ("test", "test-novel")}
        print(f"{count} sets have {len(seen):,} different cards; new:", {k: f"{v:.0%}" for k, v in shares.items()})


def _cards(split: str, count: int) -> list[str]:
    cards = [card for k in range(count) for card in moondeck.generate_pack("luna", k, split)["cards"].values()]
    return [json.dumps(card | {"copies": 1, "prepare_with": "prepare_with" in card}, sort_keys=True) for card in cards]


def packs(first: int = 0, stop: int = 10_000) -> None:
    """Each is loaded as a user's pack, which checks it, and gets one game of `check_game`'s random play.

    A player who never ends a turn by choice then looks for free loops.
    """
    longest = 0
    for number in range(first, stop):
        game = moondeck.load("luna", pack=moondeck.generate_pack("luna", number), detailed=number % 2 == 1)
        _Checker(game, None, lambda state: None).play(number, guided=False)
        longest = max(longest, longest_turn(game.new_state(number), random.Random(number)))
    assert longest < MOST_IN_A_TURN
    print(f"packs {first:,} to {stop - 1:,} passed; the longest turn had {longest} moves")


def longest_turn(state: moondeck.State, rng: random.Random) -> int:
    longest = 0
    while not state.is_terminal:
        legal = state.legal_actions()
        state.apply(rng.choice(legal[1:] if legal[0] == 0 and legal[1:] else legal))
        longest = max(longest, state._core.idle)
    return longest


if __name__ == "__main__":
    parts: dict[str, Any] = {"speed": speed, "winnable": winnable, "best-card": best_card, "new-cards": new_cards}
    (parts | {"packs": packs})[sys.argv[1]](*map(int, sys.argv[2:]))
