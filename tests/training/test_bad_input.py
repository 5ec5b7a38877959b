import json
import shutil
from pathlib import Path

import pytest
import torch

from moondeck_agents.apps.cli import main
from moondeck_agents.training.configs import read_settings

CONFIG = 'game = "solitaire"\nsteps = 64\nnetwork = "flat"\n[options]\nfleet = "draw"\n'


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solitare", "Did you mean 'solitaire'"),
        ("missing.toml", "there is no file missing.toml"),
        ("solitaire --minutes 1 --steps 5", "one of minutes and steps"),
        ("solitaire --minutes 0", "'minutes' should be greater than 0"),
        ("solitaire --minutes nan", "finite"),
        ("solitaire --steps 1.5", "'steps' should be a valid integer"),
        ("solitaire --algo dqn", "ppo, sb3"),
        ("solitaire --algo sb3 --network flat", "'moves' only"),
        ("solitaire --lerning-rate 1", "Did you mean '--learning-rate'"),
        ("solitaire --num-envs 65536 --rollout-steps 64", "from 2 to 2,097,152"),
        ("solitaire --width 4096 --minibatch 65536", "would take about"),
        ("solitaire --algo sb3 --num-envs 65536 --rollout-steps 32", "would take about"),
        ("solitaire --option flet=draw", "Did you mean 'fleet'"),
        ("solitaire --inputs idle IDLE", "twice"),
        ("solitaire --resume", "no run of solitaire"),
        ("solitaire --resume --out nowhere", "holds no run to resume"),
        pytest.param(
            "solitaire --device cuda",
            "no CUDA device",
            marks=pytest.mark.skipif(torch.cuda.is_available(), reason="has one"),
        ),
    ],
)
def test_a_bad_command_gets_one_message_and_leaves_nothing(cli, arguments, message):
    error = cli("train", *arguments.split(), status=2)
    assert message in error and error.count("\n") == 1 and not list(Path().iterdir())


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "'game' is missing"),
        (b"game = solitaire", "not valid TOML in UTF-8: Invalid value (at line 1"),
        (CONFIG.encode("utf-16"), "UTF-8"),
        (b"a = " + b"[" * 5000, "nested more than 20 deep"),
        (b"#" * 2**21, "over the limit"),
        (b"format = 2\n" + CONFIG.encode(), "has format 2"),
        (b"gama = 1\n" + CONFIG.encode(), "Did you mean 'gamma'"),
        (b'gamma = "high"\n' + CONFIG.encode(), "'gamma' should be a valid number"),
        (CONFIG.encode() + b"gamma = 1", "unknown option 'gamma'"),
    ],
    ids=range(9),
)
def test_a_bad_config_is_refused_by_file_and_cause(cli, contents, message):
    Path("mine.toml").write_bytes(contents)
    error = cli("train", "mine.toml", status=2)
    assert "mine.toml" in error and message in error


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CONFIG,
        CONFIG.replace("\n", "\r\n"),
        CONFIG.upper(),
        CONFIG.replace('"\n', ' "  \n\n'),
        CONFIG.replace("64", "6.4e1"),
    ],
    ids=["byte-order mark", "CRLF", "capitals", "spaces", "exponent"],
)
def test_a_config_as_people_save_it_reads_the_same(tmp_path, saved):
    (tmp_path / "clean.toml").write_text(CONFIG)
    (tmp_path / "saved.toml").write_bytes(saved.encode())
    assert read_settings(tmp_path / "saved.toml").overridden({}) == read_settings(tmp_path / "clean.toml").overridden(
        {}
    )


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    assert main(["train", "solitaire", "--steps", "1", "--num-envs", "4", "--out", str(folder)]) == 0
    return folder


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "has format 2"),
        ({"id": "moondeck/Other-v0"}, "moondeck/Other-v0"),
        ({"inputs": {"moons": 3}}, "field 'moons' of size 3"),
        ({"move_features": {"rank": 13}}, "move features"),
        ({"num_actions": 5}, "for 5 actions"),
        ({"width": 7}, "does not fit the run's network"),
        ({"width": 10**9}, "'width' should be less than"),
    ],
)
def test_a_mismatched_policy_is_refused_by_name(cli, trained, change, message):
    path = Path(shutil.copytree(trained, "run"), "policy.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert message in cli("evaluate", "run", status=2)
    assert message in cli("evaluate", "solitaire", "--agents", "run", status=2)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda _: b"",
        lambda _: b"\x80\x04pickle",
    ],
)
@pytest.mark.parametrize(
    ("name", "command"), [("policy.safetensors", "evaluate run"), ("checkpoint.safetensors", "train run --resume")]
)
def test_a_damaged_file_is_refused_and_left_alone(cli, trained, damage, name, command):
    path = Path(shutil.copytree(trained, "run"), name)
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert f"{name} is damaged" in cli(*command.split(), status=2)
    assert path.read_bytes() == damaged
