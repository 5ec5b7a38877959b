"""The example game, by its page's commands. The contract suite also runs on it."""

import json
import shlex
import subprocess
import sys

import moondeck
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
