"""Oversized, deeply nested and absurd input is refused at once: in a process with little memory and processor time."""

import json
import subprocess
import sys

import pytest

from tests.inputs.samples import CONFIG

HUGE = "0x" + "f" * 500_000
REPLAY = {"id": "solitaire", "seed": 1, "actions": []}
NESTED_TOML = {
    "arrays": "a = " + "[" * 500_000,
    "closed arrays": "a = " + "[" * 300 + "]" * 300,
    "tables": "a = " + "{a=" * 100 + "1" + "}" * 100,
    "dotted key": "a" + ".a" * 500_000 + " = 1",
    "quoted key": "a" + """ . "\\"" . 'b'""" * 50_000 + " = 1",
    "heading": "[a" + ".a" * 500_000 + "]",
}
# The command, with FILE for a file of the given text, and what its message says.
COMMANDS = {
    **{f"config, {kind}": ("train FILE", text, "nested more than 20") for kind, text in NESTED_TOML.items()},
    **{f"pack, {k}": ("evaluate luna --option pack=FILE", text, "nested more") for k, text in NESTED_TOML.items()},
    "config of 3 GB": ("train FILE", 3 * 10**9, "over the limit of 1,048,576 bytes"),
    "pack of 3 GB": ("evaluate long-cold --option pack=FILE", 3 * 10**9, "over the limit"),
    "replay of 3 GB": ("replay FILE", 3 * 10**9, "over the limit"),
    "endless file": ("replay /dev/zero", "", "there is no file"),
    "nested replay": ("replay FILE", "[" * 500_000, "nested more than 20"),
    "nested start": ("replay FILE", json.dumps(REPLAY)[:-1] + f', "start": {"[" * 300}{"]" * 300}}}', "nested more"),
    "repeated key": ("replay FILE", '{"seed": 1, "seed": 2}', "'seed' is given twice"),
    "long seed": ("replay FILE", json.dumps(REPLAY).replace("1", "9" * 500_000), "digits"),
    "long name": ("replay FILE", json.dumps(REPLAY | {"id": "x" * 500_000}), "unknown game"),
    "long deal": ("replay FILE", json.dumps(REPLAY | {"deal": "AS " * 300_000}), "at most 10,000 characters"),
    "many moves": ("replay FILE", json.dumps(REPLAY | {"actions": [0] * 300_000}), "move 1 of the replay"),
    "huge setting": ("train FILE", f"width = {HUGE}\n{CONFIG}", "'width' should be less than"),
    "huge option": ("train FILE", f"{CONFIG}max_steps = {HUGE}", "'max_steps' should be less than"),
    "huge mission": ("train FILE", CONFIG.replace('"1-1"', HUGE), "mission"),
    "huge format": ("train FILE", f"format = {HUGE}", "upgrade Moondeck"),
    "many games": ("train solitaire --num-envs 1e12", "", "'num_envs' should be less than"),
    "wide network": ("train luna --width 4096 --minibatch 65536 --num-envs 4096", "", "would take about"),
    "many episodes": ("evaluate solitaire --episodes 1e18", "", "from 1 to 10,000,000"),
    "many roll-outs": ("evaluate solitaire --agents search:rollouts=1e12", "", "'rollouts' should be less than"),
    "many deals": ("solve --deals 1e12", "", "from 1 to 100,000"),
    "many players": ("evaluate alien --option players=1000000000", "", "from 4 to 8"),
    "many copies": ("evaluate luna --option pack=FILE", "[cards.Fallback]\ncopies = 1000000000000", "'copies'"),
    "many cards": (
        "evaluate luna --option pack=FILE",
        "".join(f"[cards.c{number}]\n" for number in range(50_000)),
        "the limit is",
    ),
}
CALLS = {
    "pack that holds itself": ("a = {}; a['cards'] = a; moondeck.load('luna', pack=a)", "nested more than 20"),
    "pack that fans out": ("moondeck.load('luna', pack={'cards': [[[[0] * 999] * 999] * 999] * 999})", "524,288"),
    "option that fans out": ("moondeck.load('solitaire', fleet=[[[[0] * 999] * 999] * 999] * 999)", "unknown fleet"),
    "deal of a billion": ("game.new_state(deal=numpy.broadcast_to('AS', 10**9))", "52 cards, not 1000000000"),
    "batch of a billion": ("game.batch(10**9)", "from 1 to 1,048,576"),
    "seeds for a billion": ("game.batch(2).reset(numpy.broadcast_to(1, 10**9))", "expected 2 seeds"),
}
CAPPED = """
import contextlib, io, json, resource, sys
import numpy, moondeck
from moondeck_agents.apps.cli import main

game = moondeck.load("solitaire")
game.batch(2), game.new_state(1)  # whatever must be compiled is not the refusals' cost
usage, size = resource.getrusage(resource.RUSAGE_SELF), int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (size * resource.getpagesize() + 2**28, -1))
resource.setrlimit(resource.RLIMIT_CPU, (int(usage.ru_utime + usage.ru_stime) + 60, -1))
for name, case in json.load(sys.stdin).items():
    with contextlib.redirect_stderr(io.StringIO()) as message:
        try:
            status = main(case) if isinstance(case, list) else exec(case)
        except Exception as error:
            status = 2 if isinstance(error, ValueError) else repr(error)[:200]
            print(error, file=sys.stderr)
    print(json.dumps({name: [status, message.getvalue()]}), flush=True)
"""


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """All cases share one process, which may grow by 256 MiB."""
    folder, cases = tmp_path_factory.mktemp("limits"), {name: code for name, (code, _) in CALLS.items()}
    for number, (name, (command, contents, _)) in enumerate(COMMANDS.items()):
        with (folder / f"{number}.toml").open("w") as file:
            file.truncate(contents) if isinstance(contents, int) else file.write(contents)
        cases[name] = command.replace("FILE", f"{number}.toml").split()
    ran = subprocess.run(
        [sys.executable, "-c", CAPPED], input=json.dumps(cases), cwd=folder, capture_output=True, text=True
    )
    return {name: found for line in ran.stdout.splitlines() for name, found in json.loads(line).items()}


@pytest.mark.parametrize("name", CALLS | COMMANDS)
@pytest.mark.linux
def test_it_gets_one_short_message(outcomes, name):
    status, message = outcomes[name]
    assert status == 2 and (CALLS | COMMANDS)[name][-1] in message
    assert message.count("\n") == 1 and len(message) < 1000
