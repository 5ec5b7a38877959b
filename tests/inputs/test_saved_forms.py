"""A file as people really save or type it gives the same result as a clean one."""

import re
from pathlib import Path

import pytest

import moondeck
from tests.inputs.samples import CONFIG, SAMPLES


def other_case(text):
    """All but the words of TOML itself."""
    return re.sub(r"\b(?!true|false)[A-Za-z_]+", lambda word: word[0].swapcase(), text)


def stray_spaces(text):
    padded = re.sub(r'"([^"\n]*)"', r'" \1  "', text)
    return "\n" + padded.replace("\n", " \t\n\n  ")


FORMS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no last newline": str.rstrip,
    "other case": other_case,
    "stray spaces": stray_spaces,
    "all at once": lambda text: "\ufeff" + stray_spaces(other_case(text)).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", SAMPLES)
def test_it_reads_the_same_in_a_folder_with_spaces_and_accents(tmp_path, name, form):
    (text, read), folder = SAMPLES[name], tmp_path / "Données d'été [2]"
    folder.mkdir()
    (tmp_path / name).write_bytes(text.encode())
    (folder / name).write_bytes(FORMS[form](text).encode())
    assert read(folder / name) == read(tmp_path / name)


def test_a_config_finds_its_pack_and_its_run_in_such_a_folder(cli):
    (folder := Path("mes expériences")).mkdir()
    (folder / "avant poste é.toml").write_text(SAMPLES["outpost.toml"][0])
    (folder / "config.toml").write_text(CONFIG + 'pack = " avant poste é.toml "\n', encoding="utf-8")
    cli("train", folder / "config.toml", "--num-envs", 2, "--out", folder / "essai 1")
    assert "Saved 128 steps" in cli("train", folder / "essai 1", "--resume", "--steps", 128)
    assert "outpost" in cli("evaluate", folder / "essai 1", "--option", "mission=outpost", "--episodes", 2)


def test_dots_in_comments_and_text_are_not_taken_for_nesting(tmp_path):
    (path := tmp_path / "pack.toml").write_text(f"# {'.' * 90}\n# {'1.5, ' * 90}\n" + SAMPLES["outpost.toml"][0])
    assert "outpost" in moondeck.load("luna", pack=path).options["pack"]["missions"]


@pytest.mark.parametrize("nobody", [None, "", []])
def test_no_heroes_may_be_named_in_any_usual_way(nobody):
    assert moondeck.load("airstrike", heroes=nobody).options["heroes"] == []
