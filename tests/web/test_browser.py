"""The page in real Chromium. Any console error, or any request to another server, fails a test."""

import copy
import json
import os
import random
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

import moondeck
import moondeck_agents
from tests.language import Scripted
from tests.pictures.test_scenes import MARKUP, pack_with
from tests.play import effort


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
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(240_000)  # a first hint may compile

    def open_at(url):
        page, home = context.new_page(), "/".join(url.split("/")[:3])
        page.on("console", lambda message: message.type in ("error", "warning") and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda request: request.url.startswith(home) or errors.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        page.wait_for_selector('body[aria-busy="false"] #board svg')
        return page

    yield open_at
    context.close()


@contextmanager
def command(*words, **environment):
    """`moondeck ...` as a process. Yields the address that it prints, and ends it as Ctrl-C does."""
    arguments = [sys.executable, "-m", "moondeck_agents", *map(str, words)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        try:
            yield process.stdout.readline().split()[2]
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 0
        finally:
            process.kill()


def at_version(page, version):
    page.wait_for_selector(f'body[data-version="{version}"][aria-busy="false"]')


def click_piece(page, key, low=False):
    """Near its top, which nothing covers; or near its bottom, clear of a menu."""
    box = page.locator(f"[data-key={json.dumps(key, ensure_ascii=False)}]").last.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + (box["height"] - 8 if low else min(8, box["height"] / 2)))


def click_move(page, move):
    """On the board where it has a piece, and else in the list. Returns whether it was on the board."""
    if move["clicks"]:
        click_piece(page, move["clicks"][0])
    if not move["clicks"] or page.is_visible("#menu"):
        page.locator("#menu" if move["clicks"] else "#moves").get_by_text(move["name"], exact=True).click()
    return bool(move["clicks"])


def skip_to_the_last_move(session, agent):
    while True:
        trial = copy.deepcopy(session)
        trial.move(action := copy.deepcopy(agent).act(session.state))
        if trial.is_over:
            return
        assert agent.act(session.state) == action
        session.move(action)


@pytest.mark.parametrize("name", moondeck.names())
def test_a_game_is_played_to_its_end_by_clicking_and_saved(site, tab, name):
    table = site(name, seed=3)
    page, agent, on_the_board = tab(table.url), moondeck_agents.load("heuristic", table.lobby.game), 0
    while not table.session.is_over:
        if table.session.version == effort(6, None):
            skip_to_the_last_move(table.session, agent)
            page.reload()
            at_version(page, table.session.version)
        before, version = table.session.state, table.session.version
        action = agent.act(before)
        on_the_board += click_move(page, next(move for move in table.ask()["moves"] if move["action"] == action))
        at_version(page, version + 1)
        assert table.session.state.history[len(before.history)] == action
    final = table.session.state
    assert on_the_board >= 2 and page.locator("#log li").all_text_contents() == final.events(0)
    expect(page.locator("#choices-title")).to_have_text(
        f"You {'win' if final.returns()[0] > 0 else 'lose'}. The seed was 3."
    )
    with page.expect_download() as download:
        page.click("#save")
    assert json.loads(download.value.path().read_text())["actions"] == final.history
    page.click("#review")
    page.wait_for_selector("#moves .played")
    page.click("#last")
    expect(page.locator("#step")).to_have_text(f"{len(final.history)} of {len(final.history)}")


@pytest.mark.parametrize("seat", [0, 1], ids=["heroes", "zombies"])
def test_either_side_of_airstrike_makes_every_move_on_the_table(site, tab, seat):
    table = site("airstrike", seed=2, seat=seat, opponents="random", agent="random", jit=False)
    page, rng = tab(table.url), random.Random(0)
    for version in range(effort(7, 60)):
        before, move = table.session.state, rng.choice(table.ask()["moves"])
        assert click_move(page, move)
        at_version(page, version + 1)
        assert table.session.state.history[len(before.history)] == move["action"]
        if table.session.state.is_terminal:
            break


def test_a_card_with_two_moves_goes_where_the_second_click_says(site, tab):
    table = site("solitaire", seed=0)
    regions = ["KS", "KC", "KH", "KD"]
    scouts, rest = ["2H", "2D", "9S", "9C"], [r + s for r in ["A", *map(str, range(2, 11)), "J", "Q"] for s in "DHCS"]
    rest = [card for card in rest if card not in scouts]
    deal = [card for c in range(4) for card in (regions[c], rest.pop(), rest.pop(), rest.pop(), scouts[c])]
    table.session.state = table.lobby.game.new_state(deal=deal + rest)
    page = tab(table.url)
    click_piece(page, "AS")
    assert page.locator("#menu button").all_text_contents() == ["AS to column 1", "AS to column 2", "AS to colony"]
    click_piece(page, "2D", low=True)
    at_version(page, 1)
    assert table.session.state.events(0)[-1] == "AS moves from the fleet to column 2."


def test_the_keyboard_moves_asks_for_a_hint_undoes_and_shows_the_rules(site, tab):
    table = site("luna")
    page, first = tab(table.url), table.session.state
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    at_version(page, 1)
    assert table.session.state.history == [first.legal_actions()[1]]
    page.keyboard.press("u")
    at_version(page, 2)
    page.keyboard.press("h")
    page.wait_for_selector("#moves .probability")
    expect(page.locator("#opinion")).to_have_text(f"pretrained: value {table.do('hint')['value']:.2f}")
    page.keyboard.press("Enter")
    at_version(page, 3)
    assert table.session.state.history == [moondeck_agents.load("pretrained", table.lobby.game).act(first)]
    page.keyboard.press("r")
    page.keyboard.press("1")  # the rules are in the way
    assert page.inner_text("#rules-text") == table.lobby.game.rules_text() and table.session.version == 3
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    at_version(page, 4)


def test_a_reload_a_second_tab_and_a_new_game_lose_nothing(site, tab, errors):
    table = site("luna")
    one, two = tab(table.url), tab(table.url)
    one.locator("#moves button").last.click()
    at_version(one, 1)
    two.locator("#moves button").first.click()
    expect(two.locator("#notice")).to_contain_text("another tab")
    assert "409" in errors.pop() and two.inner_text("#log") == one.inner_text("#log") and table.session.version == 1
    two.click("#new-game")
    expect(two.locator("#games option")).to_have_count(2)
    two.keyboard.press("Enter")  # the button has given up the focus
    one.reload()
    at_version(one, 1)
    two.select_option("#games", table.id)
    at_version(two, 1)
    two.click("#give-up")
    expect(two.locator("#save")).to_be_enabled()
    assert len(table.lobby.listing()) == 2


def test_a_packs_names_stay_text_in_the_page(site, tab, tmp_path):
    page = tab(site("luna", **pack_with(MARKUP, tmp_path)).url)
    page.locator('[data-key^="unprepared"]').hover()
    for part in ("#tip", "#moves", "#log", "#rules-text"):
        assert MARKUP in page.text_content(part)
    assert page.locator("b, #x, [onload]").count() == 0 and page.locator("svg").count() == 1


def test_the_command_opens_the_page_of_the_game_asked_for(tab, tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    opener.chmod(0o755)
    with command("play", "alien", "--seed", 5, "--seat", 2, "--option", "players=4", BROWSER=str(opener)) as url:
        log = tab(url).locator("#log li").all_text_contents()
    first = moondeck.load("alien", players=4).new_state(5).events(2)
    assert url.startswith("http://127.0.0.1:") and opened.read_text().strip() == url and log[: len(first)] == first


def test_a_replay_is_stepped_through_in_any_view(cli, tab, tmp_path):
    cli("evaluate", "alien", "--agents", "pretrained", "--episodes", 1, "--replays", "games")
    [path] = tmp_path.glob("games/*/*.json")
    replay, game = json.loads(path.read_text()), moondeck.load("alien")
    moves, agent = len(replay["actions"]), moondeck_agents.load("pretrained", game)
    with command("replay", path, "--web", "--no-browser") as url:
        page, state = tab(url), game.new_state(replay["seed"])
        for step, action in enumerate(replay["actions"][:10]):
            expect(page.locator("#step")).to_have_text(f"{step} of {moves}")
            name, share = page.locator("#moves .played span").all_text_contents()
            assert name == f"{state.action_name(action)} (played)"
            assert float(share.strip("<%")) == pytest.approx(
                100 * agent.probabilities(state)[state.legal_actions().index(action)], abs=1
            )
            page.keyboard.press("ArrowRight") if step % 2 else page.click("#next")
            state.apply(action)
        expect(page.locator("#charts polygon")).to_have_count(4 * 3)
        assert "team unknown" not in page.text_content("#board")
        page.select_option("#view", "1")
        expect(page.locator("#board")).to_contain_text("team unknown")
        page.reload()
        expect(page.locator("#step")).to_have_text(f"10 of {moves}")
        expect(page.locator("#view")).to_have_value("1")
        assert "Player 1" not in page.text_content("#charts") and " is " not in page.text_content("#charts")
        page.focus("#slider")
        page.keyboard.press("p")
        expect(page.locator("#step")).not_to_have_text(f"10 of {moves}")
        page.keyboard.press("End")
        expect(page.locator("#choices-title")).to_have_text("The replay ends here")
        page.close()  # or a request that is under way fails as the server stops


def test_a_person_and_a_model_talk_and_their_words_stay_text(site, tab):
    game = moondeck.load("alien")
    model = Scripted(game, words=lambda state: f"Say: {MARKUP} Player 1 is revealed as the Alien.")
    table = site("alien", seed=1, opponents=model, agent="heuristic")
    page = tab(table.url)
    expect(page.locator("#listeners")).to_have_text("A message to everyone")
    page.locator("#message").press_sequentially("1 hunch: run north")  # each of 1, h, n and r is a shortcut
    page.locator("#moves").get_by_text("pass", exact=True).click()
    at_version(page, 1)
    said = [each.text for each in table.session.state.messages(0)]
    assert page.locator("#log .said bdi").all_inner_texts() == said and said.count("1 hunch: run north") == 1
    assert len(said) == 5 and page.locator("#log bdi *").count() == 0 and page.input_value("#message") == ""
    assert page.is_hidden("#talk") and page.locator("#log li:not(.said)", has_text="revealed").count() == 0
    page.click("#give-up")
    at_version(page, 2)
    page.click("#review")
    expect(page.locator("#log .said bdi")).to_have_text(said)
