"""A real small model, a real server on loopback, TRL and verifiers."""

import json
import re
import socket
import subprocess
import time
from pathlib import Path

import pytest

import moondeck
from moondeck_agents import TextEnv
from tests.language import MockServer, any_move

ROOT = Path(__file__).parents[2]
EXAMPLES, BIN = ROOT / "examples" / "integrations", ROOT / ".venvs" / "language" / "bin"
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def url():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    words = f"serve {MODEL} --host 127.0.0.1 --port {port} --device cpu --dtype float32".split()
    with subprocess.Popen([BIN / "transformers", *words]) as server:
        try:
            while not listens(port):
                assert server.poll() is None
                time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_model_behind_a_real_server_is_scored_and_resumed(run, url, tmp_path):
    agent = f"llm:model={MODEL},url={url},temperature=0,max_tokens=24,retries=1,concurrency=2"
    words = "solitaire --option max_steps=2 --episodes 2 --journal j --json r.json --overwrite --agents"
    usages = []
    for _ in range(2):
        run("language", "-m", "moondeck_agents", "evaluate", *words.split(), agent)
        usages.append(json.loads((tmp_path / "r.json").read_text())["results"][0]["usage"])
    first, again = usages
    assert first["understood"] + first["not_understood"] == 4 and again == first | {"resumed_replies": first["replies"]}
    assert 2 < first["input_characters"] / first["input_tokens"] < 5 and first["output_tokens"] > 0


def test_a_model_in_the_same_process_plays(run):
    printed = run("trainers", EXAMPLES / "language_model.py", "solitaire", MODEL, 1, 2)
    assert sum(map(int, re.search(r"(\d+) its own, (\d+) at random", printed).groups())) == 2


def test_grpo_takes_steps_that_change_the_model(run):
    norms = [
        float(each)
        for each in re.findall(r"'grad_norm': '([^']+)'", run("language", EXAMPLES / "with_trl.py", MODEL, 2))
    ]
    assert len(norms) == 2 and max(norms) > 0


def test_verifiers_loads_the_environment_and_scores_what_we_do(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(EXAMPLES))
    options = {"max_steps": 5, "reward": "shaped"}
    env, expected = TextEnv(moondeck.load("solitaire", **options)), []
    for seed in moondeck.evaluation_seeds(3):
        messages, is_over = env.reset(seed=seed)[0], False
        while not is_over:
            messages, _, *ended, _ = env.step(any_move(messages))
            is_over = any(ended)
        expected.append(env.returns[0])
    with MockServer() as server:
        words = f"with_verifiers -n 3 -m mock --client.base-url {server.url} --no-push --no-rich"
        words += " --env.taskset.game solitaire"
        run("language", BIN / "vf-eval", *words.split(), "--env.taskset.options", json.dumps(options))
    [path] = tmp_path.glob("outputs/*/traces.jsonl")
    episodes = [json.loads(line) for line in path.read_text().splitlines()]
    rewards = [trace["rewards"]["return"]["score"] for episode in episodes for trace in episode["traces"]]
    assert sorted(rewards) == pytest.approx(sorted(expected)) and any(expected)
