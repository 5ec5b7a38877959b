from collections import Counter

import gymnasium
import pettingzoo
import pettingzoo.test
import pytest

import moondeck

ID = "moondeck/LongCold-v0"


def seen(table, seat=0):
    return dict(zip(table.game.observation_names, table.state.observation(seat).tolist(), strict=True))


def wounds_to_come(table, seat=0):
    return [seen(table, seat)[f"fight.wounds_to_come[{least}+]"] for least in range(1, 5)]


def named(table, move):
    """A move's features by their names."""
    row = table.state.action_features()[[*map(table.state.action_name, table.state.legal_actions())].index(move)]
    return dict(zip(table.game.feature_names, row.tolist(), strict=True))


def test_a_game_fits_in_4_kb_and_its_stats_in_256_bytes_more():
    assert moondeck.load("long-cold").engine.spec.state.dtype.itemsize <= 4096 + 256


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
    facts = ("present", "arm", "leg", "wounds_to_come[3+]", "fatal")
    assert [seen(table)[f"partners[0].{fact}"] for fact in facts] == [1, 0, 1, 1, 1]
    assert not any(value for name, value in seen(table).items() if name.startswith("partners[1]"))
    assert wounds_to_come(table, 1) == [1, 1, 1, 0]


def test_features_tell_what_a_use_does_for_oneself_and_for_a_partner(table):
    table.arrange(prepared=["Flamethrower"], zombies=["1 Zombie"], others=[{"zombies": ["4 Zombies"]}])
    use = named(table, "use Flamethrower")
    assert [use[f"effect.{fact}"] for fact in ("stopped", "stops_all", "killed")] == pytest.approx([1 / 3, 1, 1 / 6])
    assert table.features("use Flamethrower")["help"] == pytest.approx([0, 1, 1, 1, 3 / 6, 0])
    table.play("use Flamethrower")
    theirs = named(table, "for player 1")
    assert theirs["verb[choose_player]"] == theirs["help.aimed"] == 1
    assert named(table, "for yourself")["help.aimed"] == 0


def test_delayed_zombies_are_no_wounds_to_come_and_a_savage_one_is_two(table):
    table.arrange(zombies=["Shamblers", "Mutant"])
    assert wounds_to_come(table) == [1, 1, 0, 0]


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
