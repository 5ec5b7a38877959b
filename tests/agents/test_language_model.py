"""The example agent, with scripted replies. `make test-integrations` gives it a real model."""

import pytest

import moondeck
import moondeck_agents
from examples.integrations.language_model import LanguageModelAgent, parsed_move
from tests.play import varied

NAMES = ["pass", "AS to colony", "2S to colony", "AS to column 1", "use Rifle", "use Rifle Butt", "pay Ammo!"]


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("AS to colony", "AS to colony"),
        ("  **Move:** `as  TO colony`.\r\n", "AS to colony"),
        ("I could pass, or use Rifle, but the best is 2S to colony!", "2S to colony"),
        ("Move: use Rifle\nThat is better than to pass.", "use Rifle"),
        ("I will use Rifle Butt now", "use Rifle Butt"),
        ('{"move": "pay ammo", "confidence": 0.9}', "pay Ammo!"),
        ("<think>Move: pass</think>AS to column 1", "AS to column 1"),
        ("3", "2S to colony"),
        ("I choose option (5).", "use Rifle"),
        ("Answer: 4. AS to column 1", "AS to column 1"),
        ("AS to collony", "AS to colony"),
        ("Move: use Rifle (I will not pass)", "use Rifle"),
        ("Move: use Rifle, and next turn AS to colony", "use Rifle"),
        ("Move: I won't pass, so pay Ammo!", "pay Ammo!"),
        ("Move: 3 (better than to pass)", "2S to colony"),
        ("Move: use Rifle\nThat beats the other move: pass", "use Rifle"),
        ("I will use Rifle rather than pass.", "use Rifle"),
        ("(pass)", "pass"),
        ("Move: use Cannon (or else pass)", None),
        ("Move: either use Rifle or pass", None),
        ("Do not pass.", None),
        ("3S to colony", None),
        ("AS to column 2", None),
        ("Move: 8", None),
        ("0", None),
        ("The compass points north.", None),
        ("", None),
    ],
)
def test_a_reply_is_read_as_a_person_would_read_it(reply, meant):
    index = parsed_move(reply, NAMES)
    assert (None if index is None else NAMES[index]) == meant


@pytest.mark.parametrize("name", moondeck.names())
def test_each_move_of_each_game_is_understood_from_its_name(name):
    for state in varied(moondeck.load(name), [1, 2]):
        names = [state.action_name(action) for action in state.legal_actions()]
        assert [parsed_move(f"Hm. Move: {each.upper()}.", names) for each in names] == list(range(len(names)))


def test_a_model_that_names_the_heuristics_moves_plays_its_game():
    game = moondeck.load("alien")
    state, expert, prompts = game.new_state(1), moondeck_agents.load("heuristic", game), []

    def reply_to(prompt):
        prompts.append(prompt)
        return f"Move: {state.action_name(wanted)}"

    agent = LanguageModelAgent(game, reply_to)
    while not state.is_terminal:
        wanted, seat = expert.act(state), state.player
        assert agent.act(state) == wanted
        if len(state.legal_actions()) > 1:
            names = [state.action_name(action) for action in state.legal_actions()]
            assert state.text(seat) in prompts[-1] == agent.prompt(state.resample(seat, 1), names)
        state.apply(wanted)
    assert agent.understood == len(prompts) and not agent.not_understood


def test_nonsense_is_asked_about_once_more_and_then_counted():
    game, prompts = moondeck.load("solitaire"), []
    agent, state = LanguageModelAgent(game, lambda prompt: prompts.append(prompt) or "Hello!"), game.new_state(1)
    assert agent.act(state) in state.legal_actions()
    assert ["no legal move" in prompt for prompt in prompts] == [False, True] and agent.not_understood == 1
