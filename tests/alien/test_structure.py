"""A new kind of thing cannot be forgotten, and every number that an agent reads has a name."""

import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

import moondeck
from moondeck.games import alien

NEW_MEMBERS = [
    ("rules/state", "    PACK = 20", "rules.flow", "legal has no case for Question.NOVEL"),
    ("rules/state", "    BOARDING = 6", "rules.state", "no place for Phase.NOVEL"),
    ("rules/state", "    PLOT = 3", "text.view", "no case for Origin.NOVEL"),
    ("rules/actions", "    REPORT_TAINTED = 36", "rules.actions", "no key for Move.NOVEL"),
    ("rules/events", "    TIE = 92", "text.sentences", "no key for EventKind.NOVEL"),
    ("content/tables", "    COUNTER = 39", "rules.effects", "no case for Does.NOVEL"),
    ("content/tables", "    ANY_ROOM = 7", "content.tables", "no place for Aim.NOVEL"),
]


@pytest.mark.parametrize(("file", "last_member", "module", "complaint"), NEW_MEMBERS)
def test_a_member_without_a_handler_fails_on_import(tmp_path, monkeypatch, file, last_member, module, complaint):
    copy = tmp_path / "alien_copy"
    shutil.copytree(Path(alien.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "__init__.py").write_text("")  # so that the copy declares no game
    path = copy / f"{file}.py"
    path.write_text(path.read_text().replace(f"{last_member}\n", f"{last_member}\n    NOVEL = 100\n"))
    monkeypatch.syspath_prepend(tmp_path)
    try:
        with pytest.raises(ValueError, match=complaint):
            import_module(f"alien_copy.{module}")
    finally:
        for name in [name for name in sys.modules if name.startswith("alien_copy")]:
            del sys.modules[name]


def test_every_entry_has_a_name_of_its_own():
    game = moondeck.load("alien", jit=False)
    for names in (game.observation_names, game.feature_names, game.global_state_names):
        assert len(set(names)) == len(names)


def test_the_names_say_what_the_entries_hold(table):
    table.arrange(items={0: ["Rifle"]}, health={1: 2}, small={"Galley": 2}, ready=True)
    table.play("attack player 1")
    seen = dict(zip(table.game.observation_names, table.state.observation(0).tolist(), strict=True))
    assert seen["items[Rifle]"] == seen["rooms[Galley].small_aliens"] == 0.5
    assert seen["here[Shelter]"] == seen["mission.ready"] == seen["seats[1].low_health"] == seen["role[good]"] == 1
    assert (seen["dealings[0][1].attacks"], seen["dealings[1][0].attacks"]) == (0.25, 0)
