"""The Pythons that we declare, what `make` does with others, and what differs from one Python or system to another."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import metadata

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from moondeck_agents.typed_text import as_typed
from tests.generated import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSIONS = [f"3.{minor}" for minor in range(9, 17)]
SUPPORTED = [*SpecifierSet(PROJECT["requires-python"]).filter(VERSIONS)]
# A Python that claims a version. Its venv links to it, but like the real one replaces no link. Its pip does nothing.
FAKE_PYTHON = """#!/bin/sh
case "$1 $2" in
-c*) exec {real} -S -c "import sys; sys.version_info = {version}; $2";;
"-m venv")
    for folder; do :; done
    [ "$3" != --clear ] || rm -rf "$folder"
    mkdir -p "$folder/bin"
    [ -e "$folder/bin/python" ] || ln -s "$0" "$folder/bin/python";;
"-m pip") [ -z "$PIP_FAILS" ];;
esac
"""


def test_the_classifiers_and_the_dependencies_agree_on_the_pythons():
    assert re.findall(r"Python :: (3\.\d+)", " ".join(PROJECT["classifiers"])) == SUPPORTED
    for needed in map(Requirement, PROJECT["dependencies"]):
        installed = metadata(needed.name)
        if any(Version(installed["Version"]) == Version(bound.version) for bound in needed.specifier):
            continue  # its oldest release, as in `make test-lowest`, says nothing of what pip would choose
        # Any other version may get an earlier release of it, but there is no later one for a newer Python.
        assert SUPPORTED[-1] in SpecifierSet(installed.get("Requires-Python", "")), needed.name


@pytest.fixture
def make(tmp_path):
    if sys.platform == "win32" or not shutil.which("make"):
        pytest.skip("needs make and a POSIX shell")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)

    def install(version, **variables):
        python, numbers = tmp_path / f"python{version}", (*map(int, version.split(".")), 0)
        python.write_text(FAKE_PYTHON.format(real=shlex.quote(sys.executable), version=numbers))
        python.chmod(0o755)
        command, env = ["make", ".venv/installed", f"PYTHON={python}"], os.environ | variables | {"MAKEFLAGS": ""}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return install


@pytest.mark.parametrize("version", VERSIONS)
def test_make_takes_the_declared_pythons_and_refuses_others_before_it_makes_anything(make, tmp_path, version):
    ran = make(version)
    assert (ran.returncode == 0) == (tmp_path / ".venv").exists() == (version in SUPPORTED)
    refusal = f"needs Python {SUPPORTED[0]} to {SUPPORTED[-1]}, and {tmp_path}/python{version} is {version}."
    assert (refusal in ran.stderr) == (version not in SUPPORTED)


@pytest.mark.parametrize("first", ["failed", "too old", "working"])
def test_make_starts_afresh_unless_the_environment_works(make, tmp_path, first):
    venv = tmp_path / ".venv"
    if first == "too old":
        make("3.9")
        subprocess.run([tmp_path / "python3.9", "-m", "venv", venv], check=True)
    else:
        assert bool(make("3.11", PIP_FAILS="yes" * (first == "failed")).returncode) == (first == "failed")
    (venv / "installed").unlink(missing_ok=True)
    (venv / "package").touch()
    assert make("3.12").returncode == 0
    assert (venv / "package").exists() == (first == "working") and not (venv / "unfinished").exists()
    assert (venv / "bin" / "python").resolve().name == ("python3.11" if first == "working" else "python3.12")


def test_advice_on_a_flag_does_not_depend_on_the_colours_of_python_3_14(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "Did you mean '--no-cut-stalled'" in cli("train", "solitaire", "--no-cut-staled", status=2)


@pytest.mark.parametrize(("system", "line"), [("linux", r"go 'runs\a' 'my run'"), ("win32", r'go runs\a "my run"')])
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, system, line):
    monkeypatch.setattr(sys, "platform", system)
    assert as_typed(["go", r"runs\a", "my run"]) == line


def test_the_citation_is_of_this_version():
    cited = dict(re.findall(r"^([\w-]+): (.+)", (ROOT / "CITATION.cff").read_text(), re.MULTILINE))
    assert (cited["version"], cited["license"]) == (PROJECT["version"], PROJECT["license"])
