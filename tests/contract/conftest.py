"""Every registered game passes this folder's tests, under its default options and those in its fixtures."""

import gymnasium
import pettingzoo
import pytest

import moondeck
from tests.fixtures import fixtures_of
from tests.play import effort
from tests.registering import registered


def _cases(names, variants=slice(None)):
    return [
        pytest.param((name, options), id="-".join([name, *map(str, options.values())]))
        for name in names
        for options in [{}, *fixtures_of(name).VARIANTS[variants]]
    ]


SOLO = [name for name in moondeck.names() if moondeck.load(name).num_players == 1]
SEVERAL = [name for name in moondeck.names() if name not in SOLO or moondeck.load(name).engine.spec.seats_several]


@pytest.fixture(params=_cases([*moondeck.names(), "duel", "salvage"]))
def game(request, with_duel, with_salvage):
    name, options = request.param
    return moondeck.load(name, **options)


@pytest.fixture(params=[*moondeck.names(), "duel"])
def plain_game(request, with_duel):
    """Under its default options alone."""
    return moondeck.load(request.param)


@pytest.fixture(params=_cases(moondeck.names()))
def shipped_game(request):
    name, options = request.param
    return moondeck.load(name, **options)


@pytest.fixture(params=SOLO)
def solo(request):
    return moondeck.load(request.param)


@pytest.fixture
def make(solo):
    return lambda **options: gymnasium.make(solo.id, **options)


@pytest.fixture
def variant(game):
    return lambda **changes: moondeck.load(game.name, **game.options | changes)


@pytest.fixture
def with_test_games(with_duel):
    """Registers duel and trio, each with a heuristic."""
    with registered("duel", "tests.any_heuristic:DUEL"), registered("trio", "tests.any_heuristic:TRIO"):
        yield


@pytest.fixture(params=_cases([*SEVERAL, "duel", "trio"], effort(slice(1), slice(None))))
def several(request, with_test_games):
    """A game of several players."""
    name, options = request.param
    game = moondeck.load(name, **options)
    if game.num_players == 1:
        pytest.skip("these options make it a solo game")
    return game


@pytest.fixture
def several_with(several):
    return lambda **changes: moondeck.load(several.name, **several.options | changes)


@pytest.fixture
def zoo(several):
    return lambda kind, **changes: pettingzoo.make(kind, several.id, **several.options | changes)
