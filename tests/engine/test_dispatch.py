"""Dispatch by name: a member without a handler fails where the handler is defined."""

from enum import IntEnum

import numpy as np
import pytest

from moondeck.authoring import handles, one_of, partition, rule
from moondeck.engine.jit.kernel import Kernel


class Verb(IntEnum):
    WALK = 0
    RUN = 63
    SWIM = 64
    FLY = 127


class Trick(IntEnum):
    VANISH = 0


is_fast = one_of(Verb.RUN, Verb.FLY)


@rule
@handles(Verb)
def cost(verb: int) -> int:
    match verb:
        case Verb.WALK:
            return 1
        case Verb.RUN | Verb.SWIM:
            return 2
        case Verb.FLY:
            return 5
    return 0


@pytest.mark.parametrize("jit", [True, False])
def test_groups_and_cases_hold_at_the_edges_of_both_words(jit):
    def both(values, fast, costs):
        for k in range(len(values)):
            fast[k], costs[k] = is_fast(values[k]), cost(values[k])

    values = np.array([-65, -1, 0, 1, 62, 63, 64, 126, 127, 128, 191, 255])
    fast, costs = np.zeros_like(values), np.zeros_like(values)
    Kernel(both, label="a test", jit=jit).run(values, fast, costs)
    assert values[fast == 1].tolist() == [63, 127]
    assert costs.tolist() == [0, 0, 1, 0, 0, 2, 2, 0, 5, 0, 0, 0]


def test_neither_a_wildcard_nor_a_guard_nor_a_mention_is_a_handler():
    def speed(verb, tired):
        match verb:
            case Verb.WALK:
                return Verb.SWIM
            case Verb.RUN if not tired:
                return 2
            case _:
                return 3

    assert handles(Verb.WALK)(speed) is speed
    for member in (Verb.RUN, Verb.SWIM, Verb.FLY):
        with pytest.raises(ValueError, match=f"speed has no case for Verb.{member.name}"):
            handles(Verb.WALK, member)(speed)
    with pytest.raises(ValueError, match=r"no case for Trick\.VANISH"):
        handles(Trick)(speed)


def test_a_partition_and_a_dict_need_each_member_once():
    partition(Verb, is_fast, one_of(Verb.WALK, Verb.SWIM))
    with pytest.raises(ValueError, match=r"no place for Verb\.SWIM"):
        partition(Verb, is_fast, [Verb.WALK])
    with pytest.raises(ValueError, match=r"more than one place for <Verb\.RUN"):
        partition(Verb, is_fast, one_of(Verb.WALK, Verb.SWIM, Verb.RUN))
    with pytest.raises(ValueError, match=r"no key for Verb\.FLY"):
        handles(is_fast)({Verb.RUN: "run"})
