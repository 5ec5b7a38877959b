"""The wheel, used from an empty folder outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import moondeck

ROOT = Path(__file__).parents[1]
WITHOUT_EXTRAS = """
import sys
from importlib.machinery import PathFinder

find, absent = PathFinder.find_spec, ("torch", "matplotlib", "starlette", "uvicorn", "pygame")
PathFinder.find_spec = lambda name, *rest: None if name in absent else find(name, *rest)
from moondeck_agents.apps.cli import main

sys.exit(main())
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    return folder


@pytest.fixture
def python(site, tmp_path):
    env = os.environ | {"PYTHONPATH": str(site)}
    return lambda *words: subprocess.run(
        [sys.executable, *words], cwd=tmp_path, env=env, input="", capture_output=True, text=True
    )


def test_it_holds_both_typed_packages_and_their_configs(site, python):
    assert {path.name for path in site.iterdir() if (path / "py.typed").exists()} == {"moondeck", "moondeck_agents"}
    found = python("-c", "from moondeck_agents.training.configs import config_path; print(config_path('solitaire'))")
    assert Path(found.stdout.strip()) == site / "moondeck_agents" / "configs" / "solitaire.toml"
    policies = {path.parent.name for path in site.glob("*/agents/pretrained/v1/*/policy.safetensors")}
    assert policies == {*moondeck.names(), "long-cold-coop"}
    assert (site / "moondeck_agents" / "configs" / "v1" / "luna.toml").is_file()
    for data in (
        "moondeck_agents/agents/pretrained/luna/policy.safetensors",
        "moondeck/pictures/icons.toml",
        "moondeck_agents/apps/web/static/main.js",
    ):
        assert (site / data).is_file()


def test_it_plays_without_torch_and_says_how_to_get_it(python):
    agents = ["--agents", "heuristic", "pretrained", "search:rollouts=0", "--report", "page.html"]
    played = python("-c", WITHOUT_EXTRAS, "evaluate", "solitaire", *agents, "--episodes", "5", "--option", "jit=false")
    assert played.returncode == 0 and "pretrained" in played.stdout
    refused = python("-c", WITHOUT_EXTRAS, "train", "solitaire")
    assert refused.returncode == 2 and refused.stderr.endswith('pip install "moondeck[train]"\n')


def test_it_plays_in_the_terminal_without_the_web_extra_and_says_how_to_get_that(python):
    played = python("-c", WITHOUT_EXTRAS, "play", "solitaire", "--terminal", "--option", "jit=false")
    assert played.returncode == 0 and "Column 4" in played.stdout
    refused = python("-c", WITHOUT_EXTRAS, "play", "solitaire")
    assert refused.returncode == 2 and refused.stderr.endswith('pip install "moondeck[web]"\n')
