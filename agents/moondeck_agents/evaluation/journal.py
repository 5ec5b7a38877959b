"""Journals: each reply of a language model is written down as it comes, so that no evaluation pays for one twice.

An evaluation that is run again plays its games again, and finds each reply by a hash of its whole request.
"""

import hashlib
import json
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

from moondeck.authoring import Checked, brief, validated
from moondeck_agents.agents.language.agent import UNNAMED, LanguageModelAgent
from moondeck_agents.agents.language.conversation import Messages
from moondeck_agents.agents.language.endpoint import Endpoint
from moondeck_agents.agents.language.usage import Reply
from moondeck_agents.engine import FORMAT, claim_folder, require_format, typed_path, writing
from moondeck_agents.match.players import Player

MAX_LINE = 2**24  # characters
RESUMING = "The model's replies so far are kept: run the same evaluation again, and it resumes."
_START = '{"request": "'


class Entry(Checked):
    """One line of a journal."""

    request: str
    format: int
    agent: str
    seed: int
    seat: int
    prompt: str  # the request's last message
    text: str
    input_tokens: int | None
    output_tokens: int | None
    cached_tokens: int | None
    cut_off: bool
    failed_requests: int


def _digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def _endpoint_of(player: Player) -> Endpoint | None:
    reply_to = player.agent._model.reply_to if isinstance(player.agent, LanguageModelAgent) else None
    return reply_to if isinstance(reply_to, Endpoint) else None


def identity_of(player: Player) -> Any:
    """Another time-out or concurrency makes no other agent."""
    return endpoint.identity if (endpoint := _endpoint_of(player)) else player.name


class Journal:
    """The replies for one agent's games. `scope` tells them from those of other agents and line-ups in the file."""

    def __init__(self, path: Path, scope: str, known: dict[str, Reply], for_functions: bool) -> None:
        self.path, self._scope, self._known, self._for_functions = path, scope, known, for_functions
        self._lock = threading.Lock()

    def of(self, player: Player, seed: int, seat: int) -> Callable[..., tuple[Reply, bool]] | None:
        """For one seat of one game: a function that gives a reply, and whether it was found here."""

        def reply(messages: Messages, ask: Callable[[], Reply]) -> tuple[Reply, bool]:
            request = _digest(self._scope, identity_of(player), seed, seat, messages)
            if known := self._known.pop(request, None):
                return known, True
            entry = {"request": request, "format": FORMAT, "agent": player.name, "seed": seed, "seat": seat}
            line = json.dumps(entry | {"prompt": messages[-1]["content"]} | (given := ask())._asdict())
            with self._lock:
                _append(self.path, line + "\n")
            return given, False

        return reply if self._for_functions or _endpoint_of(player) else None


class Journals:
    """Those of one call or command. A user's file is kept. Without one, each is ours until all the work is done.

    Ours leave out models that are functions, since nothing would show that a function has been edited.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        if not isinstance(path, str | os.PathLike | None):
            raise ValueError(f"journal must be a file's path, not {brief(path)}")
        self.path = None if path is None else typed_path(path)
        self.unfinished = False  # some games failed, though nothing was raised
        self._known: dict[str, Reply] | None = None
        self._opened, self._locks = Counter[str](), dict[Path, Any]()

    @property
    def in_use(self) -> bool:
        return bool(self._locks) or self._known is not None

    def open(self, players: Mapping[int, Player], conditions: Any, seeds: range) -> Journal | None:
        """None if there is nothing to write down. An agent that is listed twice is asked twice."""
        scope = _digest(conditions, [identity_of(player) for player in players.values()])
        self._opened[scope] += 1
        scope = _digest(scope, self._opened[scope])
        if self.path:
            if any(each.concurrency and each.name.startswith(UNNAMED) for each in players.values()):
                raise ValueError("a journal tells models apart by name: give each LanguageModelAgent one, with name=")
            self._known = _read(self.path) if self._known is None else self._known
            return Journal(self.path, scope, self._known, for_functions=True)
        if not any(map(_endpoint_of, players.values())):
            return None
        if known := _read(path := self._own_file(_digest(scope, seeds.start, seeds.stop))):
            print(f"moondeck: resuming from {len(known):,} replies. To start afresh, delete {path}", file=sys.stderr)
        return Journal(path, scope, known, for_functions=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *rest: object) -> None:
        """Once all its results are safe, the same evaluation asks the model anew."""
        while self._locks:
            path, lock = self._locks.popitem()
            with suppress(OSError):
                if (kind is None and not self.unfinished) or not path.stat().st_size:
                    path.unlink()
                    path.with_suffix(".lock").unlink()
            lock.release()

    def _own_file(self, name: str) -> Path:
        """The same evaluation in another process gets a file of its own, or it would copy this one's replies."""
        import filelock
        import platformdirs

        claim_folder(folder := platformdirs.user_state_path("moondeck") / "journals")
        for path in (folder / f"{name}-{k}.jsonl" for k in count(1)):
            with suppress(filelock.Timeout):
                (lock := filelock.FileLock(path.with_suffix(".lock"), thread_local=False)).acquire(blocking=False)
                self._locks[path] = lock
                break
        return path


def _read(path: Path) -> dict[str, Reply]:
    """It also makes sure that the file can be added to, before anything is paid for."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder: name a file for the journal")
    claim_folder(path.parent)
    known, line = {}, "\n"
    _append(path, "")
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), start=1):
            try:
                if entry := _entry(path, line):
                    known[entry.request] = Reply(**entry.model_dump(include={*Reply._fields}))
            except (ValueError, RecursionError) as error:
                raise ValueError(f"{path} is no journal, or is damaged. Line {number:,}: {error}") from None
    _append(path, "" if line.endswith("\n") else "\n")
    return known


def _append(path: Path, text: str) -> None:
    with writing(path), path.open("a", encoding="utf-8") as file:
        file.write(text)


def _entry(path: Path, line: str) -> Entry | None:
    """None for a blank line, or one that was cut short as its process was killed."""
    try:
        values = json.loads(line)
    except ValueError:
        if _START.startswith(line.strip()[: len(_START)]):
            return None
        raise
    if not isinstance(values, dict):
        raise ValueError(f"it should hold named values, not {brief(values)}")
    require_format(path, values.get("format", FORMAT))
    return validated(Entry, values, "key")
