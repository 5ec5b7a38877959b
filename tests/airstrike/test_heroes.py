import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import DOUBLES, GROAN, JOSEPH, LOSS, SHERIFF, TIE, WIN

PRAY, PRAY_AWAY = f"use {JOSEPH}'s ability to cancel the card", f"use {JOSEPH}'s ability to cancel a lasting card"
LUCKY = "use Sally's ability to force a reroll"


def test_the_sheriff_takes_a_discarded_revolver_in_any_building_in_place_of_a_search(table):
    table.arrange({SHERIFF: "B2"}, discards=["Revolver", "Pump Shotgun"])
    table.act()
    assert table.offered("take") == {"Revolver"}
    table.play("take Revolver")
    assert table[SHERIFF].items == ["Revolver"] and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(("space", "offered"), [("B3", set()), ("K8", {"Revolver", "Pump Shotgun"})])
def test_the_sheriff_picks_up_nothing_outdoors_and_either_gun_in_the_police_station(table, space, offered):
    table.arrange({SHERIFF: space}, discards=["Revolver", "Pump Shotgun"])
    table.act()
    assert table.offered("take") == offered


@pytest.mark.parametrize("roll", [2, 3])
def test_father_joseph_takes_a_wound_to_cancel_a_card_on_three_from_anywhere(table, roll):
    table.arrange({"Jake": "A3", JOSEPH: "K11"}, zombie_hand=["Trip!"])
    table.act(roll=6)
    table.play("play Trip!", PRAY, dice=[roll])
    assert table[JOSEPH].wounds == 1 and (table.question == TaskKind.MOVE_ACTION) == (roll == 3)


def test_father_joseph_may_try_again_even_fatally(table):
    table.arrange({"Jake": "A3", JOSEPH: "K11"}, zombie_hand=["Trip!"])
    table.act(roll=6)
    table.play("play Trip!", PRAY, PRAY, PRAY, "go to K8", dice=[1, 2, 3])
    assert table.deaths == 1 and table["Zombie Father Joseph"].space == "K11"
    assert table.question == TaskKind.MOVE_ACTION and table.roll == 6 and table.discards == ["Trip!"]


def test_father_josephs_wound_cannot_be_prevented(table):
    table.arrange({JOSEPH: "A3"}, zombies=["A3"], hand=["Just a Scratch"], zombie_hand=[GROAN])
    table.fight(*WIN)
    table.play(f"play {GROAN}", PRAY, dice=[6])
    assert table[JOSEPH].wounds == 1 and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(("roll", "in_play"), [(2, ["Heavy Rain"]), (3, [])])
def test_father_joseph_may_cancel_a_lasting_card(table, roll, in_play):
    table.arrange({JOSEPH: "A3"}, in_play=["Heavy Rain"])
    table.hero_turn()
    table.play(PRAY_AWAY, dice=[roll])
    assert table.in_play == in_play and table[JOSEPH].wounds == 1


def test_father_joseph_uses_no_guns_but_may_fire_a_signal_flare(table):
    table.arrange({JOSEPH: "A3"}, items={JOSEPH: ["Revolver", "Pump Shotgun", "Signal Flare"]}, zombies=["B3"])
    table.act()
    table.play("pass")
    assert table.moves == {"pass", "use Signal Flare"}


@pytest.mark.parametrize(("dice", "zombies"), [(TIE, ["A3"]), ((4, 4, 4), [])])
def test_johnny_wins_ties(table, dice, zombies):
    table.arrange({"Johnny": "A3"}, zombies=["A3"])
    table.fight(*dice)
    assert table["Johnny"].wounds == 0 and table.zombies == zombies


def test_johnny_fights_all_the_zombies_in_a_space_and_goes_on_with_the_rest_of_his_roll(table):
    table.arrange({"Johnny": "A3"}, zombies=["B3", "B3"])
    table.act(roll=3)
    table.play("go to B3", "fight and move on", dice=[*WIN, *LOSS])
    assert table.count("Johnny fights a zombie") == 2 and "D3" in table.reach and "E3" not in table.reach
    table.play("go to D3")
    assert table["Johnny"].space == "D3" and table.question == TaskKind.NEXT_HERO


def test_johnny_may_fight_through_one_space_after_another(table):
    table.arrange({"Johnny": "A3"}, zombies=["B3", "C3"])
    table.act(roll=3)
    table.play("go to B3", "fight and move on", "go to C3", "fight and move on", "go to D3", dice=[*WIN, *DOUBLES])
    assert table["Johnny"].space == "D3" and table.zombies == ["B3"]


def test_johnny_fights_no_zombie_twice_in_a_turn(table):
    table.arrange({"Johnny": "A3"}, zombies=["B3"])
    table.act(roll=3)
    table.play("go to B3", "fight and move on", "pass", dice=WIN)
    assert table.count("Johnny fights a zombie") == 1 and table.question == TaskKind.NEXT_HERO


def test_johnny_may_stop_and_fight_as_anyone_does(table):
    table.arrange({"Johnny": "A3"}, zombies=["B3"])
    table.act(roll=3)
    table.play("go to B3", "pass", dice=WIN)
    assert table.count("Johnny fights a zombie") == 1 and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(
    ("hero", "roll", "in_play"),
    [("Johnny", 1, []), ("Johnny", 6, [("Lights Out", "Plant")]), ("Jake", 6, [])],
    ids=["no roll left", "Lights Out", "another hero"],
)
def test_there_is_no_moving_on(table, hero, roll, in_play):
    table.arrange({hero: "B3"}, zombies=["B2"], in_play=in_play)
    table.act(roll=roll)
    table.play("go to B2", dice=WIN)
    assert table.question == TaskKind.NEXT_HERO


def test_johnnys_move_ends_if_he_dies_in_it(table):
    table.arrange({"Johnny": "A3"}, wounds={"Johnny": 1}, zombies=["B3", "B3"])
    table.act(roll=6)
    table.play("go to B3", "fight and move on", "go to K8", dice=LOSS)
    assert table["Zombie Johnny"].space == "B3" and table.question == TaskKind.NEXT_HERO


def test_becky_heals_another_hero_in_her_space_when_the_whole_hero_turn_ends(table):
    table.arrange({"Becky": "B3", "Jake": "A3", SHERIFF: "C3"}, wounds={"Becky": 1, "Jake": 2, SHERIFF: 1})
    table.act("Becky")
    table.play("pass")
    table.act("Jake")
    table.play("go to B3")
    assert table["Jake"].wounds == 2
    table.end_turn()
    assert [table[name].wounds for name in ("Becky", "Jake", SHERIFF)] == [1, 1, 1]


def test_becky_heals_only_one_of_two(table):
    table.arrange({"Becky": "B3", "Jake": "B3", SHERIFF: "B3"}, wounds={"Jake": 1, SHERIFF: 1})
    table.hero_turn()
    table.pass_until(TaskKind.NURSE)
    table.play(f"choose {SHERIFF}")
    assert (table["Jake"].wounds, table[SHERIFF].wounds) == (1, 0)


def test_becky_does_not_heal_in_the_zombie_turn(table):
    table.arrange({"Becky": "B3", "Jake": "B3"}, wounds={"Jake": 1})
    table.zombie_turn()
    assert table.side == "heroes" and table["Jake"].wounds == 1


def test_billy_moves_one_further(table):
    table.arrange({"Billy": "A3"})
    table.act(roll=2)
    assert "D3" in table.reach and "E3" not in table.reach


def test_sally_forces_one_reroll_in_each_of_her_fights(table):
    table.arrange({"Sally": "A3"}, zombies=["A3"] * 2)
    table.fight(*LOSS)
    table.play(LUCKY, dice=[1, *LOSS])
    assert table.count("Sally wins the fight") == 1 and table.count("fights") == 2
    table.play(LUCKY, dice=[5])
    assert table["Sally"].wounds == 1 and table.question == TaskKind.NEXT_HERO


def test_sally_is_no_help_in_another_heros_fight(table):
    table.arrange({"Jake": "A3", "Sally": "A3"}, zombies=["A3"])
    table.fight(*LOSS)
    assert table["Jake"].wounds == 1 and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize("hero", ["Johnny", "Billy", "Sally", "Jenny"])
def test_a_student_spends_the_move_action_to_heal_a_wound(table, hero):
    table.arrange({hero: "A3"}, wounds={hero: 1})
    table.act()
    table.play("rest")
    assert table[hero].wounds == 0 and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize(("hero", "wounds"), [("Billy", 0), ("Jake", 1), ("Becky", 1), (SHERIFF, 1), (JOSEPH, 1)])
def test_adults_and_the_unhurt_do_not_rest(table, hero, wounds):
    table.arrange({hero: "A3"}, wounds={hero: wounds})
    table.act()
    assert table.question == TaskKind.MOVE_ACTION and "rest" not in table.moves


def test_jake_searches_two_cards_and_keeps_one(table):
    table.arrange({"Jake": "B2"})
    table.act()
    table.play("search", draws=["Faith", "Crowbar"])
    assert table.moves == {"keep Faith", "keep Crowbar"}
    table.play("keep Faith")
    assert table.hand == ["Faith"] and table.discards == ["Crowbar"] and not table.count("Faith", seat=1)


def test_jake_takes_the_last_card_of_the_deck(table):
    table.arrange({"Jake": "B2"}, hero_deck=["Crowbar"])
    table.act()
    table.play("search")
    assert table["Jake"].items == ["Crowbar"]


@pytest.mark.parametrize(
    ("hero", "space", "dice"),
    [("Jenny", "E1", 3), ("Jenny", "A2", 3), ("Jenny", "B4", 2), ("Jenny", "C1", 2), ("Jake", "E1", 2)],
    ids=["Barn", "Cornfield", "Farmhouse", "street", "another hero"],
)
def test_jenny_has_an_extra_die_in_the_barn_and_the_cornfield(table, hero, space, dice):
    table.arrange({hero: space}, zombies=[space], boards=("Farm", "Highway", "Churchyard", "Airfield"), hand=["Faith"])
    table.fight()
    assert len(table.fight_dice[0]) == dice
