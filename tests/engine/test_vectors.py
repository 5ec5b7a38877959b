"""Each rule that is written in vector code gives what its definition says, compiled and interpreted."""

from typing import Annotated

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moondeck.authoring import (
    F32,
    I8,
    Array,
    Moves,
    Record,
    copy,
    deposit,
    matching,
    offer,
    offer_each,
    part,
    write_flags,
    write_overlaps,
)
from moondeck.engine.core import MAX_MOVES, is_offered
from moondeck.engine.jit.intrinsics import _deposit_one_by_one
from moondeck.engine.jit.kernel import Kernel

SETS = st.sets(st.integers(0, 62))
GUARD = 7.0


class Row(Record):
    small: I8
    few: Annotated[Array[I8], 5]
    many: Annotated[Array[I8], 63]
    floats: Annotated[Array[F32], 13]
    others: Annotated[Array[F32], 13]


def bits(members):
    return sum(1 << member for member in members)


def both(function):
    return [Kernel(function, label="tests", jit=jit).run for jit in (True, False)]


def _parts(rows, amount, whole):
    return part(rows[0].small, 7), part(amount, 7), part(amount, 1000), part(amount / 2, 7), part(amount, whole)


def _overlaps(out, members, a, b, whole):
    write_overlaps(out[1:4], members, (a, b, a | b), whole)
    write_overlaps(out[4:13], members, (a, b, a, b, a, b, a, b, a & b), whole)


def _offered(moves, early, first, members):
    for action in early:
        offer(moves[0], action)
    offer_each(moves[0], first, members)


PARTS, OVERLAPS, OFFERED = both(_parts), both(_overlaps), both(_offered)
FLAGS = both(lambda out, size, members: write_flags(out[1 : 1 + size], members))
DEPOSIT = both(lambda pattern, members: (deposit(pattern, members), _deposit_one_by_one(pattern, members)))
MATCHING = both(lambda rows, value: (matching(rows[0].few, value), matching(rows[0].many, value)))
COPY = both(lambda rows, size: copy(rows[0].floats[:size], rows[1].others))
IS_OFFERED = both(lambda moves, action: is_offered(moves[0], action))


@given(st.integers(-128, 127), st.integers(-2000, 2000), st.integers(1, 300))
def test_a_part_is_a_quotient_from_0_to_1(small, amount, whole):
    (rows := np.zeros(1, Row.dtype))["small"] = small
    compiled, interpreted = (run(rows, amount, whole) for run in PARTS)
    quotients = np.clip([small / 7, amount / 7, amount / 1000, amount / 14, amount / whole], 0, 1)
    assert compiled == interpreted == pytest.approx(quotients, rel=1e-7)


@pytest.mark.parametrize("run", PARTS)
def test_a_part_of_nothing_is_refused(run):
    with pytest.raises(ZeroDivisionError):
        run(np.zeros(1, Row.dtype), 1, 0)


@given(st.integers(1, 63), SETS)
def test_flags_fill_their_array_and_nothing_beside_it(size, members):
    for run in FLAGS:
        run(out := np.full(size + 2, GUARD, np.float32), size, bits(members))
        assert out.tolist() == [GUARD, *(k in members for k in range(size)), GUARD]


@pytest.mark.parametrize("run", FLAGS)
def test_more_flags_than_a_set_has_members_are_refused(run):
    with pytest.raises(ValueError, match="at most 63"):
        run(np.zeros(70, np.float32), 64, 1)


@given(SETS, SETS, SETS, st.integers(0, 9))
def test_overlaps_are_counted_and_cut_off(members, a, b, whole):
    shares = [min(len(members & each) / max(whole, 1), 1) for each in (a, b, a | b, *[a, b] * 4, a & b)]
    for run in OVERLAPS:
        run(out := np.full(14, GUARD, np.float32), bits(members), bits(a), bits(b), whole)
        assert np.array_equal(out, np.float32([GUARD, *shares, GUARD]))


@given(SETS, SETS)
def test_deposit_picks_members_by_their_places(places, members):
    picked = bits(member for place, member in enumerate(sorted(members)) if place in places)
    assert [run(bits(places), bits(members)) for run in DEPOSIT] == [(picked, picked)] * 2


@given(st.lists(st.integers(-2, 2), min_size=68, max_size=68), st.sampled_from([-2, -1, 0, 1, 255, 257]))
def test_matching_finds_each_place_of_a_value(numbers, value):
    rows = np.zeros(1, Row.dtype)
    rows["few"], rows["many"] = parts = numbers[:5], numbers[5:]
    places = tuple(bits(k for k, each in enumerate(some) if each == value) for some in parts)
    assert [run(rows, value) for run in MATCHING] == [places] * 2


@pytest.mark.parametrize("run", COPY)
def test_copy_takes_two_of_one_size(run):
    (rows := np.zeros(2, Row.dtype))["others"][1] = range(13)
    with pytest.raises(ValueError):
        run(rows, 12)
    assert not rows["floats"].any()
    run(rows, 13)
    assert rows["floats"][0].tolist() == [*range(13)] and not rows["others"][0].any()


@given(st.sampled_from([0, 1, 5, MAX_MOVES - 67, MAX_MOVES - 63]), st.sampled_from([0, 100, 300, 32_704]), SETS)
def test_offering_a_set_keeps_the_moves_ascending(before, first, members):
    early = np.array([action for action in range(1, 1000, 2) if action - first not in members][:before], np.int64)
    legal = sorted([*early.tolist(), *(first + member for member in members)])
    for offered, is_legal in zip(OFFERED, IS_OFFERED, strict=True):
        offered(moves := np.zeros(1, Moves.dtype), early, first, bits(members))
        assert moves["actions"][0, : moves["count"][0]].tolist() == legal
        for action in (0, 1, len(legal), first + 62, first + 63, *legal[-2:], -1, 2**16 + 1):
            assert is_legal(moves, action) == (action in legal)
