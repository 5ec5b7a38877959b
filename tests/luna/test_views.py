import re

import numpy as np
import pytest

import moondeck
from tests.play import walk


def seen(table):
    return dict(zip(table.game.observation_names, table.state.observation(0).tolist(), strict=True))


def named(table, move):
    """A move's features by their names."""
    row = table.state.action_features()[[*map(table.state.action_name, table.state.legal_actions())].index(move)]
    return dict(zip(table.game.feature_names, row.tolist(), strict=True))


def under(field, values):
    """The entries of one field that are not 0, by the rest of their names."""
    found = {re.fullmatch(rf"{re.escape(field)}[.\[](.*?)]?", name): value for name, value in values.items() if value}
    return {match[1]: pytest.approx(value) for match, value in found.items() if match}


def traits(table, move):
    return under("traits", named(table, move))


def test_the_observation_says_where_each_card_is(table):
    table.arrange(
        hand=["Civilian", "Civilian", "Evacuation"],
        prepared=["Scattergun"],
        ammo={"Scattergun": ["Fallback", "Rations"]},
        explored=["Advisor"],
        deck=["Spotter", "Stalkers"],
        enemies=["Legionnaires"],
        wounds=["leg"],
    )
    table.play("use Scattergun (ammo)", "spend Rations")
    parts = seen(table)
    assert under("hand", parts) == {"Civilian": 2 / 3, "Evacuation": 1}
    assert (under("ammo", parts), under("rounds", parts)) == ({"Fallback": 1 / 3}, {"Scattergun": 1 / 8})
    assert (under("discard", parts), under("deck", parts)) == ({"Rations": 1}, {"Spotter": 1})
    assert under("enemies[0]", parts) == {"level": 2 / 4, "lethal": 1 / 4} and not under("enemies[1]", parts)
    assert (under("wounds", parts), under("legion[deck]", parts)) == ({"leg": 1}, {"level 3": 1 / 5})


def test_a_known_place_in_the_area_deck_is_shown_and_survives_resampling(table):
    table.start("5-1")
    table.play("explore", f"pay {table.hand[0]}")
    assert under("places", seen(table)) == {"Field Lab": 1 - 15 / 64, "Advisor": 1 - 16 / 64}
    assert "card 16 is Field Lab; card 17 is Advisor" in table.state.text(0)
    areas = [table.state.resample(0, seed).to_dict()["area"] for seed in range(5)]
    assert all(area[15:17] == ["Field Lab", "Advisor"] for area in areas) and len(set(map(tuple, areas))) == 5


def test_rations_stay_where_they_were_put_in_every_resampling(table):
    table.arrange(prepared=["Rations"], wounds=["arm"])
    table.play("use Rations", "put on bottom")
    assert {table.state.resample(0, seed).to_dict()["area"][-1] for seed in range(5)} == {"Rations"}


def test_a_card_is_described_by_its_costs_and_effects(table):
    table.arrange(hand=["Fallback", "Civilian", "Rations"], explored=["Violator Sword"])
    assert traits(table, "retrieve Violator Sword") == {
        "weapon": 1,
        "retrieve cost / 3": 2 / 3,
        "prepare cost / 3": 2 / 3,
        "deals lethal damage": 1,
        "lethal damage / 6": 1,
        "cost discard": 1,
    }
    assert table.features("retrieve Violator Sword")["cost"] == pytest.approx([2 / 3, 1 / 5, 0])


def test_each_use_of_a_card_is_described_alone(table):
    table.arrange(prepared=["P60 Punisher"], ammo={"P60 Punisher": ["Fallback"]}, enemies=["Heretics"])
    ammo, discard = (traits(table, f"use P60 Punisher ({cost})") for cost in ("ammo", "discard"))
    assert (ammo.keys() - discard.keys(), discard.keys() - ammo.keys()) == ({"cost ammo"}, {"cost discard"})


def test_an_effect_is_described_by_what_it_would_do_now(table):
    table.arrange(prepared=["Crossfire", "Civilian", "Spotter", "Stun Grenade"], enemies=["Heretics", "Stalkers"])
    assert table.features("use Crossfire")["effect"] == pytest.approx([3 / 6, 1 / 3, 0, 1 / 6, 0, 0])
    assert table.features("use Stun Grenade")["effect"] == pytest.approx([5 / 6, 2 / 3, 1, 0, 1 / 4, 0])


def test_the_same_move_serves_one_goal_and_not_another(table):
    position = {"unprepared": ["First Aid Facility"], "hand": ["Civilian"]}
    table.arrange("1-3", **position)
    assert table.features("prepare First Aid Facility")["goal"] == [1, 0, 0, 1, 1, 0]
    table.arrange("2-3", **position)
    assert table.features("prepare First Aid Facility")["goal"] == [0] * 6


def test_features_warn_of_a_fatal_attack_and_show_a_win(table):
    table.arrange(enemies=["Heretics"], wounds=["arm", "leg"])
    assert table.features("let Heretics attack")["harm"] == [0, 1, 0]
    table.arrange("2-3", wave=6)
    assert named(table, "pass")["goal.wins"] == 1


def test_a_moves_verb_agrees_with_its_name():
    verbs = {
        "pass": {"end turn", "stop"},
        "let": {"let attack"},
        "play": {"play instant", "put in play"},
        "retrieve": {"retrieve", "take"},
        "prepare": {"prepare", "prepare free"},
        "use": {"use", "guard"},
        "spend": {"spend ammo"},
        "put": {"top", "bottom", "ammo under"},
        "count": {"count as saved"},
        "take": {"take top card"},
        **{word: {"arm", "leg"} for word in ("wound", "heal")},
        **{word: {"take"} for word in ("pick", "recover")},
        **{word: {"target"} for word in ("hit", "bash", "discard", "kill", "cure")},
    }
    kit = ["Power Cell", "Ammo!", "Scattergun", "Marksman Rifle", "Rations", "Flak Vest", "Advisor", "Spotter"]
    armed = {"missions": {"4-4": {"prepared": kit}}}
    game, met = moondeck.load("luna", mission="4-4", pack=armed), set()
    names = [name[5:-1].replace("_", " ") for name in game.feature_names if name.startswith("verb[")]
    for state in (state for seed in range(150) for state in walk(game, seed)):
        rows = game.engine.move_features.decode(state.action_features())["verb"]
        for action, row in zip(state.legal_actions(), rows, strict=True):
            (verb,), word = (names[at] for at in np.flatnonzero(row)), state.action_name(action).split()[0]
            assert verb in verbs.get(word, {word})
            met.add(verb)
    assert met == set(names)


def test_the_text_gives_the_question_and_its_purpose(table):
    table.arrange(hand=["Fallback", "Civilian", "Rations"], explored=["Barricade"])
    table.play("retrieve Barricade")
    assert table.state.text(0).splitlines()[-2:] == [
        "To retrieve Barricade, you must pay a card (2 to go).",
        "Legal moves: pay Fallback, pay Civilian, pay Rations",
    ]


def test_enemies_that_differ_are_told_apart_and_like_ones_are_one_choice(table):
    table.arrange(prepared=["Barricade"], enemies=["Stalkers"] * 3)
    table.play("let Stalkers attack", "wound leg", "use Barricade")
    assert table.moves == {"hit Stalkers", "hit Stalkers (1 lethal, attacked)"}


def shaped(table, *moves):
    paid = 0
    for move in moves:
        table.play(move)
        paid += table.state._reward.item()
    return pytest.approx(paid, abs=1e-3)


@pytest.mark.parametrize(("mission", "paid"), [("1-2", 0.5 / 4), ("4-2", 0.5 / 10), ("2-3", 0)])
def test_shaping_pays_for_a_save_as_far_as_the_goal_asks_for_saves(table, mission, paid):
    table.arrange(mission, {"reward": "shaped"}, hand=["Evacuation"], prepared=["Civilian"])
    assert shaped(table, "play Evacuation", "count as saved") == paid


def test_shaping_pays_for_a_kill_by_its_level_where_kills_are_the_goal(table):
    table.arrange("4-4", {"reward": "shaped"}, prepared=["Barricade"], enemies=["Legionnaires"])
    assert shaped(table, "use Barricade", "hit Legionnaires") == 0.5 * 2 / 100


def test_shaping_takes_back_what_is_undone(table):
    table.arrange("2-2", {"reward": "shaped"}, hand=["Barricade", "Fallback"], enemies=["Heretics"])
    gained = shaped(table, "play Barricade", "prepare Barricade").expected
    assert gained > 0 and shaped(table, "use Barricade") == -gained


def test_putting_a_win_off_gains_no_shaped_reward(table):
    totals = []
    for waits in (0, 1):
        deck = ["Evacuation"] * waits + ["Fallback", "Fallback", "Fallback", "Rations", "Spotter"]
        hand = [] if waits else ["Evacuation"]
        table.arrange("1-2", {"reward": "shaped"}, hand=hand, deck=deck, prepared=["Civilian"], saved=3)
        table.state._s.turn = 1
        totals.append(shaped(table, *["pass"] * waits, "play Evacuation", "count as saved", "pass").expected)
        assert table.ending == "won"
    assert totals == pytest.approx([1 + 0.5 / 4 + 39 * 0.0125] * 2)
