"""A user's classes and functions: importing one that the user names, naming one, and saying that it failed."""

import importlib
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from moondeck_agents.engine import advice

IMPORT_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d]\w*")
_CULPRIT = "moondeck_culprit"


def imported(path: str, what: str, fits: Callable[[Any], bool] = callable) -> Any:
    """`path` is `module:name`, as the user gave it in a call or a command. It must never come from a file."""
    module_name, _, name = path.partition(":")
    try:
        module = importlib.import_module(module_name)
    except Exception as error:
        raise ValueError(f"cannot import the {what} {path!r}: {type(error).__name__}: {error}") from error
    if not callable(found := getattr(module, name, None)):
        others = [key for key, value in vars(module).items() if fits(value)]
        raise ValueError(f"the module {module_name!r} has no {what} {name!r}. {advice(name, others)}")
    return found


def name_of_code(code: Callable[..., Any]) -> str:
    """As `module:name`, for the record."""
    while isinstance(code, partial):
        code = code.func
    named = code if hasattr(code, "__name__") else type(code)
    return f"{named.__module__}:{named.__name__.strip('<>')}"


def same_code(first: str, second: str) -> bool:
    """By their names alone: a script's module is `__main__` only while it is the one that runs."""
    names = {name.partition(":")[2] for name in (first, second)}
    return "" not in names and (len(names) == 1 or "lambda" in names)


@contextmanager
def blaming(who: str) -> Iterator[None]:
    """An error goes on as it is, so that its owner can catch it, with a note of its cause."""
    try:
        yield
    except Exception as error:
        if not culprit_of(error):
            frames = traceback.extract_tb(error.__traceback__)
            own = [each for each in frames if not _in_a_library(each.filename)]
            vars(error)[_CULPRIT] = who
            error.add_note(f"Raised by {who}" + (f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""))
        raise


def _in_a_library(filename: str) -> bool:
    return "site-packages" in filename or Path(filename).is_relative_to(Path(__file__).parent)


def culprit_of(error: BaseException) -> str | None:
    return getattr(error, _CULPRIT, None)
