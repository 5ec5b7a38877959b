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

from moondeck import State
from moondeck.authoring import Checked
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.review import Review
from moondeck_agents.apps.play.session import Session
from moondeck_agents.apps.play.setups import Choices
from moondeck_agents.apps.web import replies
from moondeck_agents.apps.web.form import catalogue, form
from moondeck_agents.apps.web.lobby import Lobby
from moondeck_agents.apps.web.plumbing import SLOW, Asked, OwnPageOnly, refusal, route
from moondeck_agents.engine import font_file
from moondeck_agents.typed_text import typed


class Change(Checked):
    version: int


class Move(Change):
    action: Any
    message: str = ""


def play_app(lobby: Lobby) -> Starlette:
    routes = [
        route("GET", "/api/start", lambda asked: {"games": lobby.listing(), "catalogue": catalogue(lobby.menu)}),
        route("POST", "/api/form", lambda asked: form(lobby.menu.setup(asked.read(Choices)))),
        route("POST", "/api/games", lambda asked: _view(lobby, lobby.new_game(asked.read(Choices)))),
        *_game_routes("/api/games/{id}", lobby),
        *_hint_routes("/api/games/{id}", lobby),
        *_review_routes("/api/games/{id}/review", lambda asked: lobby.review(asked.values["id"])),
    ]
    return _app(routes)


def replay_app(review: Review, seat: int | None) -> Starlette:
    """The page starts in this seat's view."""
    start = {"seat": seat, "believer": review.saved.seat, "about": replies.about(review.saved.game, review.advisor)}
    return _app([route("GET", "/api/start", lambda asked: start), *_review_routes("/api/review", lambda asked: review)])


def _view(lobby: Lobby, key: str) -> dict[str, Any]:
    return replies.position(lobby.table(key).session) | {"id": key, "games": lobby.listing()}


def _game_routes(path: str, lobby: Lobby) -> list[Route]:
    def about(asked: Asked) -> object:
        _, setup, session, advisor = lobby.table(asked.values["id"])
        return replies.about(session.game, advisor) | {"choices": setup.choices.model_dump(exclude={"seed"})}

    def move(asked: Asked) -> object:
        given = asked.read(Move)
        lobby.table(asked.values["id"], given.version).session.move(given.action, given.message)
        return _view(lobby, asked.values["id"])

    def change(how: Callable[[Session], None]) -> Callable[[Asked], object]:
        def answer(asked: Asked) -> object:
            how(lobby.table(asked.values["id"], asked.read(Change).version).session)
            return _view(lobby, asked.values["id"])

        return answer

    def replay(asked: Asked) -> Response:
        saved = lobby.table(asked.values["id"]).session.saved()
        headers = {"Content-Disposition": f'attachment; filename="{saved.game.name}-{saved.seed}.json"'}
        return Response(saved.file_text(), headers=headers, media_type="application/json")

    return [
        route("GET", path, lambda asked: _view(lobby, asked.values["id"])),
        route("GET", f"{path}/about", about),
        route("POST", f"{path}/move", move),
        route("POST", f"{path}/undo", change(Session.undo)),
        route("POST", f"{path}/give-up", change(Session.give_up)),
        route("GET", f"{path}/replay", replay),
    ]


def _hint_routes(path: str, lobby: Lobby) -> list[Route]:
    def hint(asked: Asked) -> object:
        _, _, session, advisor = lobby.table(asked.values["id"], asked.read(Change).version)
        session.require_running()
        return {"probabilities": advisor.probabilities(session.state), "beliefs": advisor.beliefs(session.state)}

    def forecast(asked: Asked) -> object:
        """Moves go on meanwhile, so a late request is no fault. The page drops a reply that is out of date."""
        _, _, session, advisor = lobby.table(asked.values["id"])
        return _forecast(advisor, session.state, wanted=not session.given_up)

    return [route("POST", f"{path}/hint", hint), route("GET", f"{path}/forecast", forecast, SLOW)]


def _forecast(advisor: Advisor, state: State, wanted: bool) -> dict[str, Any] | None:
    found = advisor.forecaster.forecast(state) if wanted and not state.is_terminal else None
    return found._asdict() if found else None


def _review_routes(path: str, find: Callable[[Asked], Review]) -> list[Route]:
    def seat(asked: Asked) -> int | None:
        given = asked.values.get("seat", "all")
        return find(asked).saved.checked_seat("seat", None if given == "all" else typed(given))

    def position(asked: Asked) -> object:
        return replies.replayed_position(find(asked), typed(asked.values["step"]), seat(asked))

    def forecast(asked: Asked) -> object:
        state = (review := find(asked)).state_after(typed(asked.values["step"]))
        return _forecast(review.advisor, state, wanted=seat(asked) in (None, state.player))

    return [
        route("GET", path, lambda asked: replies.story(find(asked), seat(asked))),
        route("GET", path + "/{step}", position),
        route("GET", path + "/{step}/forecast", forecast, SLOW),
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
