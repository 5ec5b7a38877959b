"""The agent and its conversations, with scripted replies. `make test-integrations` gives it a real model."""

import itertools
import json
import re

import pytest

import moondeck
import moondeck_agents
from moondeck_agents import LanguageModelAgent, Reply
from moondeck_agents.agents.language.changes import changes, grouped, keyed
from tests.language import Scripted, any_move, menu_of

OPTIONS = {"solitaire": {"fleet": "draw"}, "long-cold": {"players": 2}}


def replying(*replies):
    """A model that gives these in turn, and the requests that it got."""
    waiting, requests = iter(replies), []
    return lambda messages: requests.append(messages) or next(waiting), requests


def section(prompt, title):
    found = re.search(rf"(?:^|\n\n){title}:\n(.*?)(?=\n\n[A-Z]|\Z)", prompt, re.DOTALL)
    return found[1].splitlines() if found else []


def read_view(view, prompt):
    """As the prompts tell a model to: a line replaces those with its label, and the others hold."""
    if whole := section(prompt, "Your view"):
        return grouped(keyed("\n".join(whole)))
    told = section(prompt, "Changes to your view")
    gone = told.pop().removeprefix("No longer shown: ").split("; ") if told and "No longer" in told[-1] else []
    new = {key: lines for key, lines in grouped(keyed("\n".join(told))).items() if "(as before)" not in lines[0]}
    return {key: lines for key, lines in view.items() if " / ".join(key) not in gone} | new


@pytest.mark.parametrize("name", moondeck.names())
def test_a_conversation_only_grows_and_tells_each_event_once_and_the_whole_view(name):
    game = moondeck.load(name, max_steps=120, **OPTIONS.get(name, {}))
    agent, state, seats = Scripted(game), game.new_state(2), range(game.num_players)
    chats, events, views = ({seat: kind() for seat in seats} for kind in (list, list, dict))
    while not state.is_terminal:
        seat, action = state.player, agent.act(state)
        if (chat := agent.messages(seat)) != chats[seat]:
            assert chat[: len(chats[seat])] == chats[seat] and chat[0]["content"].startswith(game.rules_text())
            assert [each["role"] for each in chat[1:]] == ["user", "assistant"] * (len(chat) // 2)
            chats[seat], prompt = chat, chat[-2]["content"]
            events[seat] += section(prompt, "Events")
            views[seat] = read_view(views[seat], prompt)
            assert events[seat] == state.events(seat) and game.rules_text()[:60] not in prompt
            assert views[seat] == grouped(keyed(state.text(seat).rpartition("\nLegal moves: ")[0]))
            assert menu_of(chat) == [state.action_name(each) for each in state.legal_actions()]
        else:
            assert len(state.legal_actions()) == 1
        state.apply(action)
    assert len({chat[0]["content"] for chat in chats.values()}) == 1
    assert agent.usage["new_characters"] == sum(len(each["content"]) for chat in chats.values() for each in chat[:-1])


def test_a_changed_row_of_a_map_brings_the_whole_map_and_a_changed_detail_its_owner():
    before = "Turn 1.\n  X . .\n  . O .\nAnn, the Pilot.\n  Hand: 2\n  Gold: 5\nBob.\n  Hand: 2\nFog: thick"
    after = "Turn 1.\n  X . .\n  . O X\nAnn, the Pilot.\n  Hand: 2\nBob.\n  Hand: 3"
    told = ["  X . .", "  . O X", "Bob (as before)", "  Hand: 3", "No longer shown: Ann / Gold; Fog"]
    assert changes(before, after) == told and changes(after, after) == []


def test_a_model_that_names_the_heuristics_moves_scores_what_it_does():
    game = moondeck.load("luna", mission="all")

    class Direct(Scripted):
        def act(self, state):
            return self.heuristic.act(state)

    through_text, direct = (moondeck_agents.evaluate(kind(game), game, 12) for kind in (Scripted, Direct))
    assert (through_text.wins, through_text.stats) == (direct.wins, direct.stats) and through_text.wins
    assert through_text.usage["understood"] == through_text.usage["replies"] > 100


def test_an_ambiguous_reply_is_asked_again_in_the_same_conversation():
    game, (reply_to, requests) = moondeck.load("solitaire"), replying("Move: 1 or 2", "", Reply("Move: 2", 70, 3))
    agent, state = LanguageModelAgent(game, reply_to), game.new_state(1)
    assert agent.act(state) == state.legal_actions()[1]
    assert requests[1] == requests[2] and requests[1][:3] == [
        *requests[0],
        {"role": "assistant", "content": "Move: 1 or 2"},
    ]
    assert "exactly one legal move" in requests[1][3]["content"]
    counts = {"understood": 1, "not_understood": 0, "replies": 2, "illegal_replies": 1, "retries": 1}
    assert agent.usage.items() >= (counts | {"failed_requests": 1, "input_tokens": None}).items()


def test_after_the_last_retry_a_move_is_drawn_counted_and_told():
    game, (reply_to, requests) = moondeck.load("solitaire"), replying("Hello", "Hello", "1")
    agent, state = LanguageModelAgent(game, reply_to, retries=1), game.new_state(1)
    name = state.action_name(action := agent.act(state))
    state.apply(action)
    agent.act(state)
    assert (agent.understood, agent.not_understood, agent.usage["illegal_replies"], agent.usage["retries"]) == (
        1,
        1,
        2,
        1,
    )
    assert f"drawn at random: {name}." in requests[2][-1]["content"]


def test_the_last_line_of_a_reply_that_was_cut_off_is_not_read():
    game, (reply_to, requests) = moondeck.load("solitaire"), replying(Reply("Move: 1", cut_off=True), "Move: 2")
    state = game.new_state(1)
    assert LanguageModelAgent(game, reply_to).act(state) == state.legal_actions()[1]
    assert "cut off" in requests[1][-1]["content"]


def test_a_model_that_never_answers_fails_and_loses_no_game():
    game = moondeck.load("solitaire")
    found = moondeck_agents.compare([LanguageModelAgent(game, lambda _: " \n"), "random"], game, 2)
    assert [each.agent for each in found.results] == ["random"] and "empty in each of 6" in found.failures[0]["message"]


def test_a_history_is_shortened_only_at_its_budget_and_keeps_the_notes_and_the_newest_events():
    game, requests = moondeck.load("airstrike", max_steps=90), []
    budget = len(game.rules_text()) + 7000

    def reply_to(messages):
        requests.append(messages)
        return "Note: the first plan\n" * (len(requests) == 1) + any_move(messages)

    agent, state, cuts = LanguageModelAgent(game, reply_to, budget=budget), game.new_state(1), 0
    while not state.is_terminal:
        before = agent.messages(0)
        action = agent.act(state) if state.player == 0 else state.legal_actions()[0]
        if agent.messages(0)[: len(before)] != before:
            cuts, [_, prompt, _] = cuts + 1, (each["content"] for each in agent.messages(0))
            kept = section(prompt, "Events")
            assert sum(len(each["content"]) for each in before) > budget - 4000
            assert f"the first {len(state.events(0)) - len(kept)} of the {len(state.events(0))} events" in prompt
            assert kept and kept == state.events(0)[-len(kept) :] and '"the first plan"' in prompt
            assert state.text(0).rpartition("\nLegal moves: ")[0] in prompt
        state.apply(action)
    assert cuts == agent.usage["shortened"] > 1
    assert max(sum(len(each["content"]) for each in request) for request in requests) <= budget


def test_seats_and_games_share_no_conversation():
    game, numbers, requests = moondeck.load("alien", max_steps=30), itertools.count(), []

    def reply_to(messages):
        requests.append(messages)
        seat = re.search(r"You are player (\d)", messages[1]["content"])[1]
        return f"Note: secret of {seat}, number {next(numbers)}\n{any_move(messages)}"

    agent = LanguageModelAgent(game, reply_to)
    result = moondeck_agents.evaluate(agent, game, 2, opponents=agent)
    assert all(len(set(re.findall(r"secret of (\d)", json.dumps(each)))) <= 1 for each in requests)
    assert sum(len(each) == 2 for each in requests) == 10
    assert result.usage["replies"] + result.opponents_usage["language model"]["replies"] == len(requests)
    assert agent.usage["replies"] == len(requests) > 4 * result.usage["replies"]
    for seed in (1, 1, 2):  # with no reset between them
        agent.act(state := game.new_state(seed))
        assert len(agent.messages(state.player)) == 3


def test_the_rules_are_those_of_the_game_that_is_played():
    agent, played = (
        LanguageModelAgent(moondeck.load("luna"), any_move),
        moondeck.load("luna", mission="all", max_steps=9),
    )
    agent.act(played.new_state(1))
    assert (
        agent.messages(0)[0]["content"].startswith(played.rules_text())
        and played.rules_text() != agent.game.rules_text()
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"reply_to": "gpt"}, "reply_to must be a function"),
        ({"budget": 2000}, "budget, which counts characters, of which the rules take"),
        ({"retries": -1}, "retries must be"),
        ({"concurrency": 1000}, "concurrency must be a whole number from 1 to 256"),
        ({"reply_to": lambda _: {"content": "1"}}, "reply_to must return"),
        ({"game": moondeck.load("luna")}, "the state is of the game 'solitaire'"),
    ],
)
def test_bad_input_is_named(options, cause):
    game = moondeck.load("solitaire")
    with pytest.raises(ValueError, match=cause):
        LanguageModelAgent(**{"game": game, "reply_to": any_move} | options).act(game.new_state(1))


def test_the_first_releases_program_still_runs():
    from examples.integrations.language_model import LanguageModelAgent

    game = moondeck.load("solitaire", max_steps=30)
    agent = LanguageModelAgent(game, lambda prompt: "I'll take option 1.")
    assert moondeck_agents.evaluate(agent, game, episodes=2).episodes == 2
    assert agent.understood > 0 == agent.not_understood
