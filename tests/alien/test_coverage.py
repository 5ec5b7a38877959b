"""Every card in the data has a test: one named after it, or a row of a table that starts with its name."""

import re
from importlib import import_module

import pytest

from moondeck.games.alien.content.catalog import Catalog, catalog

HOMES = {
    "characters": "test_characters",
    "teams": "test_teams",
    "powers": "test_powers",
    "items": "test_items",
    "plots": "test_plots",
    "exposure": "test_escape",
    "penalties": "test_penalties",
    "rooms": "test_station",
    "events": "test_events",
    "all_objectives": "test_objectives",
}


def untested(cards, home):
    tests = {name: test for name, test in vars(import_module(f"tests.alien.{home}")).items() if name[:5] == "test_"}
    marks = [mark for test in tests.values() for mark in getattr(test, "pytestmark", ()) if mark.name == "parametrize"]
    rows = [row[0] if isinstance(row, tuple) else row for mark in marks for row in mark.args[1]]
    if home == "test_characters":  # the table of values tests no ability
        rows = []

    def named(card):
        words = "_".join(re.findall("[a-z]+", card.lower()))
        return any(re.match(f"test_(the_|an?_)?{words}_", name) for name in tests)

    return [card for card in cards if card not in rows and not named(card)]


@pytest.mark.parametrize("kind", HOMES)
def test_every_card_has_a_test(kind):
    assert untested(getattr(catalog(), kind), HOMES[kind]) == []


def test_every_kind_of_card_is_checked():
    assert set(Catalog.model_fields) - set(HOMES) == {"objectives"}  # they are among all_objectives


def test_a_new_card_is_noticed():
    assert untested(["Medkit", "Harpoon"], "test_items") == ["Harpoon"]
