"""A page for each text file or folder of the repository that the docs link to, such as an example."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.highlighting import PygmentsBridge
from sphinx.util.osutil import relative_uri

LANGUAGES = {".py": "python", ".toml": "toml", ".json": "json", ".cff": "yaml", ".txt": "text", "": "text"}
LINKED: set[Path] = set()


def page_of(app: Sphinx, path: Path) -> str:
    return f"files/{path.relative_to(app.srcdir).as_posix()}"


def has_page(path: Path) -> bool:
    return path.is_dir() or (path.is_file() and path.suffix in LANGUAGES)


def redirect_links(app: Sphinx, page: nodes.document) -> None:
    """MyST would offer a file as a download, and take a link to a folder for a broken one."""
    name = app.env.docname
    for link in [*page.findall(addnodes.download_reference), *page.findall(addnodes.pending_xref)]:
        path = (app.srcdir / name).parent.joinpath(link["reftarget"]).resolve()
        if link["reftype"] == "myst" and link["refdomain"] != "doc" and has_page(path):
            LINKED.add(path)
            address = relative_uri(name, f"{page_of(app, path)}.html")
            link.replace_self(nodes.reference("", "", *link[0].children, refuri=address, internal=True))


def files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.is_file() and has_page(path))
    return sorted(found, key=lambda path: (path.parent, path.name))


def pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    for path in LINKED.union(*map(files_in, filter(Path.is_dir, LINKED))):
        page, title = page_of(app, path), escape(path.relative_to(app.srcdir).as_posix())
        if path.is_dir():
            names = [escape(each.relative_to(path).as_posix()) for each in files_in(path)]
            items = "".join(f'<li><a href="{escape(path.name)}/{each}.html">{each}</a></li>' for each in names)
            body = f"<ul>{items}</ul>"
        else:
            text = path.read_text(encoding="utf-8")
            body = PygmentsBridge().highlight_block(text, LANGUAGES[path.suffix], force=True)
        yield page, {"title": title, "body": f"<h1>{title}</h1>{body}"}, "page.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", redirect_links, priority=100)  # before downloads are collected
    app.connect("html-collect-pages", pages)
