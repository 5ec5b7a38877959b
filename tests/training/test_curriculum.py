from pathlib import Path

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.engine.records import view
from moondeck_agents.networks.tensor_file import read_tensors
from moondeck_agents.training.configs import read_config
from moondeck_agents.training.run import build_learner
from moondeck_agents.training.settings import Settings
from tests.training.tools import stop_at, train, weights

EASY_CAMPAIGN = {"campaign": ["1a", "1a", "1a"], "reward": "shaped"}


def learner_with(game, **settings):
    return build_learner(Settings(game=game, steps=1, num_envs=64, rollout_steps=8, threads=1, **settings))


def missions_of(vector):
    engine = vector.engine
    return np.array([engine.spec.scenario(s, engine.narrator, 0).mission[1] for s in view(vector.arrays.states)])


def test_its_share_of_the_games_goes_to_the_mission_whose_return_moves():
    learner = learner_with("luna", curriculum=0.6, options={"mission": {"1-1": 2, "1-2": 1, "2-1": 1, "2-2": 0}})
    [games], everyone = learner.games, np.arange(64)
    assert games.curriculum.weights() == pytest.approx({"1-1": 0.5, "1-2": 0.25, "2-1": 0.25})
    missions = missions_of(learner.vector)
    for number in range(40):
        games.curriculum.stepped(np.where(missions == "1-2", number / 40, missions == "1-1"), everyone)
        games.curriculum.dealt(everyone)
    assert games.curriculum.weights() == pytest.approx({"1-1": 0.2, "1-2": 0.7, "2-1": 0.1}, abs=1e-5)
    games.follow_curriculum()
    dealt = np.concatenate([(games.deal(seed), missions_of(learner.vector))[1] for seed in range(8)])
    assert (dealt == "1-2").mean() == pytest.approx(0.7, abs=0.06) and "2-2" not in dealt


def test_weights_from_the_user_are_kept_as_they_are(cli):
    config, given = read_config("luna"), {"mission": {"1-2": 3, "1-3": 1}}
    assert config.overridden({"options": {"mission": ["1-2", "1-3"]}}).curriculum == config.curriculum > 0
    assert config.overridden({"options": given}).curriculum == 0
    assert config.overridden({"options": given, "curriculum": 0.3}).curriculum == 0.3
    learner = learner_with("luna", curriculum=1, options={"mission": "all"})
    learner.set_weights({"character": {"Ranger": 1}})
    learner.play()
    assert len(learner.vector.weights["mission"]) == 16 and list(learner.weights) == ["character"]
    learner.set_weights(given)
    learner.play()
    assert learner.vector.weights == learner.weights == given | {"character": {"Ranger": 1}}


@pytest.mark.parametrize("players", [1, 2])
def test_campaigns_start_at_missions_that_were_reached_with_new_luck_and_do_not_count(players):
    learner = learner_with("long-cold", restart_share=0.5, options=EASY_CAMPAIGN | {"players": players})
    [games], expert = learner.games, moondeck_agents.load("heuristic", learner.game)
    states, reached, restarts, whole = learner.vector.arrays.states, set(), [], 0
    for _ in range(900):
        movers, counted = games.turn(64), ~games.curriculum.restarted
        ended = games.step(movers, expert.act_many(movers.views), None).ended
        reached |= set(states["stage"][~ended].tolist())
        whole += np.count_nonzero(ended & counted)
        for i in np.flatnonzero(ended):
            assert (states["stage"][i] > 0) == games.curriculum.restarted[i] and states["stage"][i] in {0, *reached}
            restarts.append(states[i : i + 1].tobytes() if states["stage"][i] else None)
    placed = [each for each in restarts if each]
    assert reached >= {0, 1, 2} and 0.3 < len(placed) / len(restarts) < 0.6 and len(set(placed)) == len(placed)
    assert learner.tally["games"] == whole < len(restarts)


def test_a_run_with_both_resumes_as_if_unbroken_and_is_validated_on_whole_games(cli):
    options = {"mission": ["long-cold", "1a", "1b"], "reward": "shaped"}
    settings = {"options": options, "start_from": "pretrained", "curriculum": 0.5, "restart_share": 0.9}
    settings |= {"rollout_steps": 100, "minibatch": 400, "steps": 8000, "learning_rate": 1e-5}
    settings |= {"eval_every": 8000, "eval_episodes": 12}
    whole = train("long-cold-pretrained", "whole", **settings)
    train("long-cold-pretrained", "cut", callback=stop_at(4800), **settings)
    assert any(name.endswith(" 1") for name in read_tensors(Path("cut/checkpoint.safetensors"))[0])  # a second mission
    moondeck_agents.train("cut", resume=True, quiet=True)
    assert weights("cut") == weights("whole")
    assert whole.game.options == moondeck.load("long-cold", **options).options
    assert whole.metrics[-1]["eval_win_rate_in_long-cold"] < 0.5
