import json
from html.parser import HTMLParser
from pathlib import Path

NASTY = "<img src=x onerror='alert(1)'> \"{{ 7 * 7 }}\" & é"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_a_page_stands_alone_and_users_names_stay_text(cli):
    cli("train", "solitaire", "--steps", 1000, "--num-envs", 16, "--rollout-steps", 64, "--out", NASTY)
    groups = ["--group", "</table><script>", NASTY, "pretrained"]
    cli("evaluate", NASTY, *groups, "--episodes", 20, "--report", "out/page.html", "--json", "r.json")
    page = Page("out/page.html")
    assert not {"script", "img", "link", "iframe"} & set(page.tags) and not {"src", "href", "onerror"} & page.attributes
    assert (
        NASTY in page.text and "</table><script>" in page.text and "--episodes 20 --report out/page.html" in page.text
    )
    assert page.tags.count("polyline") == 2
    for result in json.loads(Path("r.json").read_text())["results"]:
        assert "{:.1%} to {:.1%}".format(*result["ci95"]) in page.text
        assert all(ending in page.text for ending, games in result["end_reasons"].items() if games)
    assert "--overwrite" in cli("evaluate", "solitaire", "--report", "out/page.html", status=2)


def test_damaged_metrics_cost_only_their_curve(cli):
    cli("train", "solitaire", "--steps", 1, "--num-envs", 4, "--out", "run")
    Path("run/metrics.csv").write_text("steps\nmany")
    cli("evaluate", "run", "--episodes", 2, "--report", "page.html")
    assert "metrics.csv is damaged" in Page("page.html").text and "Win rates" in Page("page.html").text


def test_a_page_has_the_breakdowns_of_its_game(cli):
    cli(
        "evaluate",
        "luna",
        "--option",
        "mission=1-1,2-2",
        "--agents",
        "heuristic",
        "--episodes",
        40,
        "--report",
        "luna.html",
    )
    cli(
        "evaluate",
        "alien",
        "--agents",
        "pretrained",
        "random",
        "--episodes",
        2,
        "--cross-play",
        "--report",
        "alien.html",
    )
    luna, alien = Page("luna.html"), Page("alien.html")
    assert all(word in luna.text for word in ("mission and character", "2-2", "Warden")) and "By role" not in luna.text
    assert all(word in alien.text for word in ("as alien", "no games", "Cross-play"))
    assert alien.tags.count("figure") == 3
