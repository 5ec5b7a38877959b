"""The heuristics, and the game in the hands of PettingZoo's checkers and our commands."""

import json
from pathlib import Path

import pettingzoo
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

import moondeck
import moondeck_agents
from tests.play import walk

ID = "moondeck/HiddenAlien-v0"


def choice(table):
    return table.state.action_name(moondeck_agents.load("heuristic", table.game).act(table.state))


def until_it_speaks(table, seat):
    table.end_round()
    table.pass_until("statement", seat)


def test_a_good_human_reports_the_alien_that_it_found_and_the_others_vote_to_hold_it(table):
    table.arrange(items={0: ["Blood Test"]})
    table.play("use Blood Test", "choose player 4")
    until_it_speaks(table, 0)
    assert choice(table) == "report player 4 Alien"
    table.play("report player 4 Alien")
    table.pass_until("turn", 1)
    table.play("call quarantine")
    assert choice(table) == "choose player 4"
    table.play("choose player 4")
    assert table.player == 2 and choice(table) == "vote yes"


def test_a_good_human_leaves_off_the_crew_whoever_was_alone_with_the_alien(table):
    table.arrange(room="Shuttle", rooms={1: "Shelter", 4: "Shelter"}, items={0: ["Gene Sequencer"]}, ready=True)
    table.play("use Gene Sequencer", "choose player 4", "pass", "confer", "pass", "move to Shuttle", "call launch")
    table.vote("yes", "yes", "yes", "yes")
    table.pass_until("crew", 0)
    assert choice(table) == "choose player 0"
    table.play("choose player 0")
    assert choice(table) in ("choose player 2", "choose player 3")


def test_the_alien_denounces_whoever_found_it_out(table):
    table.arrange(plots={0: ["Cards on the Table"]})
    table.play("play Cards on the Table", "choose player 4")
    until_it_speaks(table, 4)
    assert choice(table) == "report player 0 Alien"


def test_the_alien_infects_when_it_is_alone_with_someone(table):
    table.arrange(turn=4, rooms={0: "Comms", 4: "Comms"})
    assert choice(table) == "infect"


def test_the_alien_leaves_a_dying_host(table):
    table.arrange(turn=4, health={4: 1})
    assert choice(table) == "reveal Team card"


def test_the_bad_human_takes_the_alien_along(table):
    table.arrange(turn=3, room="Shuttle", items={3: ["Blood Test"]}, ready=True)
    table.play("use Blood Test", "choose player 4", "call launch")
    table.vote("yes", "yes", "yes", "yes")
    table.pass_until("crew")
    table.play(*["choose player 0", "choose player 3"] * 5, "pass")
    assert choice(table) == "choose player 4"


def test_the_short_game_in_the_docs_goes_as_told():
    game = moondeck.load("alien")
    *_, state = walk(game, 262, moondeck_agents.load("heuristic", game, seed=1))
    told = [
        "In secret: the Team card of player 0 is Alien.",
        "Player 2 vouches for player 0.",
        "Player 1 receives Evidence.",
        "Player 2 calls a vote on launching.",
        "Player 3 boards.",
        "Player 1 takes player 0 along in quarantine.",
        "All Team cards of player 2 are shown: Good Human under Infected.",
    ]
    events = iter(state.events(3))
    assert all(sentence in events for sentence in told) and state.returns() == [-1, 1, -1, -1, -1]


@pytest.mark.parametrize("players", range(4, 9))
def test_with_heuristics_in_every_seat_each_side_has_its_chance(players):
    endings = moondeck_agents.evaluate("heuristic", moondeck.load("alien", players=players), 1000).end_reasons
    assert all(70 < endings[side] < 600 for side in ("good", "bad", "alien"))
    assert 0 < endings["nobody"] < 200 and endings["step_cap"] == 0


def test_in_each_role_the_heuristic_beats_random_play():
    game = moondeck.load("alien")
    ours, blind = (moondeck_agents.evaluate(name, game, 2000).by_role for name in ("heuristic", "random"))
    assert all(ours[role]["ci95"][0] > blind[role]["ci95"][1] for role in ("good", "bad", "alien"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("players", range(4, 9))
def test_pettingzoos_checkers_pass_at_every_player_count(players, capsys):
    def aec():
        return pettingzoo.make("aec", ID, players=players)

    def parallel():
        return pettingzoo.make("parallel", ID, players=players)

    api_test(aec(), num_cycles=300)
    parallel_api_test(parallel(), num_cycles=300)
    seed_test(aec, num_cycles=50)
    parallel_seed_test(parallel, num_cycles=50)
    state_test(aec(), parallel(), num_cycles=5)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("players", [3, 9, 5.5, "five"])
def test_a_player_count_outside_the_game_is_refused(players):
    with pytest.raises(ValueError, match=r"players.*from 4 to 8"):
        moondeck.load("alien", players=players)


def test_a_short_run_learns_and_plays_at_another_player_count(cli):
    small = ("--num-envs", 256, "--rollout-steps", 16, "--minibatch", 256, "--warm-start", 1, "--threads", 1)
    assert "wins vs heuristic good" in cli("train", "alien", "--steps", 120_000, *small, "--out", "run")
    cli("evaluate", "run", "--agents", "random", "--option", "players=6", "--episodes", 600, "--json", "out.json")
    learned, blind = json.loads(Path("out.json").read_text())["results"]
    assert learned["ci95"][0] > blind["ci95"][1] and list(learned["by_role"]) == ["good", "bad", "alien"]


def test_a_critics_inputs_are_checked(cli):
    assert "Did you mean 'secrets'" in cli("train", "alien", "--critic-inputs", "secret", status=2)
    assert "needs critic = 'state'" in cli(
        "train", "alien", "--critic", "seat", "--critic-inputs", "secrets", "--steps", 1, status=2
    )
