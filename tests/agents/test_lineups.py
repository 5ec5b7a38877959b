"""Roles, teams, mixed opponents and the protocol, in Python and in the shell, and what results say of lost games."""

import json
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

import moondeck
from moondeck.engine.engine import Engine
from moondeck_agents import compare, evaluate, from_policy, load
from moondeck_agents.evaluation import protocol
from moondeck_agents.evaluation.replays import read_replay
from tests.play import walk

pytestmark = pytest.mark.usefixtures("with_mole")


@pytest.fixture
def played(cli):
    """The JSON and the replays of an evaluation of `random` in the mole's game, with each game's last state."""

    def run(*flags, episodes=60):
        outputs = ["--json", "r.json", "--report", "r.html", "--replays", "games", "--overwrite"]
        printed = cli("evaluate", "mole", "--agents", "random", "--episodes", episodes, *flags, *outputs)
        games = [read_replay(path) for path in sorted(Path("games").glob("*/*.json"))]
        return printed, json.loads(Path("r.json").read_text()), [(each, each.state_after(8)) for each in games]

    return run


def test_with_a_role_the_agent_takes_each_seat_that_has_it_in_turn(played):
    printed, written, games = played("--role", "Crew")
    for number, (saved, last) in enumerate(games):
        crew = [seat for seat, role in enumerate(last.roles()) if role == 0]
        assert (saved.seed, saved.seat) == (moondeck.evaluation_seeds(60)[number], crew[number % 3])
        assert saved.agents == ["random" if seat == saved.seat else "heuristic" for seat in range(4)]
    [result] = written["results"]
    assert result["wins"] == sum(saved.seat in last.winners() for saved, last in games)
    assert result == asdict(evaluate("random", moondeck.load("mole"), 60, role="crew"))
    assert (written["role"], written["team"], result["by_role"]["mole"]["episodes"]) == ("crew", False, 0)
    assert "as crew, against heuristic" in printed and "as crew, against heuristic" in Path("r.html").read_text()


@pytest.mark.parametrize("role", [[], ["--role", "crew"]])
def test_a_team_has_all_the_seats_of_its_role_and_a_game_counts_once(played, role):
    printed, written, games = played("--team", *role)
    for saved, last in games:
        roles = last.roles()
        assert saved.agents == ["random" if each == roles[saved.seat] else "heuristic" for each in roles]
    assert written["team"] and written["results"][0]["episodes"] == 60 and "all the seats of its role" in printed
    assert {last.roles()[saved.seat] for saved, last in games} == ({0} if role else {0, 1})


def test_a_list_is_drawn_from_for_each_seat_and_alike_for_every_agent(cli, played):
    Path("mine.py").write_text(
        "class Work:\n    def __init__(self, game, seed): pass\n"
        "    def act_many(self, views): return views.action_ids[:, 0]\n"
    )
    flags = ["--agents", "heuristic", "--role", "crew", "--opponents", "Mole=heuristic", "crew=mine:Work,random"]
    printed, written, games = played(*flags, episodes=100)
    assert written["opponents"] == {"mole": "heuristic", "crew": ["mine:Work", "random"]}
    assert "against heuristic as mole; mine:Work or random as crew" in printed
    pairs = Counter()
    for (saved, last), (again, _) in zip(games[:100], games[100:], strict=True):
        others = [seat for seat in range(4) if seat != saved.seat]
        assert [saved.agents[seat] for seat in others] == [again.agents[seat] for seat in others]
        assert all((saved.agents[seat] == "heuristic") == last.roles()[seat] for seat in range(4))
        assert all(saved.actions[seat] == 1 for seat in others if saved.agents[seat] == "mine:Work")
        pairs[tuple(saved.agents[seat] for seat in others if not last.roles()[seat])] += 1
    assert len(pairs) == 4 and min(pairs.values()) > 12
    assert f"by seat: {', '.join(map(repr, games[0][0].agents))}" in games[0][0].heading


@pytest.mark.parametrize(
    ("words", "opponents"),
    [
        (["Random"], "random"),
        (["random", "heuristic"], ["random", "heuristic"]),
        (["[random, heuristic]"], ["random", "heuristic"]),
        (["search:rollouts=0,policy=heuristic"], "search:rollouts=0,policy=heuristic"),
        (["random", " MOLE = search:rollouts=0"], {"crew": "random", "mole": "search:rollouts=0"}),
        (["random", "2=heuristic"], {"crew": "random", "mole": "random", "2": "heuristic"}),
    ],
)
def test_opponents_as_people_type_them(played, words, opponents):
    assert played("--opponents", *words, episodes=1)[1]["opponents"] == opponents


@pytest.mark.parametrize("batched", [True, False])
def test_deals_without_the_role_are_passed_over(batched):
    """Here a mole counts as one only in seat 0."""
    game = moondeck.load("mole")
    spec = replace(game.engine.spec, role=lambda s, t, seat: int(s.mole == seat == 0))
    game = moondeck.Game(Engine(spec, {}, jit=False), game.id, game.adapter_options)
    agent = from_policy(lambda observation, mask: mask.argmax(-1), game, batched=batched)
    seeds = [seed for seed in moondeck.evaluation_seeds(80) if game.new_state(seed).roles()[0]][:10]
    wins = sum(0 in [*walk(game, seed, agent)][-1].winners() for seed in seeds)
    result = evaluate(agent, game, 10, opponents=agent, role="mole", batch_size=4)
    assert (result.episodes, result.by_role["mole"]["episodes"], result.wins) == (10, 10, wins)


def test_a_team_with_only_act_has_a_memory_for_each_seat():
    class Mindful:
        def reset(self, player):
            self.seat = player

        def act(self, state):
            assert state.player == self.seat
            return state.legal_actions()[0]

    assert evaluate(Mindful(), moondeck.load("mole"), 5, role="crew", team=True).episodes == 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mole --role mol", "unknown role 'mol'. Did you mean 'mole'"),
        ("mole --opponents crw=random", "unknown role 'crw'. Did you mean 'crew'"),
        ("mole --role crew --opponents mole=random", "leaves a seat empty: it has no agent for the role 'crew'"),
        ("mole --opponents random 7=random", "a seat of the line-up must be a whole number from 0 to 3"),
        ("mole --opponents crew= mole=random", "length of a list of agents"),
        ("solitaire --role player", "has one player"),
        ("solitaire --team", "has one player"),
        ("solitaire --threads 0", "threads must be a whole number from 1"),
        ("solitaire --batch-size 1e9", "batch_size must be a whole number from 1"),
        ("alien --protocol 3", "there is no protocol 3"),
        ("alien --protocol --role good", "--protocol fixes --role"),
        ("alien --protocol --team", "--protocol fixes --team"),
        ("mole --protocol", "unknown game with a protocol"),
        ("--agents random", "name a game or a run's folder"),
    ],
)
def test_a_bad_lineup_gets_one_message_before_anything_is_written(cli, arguments, message):
    error = cli("evaluate", *arguments.split(), "--replays", "games", status=2)
    assert message in error and error.count("\n") == 1 and not any(Path().iterdir())


def test_the_protocol_in_python_is_the_commands(cli, monkeypatch):
    monkeypatch.setitem(protocol.PROTOCOLS, "luna", protocol.Protocol({"mission": "all"}, 30, seed=5))
    expected = evaluate("heuristic", moondeck.load("luna", mission="all"), 30, seed=5)
    for game in (moondeck.load("luna"), moondeck.load("luna", mission="all", reward="shaped")):
        assert evaluate(load("heuristic", game), game, protocol=1) == expected
    assert compare(["heuristic"], game, protocol=1).results == [expected]
    for words in (["luna", "--protocol", 1], ["--protocol", "luna"]):
        cli("evaluate", *words, "--json", "r.json", "--overwrite")
        written = json.loads(Path("r.json").read_text())
        assert (written["protocol"], written["results"][0]) == (1, asdict(expected))
    assert "against random" in cli("evaluate", "--opponents", "random", "mole", "--episodes", 1)


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ({}, {"episodes": 10}, "the protocol fixes episodes"),
        ({}, {"opponents": ["heuristic", "random"]}, "the protocol fixes opponents"),
        ({}, {"role": "good"}, "the protocol fixes role"),
        ({}, {"protocol": True}, "there is no protocol True"),
        ({"players": 6}, {}, "has no row with players=6"),
        ({"max_steps": 9}, {}, "has no row with max_steps=9"),
    ],
)
def test_what_the_protocol_fixes_is_refused(options, arguments, message):
    with pytest.raises(ValueError, match=message):
        evaluate("random", moondeck.load("alien", **options), **{"protocol": 1} | arguments)


def test_stats_are_the_means_of_the_agents_seat_over_won_and_lost_games(cli):
    outputs = ["--json", "r.json", "--report", "r.html", "--replays", "games"]
    cli("evaluate", "alien", "--agents", "heuristic", "--episodes", 25, *outputs)
    [result], game, rows = json.loads(Path("r.json").read_text())["results"], moondeck.load("alien"), []
    for path in Path("games").glob("*/*.json"):
        last = (saved := read_replay(path)).state_after(len(saved.actions))
        ending = "won" if saved.seat in last.winners() else "lost"
        rows.append((game.role_names[last.roles()[saved.seat]], ending, last.stats(saved.seat)))
    for role, found in {None: result["stats"], **result["stats_by_role"]}.items():
        assert tuple(found) == game.stat_names
        for name in found:
            for ending, mean in found[name].items():
                values = [stats[name] for own, how, stats in rows if how == ending and role in (None, own)]
                assert mean == (pytest.approx(np.mean(values)) if values else None)
    page, good = Path("r.html").read_text(), result["stats_by_role"]["good"][game.stat_names[0]]
    assert (
        "Won against lost games, as good" in page and f"<td>{good['won']:.2f}</td><td>{good['lost']:.2f}</td>" in page
    )
