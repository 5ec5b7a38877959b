"""What every generated pack keeps to. benchmarks/card_sets.py checks 10,000 of them."""

import hashlib
import json
import random
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import moondeck
from benchmarks.card_sets import MOST_IN_A_TURN, longest_turn
from tests.play import effort

SPLITS = ("training", "validation", "test", "test-novel")
SOME = effort(15, 500)
# Published results rest on these sets. If one of these changes, undo the change to the generator.
DIGESTS = dict(
    zip(SPLITS, ["f8ae1cf400a7c0b8", "8538f197893bbb47", "30b9db5c69efa166", "886dbc6bde3649be"], strict=True)
)
NOVEL_PAIRS = {
    ("bury", "lethal"), ("ammo", "bashing"), ("ammo", "kill_enemy"), ("card", "suppression"), ("card", "discard_enemy"),
    ("discard", "heal"), ("discard", "save"), ("destroy", "explore"), ("discard", "prevent"),
}  # fmt: skip


@cache
def packs(split):
    return [moondeck.generate_pack("luna", number, split) for number in range(500)]


def abilities(card):
    return [(each.get("cost", "none"), each["effect"]) for each in card.get("abilities", ())]


def pairs_in(split):
    return {pair for pack in packs(split) for card in pack["cards"].values() for pair in abilities(card)}


@pytest.mark.parametrize("split", SPLITS)
def test_a_number_gives_the_set_that_it_always_has(split):
    assert hashlib.sha256(json.dumps(packs(split)).encode()).hexdigest()[:16] == DIGESTS[split]


def test_no_two_sets_are_alike_and_changing_one_changes_no_other():
    every = [json.dumps(pack["cards"]) for split in SPLITS for pack in packs(split)]
    assert len(set(every)) == len(every)
    pack = moondeck.generate_pack("luna", seed=0)
    for mission in pack["missions"].values():
        for term in mission["goal"].get("prepared", ()):
            term.get("of", []).clear()
    assert moondeck.generate_pack("luna", seed=0) == packs("training")[0]


@pytest.mark.parametrize("split", SPLITS)
def test_a_set_passes_the_checks_of_a_pack_and_has_no_free_loop(split):
    usual = moondeck.load("luna")
    for number, pack in enumerate(packs(split)[:SOME]):
        game = moondeck.load("luna", pack=pack, wave_offset=2)  # which refuses a mission that set-up decides
        assert game.max_legal_actions <= usual.max_legal_actions and not game.engine.options.catalog.faults
        assert not set(game.cards) & set(usual.cards) and (len(game.missions), len(game.characters)) == (8, 4)
        assert longest_turn(game.new_state(number), random.Random(number)) < MOST_IN_A_TURN


@pytest.mark.parametrize("number", [3918, 5835])
def test_a_mission_takes_no_more_enemies_than_its_set_has(number):
    pack = moondeck.generate_pack("luna", number)
    taken = [
        each.get("enemies_in_deck", 1) + len(each.get("enemies_in_area", ())) for each in pack["missions"].values()
    ]
    assert max(taken) == sum(each["copies"] for each in pack["enemies"].values())
    assert len(moondeck.load("luna", pack=pack).missions) == 8


def test_the_search_for_a_free_loop_finds_one():
    """This card pays for its own return from the area deck, once another retrieves what it turns up."""
    cards = {"Yo-yo": {"type": "trap", "retrieve": 0, "abilities": [{"cost": "bury", "effect": "explore"}]}}
    mission = {"goal": {"saved": 9}, "prepared": ["Yo-yo"], "enemies_in_deck": 0}
    game = moondeck.load("luna", pack={"cards": cards, "missions": {"loop": mission}}, mission="loop")

    class Looping(random.Random):
        def choice(self, actions):
            return next((a for a in actions if "Yo-yo" in state.action_name(a)), actions[0])

    state = game.new_state(1)
    assert longest_turn(state, Looping()) >= MOST_IN_A_TURN


def test_no_buried_card_can_pay_for_its_own_return():
    buried = [card for split in SPLITS for pack in packs(split) for card in pack["cards"].values()]
    buried = [card for card in buried if any(cost == "bury" for cost, _ in abilities(card))]
    assert buried and {len(card["abilities"]) for card in buried} == {1}
    assert {abilities(card)[0][1] for card in buried} == {"heal", "suppression", "bashing", "lethal"}


def test_only_the_novel_split_has_the_held_out_pairs_and_the_others_have_their_parts():
    seen = pairs_in("training")
    own = {(each.cost, each.effect) for card in moondeck.load("luna").engine.options.catalog.cards.values()
           for each in card.abilities}  # fmt: skip
    assert pairs_in("test-novel") - seen == NOVEL_PAIRS and not own & NOVEL_PAIRS
    assert pairs_in("test") | pairs_in("validation") | own <= seen
    assert all(cost in dict(seen) and effect in {each for _, each in seen} for cost, effect in NOVEL_PAIRS)
    for pack in packs("test-novel"):
        novel = {name for name, card in pack["cards"].items() if NOVEL_PAIRS & {*abilities(card)}}
        assert len(novel) == 10 and all(len(novel & {*each["deck"]}) >= 2 for each in pack["characters"].values())


def test_a_stronger_card_costs_more_on_average():
    prices = {amount: [] for amount in range(1, 7)}
    for card in (card for pack in packs("training") for card in pack["cards"].values()):
        if abilities(card) == [("discard", "lethal")] and not card["abilities"][0].get("per_person"):
            prices[card["abilities"][0].get("amount", 1)].append(card["retrieve"] + card.get("prepare", 0))
    assert np.all(np.diff([np.mean(each) for each in prices.values()]) > 0)


def test_sets_lean_to_different_themes_and_missions_use_every_key():
    for kind in ("trap", "firearm", "person"):
        counts = [Counter(card["type"] for card in pack["cards"].values())[kind] for pack in packs("test")]
        assert max(counts) >= min(counts) + 6
    missions = [mission for pack in packs("test") for mission in pack["missions"].values()]
    entry = moondeck.load("luna").engine.options.catalog.missions["1-1"]
    assert {key for each in missions for key in each} == set(type(entry).model_fields) - {"source", "origin"}
    assert {key for each in missions for key in each["goal"]} == set(type(entry.goal).model_fields)


def test_the_command_writes_a_pack_that_loads(cli):
    printed = cli("generate", "luna", "--seed", 7)
    assert tomllib.loads(printed) == moondeck.generate_pack("luna", seed=7)
    cli("generate", "Luna", "--seed", 7, "--out", "sets/seven.toml")
    assert Path("sets/seven.toml").read_text() == printed
    assert "exists: pass --overwrite" in cli("generate", "luna", "--seed", 8, "--out", "sets/seven.toml", status=2)
    assert "Sapper" in cli("evaluate", "luna", "--option", "pack=sets/seven.toml", "--episodes", 20)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("alien", 1), "alien has no generator"),
        (("luna", -1), "seed must be a whole number from 0"),
        (("luna", 1.5), "seed must be a whole number"),
        (("luna", None), "seed must be a whole number"),
        (("luna", 500, "test"), "the seed of a test set must be a whole number from 0 to 499"),
        (("luna", 1, "tset"), "Did you mean 'test'"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        moondeck.generate_pack(*arguments)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("luna", {"standalone": "yes"}, "'standalone' is true or false"),
        ("luna", {"missions": {}}, "it is standalone, so it needs missions of its own"),
        ("luna", {"characters": {"Ann": {"in_play": "Trench Knife", "deck": []}}}, "unknown card 'Trench Knife'"),
        ("long-cold", {}, "unknown section 'standalone'"),
    ],
)
def test_a_pack_that_stands_alone_has_nothing_of_the_games_own(name, change, message):
    with pytest.raises(ValueError, match=message):
        moondeck.load(name, pack=moondeck.generate_pack("luna", seed=1) | change)
