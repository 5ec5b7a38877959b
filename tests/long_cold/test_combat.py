"""Figures on a card, attacks, wounds, limits and waves."""

import pytest

FIVE = ["Survivor", "Survivor", "Survivor", "Run", "Run"]


def figures(table):
    """Of each zombie card in play: how many figures are down, and how many discarded."""
    return [(zombie["name"], zombie["down"], zombie["discarded"]) for zombie in table.zombies]


def test_a_card_stays_until_each_figure_is_handled(table):
    table.arrange(prepared=["Dog", "Crowbar"], zombies=["3 Zombies"])
    table.play("use Dog", "use Crowbar")
    assert figures(table) == [("3 Zombies", 1, 1)] and table.moves == {"let 3 Zombies attack"}


def test_a_card_whose_figures_are_all_killed_returns_to_the_pile(table):
    table.arrange(prepared=["Dog", "Knife"], zombies=["2 Zombies"], zombie_pile=[])
    table.play("use Dog", "use Knife")
    assert (table.zombies, table.zombie_pile, table.killed) == ([], ["2 Zombies"], 2)


def test_removing_works_like_killing_but_is_no_kill(table):
    table.arrange(prepared=["Dog", "Pit Trap"], zombies=["3 Zombies"], zombie_pile=[])
    table.play("use Dog", "use Pit Trap", "remove 3 Zombies")
    assert (table.zombies, table.zombie_pile, table.killed) == ([], ["3 Zombies"], 1)


def test_one_discarded_figure_takes_the_card_to_the_discard_pile(table):
    table.arrange(prepared=["Crowbar", "Entrenchment"], zombies=["3 Zombies"], zombie_pile=[])
    table.play("use Crowbar", "use Entrenchment", "kill 3 Zombies")
    assert "3 Zombies" in table.discard and (table.zombies, table.zombie_pile, table.killed) == ([], [], 2)


def test_kills_are_divided_freely_among_cards(table):
    table.arrange(prepared=["Flamethrower"], zombies=["1 Zombie", "2 Zombies", "3 Zombies"])
    table.play("use Flamethrower", "kill 3 Zombies", "kill 1 Zombie", "kill 2 Zombies")
    assert figures(table) == [("2 Zombies", 1, 0), ("3 Zombies", 1, 0)] and table.killed == 3


def test_two_cards_of_a_kind_keep_their_own_kills(table):
    table.arrange(prepared=["Entrenchment"], zombies=["2 Zombies", "2 Zombies"])
    table.play("use Entrenchment")
    assert table.moves == {"kill 2 Zombies", "kill 2 Zombies (1 down)", "pass"}
    table.play("kill 2 Zombies")
    assert figures(table) == [("2 Zombies", 1, 0)] * 2


def test_a_number_means_up_to_but_at_least_one(table):
    table.arrange(prepared=["Chainsaw"], zombies=["1 Zombie", "4 Zombies"])
    table.play("use Chainsaw")
    assert table.moves == {"kill 1 Zombie", "kill 4 Zombies"}
    table.play("kill 1 Zombie", "pass")
    assert figures(table) == [("4 Zombies", 0, 0)] and table.killed == 1


def test_no_card_is_used_for_no_effect(table):
    table.arrange(prepared=["Dog", "Chainsaw", "Guide", "Car", "Blockbuster", "Medkit", "Cure", "Lab", "Gasoline"])
    assert table.moves == {"pass"}


def test_a_card_killed_in_part_and_discarded_is_finished_in_the_discard_pile(table):
    table.arrange(prepared=["Dog", "Crowbar", "Watchtower"], zombies=["2 Zombies"], zombie_pile=[])
    table.play("use Dog", "use Crowbar")
    assert "2 Zombies" in table.discard and table.zombie_pile == []
    table.play("use Watchtower")
    assert "2 Zombies" not in table.discard and (table.zombie_pile, table.killed) == (["2 Zombies"], 2)


def test_kills_go_along_when_the_whole_card_is_discarded(table):
    table.arrange(hand=["Run"], prepared=["Dog", "Guide"], zombies=["3 Zombies"], zombie_pile=[])
    table.play("use Dog", "play Run", "use Guide", "remove 3 Zombies")
    assert (table.zombie_pile, table.killed) == (["3 Zombies"], 1)


def test_kills_in_the_discard_pile_last_until_the_turn_ends(table):
    table.arrange(prepared=["Watchtower"], discard=["2 Zombies"], zombie_pile=[], deck=FIVE)
    table.play("use Watchtower", "pass", "use Watchtower")
    assert (table.discard, table.zombie_pile, table.killed) == (["2 Zombies"], [], 2)


def test_a_card_that_comes_round_again_is_whole(table):
    table.arrange(hand=["Run"], prepared=["Dog"], zombies=["3 Zombies"], deck=[])
    table.play("use Dog", "play Run", "pass")
    assert ("3 Zombies", 0, 0) in figures(table)


def test_the_turn_cannot_end_while_a_zombie_attacks(table):
    table.arrange(prepared=["Dog", "Knife"], zombies=["2 Zombies"])
    table.play("use Dog")
    assert "pass" not in table.moves
    table.play("use Knife")
    assert table.moves == {"pass"}


def test_each_figure_attacks_by_itself_and_dies(table):
    table.arrange(zombies=["2 Zombies"], zombie_pile=[])
    table.play("let 2 Zombies attack")
    assert table.moves == {"wound arm", "wound leg"}
    table.play("wound leg")
    assert table.wounds == ["leg"] and figures(table) == [("2 Zombies", 1, 0)]
    table.play("let 2 Zombies attack")
    assert (table.wounds, table.zombie_pile, table.killed) == (["arm", "leg"], ["2 Zombies"], 2)
    assert table.moves == {"pass"}


def test_a_discarded_figure_does_not_attack(table):
    table.arrange(prepared=["Crowbar"], zombies=["2 Zombies"])
    table.play("use Crowbar", "let 2 Zombies attack", "wound arm")
    assert table.wounds == ["arm"] and "2 Zombies" in table.discard and table.moves == {"pass"}


def test_the_third_wound_is_death(table):
    table.arrange(zombies=["1 Zombie"], wounds=["arm", "leg"])
    table.play("let 1 Zombie attack")
    assert table.ending == "died" and table.state.returns() == [0]


def test_wounds_stay_from_turn_to_turn(table):
    table.arrange(zombies=["1 Zombie"])
    table.play("let 1 Zombie attack", "wound arm", "pass")
    assert table.wounds == ["arm"]


def test_a_third_weapon_destroys_one_of_the_three(table):
    table.arrange(prepared=["Chainsaw", "Shotgun"], unprepared=["Machete"], ammo={"Shotgun": ["Run"]})
    table.play("prepare Machete")
    assert table.moves == {"destroy Chainsaw", "destroy Shotgun", "destroy Machete"}
    table.play("destroy Shotgun")
    assert (sorted(table.prepared), table.destroyed, table.discard) == (["Chainsaw", "Machete"], ["Shotgun"], ["Run"])


def test_a_wounded_arm_destroys_one_of_two_weapons(table):
    table.arrange(prepared=["Chainsaw", "Molotov", "Entrenchment"], unprepared=["Machete"], zombies=["1 Zombie"])
    table.play("let 1 Zombie attack", "wound arm")
    assert table.moves == {"destroy Chainsaw", "destroy Molotov"}


def test_a_wounded_arm_leaves_room_for_one_weapon(table):
    table.arrange(unprepared=["Machete", "Knife"], wounds=["arm"])
    table.play("prepare Machete", "prepare Knife", "destroy Machete")
    assert (table.prepared, table.destroyed) == (["Knife"], ["Machete"])


@pytest.mark.parametrize("vehicle", ["MC", "Horse", "Snowmobile"])
def test_a_second_vehicle_waits_until_the_first_is_gone(table, vehicle):
    table.arrange(hand=["Run"], prepared=["Car"], unprepared=[vehicle], zombies=["1 Zombie"])
    assert f"prepare {vehicle}" not in table.moves
    table.play("use Car", f"prepare {vehicle}")
    assert table.prepared == [vehicle]


def test_zombies_count_among_the_five_cards_drawn(table):
    table.arrange(hand=["Dog"], deck=["Run", "2 Zombies", "Run", "1 Zombie", "Raid", "VIP"])
    table.play("pass")
    assert (sorted(table.hand), sorted(table.zombie_names)) == (["Raid", "Run", "Run"], ["1 Zombie", "2 Zombies"])
    assert (table.deck, table.discard) == (["VIP"], ["Dog"])


def test_a_deck_of_exactly_five_brings_no_wave(table):
    table.arrange(deck=FIVE, discard=["Dog"], wave=3)
    table.play("pass")
    assert (table.wave, table.deck, table.discard) == (3, [], ["Dog"])


@pytest.mark.parametrize(
    ("wave", "coming"),
    [
        (2, ["1 Zombie"] * 2),
        (6, ["1 Zombie"] * 5 + ["2 Zombies"]),
        (10, ["1 Zombie"] * 5 + ["2 Zombies"] * 4 + ["3 Zombies"]),
    ],
)
def test_a_short_deck_is_drawn_and_the_next_wave_adds_its_number_of_cards(table, wave, coming):
    table.arrange(deck=["Dog", "Raid"], discard=FIVE, wave=wave - 1)
    table.play("pass")
    assert table.wave == wave and table.whole_deck == sorted([*coming, *FIVE, "Dog", "Raid"])
    assert {"Dog", "Raid"} <= set(table.hand) and len(table.hand + table.zombies) == 5 and table.discard == []


def test_special_zombies_come_first_in_their_level(table):
    table.arrange(deck=[], discard=FIVE, zombie_pile=["1 Zombie", "2 Zombies", "Zombie Dogs", "Mutant"], wave=1)
    table.play("pass")
    assert sorted(table.zombie_pile) == ["2 Zombies", "Mutant"]


def test_a_short_pile_gives_what_it_has_and_destroys_two_player_cards(table):
    table.arrange(hand=["VIP"], deck=["Scout"], discard=["Dog", "Raid", "2 Zombies"], zombie_pile=["1 Zombie"], wave=1)
    table.play("pass")
    assert table.moves == {"destroy Dog", "destroy Raid", "destroy VIP"}
    table.play("destroy Dog", "destroy VIP")
    assert sorted(table.destroyed) == ["Dog", "VIP"] and table.whole_deck == ["1 Zombie", "2 Zombies", "Raid", "Scout"]


def test_a_short_pile_destroys_as_many_as_there_are(table):
    table.arrange(deck=[], discard=["Dog", "2 Zombies"], zombie_pile=[])
    table.play("pass")
    assert (table.destroyed, table.whole_deck) == (["Dog"], ["2 Zombies"])


def test_a_pile_that_just_suffices_destroys_nothing(table):
    table.arrange(deck=[], discard=FIVE, zombie_pile=["1 Zombie", "4 Zombies"], wave=1)
    table.play("pass")
    assert table.destroyed == table.zombie_pile == [] and len(table.whole_deck) == 7


def test_the_mission_is_lost_when_the_wave_would_pass_twenty(table):
    table.arrange(deck=[], discard=FIVE, wave=20)
    table.play("pass")
    assert table.ending == "out_of_time"


def test_any_card_may_be_discarded_for_no_effect(table):
    table.arrange(hand=["Run", "Dog"], zombies=["1 Zombie"])
    table.play("discard a card")
    assert table.moves == {"pay Run", "pay Dog"}
    table.play("pay Run")
    assert (table.hand, table.discard, table.zombie_names) == (["Dog"], ["Run"], ["1 Zombie"])


def test_the_hundredth_kill_wins_when_the_turn_ends(table):
    table.arrange("4d", prepared=["Dog"], zombies=["1 Zombie"], killed=99)
    table.play("use Dog")
    assert not table.state.is_terminal
    table.play("pass")
    assert table.ending == "won" and table.state.returns() == [1]


@pytest.mark.parametrize("card", ["Pit Trap", "Crowbar"])
def test_removed_and_discarded_zombies_are_not_among_the_hundred(table, card):
    table.arrange("4d", prepared=[card], zombies=["1 Zombie"], killed=99)
    table.play(f"use {card}", "pass")
    assert table.killed == 99 and not table.state.is_terminal
