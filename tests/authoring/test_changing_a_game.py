"""The edits in docs/changing-a-game.md, made to a copy of the deck-builders in a package of its own."""

import itertools
import shutil

import pytest

import moondeck
from tests.generated import ROOT
from tests.luna.table import Table
from tests.registering import registered
from tests.test_docs import blocks

RULE, *EFFECT = blocks(ROOT / "docs" / "changing-a-game.md", "diff")
_copies = itertools.count()


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Registers a copy with these diffs as "my-luna"."""

    def register(*diffs):
        copy = tmp_path / f"my_decks{next(_copies)}"
        shutil.copytree(ROOT / "envs/moondeck/games/deckbuilder", copy, ignore=shutil.ignore_patterns("__pycache__"))
        for name, *lines in (hunk.splitlines() for diff in diffs for hunk in diff.split("--- ")[1:]):
            old, new = ("\n".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert (copy / name).read_text().count(old) == 1
            (copy / name).write_text((copy / name).read_text().replace(old, new))
        monkeypatch.syspath_prepend(tmp_path)
        return registered("my-luna", f"{copy.name}.luna")

    return register


def test_a_new_effect_fails_on_import_until_it_has_a_handler(edited):
    with edited(EFFECT[0]), pytest.raises(ValueError, match=r"has_effect has no case for LunaTaskKind\.DRAW"):
        moondeck.load("my-luna")


def test_the_changed_rule_and_the_new_effect_do_what_the_page_says(edited, monkeypatch):
    pack = {"cards": {"Fallback": {"abilities": [{"effect": "draw", "amount": 2}]}}}
    with edited(RULE, *EFFECT):
        game = moondeck.load("my-luna", pack=pack, jit=False)
        moondeck.check_game(game, games=1, positions=0)
        monkeypatch.setattr(moondeck, "load", lambda *_, **options: game)
        table = Table(jit=False)
        table.arrange(options={"pack": pack}, hand=["Fallback"], deck=["Civilian"] * 3)
        table.play("play Fallback")
        assert table.hand == ["Civilian"] * 2 and "Draw 2 cards" in game.rules_text()
        table.arrange(options={"pack": pack}, enemies=["Legionnaires"], prepared=["Rifle Butt", "War Hound"])
        table.play("use Rifle Butt", "use War Hound")
        assert "Legionnaires" in table.legion
