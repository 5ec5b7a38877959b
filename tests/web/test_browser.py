"""Playing on the page, in real Chromium."""

import json
import random

import pytest
from playwright.sync_api import expect

import moondeck
import moondeck_agents
from tests.language import Scripted
from tests.pictures.test_scenes import MARKUP, pack_with
from tests.play import effort
from tests.web.driving import at_version, click_move, command, move_button, skip_to_the_last_move

SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter(each => [...each.childNodes].some(node => node.nodeType == 3 && node.data.trim()) && each.checkVisibility())
    .map(each => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().d ?? 1)))"""


def require_readable(page):
    for width, height in ((960, 1000), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SMALLEST_TYPE) >= 11
        assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [width, height]
        boxes = [page.locator(part).bounding_box() for part in ("header", "#board svg", "#choices", "aside")]
        assert sum(box["width"] * box["height"] for box in boxes) > 0.97 * width * height


@pytest.mark.parametrize("name", moondeck.names())
def test_a_game_is_played_to_its_end_by_clicking_and_saved(site, tab, name):
    table = site(name, seed=3)
    page, agent, on_the_board = tab(table.url), moondeck_agents.load("heuristic", table.game), 0
    require_readable(page)
    while not table.session.is_over:
        if table.session.version == effort(6, None):
            skip_to_the_last_move(table.session, agent)
            page.reload()
            at_version(page, table.session.version)
            require_readable(page)
        before, version = table.session.state, table.session.version
        action = agent.act(before)
        on_the_board += click_move(page, next(move for move in table.ask()["moves"] if move["action"] == action))
        at_version(page, version + 1)
        assert table.session.state.history[len(before.history)] == action
    final = table.session.state
    assert on_the_board >= 2 and page.locator("#log li").all_text_contents() == final.events(0)
    expect(page.locator("#choices-title")).to_have_text(f"You {'win' if final.returns()[0] > 0 else 'lose'}.")
    assert page.inner_text("#prompt") == f"{final.events(0)[-1]} The seed was 3."
    results = page.locator("#results td:last-child").all_inner_texts()
    assert results == ["Won" if paid > 0 else "Did not win" for paid in final.returns() if len(final.returns()) > 1]
    require_readable(page)
    with page.expect_download() as download:
        page.click("#save")
    assert json.loads(download.value.path().read_text())["actions"] == final.history
    page.click("#review")
    page.wait_for_selector("#moves .played")
    page.click("#last")
    expect(page.locator("#step")).to_have_text(f"{len(final.history)} of {len(final.history)}")
    assert page.inner_text("#prompt") == final.events(0)[-1]
    assert final.events(0)[-1].startswith(page.inner_text("#headlines").partition(" Won by")[0])
    assert ("(a person)" in page.inner_text("#headlines")) == (len(final.returns()) > 1 and final.returns()[0] > 0)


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
    page.reload()
    advised = moondeck_agents.load("pretrained", table.game).act(first)
    expect(page.locator("#moves .advised .name")).to_have_text(first.action_name(advised))
    expect(page.locator("#forecast")).to_have_text(table.ask("/forecast")["words"])
    assert page.locator("#board .advised").count() >= 1
    page.keyboard.press("Enter")
    at_version(page, 3)
    assert table.session.state.history == [advised]
    page.keyboard.press("r")
    page.keyboard.press("1")  # the rules are in the way
    assert page.is_visible("#rules-text") and table.session.version == 3
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    at_version(page, 4)


def test_a_second_tab_follows_and_a_stale_one_catches_up_and_does_nothing(site, tab, errors):
    table = site("luna")
    one, two = tab(table.url), tab(table.url)
    one.locator("#moves button").last.click()
    at_version(two, 1)
    assert two.inner_text("#log") == one.inner_text("#log")
    table.do("undo")  # as from another browser
    two.locator("#moves button").first.dispatch_event("click")
    expect(two.locator("#notice")).to_contain_text("another tab")
    assert "409" in errors.pop() and table.session.version == 2
    table.do("move", action=table.session.state.legal_actions()[0])
    two.dispatch_event("#hint", "click")
    at_version(two, 3)
    two.wait_for_selector("#moves .advised")
    assert "409" in errors.pop()


@pytest.mark.parametrize("name", moondeck.names())
def test_the_rules_start_with_how_to_win_and_after_giving_up_nothing_is_asked(site, tab, name):
    page = tab(site(name, agent="heuristic").url)
    assert "you" in page.inner_text("#prompt").lower().split() and move_button(page, "pass").count() == 0
    page.keyboard.press("r")
    headings, rules = page.locator("#rules-text h3").all_inner_texts(), page.inner_text("#rules-text")
    assert headings[:3] == ["How to win", "Using this page", "Key to the table"] and len(headings) > 6
    assert page.locator(".key svg").count() >= 3 and not any(mark in rules for mark in ("`", "??", "Notation"))
    page.keyboard.press("Escape")
    page.click("#give-up")
    page.keyboard.press("y")
    at_version(page, 1)
    left = page.inner_text("#choices") + page.text_content("#board")
    assert not [words for words in ("Your move", "to move", "You may", "You must", "to act") if words in left]
    assert page.locator("#moves button, #board .playable, #notices li").count() == 0
    assert name != "alien" or page.locator("#results td:nth-child(3)").all_inner_texts().count("Alien") == 1


def test_a_replay_that_cannot_be_saved_says_so(site, tab, errors):
    table = site("solitaire", agent="heuristic")
    table.do("give-up")
    page = tab(table.url)
    table.do("undo")
    page.dispatch_event("#save", "click")
    expect(page.locator("#notice")).to_contain_text("The replay was not saved: a replay shows every hidden card")
    assert "409" in errors.pop()


def test_the_log_opens_at_its_first_new_line_and_no_airstrike_is_missed(site, tab):
    table = site("airstrike", seed=3, agent="heuristic", airstrikes=14)
    session, agent, fresh = table.session, moondeck_agents.load("heuristic", table.game), []
    while not any("An airstrike" in each for each in fresh[:-6]):
        old = len(session.state.events(0))
        session.move(agent.act(session.state))
        fresh = session.state.events(0)[old:]
    page = tab(table.url)
    page.set_viewport_size({"width": 1280, "height": 400})
    [strike] = [each for each in fresh if "An airstrike" in each]
    assert page.locator("#log .fresh").all_inner_texts() == fresh
    expect(page.locator("#log .first-new")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#log .fresh").last).not_to_be_in_viewport()
    expect(page.locator("#headlines").get_by_text(strike)).to_be_in_viewport(ratio=0.9)
    assert strike in page.locator("#log .fresh.highlight").all_inner_texts()


def test_a_packs_names_stay_text_in_the_page(site, tab, tmp_path):
    page = tab(site("luna", **pack_with(MARKUP, tmp_path)).url)
    page.locator('[data-key^="unprepared"]').hover()
    for part in ("#tip", "#moves", "#log", "#rules-text", "#games"):
        assert MARKUP in page.text_content(part)
    page.keyboard.press("n")
    expect(page.locator("[name=mission]")).to_contain_text(MARKUP)
    assert page.locator("b, #x, [onload]").count() == 0 and page.locator("svg:not(.key svg)").count() == 1


@pytest.mark.posix
def test_the_command_opens_the_page_of_the_game_asked_for(tab, tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    opener.chmod(0o755)
    with command("play", "alien", "--seed", 5, "--seat", 2, "--option", "players=4", BROWSER=str(opener)) as url:
        log = tab(url).locator("#log li").all_text_contents()
    first = moondeck.load("alien", players=4).new_state(5).events(2)
    assert url.startswith("http://127.0.0.1:") and opened.read_text().strip() == url and log[: len(first)] == first


@pytest.mark.posix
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
            assert name == f"{state.action_name(action) if action else 'Say nothing'} (played)" or step > 4
            mover = f"Player {state.player} ({replay['agents'][state.player]})"
            assert page.inner_text("#choices-title") == f"Next is move {step + 1}, by {mover}"
            assert float(share.strip("<%")) == pytest.approx(
                100 * agent.probabilities(state)[state.legal_actions().index(action)], abs=1
            )
            page.focus(("#next", "#view", "#slider", "#believer", "#log")[step % 5])
            page.keyboard.press("ArrowRight")
            state.apply(action)
        page.locator("#log li").nth(30).click()
        expect(page.locator("#log .fresh .name")).to_contain_text("30. Player")
        page.locator("#log li").nth(10).click()
        assert "as dealt" in page.inner_text("#beliefs h2")
        expect(page.locator("#charts polygon")).to_have_count(4 * 3)
        assert "team unknown" not in page.text_content("#board")
        page.select_option("#view", "1")
        expect(page.locator("#board")).to_contain_text("team unknown")
        page.reload()
        expect(page.locator("#step")).to_have_text(f"10 of {moves}")
        expect(page.locator("#view")).to_have_value("1")
        assert "Player 1" not in page.text_content("#charts") and "dealt" not in page.text_content("#charts")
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
    move_button(page, "Say nothing").click()
    at_version(page, 1)
    said = [each.text for each in table.session.state.messages(0)]
    assert page.locator("#log .said bdi").all_inner_texts() == said and said.count("1 hunch: run north") == 1
    assert len(said) == 5 and page.locator("#log bdi *").count() == 0 and page.input_value("#message") == ""
    assert page.is_hidden("#talk") and page.locator("#log li:not(.said)", has_text="revealed").count() == 0
    page.click("#give-up")
    page.click("#confirm-yes")
    at_version(page, 2)
    page.click("#review")
    expect(page.locator("#log .said bdi")).to_have_text(said)


def test_a_picture_on_its_own_falls_back_on_a_sans_serif_font(browser):
    """A name such as Source Sans 3 needs quotes, or the browser drops the whole list."""
    page = browser.new_page()
    page.set_content(moondeck.load("solitaire").new_state(1).svg(0))
    assert page.evaluate("getComputedStyle(document.querySelector('text')).fontFamily").endswith("sans-serif")
    page.close()
