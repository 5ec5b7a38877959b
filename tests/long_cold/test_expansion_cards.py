"""The player cards of the expansion."""

import ast
from pathlib import Path

import pytest

import moondeck

EVENTS = {  # retrieve
    "Hide": 1, "Sprint": 2, "Second Wind": 1, "Scavenge": 1, "Lookout": 1, "False Trail": 1, "Shove": 1,
    "Rescue Party": 2, "Supply Drop": 2,
}  # fmt: skip
PRICES = {  # retrieve, prepare
    "Scientist": (2, 1), "Errand Boy": (1, 1), "Trusted Companion": (2, 1), "Hunter": (2, 1), "Nurse": (2, 1),
    "Mechanic": (2, 1), "Refugee": (1, 0), "Horse": (2, 1), "Cow": (1, 1), "Goat": (1, 0), "Husky": (2, 1),
    "Knife": (1, 0), "Spear": (2, 1), "Fire Axe": (2, 2), "Crossbow": (2, 1), "Throwing Knives": (2, 1),
    "Molotov": (1, 1), "Bolas": (1, 0), "Fence": (2, 2), "Pit Trap": (2, 1), "Snowmobile": (2, 1),
    "Abandoned Home": (1, 1), "City Ruins": (1, 1), "Watchtower": (2, 2), "Workshop": (2, 2), "Stealth": (1, 1),
    "Mend Armor": (1, 1), "Fighter": (1, 2), "Thrower": (1, 1), "Bandage": (1, 0), "Canned Food": (1, 1),
    "Lockpicks": (1, 0), "Warm Coat": (2, 1), "Helmet": (1, 0), "Riot Shield": (3, 3),
}  # fmt: skip
FOUR = ["Run", "Run", "Survivor", "Survivor"]


def uses(table, card):
    return {move for move in table.moves if move.startswith(f"use {card}")}


def test_every_card_is_named_in_some_test():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in Path(__file__).parent.glob("test_*.py")]
    named = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert set(moondeck.load("long-cold", jit=False).engine.options.catalog.entries) - named == set()


@pytest.mark.parametrize("card", EVENTS)
def test_an_event_is_retrieved_to_the_discard_pile_at_its_price(table, card):
    table.arrange(hand=["Run"] * 3, scouted=[card])
    table.play(f"retrieve {card}")
    assert sorted(table.discard) == sorted([card] + ["Run"] * EVENTS[card])


@pytest.mark.parametrize("card", PRICES)
def test_a_card_is_retrieved_and_prepared_at_its_prices(table, card):
    retrieve, prepare = PRICES[card]
    table.arrange(hand=["Run"] * 3, scouted=[card])
    table.play(f"retrieve {card}")
    assert (table.discard, table.unprepared) == (["Run"] * retrieve, [card])
    table.arrange(hand=["Run"] * 3, unprepared=[card])
    table.play(f"prepare {card}")
    assert (table.discard, table.prepared) == (["Run"] * prepare, [card])


@pytest.mark.parametrize("card", EVENTS)
def test_no_event_is_played_for_no_effect(table, card):
    table.arrange(hand=[card], deck=[], area=[])
    assert table.moves == {"discard a card", "pass"}


def test_hide_delays_two_cards(table):
    table.arrange(hand=["Hide"], zombies=["1 Zombie", "2 Zombies", "4 Zombies"])
    table.play("play Hide", "delay 4 Zombies", "delay 2 Zombies")
    assert len(table.zombies) == 3 and table.moves == {"let 1 Zombie attack"}


def test_sprint_discards_two_cards_unless_the_leg_is_wounded(table):
    table.arrange(hand=["Sprint"], zombies=["1 Zombie"], wounds=["leg"])
    assert "play Sprint" not in table.moves
    table.arrange(hand=["Sprint"], zombies=["1 Zombie", "2 Zombies", "4 Zombies"])
    table.play("play Sprint", "discard 4 Zombies", "discard 2 Zombies")
    assert sorted(table.discard) == ["2 Zombies", "4 Zombies", "Sprint"] and table.moves == {"let 1 Zombie attack"}


def test_second_wind_draws_two_cards_zombies_included(table):
    table.arrange(hand=["Second Wind"], deck=["Dog", "2 Zombies", "Run"])
    table.play("play Second Wind")
    assert (table.hand, table.zombie_names, table.deck) == (["Dog"], ["2 Zombies"], ["Run"])


def test_an_extra_draw_never_reshuffles(table):
    table.arrange(hand=["Second Wind"], deck=["Dog"], discard=["Run"], wave=2)
    table.play("play Second Wind")
    assert (table.hand, table.wave, sorted(table.discard)) == (["Dog"], 2, ["Run", "Second Wind"])


def test_scavenge_takes_back_a_card_that_is_no_event_or_zombie(table):
    table.arrange(hand=["Scavenge"], discard=["Dog", "Car", "Run", "1 Zombie"])
    table.play("play Scavenge")
    assert table.moves == {"take Dog", "take Car"}
    table.play("take Dog")
    assert table.hand == ["Dog"] and "Dog" not in table.discard and "take Car" not in table.moves


def test_lookout_scouts_three_cards_of_either_deck(table):
    table.arrange(hand=["Lookout"], area=["Car", "VIP", "Lab"], joint_deck=["Cow"])
    table.play("play Lookout", "scout", "scout the joint deck", "scout")
    assert (sorted(table.scouted), table.joint_scouted, table.moves) == (["Car", "VIP"], ["Cow"], {"pass"})


def test_false_trail_removes_three_from_the_discard_pile(table):
    table.arrange(hand=["False Trail"], discard=["3 Zombies", "1 Zombie"], zombie_pile=[])
    table.play("play False Trail", *["remove 3 Zombies"] * 3)
    assert (table.zombie_pile, table.killed, table.moves) == (["3 Zombies"], 0, {"pass"})


def test_shove_discards_two_zombies_even_on_a_wounded_leg(table):
    table.arrange(hand=["Shove"], zombies=["3 Zombies"], wounds=["leg"])
    table.play("play Shove", "discard 3 Zombies")
    assert table.zombies[0]["discarded"] == 2 and table.moves == {"let 3 Zombies attack"}


def test_the_rescue_party_saves_two_and_a_refugee_is_worth_one(table):
    table.arrange(hand=["Rescue Party"], prepared=["Refugee", "Survivor", "Survivor"])
    table.play("play Rescue Party", "save Refugee", "save Survivor", "count as saved", "count as saved")
    assert (table.saved, table.prepared, table.moves) == (2, ["Survivor"], {"pass"})
    assert sorted(table.discard) == ["Refugee", "Rescue Party", "Survivor"]


def test_the_supply_drop_retrieves_the_top_card(table):
    table.arrange(hand=["Supply Drop"], area=["Car", "VIP"])
    table.play("play Supply Drop")
    assert (table.unprepared, table.area) == (["Car"], ["VIP"])


def test_the_abandoned_home_is_destroyed_to_retrieve_the_top_two(table):
    table.arrange(prepared=["Abandoned Home"], area=["Car", "Raid", "VIP"])
    table.play("use Abandoned Home")
    assert (table.unprepared, table.discard, table.area) == (["Car"], ["Raid"], ["VIP"])
    assert table.destroyed == ["Abandoned Home"]


def test_the_top_card_is_never_taken_from_the_joint_deck(table):
    table.arrange(hand=["Supply Drop"], prepared=["Abandoned Home"], scouted=["Car"], area=[], joint_deck=["Cow"])
    assert not {"play Supply Drop", "use Abandoned Home"} & table.moves


@pytest.mark.parametrize(("card", "finds"), [("Scientist", ["Cure", "Bandage"]), ("Mechanic", ["Car", "Horse"])])
def test_experts_search_the_area_deck_when_prepared(table, card, finds):
    table.arrange(hand=["Run"], unprepared=[card], area=["Food", "Cure", "Car", "Bandage", "Horse", "Dog"])
    table.play(f"prepare {card}", f"let {card} take effect")
    assert table.moves == {"pass", *(f"take {find}" for find in finds)}
    table.play(f"take {finds[0]}")
    assert (table.unprepared, len(table.area), table.moves) == ([finds[0]], 5, {"pass"})


def test_the_errand_boy_retrieves_when_prepared_and_scouts_when_spent(table):
    table.arrange(hand=["Run"], unprepared=["Errand Boy"], scouted=["VIP"], area=["Car", "Lab"])
    table.play("prepare Errand Boy", "retrieve VIP", "use Errand Boy")
    assert (table.unprepared, table.scouted, table.moves) == (["VIP"], ["Car"], {"pass"})
    assert "Errand Boy" in table.discard


def test_the_companion_holds_a_third_wound(table):
    table.arrange(prepared=["Trusted Companion"], zombies=["4 Zombies"])
    table.play("let 4 Zombies attack")
    assert table.moves == {"wound arm", "wound leg", "wound companion"}
    table.play("wound companion", "let 4 Zombies attack", "wound arm", "let 4 Zombies attack")
    assert table.wounds == ["arm", "leg", "companion"] and not table.state.is_terminal
    table.play("let 4 Zombies attack")
    assert table.ending == "died"


def test_the_companion_can_be_healed(table):
    table.arrange(prepared=["Trusted Companion", "Bandage"], wounds=["arm", "companion"])
    table.play("use Bandage", "heal companion")
    assert table.wounds == ["arm"]


def test_a_companion_who_leaves_play_takes_the_wound_along(table):
    table.arrange("long-cold-b", prepared=["Trusted Companion"], wounds=["arm", "companion"], chilled=True)
    table.play("endure the cold", "give up Trusted Companion")
    assert (table.wounds, table.destroyed) == (["arm"], ["Trusted Companion"])


@pytest.mark.parametrize(
    ("card", "answers", "down", "kills"),
    [("Hunter", [], 1, 1), ("Fire Axe", ["kill 4 Zombies"], 2, 2), ("Crossbow", [], 1, 0)],
)
def test_cards_that_fight_once_a_turn_for_a_card_from_the_hand(table, card, answers, down, kills):
    table.arrange(hand=["Run", "Run"], prepared=[card], zombies=["4 Zombies"])
    table.play(f"use {card}", *answers)
    assert (table.zombies[0]["down"], table.killed, table.prepared, table.discard) == (down, kills, [card], ["Run"])
    assert not uses(table, card) and "let 4 Zombies attack" in table.moves


@pytest.mark.parametrize(
    ("card", "verb", "amount", "place"),
    [
        ("Knife", "kill", 1, "discard"),
        ("Throwing Knives", "kill", 1, "discard"),
        ("Husky", "kill", 2, "discard"),
        ("Molotov", "kill", 4, "destroyed"),
        ("Pit Trap", "remove", 2, "discard"),
        ("Bolas", "discard", 2, "discard"),
    ],
)
def test_cards_that_are_given_up_to_fight(table, card, verb, amount, place):
    table.arrange(prepared=[card], zombies=["Great Feast"])
    table.play(f"use {card}", *[f"{verb} Great Feast"] * (amount - 1))
    assert table.zombies[0]["discarded" if verb == "discard" else "down"] == amount
    assert table.killed == (amount if verb == "kill" else 0)
    assert getattr(table, place) == [card] and table.moves == {"let Great Feast attack"}


@pytest.mark.parametrize(
    ("card", "healed", "place"),
    [("Nurse", 1, "discard"), ("Cow", 2, "destroyed"), ("Bandage", 1, "destroyed"), ("Canned Food", 1, "destroyed")],
)
def test_cards_that_are_given_up_to_heal(table, card, healed, place):
    table.arrange(prepared=[card], wounds=["arm", "leg"])
    table.play(f"use {card}", *["heal arm", "heal leg"][:healed])
    assert (len(table.wounds), getattr(table, place), table.moves) == (2 - healed, [card], {"pass"})
    assert table.medical_uses == (card == "Bandage")


@pytest.mark.parametrize(("card", "fled"), [("Horse", ["4 Zombies"]), ("Snowmobile", ["3 Zombies", "4 Zombies"])])
def test_vehicles_are_spent_to_discard_whole_cards(table, card, fled):
    table.arrange(prepared=[card], zombies=["1 Zombie", *fled], wounds=["leg"])
    table.play(f"use {card}", *(f"discard {zombie}" for zombie in fled))
    assert sorted(table.discard) == [*fled, card] and table.moves == {"let 1 Zombie attack"}


@pytest.mark.parametrize(("card", "place"), [("Goat", "discard"), ("Fence", "prepared")])
def test_the_goat_and_the_fence_delay_one_card(table, card, place):
    table.arrange(prepared=[card], zombies=["1 Zombie", "4 Zombies"])
    table.play(f"use {card}", "delay 4 Zombies")
    assert getattr(table, place) == [card] and table.moves == {"let 1 Zombie attack"}


def test_the_fence_holds_the_same_card_turn_after_turn(table):
    table.arrange(prepared=["Fence"], zombies=["4 Zombies"])
    table.play("use Fence", "pass", "use Fence")
    assert table.zombies[0]["delayed"] and "pass" in table.moves


def test_the_spear_either_drives_one_off_or_is_spent_to_kill_two(table):
    table.arrange(prepared=["Spear"], zombies=["3 Zombies"])
    table.play("use Spear (discard zombies)")
    assert (table.zombies[0]["discarded"], table.prepared, table.moves) == (1, ["Spear"], {"let 3 Zombies attack"})
    table.arrange(prepared=["Spear"], zombies=["3 Zombies"])
    table.play("use Spear (kill)", "kill 3 Zombies")
    assert (table.killed, table.discard, table.moves) == (2, ["Spear"], {"let 3 Zombies attack"})


@pytest.mark.parametrize(("gun", "answers"), [("Hunting Rifle", ["load Run", "pass"]), ("Nail Gun", [])])
def test_guns_are_prepared_by_loading_them(table, gun, answers):
    table.arrange(hand=["Run"] * 3, scouted=[gun], prepared=["Lockpicks"])
    table.play("use Lockpicks", f"prepare {gun}", *answers)
    assert (table.prepared, table.ammo, table.hand) == ([gun], {gun: ["Run"]}, ["Run", "Run"])


@pytest.mark.parametrize(("way", "zombie"), [("kill", "3 Zombies"), ("kill in a discard pile", "4 Zombies")])
def test_the_hunting_rifle_kills_two_once_a_turn(table, way, zombie):
    table.arrange(
        prepared=["Hunting Rifle"], ammo={"Hunting Rifle": ["Run"] * 2}, zombies=["3 Zombies"], discard=["4 Zombies"]
    )
    table.play(f"use Hunting Rifle ({way})", f"kill {zombie}")
    assert (table.killed, table.ammo, table.moves) == (2, {"Hunting Rifle": ["Run"]}, {"let 3 Zombies attack"})


def test_the_hunting_rifle_is_spent_to_discard_a_zombie(table):
    table.arrange(prepared=["Hunting Rifle"], zombies=["2 Zombies"])
    table.play("use Hunting Rifle (discard zombies)")
    assert (table.zombies[0]["discarded"], table.discard) == (1, ["Hunting Rifle"])


def test_the_nail_gun_kills_when_prepared_with_its_round_and_when_spent(table):
    table.arrange(hand=["Run"], unprepared=["Nail Gun"], zombies=["4 Zombies"])
    table.play("prepare Nail Gun", "kill 4 Zombies", "use Nail Gun (ammo)", "use Nail Gun (discard it)")
    assert (table.killed, sorted(table.discard)) == (3, ["Nail Gun", "Run"])


def test_sure_aim_adds_nothing_to_a_firearm_that_removes(table):
    table.arrange(hand=["Run"], prepared=["Sure Aim", "Crossbow"], zombies=["3 Zombies"])
    table.play("use Crossbow")
    assert (table.zombies[0]["down"], table.killed) == (1, 0) and "kill 3 Zombies" not in table.moves


def test_city_ruins_scout_three_when_prepared(table):
    table.arrange(hand=["Run"], unprepared=["City Ruins"], area=["Car", "VIP", "Lab", "Pub"])
    table.play("prepare City Ruins", "scout", "scout", "scout")
    assert (table.area, table.prepared, table.moves) == (["Pub"], ["City Ruins"], {"pass"})


def test_the_watchtower_kills_one_a_turn_in_the_discard_pile(table):
    table.arrange(prepared=["Watchtower"], discard=["1 Zombie"] * 2, zombies=["2 Zombies"])
    table.play("use Watchtower")
    assert (table.killed, table.discard, table.moves) == (1, ["1 Zombie"], {"let 2 Zombies attack"})


def test_the_workshop_prepares_one_card_a_turn_for_nothing(table):
    table.arrange(prepared=["Workshop"], unprepared=["Blockbuster", "Car", "Chainsaw", "Medkit"])
    table.play("use Workshop")
    assert table.moves == {"prepare Blockbuster", "prepare Car", "prepare Chainsaw"}
    table.play("prepare Car")
    assert sorted(table.prepared) == ["Car", "Workshop"] and table.moves == {"pass"}


def test_stealth_discards_one_card_a_turn_for_a_card_from_the_hand(table):
    table.arrange(hand=["Survivor"] * 2, prepared=["Stealth"], zombies=["1 Zombie", "4 Zombies"])
    table.play("use Stealth", "discard 4 Zombies")
    assert sorted(table.discard) == ["4 Zombies", "Survivor"] and table.prepared == ["Stealth"]
    assert not uses(table, "Stealth")


def test_mend_armor_brings_back_a_piece_of_armor_for_each_card_paid(table):
    table.arrange(hand=["Run"] * 3, prepared=["Mend Armor"], destroyed=["Helmet", "Leather Jacket", "Antidote"])
    table.play("use Mend Armor", "recover Helmet", "use Mend Armor")
    assert (table.destroyed, table.hand) == (["Antidote"], ["Run"]) and not uses(table, "Mend Armor")
    assert sorted(table.discard) == ["Helmet", "Leather Jacket", "Run", "Run"]


@pytest.mark.parametrize(
    ("skill", "card", "other"), [("Fighter", "Knife", "Throwing Knives"), ("Thrower", "Throwing Knives", "Knife")]
)
def test_a_skill_kills_one_more_when_a_card_of_its_type_is_used(table, skill, card, other):
    table.arrange(prepared=[skill, card, other], zombies=["4 Zombies"])
    table.play(f"use {other}", f"use {card}", "kill 4 Zombies")
    assert table.killed == 3 and table.moves == {"let 4 Zombies attack"}


def test_a_skill_kills_after_a_use_that_only_discards(table):
    table.arrange(prepared=["Fighter", "Crowbar"], zombies=["3 Zombies"])
    table.play("use Crowbar", "kill 3 Zombies")
    assert (table.zombies[0]["discarded"], table.killed) == (1, 1)


@pytest.mark.parametrize(("answer", "drawn"), [("let Canned Food take effect", 1), ("pass", 0)])
def test_canned_food_may_draw_a_card_when_prepared(table, answer, drawn):
    table.arrange(hand=["Run"], unprepared=["Canned Food"], deck=["Dog", "Raid"])
    table.play("prepare Canned Food", answer)
    assert (table.hand, table.deck) == (["Dog", "Raid"][:drawn], ["Dog", "Raid"][drawn:])
    assert table.prepared == ["Canned Food"] and table.turn == 1


@pytest.mark.parametrize("effect", ["draw", "take_top", "search"])
@pytest.mark.parametrize("players", [1, 2])
def test_every_reaction_may_be_declined(table, effect, players):
    card = {"type": "equipment", "retrieve": 0, "abilities": [{"when": "prepared", "effect": effect}]}
    position = {"unprepared": ["Gadget"], "zombies": ["1 Zombie"], "others": [{}] * (players - 1)}
    table.arrange(options={"pack": {"cards": {"Gadget": card}}}, **position)
    before = table.deck, table.area, table.zombie_names
    table.play("prepare Gadget")
    assert len(table.moves) == 2
    table.play("pass")
    assert (table.deck, table.area, table.zombie_names) == before and table.prepared == ["Gadget"]


def test_lockpicks_are_spent_to_retrieve_a_scouted_card(table):
    table.arrange(prepared=["Lockpicks"], scouted=["VIP", "Car"])
    table.play("use Lockpicks", "retrieve VIP")
    assert (table.unprepared, table.discard, table.moves) == (["VIP"], ["Lockpicks"], {"pass"})


@pytest.mark.parametrize(
    ("card", "place"), [("Warm Coat", "discard"), ("Helmet", "destroyed"), ("Riot Shield", "prepared")]
)
def test_armor_prevents_one_wound(table, card, place):
    table.arrange(prepared=[card], zombies=["2 Zombies"])
    table.play("let 2 Zombies attack", f"use {card}", "let 2 Zombies attack")
    assert (table.wounds, getattr(table, place), table.moves) == ([], [card], {"wound arm", "wound leg"})


def test_the_riot_shield_works_again_in_the_next_turn(table):
    table.arrange(prepared=["Riot Shield"], zombies=["1 Zombie"], deck=["1 Zombie", *FOUR])
    table.play("let 1 Zombie attack", "use Riot Shield", "pass", "let 1 Zombie attack", "use Riot Shield")
    assert (table.wounds, table.killed) == ([], 2)
