import gymnasium
import pytest

import moondeck
from moondeck_agents import LanguageModelAgent, TextEnv
from tests.language import any_move


def played(env, seed, reply_to=any_move):
    """Every step's return."""
    messages, steps = env.reset(seed=seed)[0], []
    while not (steps and (steps[-1][2] or steps[-1][3])):
        steps.append(env.step(reply_to(messages)))
        messages = steps[-1][0]
    return steps


def test_its_prompts_are_the_agents():
    game = moondeck.load("luna")
    agent, state, steps = LanguageModelAgent(game, any_move), game.new_state(5), played(env := TextEnv(game), 5)
    while not state.is_terminal:
        state.apply(agent.act(state))
    *chat, last = steps[-1][0]
    assert chat == agent.messages(0) and env.state.history == state.history
    assert state.events(0)[-1] in last["content"] and steps[-1][4]["legal_moves"] == []


@pytest.mark.parametrize("reward", ["win", "shaped"])
def test_rewards_are_the_games_own(reward):
    env, plain = (
        TextEnv(moondeck.load("solitaire", reward=reward)),
        gymnasium.make("moondeck/LunarSolitaire-v0", reward=reward),
    )
    rewards = [step[1] for step in played(env, 4)]
    plain.reset(seed=4)
    assert sum(rewards) == pytest.approx(sum(plain.step(action)[1] for action in env.state.history)) == env.returns[0]
    assert any(rewards[:-1]) == (reward == "shaped")


def test_one_seat_of_a_role_is_paid_its_result_and_a_seed_repeats_its_game():
    env = TextEnv(moondeck.load("alien"), ["heuristic", "random"], role="alien")
    steps = played(env, 3)
    [seat], (*_, reward, terminated, _, info) = env.returns, steps[-1]
    assert env.state.roles()[seat] == 2 and terminated and {step[4]["player"] for step in steps} == {seat}
    assert reward == env.state.returns()[seat] and info["won"] == {seat: reward == 1}
    assert played(env, 3) == steps and env.reset()[0] != env.reset()[0]


@pytest.mark.parametrize(
    ("seats", "roles"),
    [
        ({"opponents": None}, {0, 1, 2}),
        ({"role": "good", "team": True}, {0}),
        ({"opponents": {"good": "heuristic", "bad": None, "alien": None}}, {1, 2}),
    ],
)
def test_several_seats_each_have_a_conversation_and_a_reward(seats, roles):
    env = TextEnv(moondeck.load("alien"), **seats)
    steps, own = played(env, 1), [seat for seat, role in enumerate(env.state.roles()) if role in roles]
    assert env.several and steps[-1][1] == env.returns == {seat: env.state.returns()[seat] for seat in own}
    for seat in own:
        assert f"You are player {seat}." in env.messages(seat)[1]["content"]
        assert env.messages(seat)[-1]["content"].endswith("The game is over.")


def test_the_step_cap_truncates():
    assert played(TextEnv(moondeck.load("luna", max_steps=3)), 1)[-1][1:4] == (0.0, False, True)


def test_illegal_replies_cost_their_penalty_and_then_the_game():
    env = TextEnv(moondeck.load("alien"), retries=1, illegal_penalty=0.25)
    first, last = played(env, 1, lambda _: "Hello")
    assert first[1:4] == (-0.25, False, False) and first[4]["illegal_reply"] and first[4]["legal_moves"]
    assert last[1:4] == (-1.25, True, False) and last[4]["end_reason"] == "forfeit"
    with pytest.raises(ValueError, match="call reset"):
        env.step("Move: pass")


def test_a_solo_forfeit_gives_back_what_shaping_had_paid():
    env = TextEnv(moondeck.load("solitaire", reward="shaped"), retries=0)
    steps = played(env, 4, lambda messages: "" if env.returns[0] > 0 else any_move(messages))
    assert steps[-1][1] < 0 and env.returns[0] == pytest.approx(0, abs=1e-6) and steps[-1][4]["won"] == {0: False}
    assert "forfeited" in steps[-1][0][-1]["content"]


def test_bad_input_is_named_and_loses_no_game():
    game = moondeck.load("alien")
    with pytest.raises(ValueError, match="leave out role"):
        TextEnv(game, None, role="good")
    with pytest.raises(ValueError, match="illegal_penalty must be a number from 0"):
        TextEnv(game, illegal_penalty=-1)
    messages, _ = (env := TextEnv(game)).reset(seed=1)
    with pytest.raises(ValueError, match="as a str"):
        env.step(0)
    assert not env.step(any_move(messages))[4]["illegal_reply"]
