"""The open games of `moondeck play`, and all that the page is told of one."""

import secrets
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from starlette.exceptions import HTTPException

from moondeck.engine.checks import brief
from moondeck_agents.play import OutOfTurnError
from moondeck_agents.play.advisor import Advisor
from moondeck_agents.play.review import Review
from moondeck_agents.play.sitting import Sitting

MAX_GAMES = 32


class Lobby:
    def __init__(self, first: Sitting, deal: Callable[[], Sitting], advisor: Advisor) -> None:
        self.game, self.advisor, self._deal = first.game, advisor, deal
        self._sittings: dict[str, Sitting] = {}
        self._numbers: dict[str, int] = {}
        self._reviews = lru_cache(maxsize=4)(lambda sitting, version: Review(sitting.saved(), advisor))
        self._add(first)

    def new_game(self) -> str:
        """At the limit, the oldest finished game makes room. A running one never does."""
        finished = next((key for key, sitting in self._sittings.items() if sitting.is_over), None)
        if len(self._sittings) == MAX_GAMES and finished is None:
            raise HTTPException(429, f"{MAX_GAMES} games are running, which is the limit: finish or give up one")
        key = self._add(self._deal())
        if len(self._sittings) > MAX_GAMES and finished:
            del self._sittings[finished], self._numbers[finished]
        return key

    def sitting(self, key: str, version: int | None = None) -> Sitting:
        """With a version, only if the game is still at it."""
        if key not in self._sittings:
            raise HTTPException(404, f"there is no game {brief(key)}: it may be from an earlier start of the server")
        sitting = self._sittings[key]
        if version not in (None, sitting.version):
            raise OutOfTurnError(
                f"the request is stale: it is for version {version}, and the game is at {sitting.version}"
            )
        return sitting

    def review(self, key: str) -> Review:
        return self._reviews(sitting := self.sitting(key), sitting.version)

    def listing(self) -> list[dict[str, Any]]:
        return [
            {"id": key, "number": self._numbers[key], "outcome": sitting.outcome}
            for key, sitting in self._sittings.items()
        ]

    def view(self, key: str) -> dict[str, Any]:
        sitting = self.sitting(key)
        state, engine = sitting.state, self.game.engine
        moves = [
            {
                "action": action,
                "name": state.action_name(action),
                "clicks": engine.spec.clicks(state._s, engine.narrator, action),
            }
            for action in ([] if sitting.is_over else state.legal_actions())
        ]
        return {
            "id": key,
            "version": sitting.version,
            "seat": sitting.seat,
            "svg": state.svg(sitting.seat),
            "moves": moves,
            "log": state.events(sitting.seat),
            "old_events": sitting.old_events,
            "can_undo": sitting.can_undo,
            "outcome": sitting.outcome,
            "seed": str(state.seed) if sitting.is_over else None,  # as text: JavaScript would round it
            "games": self.listing(),
        }

    def hint(self, key: str, version: int) -> dict[str, Any]:
        (sitting := self.sitting(key, version)).require_running()
        state, advisor = sitting.state, self.advisor
        return {
            "probabilities": advisor.probabilities(state),
            "value": advisor.value(state),
            "beliefs": advisor.beliefs(state),
        }

    def _add(self, sitting: Sitting) -> str:
        key = secrets.token_hex(8)  # so that a tab from an earlier server cannot move in this one's games
        self._sittings[key], self._numbers[key] = sitting, max(self._numbers.values(), default=0) + 1
        return key
