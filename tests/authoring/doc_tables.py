"""The rows of the tables in docs/authoring.md, which come from docstrings. Each has its headings first."""

import inspect
import re

from moondeck import authoring
from moondeck import pictures as pieces
from moondeck.pictures.icons import _drawings
from moondeck.pictures.palette import TONES


def _parts(whole):
    arguments = inspect.getdoc(whole).partition("Args:\n")[2].partition("\n\n")[0]
    rows = [line.strip().split(": ", 1) for line in re.sub(r"\n {8}", " ", arguments).splitlines()]
    return [("Part", "What it is"), *((re.sub(r"(\w+)", r"`\1`", names), words) for names, words in rows)]


def spec():
    return _parts(authoring.GameSpec)


def guide():
    return _parts(authoring.Guide)


def _summaries(module):
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isfunction(thing) or inspect.isclass(thing):
            if inspect.isfunction(thing) or issubclass(thing, tuple):
                given = inspect.signature(thing).parameters.values()
                name += f"({', '.join('*' * (each.kind == each.VAR_POSITIONAL) + each.name for each in given)})"
            yield f"`{name}`", " ".join(inspect.getdoc(thing).split("\n\n")[0].split())


def names():
    return [("Name", "What it is"), *_summaries(authoring)]


def pictures():
    lists = {"tones": TONES, "icons": _drawings()}
    return [("Name", "What it is"), *_summaries(pieces), *((name, ", ".join(each)) for name, each in lists.items())]


TABLES = {f"authoring {rows.__name__}": rows for rows in (spec, guide, names, pictures)}
