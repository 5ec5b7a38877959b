"""Whatever could change a kernel's machine code changes its key, and nothing else does."""

import subprocess
import sys

import numpy as np
import pytest

from moondeck.engine.jit.cache_key import reach_of

SOURCE = """
from enum import IntEnum
from types import ModuleType
from typing import NamedTuple
import numba
import numpy as np
from moondeck.authoring import I8, Hooks, Record, one_of, rule

LIMIT, SHARES, TABLE = 3, (0.5, (1, 2)), np.arange(2000)
Suit = IntEnum("Suit", {"RED": 0, "BLACK": 1})
is_red = one_of(Suit.RED)
package = ModuleType("package")
package.sizes = ModuleType("package.sizes")
package.sizes.WIDTH, package.sizes.UNREAD = 12, 1
hooks = Hooks()

class Pair(NamedTuple):
    first: int
    second: int

class Purse(Record):
    coins_for_the_key: I8

class Chest(Purse):
    gems: I8

class Vault(Purse):
    bars: I8

@hooks.optional
def worth(purse: Purse) -> int:
    return 1

@rule
def chest_worth(chest: Chest) -> int:
    return 20

@rule
def vault_worth(vault: Vault) -> int:
    return 30

hooks.supply(Chest, worth=chest_worth)
hooks.supply(Vault, worth=vault_worth)

@numba.njit
def outside(x):
    return x + 7

@rule
def halved(amount: int, pair: Pair) -> float:
    "Words."
    return amount / 2 + LIMIT + SHARES[1][0] + TABLE[1000] + Suit.BLACK + is_red(amount) + (
        package.sizes.WIDTH + outside(1))

def closing_over(bonus):
    def kernel(chests):
        return halved(worth(chests[0]), Pair(1, 2)) + bonus
    return kernel

kernel = closing_over(5)
"""


def key(source):
    scope = {"__name__": "a_game"}
    exec(source, scope)
    return reach_of([scope["kernel"]], [np.zeros(1, scope["Chest"].dtype)]).key


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from enum", "__name__ = 'a_copy'\nfrom enum"),
        ("amount / 2", "amount // 2"),
        ("amount / 2", "amount / 3"),
        ("amount: int", "amount: float"),
        ("second: int", "second: float"),
        ("TABLE = 3,", "TABLE = 3.0,"),
        ("(1, 2)), np", "(0, 2)), np"),
        ("np.arange(2000)", "np.arange(2000) * (np.arange(2000) != 1000)"),
        ('"BLACK": 1', '"BLACK": 2'),
        ("one_of(Suit.RED)", "one_of(Suit.BLACK)"),
        ("= 12, 1", "= 13, 1"),
        ("x + 7", "x + 8"),
        ("return 20", "return 21"),
        ("hooks.supply(Chest, worth=chest_worth)", ""),
        ("closing_over(5)", "closing_over(6)"),
    ],
)
def test_a_change_that_a_kernel_reaches_changes_its_key(old, new):
    assert old in SOURCE and key(SOURCE.replace(old, new)) != key(SOURCE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\nLIMIT", "\n# A comment.\nLIMIT"),
        ("= 12, 1", "= 12, 2"),
        ("return 30", "return 31"),
        ("Words.", "Other words."),
    ],
)
def test_any_other_change_keeps_it(old, new):
    assert old in SOURCE and key(SOURCE.replace(old, new)) == key(SOURCE)


def test_every_games_keys_are_the_same_in_another_process():
    """Or each start would compile again. Neither addresses, hashes nor the order of imports may count."""
    program = """
import sys, numpy as np, moondeck
from moondeck.engine.batch_driver import step_kernel
from moondeck.engine.jit.cache_key import reach_of
from moondeck_agents.agents.heuristics import heuristic_rule

for name in moondeck.names()[:: int(sys.argv[1])]:
    engine = moondeck.load(name).engine
    engine.drivers.expect_heuristic(heuristic_rule(engine.spec))
    print(reach_of([step_kernel(engine.drivers)._function], [engine.tables]).key)
    print(*(unit.name for unit in engine.drivers.units.values()))
"""
    first, second = (subprocess.check_output([sys.executable, "-c", program, order]).split() for order in ("1", "-1"))
    assert sorted(first) == sorted(second) and len(set(first)) == 30
