"""How the two deck-builders are split, and what a new member of one of their enums runs into."""

import ast
import importlib
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import moondeck
from moondeck.authoring import I8
from moondeck.engine.jit.hooks import HOOKS
from moondeck.engine.records import RECORDS, view
from moondeck.games import deckbuilder
from moondeck.games.deckbuilder.common.rules import hooks as common
from moondeck.games.deckbuilder.long_cold.rules.state import ColdState
from moondeck.games.deckbuilder.long_cold.rules.task_kinds import ColdEnemyQuestion
from moondeck.games.deckbuilder.luna.rules.state import LunaState
from moondeck_agents.agents import heuristics
from tests.options import PACKS

GAMES = Path(deckbuilder.__file__).parent
HEURISTICS = Path(heuristics.__file__).parent
PARTS = {
    "common": (GAMES / "common", HEURISTICS / "deckbuilder"),
    "luna": (GAMES / "luna", HEURISTICS / "luna"),
    "long_cold": (GAMES / "long_cold", HEURISTICS / "long_cold"),
}


def imported_words(path):
    """Each part of each dotted name that a file imports."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in (getattr(node, "module", None) or "", *(alias.name for alias in node.names)):
                yield from name.split(".")


@pytest.mark.parametrize("part", PARTS)
def test_no_part_imports_a_game_other_than_its_own(part):
    others = {"luna", "long_cold"} - {part}
    files = [path for folder in PARTS[part] for path in folder.rglob("*.py")]
    assert len(files) > 10 and not [path for path in files if others & {*imported_words(path)}]


def test_rules_and_content_import_nothing_that_shows_a_game():
    files = [path for part in ("rules/*.py", "content/*.py", "content.py") for path in GAMES.glob(f"*/{part}")]
    assert files and not [path for path in files if {"encoding", "text", "render"} & {*imported_words(path)}]


def test_a_record_that_extends_the_long_colds_state_gets_its_rules():
    importlib.import_module(
        "moondeck_agents.agents.heuristics.long_cold"
    )  # Luna's heuristic may have declared more hooks

    class Variant(ColdState):
        house_rule: I8

    variant, luna = (view(np.zeros(1, record.dtype))[0] for record in (Variant, LunaState))
    assert common.asks_for_enemy(variant, ColdEnemyQuestion.DELAY)
    assert not common.asks_for_enemy(luna, ColdEnemyQuestion.DELAY)
    on_state = [hook for hook in HOOKS.values() if issubclass(ColdState, hook.record)]
    assert on_state and all(hook.version_for(Variant.dtype) is hook.version_for(ColdState.dtype) for hook in on_state)


def test_every_hook_says_what_it_decides():
    ours = [hook for hook in HOOKS if ".deckbuilder." in hook.__module__]
    assert ours and not [hook.__name__ for hook in ours if not hook.__doc__]


@pytest.mark.parametrize("name", PACKS)
def test_entries_have_names_of_their_own_and_a_packs_cards_are_among_them(name):
    game = moondeck.load(name, pack=PACKS[name], jit=False)
    for names in (game.observation_names, game.feature_names, game.global_state_names):
        assert len(set(names)) == len(names)
    catalog = game.engine.options.catalog
    wanted = [f"hand[{card}]" for card in catalog.cards] + [f"mission[{mission}]" for mission in catalog.missions]
    assert set(wanted) <= set(game.observation_names)


@pytest.fixture
def copied(tmp_path, monkeypatch):
    """The family under another name. Afterwards the engine forgets the copy's records and hooks."""
    shutil.copytree(GAMES, tmp_path / "copied", ignore=shutil.ignore_patterns("__pycache__", "data"))
    monkeypatch.syspath_prepend(tmp_path)
    records, hooks = {dtype: [*found] for dtype, found in RECORDS.items()}, dict(HOOKS)
    yield tmp_path / "copied"
    for name in [name for name in sys.modules if name.partition(".")[0] == "copied"]:
        del sys.modules[name]
    for registry, before in ((RECORDS, records), (HOOKS, hooks)):
        registry.clear()
        registry.update(before)


@pytest.mark.parametrize(
    ("file", "enum", "handler"),
    [
        ("common/rules/tasks", "TaskKind", "common.rules.flow"),
        ("common/rules/tasks", "CardQuestion", "common.rules.questions"),
        ("common/rules/tasks", "WordQuestion", "common.rules.questions"),
        ("common/rules/tasks", "EnemyQuestion", "luna.rules.combat"),
        ("common/content/tables", "Cost", "common.rules.abilities"),
        ("common/content/tables", "Measure", "common.rules.goals"),
        ("luna/rules/task_kinds", "LunaTaskKind", "luna.rules.effects"),
        ("luna/rules/state", "LunaEventKind", "luna.text.view"),
        ("long_cold/rules/task_kinds", "ColdTaskKind", "long_cold.rules.tasks"),
        ("long_cold/rules/task_kinds", "ColdCardQuestion", "long_cold.rules.questions"),
        ("long_cold/content/tables", "ColdMeasure", "long_cold.rules.goals"),
    ],
)
def test_a_new_member_without_a_handler_fails_on_import(copied, file, enum, handler):
    add_member(copied, file, enum, 99)
    with pytest.raises(ValueError, match=rf"has no (case|key) for {enum}\.NEW"):
        importlib.import_module(f"copied.{handler}")


def test_a_new_kind_of_task_with_a_number_that_is_taken_fails_on_import(copied):
    add_member(copied, "luna/rules/task_kinds", "LunaTaskKind", 46)
    with pytest.raises(ValueError, match=r"more than one place for <TaskKind\.KILL_ALL: 46>"):
        importlib.import_module("copied.luna.rules.task_kinds")


def add_member(folder, file, enum, number):
    """The games' own `__init__` files are emptied, so that importing a module neither builds nor registers a game."""
    path, heading = folder / f"{file}.py", f"class {enum}(IntEnum):\n"
    path.write_text(path.read_text().replace(heading, f"{heading}    NEW = {number}\n"))
    for game in ("luna", "long_cold"):
        (folder / game / "__init__.py").write_text("")
