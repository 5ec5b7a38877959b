"""Values as people type them on a command line."""

from contextlib import suppress
from typing import Any

from moondeck.authoring import folded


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
