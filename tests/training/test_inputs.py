"""Choosing the fields that a network reads."""

import pytest

import moondeck
import moondeck_agents
from tests.training.tools import TINY, train


def test_inputs_can_be_listed_with_commas(cli):
    cli("train", "solitaire", "--steps", 128, *TINY, "--inputs", "piles,colonies", "kings", "--out", "run")
    assert moondeck_agents.load("run", moondeck.load("solitaire")).fields == ("piles", "colonies", "kings")


def test_fields_are_not_dropped_without_a_word(tmp_path):
    for game, options in [("solitaire", {"fields": ["piles"]}), (moondeck.load("solitaire", fields=["piles"]), {})]:
        with pytest.raises(ValueError, match="in the setting 'inputs'"):
            train(game, tmp_path / "run", options=options)
    assert not (tmp_path / "run").exists()
