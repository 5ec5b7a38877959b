"""Where compiled code is kept, and how processes take turns to compile it."""

import hashlib
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from numba.core import caching, config

from moondeck.engine.files import write_atomically

PATIENCE = 600  # seconds to wait for another process, which may have been suspended
_DIGEST = 32


@cache
def folder() -> Path | None:
    """Numba's choice: NUMBA_CACHE_DIR, or beside the package, or the user's cache. None if none can be written."""
    return next((path for path in _folders() if _is_writable(path)), None)


def _folders() -> list[Path]:
    kinds = [caching.UserProvidedCacheLocator] * bool(config.CACHE_DIR)
    kinds += [caching.InTreeCacheLocator, caching.UserWideCacheLocator]
    return [Path(kind(_folders, __file__).get_cache_path()) for kind in kinds]


def _is_writable(path: Path) -> bool:
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError:
        return False
    return True


def read(name: str) -> bytes | None:
    """None if it is missing or damaged. A folder that cannot be written is read too, as in a container's image."""
    first = folder() if config.CACHE_DIR else None
    for path in [first] if first and first == _folders()[0] else _folders():
        with suppress(OSError):
            stored = (path / f"{name}.nbc").read_bytes()
            if hashlib.sha256(stored[_DIGEST:]).digest() == stored[:_DIGEST]:
                return stored[_DIGEST:]
    return None


def write(name: str, contents: bytes) -> None:
    with suppress(OSError):  # a full disk costs only the next start's time
        if path := folder():
            write_atomically(path / f"{name}.nbc", hashlib.sha256(contents).digest() + contents)


@contextmanager
def turn(name: str, seconds: float = PATIENCE) -> Iterator[bool]:
    """The turn to compile an entry. Gives False if another process has kept it for that long.

    The system takes the lock from a process that dies. Where a folder has no locks, every process has its turn at once.
    """
    import filelock  # slow to import, and of no use once all is compiled

    with ExitStack() as held:
        try:
            if path := folder():
                held.enter_context(filelock.FileLock(path / f"{name}.lock").acquire(seconds, poll_interval=0.1))
            free = True
        except filelock.Timeout:
            free = False
        except (OSError, NotImplementedError):
            free = True
        yield free


@cache
def tell_once(words: str) -> None:
    print(f"moondeck: {words}", file=sys.stderr)
