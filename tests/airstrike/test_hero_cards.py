"""Events, townsfolk, and the items that are used outside a fight."""

import pytest

from moondeck.games.airstrike.rules.state import TaskKind
from tests.airstrike.table import DOUBLES, FLARE, GROAN, JOSEPH, LOSS, NEEDED, SHERIFF, TAKEN_OVER, TIE, WIN

LASTING = [(TAKEN_OVER, "Plant"), ("New Spawning Pit", "E1"), ("Lights Out", "Plant"), "Heavy Rain"]


def fight_holding(table, hand, dice, hero="Jake", **position):
    table.arrange({hero: "A3"}, hand=hand, **{"zombies": ["A3"]} | position)
    table.fight(*dice)


def test_keys_are_discarded_indoors_to_draw_two_and_cost_no_action(table):
    table.arrange({"Becky": "B2"}, items={"Becky": ["Keys"]})
    table.act()
    table.play("use Keys", draws=["Crowbar", "Faith"])
    assert table["Becky"].items == ["Crowbar"] and table.hand == ["Faith"] and table.discards == ["Keys"]
    assert "search" in table.moves


def test_keys_open_nothing_outdoors(table):
    table.arrange({"Becky": "B3"}, items={"Becky": ["Keys"]})
    table.act()
    assert table.question == TaskKind.MOVE_ACTION and "use Keys" not in table.moves


def test_a_first_aid_kit_fully_heals_a_hero_in_its_own_or_an_adjacent_space(table):
    team = {"Jake": "A3", "Becky": "B2", SHERIFF: "C3", "Jenny": "A3"}
    table.arrange(team, wounds={"Jake": 1, "Becky": 2, SHERIFF: 1}, items={"Jake": ["First Aid Kit"]})
    table.act()
    table.play("use First Aid Kit")
    assert table.moves == {"choose Jake", "choose Becky"}
    table.play("choose Becky")
    assert table["Becky"].wounds == 0 and table.discards == ["First Aid Kit"]


def test_recovery_heals_one_wound_of_any_hero(table):
    table.arrange({"Jake": "A3"}, wounds={"Becky": 2}, hand=["Recovery"])
    table.act()
    table.play("play Recovery")
    assert table["Becky"].wounds == 1 and table.discards == ["Recovery"]


def test_healing_is_for_between_fights_and_never_during_one(table):
    position = {"hand": ["Recovery", "Doc Brody", "Faith"], "items": {"Jake": ["First Aid Kit"]}}
    table.arrange({"Jake": "A3"}, wounds={"Jake": 1}, zombies=["A3"] * 2, **position)
    table.fight()
    table.play("pass", dice=LOSS)
    assert table.moves == {"pass", "play Faith"}
    table.play("pass")
    assert table.moves == {"pass", "play Recovery", "play Doc Brody", "use First Aid Kit"}
    assert table["Jake"].wounds == 2 and table.count("fights") == 1


@pytest.mark.parametrize(("hero", "discarded"), [("Jake", True), ("Becky", False)])
def test_doc_brody_heals_fully_and_returns_to_the_deck_if_used_on_becky(table, hero, discarded):
    table.arrange(wounds={hero: 2}, hand=["Doc Brody"])
    table.hero_turn()
    table.play("play Doc Brody")
    assert table[hero].wounds == 0 and table.discards == ["Doc Brody"] * discarded
    assert ("Doc Brody" in table.decks["heroes"]) != discarded


@pytest.mark.parametrize("foe", [{}, {"zombies": [], "zombie_heroes": {JOSEPH: "A3"}}], ids=["zombie", "Zombie Hero"])
def test_get_back_you_devils_kills_a_beaten_zombie(table, foe):
    fight_holding(table, ["Get Back You Devils"], WIN, **foe)
    table.play("play Get Back You Devils")
    assert table.zombies == [] and table.zombie_heroes == {}


@pytest.mark.parametrize("dice", [LOSS, TIE, DOUBLES])
def test_get_back_you_devils_needs_a_beaten_zombie_that_still_stands(table, dice):
    fight_holding(table, ["Get Back You Devils"], dice)
    assert table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize("card", ["Faith", "Jeb to add a die"])
def test_a_die_for_the_turn_serves_one_heros_fights_until_the_turn_ends(table, card):
    team = {"Jake": "A3", "Becky": "D1"}
    table.arrange(team, zombies=["A3", "A3", "D1"], hand=[card.split()[0], "Farmer Sty"])
    table.fight(1, 2, 4)
    table.play(f"play {card}", dice=[5])
    assert table.fight_dice == ([5, 2, 1], [4])
    table.play("pass", dice=[6, 2, 3, 1])
    assert table.fight_dice == ([6, 3, 2], [1])
    table.play("pass")
    table.act("Becky")
    table.play("pass", dice=WIN)
    assert table.fight_dice == ([5, 2], [1])
    table.end_turn()
    while table.count("Jake fights") == 2:
        table.play("pass")
    assert len(table.fight_dice[0]) == 2


def test_one_faith_stays_with_a_holy_hero_for_good(table):
    fight_holding(table, ["Faith"] * 3, WIN, JOSEPH)
    table.play("play Faith", "play Faith", dice=[1, 3])
    assert table.fight_dice == ([5, 3, 2, 1], [1]) and table.discards == ["Faith"]
    table.end_turn()
    assert table.count("fights") == 2 and len(table.fight_dice[0]) == 3


def test_a_lasting_faith_is_discarded_at_its_heros_death(table):
    fight_holding(table, ["Faith"], LOSS, JOSEPH, wounds={JOSEPH: 2})
    table.play("play Faith", dice=[1])
    assert table.deaths == 1 and table.discards == ["Faith"]


@pytest.mark.parametrize("lasting", LASTING, ids=str)
@pytest.mark.parametrize(
    "card", ["At Last", "Principal Gomez to cancel a lasting card", "Jeb to cancel a lasting card"]
)
def test_cancelling_a_lasting_card_removes_its_markers(table, card, lasting):
    table.arrange({"Jake": "B3"}, in_play=[lasting], hand=[card.split(" to ")[0]])
    table.hero_turn()
    table.play(f"play {card}")
    table.act(roll=2)
    assert table.in_play == [] and len(table.discards) == 2
    assert "A1" in table.reach and "E1" not in table.pits


def test_at_last_cancels_one_chosen_card_and_only_at_the_start_of_the_hero_turn(table):
    table.arrange(in_play=LASTING, hand=["At Last"] * 2 + ["Jeb"])
    table.hero_turn()
    table.play("play At Last", "cancel Lights Out (Plant)")
    assert len(table.in_play) == 3 and "Lights Out (Plant)" not in table.in_play
    table.act()
    assert table.offered("play") == {"Jeb to cancel a lasting card"}


def test_just_a_scratch_prevents_a_wound_even_a_fatal_one(table):
    fight_holding(table, ["Just a Scratch"], LOSS, wounds={"Jake": 2})
    table.play("play Just a Scratch")
    assert table["Jake"].wounds == 2 and table.deaths == 0 and table.discards == ["Just a Scratch"]


@pytest.mark.parametrize("hero", ["Johnny", "Billy", "Sally", "Jenny", SHERIFF, JOSEPH, "Becky", "Jake"])
def test_mr_hyde_cancels_a_students_fight_and_deputy_taylor_the_sheriffs_or_jakes(table, hero):
    fight_holding(table, ["Mr. Hyde", "Deputy Taylor"], LOSS, hero)
    assert ("play Mr. Hyde to cancel the fight" in table.moves) == (hero in ("Johnny", "Billy", "Sally", "Jenny"))
    assert ("play Deputy Taylor to cancel the fight" in table.moves) == (hero in (SHERIFF, "Jake"))


@pytest.mark.parametrize("dice", [LOSS, DOUBLES])
@pytest.mark.parametrize(("hero", "card"), [("Billy", "Mr. Hyde"), ("Jake", "Deputy Taylor")])
def test_a_cancelled_fight_has_no_winner(table, hero, card, dice):
    fight_holding(table, [card, "Get Back You Devils"], dice, hero)
    table.play(f"play {card} to cancel the fight")
    assert table[hero].wounds == 0 and table.zombies == ["A3"] and table.question == TaskKind.NEXT_HERO


@pytest.mark.parametrize("card", ["Mr. Hyde", "Farmer Sty"])
@pytest.mark.parametrize(
    ("change", "die", "dice"),
    [
        ("raise", "hero's 5", ([6, 6], [6])),
        ("raise", "hero's 6", ([7, 5], [6])),
        ("lower", "hero's 6", ([5, 5], [6])),
        ("lower", "zombie's 6", ([6, 5], [5])),
    ],
)
def test_one_is_added_to_or_taken_from_any_fight_die(table, card, change, die, dice):
    fight_holding(table, [card, "Faith"], (6, 5, 6))
    table.play(f"play {card} to {change} a die", f"choose the {die}")
    assert table.fight_dice == dice


def test_a_changed_die_can_make_doubles(table):
    fight_holding(table, ["Mr. Hyde"], (5, 4, 1))
    table.play("play Mr. Hyde to raise a die", "choose the hero's 4")
    assert table.zombies == []


def test_farmer_sty_holds_one_zombie_even_a_hungry_one_for_one_turn(table):
    table.arrange({"Jake": "K11"}, zombies=["K12", "D1"], hand=["Farmer Sty"], zombie_hand=["Shamble"])
    table.zombie_turn()
    table.play("play Farmer Sty to hold a zombie", "choose a zombie at K12")
    assert table.moves == {"pass", "choose a zombie at D1", "play Shamble"}
    table.end_turn()
    assert "K12" in table.zombies and not table.count("fights")
    table.end_turn()
    table.pass_until(TaskKind.MOVE_HORDE)
    assert "K12" not in table.zombies


def test_farmer_sty_holds_only_one_of_two_in_a_space(table):
    table.arrange({"Jake": "A3"}, zombies=["B3", "B3"], hand=["Farmer Sty"])
    table.zombie_turn()
    table.play("play Farmer Sty to hold a zombie", dice=WIN)
    assert table.zombies.count("B3") == table.zombies.count("A3") == 1


@pytest.mark.parametrize("card", ["Principal Gomez", "Jeb"])
def test_a_fight_card_is_cancelled_before_it_causes_a_roll(table, card):
    fight_holding(table, [card, "Faith"], WIN, zombie_hand=[GROAN])
    table.play(f"play {GROAN}", f"play {card} to cancel the card")
    assert table.fight_dice == ([5, 2], [1]) and table.discards == [card, GROAN]


@pytest.mark.parametrize("card", ["Principal Gomez", "Jeb"])
def test_a_card_that_has_caused_a_roll_cannot_be_cancelled(table, card):
    fight_holding(table, [card], WIN, zombie_hand=[GROAN])
    table.play(f"play {GROAN}", "pass", dice=[6, 6])
    assert table.fight_dice == ([5, 2], [6, 6, 1]) and f"play {card} to cancel the card" not in table.moves


@pytest.mark.parametrize("drawn", [TAKEN_OVER, "A Town Overrun", "Heavy Rain", "Oh the Horror!", "Surprise Attack"])
def test_a_card_is_cancelled_as_it_is_drawn(table, drawn):
    table.arrange({"Jake": "B2"}, hand=["Jeb"], zombie_hand=[GROAN] * 3)
    table.zombie_turn(draws=[drawn])
    table.play("pass", "play Jeb to cancel the card")
    assert table.discards == sorted([drawn, "Jeb"]) and table.in_play == [] and table.zombie_hand == [GROAN] * 3
    assert len(table.zombies) == 4


def test_principal_gomez_forces_a_reroll_of_the_zombie_dice_that_the_heroes_pick(table):
    fight_holding(table, ["Principal Gomez", "Faith"], WIN, zombie_hand=[GROAN])
    table.play(f"play {GROAN}", "pass", "play Principal Gomez to force a reroll", dice=[6, 3])
    table.play("choose the zombie's 6", "pass", dice=[2])
    assert table.fight_dice == ([5, 2], [3, 2, 1])


@pytest.mark.parametrize(("cards", "stop"), [(["Ammo"], ["pass"]), (["Ammo", "Ammo", "Faith"], [])])
def test_deputy_taylor_shuffles_up_to_three_discards_back(table, cards, stop):
    table.arrange(hand=["Deputy Taylor"], discards=["Ammo", "Ammo", "Faith", "Torch"])
    table.hero_turn()
    before = table.decks["heroes"]
    table.play("play Deputy Taylor to shuffle discards back")
    assert table.offered("shuffle back") == {"Ammo", "Faith", "Torch"}
    table.play(*(f"shuffle back {card}" for card in cards), *stop)
    assert sorted(table.decks["heroes"]) == sorted(before + cards)
    assert "Deputy Taylor" in table.discards and table.question == TaskKind.NEXT_HERO


def find_what_is_needed(table, **position):
    table.arrange({"Becky": "B2"}, **position)
    table.act()
    table.play("search", draws=[NEEDED])


def test_just_what_i_needed_takes_any_discard_but_its_like_or_fetches_a_flare(table):
    find_what_is_needed(table, discards=["Chainsaw", "Faith", NEEDED])
    assert table.moves == {"take Chainsaw", "take Faith", "fetch a flare from the deck"}
    table.play("take Faith")
    assert table.hand == ["Faith"] and table.discards == ["Chainsaw", NEEDED, NEEDED]


@pytest.mark.parametrize(
    ("move", "draws", "item"), [("draw a card", ["Ammo"], "Ammo"), ("fetch a flare from the deck", [], FLARE)]
)
def test_just_what_i_needed_draws_a_card_if_there_is_no_discard(table, move, draws, item):
    find_what_is_needed(table)
    assert table.moves == {"draw a card", "fetch a flare from the deck"}
    table.play(move, draws=draws)
    assert table["Becky"].items == [item] and table.discards == [NEEDED]


def test_what_was_needed_counts_toward_the_limit(table):
    find_what_is_needed(table, items={"Becky": ["Revolver", "Crowbar"]}, discards=["Chainsaw"])
    table.play("take Chainsaw")
    assert table.offered("discard") == {"Revolver", "Crowbar", "Chainsaw"}
