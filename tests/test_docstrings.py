"""Every public name says what it is, names its arguments, and has an example that runs."""

import doctest
import inspect
import re
import typing
import warnings
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck import authoring, pictures
from moondeck.authoring import I8, Array, Core, Event, Moves, Record
from moondeck.engine.records import view
from tests.promises.listing import MODULES

NAMES = {
    f"{module.__name__}.{name}": thing
    for module in MODULES
    for name in module.__all__
    if (inspect.isfunction(thing := getattr(module, name)) or inspect.isclass(thing))
}
EXAMPLE_ELSEWHERE = {"moondeck.authoring.GameSpec": "examples/new_game/salvage/game.py"}


class Sample(Record):
    core: Core
    deck: Annotated[Array[I8], 6]
    events: Annotated[Array[Event], 2]


def members(thing):
    own = vars(thing).items() if inspect.isclass(thing) else ()
    fields = getattr(thing, "__dataclass_fields__", ())
    kinds = (type(members), property, cached_property)
    return {
        k: each for k, each in own if isinstance(each, kinds) and not k.startswith(("_", "model_")) and k not in fields
    }


def arguments(thing):
    """Those that a user passes: the engine builds some classes itself."""
    if inspect.isclass(thing) and not issubclass(thing, tuple) and thing not in (authoring.GameSpec, pictures.Scene):
        return []
    if not callable(thing):
        return []
    return [name for name in inspect.signature(thing).parameters if name not in ("self", "name", "entry_point")]


@pytest.mark.parametrize("name", NAMES)
def test_it_is_described_with_its_arguments_and_an_example(name):
    thing = NAMES[name]
    whole = thing.__doc__ or ""
    assert ">>> " in whole or EXAMPLE_ELSEWHERE[name] in whole
    for key, each in {"": thing, **members(thing)}.items():
        assert each.__doc__, key
        for argument in arguments(each):
            assert re.search(rf"`{argument}`|^ +(\w+, )*{argument}(, \w+)*:", each.__doc__, re.MULTILINE), (
                key,
                argument,
            )
        assert not key or ">>> " in each.__doc__ or re.search(rf"(>>>|\.\.\.) .*\b{key}\b", whole), key


@pytest.mark.parametrize("name", NAMES)
def test_its_examples_run(name, tmp_path, monkeypatch):
    """Each may use the public names, a solitaire `game` and `state`, and `s`, `moves`, `scene` and `box`."""
    monkeypatch.chdir(tmp_path)
    for each in (thing := NAMES[name], *members(thing).values()):
        game = moondeck.load("solitaire")
        scope = {key: getattr(module, key) for module in (authoring, pictures) for key in module.__all__}
        scope |= {"moondeck": moondeck, "moondeck_agents": moondeck_agents, "warnings": warnings, "IntEnum": IntEnum}
        scope |= {"Annotated": Annotated, "Literal": typing.Literal, "Path": Path, "game": game, "__name__": __name__}
        scope |= {key: view(np.zeros(1, record.dtype))[0] for key, record in (("s", Sample), ("moves", Moves))}
        scope |= {"state": game.new_state(1), "scene": pictures.Scene(), "box": pictures.Box(20, 20, 200, 200)}
        examples = doctest.DocTestParser().get_doctest(each.__doc__, scope, name, None, 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.IGNORE_EXCEPTION_DETAIL)
        with warnings.catch_warnings():
            assert not runner.run(examples, clear_globs=False).failed
        if scope["scene"].pieces:
            assert moondeck.pictures.svg.as_svg(scope["scene"])
