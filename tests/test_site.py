"""The docs site's settings, on a few pages of our own. `make docs` builds the real ones, and CI runs that too."""

import re
import shutil
import subprocess
import sys

from tests.generated import ROOT

FILES = {
    "README.md": "# Front\n\n[a](docs/page.md#the---flag) [b](examples/one.py) [c](examples)\n",
    "docs/page.md": "# Page\n\n## The `--flag`\n\nA zeppelin, [b](../examples/one.py) and [up](../README.md#front).\n",
    "examples/one.py": "ONE = 1 < 2\n",
    "examples/deep/two.toml": "two = 2\n",
}
FAULTS = {
    "no page": ("[x](gone.md)", "gone.md"),
    "no heading there": ("[x](../README.md#absent)", "absent"),
    "no heading here": ("[x](#missing)", "missing"),
    "no file": ("[x](../examples/three.py)", "three.py"),
    "no folder": ("[x](../nowhere)", "nowhere"),
    "no picture": ("![x](lost.png)", "lost.png"),
    "a public name left out": ("```{py:module} json\n```", "lacks the public name dumps"),
    "a page left out of the sidebar": ("", "stray.md: WARNING: document isn't included"),
}


def build(folder, files):
    """With the flags of `make docs`."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    flags = re.search(r"sphinx-build (.*)", (ROOT / "Makefile").read_text())[1].split()
    shutil.copytree(ROOT / "docs" / "site", folder / "docs" / "site")
    with (folder / "docs" / "site" / "conf.py").open("a") as settings:
        settings.write('CONTENTS = {"Pages": "page"}\n')
    return subprocess.run([sys.executable, "-m", "sphinx", *flags], cwd=folder, capture_output=True, text=True)


def test_sound_pages_make_a_site_that_is_whole_and_can_be_searched(tmp_path):
    ran, site = build(tmp_path, FILES), tmp_path / "build" / "docs"
    assert ran.returncode == 0, ran.stderr
    reached = [site / "index.html"]
    for page in reached:
        text = page.read_text(encoding="utf-8")
        assert not re.search(r'<(script|link|img)[^>]* (src|href)="(https?:)?//', text)
        for name, anchor in re.findall(r'<a [^>]*href="(?!https:)([^"#]+)#?([^"]*)"', text):
            target = (page.parent / name).resolve()
            assert not anchor or f'id="{anchor}"' in target.read_text(encoding="utf-8")
            reached += [target] * (target not in reached)
    assert "&lt;" in (site / "files/examples/one.py.html").read_text(encoding="utf-8")
    assert {site / "files/examples/one.py.html", site / "files/examples/deep/two.toml.html"} < {*reached}
    assert "zeppelin" in (site / "searchindex.js").read_text(encoding="utf-8")


def test_each_kind_of_fault_fails_the_build(tmp_path):
    page = "\n\n".join(["# Page\n\n## The `--flag`", *(text for text, _ in FAULTS.values())])
    ran = build(tmp_path, FILES | {"docs/page.md": page, "docs/stray.md": "# Stray"})
    assert ran.returncode == 1
    assert [fault for fault, (_, named) in FAULTS.items() if named not in ran.stderr] == []
