"""Games that are registered for one test alone."""

from contextlib import contextmanager

import gymnasium
import pettingzoo

import moondeck
from moondeck.registry import GAMES


def forget(name):
    if game := GAMES.pop(name, None):
        for registry in (gymnasium.registry, pettingzoo.aec_registry, pettingzoo.parallel_registry):
            del registry[game.id]


@contextmanager
def registered(name, entry_point=None, id=None):
    """By default the game in tests/NAME.py. It takes the place of any game of that name."""
    forget(name)
    moondeck.register(
        name, id=id or f"tests/{name.title()}-v0", entry_point=entry_point or f"tests.{name}", title=name.title()
    )
    try:
        yield
    finally:
        forget(name)
