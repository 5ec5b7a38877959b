"""Tabletop games as reinforcement-learning environments. Importing this registers their ids, and compiles nothing."""

from moondeck.adapters.common import IllegalActionWarning
from moondeck.contract import ContractError, check_game
from moondeck.engine.batch import Batch
from moondeck.engine.chance import evaluation_seeds
from moondeck.engine.checks import IllegalActionError
from moondeck.engine.event_records import EventRecord
from moondeck.engine.game import Game
from moondeck.engine.messages import Message, Spoken
from moondeck.engine.state import State
from moondeck.games import register_ours
from moondeck.registry import PlugInWarning, generate_pack, load, load_plug_ins, names, register

__all__ = [
    "Batch",
    "ContractError",
    "EventRecord",
    "Game",
    "IllegalActionError",
    "IllegalActionWarning",
    "Message",
    "PlugInWarning",
    "Spoken",
    "State",
    "check_game",
    "evaluation_seeds",
    "generate_pack",
    "load",
    "names",
    "register",
]

register_ours()
load_plug_ins()
