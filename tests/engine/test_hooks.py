"""Each game of a family gets the rules that it supplies or inherits, and never another's."""

from typing import Annotated

import numpy as np
import pytest

from moondeck.authoring import I8, I16, Array, Hooks, Record, default_of, rule
from moondeck.engine.jit.kernel import Kernel

hooks = Hooks()


class Purse(Record):
    coins: Annotated[Array[I8], 2]


class Chest(Purse):
    coins: Annotated[Array[I8], 3]
    gems: I16


class Vault(Chest):
    bars: I16


class Bank(Chest):
    loans: I8


@hooks.optional
def worth(purse: Purse) -> int:
    total = 0
    for k in range(len(purse.coins)):
        total += purse.coins[k]
    return total


usual_worth = default_of(worth)


@rule
def worth_with_gems(chest: Chest) -> int:
    return usual_worth(chest) + 100 * chest.gems


@rule
def worth_less_loans(bank: Bank) -> int:
    return worth_with_gems(bank) - bank.loans


hooks.supply(Chest, worth=worth_with_gems)
hooks.supply(Bank, worth=worth_less_loans)


@rule
def twice(purse: Purse) -> int:
    return 2 * worth(purse)


def run(record, fields, jit):
    return Kernel(lambda records: twice(records[0]), label="a test", jit=jit).run(np.array([fields], record.dtype))


@pytest.mark.parametrize("jit", [True, False])
def test_the_record_decides_which_version_a_shared_rule_calls(jit):
    assert run(Purse, ([1, 2],), jit) == 6
    assert run(Chest, ([1, 2, 4], 3), jit) == 614
    assert run(Bank, ([1, 2, 4], 3, 7), jit) == 600


@pytest.mark.parametrize("jit", [True, False])
def test_a_record_that_extends_a_games_gets_that_games_rules(jit):
    assert run(Vault, ([1, 2, 4], 3, 9), jit) == 614


@pytest.fixture
def family():
    class Crate(Record):
        nails_of_this_test: I8

    class Trunk(Crate):
        locks: I8

    own = Hooks()

    @own.required
    def weight(crate: Crate) -> int:
        raise NotImplementedError

    return own, Crate, Trunk, weight


def test_a_game_that_leaves_out_a_required_hook_or_misspells_one_fails_on_import(family):
    own, _, trunk, _ = family
    with pytest.raises(ValueError, match="no rule is supplied for the hook 'weight' on Trunk"):
        own.supply(trunk)
    with pytest.raises(ValueError, match=r"unknown hook 'wieght'\. Did you mean 'weight'"):
        own.supply(trunk, wieght=twice)
    with pytest.raises(ValueError, match="'weight' needs the decorator @rule"):
        own.supply(trunk, weight=lambda crate: 1)


def test_a_record_of_no_game_gets_no_games_rules(family):
    own, crate, trunk, weight = family
    own.supply(trunk, weight=twice)
    with pytest.raises(ValueError, match="no rule is supplied for the hook 'weight' on the record Crate"):
        Kernel(lambda crates: weight(crates[0]), label="a test", jit=False).run(np.zeros(1, crate.dtype))


def test_two_games_whose_records_cannot_be_told_apart_are_refused(family):
    own, _, trunk, _ = family

    class Locker(trunk):
        pass

    own.supply(trunk, weight=twice)
    with pytest.raises(ValueError, match="Locker have the same fields and differ in the hook 'weight'"):
        own.supply(Locker, weight=worth_with_gems)
