"""Sphinx's settings for `make docs`. It reads from the repository's root, so that links work as they do there."""

import shutil
import sys
from importlib.metadata import metadata
from pathlib import Path

from sphinx.application import Sphinx

sys.path.append(str(Path(__file__).parent))

# The sidebar. A page of docs/ that is missing here fails the build.
CONTENTS = {
    "Getting started": "install tutorial playing glossary",
    "The games": "solitaire luna alien long-cold airstrike",
    "Using them": "api agents own-agent language-models openspiel integrations",
    "Training": "training train-from-python own-network recipe",
    "Evaluating": "evaluation protocol protocol-2 card-sets win-rates figures",
    "Extending": "luna-packs long-cold-packs new-game authoring changing-a-game architecture",
    "The games in numbers": "luna-numbers alien-numbers long-cold-cards long-cold-numbers airstrike-numbers",
    "Reference": "reference/index ../CHANGELOG",
}

project, release = "Moondeck", metadata("moondeck")["Version"]
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/**"]
exclude_patterns = [".*", "**/.*", "build", "runs", "docs/runs"]
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "linked_files", "public_names"]

smartquotes = False  # which would turn the dashes of --flags into one
myst_heading_anchors = 6  # with GitHub's names for them
nb_execution_mode = "off"  # the tutorial holds its outputs: `make tutorial` renews them

default_role = "code"  # docstrings use Markdown's backticks
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
napoleon_custom_sections = [("Attributes", "params_style")]  # one entry may name several
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

html_theme, html_title = "furo", f"{project} {release}"
html_static_path, html_css_files = ["site.css"], ["site.css"]
html_show_copyright = html_copy_source = False


def add_contents(app: Sphinx, name: str, source: list[str]) -> None:
    """Here, so that the README stays plain Markdown."""
    if name == root_doc:
        for caption, pages in CONTENTS.items():
            entries = "".join(f"docs/{page}\n" for page in pages.split())
            source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n{entries}```\n"


def add_index(app: Sphinx, error: Exception | None) -> None:
    if not error:
        shutil.copyfile(app.outdir / f"{root_doc}.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_contents)
    app.connect("build-finished", add_index)
