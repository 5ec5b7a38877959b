"""Values as people type them on a command line."""

import re
import shlex
import subprocess
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from moondeck.authoring import brief, choice, folded

_NEXT_OPTION = re.compile(r",(?=\s*\w+\s*=)")  # other commas may be part of a path


def typed(text: str) -> Any:
    """True, false, none, numbers and [lists] as such, and anything else as text. The receiver checks the type."""
    if (inner := text.strip()).startswith("[") and inner.endswith("]"):
        return [part.strip().strip("'\"") for part in inner[1:-1].split(",") if part.strip()]
    if folded(text) == "none":
        return None
    if folded(text) in ("true", "false"):
        return folded(text) == "true"
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        return int(float(text)) if float(text).is_integer() else float(text)  # as in 1e4
    return text.strip()


def as_typed(words: Iterable[str]) -> str:
    """Quoted for this system's shell. Windows' paths hold backslashes, and its cmd knows no single quotes."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def named_options(
    agent: str, text: str, names: Collection[str], as_text: Collection[str], example: str
) -> dict[str, Any]:
    """From the KEY=VALUE,... that follows an agent's name."""
    given = {}
    for pair in filter(str.strip, _NEXT_OPTION.split(text.rstrip(", "))):
        key, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"{agent} takes options as in {example}, not {brief(pair)}")
        if (name := choice(f"{agent} option", key, names)) in given:
            raise ValueError(f"{agent} option {name!r} is given twice")
        given[name] = value.strip() if name in as_text else typed(value)
    return given
