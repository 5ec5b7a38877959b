"""The view in words holds all that the observation does, so that a model or a person plays the same game."""

import random
import re
from collections import defaultdict

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.engine.state import State, edit
from tests.play import effort, walk

OPTIONS = {"luna": {"mission": "all", "detailed": True}, "long-cold": {"mission": "all", "players": 2}}
# Each repeats what other fields say, for speed. Changing it alone gives a state that cannot arise.
COPIES = {
    "solitaire": {"seen"},
    "luna": {"seats.sorts"},
    "alien": {"rooms.seats", "tiles_left", "place_of", "seats.last_conference"},
    "long-cold": {"seats.sorts", "seats.enemies.keywords", "joint_faces"},
    "airstrike": {"buildings", "lasting.does", "survey.digits.low", "survey.digits.high"},
}
COPIES["airstrike"].add("decks.known")  # it must be part of a hand, so it has a test of its own


def numbers_in(dtype, offset=0, name=""):
    if dtype.names:
        for key in dtype.names:
            yield from numbers_in(dtype[key], offset + dtype.fields[key][1], f"{name}.{key}".lstrip("."))
    elif dtype.shape:
        for k in range(dtype.itemsize // dtype.base.itemsize):
            yield from numbers_in(dtype.base, offset + k * dtype.base.itemsize, name)
    elif not name.startswith(("events", "core.rng", "core.player")):
        yield name, slice(offset, offset + dtype.itemsize)


@pytest.mark.parametrize("name", moondeck.names())
def test_each_field_of_the_state_that_the_observation_reads_shows_in_the_text(name):
    """A field takes its value from another position of the same game."""
    game, rng = moondeck.load(name, **OPTIONS.get(name, {})), random.Random(0)
    heuristic, numbers = moondeck_agents.load("heuristic", game), list(numbers_in(game.engine.spec.state.dtype))
    tries, told = defaultdict(int), set()

    def text(state):
        return game.engine.spec.text(state._s, state._narrator, state.player)

    for seed in range(effort(6, 40)):
        records = [state.record.tobytes() for state in walk(game, seed, heuristic)][:-1]
        for first, second in (rng.choices(records, k=2) for _ in range(12)):
            seen, words = (state := State(game.engine, first)).observation(state.player), text(state)
            for field, at in (each for each in numbers if each[0] not in told and first[each[1]] != second[each[1]]):
                other = State(game.engine, first[: at.start] + second[at] + first[at.stop :])
                try:
                    if not np.array_equal(seen, other.observation(state.player)):
                        told |= {field} if text(other) != words else set()
                        tries[field] += 1
                except (IndexError, KeyError, ValueError):
                    continue  # no rule could reach such a state
    assert len(told) > 4 and {field for field in tries if field not in told and tries[field] > 2} <= COPIES[name]


def test_airstrike_tells_both_sides_which_cards_of_a_hand_are_known():
    def hand_lines():
        return [re.search("^Hand of the zombies: (.*)$", state.text(seat), re.MULTILINE)[1] for seat in (0, 1)]

    state = next(state for state in walk(moondeck.load("airstrike"), 0) if state._s.hands[1].bit_count() == 4)
    unseen, cards = hand_lines()
    with edit(state) as s:
        s.decks[1].known = s.hands[1]
    assert unseen == "4 cards."
    assert hand_lines() == [f"4 cards, with {cards}", f"{cards} The other side knows of {cards}"]
