"""Is every card of The Long Cold used, and does any designed card decide the game alone?"""

import argparse
from collections import Counter
from typing import Any

import numpy as np

import moondeck
import moondeck_agents
from moondeck.engine.core import Event
from moondeck.games.deckbuilder.common.content.reading import own_catalog
from moondeck.games.deckbuilder.common.rules.events import PER_SEAT, EventKind
from moondeck.games.deckbuilder.long_cold.content.catalog import CHAPTERS, ColdCatalog
from moondeck.games.deckbuilder.long_cold.rules.state import ColdEventKind
from moondeck_agents.apps.cli.common import print_table

CATALOG = own_catalog(ColdCatalog)
MISSIONS = [name for missions in CHAPTERS.values() for name in missions]
# Few games get far with a card of the joint deck, unless a retry or a campaign lets the player keep it.
SETTINGS: dict[str, dict[str, Any]] = {
    "single missions": {"mission": "all"},
    "missions and chapters, with retries": {"mission": [*CATALOG.missions, *CHAPTERS], "retries": 9},
}
USES = (EventKind.PLAYED, EventKind.USED, EventKind.REACTED, EventKind.SAVED)


def signs(name: str) -> tuple[int, ...]:
    """The events that show a card doing what it is for. Being dealt or paid is not enough."""
    if enemy := CATALOG.enemies.get(name):
        return (ColdEventKind.REVEALED,) if enemy.revealed else (EventKind.ATTACKED,)
    standing = any(ability.when == "always" for ability in CATALOG.cards[name].abilities)
    return (EventKind.PREPARED,) if standing else USES


def uses(agent_name: str, options: dict[str, Any], games: int) -> Counter[str]:
    """In how many games each card is used."""
    game, counts = moondeck.load("long-cold", **options), Counter[str]()
    agent, wanted = moondeck_agents.load(agent_name, game), {face: signs(name) for face, name in CATALOG.names.items()}
    for seed in moondeck.evaluation_seeds(games):
        state = game.new_state(seed)
        while not state.is_terminal:
            state.apply(agent.act(state))
        events = np.frombuffer(bytes(state._log), Event.dtype)
        seen = set(zip((events["kind"] % PER_SEAT).tolist(), events["subject"].tolist(), strict=True))
        counts.update({CATALOG.names[face] for kind, face in seen if kind in wanted[face]})
    return counts


def print_coverage(title: str, options: dict[str, Any], games: int) -> None:
    good, poor = (uses(name, options, games) for name in ("heuristic", "random"))
    rarest = sorted(CATALOG.entries, key=lambda name: good[name] + poor[name])
    print(f"{len(good + poor)} of {len(rarest)} cards are used in {2 * games:,} games of {title}")
    print_table(
        ["the rarest", "heuristic games", "random games"], [[name, good[name], poor[name]] for name in rarest[:10]]
    )


def pack_with(name: str | None) -> dict[str, Any]:
    """Adam with this card: a player card in his starting deck, or a zombie card as the only special one."""
    adam = CATALOG.characters["Adam"]
    plain = {"in_play": adam.in_play, "deck": adam.deck, "replaces": []}
    pack: dict[str, Any] = {"format": 1, "characters": dict.fromkeys(CATALOG.characters, plain)}
    if name in CATALOG.cards:
        pack["characters"]["Adam"] = plain | {"deck": [*adam.deck, name], "replaces": ["Magazine"]}
    elif name:
        others = [each for each, enemy in CATALOG.enemies.items() if enemy.expansion and each != name]
        pack["enemies"] = {each: {"copies": 0} for each in others}
    return pack


def win_rate(agent: str, name: str | None, games: int) -> float:
    game = moondeck.load("long-cold", mission=MISSIONS, character="Adam", pack=pack_with(name))
    return moondeck_agents.evaluate(agent, game, games).win_rate


def print_extremes(agent: str, games: int) -> None:
    print(f"Adam wins {win_rate(agent, None, games):.1%} of the expansion's missions. With one card for sure:")
    for title, entries in (("player card", CATALOG.cards), ("zombie card", CATALOG.enemies)):
        rates = {name: win_rate(agent, name, games) for name, entry in entries.items() if entry.expansion}
        ranked = sorted(rates, key=rates.__getitem__)
        print_table([title, "wins"], [[name, f"{rates[name]:.1%}"] for name in [*ranked[:3], *ranked[-3:]]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="of each kind of play, to count the uses")
    parser.add_argument("--trials", type=int, default=2400, help="games with each designed card")
    parser.add_argument("--agent", default="heuristic", help="that plays those")
    args = parser.parse_args()
    for title, options in SETTINGS.items():
        print_coverage(title, options, args.games)
    print_extremes(args.agent, args.trials)
