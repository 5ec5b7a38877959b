"""A new kind of task, effect or event that nothing handles is refused on import, by name."""

import importlib
import shutil
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

import moondeck.games.airstrike
from moondeck.games.airstrike.content.catalog import UseEntry

COPY = "airstrike_copy"


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """The game's folder, as a package of another name."""
    source = Path(moondeck.games.airstrike.__file__).parent
    monkeypatch.syspath_prepend(tmp_path)
    yield shutil.copytree(source, tmp_path / COPY, ignore=shutil.ignore_patterns("__pycache__"))
    for name in [name for name in sys.modules if name.partition(".")[0] == COPY]:
        del sys.modules[name]


@pytest.mark.parametrize(
    ("file", "enum", "last", "complaint"),
    [
        ("rules/state.py", "TaskKind", "NEW_HERO = 47", "flow.perform has no case"),
        ("rules/state.py", "Purpose", "NEW_PIT = 4", "_use_building has no case"),
        ("rules/events.py", "EventKind", "LEAVES_FLARE = 76", "has no key"),
        ("content/tables.py", "Does", "SMOKE = 39", "effects._carry_out has no case"),
        ("content/tables.py", "Aim", "BY_A_RUIN = 11", "targets.on_offer has no case"),
        ("content/tables.py", "Moment", "FAITH = 18", "has no place"),
        ("content/tables.py", "Trait", "THOROUGH = 10", "has no key"),
    ],
)
def test_a_new_member_without_a_handler_fails_on_import(copy, file, enum, last, complaint):
    source = (copy / file).read_text()
    (copy / file).write_text(source.replace(last, f"{last}\n    NOVEL = {int(last.split()[-1]) + 1}"))
    with pytest.raises(ValueError, match=f"{complaint} for {enum}.NOVEL"):
        importlib.import_module(COPY)


def test_a_misspelt_keyword_in_the_data_is_refused():
    with pytest.raises(ValidationError, match="shoot"):
        UseEntry.model_validate({"does": "shot"})
