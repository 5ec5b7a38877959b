"""The open games of `moondeck play`, and all that the page is told of one."""

import secrets
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from starlette.exceptions import HTTPException

from moondeck.authoring import brief
from moondeck_agents.apps.play import OutOfTurnError, for_the_page
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.review import Review
from moondeck_agents.apps.play.session import Session

MAX_GAMES = 32


class Lobby:
    def __init__(self, first: Session, deal: Callable[[], Session], advisor: Advisor) -> None:
        self.game, self.advisor, self._deal = first.game, advisor, deal
        self._sessions: dict[str, Session] = {}
        self._numbers: dict[str, int] = {}
        self._reviews = lru_cache(maxsize=4)(lambda session, version: Review(session.saved(), advisor))
        self._add(first)

    def new_game(self) -> str:
        """At the limit, the oldest finished game makes room. A running one never does."""
        finished = next((key for key, session in self._sessions.items() if session.is_over), None)
        if len(self._sessions) == MAX_GAMES and finished is None:
            raise HTTPException(429, f"{MAX_GAMES} games are running, which is the limit: finish or give up one")
        key = self._add(self._deal())
        if len(self._sessions) > MAX_GAMES and finished:
            del self._sessions[finished], self._numbers[finished]
        return key

    def session(self, key: str, version: int | None = None) -> Session:
        """With a version, only if the game is still at it."""
        if key not in self._sessions:
            raise HTTPException(404, f"there is no game {brief(key)}: it may be from an earlier start of the server")
        session = self._sessions[key]
        if version not in (None, session.version):
            raise OutOfTurnError(
                f"the request is stale: it is for version {version}, and the game is at {session.version}"
            )
        return session

    def review(self, key: str) -> Review:
        return self._reviews(session := self.session(key), session.version)

    def listing(self) -> list[dict[str, Any]]:
        return [
            {"id": key, "number": self._numbers[key], "outcome": session.outcome}
            for key, session in self._sessions.items()
        ]

    def view(self, key: str) -> dict[str, Any]:
        session = self.session(key)
        state, engine = session.state, self.game.engine
        moves = [
            {
                "action": action,
                "name": state.action_name(action),
                "clicks": engine.spec.clicks(state._s, state._narrator, action),
                "listeners": state.listeners(action),
            }
            for action in ([] if session.is_over else state.legal_actions())
        ]
        return {
            "id": key,
            "version": session.version,
            "seat": session.seat,
            "svg": state.svg(session.seat),
            "moves": moves,
            "log": for_the_page(session.log()),
            "old_events": session.old_events,
            "can_undo": session.can_undo,
            "outcome": session.outcome,
            "seed": str(state.seed) if session.is_over else None,  # as text: JavaScript would round it
            "games": self.listing(),
        }

    def hint(self, key: str, version: int) -> dict[str, Any]:
        (session := self.session(key, version)).require_running()
        state, advisor = session.state, self.advisor
        return {
            "probabilities": advisor.probabilities(state),
            "value": advisor.value(state),
            "beliefs": advisor.beliefs(state),
        }

    def _add(self, session: Session) -> str:
        key = secrets.token_hex(8)  # so that a tab from an earlier server cannot move in this one's games
        self._sessions[key], self._numbers[key] = session, max(self._numbers.values(), default=0) + 1
        return key
