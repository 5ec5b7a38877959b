"""No shipped agent goes in circles."""

import itertools

import pytest

import moondeck
from moondeck_agents import compare, evaluate, load
from moondeck_agents.apps.play.advisor import Advisor
from tests.fixtures import fixtures_of
from tests.play import effort

SOLITAIRES = [
    dict(zip(("fleet", "empty_column", "colony_return"), values, strict=True))
    for values in itertools.product(("open", "draw"), ("king", "any"), (False, True))
]


@pytest.mark.parametrize("options", SOLITAIRES, ids=str)
def test_under_every_option_of_solitaire_pretrained_beats_the_heuristic_and_both_finish(options):
    games = effort(1000, 3000)
    learned, scripted = compare(["pretrained", "heuristic"], moondeck.load("solitaire", **options), games).results
    assert learned.wins >= scripted.wins
    assert max(learned.end_reasons["step_cap"], scripted.end_reasons["step_cap"]) <= games // 100


@pytest.mark.parametrize("agent", ["search:rollouts=16", "search:rollouts=16,policy=heuristic"])
@pytest.mark.parametrize("fleet", ["open", "draw"])
def test_search_finishes_its_games_too(agent, fleet):
    result = evaluate(agent, moondeck.load("solitaire", fleet=fleet, colony_return=True), effort(4, 100))
    assert result.end_reasons["step_cap"] <= result.episodes // 20


@pytest.mark.parametrize("agent", ["pretrained", "search:rollouts=16"])
def test_following_the_hints_ends_a_game_with_a_fleet_to_turn(agent):
    game = moondeck.load("solitaire", fleet="draw")
    state, advisor = game.new_state(1), Advisor(agent, game)
    while not state.is_terminal:
        odds = advisor.probabilities(state)
        state.apply(state.legal_actions()[odds.index(max(odds))])
    assert not state.is_truncated and len(state.history) < 1500


@pytest.mark.parametrize("agent", ["pretrained", "search:rollouts=16"])
def test_turning_the_fleet_reads_no_card_that_is_unseen(agent):
    game = moondeck.load("solitaire", fleet="draw", colony_return=True)
    state, player, twin = game.new_state(2), load(agent, game), load(agent, game)
    while len(state.history) < 120 and not state.is_terminal:
        action = player.act(state)
        assert twin.act(state.resample(0, len(state.history))) == action
        state.apply(action)


@pytest.mark.parametrize("name", [name for name in moondeck.names() if name != "solitaire"])
@pytest.mark.parametrize("agent", ["heuristic", "pretrained"])
def test_in_the_other_games_none_reaches_the_step_cap_even_when_greedy(name, agent):
    game = moondeck.load(name, **fixtures_of(name).VARIANTS[0])
    assert evaluate(agent, game, effort(20, 2000), opponents=agent, greedy=True).end_reasons["step_cap"] == 0
