"""Regret, and how a game's measures reach results and reports. tests/alien has what Hidden Alien's mean."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck_agents.evaluation.intervals import mean_over_games, share_over_games, wilson_interval
from tests.fixtures import fixtures_of
from tests.language import Scripted
from tests.play import mid_game


def test_a_model_that_plays_the_heuristics_moves_has_less_regret_than_random_play():
    game = moondeck.load("luna")
    found = moondeck_agents.compare({"model": Scripted(game), "random": "random"}, game, 5, regret=True)
    model, chance = (result.regret for result in found.results)
    assert model["mean"] < chance["mean"] and model["agreement"] > chance["agreement"]
    assert model["moves"] == len(model["by_move"]) == found.results[0].usage["understood"]
    assert all(move["regret"] == 0 for move in chance["by_move"] if move["played"] == move["search"])
    assert chance["mean"] == pytest.approx(np.mean([move["regret"] for move in chance["by_move"]]))


@pytest.mark.parametrize("name", ["solitaire", "alien"])
def test_regret_owes_nothing_to_what_the_seat_has_not_seen_nor_to_other_positions(name):
    game = moondeck.load(name)
    search, state, other = moondeck_agents.load("search:rollouts=16", game), mid_game(game), mid_game(game, 2)
    fixtures_of(name).scramble(scrambled := state.clone(), state.player, random.Random(1))
    scrambled._relist()
    legal = state.legal_actions()
    alone = [search.regrets([state], [action])[0] for action in legal[:3]]
    together = search.regrets([other, *[scrambled] * len(alone)], [other.legal_actions()[0], *legal[:3]], threads=2)
    assert state.to_dict() != scrambled.to_dict() and any(regret for _, regret in alone)
    assert [best for best, _ in together[1:]] == [best for best, _ in alone]
    assert [regret for _, regret in together[1:]] == pytest.approx([regret for _, regret in alone], abs=1e-4)


def test_both_go_into_the_json_and_the_report_and_name_the_moves_of_the_replays(cli):
    words = "--episodes", 12, "--role", "alien", "--json", "r.json", "--report", "r.html", "--replays", "games"
    printed = cli("evaluate", "alien", "--agents", "random", "--option", "max_steps=70", "--regret", 1, *words)
    [result] = json.loads(Path("r.json").read_text())["results"]
    replays = [json.loads(path.read_text()) for path in sorted(Path("games").glob("*/*.json"))]

    def name_of(number, move):
        state = moondeck.load("alien").replay(replays[number]["seed"], replays[number]["actions"][: move - 1])
        assert state.player == replays[number]["seat"]
        return state.action_name(replays[number]["actions"][move - 1])

    measures, by_move = result["measures"], result["regret"]["by_move"]
    vouches = [
        name_of(k, move)
        for k, each in enumerate(measures["by_game"])
        for move in each["moves"].get("vouches_right", [])
    ]
    assert len(vouches) == measures["by_role"]["alien"]["vouches_right"]["count"] > 0
    assert all(name.startswith("vouch") for name in vouches) and measures["by_role"]["good"]["lies"]["share"] is None
    assert by_move and all(move["game"] == 0 and name_of(0, move["move"]) == move["played"] for move in by_move)
    for words in ("Regret against search", "accusations right"):
        assert words in printed and words in Path("r.html").read_text()


def test_measures_are_the_same_from_either_runner_and_change_no_result():
    game = moondeck.load("alien")
    policy = moondeck_agents.from_policy(lambda _, mask: mask.nonzero()[0][-1], game)
    batched = moondeck_agents.from_policy(
        lambda _, masks: masks.shape[1] - 1 - masks[:, ::-1].argmax(1), game, batched=True
    )
    one, many = (
        moondeck_agents.evaluate(each, game, 6, team=True, measures=4, batch_size=4) for each in (policy, batched)
    )
    assert one.measures == many.measures and [len(each["seats"]) for each in one.measures["by_game"]].count(3)
    assert (plain := moondeck_agents.evaluate(batched, game, 6, team=True)).stats == many.stats and not plain.measures


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("luna --measures", "luna has no measures"),
        ("--regret luna --episodes 0", "--episodes"),
        ("luna --regret -1", "regret"),
    ],
)
def test_bad_input_is_named(cli, words, cause):
    assert cause in cli("evaluate", *words.split(), status=2)


def test_intervals_count_games_and_not_moves():
    alike = share_over_games(np.array([20] * 5 + [0] * 5), np.full(10, 20))  # ten coins, each told twenty times
    assert alike["share"] == 0.5 and alike["ci95"] == pytest.approx(wilson_interval(4.5, 9))
    assert share_over_games(np.zeros(10), np.full(10, 20))["ci95"] == wilson_interval(0, 10)
    # Student's interval of the games' means 1, 2 and 3, with t = 4.303.
    assert mean_over_games(np.array([10, 20, 30]), np.full(3, 10))["ci95"] == pytest.approx([-0.484, 4.484], abs=1e-3)
    assert mean_over_games(np.array([3.0]), np.array([2])) == {"mean": 1.5, "ci95": None}
