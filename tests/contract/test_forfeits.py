"""No side gains by a forfeit, and the state knows of every ending that an environment gives."""

import gymnasium
import pettingzoo
import pytest

import moondeck
import moondeck_agents
from tests.alien.table import INFECTED, Table
from tests.play import illegal_action, walk

pytestmark = pytest.mark.filterwarnings("ignore::moondeck.IllegalActionWarning")


def forfeited(state, **options):
    """Each seat's reward when the seat to move forfeits."""
    game = moondeck.load(state.engine.spec.name, **state.engine.options.model_dump() | options)
    env = pettingzoo.make("aec", game.id, **game.options)
    env.reset(options={"state": state})
    for _ in range(100):
        env.step(illegal_action(env.last()[0]["action_mask"]))
    assert env.game_state.is_terminal and env.game_state.svg(0)
    return list(env.rewards.values())


@pytest.mark.parametrize("players", [2, 3])
def test_partners_lose_together(players):
    assert forfeited(moondeck.load("long-cold", players=players).new_state(1)) == [-1] * players


@pytest.mark.parametrize(("seat", "rewards"), [(1, [-1, -1, 1]), (2, [1, 1, -1])])
def test_a_team_loses_together_and_the_other_side_wins(seat, rewards):
    state = next(state for state in walk(moondeck.load("airstrike", hero_players=2), 1) if state.player == seat)
    assert forfeited(state) == rewards


@pytest.mark.parametrize(
    ("position", "rewards"),
    [
        ({"turn": 0}, [-1, -1, -1, 1, 1]),
        ({"turn": 3}, [1, 1, 1, -1, 1]),
        ({"turn": 4, "infected": 1}, [1, -1, 1, 1, -1]),
        ({"turn": 1, "infected": 1}, [1, -1, 1, 1, -1]),
        ({"turn": 0, "infected": 1}, [-1, 1, -1, 1, 1]),
        ({"turn": 0, "exposure": {0: [INFECTED]}}, [-1, -1, -1, 1, -1]),
    ],
    ids=["Good", "Bad", "Alien", "its victim", "Good, beside a victim", "Good, or infected without knowing"],
)
def test_in_hidden_alien_a_side_is_the_one_that_a_player_has_now(position, rewards):
    table = Table(jit=True)
    table.arrange(**position)
    assert forfeited(table.state) == rewards


def test_with_shaped_rewards_a_forfeit_pays_no_more_than_playing_on_and_losing():
    game = moondeck.load("airstrike", reward="shaped")
    env = moondeck_agents.single_agent(game, role="heroes")
    _, info = env.reset(seed=1)
    start, total, over = env.unwrapped.game_state.clone(), 0.0, False
    while not over:
        _, reward, over, _, info = env.step(info["action_mask"].argmax())
        total += reward
    assert forfeited(start)[0] <= total < -1


def test_a_state_knows_that_ignored_actions_have_used_up_a_solo_games_steps(solo):
    env, batch = gymnasium.make(solo.id, max_steps=2), gymnasium.make_vec(solo.id, 1, max_steps=2)
    action = illegal_action(env.reset(seed=1)[1]["action_mask"])
    batch.reset(seed=1)
    assert [(env.step(action)[3], batch.step([action])[3][0]) for _ in range(2)] == [(False, False), (True, True)]
    for state in (env.unwrapped.game_state, *batch.call("game_state")):
        assert state.is_truncated and state.legal_actions() == []
