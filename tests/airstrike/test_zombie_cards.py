import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import (
    CHURCH,
    GROAN,
    GUN_SHOP,
    HATE,
    JOSEPH,
    LOSS,
    PITS,
    PLANT,
    STORE,
    TAKEN_OVER,
    WIN,
    spaces,
)

RECHECK = "play Loss of Faith to reroll the break check"


def fight_against(table, zombie_hand, dice, hero="Jake", **position):
    table.arrange({hero: "A3"}, zombie_hand=zombie_hand, **{"zombies": ["A3"]} | position)
    table.fight(*dice)


def draw(table, card, dice=(), heroes=None, **position):
    """The zombies keep three cards and draw this one."""
    table.arrange(heroes, zombie_hand=[GROAN] * 3, **position)
    table.zombie_turn(draws=[card])
    table.play("pass", dice=dice)


def test_shamble_moves_one_zombie_up_to_a_die_in_place_of_its_step(table):
    table.arrange(zombies=["A1", "L1"], zombie_hand=["Shamble"] * 2)
    table.zombie_turn()
    table.play("play Shamble", "choose a zombie at A1", dice=[5])
    assert {"B1", "F1"} <= table.reach and "H1" not in table.reach
    table.play("go to F1")
    assert table.offered("choose a zombie at") == {"L1"}
    table.play("play Shamble", "go to K1", dice=[1])
    assert table.zombies == sorted(["F1", "K1", *PITS])


def test_a_zombie_that_has_stepped_or_is_on_a_hero_cannot_shamble(table):
    table.arrange({"Jake": "A3"}, zombies=["A3", "B3", "D1", "L1", "L2"], zombie_hand=["Shamble"])
    table.zombie_turn()
    table.play("choose a zombie at D1", "go to E1", "play Shamble")
    assert table.offered("choose a zombie at") == {"L1", "L2"}


def test_a_shamble_stops_on_a_hero_and_goes_around_ruins(table):
    table.arrange({"Jake": "C3"}, zombies=["D1"], zombie_hand=["Shamble"], destroyed=["Plant"])
    table.zombie_turn()
    table.play("play Shamble", dice=[3])
    assert "C3" in table.reach and not table.reach & spaces("C1 C2 B3 C4")


def test_a_zombie_whose_shamble_is_cancelled_may_still_step(table):
    table.arrange(zombies=["A1"], zombie_hand=["Shamble"], hand=["Jeb"])
    table.zombie_turn()
    table.play("play Shamble", "play Jeb to cancel the card")
    assert table.moves == {"pass", "choose a zombie at A1"}


def test_uuuurrrggghh_adds_two_dice_even_in_the_hero_turn(table):
    fight_against(table, [GROAN], WIN)
    table.play(f"play {GROAN}", dice=[2, 5])
    assert table.count("loses the fight, 5 to 5") and table.discards == [GROAN]


def test_undead_hate_the_living_rerolls_the_dice_that_the_zombies_pick(table):
    fight_against(table, [HATE], (6, 5, 3), hand=["Faith"])
    table.play(f"play {HATE}")
    assert table.state.player == 1 and table.moves == {"choose the hero's 6", "choose the hero's 5"}
    table.play("choose the hero's 6", "choose the hero's 5", dice=[1, 2])
    assert table.fight_dice == ([2, 1], [3])


def test_braaains_adds_one_to_the_zombies_best_die(table):
    table.arrange({"Jake": "A3"}, zombies=["A3"], zombie_hand=["Cornered", "Braaains!"])
    table.zombie_turn()
    table.play("play Cornered", "play Braaains!", dice=[6, 1, 2, 6, 3])
    assert table.count("loses the fight, 6 to 7")


@pytest.mark.parametrize(("card", "answer"), [(GROAN, "pass"), ("Braaains!", "pass"), (HATE, "use Fire Axe")])
def test_there_is_one_fight_card_a_fight_and_a_cancelled_one_counts(table, card, answer):
    position = {"items": {"Jake": ["Fire Axe"]}, "zombies": ["A3"] * 2}
    fight_against(table, [GROAN, HATE, card], (6, 1, 1), **position)
    table.play(f"play {card}", answer)
    assert table.count("fights") == 2 and table.offered("play") == {GROAN, HATE}


def test_taken_over_fills_a_random_buildings_empty_spaces_with_zombies_that_wait_a_turn(table):
    draw(table, TAKEN_OVER, [*PLANT], {"Jake": "C1"}, zombies=["A2"])
    assert table.zombies == ["A1", "A2", "B1", "B2", "C2"] and table.in_play == [f"{TAKEN_OVER} (Plant)"]
    assert table.offered("choose a zombie at") == {"A2"}


def test_taken_over_rolls_again_for_a_building_that_is_taken_destroyed_or_has_a_counter(table):
    position = {"in_play": [(TAKEN_OVER, "Plant")], "counters": {"Church": 1}, "destroyed": ["General Store"]}
    draw(table, TAKEN_OVER, [*PLANT, *CHURCH, *STORE, *GUN_SHOP], **position)
    assert table.in_play[-1] == f"{TAKEN_OVER} (Gun Shop)"


def test_taken_over_fills_only_from_the_pool(table):
    draw(table, TAKEN_OVER, GUN_SHOP, zombies=["L1"] * 12)
    assert table.offered("place at") == spaces("E1 F1 E2 F2")
    table.play("place at F2", "place at E1")
    assert table.zombies == ["E1", "F2"] + ["L1"] * 12 and table.question == TaskKind.MOVE_HORDE


def test_taken_over_lasts_after_the_zombies_have_left(table):
    table.arrange({"Jake": "B3"}, in_play=[(TAKEN_OVER, "General Store")])
    table.zombie_turn()
    table.act()
    assert table.in_play == [f"{TAKEN_OVER} (General Store)"] and "B4" not in table.reach


def test_a_new_pit_opens_where_the_zombies_like_in_a_random_building_and_shares_the_spawn(table):
    draw(table, "New Spawning Pit", GUN_SHOP)
    assert table.offered("place at") == spaces("E1 F1 E2 F2") and table.state.player == 1
    table.play("place at F1", dice=[5])
    assert table.zombies == sorted(["F1", *PITS]) and table.in_play == ["New Spawning Pit (F1)"]


@pytest.mark.parametrize(
    ("hero", "space", "roll", "steps"),
    [("Jake", "B3", 4, 3), ("Jake", "B3", 1, 1), ("Jake", "B2", 4, 4), ("Billy", "B3", 4, 4)],
)
def test_heavy_rain_slows_a_hero_who_starts_outdoors_by_one_but_not_below_one(table, hero, space, roll, steps):
    draw(table, "Heavy Rain", heroes={hero: space})
    table.act(roll=roll)
    assert table.roll == steps


def test_oh_the_horror_draws_three_past_the_hand_size_until_the_next_turn(table):
    table.arrange(zombie_hand=[GROAN] * 3)
    table.zombie_turn(draws=["Oh the Horror!", HATE, HATE, HATE])
    table.play("pass")
    assert table.zombie_hand == [GROAN] * 3 + [HATE] * 3 and table.side == "heroes"
    table.end_turn()
    assert table.moves == {f"discard {GROAN}", f"discard {HATE}"}


def test_surprise_attack_puts_a_pool_zombie_on_a_hero_who_is_indoors(table):
    draw(table, "Surprise Attack", heroes={"Jake": "B2", "Becky": "E1"})
    assert table.moves == {"choose Jake", "choose Becky"} and table.state.player == 1
    table.play("choose Becky")
    assert table.zombies == ["E1"] and table.count("Becky fights") == 1


@pytest.mark.parametrize(("space", "zombies"), [("B3", 1), ("B2", 14)], ids=["outdoors", "no pool"])
def test_surprise_attack_may_come_to_nothing(table, space, zombies):
    draw(table, "Surprise Attack", heroes={"Jake": space}, zombies=["L1"] * zombies)
    assert table.zombies == ["L1"] * zombies and table.discards == ["Surprise Attack"]


TEN_CARDS = ["Revolver"] * 3 + ["Faith"] * 3 + ["At Last"] * 3 + ["Jeb"]


def test_a_town_overrun_discards_ten_hero_cards(table):
    draw(table, "A Town Overrun", hero_deck=[*TEN_CARDS, "Ammo"])
    assert len(table.decks["heroes"]) == 1 and not table.state.is_terminal


@pytest.mark.parametrize("cards", [1, 10])
def test_a_town_overrun_wins_if_it_takes_the_last_hero_card(table, cards):
    draw(table, "A Town Overrun", hero_deck=TEN_CARDS[:cards])
    assert table.outcome == ("overrun", [-1, 1])


def test_a_town_overrun_does_nothing_to_a_deck_that_is_already_empty(table):
    draw(table, "A Town Overrun", hero_deck=[])
    assert table.question == TaskKind.NEXT_HERO and not table.state.is_terminal


def test_lights_out_marks_a_chosen_building(table):
    table.arrange(zombie_hand=["Lights Out"], in_play=[("Lights Out", "Bank")], destroyed=["Diner"])
    table.zombie_turn()
    table.play("play Lights Out")
    assert len(table.moves) == 10 and not table.offered("choose the") & {"Bank", "Diner", "Graveyard"}
    table.play("choose the Plant")
    assert table.in_play == ["Lights Out (Bank)", "Lights Out (Plant)"]


def test_relentless_advance_gives_a_die_of_zombies_one_extra_step_each(table):
    table.arrange(zombies=["A1", "A1", "L1"], zombie_hand=["Relentless Advance"])
    table.zombie_turn()
    table.play("play Relentless Advance", "choose a zombie at A1", "go to B1", dice=[2])
    assert table.offered("choose a zombie at") == {"A1", "L1"}
    table.play("choose a zombie at L1", "go to K1")
    assert table.question == TaskKind.MOVE_HORDE and table.offered("choose a zombie at") == {"A1", "B1", "K1"}


def test_an_extra_step_brings_a_zombie_within_reach_of_its_hunger(table):
    table.arrange({"Jake": "A3"}, zombies=["C3"], zombie_hand=["Relentless Advance"])
    table.zombie_turn()
    table.play("play Relentless Advance", "choose a zombie at C3", "go to B3", dice=[1, *WIN])
    assert table.count("Jake fights") == 1


def test_cornered_gives_zombies_two_more_dice_but_loses_them_ties_for_a_round(table):
    table.arrange({"Jake": "A3"}, zombies=["A3"], zombie_hand=["Cornered"])
    table.zombie_turn()
    table.play("play Cornered", dice=[5, 1, 2, 5, 3])
    table.fight(6, 1, 2, 3, 6)
    assert table.count("wins the fight, 5 to 5") == table.count("wins the fight, 6 to 6") == 1
    table.end_turn()
    table.pass_until(TaskKind.NEXT_HERO)
    assert table.count("loses the fight, 4 to 4") == table.count("The zombie rolls 4.") == 1


def test_theres_too_many_spawns_a_die_more_at_the_end_of_the_turn(table):
    table.arrange(zombie_hand=["There's Too Many!"])
    table.zombie_turn()
    table.play("play There's Too Many!", dice=[4])
    assert table.zombies == sorted(PITS * 2) and table.side == "heroes"


@pytest.mark.parametrize(("lifted", "moves"), [(2, []), (1, ["pass", "place at A1", "place at C12", "place at L12"])])
def test_theres_too_many_may_lift_zombies_while_the_pool_is_short(table, lifted, moves):
    table.arrange(zombies=["D1"] * 8, zombie_hand=["There's Too Many!"])
    table.zombie_turn()
    table.play("pass", "play There's Too Many!", *["choose a zombie at D1"] * lifted, *moves, dice=[4, 4])
    assert table.zombies == sorted(["D1"] * (8 - lifted) + PITS + PITS[: 2 + lifted]) and table.side == "heroes"


@pytest.mark.parametrize("hero", ["Jake", JOSEPH])
def test_loss_of_faith_cancels_faith_as_it_is_played(table, hero):
    fight_against(table, ["Loss of Faith"], LOSS, hero, hand=["Faith"])
    table.play("play Faith", "play Loss of Faith to cancel the card", *["pass"] * (hero == JOSEPH))
    assert table[hero].wounds == 1 and table.discards == ["Faith", "Loss of Faith"]


def test_loss_of_faith_cancels_a_lasting_faith(table):
    fight_against(table, ["Loss of Faith"], WIN, JOSEPH, hand=["Faith", "Mr. Hyde"])
    table.play("play Faith", "pass", dice=[1])
    table.end_turn()
    table.play("pass", "play Loss of Faith to cancel a lasting Faith", "pass")
    assert table.discards == ["Faith", "Loss of Faith"] and len(table.fight_dice[0]) == 2


@pytest.mark.parametrize(("again", "kept"), [(2, False), (3, True)])
def test_loss_of_faith_forces_a_reroll_of_a_break_check(table, again, kept):
    fight_against(table, ["Loss of Faith"], LOSS, items={"Jake": ["Baseball Bat"]})
    table.play("use Baseball Bat", RECHECK, dice=[1, 6, again])
    assert table["Jake"].items == ["Baseball Bat"] * kept


def test_a_rerolled_break_check_keeps_its_own_odds(table):
    fight_against(table, ["Loss of Faith"], LOSS, items={"Jake": ["Pitchfork", "Torch"]})
    table.play("use Pitchfork", "choose the hero's 1", "pass", RECHECK, dice=[1, 6, 2])
    assert "Pitchfork" in table["Jake"].items


def test_trip_makes_a_hero_reroll_the_move_die(table):
    table.arrange({"Billy": "A3"}, zombie_hand=["Trip!"])
    table.act(roll=6)
    table.play("play Trip!", dice=[1])
    assert table.reach == spaces("B3 C3 C4 B2 B4") and table.discards == ["Trip!"]


def test_each_card_waits_for_its_moment(table):
    hand = ["Lights Out", "Relentless Advance", "Cornered", "Shamble", GROAN, "There's Too Many!", "Trip!", "Resilient"]
    table.arrange({"Jake": "A3"}, zombies=["A3", "L1"], zombie_hand=hand)
    table.zombie_turn()
    for cards in (hand[:3], ["Shamble"], [GROAN], ["There's Too Many!"]):
        assert table.offered("play") == set(cards)
        table.play("pass")
    table.act()
    assert table.offered("play") == {"Trip!"}
