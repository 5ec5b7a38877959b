"""Helpers for playing games in tests."""

import multiprocessing
import os
import random
import sys
from collections import Counter

import numpy as np

# macOS offers "fork" too, but its own libraries may crash in the child.
START_METHODS = [each for each in multiprocessing.get_all_start_methods() if each != "fork" or sys.platform == "linux"]


def effort(quick, thorough):
    """The second is for `make test-thorough`."""
    return thorough if os.environ.get("THOROUGH") else quick


class ByName:
    """Plays and reads `self.state`, a state of `self.game`, by the names of its moves."""

    def play(self, *moves):
        for move in moves:
            self.state.apply(move)

    def features(self, move):
        row = [self.state.action_name(action) for action in self.state.legal_actions()].index(move)
        parts = self.game.engine.move_features.decode(self.state.action_features()[row])
        return {name: part.tolist() for name, part in parts.items()}

    @property
    def moves(self):
        return {self.state.action_name(action) for action in self.state.legal_actions()}

    @property
    def ending(self):
        return self.game.end_reasons[self.state.end_reason]


def walk(game, seed, agent=None):
    """The live state of one game at each step, the last included. Play is random, unless an agent is given."""
    state, rng = game.new_state(seed), random.Random(seed)
    yield state
    while not state.is_terminal:
        state.apply(agent.act(state) if agent else rng.choice(state.legal_actions()))
        yield state


def novelty():
    """A test of whether a position is worth a costly check: it is the first with some kind of move or event."""
    seen, stride = Counter(), effort(41, 1)

    def is_new(state):
        kinds = {state.action_name(action).split()[0] for action in state.legal_actions()}
        seen.update(kinds := kinds | set(state._news(None)["kind"].tolist()))
        return any(seen[kind] == 1 for kind in kinds) or state.is_terminal or len(state.history) % stride == 0

    return is_new


def varied(game, seeds, agent=None):
    """The live states of these games that `novelty` picks."""
    is_new = novelty()
    return (state for seed in seeds for state in walk(game, seed, agent) if is_new(state))


def mid_game(game, seed=1, steps=4):
    state, rng = game.new_state(seed), random.Random(seed)
    for _ in range(steps):
        state.apply(rng.choice(state.legal_actions()))
    assert not state.is_terminal
    return state


def random_legal(masks, rng):
    return (rng.random(np.shape(masks)) * masks).argmax(-1)


def illegal_action(mask):
    assert not np.all(mask)
    return int(np.argmin(mask))


def half_a_game(game):
    """A step cap that stops the random game of seed 1 half-way."""
    *_, last = walk(game, 1)
    return len(last.history) // 2
