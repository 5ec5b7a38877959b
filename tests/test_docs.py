import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import moondeck
from tests import tutorial
from tests.generated import ROOT, refreshed

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python") and page != tutorial.PAGE], ids=lambda page: page.name
)
def test_the_python_on_a_page_runs_from_top_to_bottom(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    Path("page.py").write_text("\n".join(blocks(page, "python")))
    runpy.run_path("page.py", run_name="docs")


@pytest.mark.parametrize(
    "name",
    [
        "training.md",
        "evaluation.md",
        "luna-packs.md",
        "long-cold.md",
        "airstrike.md",
        "solitaire.md",
        "protocol.md",
        "protocol-2.md",
        "card-sets.md",
    ],
)
def test_the_commands_on_a_page_run(cli, name):
    """In order, each with a small budget in place of its own."""
    shutil.copytree(ROOT / "examples", "examples")
    page = ROOT / "docs" / name
    Path("mine.toml").write_text("".join(blocks(page, "toml")[:1]))
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [words[1:] if words[0] == "moondeck" else [words[1].removesuffix(".py"), *words[2:]] for words in lines]
    assert len(commands) > 1
    for words in commands:
        unlimited = re.sub(r"--(minutes|steps|episodes) \S+|--protocol( 2)?", "", shlex.join(words))
        unlimited = re.sub(r"--(exploit|deals) \S+", r"--\1 32", unlimited)
        small = {"evaluate": ["--episodes", 2], "train": ["--steps", 1, "--num-envs", 4]}
        small["protocol"] = ["--episodes", 1]
        cli(*shlex.split(unlimited), *small.get(words[0], []))


@pytest.mark.parametrize(
    ("pack", "page"), [("outpost.toml", "luna-packs.md"), ("lighthouse.toml", "long-cold-packs.md")]
)
def test_the_pack_on_its_page_is_the_example_file(pack, page):
    assert (ROOT / "examples" / pack).read_text().endswith(blocks(ROOT / "docs" / page, "toml")[0])


@each_page
def test_generated_tables_are_fresh(page):
    assert page.read_text() == refreshed(page.read_text()), "run `make generated`"


@each_page
def test_links_lead_somewhere(page):
    for name, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if section:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert section in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@each_page
def test_torchrun_is_given_an_address(page):
    """Or its ranks meet under the host's name, which may not resolve."""
    for flags in re.findall(r"torchrun( --.*)", page.read_text()):
        assert re.search(r" --(local|master)-addr \d", flags)


def test_the_example_agent_beats_random_play(capsys):
    runpy.run_path(str(ROOT / "examples" / "my_agent.py"), run_name="__main__")
    mine, random = map(float, re.findall(r"wins ([\d.]+)%", capsys.readouterr().out))
    assert mine > random


def test_the_readmes_pictures_come_from_the_example(tmp_path):
    runpy.run_path(str(ROOT / "examples" / "pictures.py"))["draw"](tmp_path)
    shown = re.findall(r"docs/pictures/([\w-]+\.png)", (ROOT / "README.md").read_text())
    assert {*shown} == {path.name for path in tmp_path.iterdir()} == {f"{name}.png" for name in moondeck.names()}
