import struct
from typing import Annotated

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moondeck.engine.chance import Generator, below
from moondeck.engine.core import MAX_MOVES, Event, Moves, forget, note, offer
from moondeck.engine.jit.intrinsics import count, highest, lowest
from moondeck.engine.jit.kernel import Kernel
from moondeck.engine.records import I8, Array, Record, view


class Pair(Record):
    small: I8
    grid: Annotated[Array[Annotated[Array[I8], 3]], 2]


def test_a_view_computes_in_python_ints_and_refuses_what_would_wrap():
    array = np.zeros(2, Pair.dtype)
    pair = view(array)[1]
    pair.small = pair.grid[1][2] = 100
    assert pair.small + pair.grid[1][2] == 200 and array["grid"][1].tolist() == [[0, 0, 0], [0, 0, 100]]
    with pytest.raises(struct.error):
        pair.small += 100
    with pytest.raises(AttributeError):
        pair.smal = 1
    with pytest.raises(IndexError):
        pair.grid[-1]


def _bits(bits):
    return count(bits), lowest(bits), highest(bits)


BITS = Kernel(_bits, label="tests", jit=True)


@given(st.sets(st.integers(0, 62)))
def test_bit_sets_in_both_modes(members):
    bits = sum(1 << member for member in members)
    assert BITS.run(bits) == _bits(bits) == (len(members), min(members, default=64), max(members, default=-1))


def test_the_generator_is_sfc32():
    """Against the algorithm's definition, in NumPy's wrapping 32-bit arithmetic."""
    rng = view(np.array([(1, 0xDEADBEEF, 0xFFFFFFF0, 1)], Generator.dtype))[0]
    a, b, c, counter = (np.array([word], np.uint32) for word in (1, 0xDEADBEEF, 0xFFFFFFF0, 1))
    for _ in range(100):
        output = a + b + counter
        a, b, c, counter = b ^ b >> 9, c * 9, (c << 21 | c >> 11) + output, counter + 1
        assert below(rng, 2**32) == output[0]


def test_moves_are_kept_ascending_and_full_lists_raise():
    moves = view(np.zeros(1, Moves.dtype))[0]
    for action in reversed(range(MAX_MOVES)):
        offer(moves, action)
    assert list(moves.actions) == list(range(MAX_MOVES))
    with pytest.raises(OverflowError):
        offer(moves, 999)
    events = view(np.zeros(1, Event.dtype))
    note(events, 1, 0, 0, 0, 0)
    with pytest.raises(OverflowError):
        note(events, 1, 0, 0, 0, 0)


@given(st.lists(st.integers(0, 3), max_size=4))
def test_forgetting_leaves_no_trace_even_of_an_event_that_nobody_witnessed(witnesses):
    events = np.zeros(4, Event.dtype)
    for seats in witnesses:
        note(view(events), seats, 1, 2, 3, 4)
    forget(view(events))
    assert not any(events.tobytes())
