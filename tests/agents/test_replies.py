"""Reading what a model wrote."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import moondeck
from moondeck_agents.agents.language.replies import chosen, parts_of, without_thoughts
from tests.play import varied

NAMES = ["pass", "AS to colony", "2S to colony", "AS to column 1", "use Rifle", "use Rifle Butt", "pay Ammo!"]
NAMES += ["play Dog", "use Lab (heal)"]


def meant(reply, names=NAMES):
    index = chosen(parts_of(without_thoughts(reply)).answers, names)
    return None if index is None else names[index]


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        ("AS to colony", "AS to colony"),
        ("  **Move:** `as  TO colony`.\r\n", "AS to colony"),
        ("I could pass, or use Rifle.\n\nFinal move: 2S to colony!", "2S to colony"),
        ("Move: use Rifle\nThat is better than to pass.", "use Rifle"),
        ("Move:\nuse Rifle Butt", "use Rifle Butt"),
        ("That is safest. Move: pass", "pass"),
        ("I will use Rifle Butt.", "use Rifle Butt"),
        ("I'll play Dog", "play Dog"),
        ("I'll take option 1.", "pass"),
        ('```json\n{"move": "pay ammo", "confidence": 0.9}\n```', "pay Ammo!"),
        ('{"Move": 3}', "2S to colony"),
        ("<think>Move: pass</think>AS to column 1", "AS to column 1"),
        ("Move: pass</think>\nMove: 2", "AS to colony"),
        ("3", "2S to colony"),
        ("I choose option (5).", "use Rifle"),
        ("Answer: 4. AS to column 1", "AS to column 1"),
        ("Move: 3 (2S to colony)", "2S to colony"),
        ("Move: 3, because it frees a card", "2S to colony"),
        ("Move: pay Ammo! (it is the cheapest)", "pay Ammo!"),
        ("Move: use Lab (heal), as I am hurt", "use Lab (heal)"),
        ("Move: pass\nMove: 1", "pass"),
        ("Action: I must heal.\nMove: use Lab (heal)", "use Lab (heal)"),
        ("Note: next turn, use Rifle\nSay: I will not pass\nMove: pass", "pass"),
        ("Move: use Rifle\nThat beats the other move: pass", "use Rifle"),
    ],
)
def test_a_reply_that_names_one_move_is_understood(reply, move):
    assert meant(reply) == move


@pytest.mark.parametrize(
    "reply",
    [
        "I could pass, or use Rifle, but the best is 2S to colony!",
        "pass or use Rifle",
        "pass, AS to colony",
        "Move: either use Rifle or pass",
        "Move: pass, or else resign",
        "Move: use Cannon (or else pass)",
        "Move: pass\nNo, wait.\nMove: use Rifle",
        "Move: pass\nMove: use Cannon",
        '{"move": "pass", "move": "use Rifle"}',
        "Move: 1. use Rifle",
        "Move: 4. AS to column 2",
        "Move: 1 or 2",
        "1, 2",
        "Move: 1.5",
        "Move: -1",
        "Move: 2?",
        "Move: pass?",
        "Move: use Rifle (Butt?)",
        "Move: use Rifle, Buttt",
        "Move: use Lab",
        "Move: AS to collony",
        "Move: 3S to colony",
        "Move: 2 to colony",
        "Move: 10",
        "0",
        "Do not pass.",
        "I will not pass",
        "The compass points north.",
        "Say: pass",
        "Note: use Rifle",
        "<think>Move: pass",
        "Move: " + "pass, " * 50_000,
        "",
    ],
    ids=lambda reply: reply[:40],
)
def test_any_other_is_never_guessed_at(reply):
    assert meant(reply) is None


def test_a_longer_name_that_is_not_legal_is_not_taken_for_a_shorter_one():
    assert meant("Move: use Rifle Butt", ["pass", "use Rifle"]) is None


def test_moves_whose_names_are_numbers_or_differ_in_a_sign_go_by_name():
    assert [meant(reply, ["2", "1", "7"]) for reply in ("1", "Move: 7", "3")] == ["1", "7", None]
    assert [meant(reply, ["bid +1", "bid -1"]) for reply in ("Move: bid -1", "bid 1", "1")] == [
        "bid -1",
        None,
        "bid +1",
    ]


@pytest.mark.parametrize(
    ("reply", "message", "notes"),
    [
        ('**Say:** "Trust me."\nNote: I am the Alien\nMove: pass', "Trust me.", ["I am the Alien"]),
        ("Say: Trust me. Note: I am the Alien. Move: pass", "Trust me.", ["I am the Alien."]),
        ("Say: Trust me.\nThey will never guess that I am the Alien.\nMove: pass", "Trust me.", []),
        ("Say:\nI am the Alien, so silence is best.\nMove: pass", "", []),
        ("I could Say: I am the Alien\nMove: pass", "", []),
        ("<think>\nSay: I am the Alien\n</think>\nSay: (none)\nMove: pass", "", []),
        ("Notes:\n- 2 lied\n- 3 is Good\nMove: pass", "", ["- 2 lied - 3 is Good"]),
        ('{"say": "Hello", "notes": "2 lied", "move": "pass"}', "Hello", ["2 lied"]),
    ],
)
def test_only_what_is_marked_is_said_aloud(reply, message, notes):
    assert parts_of(without_thoughts(reply))[1:] == (message, notes) and meant(reply) == "pass"


@given(st.text() | st.lists(st.sampled_from([*NAMES, "Move:", "Say:", "\n", "1", "(", ",", "{"])).map(" ".join))
def test_no_text_raises(reply):
    assert meant(reply) in (None, *NAMES)


@pytest.mark.parametrize("name", moondeck.names())
def test_each_move_of_each_game_is_understood_from_its_name_and_its_number(name):
    for state in varied(moondeck.load(name), [1]):
        names = [state.action_name(action) for action in state.legal_actions()]
        for k, each in enumerate(names[:12]):
            assert meant(f"Hm. Move: {each.upper()}.", names) == meant(f"Move: {k + 1}. {each}", names) == each
