"""Choosing a game on the page."""

import json
import sys

import pytest
from playwright.sync_api import expect

import moondeck
from moondeck.authoring import read_toml
from moondeck_agents.apps.play.setups import Choices, Menu
from tests.options import PACKS
from tests.registering import registered
from tests.web.driving import at_version, command


def choose(page, name, value, place=0):
    page.locator(f"#setup [name={name}]").nth(place).select_option(json.dumps(value))
    page.wait_for_selector('#setup[aria-busy="false"]')


def started(page, table, number):
    page.click("#setup-start")
    expect(page.locator("#games option")).to_have_count(number)
    return table.lobby.table(table.lobby.listing()[-1]["id"])


@pytest.mark.posix
def test_the_command_alone_opens_the_list_of_games(tab):
    with command("play", "--no-browser") as url:
        page = tab(url, showing="#setup[open]")
        summaries = page.locator("#catalogue span").all_inner_texts()
        assert len(summaries) == len(moondeck.names()) and all(len(each.split()) > 10 for each in summaries)
        page.fill("#seed", "5")
        page.keyboard.press("Enter")
        at_version(page, 0)
        assert page.locator("#log li").all_inner_texts() == moondeck.load("solitaire").new_state(5).events(0)


def test_any_game_is_set_up_while_the_open_ones_stay(site, tab, errors):
    table = site("luna", pack=str(PACKS["luna"]))
    page = tab(table.url)
    page.locator("#moves button").last.click()
    at_version(page, 1)
    page.keyboard.press("n")
    choose(page, "mission", "outpost")
    choose(page, "character", "Engineer")
    page.fill("#seed", "9007199254740993")  # which JavaScript's numbers cannot hold
    state = started(page, table, 2).session.state
    assert (state.seed, state.to_dict()["mission"], state.to_dict()["character"]) == (2**53 + 1, "outpost", "Engineer")

    page.keyboard.press("n")
    page.check("[value=long-cold]")
    page.fill("[name=players]", "2")
    page.keyboard.press("Tab")
    choose(page, "seat", 1)
    choose(page, "opponents", "random")
    page.locator(".field:has([name=character]) button").click()
    choose(page, "character", "Ruth")
    expect(page.locator("#setup-error")).to_contain_text("2 players need 2 different characters")
    errors[:] = [each for each in errors if "400" not in each]
    choose(page, "character", "Adam", place=1)
    session = started(page, table, 3).session
    assert session.agents == ["random", "a person"] and session.game.options["character"] == ["Ruth", "Adam"]
    assert page.inner_text("h1") == "The Long Cold" and page.is_hidden("#undo")

    labels = page.locator("#games option").all_inner_texts()
    assert (
        labels[1] == "2. Assault on Luna, outpost, Engineer, with outpost.toml"
        and "Adam, players 2, as player 1" in labels[2]
    )
    page.select_option("#games", table.id)
    at_version(page, 1)
    assert page.inner_text("h1") == "Assault on Luna"


def test_a_change_keeps_the_side_and_the_start_button_and_resets_what_it_rules_out(site, tab, errors):
    table = site("airstrike", seat=1, agent="heuristic")
    page = tab(table.url)
    page.keyboard.press("n")
    choose(page, "hero_players", 4)
    assert page.input_value("[name=seat]") == "4"
    button = page.locator("#setup-start").bounding_box()
    page.check("[value=long-cold]")
    choose(page, "mission", "1b")
    choose(page, "campaign", "journey")
    assert page.inner_text("#setup-status") == "Mission did not go with that, and is back at its default."
    assert page.locator("#setup-start").bounding_box() == button and page.input_value("[name=mission]") != '"1b"'
    assert started(page, table, 2).session.state.to_dict()["mission"] == "journey-a"
    errors[:] = [each for each in errors if "400" not in each]


def test_the_form_names_a_bad_option_and_keeps_what_was_typed(site, tab, errors):
    table = site("alien", agent="heuristic")
    page = tab(table.url)
    page.keyboard.press("n")
    page.fill("#seed", "seven")
    page.fill("[name=players]", "9")
    page.keyboard.press("Enter")
    expect(page.locator("#setup-error")).to_contain_text("Option 'players' should be less than or equal to 8")
    page.fill("[name=players]", "4")
    page.keyboard.press("Tab")
    expect(page.locator("[name=seat] option")).to_have_count(4)
    page.click("#setup-start")
    expect(page.locator("#setup-error")).to_contain_text("Seed must be a whole number")
    page.fill("#seed", " 7 ")
    session = started(page, table, 2).session
    assert (session.game.num_players, session.state.seed) == (4, 7)
    errors[:] = [each for each in errors if "400" not in each]


def test_a_refused_choice_is_named_and_no_file_or_module_is_touched(site, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("class Agent: ...")
    (pack := tmp_path / "planted.toml").write_bytes(PACKS["luna"].read_bytes())
    monkeypatch.syspath_prepend(tmp_path)
    table, opened = site("alien", agent="heuristic"), []
    monkeypatch.setattr("moondeck.engine.files.read_toml", lambda path: opened.append(path) or read_toml(path))
    refusals = {
        "'pack' can only be turned on or off": [
            {"game": game, "options": {key: value}}
            for game in ("luna", "long-cold")
            for key in ("pack", " Pack")
            for value in (str(pack), {"format": 1}, 3, [str(pack)])
        ],
        "unknown choice of opponents": [{"opponents": each} for each in ("planted:Agent", str(tmp_path), "llm:url=x")],
        "unknown choice of hints": [{"hints": each} for each in ("planted:Agent", "search:policy=planted:Agent")],
        "unknown game 'planted'": [{"game": "planted"}],
        "unknown option": [{"options": {key: "x"}} for key in ("jit", "fields", "render_mode", "plyers", "reward")],
        "option 'mission' cannot be": [
            {"game": "luna", "options": {"mission": each}} for each in ("9-9", "", [[1]], {})
        ],
        "option 'players'": [{"options": {"players": each}} for each in (3, 4.5, True, "5", [5], 10**30)],
        "seat must be a whole number from 0 to 4": [{"seat": 5}, {"seat": -1}],
        "seed must be a whole number": [{"seed": each} for each in ("-1", "1.5", "9" * 30, "[1]")],
        "unknown key 'network'": [{"network": "planted:Agent"}],
    }
    for cause, bodies in refusals.items():
        for body in bodies:
            status, text, _ = table.raw("POST", "/api/games", json.dumps(body))
            assert status == 400 and cause in json.loads(text)["error"], (body, text)
    assert not opened and "planted" not in sys.modules and len(table.lobby.listing()) == 1
    assert moondeck.load("luna", pack=str(pack)) and opened  # so reading it would have shown


def test_the_command_lines_pack_is_read_once_and_can_be_left_out(site, tmp_path):
    (pack := tmp_path / "mine.toml").write_bytes(PACKS["luna"].read_bytes())
    menu = site("luna", agent="heuristic", pack=str(pack)).lobby.menu
    pack.unlink()
    assert "outpost" in menu.setup(Choices()).game.missions
    assert "outpost" not in menu.setup(Choices(options={"pack": False})).game.missions


def test_names_that_other_options_bring_can_be_chosen():
    game = Menu().setup(Choices(game="luna", options={"mission": "rescue", "card_sets": "test"})).game
    assert (game.options["mission"], game.options["card_sets"]) == ("rescue", "test")


def test_each_value_that_a_form_shows_can_be_sent_back_and_an_outside_game_is_played(site):
    with registered("duel"):
        table = site("duel", agent="random", opponents=None, jit=False)
        for name in moondeck.names():
            form = json.loads(table.raw("POST", "/api/form", json.dumps({"game": name}))[1])
            shown = {field["name"]: field["value"] for field in form["options"]}
            assert table.lobby.menu.setup(Choices(game=name, options=shown)).game.options == moondeck.load(name).options
            assert set(moondeck.load(name).options) - set(shown) <= {"pack", "reward", "detailed"}
        assert table.ask("/about")["rules"] == [["How to play", table.game.rules_text()]]
        assert table.do("move", action=table.ask()["moves"][0]["action"])["version"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--seed", 3], "--seed needs a game"), (["--seat", 0], "--seat needs a game"), (["--terminal"], "needs a game")],
    ids=str,
)
def test_a_flag_that_needs_a_game_says_so(cli, arguments, cause):
    assert cause in cli("play", *arguments, status=2)
