"""Fits autodoc to our docstrings, and fails the build if the API reference lacks a public name."""

import importlib
import inspect
import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

# Users get these from a function, or subclass them, so their constructors are not public.
NOT_CALLED = {"Array", "Batch", "Checked", "Comparison", "Game", "Result", "State", "TrainingRun", "Views"}
PRIVATE_MEMBERS = {"model_config", "dtype", "hints"}  # that Pydantic and Record add to each subclass


def is_hidden(app: Sphinx, kind: str, name: str, thing: Any, skip: bool, options: Any) -> bool | None:
    is_tuples_field = str(thing.__doc__).startswith("Alias for field number")
    return True if name in PRIVATE_MEMBERS or is_tuples_field else None


def signature(app: Sphinx, kind: str, name: str, *rest: Any) -> tuple[str, None] | None:
    return ("", None) if kind == "class" and name.rpartition(".")[2] in NOT_CALLED else None


def edit_docstring(app: Sphinx, kind: str, name: str, thing: Any, options: Any, lines: list[str]) -> None:
    lines[:] = [re.sub(r"\bdocs/([\w-]+)\.md", r":doc:`/docs/\1`", line) for line in lines]
    if lines and kind in ("attribute", "property"):
        lines[0] = f": {lines[0]}"  # Napoleon takes whatever comes before the first colon for a type


def check_names(app: Sphinx, env: BuildEnvironment) -> None:
    python = env.domains.python_domain
    for module in python.modules:
        for name in (imported := importlib.import_module(module)).__all__:
            if f"{module}.{name}" not in python.objects and not inspect.ismodule(getattr(imported, name)):
                logging.getLogger(__name__).warning(f"docs/reference/{module}.rst lacks the public name {name}")


def setup(app: Sphinx) -> None:
    app.connect("autodoc-skip-member", is_hidden)
    app.connect("autodoc-process-signature", signature)
    app.connect("autodoc-process-docstring", edit_docstring, priority=100)  # before Napoleon
    app.connect("env-check-consistency", check_names)
