"""The observation, the move features and the heuristic, on positions small enough to work out by eye."""

import re

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.games.solitaire.content import NAMES
from tests.play import walk
from tests.solitaire.test_rules import EASY


def named(by_card):
    return {NAMES[card]: float(by_card[card]) for card in np.flatnonzero(by_card)}


def seen(table):
    return table.game.decode(table.state.observation(0))


def entries(names, numbers, field):
    """The entries of a field that are not 0, by the rest of their names."""
    pairs = zip(names, numbers.tolist(), strict=True)
    return {name.removeprefix(field): x for name, x in pairs if x and re.match(rf"{field}\b", name)}


def observed(table, field):
    return entries(table.game.observation_names, table.state.observation(0), field)


def feature(table, move, field):
    row = [table.state.action_name(action) for action in table.state.legal_actions()].index(move)
    return entries(table.game.feature_names, table.state.action_features()[row], field)


def test_every_number_has_a_name_of_its_own():
    game = moondeck.load("solitaire", jit=False)
    for names in (game.observation_names, game.feature_names, game.global_state_names):
        assert len(set(names)) == len(names)
    assert {"runs[0][10H]", "end_ranks[K]", "colonies[S]"} <= set(game.observation_names)


def test_the_observation_shows_where_each_seen_card_is(table):
    table.arrange("KD 2C 9H | 5S 4H", "", "QS | 6D", "KC", fleet="3C 7S", built="2S AD")
    parts = seen(table)
    assert [set(named(run)) for run in parts["runs"]] == [{"5S", "4H"}, set(), {"6D"}, {"KC"}]
    assert (named(parts["regions"]), named(parts["fleet"])) == ({"KD": 0.25, "QS": 0.75}, {"3C": 1, "7S": 1})
    assert parts["buried"].tolist() == [0.75, 0, 0.25, 0]
    assert observed(table, "depths") == dict.fromkeys([".empty", ".buried[0]", ".buried[1]", ".buried[3]"], 0.25)
    assert observed(table, "colonies") == pytest.approx({"[S]": 2 / 13, "[D]": 1 / 13})
    # 5S fits on 6D. Of the unseen 2C and 9H, neither has a place. The empty column would take KD.
    in_reach = [".blockers[column]", ".blockers[either]", ".regions[column]", ".regions[either]"]
    assert observed(table, "reach") == dict.fromkeys(in_reach, 0.25)


def test_the_observation_remembers_the_order_of_the_fleet(table):
    table.deal(EASY + " 9C 7H KD", fleet="draw")
    table.play("draw", "draw", "draw", "back")
    assert named(seen(table)["fleet"]) == {"9C": 1 / 32, "7H": 2 / 32, "KD": 3 / 32}
    assert observed(table, "piles") == {"[fleet_or_discards]": 1, "[discards]": 2 / 32, "[never_drawn]": 29 / 32}


def test_idle_counts_moves_since_the_last_progress(table):
    table.arrange("9S 8H", "9C", "KH", "KD", fleet="AS AH")
    table.play("8H to column 2", "8H to column 1", "8H to column 2")
    assert seen(table)["idle"] == pytest.approx(0.3)
    table.play("AS to colony")
    assert seen(table)["idle"] == 0


def test_features_tell_a_chain_down_to_a_blocker(table):
    table.arrange("KD 2C | 6C", "10C", "QH", "KS", fleet="9H 8S 7D JS")
    chain = feature(table, "9H to column 2", "column_chain")
    assert chain == pytest.approx({".to_blocker": 1, ".nearness": 1 / 3, ".buried": 2 / 4})
    assert feature(table, "JS to column 3", "column_chain") == {}


def test_features_tell_a_chain_up_to_a_blocker_and_what_a_move_uncovers(table):
    table.arrange("KD 2C | 3S", "QC | 9H", "10S", "KS", fleet="AS 2S")
    assert feature(table, "AS to colony", "colony_chain") == {".to_blocker": 1, ".nearness": 1 / 2, ".buried": 2 / 4}
    assert feature(table, "9H to column 3", "effect") == {"[clears_region]": 1}


def test_features_tell_when_a_move_takes_a_blockers_place(table):
    table.arrange("KD | 7H", "8S", "KC", "KS", fleet="7D")
    assert feature(table, "7D to column 2", "reach_lost")["[blockers]"] == 0.5
    assert feature(table, "7D to column 2", "twin") == {"[blocker]": 1}


@pytest.mark.parametrize(
    ("columns", "fleet", "move"),
    [
        (["KD | 7H", "8S", "KC", "KS"], "7D QH AS", "AS to colony"),
        (["KD | 7H", "8S", "KC", "KS"], "7D QH", "7H to column 2"),
        (["KD | 6C", "8S", "KC", "KS"], "7D QH", "7D to column 2"),
        (["2D | KC", "9H", "10S", "KS"], "QH", "9H to column 3"),
    ],
)
def test_the_heuristic_makes_the_move_that_a_player_would(table, columns, fleet, move):
    table.arrange(*columns, fleet=fleet)
    assert table.state.action_name(moondeck_agents.load("heuristic", table.game).act(table.state)) == move


@pytest.mark.parametrize("fleet", ["open", "draw"])
def test_no_face_down_card_is_ever_named(fleet):
    for seed in range(10):
        for state in walk(moondeck.load("solitaire", fleet=fleet, max_steps=60), seed):
            words = set(re.findall(r"\w+", " ".join([state.text(0), *state.events(0)])))
            whole = state.to_dict()
            assert not words & {card for column in whole["columns"] for card in column["terrain"]}
            assert fleet == "open" or state.history or not words & set(whole["fleet"])
