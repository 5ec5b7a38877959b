import json
import random
import socket

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.engine.records import view
from moondeck_agents.apps.play.forecast import Forecast
from moondeck_agents.apps.web import replies
from moondeck_agents.apps.web.lobby import MAX_GAMES
from tests.fixtures import fixtures_of
from tests.luna.table import Table as LunaTable
from tests.web.conftest import SEED

GAMES = [("solitaire", {}), ("solitaire", {"fleet": "draw", "max_steps": 40}), ("luna", {}), ("alien", {"seat": 3})]
GAMES += [("luna", {"card_sets": 6})]
each_game = pytest.mark.parametrize(("name", "options"), GAMES)


class Stumbler:
    """Plays one game's first moves, and then makes an illegal one."""

    def __init__(self, game, seed):
        self.moves = 0

    def act(self, state):
        self.moves += 1
        return state.legal_actions()[0] if self.moves == 1 else "no such move"


def words(entry):
    return entry if isinstance(entry, str) else entry["highlight"]


def all_replies(table):
    """Whatever the page can ask for without changing the game, refusals included."""
    version = {"version": table.session.version}
    illegal = [action for action in range(table.game.num_actions) if action not in table.session.state.legal_actions()]
    replies = [table.raw("GET", "/api/start")]
    replies += [
        table.raw("GET", table.path + verb) for verb in ("", "/about", "/replay", "/review", "/review/0?seat=all")
    ]
    replies += [table.raw("GET", table.path + verb) for verb in ("/forecast", "/review/0/forecast")]
    replies.append(table.raw("POST", f"{table.path}/hint", json.dumps(version)))
    for action in (illegal[0], illegal[len(illegal) // 2], "nonsense"):
        replies.append(table.raw("POST", f"{table.path}/move", json.dumps(version | {"action": action})))
    return [
        (status, text, [pair for pair in headers.items() if pair[0] != "date"]) for status, text, headers in replies
    ]


def secrets_told(table, moves=10):
    """How often the replies differ once all that the seat has not seen, the seed too, is something else."""
    session, rng, told = table.session, random.Random(1), 0
    while not session.is_over and session.version < moves:
        state, replies = session.state, all_replies(table)
        assert str(SEED) not in str(replies)
        session.state = other = state.clone()
        fixtures_of(session.game.name).scramble(other, session.seat, rng)
        view(other.record)[0].core.rng.a, other._seed = rng.getrandbits(32), 1
        told += all_replies(table) != replies
        session.state = state
        table.do("move", action=rng.choice(state.legal_actions()))
    assert session.version
    return told


@each_game
def test_no_reply_tells_a_secret_while_the_game_runs(site, name, options):
    assert secrets_told(site(name, **options)) == 0


@pytest.mark.parametrize("agent", ["heuristic", "search:rollouts=16", "tests.web.test_server:Peeker"])
def test_no_agents_hint_tells_a_secret(site, agent):
    assert secrets_told(site("alien", agent=agent), moves=4) == 0


class Peeker:
    def __init__(self, game, seed):
        pass

    def act(self, state):
        return state.legal_actions()[state.roles().index(2) % len(state.legal_actions())]


@pytest.mark.parametrize("leak", ["picture", "forecast", "caution"])
def test_a_planted_leak_in_a_reply_is_caught(site, monkeypatch, leak):
    table, scene = site("alien", agent="heuristic"), moondeck.State._scene
    if leak == "picture":
        monkeypatch.setattr(moondeck.State, "_scene", lambda state, seat, earlier: scene(state, None))
    elif leak == "forecast":
        monkeypatch.setattr(table.advisor.forecaster, "forecast", lambda state: Forecast(state.roles().index(2), ""))
    else:
        monkeypatch.setattr(replies, "cautions", lambda state: dict.fromkeys(state.legal_actions(), state.roles()))
    assert secrets_told(table, moves=4) > 0


@each_game
def test_a_whole_game_is_saved_as_a_replay_of_it(site, name, options):
    table, rng = site(name, **options), random.Random(2)
    shown = table.ask()
    while shown["moves"]:
        shown = table.do("move", action=rng.choice(shown["moves"])["action"])
    replay = table.ask("/replay")
    final = moondeck.load(replay["id"], **replay["options"]).replay(replay["seed"], replay["actions"])
    assert (
        final.is_terminal
        and shown["seed"] == str(SEED)
        and list(map(words, shown["log"])) == final.events(replay["seat"])
    )
    assert (shown["outcome"] == "You win.") == (final.returns()[replay["seat"]] > 0)
    assert "over" in table.do("move", 409, action=0)["error"] and "over" in table.do("hint", 409)["error"]


def test_a_hint_is_the_policys_probabilities(site):
    table = site("luna")
    hint, state = table.do("hint"), table.session.state
    agent = moondeck_agents.load("pretrained", table.game)
    assert hint["probabilities"] == pytest.approx(agent.probabilities(state), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "options", "agent"),
    [
        ("luna", {"mission": "2-2", "character": "Engineer"}, "pretrained"),
        ("solitaire", {"fleet": "draw"}, "heuristic"),
    ],
)
def test_forecasts_from_fresh_deals_average_the_agents_win_rate(site, name, options, agent):
    table = site(name, agent=agent, **options)
    shares = [table.advisor.forecaster.forecast(table.game.new_state(seed)).share for seed in range(6)]
    result = moondeck_agents.evaluate(agent, table.game, episodes=300)
    assert np.mean(shares) == pytest.approx(result.win_rate, abs=0.1)


def test_a_forecast_is_certain_where_the_rules_are(site):
    table, arrangement = site("luna", reward="shaped"), LunaTable(jit=True)
    for position, share in (({"saved": 20}, 1), ({"enemies": ["Behemoth"], "wounds": ["arm", "leg"]}, 0)):
        arrangement.arrange("2-1", **position)
        table.arrange(arrangement.state)
        assert table.ask("/forecast") == {
            "share": share,
            "words": f"It wins {100 * share} of 100 imagined games from here.",
        }


@pytest.mark.parametrize(("agent", "players"), [("pretrained", 5), ("pretrained", 8), ("pretrained-v1", 8)])
def test_an_alien_hint_has_a_forecast_at_any_table_and_beliefs_at_those_it_learned(site, agent, players):
    table = site("alien", players=players, seat=2, agent=agent)
    hint = table.do("hint")
    label = table.ask("/about")["agent"]
    assert 0 < table.ask("/forecast")["share"] < 1
    if agent == "pretrained":
        assert label == "pretrained" and np.sum(hint["beliefs"], axis=1) == pytest.approx([1] * players, abs=0.01)
        assert hint["beliefs"][2][table.session.state.roles()[2]] == 1
    else:
        assert label == "pretrained-v1 (trained with players=5)" and hint["beliefs"] is None


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"version": 0, "action": 0}', 422, "(pass) is not legal now"),
        ('{"version": 0, "action": "fly"}', 422, "'fly' is not legal now"),
        ('{"version": 0, "action": "\\ud800"}', 422, "is not legal now"),
        ('{"version": 0, "action": 1e30}', 422, "is not legal now"),
        ('{"version": 0, "action": NaN}', 422, "a whole number or a name"),
        ('{"version": 0, "action": true}', 422, "a whole number or a name"),
        ('{"version": 0, "action": [1]}', 422, "a whole number or a name"),
        ('{"version": 7, "action": 4}', 409, "stale"),
        ('{"version": null, "action": 4}', 400, "'version' should be a valid integer"),
        ('{"action": 4}', 400, "'version' is missing"),
        ('{"version": 0}', 400, "'action' is missing"),
        ('{"version": 0, "acton": 4}', 400, "Did you mean 'action'"),
        ("[0, 4]", 400, "named values"),
        ("", 400, "not valid JSON"),
        (b"\xff\xfe\xfd", 400, "not valid JSON"),
        ("[" * 4000, 400, "not valid JSON"),
        (" " * 4097, 413, "limit of 4,096 bytes"),
        ([b" " * 3000] * 2, 413, "limit of 4,096 bytes"),
    ],
    ids=lambda value: str(value)[:34],
)
def test_a_bad_move_is_refused_by_its_cause_and_changes_nothing(site, body, status, cause):
    table = site("solitaire", agent="heuristic")
    before = table.ask()
    code, text, _ = table.raw("POST", f"{table.path}/move", body)
    assert code == status and cause in json.loads(text)["error"] and table.ask() == before


def test_undo_goes_back_and_a_move_from_before_it_is_stale(site):
    table = site("luna")
    first = table.ask()
    assert "no move to undo" in table.do("undo", 409)["error"]
    table.do("move", action=first["moves"][-1]["action"])
    undone = table.do("undo")
    assert all(undone[part] == first[part] for part in ("svg", "moves", "log"))
    assert "stale" in table.ask("/move", 409, version=first["version"], action=first["moves"][-1]["action"])["error"]
    assert "only solo games" in site("alien").do("undo", 409)["error"]


def test_giving_up_opens_the_replay_and_undoing_that_closes_it(site):
    table = site("solitaire")
    assert table.do("give-up")["seed"] == str(SEED) and table.ask("/replay")["seed"] == SEED
    assert table.do("undo")["seed"] is None and "give it up first" in table.ask("/replay", 409)["error"]


def test_a_review_in_one_seats_view_keeps_the_others_moves_and_beliefs_from_it(site):
    table = site("alien", seat=1)
    for _ in range(6):
        table.do("move", action=table.session.state.legal_actions()[0])
    table.do("give-up")
    own, whole, state = table.ask("/review?seat=1"), table.ask("/review"), table.session.state
    assert [words(event) for move in own["moves"] for event in move["events"]] == state.events(1)
    assert {move["player"] for move in own["moves"] if "name" in move} == {1} and own["roles"] is None
    assert set(own["beliefs"]) == {"1"} and len(own["beliefs"]["1"]) == 6 and len(whole["beliefs"]) == 5
    step = next(number for number, move in enumerate(whole["moves"][1:]) if move["player"] != 1)
    assert table.ask(f"/review/{step}?seat=1")["choices"] == []
    [played] = [choice for choice in table.ask(f"/review/{step}")["choices"] if choice["played"]]
    assert [played[key] for key in ("name", "probability")] == [
        whole["moves"][step + 1][key] for key in ("name", "probability")
    ]
    for wrong in ("/review?seat=5", "/review?seat=x", "/review/-1", "/review/99999", "/review/x"):
        assert "must be a whole number from 0" in table.ask(wrong, 400)["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "moon.example"},
        {"Host": "localhost.moon.example"},
        {"Host": ""},
        {"Origin": "http://moon.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(site, headers):
    table = site("solitaire", agent="heuristic")
    for method, path in (("GET", "/"), ("GET", table.path), ("POST", "/api/games")):
        status, text, _ = table.raw(method, path, **headers)
        assert status == 403 and f"the {next(iter(headers))} " in text
    assert len(table.lobby.listing()) == 1


def test_the_page_may_load_only_from_its_own_server_under_any_loopback_name(site):
    status, _, headers = site("solitaire").raw("GET", "/", Host="localhost:9000", Origin="http://localhost:9000")
    assert status == 200 and headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_at_the_limit_only_a_finished_game_makes_room(site):
    table = site("solitaire", agent="heuristic")
    assert [table.raw("POST", "/api/games", "{}")[0] for _ in range(MAX_GAMES)] == [200] * (MAX_GAMES - 1) + [429]
    assert "32 games are running" in table.raw("POST", "/api/games", "{}")[1]
    table.do("give-up")
    assert table.raw("POST", "/api/games", "{}")[0] == 200 and len(table.lobby.listing()) == MAX_GAMES
    assert "there is no game" in table.ask(status=404)["error"]


def test_a_failing_opponent_changes_nothing_and_its_moves_reach_only_the_terminal(site, capsys):
    table = site("alien", opponents="tests.web.test_server:Stumbler")
    while True:
        before = table.ask()
        move = json.dumps({"version": before["version"], "action": before["moves"][0]["action"]})
        status, text, _ = table.raw("POST", f"{table.path}/move", move)
        if status != 200:
            break
    assert status == 500 and "an opponent failed" in text and "Choose from" not in text and table.ask() == before
    assert "the opponent Stumbler" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "unknown game 'chess'"),
        (["alien", "--seat", 5], "--seat must be a whole number from 0 to 4"),
        (["alien", "--opponents", "heuristc"], "Did you mean 'heuristic'"),
        (["luna", "--opponents", "random"], "luna has one player"),
        (["luna", "--agent", "nobody"], "unknown agent 'nobody'"),
        (["luna", "--seed", "x"], "seed must be a whole number"),
        (["luna", "--port", 70000], "--port must be a whole number from 0 to 65,535"),
        (["luna", "--terminal", "--port", 8000], "--port does not go with --terminal"),
    ],
    ids=str,
)
def test_bad_arguments_are_refused_by_name(cli, arguments, cause):
    assert cause in cli("play", *arguments, status=2)


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in cli("play", "solitaire", "--port", port, status=2)
