from collections import Counter

import gymnasium
import pettingzoo
import pettingzoo.test
import pytest

import moondeck
from moondeck.games.deckbuilder.cold.fields import VERBS

ID = "moondeck/LongCold-v0"


def seen(table, seat=0):
    return table.game.decode(table.state.observation(seat))


def test_a_game_fits_in_4_kb():
    assert moondeck.load("long-cold").engine.spec.state.dtype.itemsize <= 4096


def test_pettingzoo_takes_one_player_too_and_pays_as_in_a_solo_game():
    pettingzoo.test.api_test(pettingzoo.make("aec", ID), num_cycles=50)
    env = pettingzoo.make("parallel", ID, players=1)
    observations, _ = env.reset(seed=1)
    while env.agents:
        observations, rewards, terminations, *_ = env.step(
            {"player_0": observations["player_0"]["action_mask"].argmax()}
        )
    assert (rewards, terminations) == ({"player_0": 0.0}, {"player_0": True})


def test_gymnasium_refuses_several_players_and_names_the_way():
    with pytest.raises(ValueError, match=r"pettingzoo\.make"):
        gymnasium.make(ID, players=2)


def test_the_first_mission_does_not_show_which_area_cards_are_in_the_deck(table):
    table.start("airstrike-a")
    worlds = [table.state.resample(0, seed).to_dict()["seats"][0] for seed in range(20)]
    assert len({str(sorted(world["area"])) for world in worlds}) == 20
    catalog = table.game.engine.options.catalog
    for world in worlds:
        levels = [catalog.enemies[name].level if name in catalog.enemies else 0 for name in world["deck"]]
        assert len(world["area"]) == 13 and set(levels[:-22]) <= {0, 1} and 1 not in levels[-22:]
        assert not Counter(catalog.characters["Adam"].deck) - Counter(world["deck"] + world["hand"])


def test_an_unseen_card_of_the_joint_deck_is_drawn_anew_in_each_world(table):
    table.start("journey-a", seed=1)
    found = set()
    for seed in range(12):
        world = table.state.resample(0, seed)
        world.apply("scout the joint deck")
        world.apply(world.legal_actions()[0])
        found |= {*world.to_dict()["joint_scouted"]}
    assert len(found) > 5


def test_a_seat_sees_its_partners_danger(table):
    table.arrange(others=[{"zombies": ["3 Zombies"], "wounds": ["leg"]}])
    is_present, arm, leg, one, two, three, _, fatal, *_ = seen(table)["partners"][0]
    assert (is_present, arm, leg, one, two, three, fatal) == (1, 0, 1, 1, 1, 1, 1)
    assert not seen(table)["partners"][1].any() and seen(table, 1)["fight"][:4].tolist() == [1, 1, 1, 0]


def test_features_tell_what_a_use_does_for_oneself_and_for_a_partner(table):
    table.arrange(prepared=["Flamethrower"], zombies=["1 Zombie"], others=[{"zombies": ["4 Zombies"]}])
    use = table.features("use Flamethrower")
    assert use["effect"][1:4] == pytest.approx([1 / 3, 1, 1 / 6])
    assert use["help"] == pytest.approx([0, 1, 1, 1, 3 / 6, 0])
    table.play("use Flamethrower")
    theirs = table.features("for player 1")
    assert theirs["verb"][VERBS.index("choose a player")] == theirs["help"][0] == 1
    assert table.features("for yourself")["help"][0] == 0


def test_delayed_zombies_are_no_wounds_to_come_and_a_savage_one_is_two(table):
    table.arrange(zombies=["Shamblers", "Mutant"])
    assert seen(table)["fight"][:4].tolist() == [1, 1, 0, 0]


def test_the_picture_shows_a_partner_and_the_joint_row(table):
    table.arrange("journey-a", joint_row=["Snowmobile"], others=[{"hand": ["Gasoline"], "zombies": ["Lurker"]}])
    picture = table.state.svg(0)
    assert all(words in picture for words in ("Snowmobile", "Hand: Gasoline", "Lurker (1 figure)"))


@pytest.mark.parametrize(
    ("zombie", "told"),
    [("Shamblers", "It is delayed until the next turn."), ("Lurker", "Ambush: nobody may prepare cards.")],
)
def test_a_keyword_is_told_when_its_card_is_drawn(table, zombie, told):
    table.arrange(deck=[zombie, "Run", "Run", "Run", "Survivor"])
    table.play("pass")
    assert f"You draw {zombie}. {told}" in table.state.events(0)


def test_cards_that_are_drawn_in_place_of_an_aftermath_are_told(table):
    table.start("airstrike-b")
    assert "You will start with 2 cards drawn at random, in place of an aftermath." in table.state.events(0)
