"""Tabletop games as reinforcement-learning environments. Importing this registers their ids, and compiles nothing."""

from moondeck.adapters import register_all
from moondeck.adapters.common import IllegalActionWarning
from moondeck.engine.batch import Batch
from moondeck.engine.chance import evaluation_seeds
from moondeck.engine.checks import IllegalActionError
from moondeck.engine.game import Game
from moondeck.engine.state import State
from moondeck.games import load, names

__all__ = ["Batch", "Game", "IllegalActionError", "IllegalActionWarning", "State", "evaluation_seeds", "load", "names"]

register_all()
