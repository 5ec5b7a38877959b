"""Each expansion mission's set-up, special rules, goal and aftermath."""

import pytest

from tests.long_cold.outcomes import PLAIN, SAFE, begin, levels, seats, wins, zombies_in

WEAPONS = {"Crowbar", "Chainsaw", "Concussion Grenade", "Pistol", "Shotgun", "Minigun", "Rifle", "Flamethrower"}
EQUIPMENT = {"Food", "Gasoline", "Antidote", "Medkit", "Cure"}
FACILITIES = {"Lab", "Pub", "Tunnel"}
EVENTS = {"Run", "Raid", "Safe House"}
STASH = ["Pistol", "Rifle", "Scout", "Guide", "Food", "Medkit", "Gasoline", "Leather Jacket"]
# The starting wave, the levels in the starting deck, the zombie cards in it with three players, and in the game.
SET_UPS = {
    "airstrike-b": (4, [1], 3, 14),
    "airstrike-c": (1, [3], 3, 12),
    "airstrike-d": (1, [1] * 4, 4, 14),
    "journey-a": (2, [1], 3, 14),
    "journey-b": (1, [1], 3, 14),
    "journey-c": (7, [1] * 4, 6, 14),
    "journey-d": (3, [1], 3, 14),
    "long-cold-a": (2, [1], 3, 14),
    "long-cold-b": (2, [1], 3, 14),
    "long-cold-c": (0, [1], 3, 11),
    "long-cold-d": (5, [1], 3, 14),
}
GOALS = [
    ("airstrike-a", {"deck": []}, {"deck": ["Run"]}),
    ("airstrike-b", {"progress": 20}, {"progress": 19}),
    ("airstrike-c", {"wave": 6}, {"wave": 5}),
    ("airstrike-d", {"area": []}, {"area": ["1 Zombie"]}),
    ("journey-b", {"travels": 4}, {"travels": 3}),
    ("journey-d", {"saved": 7}, {"saved": 6}),
    ("long-cold-a", {"wave": 5}, {"wave": 4}),
    ("long-cold-b", {"wave": 6, "chilled": False}, {"wave": 5, "chilled": False}),
    ("long-cold-c", {"wave": 9}, {"wave": 8}),
    ("long-cold-d", {"killed": 60}, {"killed": 59}),
]
EVERYWHERE = {
    "prepared": ["Pistol"], "unprepared": ["Car"], "hand": ["Food"], "deck": ["Dog", "Run", "1 Zombie"],
    "discard": ["VIP", "Raid"], "scouted": ["Rifle"], "area": ["Leather Jacket", "Crowbar"], "destroyed": ["Shotgun"],
}  # fmt: skip


def carrying(*cards):
    return {"pass", *(f"carry {card}" for card in cards)}


@pytest.mark.parametrize("mission", SET_UPS)
def test_a_mission_starts_with_its_wave_and_its_zombies(table, mission):
    wave, alone, with_three, total = SET_UPS[mission]
    table.start(mission)
    assert (table.wave, levels(table, table.whole_deck), table.joint_face_down) == (wave, alone, 4)
    assert len(table.all_cards) == 40 + total and len(zombies_in(table, table.all_cards)) == total
    table.start(mission, players=3)
    assert [len(zombies_in(table, seat.whole_deck)) for seat in seats(table)] == [with_three] * 3


@pytest.mark.parametrize(("mission", "met", "missed"), GOALS, ids=[goal[0] for goal in GOALS])
def test_a_goal_just_met_by_all_wins_and_one_just_missed_does_not(table, mission, met, missed):
    table.arrange(mission, **met)
    assert wins(table) and table.ending == "won"
    table.arrange(mission, **missed)
    assert not wins(table)
    table.arrange(mission, **met, others=[missed])
    assert not wins(table)


@pytest.mark.parametrize("seed", range(6))
def test_airstrike_a_has_level_1_in_the_top_half_and_the_other_zombies_below(table, seed):
    table.start("airstrike-a", seed=seed)
    assert (len(table.area), len(table.whole_deck), table.zombie_pile) == (13, 9 + 17 + 14, [])
    top, lower = table.zombie_names + table.deck[:13], table.deck[13:]
    assert levels(table, top) == [1] * 5 and levels(table, lower) == [2] * 4 + [3] * 3 + [4] * 2


def test_airstrike_a_never_reshuffles_and_the_last_draw_must_be_survived(table):
    table.arrange("airstrike-a", deck=["Run", "4 Zombies"], discard=["Dog", "Car", "MC"])
    assert not wins(table) and table.hand == ["Run"] and "pass" not in table.moves
    table.play("play Run")
    assert wins(table)


def test_airstrike_a_draws_nothing_for_a_player_who_finished_early(table):
    table.arrange("airstrike-a", deck=[], discard=SAFE, others=[{"deck": SAFE}])
    assert not wins(table) and table.hand == [] and wins(table)


def test_airstrike_a_retrieves_into_the_hand(table):
    table.arrange("airstrike-a", hand=["Raid"], scouted=["Car"])
    table.play("play Raid")
    assert table.hand == ["Car"]
    table.arrange("airstrike-a", hand=["Dog"], scouted=["Run"])
    table.play("retrieve Run")
    assert table.hand == ["Run"]
    table.arrange("airstrike-a", hand=["Safe House"], prepared=["Survivor"], area=["Car"])
    table.play("play Safe House", "take the top card")
    assert table.hand == ["Car"]
    table.arrange("airstrike-a", hand=["Dog"], scouted=["Car"], joint_row=["Knife"])
    table.play("retrieve Knife")
    assert table.hand == ["Knife"]


@pytest.mark.parametrize(("deck", "progress"), [([], 2 + 3 + 2), (SAFE, 0)])
def test_airstrike_b_gives_progress_for_the_zombies_discarded_before_a_reshuffle(table, deck, progress):
    table.arrange("airstrike-b", deck=deck, discard=["2 Zombies", "3 Zombies", "Crawling Zombies", "Dog"])
    table.play("pass")
    assert table.progress == progress


@pytest.mark.parametrize(("mission", "count", "goal"), [("airstrike-b", "progress", 20), ("long-cold-d", "killed", 60)])
def test_progress_and_kills_may_be_given_away(table, mission, count, goal):
    table.arrange(mission, **{count: goal + 3}, others=[{count: goal - 3}])
    table.play("give")
    assert wins(table)


def test_airstrike_c_takes_the_highest_levels_first(table):
    table.arrange("airstrike-c", wave=3, deck=[], zombie_pile=PLAIN[:-2])
    table.play("pass")
    assert levels(table, table.whole_deck) == [2, 3, 3, 3]


def test_airstrike_d_hides_the_other_zombies_in_the_area_deck_and_they_attack_when_found(table):
    table.start("airstrike-d")
    assert len(zombies_in(table, table.area)) == 10 and table.zombie_pile == []
    table.arrange("airstrike-d", hand=["Run"], area=["3 Zombies", "Car"])
    table.play("scout")
    assert table.scouted == ["Car"] and table.moves == {"let 3 Zombies attack"}


def test_journey_a_stashes_weapons_persons_equipment_and_armor_but_no_card_of_the_starting_deck(table):
    fit = ["Machete", "Pistol", "Scout", "Food", "Medkit", "Leather Jacket"]
    unfit = ["Survivor", "Dog", "Car", "Lab", "Crossfire", "Sure Aim", "Magazine"]
    table.arrange("journey-a", hand=["Safe House"], prepared=fit + unfit, unprepared=["Rifle"])
    area = table.area
    table.play("play Safe House")
    assert table.moves == {f"stash {card}" for card in fit}
    table.play("stash Machete", "stash Food", "pass")
    assert (sorted(table.stash), table.discard, table.area) == (["Food", "Machete"], ["Safe House"], area)


def test_journey_a_lets_robert_stash_only_the_survivor_that_he_does_not_start_with(table):
    table.arrange("journey-a", character="Robert", hand=["Safe House"], prepared=["Survivor"] * 3)
    table.play("play Safe House")
    assert table.stash == ["Survivor"] and table.moves == {"pass"}


def test_journey_a_stashes_exactly_8_and_is_then_left_by_vehicle_at_once(table):
    prepared = ["Car", "VIP", "Cure"]
    table.arrange("journey-a", hand=["Safe House"], stash=STASH[:7], prepared=prepared, zombies=["4 Zombies"])
    assert "leave" not in table.moves
    table.play("play Safe House")
    table.play("stash VIP")
    assert len(table.stash) == 8 and "Cure" in table.prepared
    table.play("leave")
    assert table.ending == "won"


def test_journey_a_is_not_won_without_a_prepared_vehicle(table):
    table.arrange("journey-a", stash=STASH, unprepared=["Car"])
    assert "leave" not in table.moves and not wins(table)


def test_journey_a_goes_on_for_those_who_have_not_left(table):
    ready = {"stash": [*STASH[3:], "VIP", "Cure", "Rifle"], "prepared": ["Car"]}
    table.arrange("journey-a", **ready, zombies=["2 Zombies"], others=[ready | {"deck": SAFE}])
    table.play("leave", "pass")
    assert (table.gone, table.hand, table.zombies, table.turn, table.player) == (True, [], [], 2, 1)
    table.play("leave")
    assert table.ending == "won"


def test_journey_b_travels_by_shuffling_a_prepared_vehicle_into_the_area_deck(table):
    table.arrange("journey-b", prepared=["Car"], unprepared=["MC"], travels=3)
    table.play("travel")
    assert "Car" in table.area and table.prepared == [] and table.moves == {"pass"} and wins(table)


def test_journey_c_raids_a_prepared_facility_once_for_5_zombies_or_more(table):
    table.arrange("journey-c", prepared=["Lab"], unprepared=["Pub"])
    table.play("raid", "rouse 4 Zombies")
    assert table.moves == {f"rouse {name}" for name in PLAIN}
    table.play("rouse 1 Zombie")
    assert "rouse 2 Zombies" in table.moves
    table.play("pass")
    assert table.raided == ["Lab"] and table.moves == {"let 4 Zombies attack", "let 1 Zombie attack"}


def test_journey_c_raids_with_all_that_a_short_pile_has(table):
    table.arrange("journey-c", prepared=["Lab"], zombie_pile=["2 Zombies", "2 Zombies"])
    table.play("raid")
    assert table.zombie_names == ["2 Zombies"] * 2


@pytest.mark.parametrize("raids", [["raid", "raid Lab"], ["raid", "raid Lab", "raid"]])
def test_journey_c_needs_2_raided_facilities(table, raids):
    table.arrange("journey-c", prepared=["Lab", "Pub"], zombie_pile=[])
    table.play(*raids)
    assert wins(table) == (len(table.raided) == 2) == (len(raids) == 3)


@pytest.mark.parametrize(
    ("card", "zone"), [("Food", "discard"), ("Medkit", "discard"), ("Scout", "destroyed"), ("Dog", "destroyed")]
)
def test_long_cold_b_discards_equipment_or_destroys_a_person_or_animal_each_turn(table, card, zone):
    table.arrange("long-cold-b", prepared=[card, "Car", "Pistol", "Leather Jacket"], unprepared=["Cure"], deck=SAFE)
    assert "pass" not in table.moves
    table.play("endure the cold")
    assert table.moves == {f"give up {card}", "pass"}
    table.play(f"give up {card}")
    assert getattr(table, zone) == [card] and table.wounds == [] and not wins(table)
    assert "endure the cold" in table.moves and "pass" not in table.moves


def test_long_cold_b_wounds_a_player_who_gives_nothing_up(table):
    table.arrange("long-cold-b", prepared=["Food"])
    table.play("endure the cold", "pass", "wound arm")
    assert (table.wounds, table.prepared) == (["arm"], ["Food"])
    table.arrange("long-cold-b", wounds=["arm", "leg"], wave=6)
    table.play("endure the cold")
    assert table.ending == "died"


def test_long_cold_b_lets_armor_prevent_the_wound(table):
    table.arrange("long-cold-b", prepared=["Leather Jacket"])
    table.play("endure the cold", "use Leather Jacket")
    assert (table.wounds, table.destroyed, table.moves) == ([], ["Leather Jacket"], {"pass"})


@pytest.mark.parametrize("seed", range(8))
def test_long_cold_c_leaves_out_a_plain_zombie_card_of_levels_1_to_3(table, seed):
    table.start("long-cold-c", seed=seed)
    zombies = zombies_in(table, table.all_cards)
    assert levels(table, zombies) == [1] * 4 + [2] * 3 + [3] * 2 + [4] * 2 and len(set(zombies) - set(PLAIN)) == 1


@pytest.mark.parametrize("card", ["MC", "Knife"])
def test_long_cold_c_makes_retrieving_cost_1_more(table, card):
    table.arrange("long-cold-c", hand=["Run"], scouted=["MC"], joint_row=["Knife"])
    assert f"retrieve {card}" not in table.moves
    table.arrange("long-cold-c", hand=["Run", "Run"], scouted=["MC"], joint_row=["Knife"])
    table.play(f"retrieve {card}")
    assert (table.hand, table.unprepared) == ([], [card])


@pytest.mark.parametrize(("prepared", "more"), [(["VIP"], []), (["Survivor"] * 3, ["save Survivor"] * 2)])
def test_long_cold_c_gives_one_card_at_most_for_saving(table, prepared, more):
    table.arrange("long-cold-c", hand=["Safe House"], prepared=prepared, area=["Car", "MC", "Lab"])
    table.play("play Safe House", *more, "take the top card")
    assert (table.unprepared, table.saved, table.moves) == (["Car"], 2, {"pass"})


def test_long_cold_c_loses_a_card_in_play_and_the_scouted_ones_before_a_new_wave(table):
    cards = {"prepared": ["Shotgun"], "ammo": {"Shotgun": ["Dog"]}, "unprepared": ["Car"], "scouted": ["MC", "Lab"]}
    table.arrange("long-cold-c", **cards, deck=SAFE, area=[], joint_row=["Knife"])
    table.play("pass")
    assert len(table.scouted) == 2
    table.play("pass")
    assert table.moves == {"lose Shotgun", "lose Car"} and table.hand == []
    table.play("lose Shotgun")
    assert (sorted(table.area), table.scouted, table.joint_scouted) == (["Lab", "MC", "Shotgun"], [], ["Knife"])
    assert table.wave == 1 and "Dog" in table.whole_deck


def test_long_cold_d_counts_humans_as_zombies(table):
    table.arrange("long-cold-d", prepared=["Blockbuster"], zombies=["Raiders"], killed=57)
    table.play("use Blockbuster")
    assert wins(table)


@pytest.mark.parametrize(
    ("mission", "met", "offered", "count"),
    [
        ("airstrike-a", {"deck": [], "prepared": ["Pistol", "MC"]}, ["Pistol", "Car", "MC"], 2),
        ("airstrike-b", {"progress": 20}, ["Pistol", "Car", "Food", "Dog", "VIP"], 3),
        ("long-cold-b", {"wave": 6, "chilled": False, "prepared": ["Pistol", "MC"]}, ["Pistol", "Car", "MC"], 2),
        ("long-cold-c", {"wave": 9}, ["Pistol", "Car", "Food", "Dog", "VIP"], 3),
    ],
)
def test_an_aftermath_carries_cards_over_unprepared(table, mission, met, offered, count):
    following = mission[:-1] + chr(ord(mission[-1]) + 1)
    table.arrange(options={"campaign": f"{mission},{following}"}, **EVERYWHERE | met)
    assert wins(table) and table.moves == carrying(*offered)
    table.play(*(f"carry {card}" for card in offered[:count]))
    assert (table.mission, table.between_missions, table.prepared) == (following, False, [])
    assert sorted(table.unprepared) == sorted(["Machete", *offered[:count]])


def test_airstrike_c_carries_a_weapon_and_an_armor_that_are_not_destroyed(table):
    table.arrange(options={"campaign": "airstrike-c,airstrike-d"}, **EVERYWHERE, wave=6)
    assert wins(table) and table.moves == carrying("Pistol", "Rifle", "Crowbar")
    table.play("carry Crowbar")
    assert table.moves == carrying("Leather Jacket")
    table.play("carry Leather Jacket")
    assert sorted(table.unprepared) == ["Crowbar", "Leather Jacket", "Machete"]


@pytest.mark.parametrize("following", ["journey-d", "5c"])
def test_journey_c_carries_2_prepared_facilities_and_they_stay_prepared(table, following):
    prepared = ["Pub", "Tunnel", "Car"]
    table.arrange(options={"campaign": f"journey-c,{following}"}, prepared=prepared, unprepared=["Lab"], zombie_pile=[])
    table.play("raid", "raid Pub", "raid")
    assert wins(table) and table.moves == carrying("Pub", "Tunnel")
    table.play("carry Pub", "carry Tunnel")
    assert {"Pub", "Tunnel"} <= set(table.prepared) and table.unprepared == ["Machete"] and table.raided == []


def test_long_cold_a_carries_all_equipment_in_play(table):
    cards = {"prepared": ["Food", "Cure", "Leather Jacket"], "unprepared": ["Gasoline", "Medkit", "Magazine"]}
    table.arrange(options={"campaign": "long-cold"}, **cards, hand=["Antidote"], wave=5)
    assert wins(table)
    begin(table)
    assert (sorted(table.unprepared), table.prepared) == (["Cure", "Food", "Gasoline", "Machete", "Medkit"], [])


@pytest.mark.parametrize(
    ("mission", "count", "eligible"),
    [
        ("airstrike-b", 2, None),
        ("airstrike-c", 3, None),
        ("airstrike-d", 2, WEAPONS | {"Leather Jacket"}),
        ("journey-d", 2, FACILITIES),
        ("long-cold-b", 3, EQUIPMENT),
        ("long-cold-c", 2, None),
        ("long-cold-d", 3, None),
    ],
)
def test_a_mission_alone_draws_what_would_have_been_carried_over(table, mission, count, eligible):
    draws = set()
    for seed in range(6):
        table.start(mission, seed=seed)
        drawn = table.prepared if mission == "journey-d" else [card for card in table.unprepared if card != "Machete"]
        assert len(drawn) == count == len(table.prepared + table.unprepared) - 1
        assert not set(drawn) & EVENTS and not zombies_in(table, drawn) and set(drawn) <= (eligible or set(drawn))
        assert mission != "airstrike-d" or "Leather Jacket" in drawn
        draws.add(tuple(drawn))
    assert len(draws) > 1


@pytest.mark.parametrize("seed", range(4))
def test_journey_b_and_c_alone_draw_a_stash(table, seed):
    eligible = WEAPONS | EQUIPMENT | {"Machete", "VIP", "Scout", "Guide", "Leather Jacket"}
    table.start("journey-b", seed=seed)
    assert len(table.stash) == 8 and set(table.stash) <= eligible
    table.start("journey-c", seed=seed)
    assert len(table.whole_deck) == 9 + 8 + 4 and sum(card in eligible for card in table.whole_deck) == 8


@pytest.mark.parametrize(
    ("answer", "prepared", "unprepared"), [("lose City Ruins", 1, 0), ("lose City Ruins (prepared)", 0, 1)]
)
def test_the_blizzard_takes_the_copy_that_you_choose(table, answer, prepared, unprepared):
    table.arrange("long-cold-c", prepared=["City Ruins"], unprepared=["City Ruins"], deck=[], discard=SAFE)
    table.play("pass")
    assert table.moves == {"lose City Ruins", "lose City Ruins (prepared)"}
    table.play(answer)
    assert (len(table.prepared), len(table.unprepared), table.area.count("City Ruins")) == (prepared, unprepared, 1)


@pytest.mark.parametrize("raided", [0, 1])
def test_of_two_facilities_the_one_that_was_raided_is_used_up(table, raided):
    table.arrange("journey-c", prepared=["Abandoned Home"] * 2, area=["Car", "VIP"], zombie_pile=[])
    seat = table.state._s.seats[0]
    seat.raided = 1 << [slot for slot in range(63) if seat.prepared >> slot & 1][raided]
    table.play("use Abandoned Home", "raid")
    assert wins(table)
