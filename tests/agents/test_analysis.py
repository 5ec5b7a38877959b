import numpy as np
import pytest

import moondeck
from moondeck_agents import Match, load
from moondeck_agents.agents.rollouts import Rollouts
from tests.play import mid_game, walk


def some_states(game, count=6):
    states = (state.clone() for state in walk(game, 1, load("heuristic", game)) if not state.is_terminal)
    return list(states)[::5][:count]


@pytest.mark.parametrize("options", [{}, {"fleet": "draw"}])
@pytest.mark.parametrize("name", ["pretrained", "search:rollouts=48", "search:rollouts=0,policy=heuristic"])
def test_it_has_an_entry_for_each_legal_move_and_favours_the_one_that_is_played(name, options):
    game = moondeck.load("solitaire", max_steps=150, **options)
    states, player = some_states(game), load(name, game, seed=3)
    for state, found in zip(states, player.analyse(states), strict=True):
        assert found.actions.tolist() == state.legal_actions() and found.probabilities.sum() == pytest.approx(1)
        player.reseed(3)
        assert found.actions[found.probabilities.argmax()] == player.act(state)
        assert found.value == pytest.approx(found.values @ found.probabilities) and found.rollouts.all()
        if name == "pretrained":
            assert found.probabilities == pytest.approx(player.probabilities(state), abs=1e-6)


@pytest.mark.parametrize("name", ["pretrained", "search:rollouts=24"])
def test_many_states_at_once_give_what_each_does_alone_in_far_fewer_batches(name, monkeypatch):
    game, batches, played = moondeck.load("alien"), [], Rollouts._played
    monkeypatch.setattr(Rollouts, "_played", lambda *given: batches.append(1) or played(*given))
    states, agent = some_states(game, 12), load(name, game)
    alone = [vars(agent.analyse([state])[0]) for state in states]
    one_by_one, batches[:] = len(batches), []
    np.testing.assert_equal([vars(each) for each in agent.analyse(states[::-1], threads=2)], alone[::-1])
    assert len(batches) <= one_by_one / 2


def test_a_searchs_values_are_the_chances_that_the_rules_give(with_mole):
    """The last seat is the mole, and has shirked: it wins unless all three of the crew have accused it, at random."""
    game = moondeck.load("mole")
    state = next(state for seed in range(99) if (state := game.new_state(seed)).roles()[3])
    for _ in range(3):
        state.apply("work")
    [found] = load("search:rollouts=4000,opponents=random", game).analyse([state])
    work, shirk = (2 * chance - 1 for chance in ((2 / 3) ** 3, 1 - (1 / 3) ** 3))
    assert found.values[1] - found.values[0] == pytest.approx(shirk - work, abs=0.15) and found.probabilities[1] > 0.99


def test_it_takes_a_batch_or_a_matchs_views_and_refuses_anything_else():
    game = moondeck.load("solitaire")
    agent, batch = load("pretrained", game), game.batch(3, seed=1)
    for given in (batch, Match(game, 3, seed=1).views(), [mid_game(game)] * 3):
        assert len(agent.analyse(given)) == 3
    assert agent.analyse([]) == []
    *_, last = walk(game, 1)
    for wrong, message in (
        ([game.new_state(1), last], "the game of state 1 is over"),
        ([game.new_state(1), 3], "expected a state, a list of states or a batch"),
        ([moondeck.load("luna").new_state(1)], "is of the game 'luna'"),
    ):
        with pytest.raises(ValueError, match=message):
            agent.analyse(wrong)
