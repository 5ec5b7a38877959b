"""In the game `cue`, no policy without a memory wins more than a quarter of its games."""

import copy
import pickle

import pytest

import moondeck
import moondeck_agents
from moondeck_agents import evaluate
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.training.ppo.rollout import sequence_minibatches
from moondeck_agents.training.run import build_learner
from moondeck_agents.training.settings import Settings
from tests.cue import NAME
from tests.registering import registered
from tests.training.networks import Remembering
from tests.training.tools import stop_at, train, weights

pytestmark = pytest.mark.usefixtures("with_cue")
LONG = {"steps": 80_000, "num_envs": 128, "minibatch": 1024, "learning_rate": 0.02, "entropy": 0.05, "gamma": 1}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """By the number of players."""
    with registered("cue"):
        folder = tmp_path_factory.mktemp("cue")
        return {
            1: train("cue", folder / "solo", network=Remembering, **LONG),
            2: train("cue", folder / "pair", network="recurrent", width=32, options={"players": 2}, **LONG),
        }


@pytest.fixture(params=[1, 2])
def run(runs, request):
    return runs[request.param]


def before_naming(game, seed):
    """The state in which the last seat is to name its cue, and that action."""
    state = game.new_state(seed)
    while len(state.history) < 5 * game.num_players - 1:
        state.apply(state.legal_actions()[-1])
    return state, NAME + state.to_dict()["cues"][state.player]


def test_a_memory_is_learned_alone_and_in_self_play(run):
    agent = run.agent(greedy=True)
    assert run.metrics[-1]["win_rate"] > 0.5
    for games_at_once in (3, 1024):
        assert evaluate(agent, run.game, 200, opponents=agent, batch_size=games_at_once, threads=2).win_rate == 1


def test_without_one_it_is_chance(tmp_path):
    run = train("cue", tmp_path, network="moves", **LONG)
    assert evaluate(run.agent(), run.game, 2000).win_rate == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize("players", [1, 2])
def test_learning_replays_the_rollouts_memory_and_its_gradient_reaches_back(players):
    small = {
        "num_envs": 8,
        "rollout_steps": 23,
        "minibatch": 999,
        "sequence_length": 3,
        "options": {"players": players},
    }
    learner = build_learner(Settings(game="cue", steps=1, network="recurrent", **small))
    for weight in learner.network.parameters():
        weight.data.normal_(0, 0.2)
    learner.play()  # so that the next begins in mid-game
    [batch] = sequence_minibatches(learner.play(), 999, 3)
    samples, longest = batch.samples, batch.sequences[2]
    samples.memory.requires_grad_()
    outputs = learner.unrolled(batch)
    again = samples.choices.log_probabilities(outputs.scores)[samples.choices.first + samples.places]
    assert again.tolist() == pytest.approx(samples.log_probabilities.tolist(), abs=1e-5)
    outputs.memory[-longest:].sum().backward()
    assert samples.memory.grad.any(1).tolist() == [True] * longest + [False] * (len(samples) - longest)


def test_it_remembers_when_it_is_asked_about_states(run):
    agent = run.agent(greedy=True)
    states, right = zip(*(before_naming(run.game, seed) for seed in range(8)), strict=True)
    assert len(set(right)) > 1
    assert tuple(agent.act(pickle.loads(pickle.dumps(state.clone()))) for state in states) == right
    assert tuple(NAME + agent.probabilities(state).argmax() for state in states) == right
    assert tuple(NAME + found.probabilities.argmax() for found in agent.analyse(list(states))) == right
    with pytest.raises(ValueError, match="no past"):
        agent.act(states[0].resample(states[0].player))


def test_it_follows_a_batch_and_asking_twice_changes_nothing(run):
    agent, batch, won = copy.deepcopy(run.agent(greedy=True)), run.game.batch(20, seed=1), 0
    for _ in range(3 * 5 * run.game.num_players):
        assert (agent.probabilities(batch) == agent.probabilities(batch)).all()
        batch.step(agent.act_batch(batch))
        won += batch.won.sum()
    assert won == 3 * 20 * run.game.num_players


def test_a_searchs_roll_outs_go_on_from_its_memory(runs):
    """With the cue no longer shown, only a roll-out that remembers it is won."""
    run = runs[1]
    search = moondeck_agents.load(f"search:policy={run.folder},rollouts=16", run.game, network=Remembering)
    states = [run.game.replay(seed, ["pass"]) for seed in range(8)]
    assert [found.value for found in search.analyse(states)] == pytest.approx([1] * 8)
    assert evaluate(search, run.game, 20).win_rate == 1


def test_its_hints_remember(runs):
    advisor = Advisor(runs[2].folder, runs[2].game)
    for seed in range(4):
        state, right = before_naming(runs[2].game, seed)
        assert advisor.probabilities(state)[right - NAME] > 0.5 and advisor.forecaster.forecast(state).share > 0.5


@pytest.mark.parametrize("players", [1, 2])
def test_resuming_keeps_every_memory_an_opponents_too(runs, tmp_path, players):
    settings = {"network": "recurrent", "options": {"players": players}, "rollout_steps": 3, "steps": 240}
    settings |= {"opponents": str(runs[2].folder)} if players == 2 else {}
    train("cue", tmp_path / "whole", **settings)
    for steps in (48, 96, 144):
        train("cue", tmp_path / "cut", callback=stop_at(steps), resume=steps > 48, **settings)
    moondeck_agents.train(tmp_path / "cut", resume=True, quiet=True)
    assert weights(tmp_path / "cut") == weights(tmp_path / "whole")


def test_a_move_with_no_alternative_leaves_the_memory_alone(runs):
    """Training shows it that move and a match does not, yet both must give it the same memory."""
    agent, batch = runs[1].agent(), moondeck.load("cue").batch(1, seed=1)
    state = batch.get_state(0)
    for _ in range(4):
        agent.probabilities(batch)
        batch.step([0])
        state.apply(0)
    assert agent.probabilities(batch)[0].tolist() == agent.probabilities(state).tolist()
