"""The page of `evaluate --report` in Chromium, laid out for printing on A4."""

import itertools
from dataclasses import replace

import pytest

import moondeck
import moondeck_agents
from moondeck_agents.agents.language.usage import COUNTS
from moondeck_agents.evaluation.report import write_report

A4 = {"width": 688, "height": 1016}  # in CSS pixels, within the report's margins of 14 mm
NAMES = [f"runs/sweep/learning_rate_0.0003_entropy_0.01_hidden_256_seed_{k}" for k in range(9)]
# Each element that reaches past the paper, or holds more than it shows.
CUT_OFF = """() => [...document.querySelectorAll("body *:not(svg *)")]
    .filter(each => each.getBoundingClientRect().right > innerWidth + 0.5 || each.scrollWidth > each.clientWidth + 1)
    .map(each => each.outerHTML.slice(0, 80))"""
# Each cell below a heading, as [the heading's text, its row's name, its column's name, its text].
CELLS = """() => {
    let title;
    return [...document.querySelectorAll("h2, td")].flatMap(each => {
        if (each.tagName == "H2") return title = each.textContent, [];
        const headings = [...each.closest("table").rows].findLast(row => !row.querySelector("td")).cells;
        const texts = [each.parentElement.cells[0], headings[each.cellIndex], each].map(cell => cell.innerText);
        return [[title, ...texts.map(text => text.replace(/\\s+/g, " "))]];
    });
}"""


@pytest.fixture
def printed(browser, tmp_path):
    """Checks that a report fits the paper. Returns its tables, as {title: {(row, column): text}}."""
    page = browser.new_page(viewport=A4)
    page.emulate_media(media="print")

    def tables_of(game, found):
        facts = {"command": " ".join(NAMES), "conditions": "", "seed": 0, "protocol": None}
        write_report(tmp_path / "report.html", game, found, {}, **facts)
        page.goto((tmp_path / "report.html").as_uri())
        assert page.evaluate(CUT_OFF) == []
        tables = {}
        for title, row, column, text in page.evaluate(CELLS):
            tables.setdefault(title, {})[row, column] = text
        return tables

    yield tables_of
    page.close()


def test_many_agents_with_long_names_lose_no_column_and_their_figures_are_put_in_words(printed):
    game = moondeck.load("alien")
    agents = dict(zip(NAMES, itertools.cycle(["heuristic", "random"]), strict=False))
    found = moondeck_agents.compare(agents, game, 30, groups={NAMES[0] * 2: NAMES}, cross_play=True, measures=2)
    # Real ones of these take too long. They are as wide as a long study would make them.
    found.results[0] = replace(found.results[0], usage=dict.fromkeys(COUNTS, 1_234_567_890))
    response = {"steps": 10**10, "started_from": NAMES[1], "own_win_rate": 1.0, "response_win_rate": 1.0}
    found.exploitability = [{"agent": NAMES[0], "gain": found.differences[0], **response}]
    for each, rating in zip(found.ratings, (-400, 120, 0), strict=False):
        each["rating"] = rating
    tables = printed(game, found)

    for cell in found.cross_play:
        shown = tables["Cross-play: each agent against each"][cell["agent"], f"against {cell['opponents']}"]
        assert shown == "{:.1%} ({:.1%} to {:.1%})".format(cell["win_rate"], *cell["ci95"])
    ratings = tables["Ratings from cross-play, strongest first"]
    odds = [ratings[name, "its odds of a win, beside an average agent's"] for name in NAMES[:3]]
    assert odds == ["10 times lower", "2.0 times as high", "about the same"]
    in_order = [int(text) for (_, column), text in ratings.items() if column == "rating"]
    assert len(in_order) == len(NAMES) and in_order == sorted(in_order, reverse=True)
    assert list(tables["Language models"].values()) == ["1,234,567,890"] * 10
    for result in found.results:
        for name, games in result.end_reasons.items():
            shown = tables["How the games ended"].get((f"{game.engine.endings[name]} {name}", result.agent))
            assert shown == f"{games / 30:.1%} {games}" or not (games or shown)


@pytest.mark.parametrize(("p_value", "words"), [(0.0009, "very unlikely"), (0.049, "unlikely"), (0.05, "could be")])
def test_a_p_value_is_put_in_words(printed, p_value, words):
    game = moondeck.load("solitaire")
    found = moondeck_agents.compare(["heuristic", "random"], game, 2)
    found.differences[0]["p_value"] = p_value
    assert printed(game, found)["Differences on the same games"]["heuristic", "is it luck?"] == words


def test_a_heat_map_has_its_counts_with_any_number_of_characters(printed):
    game = moondeck.load("luna", mission=["1-1", "1-2"])
    found = moondeck_agents.compare({NAMES[0] * 2: "heuristic"}, game, 40)
    [result] = found.results
    for k in range(20):  # as a large pack would add
        name, rate = f"A_character_of_a_pack_{k}", {"episodes": 100_000, "win_rate": 0.12345, "ci95": [0.12, 0.13]}
        result.by_character[name] = result.by_mission_and_character["1-1"][name] = rate
    cells = printed(game, found)["Wins by mission and character"]
    assert len(cells) == 3 * 25 and cells["all", "all"] == f"{result.win_rate:.0%} {result.wins} of 40"
    assert (cells["1-1", name], cells["1-2", name]) == ("12% 12,345 of 100,000", "no games")
    counts = [cells[pair].split()[1::2] for pair in itertools.product(["1-1", "1-2"], [*result.by_character][:4])]
    assert [sum(int(pair[k]) for pair in counts if pair[0] != "games") for k in (0, 1)] == [result.wins, 40]
