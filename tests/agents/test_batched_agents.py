"""An agent with `act_many`, wherever an agent can go."""

import json
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import moondeck
from moondeck_agents import Match, Views, compare, evaluate, from_policy, load, make_sb3_env, make_vec, single_agent
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.session import Session
from tests.play import mid_game, walk

pytestmark = pytest.mark.usefixtures("with_mole")
COUNTER = f"{__name__}:Counter"
ASKED = []


class Counter:
    """In the mole's game, where a seat decides twice: it remembers whether it has, and insists that the views agree."""

    def __init__(self, game, seed=0):
        self.game, self.decided = game, None

    def act_many(self, views):
        assert threading.current_thread() is threading.main_thread() and len(set(views.slot.tolist())) == len(views)
        self.decided = np.full(views.num_slots, -9) if self.decided is None else self.decided
        self.decided[views.slot[views.is_first]] = 0
        self.check(self.decided[views.slot], self.game.decode(views.observation)["accusing"])
        self.decided[views.slot] += 1
        ASKED.append(len(views))
        return views.choose(np.zeros(views.action_ids.shape))

    def check(self, decided, accusing):
        assert np.array_equal(decided, accusing)

    def act(self, state):
        raise AssertionError("act_many comes first")


class MidGame(Counter):
    """A roll-out's memory starts where the roll-out does."""

    def check(self, decided, accusing):
        assert (decided >= 0).all() and (decided <= accusing).all()


class Wrapped:
    def __init__(self, game, name):
        self.act_many = load(name, game).act_many


class FirstMove:
    def act(self, state):
        return state.legal_actions()[0]


@pytest.fixture
def mole():
    ASKED.clear()
    return moondeck.load("mole")


@pytest.mark.parametrize("name", ["solitaire", "alien"])
def test_a_policy_scores_the_same_from_outside_in_any_batch_and_on_any_threads(name):
    game = moondeck.load(name)
    expected = evaluate("pretrained", game, 80, greedy=False)
    assert evaluate("pretrained", game, 80, greedy=False, batch_size=37, threads=3) == expected
    assert evaluate(load("pretrained", game, seed=1, greedy=False), game, 80) != expected
    outside = Wrapped(game, "pretrained")
    outside.act_many.__self__.greedy = False
    assert evaluate(outside, game, 80, batch_size=50, threads=2) == replace(expected, agent="Wrapped", trained_with={})


def test_search_plays_the_same_in_any_batch_and_on_any_threads():
    game = moondeck.load("alien", max_steps=50)
    sizes = [{"batch_size": 1}, {"threads": 2}]
    first, second = (evaluate("search:rollouts=16", game, 10, opponents="pretrained", **each) for each in sizes)
    assert first == second


def test_both_runners_play_the_same_games(cli):
    """The first opponent is never seated, and only makes the evaluation go game by game."""
    Path("slow.py").write_text(f"from {__name__} import FirstMove\nFirst = lambda game, seed: FirstMove()")
    lineup = ["evaluate", "alien", "--agents", "pretrained", "--episodes", 6, "--option", "max_steps=90", "--team"]
    for folder, unseated in (("batched", "random"), ("one-by-one", "slow:First")):
        opponents = [f"alien={unseated}", "heuristic", "random", "pretrained"]
        cli(*lineup, "--role", "alien", "--opponents", *opponents, "--replays", folder)
    games = [[path.read_text() for path in sorted(Path(each).glob("*/*"))] for each in ("batched", "one-by-one")]
    assert games[0] == games[1] and len(games[0]) == 6


def test_it_is_asked_for_all_its_rows_at_once_and_keeps_a_memory_for_each_seat(mole):
    result = evaluate(COUNTER, mole, 700, opponents=COUNTER, batch_size=300, threads=2)
    assert sum(ASKED) == 700 * 8 and max(ASKED) > 200
    assert replace(result, agent="random") == evaluate("random", mole, 700, opponents="random")


def test_one_object_can_play_every_seat_and_one_evaluation_after_another(mole):
    agent = Counter(mole)
    for episodes, opponents in ((3, agent), (40, agent), (2, FirstMove())):
        evaluate(agent, mole, episodes, opponents=opponents)
    assert sum(ASKED) == 43 * 8 + 2 * 2


def test_it_is_an_opponent_in_every_environment_and_for_a_person(mole):
    env, session = single_agent(mole, COUNTER), Session(mole, 1, 2, COUNTER)
    for _ in range(2):
        mask = env.reset()[1]["action_mask"]
        for _ in range(2):
            mask = env.step(mask.argmax())[4]["action_mask"]
        session.move(session.state.legal_actions()[0])
    assert ASKED == [1] * 18 and session.saved().agents == [COUNTER, COUNTER, "a person", COUNTER]
    for envs in (make_vec(mole, 16, opponents=COUNTER), make_sb3_env(mole, 16, opponents=COUNTER)):
        ASKED.clear()
        envs.reset()
        for _ in range(5):
            envs.step(envs.action_masks().argmax(1))
        assert max(ASKED) > 8


def test_a_memory_that_two_matches_would_share_is_refused(mole):
    shared, stateless = MidGame(mole), from_policy(lambda observations, masks: masks.argmax(1), mole, batched=True)
    shared.check = lambda *_: None

    def take_turns(opponent):
        matches = [Match(mole, 4, {"mole": None, "crew": opponent}, seed) for seed in (1, 2)]
        for match in matches * 2:
            match.step(match.views().action_ids[:, 0])

    take_turns(stateless)
    take_turns(COUNTER)
    with pytest.raises(ValueError, match="this MidGame keeps a memory by slot, and another match"):
        take_turns(shared)


def test_a_learner_may_be_its_own_opponent_but_is_not_evaluated_in_mid_game(mole):
    learner = Counter(mole)
    match = Match(mole, 6, [None, learner], seed=1)
    for _ in range(9):
        match.step(learner.act_many(match.views()))
    learner.decided = None
    evaluate(learner, mole, 3)
    with pytest.raises(ValueError, match="this Counter keeps a memory by slot"):
        learner.act_many(match.views())


def test_changing_an_array_of_the_views_changes_no_other(mole):
    match, twin = (Match(mole, 3, seed=1) for _ in range(2))
    views, clean, names = match.views(), twin.views(), ("move_ids", "move_row", "move_features", "slot", "action_ids")
    for name in (*names, "action_mask", "action_features", "observation"):
        assert np.array_equal(getattr(views, name), getattr(clean, name))
        getattr(views, name)[:] = 7
    assert np.array_equal(views.choose(np.zeros(clean.action_ids.shape)), clean.choose(clean.move_ids * 0))
    assert np.array_equal(match.views().observation, clean.observation) and np.array_equal(views.slot, clean.slot)


def test_a_failure_that_comes_of_the_noise_can_be_made_again(mole):
    class Unlucky:
        def act_many(self, views):
            return np.where(views.noise < 0.01, 99, views.action_ids[:, 0])

    [failure] = compare([Unlucky()], mole, 400).failures
    assert Unlucky().act_many(Views.of(mole.replay(failure["seed"], failure["actions"]))).tolist() == [99]


def test_a_search_takes_objects_and_leaves_their_memory_alone(mole):
    mine, name = MidGame(mole), f"{__name__}:MidGame"
    search = load("search:rollouts=16", mole, policy=mine, opponents=mine)
    named = evaluate(f"search:rollouts=16,policy={name},opponents={name}", mole, 12)
    assert evaluate(search, mole, 12) == replace(named, agent="search:rollouts=16 with MidGame, MidGame")
    assert mine.decided is None
    for text, given, message in (
        ("heuristic", mine, "only to a search"),
        ("search:Policy = heuristic", mine, "does not set it"),
        ("search", FirstMove(), "needs a method act_many"),
        ("search", len, "use from_policy"),
    ):
        with pytest.raises(ValueError, match=message):
            load(text, mole, policy=given)


def test_it_plays_a_searchs_roll_outs_and_the_search_improves_on_it(mole):
    """It plays at random. A mole that works wins if all three accusations miss, and one that shirks if any does."""
    name = f"{__name__}:MidGame"
    result = evaluate(f"search:policy={name},opponents={name}", mole, 150, opponents="random", role="mole", threads=2)
    assert result.ci95[0] < 1 - (1 / 3) ** 3 < result.ci95[1] and max(ASKED) > 500


def test_a_best_response_is_trained_against_it_in_batches(mole):
    found = compare([COUNTER], mole, 20, opponents="random", exploit=1024, role="crew", team=True)
    assert found.failures == [] and max(ASKED) > 20
    assert found.exploitability[0]["gain"]["by_role"]["mole"]["episodes"] == 0


def test_its_hints_come_after_the_seats_earlier_decisions_and_are_the_same_each_time(mole):
    advisor, hints = Advisor(COUNTER, mole), []
    states = [state.clone() for state in walk(mole, 1)][:-1]
    for order in (states, states[::-1], states[::-1]):
        hints.append({len(state.history): advisor.probabilities(state) for state in order})
    assert hints[0] == hints[1] == hints[2] and [*hints[0].values()] == [[0.5] * 2] * 4 + [[0.3333] * 3] * 4


@pytest.mark.parametrize("mode", ["vector", "dict", "features"])
def test_a_batched_function_gets_what_a_vector_environment_gives(mode):
    game, given = moondeck.load("solitaire", max_steps=20), []
    agent = from_policy(lambda *inputs: given.append(inputs) or inputs[1].argmax(1), game, mode, batched=True)
    envs, batch = make_vec(game, 3, obs_mode=mode), game.batch(3)
    observations, infos = envs.reset(seed=1)
    batch.reset([1, 2, 3])
    assert agent.act_batch(batch)[0] == agent.act(game.new_state(1)) == game.new_state(1).legal_actions()[0]
    np.testing.assert_equal(given[0], (observations, infos["action_mask"]))
    assert replace(evaluate(agent, game, 9), agent="FirstMove") == evaluate(FirstMove(), game, 9)


def test_a_wrapper_that_forwards_act_many_still_plays_its_own_act(mole):
    class Overriding(FirstMove):
        def __getattr__(self, name):
            return getattr(load("random", mole), name)

    assert replace(evaluate(Overriding(), mole, 50), agent="FirstMove") == evaluate(FirstMove(), mole, 50)


def test_a_function_with_one_games_memory_is_not_batched(mole):
    with pytest.raises(ValueError, match="cannot be batched"):
        from_policy(type("Mine", (), {"reset": id, "__call__": id})(), mole, batched=True)


def test_choose_samples_the_softmax_or_takes_the_first_of_the_best(mole):
    views = Views.of([mid_game(mole, steps=4)] * 6000)
    views.noise[:] = np.linspace(0, 1, 6000, endpoint=False)
    scores = np.tile(np.log([1, 3, 2]), 6000) + 1000 * views.move_row
    assert np.bincount(views.choose(scores))[3:] == pytest.approx([1000, 3000, 2000], abs=1)
    assert set(views.choose(np.tile([-np.inf, 1, 1], 6000), greedy=True).tolist()) == {4}
    assert set(views.choose(np.tile([-np.inf, 1, -np.inf], 6000)).tolist()) == {4}
    for wrong, message in (
        (scores[1:], r"as shape \(18000,\) or padded as \(6000, 5\)"),
        (scores * np.nan, "row 0 has a score that is not"),
    ):
        with pytest.raises(ValueError, match=message):
            views.choose(wrong)


FAULTY = """
import sys, numpy as np

class Fine:
    def __init__(self, game, seed=0): self.game = game
    def act_many(self, views):
        seen = self.game.decode(views.observation)
        cornered = (seen["is_mole"] * seen["accusing"] == 1) & (views.player == 3)
        return self.fault(views.action_ids[:, 0], cornered) if cornered.any() else views.action_ids[:, 0]

class Crash(Fine):
    def fault(self, actions, rows): return {}["plan"]
class Quit(Fine):
    def fault(self, actions, rows): sys.exit()
class Cheat(Fine):
    def fault(self, actions, rows): return np.where(rows, 1, actions)
class Short(Fine):
    def fault(self, actions, rows): return actions[:, None]
class Floating(Fine):
    def fault(self, actions, rows): return actions * 1.0
"""


@pytest.mark.parametrize(
    ("kind", "cause", "traced"),
    [
        ("Crash", "KeyError: 'plan' (", True),
        ("Quit", "SystemExit", True),
        ("Cheat", "action 1 (work) is not legal now", True),
        ("Short", "act_many must return a whole number for each row", False),
        ("Floating", "not float64", False),
    ],
)
def test_a_failure_names_its_cause_seed_and_move_and_the_other_results_are_kept(cli, mole, kind, cause, traced):
    Path("many.py").write_text(FAULTY)
    agents, outputs = ["random", f"many:{kind}", "heuristic"], ["--json", "r.json", "--replays", "games"]
    error = cli("evaluate", "mole", "--agents", *agents, "--episodes", 60, *outputs, status=2)
    written = json.loads(Path("r.json").read_text())
    [failure], [stopped] = written["failures"], Path("games").glob("*/*-stopped.json")
    assert cause in error and error.count("\n") == 1 and f"move {failure['move']} of the game with seed" in error
    assert [result["episodes"] for result in written["results"]] == [60, 0, 60]
    state = mole.replay(failure["seed"], failure["actions"])
    assert (state.player, len(state.history) + 1) == (failure["seat"], failure["move"])
    assert json.loads(stopped.read_text())["actions"] == state.history
    assert ("in one call" not in error) == traced
    assert not traced or (failure["move"], state.roles()[3]) == (8, 1)


def test_a_failure_in_a_searchs_roll_outs_is_reported_for_the_real_game(cli, mole):
    Path("many.py").write_text(FAULTY)
    found = compare(["search:opponents=many:Crash", "random"], mole, 4)
    [failure] = found.failures
    assert failure["seed"] in moondeck.evaluation_seeds(4) and "KeyError" in failure["message"]
    assert [result.agent for result in found.results] == ["random"]
