import http.client
import itertools
import json
from contextlib import ExitStack

import pytest

import moondeck
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.session import Session
from moondeck_agents.apps.web.app import play_app
from moondeck_agents.apps.web.lobby import Lobby
from moondeck_agents.apps.web.server import serving

SEED = 987_654_321_987_654_321


class Site:
    """A real server on loopback, and a client of its first game."""

    def __init__(self, url, lobby):
        self.url, self.lobby, self.id = url, lobby, lobby.listing()[0]["id"]
        self.session, self.path = lobby.session(self.id), f"/api/games/{self.id}"

    def raw(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.url.split("/")[2])
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            reply = response.status, response.read().decode(errors="replace"), response.headers
        connection.close()
        return reply

    def ask(self, verb="", status=200, **body):
        """A POST if there is a body."""
        code, text, _ = self.raw("POST" if body else "GET", self.path + verb, json.dumps(body) if body else None)
        assert code == status, text
        return json.loads(text)

    def do(self, verb, status=200, **body):
        return self.ask(f"/{verb}", status, version=self.session.version, **body)


@pytest.fixture
def site():
    with ExitStack() as stack:

        def start(name, seed=SEED, seat=0, opponents="heuristic", agent="pretrained", **options):
            game, seeds = moondeck.load(name, **options), itertools.count(seed)

            def deal():
                return Session(game, next(seeds), seat, opponents)

            lobby = Lobby(deal(), deal, Advisor(agent, game))
            return Site(stack.enter_context(serving(play_app(lobby))), lobby)

        yield start
