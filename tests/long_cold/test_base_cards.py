"""The player cards of the base game."""

import pytest

PRICES = {  # retrieve, prepare
    "Survivor": (1, 1), "VIP": (3, 1), "Scout": (2, 0), "Guide": (2, 0), "Dog": (2, 0), "Machete": (1, 0),
    "Crowbar": (1, 0), "Chainsaw": (2, 2), "Concussion Grenade": (2, 1), "Rifle": (2, 1), "Flamethrower": (3, 1),
    "Magazine": (2, 0), "Entrenchment": (2, 1), "Crossfire": (2, 1), "Perimeter Trap": (2, 1), "Blockbuster": (2, 3),
    "MC": (1, 1), "Car": (2, 2), "Weapon Skill": (1, 2), "Trapper Skill": (1, 1), "Sure Aim": (1, 3),
    "Antidote": (1, 0), "Medkit": (1, 1), "Cure": (2, 1), "Food": (1, 0), "Gasoline": (2, 1), "Leather Jacket": (2, 0),
}  # fmt: skip
FOUR = ["Run", "Run", "Survivor", "Survivor"]


@pytest.mark.parametrize("card", PRICES)
def test_a_card_is_retrieved_and_prepared_at_its_prices(table, card):
    retrieve, prepare = PRICES[card]
    table.arrange(hand=["Run"] * 3, scouted=[card])
    table.play(f"retrieve {card}")
    assert (table.discard, table.unprepared) == (["Run"] * retrieve, [card])
    table.arrange(hand=["Run"] * 3, unprepared=[card])
    table.play(f"prepare {card}")
    assert (table.discard, table.prepared) == (["Run"] * prepare, [card])


@pytest.mark.parametrize(
    ("card", "price"),
    [("Run", 1), ("Safe House", 2), ("Raid", 2), ("Pistol", 2), ("Shotgun", 1), ("Minigun", 2)]
    + [(facility, 2) for facility in ("Pub", "Lab", "Tunnel")],
)
def test_events_are_retrieved_to_the_discard_pile_and_other_cards_into_play(table, card, price):
    table.arrange(hand=["Survivor"] * 3, scouted=[card])
    table.play(f"retrieve {card}")
    assert len(table.hand) == 3 - price
    assert card in (table.discard if card in ("Run", "Safe House", "Raid") else table.unprepared)


@pytest.mark.parametrize(("card", "price"), [("Pub", "Survivor"), ("Lab", "Safe House"), ("Tunnel", "Safe House")])
def test_a_facility_is_prepared_with_the_card_that_it_names(table, card, price):
    table.arrange(hand=["Run", "Run", "VIP"], unprepared=[card])
    assert f"prepare {card}" not in table.moves
    table.arrange(hand=["Run", price], unprepared=[card])
    table.play(f"prepare {card}")
    assert (table.prepared, table.discard, table.hand) == ([card], [price], ["Run"])


def test_run_discards_one_card_of_any_size(table):
    table.arrange(hand=["Run"], zombies=["1 Zombie", "4 Zombies"])
    table.play("play Run", "discard 4 Zombies")
    assert sorted(table.discard) == ["4 Zombies", "Run"] and table.moves == {"let 1 Zombie attack"}


@pytest.mark.parametrize(("wound", "playable"), [("arm", True), ("leg", False)])
def test_run_needs_a_sound_leg(table, wound, playable):
    table.arrange(hand=["Run"], zombies=["1 Zombie"], wounds=[wound])
    assert ("play Run" in table.moves) == playable


@pytest.mark.parametrize(("answers", "saved"), [(["pass"], 1), (["save Survivor"] * 2, 3)])
def test_the_safe_house_saves_as_many_prepared_survivors_as_wanted(table, answers, saved):
    table.arrange(hand=["Safe House"], prepared=["Survivor"] * 3)
    table.play("play Safe House", *answers, *["count as saved"] * saved)
    assert table.saved == saved and sorted(table.discard) == ["Safe House"] + ["Survivor"] * saved


def test_the_safe_house_needs_someone_prepared_who_can_be_saved(table):
    table.arrange(hand=["Safe House"], prepared=["Scout", "Guide", "Dog", "Hunter"], unprepared=["Survivor"])
    assert "play Safe House" not in table.moves


def test_the_vip_gives_three_rewards_and_is_destroyed(table):
    table.arrange(hand=["Safe House"], prepared=["VIP"], area=["Car", "Raid", "Lab"])
    table.play("play Safe House", "take the top card", "take the top card", "count as saved")
    assert (table.saved, table.destroyed, table.unprepared) == (1, ["VIP"], ["Car"])
    assert sorted(table.discard) == ["Raid", "Safe House"] and table.moves == {"pass"}


def test_raid_retrieves_one_scouted_card_for_nothing(table):
    table.arrange(hand=["Raid", "Run"], scouted=["Flamethrower", "Car"])
    table.play("play Raid", "retrieve Flamethrower")
    assert (table.unprepared, table.hand, table.scouted) == (["Flamethrower"], ["Run"], ["Car"])
    assert "retrieve Car" not in table.moves


@pytest.mark.parametrize(("answer", "scouted"), [("scout", ["Car", "VIP"]), ("pass", ["Car"])])
def test_the_scout_scouts_up_to_two_cards(table, answer, scouted):
    table.arrange(prepared=["Scout"], area=["Car", "VIP", "Lab"])
    table.play("use Scout", answer)
    assert (sorted(table.scouted), table.discard, table.moves) == (scouted, ["Scout"], {"pass"})


def test_the_guide_removes_two_zombies_from_the_discard_pile(table):
    table.arrange(prepared=["Guide"], discard=["1 Zombie"] * 3, zombie_pile=[])
    table.play("use Guide", "remove 1 Zombie")
    assert (sorted(table.discard), table.zombie_pile) == (["1 Zombie", "Guide"], ["1 Zombie"] * 2)
    assert table.killed == 0 and table.moves == {"pass"}


@pytest.mark.parametrize(("card", "kills"), [("Dog", 1), ("Entrenchment", 2), ("Flamethrower", 3), ("Chainsaw", 6)])
def test_cards_that_are_spent_to_kill(table, card, kills):
    table.arrange(prepared=[card], zombies=["4 Zombies", "3 Zombies"])
    table.play(f"use {card}", *(["kill 3 Zombies"] * 3 + ["kill 4 Zombies"] * 3)[:kills])
    assert (table.killed, table.discard) == (kills, [card]) and "let 4 Zombies attack" in table.moves


def test_the_machete_kills_once_a_turn_for_a_card(table):
    table.arrange(hand=["Run", "Raid"], prepared=["Machete"], zombies=["2 Zombies"], deck=["1 Zombie", *FOUR])
    table.play("use Machete", "pay Raid")
    assert (table.killed, table.prepared, table.discard) == (1, ["Machete"], ["Raid"])
    assert "use Machete" not in table.moves
    table.play("play Run", "pass")
    assert "use Machete" in table.moves


def test_the_machete_needs_a_card_in_hand(table):
    table.arrange(prepared=["Machete"], zombies=["1 Zombie"])
    assert table.moves == {"let 1 Zombie attack"}


def test_the_crowbar_discards_a_zombie_when_prepared_and_another_when_spent(table):
    table.arrange(unprepared=["Crowbar"], zombies=["3 Zombies"])
    table.play("prepare Crowbar", "discard 3 Zombies", "use Crowbar")
    assert (table.zombies[0]["discarded"], table.discard, table.killed) == (2, ["Crowbar"], 0)


def test_the_grenade_discards_five_zombies(table):
    table.arrange(prepared=["Concussion Grenade"], zombies=["4 Zombies", "2 Zombies"])
    table.play("use Concussion Grenade", *["discard 4 Zombies"] * 4, "discard 2 Zombies")
    assert sorted(table.discard) == ["4 Zombies", "Concussion Grenade"] and table.moves == {"let 2 Zombies attack"}


def test_the_pistol_is_prepared_with_exactly_one_round(table):
    table.arrange(unprepared=["Pistol"])
    assert "prepare Pistol" not in table.moves
    table.arrange(hand=["Run", "Raid"], unprepared=["Pistol"])
    table.play("prepare Pistol", "load Raid")
    assert (table.prepared, table.ammo, table.hand, table.discard) == (["Pistol"], {"Pistol": ["Raid"]}, ["Run"], [])


@pytest.mark.parametrize(("way", "discard"), [("ammo", ["Run"]), ("discard it", ["Pistol", "Run"])])
def test_the_pistol_kills_once_a_turn_in_either_way(table, way, discard):
    table.arrange(prepared=["Pistol"], ammo={"Pistol": ["Run"]}, zombies=["2 Zombies"])
    table.play(f"use Pistol ({way})")
    assert (table.killed, sorted(table.discard), table.moves) == (1, discard, {"let 2 Zombies attack"})


@pytest.mark.parametrize("gun", ["Shotgun", "Minigun"])
@pytest.mark.parametrize("rounds", [0, 2])
def test_some_guns_take_any_number_of_rounds_but_only_when_prepared(table, gun, rounds):
    table.arrange(hand=["Run"] * 3, unprepared=[gun])
    table.play(f"prepare {gun}", *["load Run"] * rounds, "pass")
    assert table.prepared == [gun] and table.ammo.get(gun, []) == ["Run"] * rounds
    assert table.moves == {"scout", "discard a card", "pass"}


def test_the_shotgun_kills_with_each_round_and_once_more_by_being_destroyed(table):
    table.arrange(prepared=["Shotgun"], ammo={"Shotgun": ["Run", "Run"]}, zombies=["4 Zombies"])
    table.play("use Shotgun (ammo)", "use Shotgun (ammo)", "use Shotgun (destroy)")
    assert (table.killed, table.discard, table.destroyed) == (3, ["Run", "Run"], ["Shotgun"])


def test_the_minigun_kills_two_with_each_round_and_stays_when_empty(table):
    table.arrange(prepared=["Minigun"], ammo={"Minigun": ["Run", "Run"]}, zombies=["Great Feast"])
    table.play(*["use Minigun", "kill Great Feast"] * 2)
    assert (table.killed, table.prepared) == (4, ["Minigun"]) and "use Minigun" not in table.moves


@pytest.mark.parametrize("way", ["kill", "kill in a discard pile"])
def test_the_rifle_is_loaded_at_will_and_fires_once_a_turn(table, way):
    table.arrange(hand=["Survivor"] * 3, prepared=["Rifle"], zombies=["2 Zombies"], discard=["3 Zombies"])
    table.play("use Rifle (load)", "use Rifle (load)", f"use Rifle ({way})")
    assert (table.killed, table.ammo) == (1, {"Rifle": ["Survivor"]}) and table.zombies[0]["down"] == (way == "kill")
    assert {move for move in table.moves if "Rifle" in move} == {"use Rifle (load)"}


@pytest.mark.parametrize("gun", ["Pistol", "Shotgun", "Minigun", "Rifle", "Hunting Rifle", "Nail Gun"])
def test_the_magazine_becomes_a_round_of_a_gun_that_uses_them(table, gun):
    table.arrange(prepared=["Magazine", gun, "Flamethrower"])
    table.play("use Magazine")
    assert table.ammo == {gun: ["Magazine"]} and "Magazine" not in table.prepared


def test_crossfire_kills_one_for_the_character_and_each_prepared_person(table):
    table.arrange(prepared=["Crossfire", "Survivor", "Nurse", "Goat"], unprepared=["VIP"], zombies=["4 Zombies"])
    table.play("use Crossfire", "kill 4 Zombies", "kill 4 Zombies")
    assert (table.killed, table.discard) == (3, ["Crossfire"]) and "let 4 Zombies attack" in table.moves


def test_the_perimeter_trap_kills_six_in_the_discard_pile(table):
    table.arrange(prepared=["Perimeter Trap"], discard=["4 Zombies", "3 Zombies"], zombies=["1 Zombie"], zombie_pile=[])
    table.play("use Perimeter Trap", *["kill 4 Zombies"] * 4, *["kill 3 Zombies"] * 2)
    assert (table.killed, table.zombie_pile, table.moves) == (6, ["4 Zombies"], {"let 1 Zombie attack"})
    assert sorted(table.discard) == ["3 Zombies", "Perimeter Trap"]


def test_the_blockbuster_kills_all_that_are_left_in_play_and_in_the_discard_pile(table):
    table.arrange(
        prepared=["Blockbuster", "Dog", "Watchtower"], zombies=["4 Zombies"], discard=["3 Zombies"] * 2, zombie_pile=[]
    )
    table.play("use Dog", "use Watchtower", "use Blockbuster")
    assert (table.killed, table.destroyed, table.discard, len(table.zombie_pile)) == (10, ["Blockbuster"], ["Dog"], 3)


def test_the_mc_discards_a_card_when_prepared_and_another_when_spent(table):
    table.arrange(hand=["Run"], unprepared=["MC"], zombies=["4 Zombies", "3 Zombies"], wounds=["leg"])
    table.play("prepare MC", "discard 4 Zombies", "use MC")
    assert sorted(table.discard) == ["3 Zombies", "4 Zombies", "MC", "Run"]


def test_the_car_kills_one_card_and_discards_the_others(table):
    table.arrange(prepared=["Car"], zombies=["1 Zombie", "2 Zombies", "4 Zombies"], zombie_pile=[])
    table.play("use Car", "kill 4 Zombies")
    assert (table.killed, table.zombie_pile) == (4, ["4 Zombies"])
    assert sorted(table.discard) == ["1 Zombie", "2 Zombies", "Car"]


def test_the_pub_heals_one_wound_for_each_safe_house_even_under_attack(table):
    table.arrange(
        hand=["Safe House"], prepared=["Pub", "Survivor", "Survivor"], wounds=["arm", "leg"], zombies=["1 Zombie"]
    )
    table.play("play Safe House", "save Survivor", "count as saved", "count as saved", "heal leg")
    assert (table.wounds, table.prepared, table.moves) == (["arm"], ["Pub"], {"let 1 Zombie attack"})


def test_the_lab_brings_back_medical_cards_as_often_as_wanted(table):
    table.arrange(prepared=["Lab"], destroyed=["Cure", "Bandage", "Gasoline", "Leather Jacket"])
    table.play("use Lab", "recover Cure", "use Lab")
    assert (sorted(table.discard), table.prepared, table.moves) == (["Bandage", "Cure"], ["Lab"], {"pass"})


def test_the_tunnel_prepares_persons_for_nothing(table):
    table.arrange(prepared=["Tunnel"], unprepared=["Survivor", "VIP", "Hunter", "Husky", "Medkit"])
    assert table.moves == {"prepare Survivor", "prepare VIP", "prepare Hunter", "pass"}


@pytest.mark.parametrize(
    ("skill", "card", "other"),
    [
        ("Weapon Skill", "Flamethrower", "Entrenchment"),
        ("Weapon Skill", "Molotov", "Entrenchment"),
        ("Trapper Skill", "Entrenchment", "Flamethrower"),
    ],
)
def test_a_skill_kills_one_when_a_card_of_its_type_is_prepared(table, skill, card, other):
    table.arrange(hand=["Run", "Run"], prepared=[skill], unprepared=[card, other], zombies=["3 Zombies"])
    table.play(f"prepare {other}", f"prepare {card}", "kill 3 Zombies")
    assert table.killed == 1 and "let 3 Zombies attack" in table.moves


def test_on_preparing_come_the_limit_the_skill_and_the_cards_own_effect(table):
    table.arrange(prepared=["Weapon Skill", "Machete", "Chainsaw"], unprepared=["Crowbar"], zombies=["3 Zombies"])
    table.play("prepare Crowbar", "destroy Machete")
    assert table.moves == {"kill 3 Zombies", "pass"}
    table.play("pass")
    assert table.moves == {"discard 3 Zombies", "pass"}


@pytest.mark.parametrize(
    ("gun", "use", "kills"),
    [
        ("Pistol", " (ammo)", 2),
        ("Shotgun", " (destroy)", 2),
        ("Minigun", "", 3),
        ("Flamethrower", "", 4),
        ("Rifle", " (kill in a discard pile)", 2),
        ("Chainsaw", "", 6),
    ],
)
def test_sure_aim_adds_a_kill_to_firearms_only(table, gun, use, kills):
    ammo = {} if gun in ("Flamethrower", "Chainsaw") else {gun: ["Run"]}
    table.arrange(prepared=["Sure Aim", gun], ammo=ammo, zombies=["4 Zombies"] * 2, discard=["3 Zombies"])
    table.play(f"use {gun}{use}")
    while "pass" in table.moves:
        table.play(max(table.moves - {"pass"}))
    assert table.killed == kills


@pytest.mark.parametrize(("card", "prevented"), [("Antidote", 1), ("Leather Jacket", 2)])
def test_prevention_is_destroyed_and_the_zombies_die_all_the_same(table, card, prevented):
    table.arrange(prepared=[card], zombies=["4 Zombies"])
    table.play("let 4 Zombies attack")
    assert table.moves == {f"use {card}", "pass"}
    table.play(f"use {card}", *["let 4 Zombies attack"] * prevented, "wound arm")
    assert (table.wounds, table.destroyed, table.killed) == (["arm"], [card], prevented + 1)


def test_the_jackets_second_wound_is_not_kept_for_the_next_turn(table):
    table.arrange(prepared=["Leather Jacket"], zombies=["1 Zombie"], deck=["2 Zombies", *FOUR])
    table.play("let 1 Zombie attack", "use Leather Jacket", "pass", "let 2 Zombies attack")
    assert table.moves == {"wound arm", "wound leg"}


def test_prevention_averts_death(table):
    table.arrange(prepared=["Antidote"], zombies=["1 Zombie"], wounds=["arm", "leg"])
    table.play("let 1 Zombie attack", "use Antidote")
    assert table.moves == {"pass"}


def test_the_medkit_heals_two(table):
    table.arrange(prepared=["Medkit"], wounds=["arm", "leg"])
    table.play("use Medkit", "heal leg", "heal arm")
    assert (table.wounds, table.destroyed, table.medical_uses) == ([], ["Medkit"], 1)


def test_a_cured_survivor_is_prepared_and_returns_to_the_zombie_pile_once_saved(table):
    table.arrange(hand=["Safe House"], prepared=["Cure"], zombies=["1 Zombie"], zombie_pile=[])
    table.play("use Cure")
    assert (table.prepared, table.destroyed, table.cured, table.killed) == (["Cured Survivor"], ["Cure"], 1, 0)
    table.play("play Safe House", "count as saved")
    assert (table.saved, table.zombie_pile, table.discard) == (1, ["1 Zombie"], ["Safe House"])


def test_a_turned_survivor_fights_as_a_single_zombie(table):
    table.arrange("5d", prepared=["Dog"], zombies=["Turned Survivor"], zombie_pile=[])
    table.play("use Dog")
    assert (table.zombie_pile, table.killed) == (["Turned Survivor"], 1)


@pytest.mark.parametrize(("end", "area"), [("top", ["Food", "Car", "VIP"]), ("bottom", ["Car", "VIP", "Food"])])
def test_food_goes_to_either_end_of_the_area_deck_to_heal_one(table, end, area):
    table.arrange(prepared=["Food"], wounds=["arm", "leg"], area=["Car", "VIP"])
    table.play("use Food", f"put on {end}", "heal arm")
    assert (table.wounds, table.area, table.moves) == (["leg"], area, {"pass"})


def test_gasoline_prepares_traps_weapons_and_one_vehicle_and_loads_nothing(table):
    table.arrange(hand=["Run"], prepared=["Gasoline"], unprepared=["Blockbuster", "Pistol", "Car", "MC", "Medkit"])
    table.play("use Gasoline")
    assert table.moves == {"prepare Blockbuster", "prepare Pistol", "prepare Car", "prepare MC"}
    table.play("prepare Car", "prepare Pistol", "prepare Blockbuster")
    assert sorted(table.unprepared) == ["MC", "Medkit"] and "scout" in table.moves
    assert (table.hand, table.ammo, table.destroyed) == (["Run"], {}, ["Gasoline"])


def test_gasoline_sets_off_the_skills(table):
    table.arrange(prepared=["Gasoline", "Trapper Skill"], unprepared=["Crossfire", "Fence"], zombies=["3 Zombies"])
    table.play("use Gasoline", "prepare Fence", "kill 3 Zombies", "prepare Crossfire", "kill 3 Zombies")
    assert table.killed == 2
