"""The open games of `moondeck play`."""

import secrets
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from moondeck.authoring import brief
from moondeck_agents.apps.play import AgentError, OutOfTurnError
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.cautions import cautions
from moondeck_agents.apps.play.review import Review
from moondeck_agents.apps.play.session import Session
from moondeck_agents.apps.play.setups import Choices, Menu, Setup
from moondeck_agents.apps.play.wording import seat_names
from moondeck_agents.engine import GAMES, PACK

MAX_GAMES = 32


class Table(NamedTuple):
    number: int
    setup: Setup
    session: Session
    advisor: Advisor

    @property
    def label(self) -> str:
        """What the game is: its title, what was chosen or drawn for it, and how it came out."""
        game, state, seat = self.session.game, self.session.state, self.session.seat
        defaults = {key: field.default for key, field in type(game.engine.options).model_fields.items()}
        scenario = game.engine.spec.scenario
        drawn = scenario(state._s, state._narrator, seat).names() if scenario else {}
        changed = {key: value for key, value in game.options.items() if value != defaults[key] and key != "max_steps"}
        parts = [GAMES[game.name].title, *drawn.values()]
        parts += [self._option(key, value) for key, value in changed.items() if key not in drawn and value not in parts]
        parts += [f"as {seat_names(game)[seat].lower()}"] * (game.num_players > 1)
        return f"{self.number}. {', '.join(parts)}" + f": {self.session.outcome}" * self.session.is_over

    def _option(self, key: str, value: Any) -> str:
        if key == PACK:
            return f"with {self.setup.preset.pack_name}"
        shown = " and ".join(map(str, value)) if isinstance(value, list) else value
        return key.replace("_", " ") + f" {shown}" * (value is not True)


class Lobby:
    def __init__(self, menu: Menu) -> None:
        self.menu, self._tables, self._rehearsed = menu, dict[str, Table](), set[tuple[str | None, ...]]()
        self._reviews = lru_cache(maxsize=4)(lambda session, advisor, version: Review(session.saved(), advisor))

    def new_game(self, choices: Choices) -> str:
        """At the limit, the oldest finished game makes room. A running one never does."""
        finished = next((key for key, table in self._tables.items() if table.session.is_over), None)
        if len(self._tables) == MAX_GAMES and finished is None:
            raise HTTPException(429, f"{MAX_GAMES} games are running, which is the limit: finish or give up one")
        session, advisor = (setup := self.menu.setup(choices)).start()
        self._rehearse(setup, session)
        key = secrets.token_hex(8)  # so that a tab from an earlier server cannot move in this one's games
        number = max((table.number for table in self._tables.values()), default=0) + 1
        self._tables[key] = Table(number, setup, session, advisor)
        if len(self._tables) > MAX_GAMES and finished:
            del self._tables[finished]
        return key

    def table(self, key: str, version: int | None = None) -> Table:
        """With a version, only if the game is still at it."""
        if not (table := self._tables.get(key)):
            raise HTTPException(404, f"there is no game {brief(key)}: it may be from an earlier start of the server")
        if version not in (None, now := table.session.version):
            raise OutOfTurnError(f"the request is stale: it is for version {version}, and the game is at {now}")
        return table

    def review(self, key: str) -> Review:
        table = self.table(key)
        return self._reviews(table.session, table.advisor, table.session.version)

    def listing(self) -> list[dict[str, Any]]:
        return [{"id": key, "label": each.label, "over": each.session.is_over} for key, each in self._tables.items()]

    def _rehearse(self, setup: Setup, session: Session) -> None:
        """Compile now what the first move would wait for. A language model's moves would cost money."""
        if (kind := (setup.game.name, setup.choices.opponents)) not in self._rehearsed and not session.has_models:
            self._rehearsed.add(kind)
            with suppress(AgentError):  # the real game will tell of that, if it gets so far
                if not (rehearsal := setup.deal(0)).is_over:
                    rehearsal.move(next(iter(cautions(rehearsal.state))))
