"""Both deck-builders refuse a mission that is won or lost at set-up, and only for the missions in play."""

import pytest

import moondeck


def load(name, **options):
    return moondeck.load(name, jit=False, **options)


def with_mission(**keys):
    return {"pack": {"missions": {"new": keys}}, "mission": "new"}


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("luna", {"mission": "3-1", "wave_offset": 3}, "'3-1' with wave_offset=3 is won at set-up.*wave 8"),
        ("luna", {"mission": "all", "wave_offset": 4}, "'3-1'.*won"),
        ("long-cold", {"mission": "3a", "wave_offset": 3}, "'3a'.*won"),
        ("long-cold", {"campaign": "1a,long-cold", "wave_offset": 3}, "'long-cold-a'.*won"),
        ("luna", with_mission(goal={"saved": 1}, wave=2, last_wave=3) | {"wave_offset": 2}, "lost at set-up.*wave 4"),
        ("long-cold", with_mission(goal={"wave": 1}), "'new' is won.*Change its goal"),
        ("luna", with_mission(goal={"prepared": [{"count": 1, "of": ["person"]}]}), "won"),
        ("luna", with_mission(goal={"prepared": [{"count": 1}]}, prepared=["Field Lab"]), "won"),
    ],
)
def test_options_that_decide_a_mission_are_refused(name, options, cause):
    with pytest.raises(ValueError, match=cause):
        load(name, **options)


@pytest.mark.parametrize(("name", "mission"), [("luna", "3-1"), ("long-cold", "3a")])
def test_it_is_refused_as_a_start_option_too_and_one_wave_short_is_played(name, mission):
    with pytest.raises(ValueError, match="won at set-up"):
        load(name, wave_offset=3).new_state(1, mission=mission)
    assert not load(name, wave_offset=2).new_state(1, mission=mission).is_terminal


@pytest.mark.parametrize(("name", "card", "mission"), [("luna", "Armored Rover", "3-2"), ("long-cold", "Car", "3b")])
def test_a_pack_may_take_out_a_card_that_only_other_missions_need(name, card, mission):
    pack = {"cards": {card: {"copies": 0}}}
    game = load(name, pack=pack)
    assert game.new_state(1).legal_actions()
    for refused in (
        lambda: load(name, pack=pack, mission=mission),
        lambda: load(name, pack=pack, mission="all"),
        lambda: game.new_state(1, mission=mission),
    ):
        with pytest.raises(ValueError, match=f"the pack: mission '{mission}'.*{card}"):
            refused()
