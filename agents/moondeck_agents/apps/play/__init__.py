"""Games for people: playing one, and looking through a saved one. `web` serves these, and `terminal` needs no extra."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTurnError(ValueError):
    """A request that makes sense, but not now."""


class AgentError(ValueError):
    """Its note has the cause, which may name secrets. Its message has none."""


@contextmanager
def blamed(who: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        failure = AgentError(f"{who} failed, and the game is unchanged")
        failure.add_note(f"{type(error).__name__}: {error} ({last.filename}, line {last.lineno})")
        for note in getattr(error, "__notes__", ()):
            failure.add_note(note)
        raise failure from error
