"""Finding a game's GameSpec by the entry point that it was registered with."""

import dataclasses
import importlib
import struct
import traceback
from functools import cache

from moondeck.engine.jit.compiler import RuleError
from moondeck.engine.layout import Layout
from moondeck.engine.spec import GameSpec, require_complete


@cache
def spec_at(name: str, entry_point: str) -> GameSpec:
    """`entry_point` is "module", which holds one GameSpec, or "module:NAME"."""
    module_name, _, attribute = entry_point.partition(":")
    try:
        members = vars(importlib.import_module(module_name))
        found = {each for key, each in members.items() if isinstance(each, GameSpec) and attribute in ("", key)}
        if len(found) != 1:
            advice = (
                f'name one, as in "{module_name}:SPEC"'
                if found
                else f"it needs `{attribute or 'SPEC'} = GameSpec(...)`"
            )
            raise ValueError(f"the module holds {len(found) or 'no'} GameSpec{'s' * bool(found)}: {advice}")
        [spec] = found
        require_complete(spec)
        for record in (spec.observation, spec.move_features, spec.global_state, *(spec.details or ())[:2]):
            Layout(record)
    except (Exception, SystemExit) as error:
        raise ValueError(f"the game {name!r} cannot be loaded from {entry_point}: {cause(error)}") from error
    return dataclasses.replace(spec, name=name, entry_point=entry_point)


def cause(error: BaseException) -> str:
    """An error in one line, with the last place in a game's own code that it passed through."""
    ours = (__name__.partition(".")[0] + ".", "importlib", "numba")
    places = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not (module := frame.f_globals.get("__name__", "")).startswith(ours) or module.startswith("moondeck.games.")
    ]
    words = str(error) if type(error) in (ValueError, RuleError) else f"{type(error).__name__}: {error}"
    if isinstance(error, struct.error) or words.startswith("memoryview: invalid"):
        words = f"a value does not fit the type of its field, such as I8: {error}"
    return words + "".join(places[-1:])
