import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import moondeck
from moondeck_agents import Views, compare, evaluate, load, single_agent
from moondeck_agents.agents.rollouts import Rollouts
from tests.play import effort, mid_game, walk

GAME = moondeck.load("solitaire")


def test_a_small_budget_already_beats_the_policy_alone():
    found = compare([f"search:policy=heuristic,rollouts={budget}" for budget in (24, 0)] + ["heuristic"], GAME, 300)
    assert found.results[0].wins > found.results[1].wins == found.results[2].wins


@pytest.mark.skipif(effort(True, False), reason="for `make test-thorough`: it takes half a minute")
def test_more_budget_plays_better():
    none, some, more = (f"search:policy=heuristic,rollouts={budget}" for budget in (0, 24, 400))
    found = compare([more, some, none, "heuristic"], GAME, 300)
    wins = [result.wins for result in found.results]
    assert wins[0] > wins[1] > wins[2] == wins[3] and found.differences[2]["ci95"][0] > 0


def test_it_finds_the_hole_in_its_own_policy(with_mole):
    """The heuristic's mole shirks, and so is accused by all. One that works escapes three random accusations."""
    result = evaluate("search", moondeck.load("mole"), 400)
    assert result.by_role["mole"]["ci95"][0] < (2 / 3) ** 3 < result.by_role["mole"]["ci95"][1]


@pytest.mark.parametrize("budget", [0, 7, 16, 100, 1500])
def test_it_keeps_to_its_budget(monkeypatch, budget):
    spent, values = [], Rollouts.values

    def counted(self, roots, requests):
        spent[-1] += sum(len(actions) * len(seeds) for _, actions, seeds in requests)
        return values(self, roots, requests)

    monkeypatch.setattr(Rollouts, "values", counted)
    agent = load(f"search:policy=heuristic,rollouts={budget}", GAME)
    for state in (GAME.new_state(seed) for seed in range(24)):
        spent.append(0)
        assert agent.act(state) in state.legal_actions()
    assert max(spent) <= budget and (budget < 100 or max(spent) > budget / 4)  # more than a first round


def search_of(monkeypatch, odds, worth, budget):
    """The place of the move chosen, and each round's roll-outs for each move, where the policy has these odds."""
    state = GAME.new_state(0)
    legal, rounds, agent = state.legal_actions(), [], load(f"search:rollouts={budget}", GAME)

    def values(self, views, requests):
        [(_, actions, seeds)] = requests
        rounds.append(len(seeds))
        return [np.array([worth(legal.index(action), len(seeds)) for action in actions])]

    monkeypatch.setattr(Rollouts, "values", values)
    monkeypatch.setattr(agent.guide, "scores", lambda views: np.log(odds + [1e-9] * (len(legal) - len(odds))))
    return legal.index(agent.act(state)), rounds


def test_one_short_round_finds_a_win_that_the_policy_all_but_rules_out(monkeypatch):
    found = search_of(monkeypatch, [1, 0.1, 0.01, 0.001], lambda move, count: np.full(count, float(move == 3)), 200)
    assert found == (3, [8])


def test_rounds_double_while_two_moves_stay_level(monkeypatch):
    def level(move, count):
        return (np.arange(count) + move) % 2.0

    assert search_of(monkeypatch, [1, 1], level, 256)[1] == [8, 8, 16, 32, 64]


@pytest.mark.parametrize(("name", "reward"), [("pretrained", "win"), ("pretrained-v1", "shaped")])
def test_a_roll_out_is_worth_what_the_policy_then_earns(name, reward):
    trained_on, state = moondeck.load("solitaire", reward=reward), GAME.new_state(3)
    for depth in (0, 2, None):
        agent, action = load(f"search:policy={name},depth={depth}", GAME), state.legal_actions()[0]
        policy, determinization = agent.guide.policy, trained_on.new_state(3).resample(0, seed=9)
        expected, discount, move, choices = 0, 1, action, 0
        while True:
            determinization.apply(move)
            expected, discount = expected + discount * determinization._reward[0], discount * policy.config.gamma
            if determinization.is_terminal:
                break
            if len(determinization.legal_actions()) > 1 and (choices := choices + 1) - 1 == depth:
                expected += discount * policy.value(Views.of(determinization))[0]
                break
            move = agent.guide.act(determinization)
        [found] = agent._rollouts.values(Views.of(state), [(0, np.array([action]), np.array([9]))])
        assert found.item() == pytest.approx(expected, rel=0.03)


def test_determinizations_follow_what_the_policy_believes_of_the_roles():
    game = moondeck.load("alien")
    agent, alien = load("search", game), game.role_names.index("alien")
    for state in walk(game, 2, load("heuristic", game)):
        beliefs = None if state.is_terminal else agent.guide.beliefs(state)[:, alien]
        uniform = beliefs is not None and {state.resample(state.player, k).roles().index(alien) for k in range(20)}
        if uniform and len(uniform) > 2 and beliefs.max() > 0.8:
            seeds = agent._rollouts.determinizations(Views.of(state), 0, 100, np.random.default_rng(0))
            assert np.mean(agent._rollouts.roles(state.record, seeds)[:, beliefs.argmax()] == alien) > 0.7
            return
    pytest.fail("no seat ever had a strong suspicion")


@pytest.mark.parametrize(
    "options", ["", "opponents=policy", "opponents=pretrained", "opponents=random", "depth=none", "policy=heuristic"]
)
@pytest.mark.parametrize("players", [4, 5])
def test_it_plays_at_any_table(players, options):
    game = moondeck.load("alien", players=players, max_steps=60)
    assert evaluate(f"search:rollouts=16,{options}", game, 2).mean_length == 60


def test_a_copy_plays_on_alike_and_it_can_be_an_opponent(with_mole):
    agent, states = load("search:rollouts=32", GAME, seed=1), [mid_game(GAME, seed, 2) for seed in range(8)]
    copies = (copy.deepcopy(agent), pickle.loads(pickle.dumps(agent)), agent)
    assert len({tuple(each.act(state) for state in states) for each in copies}) == 1
    batch = GAME.batch(4, seed=1)
    batch.step(agent.act_batch(batch))
    env = single_agent(moondeck.load("mole"), opponents="search:rollouts=16")
    np.testing.assert_equal(env.reset(seed=3), env.reset(seed=3))


def test_its_policy_may_be_a_run_whatever_the_folders_name(cli):
    cli("train", "solitaire-flat", "--steps", 1, "--num-envs", 4, "--out", "a,b")
    assert "a,b" in cli("evaluate", "solitaire", "--agents", "Search: Policy=a,b, ROLLOUTS = 1e1,", "--episodes", 1)
    Path("search.py").write_text("from examples.my_agent import Digger")
    assert "search:Digger" in cli("evaluate", "solitaire", "--agents", "search:Digger", "--episodes", 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("rolouts=5", "Did you mean 'rollouts'"),
        ("rollouts", "takes options as in"),
        ("200", "takes options as in"),
        ("rollouts=-1", "from 0 to 1,000,000"),
        ("rollouts=1e12", "from 0 to 1,000,000"),
        ("rollouts=many", "not 'many'"),
        ("rollouts=1,Rollouts=2", "given twice"),
        ("policy=heurstic", "Did you mean 'heuristic'"),
        ("policy=search", "cannot use the policy"),
        ("opponents=polcy", "Did you mean 'policy'"),
        ("opponents=search:rollouts", "cannot use the opponents"),
        ("policy=examples.my_agent:Digger", "needs a method act_many"),
    ],
)
def test_bad_options_are_refused_by_name(options, message):
    with pytest.raises(ValueError, match=message):
        load(f"search:{options}", GAME)
