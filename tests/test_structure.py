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


AGENTS = ROOT / "agents" / "moondeck_agents"
# Each imports only those before it.
LAYERS = "extras engine typed_text user_code match networks agents sb3"
LAYERS += " training evaluation environments text_env trainer apps __init__ __main__"


def test_the_agents_imports_run_one_way():
    order = LAYERS.split()
    for path in AGENTS.rglob("*.py"):
        own = order.index(path.relative_to(AGENTS).parts[0].removesuffix(".py"))
        used = {name.split(".")[1] for name in imports(path) if name.startswith("moondeck_agents.")}
        assert not [name for name in used if name not in order[: own + 1]], path


def test_the_agents_reach_the_engine_through_one_module_and_few_of_them_import_a_game():
    public = {*moondeck.__all__, "authoring"}
    for path in set(AGENTS.rglob("*.py")) - {AGENTS / "engine.py"}:
        used = {name.split(".")[1] for name in imports(path) if name.startswith("moondeck.")}
        of_one_game = {"heuristics", "solver", "open_fleet.py"} & {*path.parts}
        assert used <= public | ({"games"} if of_one_game else set()), path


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
