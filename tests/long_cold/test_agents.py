import json
from pathlib import Path

import pytest

import moondeck
import moondeck_agents
from moondeck_agents.evaluation import protocol
from tests.fixtures.long_cold import assert_conserved
from tests.play import walk


def heuristics_move(table):
    return table.state.action_name(moondeck_agents.load("heuristic", table.game).act(table.state))


def test_the_heuristic_saves_a_partner_who_would_die(table):
    doomed = {"zombies": ["3 Zombies"], "wounds": ["arm", "leg"]}
    table.arrange(prepared=["Chainsaw"], others=[doomed])
    assert heuristics_move(table) == "use Chainsaw"


def test_the_heuristic_waits_for_help_before_it_takes_a_wound(table):
    table.arrange(zombies=["1 Zombie"], others=[{"prepared": ["Dog"]}])
    assert heuristics_move(table) == "pass"


def test_the_heuristic_gives_the_kills_that_win(table):
    table.arrange("long-cold-d", killed=70, others=[{"killed": 55}])
    assert heuristics_move(table) == "give"


def test_the_heuristic_does_not_pay_with_a_weapon_that_would_never_come_back(table):
    table.arrange("airstrike-a", hand=["Rifle"])
    assert heuristics_move(table) == "play Rifle"


@pytest.mark.parametrize(
    "options",
    [
        {"mission": "all"},
        {"mission": "all", "players": 3, "wave_offset": -1},
        {"campaign": "1a,1a,long-cold", "retries": 3},
        {"campaign": "1a,1a,airstrike", "players": 2, "retries": 2, "hardcore": True},
    ],
    ids=str,
)
def test_no_card_is_lost_in_the_heuristics_games(options):
    """Random play seldom lives to see a second mission."""
    game = moondeck.load("long-cold", **options)
    agent = moondeck_agents.load("heuristic", game)
    for seed in range(3):
        for state in walk(game, seed, agent):
            if len(state.history) % 3 == 0:
                assert_conserved(state)
                assert len(state.legal_actions()) <= game.max_legal_actions
        assert not state.is_truncated and state.events(0)


def test_evaluation_says_how_far_each_campaign_got():
    game = moondeck.load("long-cold", campaign=["1a", "long-cold-a", "1b"])
    agent, counts = moondeck_agents.load("heuristic", game), [0] * 4
    for seed in moondeck.evaluation_seeds(30):
        *_, last = walk(game, seed, agent)
        counts[last.to_dict()["missions_won"]] += 1
    result = moondeck_agents.evaluate("heuristic", game, 30)
    mean, (low, high) = sum(won * games for won, games in enumerate(counts)) / 30, result.campaign["ci95"]
    assert result.campaign["games_by_missions_won"] == counts and result.wins == counts[3]
    assert low < result.campaign["mean_missions_won"] == pytest.approx(mean) and 1 < mean < high
    assert moondeck_agents.evaluate("random", moondeck.load("long-cold"), 5).campaign == {}


def test_the_command_reports_a_campaign_under_its_row_of_the_protocol(cli, monkeypatch):
    monkeypatch.setitem(protocol.FURTHER, "long-cold", [protocol.Protocol({"campaign": "journey"}, 6)])
    printed = cli(
        "evaluate", "long-cold", "--protocol", "--option", "campaign=Journey", "--json", "r.json", "--report", "r.html"
    )
    written = json.loads(Path("r.json").read_text())
    assert (written["protocol"], written["results"][0]["campaign"]["episodes"]) == (1, 6)
    assert "Missions won in a campaign" in printed and "Missions won in a campaign" in Path("r.html").read_text()


@pytest.mark.parametrize("chapter", ["airstrike", "journey", "long-cold"])
def test_the_pretrained_policy_gets_further_than_the_heuristic(chapter):
    game = moondeck.load("long-cold", campaign=chapter)
    learned, scripted = (moondeck_agents.evaluate(name, game, 100).campaign for name in ("pretrained", "heuristic"))
    assert learned["ci95"][0] > scripted["ci95"][1]


@pytest.mark.parametrize("players", [2, 3])
def test_pretrained_partners_win_more_than_heuristic_ones(players):
    game = moondeck.load("long-cold", players=players)
    learned, scripted = (
        moondeck_agents.evaluate(name, game, 120, opponents=name) for name in ("pretrained", "heuristic")
    )
    assert learned.ci95[0] > scripted.ci95[1]
