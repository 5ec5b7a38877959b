"""Every registered game passes this folder's tests, under its default options and those in its kit."""

import gymnasium
import pytest

import moondeck
from tests.kits import kit_of


def _cases(names):
    return [
        pytest.param((name, options), id="-".join([name, *map(str, options.values())]))
        for name in names
        for options in [{}, *kit_of(name).VARIANTS]
    ]


SOLO = [name for name in moondeck.names() if moondeck.load(name).num_players == 1]


@pytest.fixture(params=_cases([*moondeck.names(), "duel"]))
def game(request, with_duel):
    name, options = request.param
    return moondeck.load(name, **options)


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
