"""Registering games and loading plug-ins: each mistake gets one message, and the other games still load."""

import os
import pickle
import subprocess
import sys

import gymnasium
import pettingzoo
import pytest

import moondeck
from tests import tutorial


@pytest.mark.parametrize(
    ("name", "id", "entry_point", "message"),
    [
        ("luna", "mine/Luna-v0", "mine", r"name 'luna' is taken by the game in moondeck\.games"),
        ("mine", "moondeck/HiddenAlien-v0", "mine", "id 'moondeck/HiddenAlien-v0' is taken by the game"),
        ("mine", "MOONDECK/hiddenalien-v0", "mine", "is taken by the game"),
        ("mine", "CartPole-v1", "mine", "id 'CartPole-v1' is taken by an environment"),
        ("My Game", "mine/Mine-v0", "mine", "name must be up to 64 small letters"),
        ("../mine", "mine/Mine-v0", "mine", "name must be"),
        ("mine", "mine/Mine", "mine", "id must be a name with a version"),
        ("mine", "mine/Mine-v0", "games/mine.py", "entry_point must be a module's name"),
        ("mine", "mine/Mine-v0", os, "entry_point must be a module's name"),
    ],
)
def test_a_taken_or_malformed_registration_changes_nothing(name, id, entry_point, message):
    before = moondeck.names(), dict(gymnasium.registry), dict(pettingzoo.aec_registry)
    with pytest.raises(ValueError, match=message):
        moondeck.register(name, id=id, entry_point=entry_point)
    assert (moondeck.names(), dict(gymnasium.registry), dict(pettingzoo.aec_registry)) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("action: int) -> None", "action) -> None", "apply needs an annotation for 'action'"),
        ("action: int) -> None", "action: int)", "apply needs an annotation for 'return'"),
        ("action: int) -> None", "action: int, seat: int) -> None", r"apply must take \(s, t, action\)"),
        ("    core: Core", "    kernel: Core", "State needs the field `core: Core`"),
        ("events: Annotated[Array[Event], 2]", "events: Event", "State needs the field `events: Annotated"),
        ("    limits: Limits", "    spare: I8", "Tables needs the field `limits: Limits`"),
        ("round: I8", "round: list", r"the field State\.round must be I8, "),
        ("hands: Annotated[Array[I8], 2]", "hands: Array[I8]", r"the field State\.hands must be"),
        ("@rule\ndef reveal", "def reveal", "reveal needs the decorator @rule"),
        ("@rule\ndef choose", "def choose", "heuristic needs the decorator @rule"),
        ("    legal=legal,\n", "", "missing 1 required keyword-only argument: 'legal'"),
        ("legal=legal", "legal=None", "legal needs the decorator @rule"),
        ("    def sizes", "    def size", "Options needs the method `sizes`"),
        ("players=2", "players=16", r"players in sizes\(\) must be a whole number from 1 to 15"),
        ("state=State", "state=dict", "state must be a subclass of Record"),
        ('Annotated[ByCard, "that it bids, one-hot"]', "ByCard", r"MoveFeatures\.card needs its meaning"),
        ('Annotated[F32, "this seat\'s / 10"]', 'Annotated[I8, "points"]', r"Observation\.points must hold F32"),
        ('"tied":', '"forfeit":', "the ending 'forfeit' is the engine's own"),
        ("    heuristic=", '    role_names=("a", "b"),\n    heuristic=', "role_names needs the rule `role`"),
        ("    heuristic=", "    score_range=(0, 1),\n    heuristic=", "score and score_range go together"),
        ("    heuristic=", "    stats=Observation,\n    heuristic=", "stats and count_stats go together"),
        ("    heuristic=", "    stats=dict,\n    count_stats=observe,\n    heuristic=", "stats must be a subclass"),
        ("    heuristic=", "    stats=Observation,\n    count_stats=observe,\n    heuristic=", "must be one F32"),
        ("    heuristic=", "    event_arguments={0: {}},\n    heuristic=", "must be members of an IntEnum"),
        ("    heuristic=", "    event_arguments={EventKind.BID: 'card'},\n    heuristic=", "BID a dict of functions"),
        ('/ "configs"', '/ "settings"', "configs must be a folder"),
        ("SPEC = GameSpec(", "GameSpec(", r"holds no GameSpec: it needs `SPEC = GameSpec\(\.\.\.\)`"),
        ("    SHOWDOWN = 1", "    SHOWDOWN = 1\n    FOLD = 2", r"sentence has no case for EventKind\.FOLD"),
        ("CARDS = 4", "CARDS = FOUR", r"NameError: name 'FOUR' is not defined \(.*mine\d+\.py, line \d+\)"),
    ],
)
def test_an_incomplete_game_is_refused_with_its_cause(goofspiel, old, new, message):
    goofspiel(old, new)
    with pytest.raises(ValueError, match=message) as caught:
        moondeck.load("mine", jit=False)
    assert "mine" in str(caught.value) and "\n" not in str(caught.value)


def test_the_list_names_a_game_that_cannot_be_loaded_and_goes_on(goofspiel, cli):
    goofspiel("CARDS = 4", "import nothing_of_this_name")
    listed = cli("list")
    assert "mine: the game 'mine' cannot be loaded" in listed and "luna: Assault on Luna" in listed


def test_each_api_serves_the_game_or_says_which_does(goofspiel):
    goofspiel()
    for kind in ("aec", "parallel"):
        assert pettingzoo.make(kind, "tests/Mine-v0", jit=False).possible_agents == ["player_0", "player_1"]
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(ValueError, match=r"use pettingzoo\.make"):
            make("tests/Mine-v0")


def test_a_pickle_opens_in_a_process_that_has_not_registered_the_game(goofspiel, tmp_path):
    goofspiel()
    state = moondeck.load("mine", jit=False).new_state(3)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).text(0))"
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path / "site", input=pickle.dumps(state), capture_output=True
    )
    assert ran.stdout.decode().strip() == state.text(0)


def _plug_in(name, source, value=None):
    folder = f"{name}_package-1.0.dist-info"
    return {
        f"{name}_module.py": source,
        f"{folder}/METADATA": f"Metadata-Version: 2.1\nName: {name}-package\nVersion: 1.0\n",
        f"{folder}/entry_points.txt": f"[moondeck.games]\n{name} = {value or name + '_module'}\n",
    }


def test_each_broken_plug_in_is_named_once_and_the_others_load(tmp_path):
    call = "import moondeck\nmoondeck.register({!r}, id={!r}, entry_point='tests.duel')\n"
    causes = {
        "raises": ("raise RuntimeError('no licence')", "RuntimeError: no licence"),
        "exits": ("raise SystemExit(3)", "SystemExit: 3"),
        "garbled": ("def (", "SyntaxError"),
        "idle": ("", "must call moondeck.register"),
        "thief": (call.format("luna", "thief/Luna-v0"), "the name 'luna' is taken"),
    }
    for name, (source, _) in causes.items():
        tutorial.write(tmp_path, _plug_in(name, source))
    tutorial.write(
        tmp_path, _plug_in("gone", "", "no_such_module") | _plug_in("good", call.format("good", "a/Good-v0"))
    )
    listing = """
import good_module  # the plug-in comes first, so it is half imported when plug-ins are loaded
import moondeck, moondeck_agents.apps.cli
moondeck_agents.apps.cli.main(["check", "good", "--option", "jit=false", "--games", "1"])
print(moondeck.names()[5:], moondeck.load("solitaire").id)
"""
    asking = "import moondeck_agents.apps.cli; moondeck_agents.apps.cli.main(['play', 'raises'])"
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(tutorial.PAGE.parents[1])])}
    others, own = (
        subprocess.run([sys.executable, "-c", each], env=env, capture_output=True, text=True)
        for each in (listing, asking)
    )
    assert others.stdout.startswith("good kept") and others.stdout.endswith("['good'] moondeck/LunarSolitaire-v0\n")
    assert "'raises = raises_module' of the package raises-package failed: RuntimeError: no licence" in own.stderr
    assert own.stderr.startswith("moondeck: error: unknown game 'raises'") and own.stderr.count("\n") == 1
    causes["gone"] = ("", "No module named 'no_such_module'")
    warned = others.stderr.splitlines()
    assert len(warned) == len(causes) and all(line.startswith("moondeck: warning: the plug-in") for line in warned)
    for name, (_, cause) in causes.items():
        assert any(f"{name}-package" in line and cause in line for line in warned)
