import pytest

import moondeck
from tests.digests import digests
from tests.generated import digests_path, golden_path, layouts, playthrough


@pytest.mark.parametrize("name", moondeck.names())
def test_the_game_plays_as_recorded(name):
    """A difference means that rules, fields or action numbers changed. If that is meant, run `make generated`."""
    assert playthrough(name) == golden_path(name).read_text()


@pytest.mark.parametrize("name", moondeck.names())
def test_whole_games_show_and_pay_what_they_did(name):
    """A change to a heuristic moves every line, and one to the wording only `moves`, `texts` or `sentences`."""
    assert digests(name) == digests_path(name).read_text()


def test_fields_keep_their_names_places_and_shapes():
    """Stored policies and `decode` rely on these, so a change needs a new version of the id."""
    assert layouts() == golden_path("layouts").read_text()
