"""A game's options as OpenSpiel's parameters, each of which has one type, and must survive in a game's string."""

import re
from collections.abc import Mapping
from typing import Any, get_args
from urllib.parse import quote, unquote

from moondeck.engine.options import GameOptions

_PLAIN = re.compile(r"(?!(?:[Tt]rue|[Ff]alse)$)(?:[A-Za-z_/~][\w./~ -]*)?")  # OpenSpiel takes "1-3" for a number
_SCALARS = (bool, int, float, str)


def specification(options: type[GameOptions]) -> dict[str, Any]:
    """Each parameter's default. A return is the game's result, so there is no `reward`. "" and 0 stand for none."""
    given = {name: field.get_default(call_default_factory=True) for name, field in options.model_fields.items()}
    defaults = {name: value if isinstance(value, _SCALARS) else "" for name, value in given.items() if name != "reward"}
    return defaults | {"max_steps": given["max_steps"] or 0}


def as_options(options: type[GameOptions], parameters: Mapping[str, Any]) -> dict[str, Any]:
    defaults, found = specification(options), {}
    for name, value in parameters.items():
        if isinstance(value, str) and len(value) > 1 and value[0] == value[-1] == "'":
            value = unquote(value[1:-1])
        if value != defaults[name]:
            hint = options.model_fields[name].annotation
            takes_numbers = defaults[name] == "" and int in (hint, *get_args(hint))
            found[name] = int(value) if takes_numbers and value.strip().isdecimal() else value
    return found


def as_parameters(options: type[GameOptions], given: Mapping[str, Any]) -> dict[str, Any]:
    """Text that a game's string would garble is put in quotes. A pack's contents have no such form."""
    defaults, found = specification(options), {}
    for name, default in defaults.items():
        value = given.get(name)
        if isinstance(default, str) and value is not None:
            value = _as_text(value)
        value = default if value is None else value
        found[name] = f"'{quote(value)}'" if isinstance(value, str) and not _PLAIN.fullmatch(value) else value
    return found


def _as_text(value: Any) -> str | None:
    if isinstance(value, dict):
        weights = all(isinstance(weight, int | float) for weight in value.values())
        return ",".join(f"{name}:{weight}" for name, weight in value.items()) if weights else None
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
