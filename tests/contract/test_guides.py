"""What every game tells a person: its prompts, what `pass` does, what stands out, and why it ended."""

import re

import pytest

import moondeck
import moondeck_agents
from moondeck.authoring import PASS
from moondeck.pictures.lettering import fitted
from moondeck_agents.apps.play.wording import move_label
from tests.play import half_a_game, varied, walk


def test_prompts_say_you_and_pass_says_what_it_does(shipped_game):
    for state in varied(shipped_game, [1, 2], moondeck_agents.load("heuristic", shipped_game)):
        if state.is_terminal:
            continue
        prompt, labels = state._scene(state.player).prompt, [move_label(state, each) for each in state.legal_actions()]
        assert re.search(r"\b[Yy]ou (may|must) ", prompt) and not re.search(r"\bpass\b|the effect|_|False", prompt)
        assert len(set(labels)) == len(labels) and "pass" not in map(str.lower, labels)
        assert PASS not in state.legal_actions() or state.action_name(PASS) == "pass"
        for other in set(range(shipped_game.num_players)) - {state.player}:
            assert not re.search(r"\b[Yy]ou (may|must) ", state._scene(other).prompt)


def test_an_ending_has_a_reason_in_every_seats_text_and_picture(shipped_game):
    for seed in range(3):
        *_, state = walk(shipped_game, seed)
        if state.is_truncated:
            continue
        sentence = shipped_game.engine.spec.endings[shipped_game.end_reasons[state.end_reason]]
        for seat in range(shipped_game.num_players):
            reason = state.events(seat)[-1].removeprefix(f"{sentence} ")
            assert len(reason.split()) > 5 and f"{sentence} {reason}" in state.text(seat)
            assert reason in [getattr(piece.thing, "text", "") for piece in state._scene(seat).pieces]


@pytest.mark.parametrize("name", moondeck.names())
def test_a_game_that_was_stopped_asks_nothing(name):
    *_, state = walk(moondeck.load(name, max_steps=half_a_game(moondeck.load(name))), 1)
    shown = state.text(state.player) + state.svg(state.player)
    assert state.is_truncated and not re.search(r"You may|You must|For you|Your move|>to move", shown)


def test_a_caption_that_cannot_hold_all_of_a_move_keeps_its_airstrike():
    game, strikes = moondeck.load("airstrike", airstrikes=14), 0
    for seed in range(2):
        told = 0
        for state in walk(game, seed, moondeck_agents.load("heuristic", game)):
            events = state.events(0)
            for strike in (each for each in events[told:] if "An airstrike" in each and not state.is_terminal):
                label, box, *_ = state._scene(0).pieces[-3]
                assert strike in " ".join(fitted(label.text, box.w, box.h, label.size)[1])
                strikes += 1
            told = len(events)
    assert strikes > 8
