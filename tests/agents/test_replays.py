import io
import json
import shutil
from pathlib import Path

import pytest

import moondeck
from moondeck_agents.apps.cli import main
from moondeck_agents.evaluation.replays import Recorder, read_replay
from moondeck_agents.match.players import Place
from tests.fixtures.solitaire import DECK
from tests.generated import ROOT


def saved(folder):
    return {path: json.loads(path.read_text()) for path in sorted(Path().glob(f"{folder}/*.json"))}


@pytest.mark.parametrize("name", moondeck.names())
def test_saved_games_are_the_games_that_were_scored(cli, name):
    common = ["evaluate", name, "--agents", "pretrained", "heuristic", "--sample", "--episodes", 12]
    assert cli(*common, "--replays", "games", "--json", "r.json") == cli(*common, "--json", "without.json")
    for result, folder in zip(
        json.loads(Path("r.json").read_text())["results"], ("01-pretrained", "02-heuristic"), strict=True
    ):
        replays, wins = saved(f"games/{folder}"), 0
        assert [replay["seed"] for replay in replays.values()] == moondeck.evaluation_seeds(12)
        for path, replay in replays.items():
            final = moondeck.load(replay["id"], **replay["options"]).replay(replay["seed"], replay["actions"])
            won = final.returns()[replay["seat"]] > 0
            assert final.is_terminal and path.stem.endswith("won" if won else "lost")
            wins += won
        assert wins == result["wins"]
    story = cli("replay", path)
    assert all(sentence in story for seat in range(len(final.returns())) for sentence in final.events(seat))


def test_a_seats_replay_tells_only_what_it_saw(cli):
    cli("evaluate", "alien", "--agents", "heuristic", "--episodes", 1, "--replays", "games")
    [(path, replay)] = saved("games/*").items()
    final, lines = (
        moondeck.load("alien").replay(replay["seed"], replay["actions"]),
        cli("replay", path, "--seat", 2).splitlines(),
    )
    assert [line[4:] for line in lines if line.startswith("    ") and line[4] != " "] == final.events(2)[:-1]
    assert {line.split(":")[0].split(". ")[1] for line in lines if line.split(". ")[0].isdigit()} == {"Player 2"}
    assert "--seat must be a whole number from 0 to 4" in cli("replay", path, "--seat", 5, status=2)


def test_a_replay_carries_its_pack(cli):
    shutil.copy(ROOT / "examples" / "outpost.toml", "pack.toml")
    cli("evaluate", "luna", "--option", "pack=pack.toml", "--agents", "random", "--episodes", 1, "--replays", "games")
    Path("pack.toml").unlink()
    assert "1. " in cli("replay", *saved("games/*"))


def test_replays_are_replaced_only_on_request_and_other_files_stay(cli):
    common = ["evaluate", "solitaire", "--agents", "random", "--replays", "games", "--episodes"]
    cli(*common, 3)
    Path("games/01-random/notes.json").write_text("{}")
    assert "--overwrite" in cli(*common, 1, status=2) and len(saved("games/*")) == 4
    cli(*common, 1, "--overwrite")
    assert [path.name for path in saved("games/*")] == ["000000-lost.json", "notes.json"]


def test_a_typed_replay_may_give_a_deal_or_a_mission_and_name_its_moves(cli):
    Path("deal.json").write_text(json.dumps({"id": "solitaire", "deal": " ".join(DECK), "actions": ["ac to colony"]}))
    assert "1. AC to colony" in cli("replay", "deal.json")
    Path("luna.json").write_text(json.dumps({"id": "luna", "seed": 1, "start": {"mission": "3-1"}, "actions": []}))
    assert "3-1" in cli("replay", "luna.json")


def test_an_agents_name_stays_text_in_any_terminal(tmp_path, monkeypatch):
    (path := tmp_path / "game.json").write_text(
        json.dumps({"id": "solitaire", "seed": 1, "actions": [], "agent": "Zoë\x1b[2J"})
    )
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert main(["replay", str(path)]) == 0 and rb"Zo\xeb\x1b[2J" in terminal.buffer.getvalue()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "has format 2"),
        ({"id": "moondeck/Chess-v0"}, "unknown game"),
        ({"actions": [1]}, "move 1 of the replay"),
        ({"actions": [None]}, "move 1 of the replay"),
        ({"actions": 3}, "'actions' should be a valid list"),
        ({"seed": None}, "needs the game's seed"),
        ({"sead": 1}, "Did you mean 'seed'"),
        ({"start": {"seed": 1}}, "no start option"),
        ({"options": {"fleet": "shut"}}, "open, draw"),
        ({"id": "luna", "options": {"PACK": "other.toml"}}, "holds its pack's contents"),
    ],
)
def test_a_bad_replay_is_refused_by_name(cli, changes, message):
    Path("bad.json").write_text(json.dumps({"format": 1, "id": "solitaire", "seed": 1, "actions": []} | changes))
    error = cli("replay", "bad.json", status=2)
    assert message in error and "bad.json" in error


def test_a_replay_of_a_very_long_game_opens_and_a_longer_one_is_never_begun(cli):
    game = moondeck.load("solitaire", fleet="draw", max_steps=400_000)
    recorder = Recorder(Path("games"), 0, "idler", game)
    recorder.begun[1] = 0, 0
    recorder.save(Place(1, 0, 0, [1, 3] * 200_000, ["idler"]), "lost", None)
    [path] = Path("games").glob("*/*.json")
    assert path.stat().st_size > 2**20 and len(read_replay(path).actions) == 400_000
    flags = ["--option", "max_steps=2000001", "--replays", "more"]
    assert "at most 2,000,000 moves" in cli("evaluate", "solitaire", *flags, status=2) and not Path("more").exists()
