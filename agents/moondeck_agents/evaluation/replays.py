"""Replay files: writing them and reading them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from moondeck import Game, Spoken, State
from moondeck.authoring import Checked, brief, validated, whole_number
from moondeck_agents.engine import (
    FORMAT,
    MAX_SEED,
    claim_folder,
    load_as_recorded,
    pack_path,
    read_json,
    write_atomically,
)
from moondeck_agents.match.players import Place

MAX_REPLAYS = 100_000  # for one agent
MAX_MOVES = 2_000_000
MAX_BYTES = 2**25  # room for that many moves, even one to a line, and for a pack
_OUR_FILES = "[0-9][0-9]-*/" + "[0-9]" * 6 + "-*.json"


class SavedMessage(Checked):
    move: int = Field(ge=1)  # the one that carries it, counted from 1
    text: str


class Replay(Checked):
    id: str
    rules_revision: int = Field(0, ge=0)
    options: dict[str, Any] = Field({})
    seed: int | None = Field(None, ge=0, le=MAX_SEED)
    deal: Any = None
    start: dict[str, Any] = Field({})  # whatever else `reset` was given as options
    actions: list[Any]
    messages: list[dict[str, Any]] = Field([])
    agent: str | None = None
    seat: int | None = None  # the agent's
    agents: list[str] | None = None  # by seat
    returns: list[float] | None = None  # as it ended, so that a game whose rules were edited is not misread


def claim_replays(folder: Path, game: Game, overwrite: bool) -> None:
    """Fail now if replays could not be saved here, or might not open again."""
    if game.engine.max_steps > MAX_MOVES:
        raise ValueError(
            f"a replay holds at most {MAX_MOVES:,} moves, and these games may last {game.engine.max_steps:,}: "
            "lower the option max_steps"
        )
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and replays need a folder")
    if not overwrite and any(folder.glob(_OUR_FILES)):
        raise ValueError(f"{folder} holds replays: pass --overwrite to replace them")
    claim_folder(folder)


def clear_folder(folder: Path) -> None:
    for path in list(folder.glob(_OUR_FILES)):
        path.unlink()
        if not any(path.parent.iterdir()):
            path.parent.rmdir()


class Recorder:
    """Saves one agent's games, in a folder of its own."""

    def __init__(self, parent: Path, place: int, agent: str, game: Game) -> None:
        plain = re.sub(r"[^A-Za-z0-9]+", "-", agent)[-60:].strip("-")
        self.folder = parent / f"{place + 1:02}-{plain or 'agent'}"
        self._game, self._agent = game, agent
        self.begun: dict[
            int, tuple[int, int]
        ] = {}  # the games in play, by seed: each one's number and the agent's seat
        self.folder.mkdir(parents=True, exist_ok=True)

    def save(self, last: Place, ending: str, returns: list[float] | None) -> None:
        number, seat = self.begun.pop(last.seed)
        saved = SavedGame(self._game, last.seed, {}, last.actions, self._agent, seat, returns, last.agents)
        write_atomically(self.folder / f"{number:06}-{ending}.json", saved.file_text())


@dataclass(frozen=True)
class SavedGame:
    """A replay that has been checked."""

    game: Game
    seed: int | None
    start: dict[str, Any]
    actions: list[int]  # those that carry a message are Spoken
    agent: str | None = None
    seat: int | None = None
    returns: list[float] | None = None  # if it has ended
    agents: list[str] | None = None

    def state_after(self, moves: int) -> State:
        return self.game.replay(self.seed, self.actions[:moves], **self.start)

    def checked_seat(self, what: str, seat: object) -> int | None:
        return None if seat is None else whole_number(what, seat, 0, self.game.num_players - 1)

    @property
    def heading(self) -> str:
        played_by = f", played by {self.agent!r}" if self.agent else ""
        played_by += (
            f" in seat {self.seat}" if played_by and self.seat is not None and self.game.num_players > 1 else ""
        )
        if self.agents and self.game.num_players > 1:
            played_by += f" (by seat: {', '.join(map(repr, self.agents))})"
        return f"{self.game.id}, {self.origin(played_by)}"

    def origin(self, played_by: str = "") -> str:
        """Its deal, and its rules if they have been corrected since."""
        revision = self.game.rules_revision
        old = f", under revision {revision} of the rules" * (revision < self.game.engine.spec.rules_revision)
        return f"{'a chosen deal' if self.seed is None else f'seed {self.seed}'}{played_by}{old}"

    def file_text(self) -> str:
        """A line for each key."""
        game, start = self.game, {"start": self.start} if self.start else {}
        contents = {"format": FORMAT, "id": game.id, "rules_revision": game.rules_revision, "options": game.options}
        contents |= {"agent": self.agent, "seat": self.seat} | ({"agents": self.agents} if self.agents else {})
        contents |= {"seed": self.seed, **start, "actions": self.actions}
        said = [(k, each) for k, each in enumerate(self.actions, start=1) if isinstance(each, Spoken)]
        contents |= {"messages": [{"move": k, "text": each.message} for k, each in said]} if said else {}
        contents |= {} if self.returns is None else {"returns": self.returns}
        return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in contents.items()) + "\n}\n"


def read_replay(path: Path) -> SavedGame:
    contents = read_json(path, MAX_BYTES)
    try:
        replay = validated(Replay, contents, "key")
        if pack := pack_path(replay.options):
            raise ValueError(f"a replay holds its pack's contents, not a path such as {brief(str(pack))}")
        game = load_as_recorded(replay.id, replay.options, replay.rules_revision)
        start = replay.start | ({} if replay.deal is None else {"deal": replay.deal})
        if taken := {"self", "seed", "history"} & set(start):
            raise ValueError(f"{taken.pop()!r} is no start option")
        if replay.agents is not None and len(replay.agents) != game.num_players:
            raise ValueError(f"'agents' names {len(replay.agents)} seats, and the game has {game.num_players}")
        last = game.replay(replay.seed, replay.actions, **start)
        if replay.messages:
            last = game.replay(replay.seed, _with_messages(last.history, replay.messages), **start)
        if replay.returns is not None and not (last.is_terminal and _close(last.returns(), replay.returns)):
            raise ValueError(
                f"it ended with the returns {brief(replay.returns)}, and no longer does: the game's rules have "
                "changed since, or the file has. To open it all the same, delete its key 'returns'"
            )
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return SavedGame(game, replay.seed, start, last.history, replay.agent, replay.seat, replay.returns, replay.agents)


def _with_messages(actions: list[int], messages: list[dict[str, Any]]) -> list[int]:
    for said in (validated(SavedMessage, each, "key of a message") for each in messages):
        if isinstance(actions[whole_number("a message's move", said.move, 1, len(actions)) - 1], Spoken):
            raise ValueError(f"move {said.move} has two messages")
        actions[said.move - 1] = Spoken(actions[said.move - 1], said.text)
    return actions


def _close(ours: list[float], theirs: list[float]) -> bool:
    """A batch keeps returns in single precision."""
    return len(ours) == len(theirs) and np.allclose(ours, theirs, rtol=1e-5)
