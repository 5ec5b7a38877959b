"""How many threads play a run's games, and that they change no result."""

import pytest
import torch

from moondeck_agents.training import learner
from moondeck_agents.training.settings import Settings
from tests.training.tools import stop_at, train, weights


@pytest.mark.parametrize(
    ("cores", "variable", "settings", "expected"),
    [
        (2, None, {}, (2, True)),
        (16, None, {}, (15, False)),  # torch's second thread keeps a core
        (16, None, {"device": "cuda"}, (16, False)),
        (16, None, {"num_envs": 128}, (4, False)),
        (16, None, {"num_envs": 8}, (2, True)),
        (16, None, {"threads": 1}, (1, True)),
        (16, "4", {"threads": 4}, (4, True)),
        (16, "1", {"threads": 1, "game_threads": 8}, (8, False)),
        (2, None, {"game_threads": 8}, (2, True)),
    ],
)
def test_they_take_the_cores_that_are_the_runs_own(monkeypatch, cores, variable, settings, expected):
    monkeypatch.setattr(learner, "cores", lambda: cores)
    monkeypatch.setenv("OMP_NUM_THREADS", variable) if variable else monkeypatch.delenv("OMP_NUM_THREADS")
    settings = Settings(**{"game": "solitaire", "steps": 1, "num_envs": 1024, "threads": 2} | settings)
    assert learner.threads_for_games(settings) == expected


@pytest.mark.parametrize(
    ("game", "settings"),
    [("luna", {}), ("alien", {"heuristic_share": 0.5, "critic": "state"}), ("solitaire", {"algo": "sb3"})],
)
def test_they_change_no_weight_even_on_resuming(tmp_path, monkeypatch, request, game, settings):
    request.addfinalizer(lambda: torch.set_num_threads(1))
    monkeypatch.setattr(learner, "cores", lambda: 4)
    settings = settings | {"num_envs": 96, "rollout_steps": 2, "steps": 576, "width": 8, "threads": 2}
    train(game, tmp_path / "one", **settings, game_threads=1)
    train(game, tmp_path / "more", **settings, game_threads=2, callback=stop_at(192))  # torch's own
    train(game, tmp_path / "more", **settings, game_threads=3, resume=True)
    assert weights(tmp_path / "one") == weights(tmp_path / "more")
