"""The example game, by its page's commands. The contract suite also runs on it."""

import json
import shlex
import subprocess
import sys
import types

import gymnasium
import pettingzoo
import pytest

import moondeck
import moondeck_agents
from moondeck.engine.spec import SPECS
from moondeck.games import CATALOG
from tests.generated import ROOT
from tests.test_docs import blocks


def test_the_pages_commands_play_it_and_train_past_its_heuristic(tmp_path):
    commands = [shlex.split(line)[1:] for line in blocks(ROOT / "docs" / "new-game.md", "sh")[0].splitlines()]
    commands[-1] = [*commands[-1][:-1], "--json", "result.json"]  # in place of search, which takes a while
    printed = [
        subprocess.run(
            [sys.executable, ROOT / script, *words], cwd=tmp_path, input="open\n", capture_output=True, text=True
        )
        for script, *words in commands
    ]
    assert [each.returncode for each in printed] == [0, 0, 0] and "The crate" in printed[0].stdout
    trained, heuristic = json.loads((tmp_path / "result.json").read_text())["results"]
    assert trained["ci95"][0] > heuristic["ci95"][1]


def test_a_leak_loses_the_dive_and_eight_parts_at_home_win(with_salvage):
    state = moondeck.load("salvage").new_state(1)
    state.record["crates"] = [3, 0, 3, 2, 3, 0, 0, 1, 1, 1, 2, 2]
    for move in ("open", "open", "open", "open", "pass", "open"):
        state.apply(move)
    assert (state.to_dict()["home"], state.is_terminal) == (5, False)
    state.apply("pass")
    assert state.returns() == [1] and state.events(0)[-2:] == ["You bring 3 home.", "The ship is repaired."]


@pytest.fixture
def changed(monkeypatch):
    """Runs the example's source under another name, with one change, and plays a game of it."""

    def play(old, new):
        source = (ROOT / "examples" / "new_game" / "salvage.py").read_text()
        assert old in source
        monkeypatch.setitem(sys.modules, "mine", module := types.ModuleType("mine"))
        exec(source.replace(old, new).replace("salvage", "mine").replace("Salvage", "Mine"), vars(module))
        game = moondeck.load("mine", jit=False)
        moondeck_agents.evaluate("heuristic", game, episodes=5)

    monkeypatch.setattr(gymnasium, "register", lambda *args, **named: None)
    monkeypatch.setattr(pettingzoo, "register", lambda *args, **named: None)
    yield play
    CATALOG.pop("mine", None)
    SPECS.pop("mine", None)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("action: int) -> None", "action) -> None", "apply needs an annotation for 'action'"),
        ("action: int) -> None", "action: int)", "apply needs an annotation for 'return'"),
        ("    core: Core\n", "", "State needs the field 'core'"),
        ("    events: Annotated[Array[Event], 1]\n", "", "State needs the field 'events'"),
        ("    limits: Limits", "    spare: I8", "Tables needs the field 'limits'"),
        ("@rule\ndef progress", "def progress", "progress needs the decorator @rule"),
        ("@rule\ndef choose", "def choose", "choose needs the decorator @rule"),
        ("def choose", "def heuristic", "needs a rule `choose`"),
        ('2, "pass or open, one-hot"]', "2]", "MoveFeatures.kind needs its meaning"),
        ('Annotated[F32, "it brings the last parts home"]', "F32", "MoveFeatures.wins needs its meaning"),
        ("= FIRST_ENDING, FIRST_ENDING + 1", "= 0, 1", "numbered from FIRST_ENDING"),
        ("players=1", "players=2", "its Entry needs apis="),
    ],
)
def test_a_newcomers_mistake_is_named(changed, old, new, message):
    with pytest.raises(ValueError, match=message):
        changed(old, new)
