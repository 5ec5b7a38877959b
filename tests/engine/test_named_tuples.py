"""A rule's named tuple has the types that its fields declare, whatever it is built from."""

from typing import NamedTuple

import numpy as np
import pytest

from moondeck.authoring import F32, I8, Record, rule
from moondeck.engine.jit.kernel import Kernel


class Narrow(Record):
    count: I8
    share: F32


class Pair(NamedTuple):
    count: int
    share: float


@rule
def _pair(narrow: Narrow, way: int) -> Pair:
    if way == 0:
        return Pair(narrow.count, narrow.share)
    if way == 1:
        return Pair(share=1, count=narrow.count < 0)
    return Pair(7, narrow.share if way == 2 else 0)


def _fields(rows, way):
    pair = _pair(rows[0], way)
    return pair.count, pair.share


@pytest.mark.parametrize("jit", [True, False])
def test_narrow_numbers_are_widened_in_every_branch(jit):
    rows, run = np.array([(-3, 0.5)], Narrow.dtype), Kernel(_fields, label="tests", jit=jit).run
    assert [run(rows, way) for way in range(4)] == [(-3, 0.5), (1, 1.0), (7, 0.5), (7, 0.0)]
