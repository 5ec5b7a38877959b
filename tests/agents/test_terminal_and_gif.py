import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

import moondeck
import moondeck_agents
from moondeck_agents.apps.cli.replay import default_agent
from moondeck_agents.evaluation.replays import read_replay
from tests.play import mid_game, walk


@pytest.fixture
def terminal(cli, monkeypatch):
    def run(name, lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", name, "--terminal", "--seed", 1, *arguments)

    return run


def written(state, **more):
    game = moondeck.load(state.engine.spec.name)
    Path("game.json").write_text(json.dumps({"id": game.id, "seed": state.seed, "actions": state.history, **more}))
    return "game.json"


@pytest.mark.parametrize("name", ["solitaire", "luna"])
def test_a_game_typed_by_names_and_numbers_is_saved(terminal, name):
    game, lines = moondeck.load(name), []
    agent, state = moondeck_agents.load("pretrained", game), game.new_state(1)
    while not state.is_terminal:
        action = agent.act(state)
        by_name = len(lines) % 2 or state.action_name(action).startswith("save")
        lines.append(f" {state.action_name(action).upper()} " if by_name else state.legal_actions().index(action) + 1)
        state.apply(action)
    printed = terminal(name, [*lines, "save my game.json", "save my game.json"])
    assert read_replay(Path("my game.json")).actions == state.history and state.events(0)[-1] in printed
    assert printed.count("Refused") == 1 and "my game.json exists" in printed


def test_the_terminal_tells_only_what_the_seat_witnessed(terminal):
    printed = terminal("alien", ["hint", *["1"] * 8, "give up", "save game.json"], "--seat", 3)
    final = read_replay(Path("game.json")).state_after(10**6)
    assert [line.strip() for line in printed.splitlines() if line.startswith("    ")] == final.events(3)
    assert "of 100 imagined games from here" in printed and "1. pass (say nothing)" in printed


def test_bad_lines_are_refused_and_change_nothing(terminal):
    lines = ["0", "99", "9" * 5000, "fly", "undo", "new", "save", "save game.json", "", "1", "UNDO", "give up"]
    printed = terminal("luna", [*lines, "save game.json", "new", "rules", "quit", "1"])
    for cause in ("there is no move '99'", "'fly' is not legal", "no move to undo", "still runs", "give it up first"):
        assert cause in printed
    assert printed.count("Refused") == 8 and read_replay(Path("game.json")).actions == []


@pytest.mark.parametrize(("name", "seat"), [("solitaire", None), ("luna", 0), ("alien", 2)])
def test_a_gif_has_each_position_in_the_view_asked_for(cli, name, seat):
    game = moondeck.load(name)
    cli("replay", written(mid_game(game)), "--gif", "out/game.gif", *["--seat", seat] * (seat is not None))
    with Image.open("out/game.gif") as gif:
        assert gif.n_frames == 5
        for frame, state in zip(ImageSequence.Iterator(gif), walk(game, 1), strict=False):
            errors = np.abs(np.array(frame.convert("RGB"), int) - state.image(seat))
            assert errors.mean() < 1 and errors.max() < 48


def test_a_gif_replaces_nothing_unasked(cli):
    path = written(moondeck.load("solitaire").new_state(1))
    cli("replay", path, "--gif", "a.gif")
    assert "pass --overwrite" in cli("replay", path, "--gif", "a.gif", status=2)
    assert "must end in .gif" in cli("replay", path, "--gif", path, "--overwrite", status=2)
    assert "--agent needs --web" in cli("replay", path, "--agent", "random", status=2)
    assert "1 frame" in cli("replay", path, "--gif", "a.gif", "--overwrite")


@pytest.mark.parametrize("flags", [["--gif", "a.gif"], ["--web"]])
def test_pictures_of_an_overlong_replay_are_refused(cli, flags):
    state = moondeck.load("solitaire", fleet="draw", max_steps=9000).replay(1, ["draw", "back"] * 2501)
    path = written(state, options={"fleet": "draw", "max_steps": 9000})
    assert "5,002 moves, and pictures are limited to 5,000" in cli("replay", path, *flags, status=2)


@pytest.mark.parametrize("agent", ["os:system", "heuristic", ".", "gone/run", None])
def test_a_replay_can_name_no_agent_but_a_trained_policy(cli, agent):
    state = moondeck.load("luna").new_state(1)
    assert default_agent(read_replay(Path(written(state, agent=agent)))) == "pretrained"
    run = str(Path(moondeck_agents.agents.pretrained.__file__).with_name("luna"))
    assert default_agent(read_replay(Path(written(state, agent=run)))) == run
