import importlib
import shutil
import sys
from pathlib import Path

import pytest

from moondeck.games import solitaire


def test_a_kind_of_event_without_a_sentence_fails_on_import(tmp_path, monkeypatch):
    copy = tmp_path / "solitaire_copy"
    shutil.copytree(Path(solitaire.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    events = copy / "rules" / "events.py"
    events.write_text(events.read_text() + "    UNTOLD = 99\n")
    monkeypatch.syspath_prepend(tmp_path)
    try:
        with pytest.raises(ValueError, match=r"sentence has no case for EventKind\.UNTOLD"):
            importlib.import_module(copy.name)
    finally:
        for name in [name for name in sys.modules if name.startswith(copy.name)]:
            del sys.modules[name]
