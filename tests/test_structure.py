"""The layout that docs/architecture.md describes."""

import ast
import re

import pytest

import moondeck
from moondeck.registry import GAMES
from tests.generated import ROOT

PACKAGE = ROOT / "envs" / "moondeck"
PARTS = {"content", "rules", "encoding", "text", "render"}
GAME_FILES = [path for path in (PACKAGE / "games").rglob("*.py") if path.parent.name != "games"]


def imports(path):
    """Each as a dotted name, with the name that is imported at its end."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ("." * node.level + f"{node.module or ''}.{each.name}" for each in node.names)


def test_only_the_compiler_touches_numba():
    sources = [path for root in ("envs", "agents") for path in (ROOT / root).rglob("*.py")]
    users = {path.parent for path in sources if any(name.startswith(("numba", "llvmlite")) for name in imports(path))}
    assert users == {PACKAGE / "engine" / "jit"}


def test_our_games_use_only_what_outside_games_can():
    public = {f"{each.__name__}.{name}" for each in (moondeck.authoring, moondeck.pictures) for name in each.__all__}
    assert {name for path in GAME_FILES for name in imports(path) if name.startswith("moondeck")} <= public


@pytest.mark.parametrize("name", moondeck.names())
def test_a_game_has_the_five_parts(name):
    folder = PACKAGE.parent.joinpath(*GAMES[name].entry_point.split("."))
    assert {path.stem for path in folder.iterdir()} - {"__init__", "__pycache__"} == PARTS


def test_rules_import_no_numbers_words_or_pictures():
    for path in (path for path in GAME_FILES if "rules" in path.relative_to(PACKAGE).parts):
        assert not [name for name in imports(path) if re.search(r"\.(encoding|text|render|pictures)\.", name)], path


def test_no_branch_depends_on_the_order_of_an_enum():
    def is_member(node):
        return isinstance(node, ast.Attribute) and re.fullmatch(r"(\w+\.)?[A-Z][a-z]\w*\.[A-Z_]+", ast.unparse(node))

    for path in GAME_FILES:
        for node in (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Compare)):
            ordered = any(isinstance(each, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for each in node.ops)
            assert not (ordered and any(map(is_member, [node.left, *node.comparators]))), (path, ast.unparse(node))
