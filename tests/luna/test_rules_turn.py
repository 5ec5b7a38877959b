"""Set-up, the three phases of a turn, waves and the difficulty variants."""

import pytest

from tests.luna.table import levels

CIVILIANS, FALLBACKS = ["Civilian"] * 3, ["Fallback"] * 3
CHARACTERS = {
    "Trooper": ("Trench Knife", ["Evacuation", *CIVILIANS, *FALLBACKS, "War Hound", "Supply Run"]),
    "Ranger": ("Weapons Drill", ["Evacuation", *CIVILIANS, *FALLBACKS, "P60 Punisher", "Pathfinder"]),
    "Warden": (
        "Flak Vest",
        ["Evacuation", *CIVILIANS[:2], *FALLBACKS[:2], "Rifle Butt", "Rations", "Spotter", "Crossfire"],
    ),
    "Engineer": (
        "First Aid Facility",
        ["Evacuation", *CIVILIANS, "Scattergun", "Ammo!", "Sapper Drill", "Demolition Charge", "Barricade"],
    ),
}
FIVE = ["Barricade", "Crossfire", "Minefield", "Rations", "Spotter"]


@pytest.mark.parametrize("character", CHARACTERS)
def test_a_character_starts_with_one_unprepared_card_and_a_deck_of_nine_and_a_heretics(table, character):
    in_play, deck = CHARACTERS[character]
    table.start(character=character)
    assert table.unprepared == [in_play] and table.prepared == []
    assert table.whole_deck == sorted([*deck, "Heretics"])
    assert len(table.area) == 30 and levels(table.area) == []
    assert levels(table.legion) == [1] * 4 + [2] * 4 + [3] * 3 + [4] * 2


def test_a_game_starts_with_five_cards_drawn_and_nothing_else_done(table):
    table.start()
    assert len(table.hand) + len(table.enemies) == 5 and len(table.deck) == 5
    assert (table.turn, table.wave, table.saved, table.suppression) == (1, 1, 0, 0)
    assert table.discard == table.destroyed == table.explored == table.wounds == []


def test_the_default_mission_is_the_first(table):
    table.start()
    assert table.game.new_state(0).to_dict()["mission"] == "1-1"


def test_the_seed_shuffles_both_decks(table):
    deals = []
    for seed in (1, 2, 3, 1):
        table.start(seed=seed)
        deals.append((tuple(table.deck), tuple(table.area)))
    assert deals[0] == deals[3]
    assert len({deck for deck, _ in deals}) == len({area for _, area in deals}) == 3


def test_the_player_knows_what_the_decks_hold_but_not_the_order(table):
    def seen(deck, area):
        table.arrange(deck=deck, area=area)
        return table.state.text(0)

    area = ["Advisor", "Dust Bike", "Purifier"]
    assert seen(FIVE, area) == seen(FIVE[::-1], area[::-1])
    assert seen(FIVE[1:], area) != seen(FIVE, area) != seen(FIVE, area[1:])


def test_a_turn_begins_with_the_top_five_cards(table):
    table.arrange(deck=[*FIVE, "Advisor", "Fallback"])
    table.play("pass")
    assert sorted(table.hand) == FIVE and table.deck == ["Advisor", "Fallback"] and table.turn == 2


def test_enemies_drawn_count_among_the_five_and_go_to_the_enemy_area(table):
    table.arrange(deck=["Heretics", "Barricade", "Stalkers", "Crossfire", "Rations", "Advisor"])
    table.play("pass")
    assert sorted(table.hand) == ["Barricade", "Crossfire", "Rations"] and table.deck == ["Advisor"]
    assert sorted(table.enemy_names) == ["Heretics", "Stalkers"]


def test_exactly_five_cards_left_need_no_reshuffle(table):
    table.arrange(deck=FIVE, discard=["Advisor"])
    table.play("pass")
    assert (table.wave, table.deck, table.discard, len(table.legion)) == (1, [], ["Advisor"], 14)


def test_a_short_deck_is_drawn_out_and_then_the_next_wave_is_shuffled_in(table):
    table.arrange(deck=FIVE[:4], discard=[*CIVILIANS, *FALLBACKS])
    table.play("pass")
    assert table.wave == 2 and table.discard == [] and table.destroyed == []
    assert set(FIVE[:4]) <= set(table.hand) and len(table.hand) + len(table.enemies) == 5
    assert table.whole_deck == sorted([*FIVE[:4], *CIVILIANS, *FALLBACKS, "Heretics", "Heretics"])


def test_a_reshuffle_mixes_the_discard_pile(table):
    table.arrange(deck=FIVE[:4], discard=["Advisor", "Civilian", "Fallback", "Purifier", "Dust Bike", "Ammo!"], wave=4)
    table.play("pass")
    places = [at for at, card in enumerate(table.deck) if card == "Heretics"]
    assert places != list(range(places[0], places[-1] + 1))


@pytest.mark.parametrize(
    ("wave", "added"),
    [(3, [1] * 3), (6, [1] * 5 + [2]), (10, [1] * 5 + [2] * 4 + [3]), (13, [1] * 5 + [2] * 4 + [3] * 3 + [4])],
)
def test_a_wave_adds_its_number_of_enemies_lowest_levels_first(table, wave, added):
    table.arrange(deck=[], discard=FIVE, wave=wave - 1)
    table.play("pass")
    assert table.wave == wave and levels(table.whole_deck) == added and len(table.legion) == 14 - wave


def test_a_killed_enemy_is_sorted_back_into_the_pile(table):
    table.arrange(
        enemies=["Legionnaires"], prepared=["Armored Rover"], legion=["Heretics", "Stalkers"], deck=[], discard=FIVE
    )
    table.play("use Armored Rover", "pass")
    assert levels(table.whole_deck) == [1, 2] and table.legion == ["Stalkers"]


def test_the_hand_and_discarded_enemies_are_reshuffled_but_cards_in_play_are_not(table):
    table.arrange(
        deck=[],
        hand=FIVE,
        discard=["Behemoth"],
        prepared=["Scattergun"],
        ammo={"Scattergun": ["Fallback"]},
        unprepared=["Civilian"],
        explored=["Advisor"],
        destroyed=["Purifier"],
    )
    table.play("pass")
    assert table.whole_deck == sorted([*FIVE, "Behemoth", "Heretics", "Heretics"])
    assert table.prepared == ["Scattergun"] and table.ammo == {"Scattergun": ["Fallback"]}
    assert (table.unprepared, table.explored, table.destroyed) == (["Civilian"], ["Advisor"], ["Purifier"])


def test_a_draw_reshuffles_only_once_however_few_cards_there_are(table):
    table.arrange(deck=["Barricade"], discard=["Rations"])
    table.play("pass")
    assert table.wave == 2 and table.deck == []
    assert sorted(table.hand) == ["Barricade", "Rations"] and table.enemy_names == ["Heretics"] * 2


def test_a_pile_with_just_enough_enemies_destroys_nothing(table):
    table.arrange(deck=[], discard=FIVE, legion=["Stalkers", "Behemoth"])
    table.play("pass")
    assert table.destroyed == table.legion == [] and table.whole_deck == sorted([*FIVE, "Stalkers", "Behemoth"])


def test_a_short_pile_adds_what_it_has_and_the_player_destroys_two_discarded_cards(table):
    table.arrange(
        deck=["Advisor"], hand=["Fallback"], discard=["Barricade", "Rations", "Stalkers"], legion=["Behemoth"]
    )
    table.play("pass")
    assert table.moves == {"destroy Fallback", "destroy Barricade", "destroy Rations"}
    table.play("destroy Rations")
    assert table.moves == {"destroy Fallback", "destroy Barricade"}
    table.play("destroy Fallback")
    assert sorted(table.destroyed) == ["Fallback", "Rations"] and table.wave == 2 and table.legion == []
    assert table.whole_deck == ["Advisor", "Barricade", "Behemoth", "Stalkers"]


def test_a_short_pile_destroys_two_cards_however_many_enemies_are_missing(table):
    table.arrange(deck=[], discard=FIVE, legion=[], wave=9)
    table.play("pass", "destroy Barricade", "destroy Spotter")
    assert sorted(table.hand) == ["Crossfire", "Minefield", "Rations"] and table.wave == 10


@pytest.mark.parametrize("cards", [[], ["Rations"]])
def test_a_short_pile_destroys_fewer_cards_when_there_are_not_two(table, cards):
    table.arrange(deck=["Advisor"], discard=[*cards, "Stalkers"], legion=[])
    table.play("pass")
    assert table.destroyed == cards and table.hand == ["Advisor"] and table.enemy_names == ["Stalkers"]


def test_wave_20_is_played(table):
    table.arrange(deck=[], discard=[*CIVILIANS, *FALLBACKS], legion=[], wave=19)
    table.play("pass", "destroy Civilian", "destroy Fallback")
    assert table.wave == 20 and "explore" in table.moves


def test_the_mission_is_lost_when_the_wave_would_pass_20(table):
    table.arrange(deck=[*FIVE, "Advisor"], wave=20)
    table.play("pass")
    assert "explore" in table.moves
    table.play("pass")
    assert table.ending == "out_of_time" and table.moves == set()


def test_the_turn_cannot_end_until_every_enemy_has_attacked(table):
    table.arrange(enemies=["Stalkers", "Behemoth"])
    assert table.moves == {"let Stalkers attack", "let Behemoth attack"}
    table.play("let Behemoth attack", "wound leg")
    assert table.moves == {"let Stalkers attack"}
    table.play("let Stalkers attack")
    assert table.moves == {"pass"}


def test_ending_the_turn_discards_the_hand(table):
    table.arrange(hand=["Civilian", "Fallback"], deck=FIVE)
    table.play("pass")
    assert sorted(table.discard) == ["Civilian", "Fallback"] and sorted(table.hand) == FIVE


def test_ending_the_turn_clears_suppression_and_keeps_saves_and_wounds(table):
    table.arrange(suppression=3, saved=2, wounds=["arm"])
    table.play("pass")
    assert (table.suppression, table.saved, table.wounds) == (0, 2, ["arm"])


def test_the_goal_wins_only_at_the_end_of_the_turn(table):
    table.arrange("1-2", saved=3, prepared=["Civilian"], hand=["Evacuation", "Fallback"])
    table.play("play Evacuation", "count as saved")
    assert table.saved == 4 and table.moves == {"explore", "pass"}
    table.play("pass")
    assert table.ending == "won" and table.moves == set()


def test_dying_with_the_goal_met_is_still_a_loss(table):
    table.arrange("1-2", saved=4, wounds=["arm", "leg"], enemies=["Heretics"])
    table.play("let Heretics attack")
    assert table.ending == "died"


def test_an_enemy_that_has_attacked_does_not_stand_in_the_way_of_a_win(table):
    table.arrange("1-2", saved=4, enemies=["Behemoth"])
    table.play("let Behemoth attack", "wound leg", "pass")
    assert table.ending == "won"


def test_the_goal_is_checked_before_the_next_draw(table):
    table.arrange("1-2", saved=4, deck=[], wave=20)
    table.play("pass")
    assert table.ending == "won"


@pytest.mark.parametrize(
    ("mission", "offset", "wave"), [("1-1", -1, 0), ("1-1", 1, 2), ("3-1", -1, 4), ("3-1", 1, 6), ("1-1", -2, 0)]
)
def test_the_starting_wave_can_be_moved_but_not_below_zero(table, mission, offset, wave):
    table.start(mission, wave_offset=offset)
    assert table.wave == wave


def test_an_extra_heretics_goes_from_the_pile_into_the_draw_deck(table):
    table.start(extra_heretics=1)
    assert levels(table.whole_deck) == [1, 1] and table.legion.count("Heretics") == 3


def test_the_extra_enemy_is_the_top_of_the_pile_whatever_its_level(table):
    table.start("1-2", extra_heretics=1)
    assert levels(table.whole_deck) == [1] * 5 + [2]


def test_the_area_deck_gets_its_enemies_before_the_draw_deck(table):
    table.start("4-1", extra_heretics=2)
    assert levels(table.area) == [1, 1, 1, 2, 2] and levels(table.whole_deck) == [1, 1, 2]


def test_removed_heretics_leave_the_game_so_tougher_enemies_come_sooner(table):
    table.start(removed_heretics=3)
    assert levels(table.whole_deck) == [1] and levels(table.legion) == [1] + [2] * 4 + [3] * 3 + [4] * 2
    assert table.discard == table.destroyed == levels(table.area) == []


def test_only_heretics_still_in_the_pile_after_set_up_are_removed(table):
    table.start("5-3", removed_heretics=4)
    assert levels(table.whole_deck) == [1] * 3 and levels(table.legion) == [2] * 4 + [3] * 3 + [4] * 2
