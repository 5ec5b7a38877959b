"""`llm:` agents and their journals, against a mock on loopback."""

import json
import pickle
import socket
import threading
import time
import traceback
from pathlib import Path

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck_agents.agents.language.endpoint import Endpoint, endpoint_settings
from tests.language import MockServer, any_move, completion

KEY = "sk-test-0123456789abcdef"


@pytest.fixture(autouse=True)
def own_state(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
    return lambda: list(tmp_path.glob("state/**/*.jsonl"))


@pytest.fixture
def game():
    return moondeck.load("luna", max_steps=6)


def outcome(result):
    return result.wins, result.mean_length, result.stats, result.stats_by_role, result.measures


def test_a_request_has_the_options_and_the_key_and_a_result_the_tokens(game, own_state):
    got = []

    def answer(number, body, headers):
        got.append((body, headers["Authorization"]))
        return 200, completion(any_move(body["messages"]), prompt_tokens_details={"cached_tokens": 60})

    with MockServer(answer) as server:
        name = f"LLM: model = org/m:7b , url={server.url}/chat/completions/, Temperature=0,max_tokens=50,"
        usage = moondeck_agents.evaluate(name, game, 2).usage
        moondeck_agents.evaluate(f"{server.agent},key_env=none", game, 1)
    (body, key), (_, no_key) = got[0], got[-1]
    assert body | {"messages": 0} == {"model": "org/m:7b", "messages": 0, "temperature": 0, "max_tokens": 50}
    assert key == f"Bearer {KEY}" and KEY not in no_key and not own_state()
    tokens = [usage[f"{kind}_tokens"] / usage["replies"] for kind in ("input", "cached", "output")]
    assert tokens == [100, 60, 5]


def test_games_run_at_once_up_to_the_limit_and_give_the_same_results():
    game, meeting = moondeck.load("alien", max_steps=25), threading.Barrier(3)

    class Counter:
        """It keeps a memory by slot, and cannot bear threads."""

        name, busy = "counter", threading.Lock()

        def __init__(self):
            self.seen = np.zeros(8192, int)

        def act_many(self, views):
            assert self.busy.acquire(blocking=False)
            self.seen[views.slot] = 1 + self.seen[views.slot] * ~views.is_first
            time.sleep(0.0005)
            self.busy.release()
            return views.action_ids[:, 0] if self.seen[views.slot[0]] % 2 else views.choose(views.move_ids * 0)

    def scored(server, at_once):
        others = ["heuristic", Counter(), "pretrained"]
        return moondeck_agents.evaluate(f"{server.agent},concurrency={at_once}", game, 7, opponents=others)

    with MockServer(lambda number, *_: number <= 3 and meeting.wait(60) * 0 and None) as server:
        together = scored(server, 3)
        assert server.most_open == 3
    with MockServer() as server:
        alone = scored(server, 1)
        assert server.most_open == 1
    assert outcome(together) == outcome(alone) and together.usage == alone.usage and alone.measures["episodes"] == 7


def test_faults_are_tried_again_counted_and_change_no_game(game):
    faults = {
        2: (429, {}),
        3: (503, "busy"),
        5: (200, completion("")),
        6: (200, completion(None)),
        7: (200, {"choices": []}),
    }
    with MockServer(lambda number, *_: time.sleep(1.0) if number == 9 else faults.get(number)) as server:
        faulty = moondeck_agents.evaluate(f"{server.agent},concurrency=1,timeout=0.7", game, 2)
        assert outcome(faulty) == outcome(moondeck_agents.evaluate(server.agent, game, 2))
    assert faulty.usage["failed_requests"] >= 6 and faulty.usage["illegal_replies"] == 0


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        ((429, {"error": {"message": "slow down"}}), 3, "slow down"),
        ((500, "oops"), 3, "in up to 3 attempts"),
        ((200, completion("", "length")), 3, "reached its limit on tokens"),
        ((400, {"error": "context length"}), 1, "give the option budget"),
        ((404, {}), 1, "should end in /v1"),
        ((401, {"error": {"message": f"Incorrect key {KEY}\x1b[2J"}}), 1, "Incorrect key [key]"),
        ((200, f"<html>Log in, {KEY}</html>"), 1, "not with a chat completion: <html>Log in, [key]"),
        ((200, {"error": "overloaded"}), 1, "overloaded"),
    ],
)
def test_a_fault_that_lasts_is_a_failure_and_the_key_is_in_no_file_or_message(cli, answer, requests, cause):
    with MockServer(lambda *_: answer) as server:
        files = "--json", "r.json", "--report", "r.html", "--replays", "games"
        error = cli("evaluate", "luna", "--agents", f"{server.agent},attempts=3", "--episodes", 1, *files, status=2)
    [result] = json.loads(Path("r.json").read_text())["results"]
    assert server.count == requests and cause in error and cause in result["error"] and result["win_rate"] is None
    written = [path for path in Path().rglob("*") if path.is_file()]
    assert KEY not in error + "".join(path.read_text() for path in written) and "\x1b" not in error
    assert [path.name for path in written if "games" in path.parts] == ["000000-stopped.json"]


def test_the_key_is_in_no_traceback_pickle_or_reply(game, tmp_path):
    with MockServer(
        lambda number, *_: (200, completion(f"Note: {KEY}\nMove: 1")) if number == 1 else (401, KEY)
    ) as server:
        agent = moondeck_agents.load(server.agent, game)
        with pytest.raises(RuntimeError) as caught:
            moondeck_agents.evaluate(agent, game, 1, journal=tmp_path / "journal")
    assert KEY not in "".join(traceback.format_exception(caught.value)) and caught.value.__context__ is None
    assert KEY.encode() not in pickle.dumps(agent) and "Note: [key]" in (tmp_path / "journal").read_text()


def test_a_server_that_is_not_there_is_a_failure(game):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        name = f"llm:model=m,url=http://127.0.0.1:{unused.getsockname()[1]}/v1,attempts=1"
        assert "gave no reply: Connection error" in moondeck_agents.compare([name], game, 1).failures[0]["message"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("llm", "needs the option model and url"),
        ("llm:model=m", "There is no default"),
        ("llm:model=m,url=127.0.0.1:1/v1", "starts with http://"),
        ("llm:model=m,url=http://127.0.0.1:port/v1", "starts with http://"),
        ("llm:model=m,url=http://127.0.0.1:1,temprature=1", "Did you mean 'temperature'"),
        ("llm:model=m,url=http://127.0.0.1:1,concurrency=0", "runs from 1 to 256"),
        ("llm:model=m,url=http://127.0.0.1:1,budget=100", "of which the rules take"),
        ("llm:model=m,url=http://127.0.0.1:1,key_env=UNSET_HERE", "is not set"),
        ("llm:model=m,url=http://127.0.0.1:1,api_key=SECRET", "cannot hold a key"),
        ("llm:model=m,url=http://127.0.0.1:1,key_env=my-SECRET", "never the key itself"),
        ("llm:model=m,url=http://me:SECRET@127.0.0.1:1", "cannot hold a password"),
        ("llm:model=m,url=http://127.0.0.1:1/v1?key=SECRET", "cannot hold a password"),
    ],
)
def test_a_bad_name_is_refused_without_repeating_a_key(cli, monkeypatch, name, cause):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    error = cli("evaluate", "luna", "--agents", name, status=2)
    assert cause in error and "SECRET" not in error


def test_no_file_makes_us_call_a_server_and_no_best_response_is_paid_for(cli):
    name = "llm:model=m,url=http://127.0.0.1:1/v1"
    Path("mine.toml").write_text(f'game = "alien"\nsteps = 1\nrole = "good"\nopponents = "{name}"\n')
    assert "call a server" in cli("train", "mine.toml", status=2)
    assert "millions of moves" in cli("evaluate", "alien", "--agents", name, "--exploit", status=2)


def test_a_failed_evaluation_resumes_and_a_finished_one_starts_afresh(cli, own_state):
    down = range(12, 10**6)
    with MockServer(lambda number, *_: (503, {}) if number in down else None) as server:
        words = "evaluate", "luna", "--option", "max_steps=6", "--episodes", 4, "--json", "r.json", "--overwrite"
        assert "it resumes" in cli(*words, "--agents", f"{server.agent},attempts=1,concurrency=2", status=2)
        results, down = [], ()
        for _ in range(2):
            server.count = 0
            cli(*words, "--agents", server.agent)
            results += [json.loads(Path("r.json").read_text())["results"][0] | {"paid": server.count}]
    resumed, fresh = results
    assert resumed["paid"] == fresh["paid"] - 11 and resumed["usage"] == fresh["usage"] | {"resumed_replies": 11}
    assert resumed["stats"] == fresh["stats"] and not own_state()


def test_an_interruption_keeps_the_replies_of_agents_that_had_finished(game):
    class Interrupted:
        def act(self, state):
            raise KeyboardInterrupt

    with MockServer() as server:
        with pytest.raises(KeyboardInterrupt):
            moondeck_agents.compare([server.agent, server.agent, Interrupted()], game, 2)
        paid, results = server.count, moondeck_agents.compare([server.agent, server.agent, "random"], game, 2).results
    assert server.count == paid == 2 * results[0].usage["resumed_replies"]  # one that is listed twice is asked twice


def test_a_journal_of_ones_own_is_kept_extended_and_bears_a_torn_line(game, tmp_path):
    path, asked = tmp_path / "deep" / "replies.jsonl", []

    def scored(episodes, name="mine"):
        asked.clear()
        agent = moondeck_agents.LanguageModelAgent(game, lambda chat: asked.append(1) or any_move(chat), name=name)
        return moondeck_agents.evaluate(agent, game, episodes, journal=path).usage["replies"], len(asked)

    first, _ = scored(1)
    entry = json.loads(path.read_text().splitlines()[0])
    assert entry["seed"] == moondeck.evaluation_seeds(1)[0] and entry["text"].removeprefix("Move: ") in entry["prompt"]
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")[:-30])
    both, paid = scored(2)
    assert paid == both - first + 1 and scored(2) == (both, 0) and scored(2, "another") == (both, both)


@pytest.mark.parametrize("contents", ["my notes", '{"format": 1, "results": []}', "[1]\n"])
def test_another_file_is_refused_as_a_journal_and_left_alone(game, tmp_path, contents):
    (path := tmp_path / "precious").write_text(contents)
    with pytest.raises(ValueError, match="is no journal"):
        moondeck_agents.evaluate(moondeck_agents.LanguageModelAgent(game, any_move, name="m"), game, 1, journal=path)
    assert path.read_text() == contents


def test_the_protocols_table_says_how_many_moves_were_not_the_models(cli):
    with MockServer(lambda number, *_: (200, completion("Hm.")) if number == 1 else None) as server:
        printed = cli("protocol", f"{server.agent},retries=0", "--tasks", "solitaire", "--episodes", 1, "--out", "out")
    assert f"(1 of {server.count} moves at random)" in printed


def test_a_journal_wants_a_functions_name_and_takes_numpys_counts(game, tmp_path):
    def reply_to(messages):
        return moondeck_agents.Reply(any_move(messages) + "\ud83d", np.int64(7), np.int64(1), cut_off=np.False_)

    unnamed, named = (moondeck_agents.LanguageModelAgent(game, reply_to, **name) for name in ({}, {"name": "mine"}))
    with pytest.raises(ValueError, match="give each LanguageModelAgent one"):
        moondeck_agents.evaluate(unnamed, game, 1, journal=tmp_path / "replies")
    usage = [moondeck_agents.evaluate(named, game, 1, journal=tmp_path / "replies").usage for _ in range(2)][1]
    assert usage["input_tokens"] == 7 * usage["resumed_replies"] > 0


@pytest.mark.parametrize(
    ("options", "is_sent"),
    [
        ("url=http://models.invalid/v1", False),
        ("url=http://127.0.0.1.invalid/v1", False),
        ("url=http://models.invalid/v1,key_env=OPENAI_API_KEY", True),
        ("url=https://models.invalid/v1", True),
        ("url=http://localhost:1/v1", True),
    ],
)
def test_a_key_crosses_a_network_in_the_clear_only_if_it_is_named(options, is_sent):
    """No request is made."""
    endpoint = Endpoint(endpoint_settings(f"model=m,{options}"))
    assert [each._client.api_key == KEY for each in (endpoint, pickle.loads(pickle.dumps(endpoint)))] == [is_sent] * 2
