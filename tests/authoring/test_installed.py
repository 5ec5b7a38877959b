"""The example game and the tutorial's, installed in a new environment and used from a folder outside the checkout."""

import ast
import json
import shlex
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import moondeck
from moondeck.authoring import edit
from tests import tutorial
from tests.generated import ROOT
from tests.test_docs import blocks

EXAMPLE = ROOT / "examples" / "new_game"
PUBLIC = {"moondeck", "moondeck.authoring", "moondeck.pictures"}


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    """The environment borrows this one's libraries, so that nothing is downloaded. Salvage's source is then deleted."""
    home = tmp_path_factory.mktemp("installed")
    venv.create(home / "env")
    borrowed = "".join(f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages())
    paths = sysconfig.get_paths("venv", {"base": home / "env"})
    Path(paths["purelib"], "borrowed.pth").write_text(borrowed)
    tutorial.write(home / "goofspiel-game", tutorial.files())
    shutil.copytree(EXAMPLE, home / "example")

    def run(line, typed=""):
        program, *words = shlex.split(line)
        command = [
            Path(paths["scripts"], "python"),
            "-m",
            {"moondeck": "moondeck_agents"}.get(program, program),
            *words,
        ]
        ran = subprocess.run(command, cwd=home / "goofspiel-game", input=typed, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    run("pip install --quiet --no-index --no-build-isolation ../example .")
    shutil.rmtree(home / "example")
    run.folder = home / "goofspiel-game"
    return run


def test_the_example_trains_past_its_heuristic_on_its_own_config_and_plays(shell):
    assert "The crate" in shell("moondeck play salvage --terminal", "open\n")
    shell("moondeck train salvage --out runs/salvage")
    assert "num_envs = 512" in (shell.folder / "runs/salvage/config.toml").read_text()
    shell("moondeck evaluate runs/salvage --episodes 4000 --json salvage.json")
    trained, heuristic, _ = json.loads((shell.folder / "salvage.json").read_text())["results"]
    assert trained["ci95"][0] > heuristic["ci95"][1]


def test_the_tutorials_commands_do_what_it_says(shell):
    install, check, play, train, evaluate = blocks(tutorial.PAGE, "sh")[0].splitlines()
    assert install.startswith("pip install") and "kept every promise" in shell(check)
    assert "For the prize" in shell(play, "bid 1\n")
    shell(train)
    shell(evaluate + " --episodes 200 --json goofspiel.json")
    assert json.loads((shell.folder / "goofspiel.json").read_text())["results"][0]["win_rate"] > 0.6
    assert "1 passed" in shell("pytest -p no:cacheprovider -k draw")


def test_neither_imports_a_private_name():
    sources = [path.read_text() for path in EXAMPLE.rglob("*.py")]
    sources += [text for name, text in tutorial.files().items() if name.endswith(".py")]
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.startswith("moondeck"):
            assert node.module in PUBLIC and {each.name for each in node.names} <= {*sys.modules[node.module].__all__}
        elif isinstance(node, ast.Import):
            assert {each.name for each in node.names if each.name.startswith("moondeck")} <= PUBLIC


def test_a_leak_loses_the_dive_and_eight_parts_at_home_win(with_salvage):
    state = moondeck.load("salvage").new_state(1)
    with edit(state) as s:
        for k, parts in enumerate([3, 0, 3, 2, 3, 0, 0, 1, 1, 1, 2, 2]):
            s.crates[k] = parts
    for move in ("open", "open", "open", "open", "pass", "open"):
        state.apply(move)
    assert (state.to_dict()["home"], state.is_terminal) == (5, False)
    state.apply("pass")
    assert state.returns() == [1] and state.events(0)[-2] == "You bring 3 home."
    assert state.events(0)[-1] == "The ship is repaired. You brought 8 parts home, and the ship needs 8."
