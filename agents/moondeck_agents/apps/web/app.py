"""The routes. They serve the page alone, and are not public."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from moondeck import Game
from moondeck.authoring import Checked
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.review import Review
from moondeck_agents.apps.play.session import Session
from moondeck_agents.apps.web.lobby import Lobby
from moondeck_agents.apps.web.plumbing import Asked, OwnPageOnly, refusal, route
from moondeck_agents.engine import GAMES, MAX_MESSAGE, font_file
from moondeck_agents.typed_text import typed


class Change(Checked):
    version: int


class Move(Change):
    action: Any
    message: str = ""


def play_app(lobby: Lobby) -> Starlette:
    def move(asked: Asked) -> object:
        given = asked.read(Move)
        lobby.session(asked.values["id"], given.version).move(given.action, given.message)
        return lobby.view(asked.values["id"])

    def change(how: Callable[[Session], None]) -> Callable[[Asked], object]:
        def answer(asked: Asked) -> object:
            how(lobby.session(asked.values["id"], asked.read(Change).version))
            return lobby.view(asked.values["id"])

        return answer

    def replay(asked: Asked) -> Response:
        saved = lobby.session(asked.values["id"]).saved()
        headers = {"Content-Disposition": f'attachment; filename="{saved.game.name}-{saved.seed}.json"'}
        return Response(saved.file_text(), headers=headers, media_type="application/json")

    routes = [
        route("GET", "/api/about", lambda asked: _about(lobby.game, lobby.advisor) | {"games": lobby.listing()}),
        route("POST", "/api/games", lambda asked: lobby.view(lobby.new_game())),
        route("GET", "/api/games/{id}", lambda asked: lobby.view(asked.values["id"])),
        route("POST", "/api/games/{id}/move", move),
        route("POST", "/api/games/{id}/undo", change(Session.undo)),
        route("POST", "/api/games/{id}/give-up", change(Session.give_up)),
        route("POST", "/api/games/{id}/hint", lambda asked: lobby.hint(asked.values["id"], asked.read(Change).version)),
        route("GET", "/api/games/{id}/replay", replay),
    ]
    return _app(routes + _review_routes("/api/games/{id}/review", lambda asked: lobby.review(asked.values["id"])))


def replay_app(review: Review, seat: int | None) -> Starlette:
    """The page starts in this seat's view."""
    about = _about(review.saved.game, review.advisor) | {"seat": seat, "believer": review.saved.seat}
    return _app([route("GET", "/api/about", lambda asked: about), *_review_routes("/api/review", lambda asked: review)])


def _about(game: Game, advisor: Advisor) -> dict[str, Any]:
    return {
        "title": GAMES[game.name].title,
        "rules": game.rules_text(),
        "players": game.num_players,
        "role_names": game.role_names,
        "agent": advisor.label,
        "max_message": MAX_MESSAGE,
    }


def _review_routes(path: str, find: Callable[[Asked], Review]) -> list[Route]:
    def seat(asked: Asked) -> int | None:
        given = asked.values.get("seat", "all")
        return find(asked).saved.checked_seat("seat", None if given == "all" else typed(given))

    return [
        route("GET", path, lambda asked: find(asked).story(seat(asked))),
        route("GET", path + "/{step}", lambda asked: find(asked).position(typed(asked.values["step"]), seat(asked))),
    ]


def _app(routes: list[Route]) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # some Windows machines list it as plain text, which no browser runs
    files: list[BaseRoute] = [
        Route("/regular.ttf", lambda request: FileResponse(font_file(bold=False))),
        Route("/bold.ttf", lambda request: FileResponse(font_file(bold=True))),
        Route("/", lambda request: FileResponse(Path(__file__).with_name("static") / "index.html")),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    handlers: dict[Any, Any] = {ValueError: refusal, HTTPException: refusal}
    return Starlette(routes=[*routes, *files], middleware=[Middleware(OwnPageOnly)], exception_handlers=handlers)
