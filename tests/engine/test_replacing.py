from typing import Annotated

import numpy as np
import pytest

from moondeck.engine.compiler import as_usual, replaceable, replaces, rule
from moondeck.engine.kernel import Kernel
from moondeck.engine.records import I8, I16, Array, Record


class Purse(Record):
    coins: Annotated[Array[I8], 2]


class Chest(Purse):
    coins: Annotated[Array[I8], 3]
    gems: I16


@replaceable
def worth(purse: Purse) -> int:
    total = 0
    for k in range(len(purse.coins)):
        total += purse.coins[k]
    return total


usual_worth = as_usual(worth)


@replaces(worth)
def worth_with_gems(chest: Chest) -> int:
    return usual_worth(chest) + 100 * chest.gems


@rule
def twice(purse: Purse) -> int:
    return 2 * worth(purse)


@pytest.mark.parametrize("jit", [True, False])
def test_the_record_decides_which_version_a_shared_rule_calls(jit, tmp_path):
    def both(purses, chests):
        return twice(purses[0]), twice(chests[0])

    purses, chests = np.array([([1, 2],)], Purse.dtype), np.array([([1, 2, 4], 3)], Chest.dtype)
    assert Kernel(both, label="a test", key=str(tmp_path), jit=jit).run(purses, chests) == (6, 614)
