import pytest

import moondeck
from tests.generated import golden_path, playthrough


@pytest.mark.parametrize("name", moondeck.names())
def test_the_game_plays_as_recorded(name):
    """A difference means that rules, fields or action numbers changed. If that is meant, run `make generated`."""
    assert playthrough(name) == golden_path(name).read_text()
