import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import moondeck
import moondeck.openspiel
import moondeck_agents
from moondeck.openspiel import BotAgent
from tests.options import PACKS
from tests.play import effort


def loaded(name, **parameters):
    return pyspiel.load_game("moondeck_" + name.replace("-", "_"), parameters)


def dealt(game, seed):
    state = game.new_initial_state()
    for byte in seed.to_bytes(4):
        state.apply_action(byte)
    return state


def walked(game, seed):
    state, rng = dealt(game, seed), random.Random(seed)
    while not state.is_terminal():
        yield state
        state.apply_action(rng.choice(state.legal_actions()))
    yield state


@pytest.mark.parametrize("name", moondeck.names())
def test_openspiels_own_test_passes(name):
    game = loaded(name, max_steps=effort(25 if name in ("alien", "airstrike") else 0, 0))
    pyspiel.random_sim_test(game, num_sims=effort(1, 5), serialize=True, verbose=False)


@pytest.mark.parametrize("name", ["salvage", "duel", "mole"])
def test_it_passes_for_games_from_outside(request, name):
    request.getfixturevalue(f"with_{name}")
    moondeck.openspiel.register_games()
    pyspiel.random_sim_test(loaded(name), num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize("name", moondeck.names())
def test_it_is_the_same_game(name):
    game, seed = moondeck.load(name, max_steps=200), 0x01020304
    ours, seen = game.new_state(seed), observation.make_observation(theirs := loaded(name, max_steps=200))
    for state in walked(theirs, seed):
        if len(state.history()) > 4:
            ours.apply(state.history()[-1])
        assert state.legal_actions() == ours.legal_actions() and state.returns() == ours.returns()
    seen.set_from(state, 0)
    assert np.array_equal(state.observation_tensor(0), ours.observation(0)) and state.observation_string(
        0
    ) == ours.text(0)
    assert all(np.array_equal(seen.dict[key].ravel(), part.ravel()) for key, part in game.decode(seen.tensor).items())
    assert state.unwrapped().to_dict() == ours.to_dict() == pickle.loads(pickle.dumps(state)).unwrapped().to_dict()


@pytest.mark.parametrize(
    ("name", "parameters", "options"),
    [
        ("alien", {"players": 7}, {}),
        ("luna", {"mission": "1-2:3,1-3:1", "without": "Spotter", "wave_offset": -1}, {}),
        ("luna", {"mission": "2-1", "card_sets": ""}, {"card_sets": None}),
        ("luna", {"card_sets": "2"}, {"card_sets": 2}),
        ("long-cold", {"campaign": "lighthouse", "pack": str(PACKS["long-cold"]), "hardcore": True}, {}),
        ("airstrike", {"heroes": "Jake,Becky", "hero_players": 2}, {}),
    ],
)
def test_options_are_parameters_and_survive_in_the_games_string(name, parameters, options):
    game = loaded(name, **parameters)
    wanted = moondeck.load(name, **parameters | options).options
    assert all(
        each.game.options == wanted for each in (game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)))
    )
    assert game.get_type().min_num_players <= game.num_players() <= game.get_type().max_num_players


def test_an_information_state_recalls_moves_that_left_no_event():
    state = dealt(loaded("alien"), 1)
    while "vote for" not in state.action_to_string(state.legal_actions()[0]):
        state.apply_action(state.legal_actions()[0])
    voter, (first, second) = state.current_player(), (state.child(action) for action in state.legal_actions()[:2])
    differs = [first.information_state_string(seat) != second.information_state_string(seat) for seat in range(5)]
    assert differs == [seat == voter for seat in range(5)]


def test_a_resampled_state_holds_no_secret_of_the_true_one():
    *_, state = (each.clone() for each, _ in zip(walked(loaded("alien"), 2), range(8), strict=False))
    others = [state.resample_from_infostate(0, lambda: draw) for draw in (0.1, 0.2, 0.3)]  # noqa: B023
    assert len({str(each) for each in others}) == 3 and all(each.history() == [] for each in others)
    assert "Own moves:\nView:" in others[0].information_state_string(1) != state.information_state_string(1)
    assert others[1].resample_from_infostate(0, lambda: 0.1).serialize() == others[0].serialize()


def test_what_it_cannot_show_is_refused():
    game = loaded("alien")
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    with pytest.raises(ValueError, match="what one player knows"):
        observation.make_observation(game, public)
    with pytest.raises(ValueError, match="'players'"):
        loaded("alien", players=3)
    with pytest.raises(ValueError, match="algorithms.ismcts"):  # noqa: RUF043
        BotAgent(game.game, lambda *_: pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 1.0, 5))
    assert len(rl_environment.Environment(game).reset().observations["info_state"][0]) == game.game.observation_size


BOTS = {
    "C++, with a state": lambda game, player: pyspiel.make_stateful_random_bot(game, player, 0),
    "C++, MCTS": lambda game, _: pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 0), 1.0, 3, 10, False, 0, False
    ),
    "IS-MCTS": lambda game, _: ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, np.random.RandomState(0)), 1.0, 3),
}


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_is_scored_and_plays_the_other_seats(bot):
    game = moondeck.load("alien", max_steps=15)
    agent = BotAgent(game, BOTS[bot], name=bot)
    result = moondeck_agents.evaluate(agent, game, 2, opponents=agent)
    assert (result.agent, result.mean_length) == (bot, 15)


def test_a_bot_gets_the_information_states_of_openspiels_own_play_and_no_secret():
    shown = []

    class Last(pyspiel.Bot):
        def step(self, state):
            shown.append((state.information_state_string(), state.unwrapped().to_dict()))
            return state.legal_actions()[-1]

    agent, state = BotAgent(moondeck.load("alien"), lambda *_: Last()), dealt(loaded("alien"), 5)
    for _ in range(30):
        action = agent.act(state.unwrapped())
        assert shown[-1][0] == state.information_state_string() and shown[-1][1] != state.unwrapped().to_dict()
        state.apply_action(action)


def test_bots_at_many_tables_each_recall_their_own_game():
    game, counts = moondeck.load("alien"), []

    class Counting:
        moves = 0

        def step(self, state):
            counts.append(state.information_state_string().count(", in view ") == self.moves)
            self.moves += 1
            return state.legal_actions()[0]

    match = moondeck_agents.Match(
        game, 3, {0: None} | dict.fromkeys(game.role_names, BotAgent(game, lambda *_: Counting())), seed=1
    )
    for _ in range(3):
        match.step(match.views().action_ids[:, 0])
    assert len(counts) > 20 and all(counts)
