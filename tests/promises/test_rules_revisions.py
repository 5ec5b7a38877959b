"""A stored replay plays to its recorded end, though a rule that it passes through has since been corrected.

The first release wrote the replays in `rules-0`, and `expected.json` holds how they ended then. None is ever edited.
"""

import json
import pickle
from pathlib import Path

import pytest

import moondeck
import moondeck_agents
from moondeck_agents.evaluation.replays import SavedGame, read_replay

FOLDER = Path(__file__).with_name("rules-0")
ENDS = json.loads((FOLDER / "expected.json").read_text())
each_replay = pytest.mark.parametrize("name", ENDS)


def course(game, stored):
    """What was legal at each move, and the end; or the refusal that cuts it short."""
    state, legal = game.new_state(stored["seed"]), []
    for action in stored["actions"]:
        legal.append(state.legal_actions())
        if action not in legal[-1]:
            return legal
        state.apply(action)
    return legal, state.end_reason, state.returns()


@each_replay
def test_it_ends_as_it_did(cli, name):
    saved = read_replay(FOLDER / name)
    final = pickle.loads(pickle.dumps(saved.state_after(len(saved.actions))))
    assert [saved.game.end_reasons[final.end_reason], final.returns(), len(final.history)] == ENDS[name]
    assert saved.game.rules_revision == 0 and "stops before" not in cli("replay", FOLDER / name)


@each_replay
def test_it_would_go_otherwise_under_the_present_rules(name):
    stored = json.loads((FOLDER / name).read_text())
    if "won-at-set-up" in name:
        with pytest.raises(ValueError, match="won at set-up"):
            moondeck.load(stored["id"], **stored["options"])
    else:
        now = moondeck.load(stored["id"], **stored["options"])
        assert course(now, stored) != course(read_replay(FOLDER / name).game, stored)


def test_a_new_replay_records_its_revision_and_a_newer_one_is_refused(tmp_path):
    game, path = moondeck.load("alien"), tmp_path / "game.json"
    path.write_text(text := SavedGame(game, 1, {}, []).file_text())
    assert read_replay(path).game.rules_revision == json.loads(text)["rules_revision"] == game.rules_revision > 0
    path.write_text(json.dumps(json.loads(text) | {"rules_revision": game.rules_revision + 1}))
    with pytest.raises(ValueError, match="upgrade Moondeck"):
        read_replay(path)


def test_an_old_rule_is_no_option_and_never_mixes_with_the_present_ones():
    with pytest.raises(ValueError, match="unknown option 'rules_revision'"):
        moondeck.load("alien", rules_revision=0)
    saved = read_replay(FOLDER / "alien-karma.json")
    state = saved.state_after(15)
    with pytest.raises(ValueError, match="revision 0 of the rules"):
        moondeck.load("alien").batch(1).set_state(0, state)
    search = moondeck_agents.load("search:rollouts=8", saved.game)
    assert search.act(state) in state.legal_actions() and search._rollouts.engine.revision == 0
