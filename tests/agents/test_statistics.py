"""Each interval is tried on many simulated experiments, whose true value is known."""

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binomtest, norm

from moondeck_agents.evaluation.intervals import interquartile_mean, mean_interval, paired_difference, wilson_interval
from moondeck_agents.evaluation.ratings import ratings


def coverage(experiments, interval, truth):
    """Equal experiments are worked out once."""
    kinds, times = np.unique(experiments, axis=0, return_counts=True)
    ends = np.array([interval(*np.atleast_1d(kind).tolist()) for kind in kinds])
    return np.average((ends[:, 0] <= truth) & (truth <= ends[:, 1]), weights=times)


def test_wilsons_interval_is_the_published_one():
    assert wilson_interval(81, 263) == pytest.approx([0.2553, 0.3662], abs=1e-4)  # Newcombe's worked example
    assert wilson_interval(0, 20) == pytest.approx([0, 0.1611], abs=1e-4)


@pytest.mark.parametrize(("rate", "games"), [(0.02, 1000), (0.25, 1000), (0.5, 400), (0.9, 200)])
def test_a_win_rates_interval_covers_the_true_rate(rate, games):
    wins = np.random.default_rng(1).binomial(games, rate, 20_000)
    assert coverage(wins, lambda won: wilson_interval(won, games), rate) == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize(("first", "second"), [(0.1, 0.04), (0.05, 0.05), (0.3, 0.1)])
def test_a_paired_interval_covers_the_true_difference(first, second):
    split = np.random.default_rng(2).multinomial(300, [first, second, 1 - first - second], 4000)[:, :2]
    found = coverage(split, lambda a, b: paired_difference(a, b, 300)["ci95"], first - second)
    assert found == pytest.approx(0.95, abs=0.015)


def test_the_paired_test_is_the_sign_test_on_the_games_that_differ():
    assert paired_difference(5, 0, 100) | {"ci95": 0} == {
        "episodes": 100,
        "difference": 0.05,
        "ci95": 0,
        "p_value": 2 / 2**5,
    }
    low, high = paired_difference(0, 0, 100)["ci95"]
    assert low < 0 < high  # agents that have not differed yet may still do so


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (3, 6), (1, 20), (19, 20), (4890, 10_000)])
def test_wilsons_interval_and_the_sign_test_are_scipys(wins, games):
    theirs = binomtest(wins, games)
    assert wilson_interval(wins, games) == pytest.approx([*theirs.proportion_ci(0.95, method="wilson")])
    assert paired_difference(wins, games - wins, games)["p_value"] == pytest.approx(theirs.pvalue)


def test_the_interquartile_mean_ignores_the_best_and_worst_quarter():
    wins = np.array([[0], [20], [30], [100]])
    assert interquartile_mean(wins, np.array([100]))["iqm"] == pytest.approx(0.25)


@pytest.mark.parametrize(("runs", "spread"), [(5, 0.1), (10, 0.3), (10, 0.0)])
def test_the_interval_over_runs_covers_their_true_level(runs, spread):
    """A run wins a deal if its skill exceeds the deal's difficulty, so all share the deals' luck. The truth is 1/2."""
    rng, covered = np.random.default_rng(3), []
    for _ in range(300):
        skill, difficulty = rng.normal(0, spread, (runs, 1, 1)), rng.normal(size=(40, 10))
        wins = (skill + rng.normal(0, 0.3, (runs, 40, 10)) > difficulty).sum(2)
        low, high = interquartile_mean(wins, np.full(40, 10), resamples=400)["ci95"]
        covered.append(low <= norm.cdf(0) <= high)
        assert high - low < 0.5
    assert np.mean(covered) >= 0.93


def test_ratings_are_on_elos_scale():
    wins = np.array([[[5500], [10_000]], [[1000], [5500]]])  # odds of 10 to 1 are 400 points
    strong, weak = ratings(wins, np.full(wins.shape, 11_000))
    assert (strong["rating"], weak["rating"]) == pytest.approx((200, -200), abs=0.5)
    unbeaten, _ = ratings(np.array([[[5], [10]], [[0], [5]]]), np.full(wins.shape, 10))
    assert 0 < unbeaten["rating"] < 2000


def test_an_agent_is_not_rated_up_for_being_a_poor_teammate():
    wins = np.array([[[500], [200]], [[200], [59]]])  # the first has four times the odds, among either's copies
    strong, weak = ratings(wins, np.full(wins.shape, 1000))
    assert strong["rating"] - weak["rating"] == pytest.approx(400 * np.log10(4), abs=1)


def test_ratings_cover_true_skills_whatever_the_roles_odds():
    rng, skill, roles, covered = np.random.default_rng(4), np.array([0.6, -0.1, -0.5]), np.array([0.2, -1.5]), []
    games = np.broadcast_to([300, 100], (3, 3, 2))
    for _ in range(400):
        wins = rng.binomial(games, expit((skill[:, None] - skill)[:, :, None] + roles))
        for found, truth in zip(ratings(wins, games), skill * 400 / np.log(10), strict=True):
            covered.append(found["ci95"][0] <= truth <= found["ci95"][1])
    assert np.mean(covered) == pytest.approx(0.95, abs=0.02)


def test_the_interval_of_a_mean_is_students_and_never_has_no_width():
    mean, (low, high) = mean_interval([2500, 5000, 2500])  # the variance is a half
    assert (mean, low, high) == pytest.approx((1, 1 - 1.96 * 0.5**0.5 / 100, 1 + 1.96 * 0.5**0.5 / 100), abs=1e-5)
    mean, (low, high) = mean_interval([50, 0, 0])
    assert mean == low == 0 < high < 0.1


@pytest.mark.parametrize(("wins", "ends"), [(0, [0, 0.1611]), (1, [1 - 0.1611, 1])])
def test_runs_that_all_lose_or_all_win_have_the_interval_of_their_twenty_games(wins, ends):
    found = interquartile_mean(np.full((5, 20), wins), np.ones(20, np.int64))
    assert found["ci95"] == pytest.approx(ends, abs=1e-4)
