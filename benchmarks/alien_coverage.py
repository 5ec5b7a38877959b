"""Does every card, power and ending of Hidden Alien occur? Lists the rarest, with the games that they are in."""

import argparse
from collections import Counter

import numpy as np

import moondeck
import moondeck_agents
from moondeck.engine.core import Event
from moondeck.games.alien.content.catalog import catalog, names
from moondeck.games.alien.rules.events import Death, EventKind
from moondeck_agents.apps.cli.common import print_table

Sign = tuple[int, int]  # an event's kind and subject


def signs() -> dict[str, Sign]:
    """What must occur, each with the event that shows it in play: being dealt is not enough, if it can do more."""
    data = catalog()
    wanted: dict[str, Sign] = {}
    for table, kind in (
        ("characters", EventKind.SEATED),
        ("teams", EventKind.SHOWS_CARD),
        ("plots", EventKind.PLAYS),
        ("exposure", EventKind.SHOWS_EXPOSURE),
        ("penalties", EventKind.PENALTY),
        ("all_objectives", EventKind.OBJECTIVE_DONE),
        ("events", EventKind.ROUND),
    ):
        wanted |= {f"{table}: {name}": (int(kind), k) for k, name in enumerate(names(table))}
    for k, (name, item) in enumerate(data.items.items()):
        kind = EventKind.USES_ITEM if item.use else EventKind.GAINS if item.objective else EventKind.REVEALS_ITEM
        wanted[f"items: {name}"] = (kind, k)
    for k, (name, power) in enumerate(data.powers.items()):
        wanted[f"powers: {name}"] = (EventKind.USES_POWER if power.action else EventKind.SHOWS_POWER, k)
    return wanted | {f"death: {death.name.lower()}": (EventKind.DIES, death) for death in Death}


def occurrences(game: moondeck.Game, agent_name: str, games: int) -> Counter[str]:
    agent, wanted = moondeck_agents.load(agent_name, game), signs()
    counts = Counter(dict.fromkeys([*wanted, *(f"ending: {name}" for name in game.engine.spec.endings)], 0))
    for seed in moondeck.evaluation_seeds(games):
        state = game.new_state(seed)
        while not state.is_terminal:
            state.apply(agent.act(state))
        events = np.frombuffer(bytes(state._log), Event.dtype)
        subjects = np.where(events["kind"] == EventKind.ROUND, events["target"], events["subject"])
        seen = set(zip(events["kind"].tolist(), subjects.tolist(), strict=True))
        counts.update(name for name, sign in wanted.items() if sign in seen)
        counts[f"ending: {game.end_reasons[state.end_reason]}"] += 1
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="of each kind of play")
    parser.add_argument("--players", type=int, default=5)
    args = parser.parse_args()
    alien = moondeck.load("alien", players=args.players)
    good, poor = (occurrences(alien, name, args.games) for name in ("heuristic", "random"))
    capped = good.pop("ending: step_cap", 0) + poor.pop("ending: step_cap", 0)
    rarest = sorted(good, key=lambda name: good[name] + poor[name])
    occur = sum(good[name] + poor[name] > 0 for name in rarest)
    print(f"{occur} of {len(rarest)} occur in {2 * args.games:,} games, of which the step cap cut off {capped}")
    print_table(
        ["the rarest", "heuristic games", "random games"], [[name, good[name], poor[name]] for name in rarest[:10]]
    )
