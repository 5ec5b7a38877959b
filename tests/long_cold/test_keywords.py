"""The special zombie cards, their keywords, and the rulebook's clarifications."""

import pytest

FILLER = ["Survivor", "Run", "Survivor", "Run", "Survivor"]
DELAYED = ["Crawling Zombies", "Frozen Zombie", "Shamblers", "Frozen Horde"]
AMBUSHES = ["Lurker", "Snow Stalkers", "Hunting Pack"]
UNKILLABLE = ["Armored Zombie", "Mutant"]
RELENTLESS = ["Sprinter", "Zombie Dogs"]
SIZES = {  # level, figures
    "Crawling Zombies": (1, 2),
    "Armored Zombie": (1, 1),
    "Lurker": (1, 1),
    "Screamer": (1, 1),
    "Looter": (1, 1),
    "Sprinter": (1, 1),
    "Frozen Zombie": (1, 1),
    "Small Gang": (2, 2),
    "Feeding Zombies": (2, 3),
    "Zombie Dogs": (2, 2),
    "Snow Stalkers": (2, 2),
    "Tramplers": (2, 2),
    "Toll Keepers": (2, 2),
    "Mutant": (3, 1),
    "Raiders": (3, 3),
    "Shamblers": (3, 4),
    "Howlers": (3, 2),
    "Frozen Horde": (4, 6),
    "Hunting Pack": (4, 3),
    "Road Gang": (4, 4),
    "Great Feast": (4, 5),
}


def five(*cards):
    return [*cards, *FILLER][:5]


def draw(table, *cards, **position):
    """Begin a turn by drawing these cards, with Survivors and Runs to make five."""
    table.arrange(deck=five(*cards), **position)
    table.play("pass")


@pytest.mark.parametrize("zombie", SIZES)
def test_a_special_card_has_its_figures_and_takes_the_place_of_one_of_its_level(table, zombie):
    level, figures = SIZES[zombie]
    table.arrange(zombies=[zombie])
    assert table.zombies == [
        {"name": zombie, "figures": figures, "down": 0, "discarded": 0, "delayed": zombie in DELAYED}
    ]
    assert table.trash == [["1 Zombie", "2 Zombies", "3 Zombies", "4 Zombies"][level - 1]]


# Delayed


@pytest.mark.parametrize("zombie", DELAYED)
def test_a_card_that_arrives_delayed_attacks_only_in_the_next_turn(table, zombie):
    table.arrange(deck=[*five(zombie), "Dog", "Raid", "VIP", "Scout", "Guide"])
    table.play("pass")
    assert "pass" in table.moves and f"let {zombie} attack" not in table.moves
    table.play("pass")
    assert "pass" not in table.moves and f"let {zombie} attack" in table.moves
    assert table.wounds == [] and len(table.hand) == 5


def test_delayed_zombies_may_be_killed_and_discarded(table):
    table.arrange(hand=["Run"], prepared=["Dog"], zombies=["Frozen Zombie", "Frozen Horde"], zombie_pile=[])
    table.play("use Dog", "kill Frozen Zombie", "play Run")
    assert table.zombie_pile == ["Frozen Zombie"] and "Frozen Horde" in table.discard and table.zombies == []


def test_a_delayed_card_is_whole_again_in_the_next_turn(table):
    table.arrange(prepared=["Dog", "Crowbar"], zombies=["Shamblers"])
    table.play("use Dog", "use Crowbar", "pass")
    assert table.zombies == [{"name": "Shamblers", "figures": 4, "down": 0, "discarded": 0, "delayed": False}]


def test_a_delayed_card_does_not_excuse_the_others(table):
    table.arrange(zombies=["Frozen Zombie", "1 Zombie"])
    assert table.moves == {"let 1 Zombie attack"}


def test_a_delayed_card_cannot_be_delayed_further(table):
    table.arrange(prepared=["Goat"], zombies=["Frozen Zombie"])
    assert table.moves == {"pass"}


@pytest.mark.parametrize("card", ["Medkit", "Food", "Bandage", "Nurse", "Cow", "Canned Food"])
def test_only_zombies_that_are_not_delayed_stop_healing(table, card):
    table.arrange(prepared=[card, "Goat"], zombies=["Frozen Horde", "1 Zombie"], wounds=["arm"], area=[])
    assert f"use {card}" not in table.moves
    table.play("use Goat", f"use {card}")
    assert table.wounds == [] and len(table.zombies) == 2


# Ambush


@pytest.mark.parametrize("zombie", AMBUSHES)
def test_nothing_is_prepared_until_the_ambush_has_left_play(table, zombie):
    table.arrange(hand=["Run", "Knife"], unprepared=["Dog"], zombies=[zombie])
    table.play("play Knife")
    assert not {"prepare Dog", "prepare Knife"} & table.moves
    table.play("play Run")
    assert {"prepare Dog", "prepare Knife"} <= table.moves


def test_an_ambush_lasts_until_its_last_figure_is_gone(table):
    table.arrange(prepared=["Knife"], unprepared=["Dog"], zombies=["Snow Stalkers"])
    table.play("use Knife")
    assert table.moves == {"let Snow Stalkers attack"}
    table.play("let Snow Stalkers attack", "wound leg")
    assert "prepare Dog" in table.moves


@pytest.mark.parametrize("zombie", AMBUSHES)
def test_an_ambush_cannot_be_delayed(table, zombie):
    table.arrange(hand=["Hide"], prepared=["Goat", "Fence"], zombies=[zombie])
    assert not {"play Hide", "use Goat", "use Fence"} & table.moves


@pytest.mark.parametrize("card", ["Gasoline", "Workshop"])
def test_an_ambush_blocks_free_preparing_too(table, card):
    table.arrange(prepared=[card, "Dog"], unprepared=["Chainsaw"], zombies=["Lurker"])
    assert f"use {card}" not in table.moves
    table.play("use Dog", f"use {card}")
    assert "Chainsaw" in table.prepared


def test_a_partners_ambush_blocks_everyone_until_it_is_dealt_with(table):
    table.arrange(unprepared=["Dog"], others=[{"prepared": ["Knife"], "unprepared": ["Dog"]}, {"zombies": ["Lurker"]}])
    assert table.moves == {"pass"}
    table.play("pass")
    assert table.moves == {"pass", "use Knife"}
    table.play("use Knife", "pass")
    assert table.moves == {"pass", "prepare Dog"}


def test_the_last_players_ambush_is_on_the_table_before_the_first_acts(table):
    table.arrange(unprepared=["Dog"], others=[{"deck": five("Lurker")}])
    table.play("pass", "pass")
    assert (table.turn, table.state.player) == (2, 0) and "prepare Dog" not in table.moves


# When revealed


def test_the_screamer_calls_the_top_card_of_the_pile_to_the_discard_pile(table):
    draw(table, "Screamer", zombie_pile=["2 Zombies", "3 Zombies"])
    assert (table.discard, table.zombie_pile, table.wave) == (["2 Zombies"], ["3 Zombies"], 1)


@pytest.mark.parametrize("zombie", ["Looter", "Raiders"])
def test_thieves_take_a_card_of_the_players_choice_from_the_hand(table, zombie):
    draw(table, zombie)
    assert table.moves == {"pay Survivor", "pay Run"}
    table.play("pay Run")
    assert table.discard == ["Run"] and len(table.hand) == 3 and table.zombie_names == [zombie]


def test_the_small_gang_discards_a_prepared_piece_of_equipment(table):
    draw(table, "Small Gang", prepared=["Food", "Medkit", "Warm Coat", "Helmet", "Dog"], unprepared=["Gasoline"])
    assert table.moves == {"discard Food", "discard Medkit", "discard Warm Coat"}
    table.play("discard Medkit")
    assert table.discard == ["Medkit"] and len(table.prepared) == 4


@pytest.mark.parametrize("vehicle", ["Car", "Horse"])
def test_the_road_gang_discards_the_prepared_vehicle(table, vehicle):
    draw(table, "Road Gang", prepared=[vehicle, "Dog"], unprepared=["MC"])
    assert (table.discard, table.prepared, table.unprepared) == ([vehicle], ["Dog"], ["MC"])


def test_tramplers_put_a_scouted_card_back_but_none_of_the_joint_deck(table):
    draw(table, "Tramplers", scouted=["Car", "VIP"], area=["Lab"], joint_row=["Cow"])
    assert table.moves == {"lose Car", "lose VIP"}
    table.play("lose Car")
    assert (table.scouted, sorted(table.area), table.joint_scouted) == (["VIP"], ["Car", "Lab"], ["Cow"])


def test_howlers_rouse_a_card_of_the_discard_pile(table):
    draw(table, "Howlers", discard=["1 Zombie", "4 Zombies", "Dog"])
    assert table.moves == {"rouse 1 Zombie", "rouse 4 Zombies"}
    table.play("rouse 1 Zombie")
    assert {"let 1 Zombie attack", "let Howlers attack"} <= table.moves and "1 Zombie" not in table.discard


@pytest.mark.parametrize("zombie", ["Screamer", "Small Gang", "Road Gang", "Tramplers", "Howlers"])
def test_an_effect_with_nothing_to_take_lapses(table, zombie):
    draw(table, zombie, unprepared=["Food", "Car"], zombie_pile=[])
    assert table.discard == table.destroyed == [] and len(table.hand) == 4 and f"let {zombie} attack" in table.moves


@pytest.mark.parametrize(("first", "roused"), [("Screamer", ["4 Zombies"]), ("Howlers", [])])
def test_the_player_chooses_the_order_of_the_effects(table, first, roused):
    draw(table, "Screamer", "Howlers", zombie_pile=["4 Zombies"])
    assert table.moves == {"resolve Screamer", "resolve Howlers"}
    table.play(f"resolve {first}")
    assert sorted(table.zombie_names) == [*roused, "Howlers", "Screamer"] and table.zombie_pile == []


def test_two_cards_of_a_kind_each_have_their_effect(table):
    draw(table, "Screamer", "Screamer")
    assert table.discard == ["1 Zombie"] * 2


def test_an_effect_is_not_repeated_while_the_card_stays_in_play(table):
    table.arrange(prepared=["Goat"], deck=[*five("Screamer"), "Dog", "Raid", "VIP", "Scout", "Guide"])
    table.play("pass", "use Goat", "pass")
    assert table.zombie_names == ["Screamer"] and table.discard.count("1 Zombie") == 1


def test_an_effect_waits_for_the_reshuffle_that_completes_the_draw(table):
    table.arrange(deck=["Screamer"], discard=FILLER, zombie_pile=["1 Zombie", "1 Zombie", "4 Zombies"], wave=1)
    table.play("pass")
    assert table.discard == ["4 Zombies"]


@pytest.mark.parametrize(
    ("move", "position"),
    [
        ("play Second Wind", {"hand": ["Second Wind"], "deck": ["Road Gang"]}),
        ("scout", {"hand": ["Run"], "area": ["Road Gang", "VIP"]}),
        ("pass", {"deck": five("Howlers"), "discard": ["Road Gang"]}),
    ],
    ids=["drawn later", "scouted", "roused"],
)
def test_a_card_is_revealed_however_it_enters_play(table, move, position):
    table.arrange(prepared=["Car"], **position)
    table.play(move)
    assert "Road Gang" in table.zombie_names and "Car" in table.discard


def test_effects_come_after_everyone_has_drawn_and_before_anyone_acts(table):
    table.arrange(deck=five("Looter"), others=[{"deck": five("2 Zombies")}, {"deck": five("Raiders")}])
    table.play("pass", "pass", "pass")
    assert (table[1].zombie_names, table[2].zombie_names) == (["2 Zombies"], ["Raiders"])
    assert table.state.player == 0 and table.moves == {"pay Survivor", "pay Run"}
    table.play("pay Run")
    assert table.state.player == 2 and table.moves == {"pay Survivor", "pay Run"}
    table.play("pay Run")
    assert table.state.player == 0 and [len(table[seat].hand) for seat in range(3)] == [3, 4, 3]


@pytest.mark.parametrize("zombie", ["Screamer", "Small Gang", "Road Gang", "Tramplers", "Howlers"])
def test_an_effect_leaves_the_other_players_alone(table, zombie):
    mine = {"prepared": ["Car", "Food"], "scouted": ["VIP"], "discard": ["2 Zombies"]}
    table.arrange(**mine, deck=FILLER, others=[{"deck": five(zombie)}])
    table.play("pass", "pass")
    assert {zone: sorted(getattr(table, zone)) for zone in mine} == mine and table.state.player == 0


# Cannot be killed, cannot be discarded, two wounds


@pytest.mark.parametrize("zombie", UNKILLABLE)
def test_nothing_kills_an_unkillable_zombie_in_play(table, zombie):
    table.arrange(prepared=["Dog", "Chainsaw", "Blockbuster", "Crossfire", "Cure"], zombies=[zombie])
    assert table.moves == {f"let {zombie} attack"}


@pytest.mark.parametrize("zombie", UNKILLABLE)
def test_in_the_discard_pile_it_may_be_removed_but_not_killed(table, zombie):
    table.arrange(prepared=["Perimeter Trap", "Watchtower", "Blockbuster", "Guide"], discard=[zombie], zombie_pile=[])
    assert table.moves == {"use Guide", "pass"}
    table.play("use Guide")
    assert (table.zombie_pile, table.killed) == ([zombie], 0)


@pytest.mark.parametrize("zombie", UNKILLABLE)
@pytest.mark.parametrize(
    ("card", "place"), [("Pit Trap", "zombie_pile"), ("Crowbar", "discard"), ("MC", "discard"), ("Car", "discard")]
)
def test_an_unkillable_zombie_may_be_removed_or_discarded(table, zombie, card, place):
    table.arrange(prepared=[card], zombies=[zombie])
    table.play(f"use {card}")
    assert zombie in getattr(table, place) and (table.zombies, table.killed) == ([], 0)


def test_the_blockbuster_spares_the_unkillable(table):
    table.arrange(prepared=["Blockbuster"], zombies=["Mutant", "2 Zombies"], discard=["Armored Zombie", "3 Zombies"])
    table.play("use Blockbuster")
    assert (table.zombie_names, table.discard, table.killed) == (["Mutant"], ["Armored Zombie"], 5)


@pytest.mark.parametrize(
    ("card", "kills"), [("Dog", 1), ("Chainsaw", 1), ("Car", 1), ("Perimeter Trap", 1), ("Blockbuster", 2)]
)
def test_a_partner_may_kill_what_its_owner_cannot(table, card, kills):
    table.arrange(prepared=[card], others=[{"zombies": ["Mutant"], "discard": ["Armored Zombie"]}])
    table.play(f"use {card}")
    left = table[1].zombie_names + table[1].discard
    assert table.killed == kills and len(left) == 2 - kills


@pytest.mark.parametrize("zombie", ["Sprinter", "Zombie Dogs"])
def test_a_partner_may_discard_what_its_owner_cannot(table, zombie):
    table.arrange("journey-d", hand=["Run"], zombies=[zombie], others=[{"zombies": [zombie]}])
    assert table.features("play Run")["help"][2] > 0
    table.play("play Run")
    assert (table.zombie_names, table[1].zombie_names, table[1].discard) == ([zombie], [], [zombie])


def test_a_partners_car_discards_a_sprinter_too(table):
    table.arrange(prepared=["Car"], others=[{"zombies": ["2 Zombies", "Sprinter"]}])
    table.play("use Car", "kill 2 Zombies")
    assert (table[1].zombie_names, table[1].discard) == ([], ["Sprinter"])


def test_a_partner_cannot_delay_an_ambush_either(table):
    table.arrange(prepared=["Goat"], others=[{"zombies": ["Lurker"]}])
    assert table.moves == {"pass"}


def test_an_unkillable_zombie_is_removed_by_its_own_attack(table):
    table.arrange(zombies=["Armored Zombie"], zombie_pile=[])
    table.play("let Armored Zombie attack", "wound arm")
    assert (table.wounds, table.zombie_pile, table.killed) == (["arm"], ["Armored Zombie"], 0)


def test_the_mutant_gives_two_wounds(table):
    table.arrange(zombies=["Mutant"], zombie_pile=[])
    table.play("let Mutant attack", "wound leg")
    assert (table.wounds, table.zombie_pile, table.killed) == (["arm", "leg"], ["Mutant"], 0)


def test_the_mutant_kills_a_wounded_player(table):
    table.arrange(zombies=["Mutant"], wounds=["leg"])
    table.play("let Mutant attack")
    assert table.ending == "died"


@pytest.mark.parametrize(
    ("answers", "wounds"), [(["use Leather Jacket"], []), (["use Helmet", "pass", "wound leg"], ["leg"])]
)
def test_each_of_the_mutants_wounds_is_prevented_by_itself(table, answers, wounds):
    table.arrange(prepared=["Leather Jacket", "Helmet"], zombies=["Mutant"])
    table.play("let Mutant attack", *answers)
    assert table.wounds == wounds and table.moves == {"pass"}


@pytest.mark.parametrize("zombie", RELENTLESS)
def test_a_relentless_zombie_may_be_killed_removed_or_delayed_but_not_discarded(table, zombie):
    table.arrange(
        hand=["Run", "Sprint", "Shove"],
        prepared=["Crowbar", "Concussion Grenade", "MC", "Stealth", "Dog", "Pit Trap", "Goat"],
        zombies=[zombie],
    )
    assert table.moves == {"use Dog", "use Pit Trap", "use Goat", f"let {zombie} attack", "scout", "discard a card"}


def test_the_car_kills_one_relentless_card_and_leaves_another_behind(table):
    table.arrange(prepared=["Car"], zombies=["Sprinter", "Zombie Dogs", "3 Zombies"], zombie_pile=[])
    table.play("use Car", "kill Zombie Dogs")
    assert (table.zombie_names, table.zombie_pile) == (["Sprinter"], ["Zombie Dogs"]) and "3 Zombies" in table.discard


# Paying off


@pytest.mark.parametrize(("zombie", "price"), [("Feeding Zombies", 1), ("Toll Keepers", 2), ("Great Feast", 2)])
def test_paying_off_removes_the_whole_card(table, zombie, price):
    table.arrange(hand=["Run"] * (price - 1), zombies=[zombie])
    assert f"pay off {zombie}" not in table.moves
    table.arrange(hand=["Run"] * 3, zombies=[zombie], zombie_pile=[])
    table.play(f"pay off {zombie}")
    assert (table.zombies, table.zombie_pile, table.killed, table.discard) == ([], [zombie], 0, ["Run"] * price)


def test_only_cards_that_say_so_are_paid_off(table):
    table.arrange(hand=["Survivor"] * 3, zombies=["1 Zombie", "Raiders", "Toll Keepers"])
    assert {move for move in table.moves if move.startswith("pay off")} == {"pay off Toll Keepers"}


def test_a_partner_cannot_pay_them_off(table):
    table.arrange(hand=["Survivor"], others=[{"zombies": ["Feeding Zombies"]}])
    assert table.moves == {"play Survivor", "scout", "discard a card", "pass"}


# The other clarifications. The worked example of partial kills is in test_combat.py.


def test_a_card_with_no_other_use_can_be_discarded(table):
    table.arrange(hand=["Raid"], area=[])
    assert table.moves == {"discard a card", "pass"}
    table.play("discard a card")
    assert (table.hand, table.discard) == ([], ["Raid"])


@pytest.mark.parametrize("zombie", ["Frozen Zombie", "Lurker", "Sprinter", "Crawling Zombies", "2 Zombies"])
def test_the_cure_works_only_on_a_plain_single_zombie(table, zombie):
    table.arrange(prepared=["Cure"], zombies=[zombie])
    assert "use Cure" not in table.moves


def test_the_cure_does_not_work_on_the_last_figure_of_a_larger_card(table):
    table.arrange(prepared=["Cure", "Dog"], zombies=["2 Zombies"])
    table.play("use Dog")
    assert "use Cure" not in table.moves


@pytest.mark.parametrize("area", [[], ["Car", "VIP", "Lab", "Pub", "Food", "Guide", "Scout", "Rifle", "Tunnel", "MC"]])
def test_the_scientist_is_prepared_and_shuffles_even_if_there_is_nothing_to_find(table, area):
    table.arrange(hand=["Run"], unprepared=["Scientist"], area=area)
    table.play("prepare Scientist", *["let Scientist take effect"] * bool(area))
    assert (table.prepared, table.unprepared, table.moves) == (["Scientist"], [], {"pass"})
    assert sorted(table.area) == sorted(area) and (table.area != area or not area)


@pytest.mark.parametrize(
    ("card", "skill", "hand", "verb"),
    [
        ("Crowbar", "Fighter", [], "discard"),
        ("Throwing Knives", "Thrower", ["Run"], "kill"),
        ("Nail Gun", "Sure Aim", ["Run"], "kill"),
    ],
)
def test_an_effect_of_being_prepared_is_no_use_of_the_card(table, card, skill, hand, verb):
    table.arrange(hand=hand, prepared=[skill], unprepared=[card], zombies=["4 Zombies"])
    table.play(f"prepare {card}", f"{verb} 4 Zombies")
    assert table.zombies[0]["down"] + table.zombies[0]["discarded"] == 1 and "let 4 Zombies attack" in table.moves
