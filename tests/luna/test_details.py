"""The option `detailed`, and that with it every key of a pack reaches the generalist before it has played any part."""

import random
from itertools import pairwise

import numpy as np
import pytest

import moondeck
import moondeck_agents
from moondeck.games.deckbuilder.luna.content import LunaAbility, LunaCatalog
from moondeck_agents.networks.model_config import read_model_config

NOTES = {"source", "origin", "title"}  # they change no rule
DECK = ["Probe", "Evacuation", "Civilian", "Fallback", "War Hound"]  # all of it is the first hand
GUN = {"type": "firearm", "abilities": [{"cost": "ammo", "effect": "lethal"}]}
USE = {"cost": "discard", "effect": "lethal"}
TYPES = ["person", "firearm", "trap", "vehicle", "facility", "medical", "equipment", "melee"]
WITH_AMOUNT = [each for each in LunaAbility.KINDS if each not in LunaAbility.WITHOUT_AMOUNT]
OCCASION = {"prevent": "wounded", "aim": "always", "free_persons": "always"}


def ability(effect, **keys):
    costless = effect in ("load", "become_ammo", "aim", "free_persons")
    return {"effect": effect, "when": OCCASION.get(effect, "used"), "cost": "none" if costless else "discard"} | keys


def with_abilities(*abilities):
    return {"abilities": [*abilities]}


# By model and key: lists of changes to the probe. Each change must be told from the next in its list.
CARD = {
    "type": [[{"type": each} for each in TYPES], [{"type": "maneuver", **with_abilities({"effect": "lethal"})}, {}]],
    "copies": [[{"copies": each} for each in range(1, 10)]],
    "retrieve": [[{"retrieve": each} for each in range(6)]],
    "prepare": [[{"prepare": each} for each in range(6)]],
    "prepare_with": [[{"prepare_with": each} for each in ("", "Civilian", "Rations")]],
    "load": [[GUN | {"load": each} for each in (*range(6), "any")]],
    "saves": [[{"saves": each} for each in range(6)]],
    "destroyed_when_saved": [[{"saves": 2, "destroyed_when_saved": each} for each in (False, True)]],
    "once_a_turn": [[GUN | {"once_a_turn": each} for each in (False, True)]],
    "abilities": [
        [  # the same effects, occasions and amounts, paired otherwise
            with_abilities(ability(first, amount=2), {"when": "prepared", "effect": second, "amount": 2})
            for first, second in (("heal", "explore"), ("explore", "heal"))
        ]
    ],
}
ABILITY = {
    "effect": [[{"type": "melee", **with_abilities(ability(each))} for each in LunaAbility.KINDS]],
    "amount": [
        [{"type": "melee", **with_abilities(ability(effect, amount=each))} for each in amounts]
        for effect in WITH_AMOUNT
        for amounts in ((1, 2, 3), (11, 12, *["any"] * (effect not in LunaAbility.NEVER_ANY)))
    ],
    "per_person": [[with_abilities(USE | {"amount": 6, "per_person": each}) for each in (False, True)]],
    "when": [
        [
            {"once_a_turn": True, **with_abilities({"effect": "heal", "when": each})}
            for each in ("used", "prepared", "weapon_prepared", "trap_prepared", "saving")
        ]
    ],
    "cost": [
        [
            {"type": "melee", "once_a_turn": True, **with_abilities(USE | {"cost": each})}
            for each in ("none", "discard", "destroy", "card", "ammo", "bury")
        ]
    ],
    "needs": [[with_abilities(USE | {"needs": each}) for each in ("nothing", "leg", "no_enemies")]],
}
SOME = [[], ["Minefield"], ["Barricade"]]
MISSION = {
    "goal": [[{"saved": 3}, {"cured": 3}]],
    "wave": [[0, 1], [19, 20]],
    "last_wave": [[2, 3], [19, 20]],
    "onslaught_wave": [[0, 2], [19, 20]],
    "enemies_in_deck": [[0, 1], [13, 14]],
    "enemies_in_area": [[[], [1], [2], [2, 2]]],
    **dict.fromkeys(("without", "explored", "prepared", "banned"), (SOME,)),
    "placed": [[{}, {"Minefield": 20}, {"Minefield": 21}, {"Barricade": 21}]],
    "turned": [[{}, {"Advisor": "Heretics"}, {"Advisor": "Behemoth"}]],
    "pick_explored": [[0, 1], [4, 5]],
    "pick_weapons": [[0, 1], [4, 5]],
    "saves_at_once": [[1, 2], [11, 12, "any"]],
    "saving_destroys_weapon": [[False, True]],
    "saving_retrieves": [[False, True]],
}
GOAL = {
    **dict.fromkeys(("saved", "medical_uses", "cured"), ([0, 1, 2], [30, 31])),
    "killed": [[0, 1], [150, 160]],
    "wave": [[0, 2], [19, 20]],
    "explored": [[False, True]],
    "rescued": [["", "Advisor", "Civilian"]],
    "prepared": [[[{"count": 12}], [{"count": 13}]], [[{"count": 1, "of": [each]}] for each in ("animal", "armor")]],
}
ENEMY = {"level": [[1, 2, 3, 4]], "copies": [[0, 1], [7, 8]]}
CHARACTER = {"in_play": [["Trench Knife", "Barricade"]], "deck": [[DECK, [*DECK[:4], "Spotter"]]]}


def probe_game(card=(), mission=(), goal=(), enemy=(), character=()):
    own_goal = {"prepared": [{"count": 9}]} | dict(goal)
    pack = {
        "cards": {"Probe": {"type": "trap", "retrieve": 1, "abilities": [USE]} | dict(card)},
        "enemies": {"Lurker": {"level": 1, "copies": 1 if enemy else 0} | dict(enemy)},
        "characters": {"Tester": {"in_play": "Trench Knife", "deck": DECK} | dict(character)},
        "missions": {"trial": {"goal": own_goal, "enemies_in_deck": 0} | dict(mission)},
    }
    return moondeck.load("luna", pack=pack, mission="trial", character="Tester", detailed=True)


def _keyed(table):
    return {key: [[{key: value} for value in values] for values in lists] for key, lists in table.items()}


CASES = [
    pytest.param(part, changes, id=f"{part}-{key}-{k}")
    for part, table in [
        *(("card", CARD), ("card", ABILITY), ("mission", _keyed(MISSION)), ("goal", _keyed(GOAL))),
        *(("enemy", _keyed(ENEMY)), ("character", _keyed(CHARACTER))),
    ]
    for key, lists in table.items()
    for k, changes in enumerate(lists)
]


def test_the_cases_cover_every_key():
    card, enemy, character, mission = LunaCatalog.MODELS
    goal = mission.model_fields["goal"].annotation
    models = [card, LunaAbility, mission, goal, enemy, character]
    for model, table in zip(models, [CARD, ABILITY, MISSION, GOAL, ENEMY, CHARACTER], strict=True):
        assert set(model.model_fields) - NOTES == set(table)


@pytest.mark.parametrize(("part", "changes"), CASES)
def test_each_value_of_a_key_changes_the_generalists_first_probabilities(part, changes):
    seen = []
    for change in changes:
        game = probe_game(**{part: change})
        agent, state = moondeck_agents.load("pretrained-generalist", game), game.new_state(1)
        numbers = state.observation(0, agent.fields).tolist(), state.action_features().tolist()
        seen.append((change, numbers, agent.probabilities(state).tolist()))
    for (change, numbers, probabilities), (other, other_numbers, other_probabilities) in pairwise(seen):
        assert numbers != other_numbers and probabilities != other_probabilities, (change, other)


def test_the_generalist_reads_no_field_that_names_a_card_or_a_mission():
    game = moondeck.load("luna", detailed=True)
    folder = moondeck_agents.load("pretrained-generalist", game).policy.folder
    naming = game.observation_fields[: game.observation_fields.index("enemies")]
    assert "hand" in naming and not set(read_model_config(folder).inputs) & set(naming)


def test_the_details_come_after_the_usual_numbers_and_change_no_game():
    plain, detailed = (moondeck.load("luna", mission="all", detailed=each) for each in (False, True))
    assert (plain.observation_size, plain.feature_size) == (1008, 108)
    assert detailed.observation_names[:1008] == plain.observation_names
    for seed in range(8):
        state, twin, rng = plain.new_state(seed), detailed.new_state(seed), random.Random(seed)
        while not state.is_terminal:
            assert np.array_equal(state.observation(0), twin.observation(0)[:1008])
            assert np.array_equal(state.action_features(), twin.action_features()[:, :108])
            twin.apply(action := rng.choice(state.legal_actions()))
            state.apply(action)


def test_the_numbers_mean_what_the_docs_say():
    card = {"saves": 4, "destroyed_when_saved": True, "retrieve": 4, "prepare_with": "Civilian"}
    card |= with_abilities({"when": "prepared", "effect": "heal"}, USE | {"amount": 6, "needs": "leg"})
    game = probe_game(card, {"saves_at_once": 2, "saving_retrieves": False, "placed": {"Minefield": 4}}, {"saved": 30})
    state = game.new_state(1)
    seen = dict(zip(game.observation_names, state.observation(0).tolist(), strict=True))
    wanted = {"rules.saves_at_once": 1 / 2, "rules.no_free_card": 1, "rules.waves_left": 19 / 20}
    wanted |= {"terms[0].missing": 30 / 40, "horde[level 2]": 4 / 9, "stock[placed][suppression / 8]": 6 / 8 / 4}
    wanted |= {"stock[area][cards / 16]": 35 / 16 / 8, "terms[1].in_play": 1 / 3}
    assert {name: seen[name] for name in wanted} == pytest.approx(wanted)
    row = state.action_features()[[*map(state.action_name, state.legal_actions())].index("play Probe")]
    found = {name: value for name, value in zip(game.feature_names[108:], row[108:].tolist(), strict=True) if value}
    assert found == pytest.approx(
        {"printed.retrieve": 4 / 5, "printed.saves": 4 / 5, "printed.destroyed_when_saved": 1}
        | {"printed.payment_in_hand": 1, "printed.payments_owned": 1 / 3, "printed.term_missing": 9 / 11}
        | dict.fromkeys(("abilities[0].effect[heal]", "abilities[0].when[prepared]", "abilities[0].cost[none]"), 1)
        | dict.fromkeys(("abilities[1].effect[lethal]", "abilities[1].when[used]", "abilities[1].cost[discard]"), 1)
        | {"abilities[0].amount": 1 / 3, "abilities[1].amount": 6 / 8, "abilities[1].needs_leg": 1}
    )


@pytest.mark.parametrize("name", ["pretrained", "pretrained-generalist", "search:rollouts=4"])
def test_a_policy_plays_alike_whatever_the_option_is(name):
    games = [moondeck.load("luna", mission="1-2", detailed=each) for each in (False, True)]
    plain, detailed = (moondeck_agents.evaluate(name, game, episodes=4) for game in games)
    assert plain == detailed and "detailed" not in plain.trained_with
