import json
import random
from collections import Counter
from pathlib import Path

import pytest

import moondeck
from moondeck_agents import load, solve
from moondeck_agents.agents import solver
from tests.fixtures.solitaire import DECK
from tests.play import mid_game, walk
from tests.solitaire.exhaustive import endgame, verdict

GAME = moondeck.load("solitaire")
RULES = [{"empty_column": empty, "colony_return": back} for empty in ("king", "any") for back in (False, True)]


def deal_with(columns):
    """Each column from its region to its scout. The other cards are the fleet."""
    cards = " ".join(columns).split()
    return cards + [card for card in DECK if card not in cards]


EASY = deal_with([" ".join(rank + suit for rank in "5432A") for suit in "SHDC"])
# No king can move without an empty column, nor go home before the ace under it.
WALLED = deal_with([" ".join(rank + suit for rank in "A234K") for suit in "SHDC"])


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_no_pruning_loses_a_win(rules):
    game, rng, found = moondeck.load("solitaire", **rules), random.Random(1), Counter()
    for _ in range(300):
        state = endgame(game, rng)
        solution = solve(state)
        found[solution.status, verdict(state, 5000) if solution.status == "lost" else ""] += 1
        for move in solution.line:
            state.apply(move)
        assert state.returns() == [solution.status == "won"]
    assert found["lost", "won"] == 0 and found["lost", "lost"] > 20 and found["won", ""] > 100


@pytest.mark.parametrize("rules", [*RULES[:3], {"fleet": "draw"}], ids=str)
def test_winning_lines_replay_from_the_deal_and_from_mid_game(rules):
    game, wins = moondeck.load("solitaire", **rules), 0
    for seed in range(12):
        for state in (game.new_state(seed), mid_game(game, seed, steps=1)):
            before, solution = state.to_dict(), solve(state, seconds=0.3)
            assert state.to_dict() == before
            assert game.replay(seed, state.history + solution.line).returns() == [solution.status == "won"]
            wins += solution.status == "won"
    assert wins > 4


def test_every_game_that_an_agent_wins_is_won_and_both_fleets_agree():
    heuristic, draw = load("heuristic", GAME), moondeck.load("solitaire", fleet="draw")
    for seed in range(150):
        status = solve(GAME.new_state(seed)).status
        assert status == "won" or [*walk(GAME, seed, heuristic)][-1].returns() == [0]
        assert seed > 20 or status == solve(draw.new_state(seed)).status


def test_a_table_that_overflows_changes_no_verdict(monkeypatch):
    states = [GAME.new_state(seed) for seed in range(40)]
    roomy = [solve(state).status for state in states]
    monkeypatch.setattr(solver, "SMALL_TABLE_ENTRIES", 16)
    monkeypatch.setattr(solver, "TABLE_ENTRIES", 64)
    assert [solve(state).status for state in states] == roomy


def test_it_runs_interpreted_too():
    plain = moondeck.load("solitaire", jit=False)
    assert [solve(plain.new_state(seed)) for seed in range(4)] == [solve(GAME.new_state(seed)) for seed in range(4)]


def test_running_out_of_time_or_of_steps_proves_nothing(monkeypatch):
    assert solve(moondeck.load("solitaire", max_steps=51).new_state(deal=EASY)).status == "unknown"
    assert solve(moondeck.load("solitaire", max_steps=52).new_state(deal=EASY)).status == "won"
    monkeypatch.setattr(solver, "SMALL_TABLE_ENTRIES", 4)
    monkeypatch.setattr(solver, "POSITIONS_PER_LOOK", 1)
    assert "unknown" in {solve(GAME.new_state(seed), 1e-9).status for seed in range(5)}


def test_the_command_solves_a_deal(cli):
    printed = cli("solve", "--deal", " ".join(EASY).lower(), "--option", "fleet=draw", "--json", "easy.json")
    written = json.loads(Path("easy.json").read_text())
    assert (written["format"], written["status"]) == (1, "won") and written["line"][-1] in printed
    assert moondeck.load("solitaire", fleet="draw").replay(None, written["line"], deal=EASY).returns() == [1]
    assert "--overwrite" in cli("solve", "--seed", 1, "--json", "easy.json", status=2)
    assert cli("solve", "--deal", *WALLED, "--json", "walled.json").startswith("lost")
    assert json.loads(Path("walled.json").read_text()) == {"format": 1, "status": "lost", "line": []}


def test_the_command_solves_the_deals_of_an_evaluation(cli):
    printed = cli("solve", "--deals", 20, "--seed", 3, "--json", "all.json")
    written = json.loads(Path("all.json").read_text())
    assert [deal["seed"] for deal in written["deals"]] == moondeck.evaluation_seeds(20, 3)
    wins = sum(GAME.replay(deal["seed"], deal["line"]).returns()[0] for deal in written["deals"])
    assert written["won"] == wins == 20 - written["lost"] and f"{wins / 20:.1%} can be won" in printed
    first = written["deals"][0]
    assert cli("solve", "--seed", first["seed"]).startswith(first["status"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give --deal"),
        ("--deal AS --seed 1", "give --deal"),
        ("--deal AS 2H", "52 cards, not 2"),
        ("--deal " + " ".join(["AS", *DECK[:-1]]), "repeats AS and lacks KC"),
        ("--seed 1 --seconds 0", "seconds must be"),
        ("--seed 1 --seconds nan", "seconds must be"),
        ("--seed 1 --seconds " + "9" * 400, "seconds must be"),
        ("--seed x", "--seed must be"),
        ("--deals 1e9", "--deals must be"),
        ("--seed 1 --option fleat=open", "Did you mean 'fleet'"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    assert message in cli("solve", *arguments.split(), status=2)


def test_only_solitaire_is_solved(with_duel):
    with pytest.raises(ValueError, match="a state of the game 'solitaire'"):
        solve(moondeck.load("duel").new_state(1))
