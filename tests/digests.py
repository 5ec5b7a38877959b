"""Digests of 200 whole heuristic games of each game, through the public API alone."""

import hashlib
from collections import Counter, defaultdict

import numpy as np

import moondeck
import moondeck_agents
from tests.options import PACKS

GAMES = 200  # shared equally among a game's sets of options
TEXT_EVERY = 10  # steps between the views in words, which are slow to write
SHAPED = {"reward": "shaped"}
OPTIONS = {
    "solitaire": [
        {"fleet": fleet, "empty_column": empty, "colony_return": back} | (SHAPED if back == (empty == "any") else {})
        for fleet in ("open", "draw")
        for empty in ("king", "any")
        for back in (False, True)
    ],
    "luna": [
        {},
        {"mission": "1-2,1-3,2-1,2-2,2-3"} | SHAPED,
        {"mission": "3-1,3-2,4-1,4-2"},
        {"mission": "4-3,4-4,5-1"} | SHAPED,
        {"mission": "5-2,5-3,5-4"},
        {"mission": "all", "wave_offset": -1, "removed_heretics": 2} | SHAPED,
        {"mission": "all", "wave_offset": 1, "extra_heretics": 1, "character": "Engineer"},
        {"mission": "outpost", "pack": PACKS["luna"]} | SHAPED,
    ],
    "alien": [{"players": players} | reward for players in range(4, 9) for reward in ({}, SHAPED)],
    "long-cold": [
        {"mission": "1a,1b,1c,2a,2b,2c,3a,3b"} | SHAPED,
        {"mission": "4a,4b,4c,4d,5a,5b,5c,5d"},
        {"mission": "airstrike-a,airstrike-b,airstrike-c,airstrike-d"} | SHAPED,
        {"mission": "journey-a,journey-b,journey-c,journey-d", "wave_offset": -1},
        {"mission": "long-cold-a,long-cold-b,long-cold-c,long-cold-d"} | SHAPED,
        {"mission": "all", "players": 2} | SHAPED,
        {"mission": "all", "players": 3, "extra_zombies": 1},
        {"campaign": "airstrike", "retries": 2} | SHAPED,
        {"campaign": "long-cold", "players": 2, "hardcore": True},
        {"campaign": ["lighthouse", "1a"], "pack": PACKS["long-cold"], "retries": 1} | SHAPED,
    ],
    "airstrike": [
        {},
        {"airstrikes": 0} | SHAPED,
        {"hero_players": 2, "airstrikes": 14} | SHAPED,
        {"hero_players": 4},
        {"heroes": ["Jake", "Becky"], "boards": ["Farm", "School"], "airstrikes": 10} | SHAPED,
    ],
}


def digests(name):
    """A line for each part of each set of options, so that a difference says where to look."""
    lines, share = [], GAMES // len(OPTIONS[name])
    for number, options in enumerate(OPTIONS[name]):
        game, parts, endings, steps = moondeck.load(name, **options), defaultdict(hashlib.sha256), Counter(), 0
        batch = game.batch(1, seed=0)
        for seed in range(number * share, (number + 1) * share):
            state = game.new_state(seed)
            for part, contents in _shown(game, state, batch):
                parts[part].update(repr(contents).encode() if isinstance(contents, list) else contents.tobytes())
            endings[game.end_reasons[state.end_reason]] += 1
            steps += len(state.history)
        lines += [f"== { ({key: getattr(value, 'name', value) for key, value in options.items()}) }"]
        lines += [f"{share} games, {steps} steps: {dict(sorted(endings.items()))}"]
        lines += [f"{digest.hexdigest()[:16]} {part}" for part, digest in sorted(parts.items())]
    return "\n".join(lines) + "\n"


def _shown(game, state, batch):
    """Plays the state to its end, with a batch beside it for the masks and rewards."""
    agent, seats = moondeck_agents.load("heuristic", game, seed=state.seed), range(game.num_players)
    batch.set_state(0, state)
    while not state.is_terminal:
        yield "observations", np.stack([state.observation(seat) for seat in seats])
        yield "masks", batch.action_mask
        yield "features", state.action_features()
        yield "global states", state.global_state()
        if len(state.history) % TEXT_EVERY == 0:
            yield "texts", [state.text(state.player)]
        action = agent.act(state)
        yield "moves", [state.player, int(action), state.action_name(action)]
        state.apply(action)
        batch.step(np.array([action]))
        yield "rewards", batch.reward
    yield "observations", np.stack([state.observation(seat) for seat in seats])
    yield "rewards", state.returns()
    yield "texts", [state.text(seat) for seat in seats]
    yield "sentences", [state.events(seat) for seat in seats]
