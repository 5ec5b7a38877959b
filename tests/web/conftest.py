import http.client
import json
import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from moondeck_agents.apps.play.setups import Choices, Menu, Preset
from moondeck_agents.apps.web.app import play_app
from moondeck_agents.apps.web.lobby import Lobby
from moondeck_agents.apps.web.server import serving

SEED = 987_654_321_987_654_321


class Site:
    """A real server on loopback, and a client of its first game."""

    def __init__(self, url, lobby):
        self.url, self.lobby, self.id = url, lobby, lobby.listing()[0]["id"]
        self.path, (_, _, self.session, self.advisor) = f"/api/games/{self.id}", lobby.table(self.id)
        self.game = self.session.game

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

    def arrange(self, state):
        """Put this position on the table, as if it had just been dealt."""
        self.session.state, self.session.old_events = state, 0

    def do(self, verb, status=200, **body):
        return self.ask(f"/{verb}", status, version=self.session.version, **body)


@pytest.fixture
def site():
    with ExitStack() as stack:

        def start(name, seed=SEED, seat=0, opponents="heuristic", agent="pretrained", **options):
            lobby = Lobby(Menu(Preset(name, options, seat, opponents, agent)))
            lobby.new_game(Choices(seed=str(seed)))
            return Site(stack.enter_context(serving(play_app(lobby))), lobby)

        yield start


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def errors():
    found = []
    yield found
    assert found == []


@pytest.fixture
def tab(browser, errors):
    """Opens pages in real Chromium. Any console error, or any request to another server, fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(240_000)  # a first hint may compile

    def open_at(url, showing="#board svg"):
        page, home = context.new_page(), "/".join(url.split("/")[:3])
        page.on("console", lambda message: message.type in ("error", "warning") and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda request: request.url.startswith(home) or errors.append(request.url))
        page.goto(url)
        page.wait_for_selector(f'body[aria-busy="false"] {showing}')
        return page

    yield open_at
    context.close()
