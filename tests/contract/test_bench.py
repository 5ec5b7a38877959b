"""`moondeck bench` on games of several players."""

import pytest

import moondeck
from moondeck_agents import make_sb3_env
from moondeck_agents.apps.bench import pictures, speed, training, waiting
from tests.contract.conftest import SEVERAL


@pytest.fixture
def trio(with_test_games):
    return moondeck.load("trio")


def test_the_aec_environment_races_leduc_holdem(trio):
    figures = {figure.what: figure.value for figure in speed.measure(trio, rounds=1, seconds=0.01)}
    assert figures["AEC environment / leduc_holdem"] == pytest.approx(figures[speed.AEC] / figures[speed.LEDUC])


@pytest.mark.filterwarnings("ignore:You have specified a mini-batch size")
def test_training_races_maskable_ppo_on_one_seat(trio, tmp_path, monkeypatch):
    (tmp_path / "trio.toml").write_text('format = 1\ngame = "trio"\nnum_envs = 8\n')
    monkeypatch.setattr(training, "config_path", lambda name: tmp_path / f"{name}.toml")
    monkeypatch.setattr(training, "make_sb3_env", lambda game, num_envs: make_sb3_env(game, 1))
    ours, theirs, ratio = training.measure(trio, rounds=1, seconds=0.01)
    assert ratio.value == pytest.approx(ours.value / theirs.value)


@pytest.mark.parametrize("name", [*SEVERAL, "trio"])
def test_the_timed_first_step_is_a_legal_move(with_test_games, name):
    scope = {"game": moondeck.load(name)}
    if scope["game"].num_players == 1:
        pytest.skip("it is timed through Gymnasium")
    exec(waiting.THROUGH_PETTINGZOO, scope)
    assert len(scope["e"].unwrapped.game_state.history) == 1


def test_frames_race_chess_and_the_server_is_timed(trio):
    figures = {figure.what: figure.value for figure in pictures.measure(trio, rounds=1, seconds=0.01)}
    ours, _, chess, ratio, median, slowest = figures.values()
    assert ratio == pytest.approx(ours / chess) and 0 < median <= slowest
