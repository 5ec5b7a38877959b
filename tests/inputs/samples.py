"""A clean sample of each kind of file that people write, and what each one comes to once it is read."""

import json
import tomllib
from pathlib import Path

import moondeck
from moondeck_agents.evaluation.replays import read_replay
from moondeck_agents.training.configs import read_settings
from tests.fixtures.solitaire import DECK

EXAMPLES = Path(__file__).parents[2] / "examples"
CONFIG = """format = 1
game = "luna"
steps = 64
network = "moves"
gamma = 0.99
cut_stalled = false
inputs = ["hand", "goal"]
eval_every = 32

[reward]
enemies_killed = 0.01

[eval_options]
mission = "3-1"

[options]
mission = ["1-1", "2-3"]
character = "Ranger"
reward = "shaped"
"""
DEAL = "\n".join(" ".join(DECK[first : first + 13]) for first in range(0, 52, 13)) + "\n"
DEALT_REPLAY = {"format": 1, "id": "moondeck/LunarSolitaire-v0", "options": {"fleet": "draw"}, "deal": DECK}
MISSION_REPLAY = {"format": 1, "id": "luna", "seed": 1, "start": {"mission": "3-1", "character": "Warden"}}


def read_config(path):
    settings = read_settings(path).overridden({})
    game = settings.load_game()
    return settings.model_dump(exclude={"inputs"}), game.engine.observation.configured(settings.inputs).names


def pack_reader(name):
    return lambda path: moondeck.load(name, pack=path).engine.tables.tobytes()


def read_deal(path):
    return moondeck.load("solitaire").new_state(deal=path.read_bytes().decode()).to_dict()


def replay_ending(path):
    saved = read_replay(path)
    return saved.game.options, saved.state_after(len(saved.actions)).to_dict()


# By file name: its text, and its reader.
SAMPLES = {
    "config.toml": (CONFIG, read_config),
    "outpost.toml": ((EXAMPLES / "outpost.toml").read_text(), pack_reader("luna")),
    "lighthouse.toml": ((EXAMPLES / "lighthouse.toml").read_text(), pack_reader("long-cold")),
    "deal.txt": (DEAL, read_deal),
    "dealt.json": (json.dumps(DEALT_REPLAY | {"actions": ["draw", "draw", "back"]}, indent=2), replay_ending),
    "mission.json": (json.dumps(MISSION_REPLAY | {"actions": ["let Heretics attack"]}, indent=2), replay_ending),
}


def contents_of(name):
    return (tomllib.loads if name.endswith(".toml") else json.loads)(SAMPLES[name][0])
