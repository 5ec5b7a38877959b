"""Draws, scores, and a game with no heuristic, from the state to the evaluation's tables."""

import csv
import json
from pathlib import Path

import numpy as np
import pettingzoo
import pytest

import moondeck
import moondeck_agents
from moondeck.authoring import edit

# Every seat's score is its points, so that a loser's may be above 0 and a winner's says nothing of winning.
SCORED = (
    *("SPEC = ", "@rule\ndef score(s: State, t: Tables, seat: int) -> float:\n    return s.points[seat]\n\n\nSPEC = "),
    *("    heuristic=", "    score=score,\n    score_range=(0, MOST_POINTS),\n    heuristic="),
)
NO_HEURISTIC = ("    heuristic=choose,\n", "", '    configs=Path(__file__).parent / "configs",\n', "")
# With the prizes in the order 1, 2, 3, 4: the bids, the points, and the winners.
GAMES = {
    "a draw": ([2, 1, 1, 2, 3, 4, 4, 3], [5, 5], []),
    "a win": ([1, 2, 2, 1, 3, 3, 4, 4], [2, 1], [0]),
    "a loss": ([4, 1, 1, 2, 2, 3, 3, 4], [1, 9], [1]),
}
TINY = ("--steps", 256, "--num-envs", 16, "--rollout-steps", 8, "--option", "jit=false")


def in_order(game):
    state = game.new_state(1)
    with edit(state) as s:
        for k in range(4):
            s.prizes[k] = k + 1
    assert state.seed is None
    return state


@pytest.mark.parametrize("scored", [False, True])
@pytest.mark.parametrize("jit", [False, True])
def test_states_batches_and_environments_agree_on_each_outcome(goofspiel, scored, jit):
    goofspiel(*SCORED * scored)
    game = moondeck.load("mine", jit=jit)
    for bids, points, winners in GAMES.values():
        state, batch, env = in_order(game), game.batch(1, seed=0), pettingzoo.make("aec", game.id, jit=jit)
        batch.set_state(0, state)
        env.reset(options={"state": state})
        for bid in bids:
            assert state.returns() == [0, 0] == batch.reward[0].tolist() and not batch.won.any()
            state.apply(bid), batch.step([bid]), env.step(bid)
        won = [seat in winners for seat in range(2)]
        paid = points if scored else [(1 if each else -1) * bool(winners) for each in won]
        assert (
            state.returns() == batch.returns[0].tolist() == batch.reward[0].tolist() == [*env.rewards.values()] == paid
        )
        assert state.winners() == winners and state.is_draw == batch.drawn[0] == (not winners)
        assert batch.won[0].tolist() == [info["is_success"] for info in env.infos.values()] == won
        assert ("You lose" in state.svg(0)) == (winners == [1])


@pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning")
def test_a_forfeit_pays_the_least_score(goofspiel):
    goofspiel(*SCORED)
    env = pettingzoo.make("aec", "tests/Mine-v0", jit=False)
    env.reset(seed=1)
    for _ in range(100):
        env.step(0)
    assert [*env.rewards.values()] == env.unwrapped.game_state.returns() == [0, 10]


class Lowest:
    def act(self, state):
        return state.legal_actions()[0]


def test_an_evaluation_counts_draws_wins_and_scores_apart(goofspiel):
    """The heuristic ties every bid with itself. Against it, the lowest card takes the prizes that are lower still."""
    goofspiel(*SCORED)
    game = moondeck.load("mine", jit=False)
    points = []
    for seed in moondeck.evaluation_seeds(40):
        pairs = list(enumerate(game.new_state(seed).to_dict()["prizes"], start=1))
        points.append([sum(prize for bid, prize in pairs if sign * (bid - prize) > 0) for sign in (1, -1)])
    ours, theirs = np.transpose(points)
    found = moondeck_agents.compare({"lowest": Lowest(), "heuristic": "heuristic"}, game, 40)
    lowest, heuristic = found.results
    assert (heuristic.wins, heuristic.draws, heuristic.score["mean"]) == (0, 40, 0) and heuristic.score["ci95"][1] > 0
    assert (lowest.wins, lowest.draws) == ((ours > theirs).sum(), (ours == theirs).sum())
    assert lowest.score["mean"] == pytest.approx(ours.mean()) == found.differences[0]["score"]["mean"]
    assert lowest.score["ci95"][0] < ours.mean() < lowest.score["ci95"][1] and lowest.wins < (ours > 0).sum()


def test_a_draw_is_half_a_win_in_a_rating(goofspiel):
    """Random play wins some games and the heuristic draws all of its own, yet it is the far better agent."""
    goofspiel()
    found = moondeck_agents.compare(["heuristic", "random"], moondeck.load("mine", jit=False), 60, cross_play=True)
    assert 0 < found.ratings[0]["rating"] < 400 and found.ratings[0]["ci95"][0] > 0


def test_the_commands_show_draws_and_scores(goofspiel, cli):
    goofspiel(*SCORED)
    assert "mean return" in cli("train", "mine", *TINY, "--out", "run")
    assert 0 < float([*csv.DictReader(Path("run/metrics.csv").read_text().splitlines())][-1]["mean_return"]) < 10
    files = ("--replays", "games", "--json", "out.json", "--report", "out.html")
    printed = cli("evaluate", "mine", "--option", "jit=false", "--episodes", 4, *files)
    assert all(title in printed and title in Path("out.html").read_text() for title in ("Draws", "Scores"))
    assert json.loads(Path("out.json").read_text())["results"][0]["draws"] == 4
    assert "Player 1: drew, with a score of 0" in cli("replay", "games/01-heuristic/000000-drawn.json")


def test_a_replay_that_an_edit_to_the_rules_would_end_otherwise_is_refused(goofspiel, cli):
    goofspiel()
    cli("evaluate", "mine", "--option", "jit=false", "--episodes", 1, "--replays", "games")
    goofspiel("finish(s.core, TIED, DRAW)", "finish(s.core, TIED, 1)")
    assert "the game's rules have changed" in cli("replay", "games/01-heuristic/000000-drawn.json", status=2)


def test_a_game_with_no_heuristic_or_config_trains_evaluates_searches_and_plays(goofspiel, cli, monkeypatch):
    goofspiel(*NO_HEURISTIC)
    assert "heuristic" not in cli("train", "mine", *TINY, "--out", "run")
    agents = ("--agents", "search:rollouts=16", "--option", "jit=false")
    assert "against random" in cli("evaluate", "run", *agents, "--episodes", 2)
    typed = iter(["hint", "bid 1", "bid 2", "bid 3", "bid 4", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt="": next(typed))
    assert "The seed was 1" in cli("play", "mine", "--terminal", "--seed", 1, "--option", "jit=false")
    assert "which heuristic_share = 0.5 needs" in cli("train", "mine", "--heuristic-share", 0.5, status=2)
    assert "mine has no heuristic" in cli("evaluate", "mine", "--agents", "heuristic", status=2)
    with pytest.raises(ValueError, match="mine has no heuristic: name another agent, such as 'random'"):
        moondeck_agents.evaluate("random", moondeck.load("mine", jit=False), 2)


def test_a_search_with_random_roll_outs_beats_random_play(goofspiel):
    goofspiel(*NO_HEURISTIC)
    found = moondeck_agents.compare(["search", "random"], moondeck.load("mine"), 300, opponents="random")
    assert found.differences[0]["ci95"][0] > 0.1
