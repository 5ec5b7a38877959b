"""No move by accident, in real Chromium: double clicks, questions, menus and dragging."""

import pytest
from playwright.sync_api import expect

import moondeck
from tests.alien.table import Table as AlienTable
from tests.long_cold.table import Table as ColdTable
from tests.luna.table import Table as LunaTable
from tests.solitaire.conftest import Table as SolitaireTable
from tests.web.driving import at_version, click_piece, settled


def arranged(site, tab, name, kind, *columns, **position):
    table, arrangement = site(name, agent="heuristic"), kind(jit=True)
    arrangement.arrange(*columns, **position)
    table.arrange(arrangement.state)
    return table, tab(table.url)


@pytest.mark.parametrize("name", moondeck.names())
def test_a_slow_double_click_makes_one_move(site, tab, name):
    """The first answer is in before the second click. In Hidden Alien this seed then offers to end a whole turn."""
    table = site(name, seed=11, agent="heuristic")
    page = tab(table.url)
    for version in (1, 2, 3):
        page.locator("#moves button").first.click()
        at_version(page, version)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        settled(page)
        assert table.session.version == version and page.is_hidden("#confirm")


def test_a_held_enter_makes_one_move(site, tab):
    table = site("solitaire", fleet="draw", agent="heuristic")
    page = tab(f"{table.url}?hints=on")
    for _ in range(3):
        page.wait_for_selector("#moves .advised:focus")
        page.keyboard.down("Enter")
        settled(page)
    assert table.session.version == 1


@pytest.mark.parametrize(
    ("name", "kind", "position", "key", "question"),
    [
        ("alien", AlienTable, {"alien": 0}, "team", "This shows everyone your Team card, Alien."),
        ("luna", LunaTable, {"enemies": ["Stalkers"], "wounds": ["arm", "leg"]}, "enemy:Stalkers ()", "kills you"),
        ("long-cold", ColdTable, {"zombies": ["1 Zombie"], "wounds": ["arm", "leg"]}, "zombie 0:1 Zombie ()", "kills"),
    ],
)
def test_a_fateful_click_asks_first(site, tab, name, kind, position, key, question):
    table, page = arranged(site, tab, name, kind, **position)
    assert name == "alien" or page.inner_text("#notices") == "The next wound kills you."
    for refusal in ("Enter", "Escape"):
        click_piece(page, key)
        expect(page.locator("#confirm-text")).to_contain_text(question)
        page.keyboard.press(refusal)
        settled(page)
        assert page.is_hidden("#confirm") and table.session.version == 0
    click_piece(page, key)
    page.click("#confirm-yes")
    at_version(page, 1)
    assert table.session.is_over or any("Player 0 is revealed as the Alien" in each for each in table.session.log())


@pytest.fixture
def patience(site, tab):
    return arranged(
        site, tab, "solitaire", SolitaireTable, "KS | 2H", "KC | 2D", "KH | 9S 8H", "KD | 10D", fleet="AS AH 5C"
    )


def test_a_menu_takes_the_number_keys_until_escape_closes_it(patience):
    table, page = patience
    assert "AS to column 2" not in page.locator("#moves .name").nth(2).inner_text()
    click_piece(page, "AS")
    assert page.locator("#menu .name").all_inner_texts() == ["AS to column 1", "AS to column 2", "AS to colony"]
    page.keyboard.press("Escape")
    assert page.is_hidden("#menu") and page.locator("#board .target, #board .pointed, button:focus").count() == 0
    click_piece(page, "AS")
    page.keyboard.press("4")
    settled(page)
    assert table.session.version == 0
    page.keyboard.press("3")
    at_version(page, 1)
    assert table.session.log()[-1] == "AS moves from the fleet to its colony."


def test_a_card_with_two_moves_goes_where_the_second_click_says(patience):
    table, page = patience
    click_piece(page, "AS")
    click_piece(page, "2D", low=True)
    at_version(page, 1)
    assert table.session.log()[-1] == "AS moves from the fleet to column 2."


def test_a_card_with_one_move_waits_for_its_destination_or_a_double_click_and_undo_takes_one_back(patience):
    table, page = patience
    click_piece(page, "9S")
    settled(page)
    assert table.session.version == 0
    click_piece(page, "column 4", low=True)
    at_version(page, 1)
    page.locator('[data-key="AH"]').dblclick()
    at_version(page, 2)
    assert table.session.log()[-1] == "AH moves from the fleet to its colony."
    page.dispatch_event("#undo", "click", {"detail": 2})
    settled(page)
    assert table.session.version == 2


def drag(page, key, target):
    start, end = (page.locator(f'[data-key="{each}"]').last.bounding_box() for each in (key, target))
    page.mouse.move(start["x"] + 20, start["y"] + 10)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] / 2, end["y"] + end["height"] - 12, steps=3)
    lifted = page.locator("#board .lifted").evaluate_all("pieces => pieces.map(each => each.dataset.key)")
    page.mouse.up()
    settled(page)
    return lifted


def test_a_card_is_dragged_with_its_run_and_moves_only_to_a_place_that_takes_it(patience):
    table, page = patience
    assert drag(page, "9S", "column 1") == ["9S", "8H"] and drag(page, "9S", "9S")
    assert table.session.version == 0 and page.locator("#board .lifted, #board .target").count() == 0
    drag(page, "9S", "column 4")
    assert "9S moves from column 3 to column 4." in table.session.log()
    drag(page, "AS", "colonies")
    assert table.session.log()[-1] == "AS moves from the fleet to its colony." and table.session.version == 2
