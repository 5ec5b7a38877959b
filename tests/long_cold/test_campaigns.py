"""Campaigns: their missions, what passes from one to the next, retries, hardcore play and rewards."""

import pytest

from tests.long_cold.outcomes import DYING, SAFE, begin, expansion_cards, seats, win, wins, zombies_in

CHAPTERS = {name: [f"{name}-{letter}" for letter in "abcd"] for name in ("airstrike", "journey", "long-cold")}
EVERYONE = {"Adam", "Jennie", "Robert", "Ruth", "Chen", "Carrie", "Ingrid", "Tomas"}
STASH = ["Machete", "Rifle", "Scout", "Guide", "Food", "Medkit", "Gasoline", "Leather Jacket"]
DIE = "let 1 Zombie attack"


@pytest.mark.parametrize(
    ("campaign", "missions"),
    [
        *CHAPTERS.items(),
        ("all", [mission for chapter in CHAPTERS.values() for mission in chapter]),
        (["1a", "journey", "5d", "1a"], ["1a", *CHAPTERS["journey"], "5d", "1a"]),
    ],
)
def test_a_campaign_lists_its_missions(table, campaign, missions):
    table.start(campaign=campaign)
    assert (table.campaign, table.mission, table.joint_face_down) == (missions, missions[0], 4)


@pytest.mark.parametrize("players", [1, 3])
def test_a_campaign_is_one_game_that_pays_only_at_its_end(table, players):
    table.start(campaign="long-cold", players=players)
    for mission in CHAPTERS["long-cold"]:
        begin(table)
        assert table.mission == mission and not table.state.is_terminal and not any(table.state.returns())
        win(table)
        assert table.state._reward.tolist() == [float(mission == "long-cold-d")] * players
    assert table.ending == "won" and list(table.state.returns()) == [1] * players


def test_a_new_mission_starts_afresh(table):
    cards = {"prepared": ["Car"], "scouted": ["Lab"], "destroyed": ["Dog"], "discard": ["VIP", "4 Zombies"]}
    table.arrange(options={"campaign": "1b,3a"}, **cards, wounds=["leg"], saved=4, wave=3)
    assert wins(table)
    assert (table.character, table.wave, table.saved, table.wounds, table.turn) == ("Adam", 5, 0, [], 1)
    assert (table.unprepared, table.prepared, table.scouted, table.destroyed) == (["Machete"], [], [], [])
    assert (len(table.whole_deck), len(table.area), len(table.zombie_pile)) == (10, 30, 13)


def test_each_player_carries_over_up_to_the_number_and_nothing_is_drawn_in_its_place(table):
    ready = {"deck": [], "prepared": ["Car", "Survivor"]}
    table.arrange(options={"campaign": "airstrike"}, **ready, others=[ready])
    assert wins(table) and table.player == 0
    table.play("carry Survivor", "pass")
    assert table.player == 1
    table.play("pass")
    assert [sorted(seat.unprepared) for seat in seats(table)] == [["Machete", "Survivor"], ["Weapon Skill"]]
    assert table.whole_deck.count("Survivor") == 2


def test_a_card_is_carried_into_a_base_mission_and_no_further(table):
    table.arrange(options={"campaign": "airstrike-a,1b,1b"}, deck=[], prepared=["Car"])
    table.play("pass", "carry Car")
    assert "Car" in table.unprepared
    win(table)
    assert table.unprepared == ["Machete"] and "Car" in table.area


def test_the_stash_misses_one_mission_starts_the_next_in_the_deck_and_then_goes_home(table):
    pack = {"format": 1, "missions": {"journey-c": {"goal": {"saved": 1}}}}
    table.arrange(options={"campaign": "journey", "pack": pack}, stash=STASH, prepared=["Car"])
    table.play("leave")
    assert (table.mission, sorted(table.stash), table.unprepared, len(table.area)) == (
        "journey-b",
        sorted(STASH),
        [],
        23,
    )
    win(table)
    assert set(STASH) <= set(table.whole_deck) and len(table.whole_deck) == 9 + 8 + 4 and table.unprepared == []
    win(table)
    begin(table)
    assert (table.mission, table.unprepared, len(table.area), table.stash) == ("journey-d", ["Machete"], 30, [])


def test_a_failed_attempt_loses_what_it_stashed_and_keeps_what_was_stashed_before(table):
    table.arrange(options={"campaign": "journey", "retries": 1}, stash=STASH, **DYING)
    table.play(DIE)
    assert (table.mission, table.stash, len(table.area)) == ("journey-a", [], 30)
    table.rearrange(stash=STASH, prepared=["Car"])
    table.play("leave")
    fail(table)
    assert (table.mission, table.failures, sorted(table.stash)) == ("journey-b", 1, sorted(STASH))


def fail(table):
    """By doing nothing about the zombies."""
    failures = table.failures
    while table.moves and table.failures == failures:
        attacks = [move for move in table.moves if move.startswith(("let", "endure"))]
        table.play(min(attacks or table.moves & {"pass"} or table.moves))


def test_a_lost_mission_ends_the_campaign(table):
    table.start(campaign="1b,1b,1b")
    win(table)
    fail(table)
    assert (table.ending, table.missions_won) == ("died", 1) and table.state.returns()[0] <= 0


def test_retries_are_counted_for_each_mission(table):
    table.start(campaign="1b,3a", retries=2)
    for mission in ("1b", "3a"):
        for failures in (1, 2):
            fail(table)
            assert (table.mission, table.failures, table.turn, table.character) == (mission, failures, 1, "Adam")
            assert table.wounds == [] and not any(table.state.returns())
        if mission == "1b":
            win(table)
    fail(table)
    assert table.ending == "died"


def test_a_retry_has_the_same_carried_cards_and_special_zombie(table):
    table.start("long-cold-d", retries=1)
    before = table.unprepared, table.all_cards
    fail(table)
    assert (table.unprepared, table.all_cards) == before and table.wave == 5


def test_hardcore_replaces_a_dead_character_from_scratch_and_never_offers_it_again(table):
    options = {"campaign": "1b,1b", "hardcore": True, "retries": 2}
    table.arrange(options=options, hand=["Run"], scouted=["Car"], joint_row=["Cow"], **DYING)
    table.play("retrieve Cow", DIE)
    assert table.moves == {f"recruit {name}" for name in EVERYONE - {"Adam"}}
    table.play("recruit Ruth")
    assert (table.character, table.unprepared, table.trash) == ("Ruth", ["Pub"], [])
    assert expansion_cards(table, table.all_cards) == [] and "Car" in table.area
    fail(table)
    assert table.moves == {f"recruit {name}" for name in EVERYONE - {"Adam", "Ruth"}}
    table.play("recruit Chen")
    fail(table)
    assert table.ending == "died"


def test_hardcore_ends_when_no_character_is_left(table):
    table.start("1b", hardcore=True, retries=20)
    while table.moves:
        begin(table)
        fail(table)
    assert (table.ending, table.failures) == ("died", 7)


def test_hardcore_completes_the_turn_and_the_survivor_keeps_her_gains(table):
    other = {"hand": ["Run"], "scouted": ["Car"], "saved": 4}
    options = {"campaign": "1b,1b", "hardcore": True, "retries": 1}
    table.arrange(options=options, **DYING, saved=4, joint_row=["Cow"], others=[other])
    table.play(DIE, "retrieve Cow", "pass")
    assert table.missions_won == 0 and table.moves == {f"recruit {name}" for name in EVERYONE - {"Adam", "Jennie"}}
    table.play("recruit Tomas")
    begin(table)
    assert [seat.character for seat in seats(table)] == ["Tomas", "Jennie"] and "Cow" in table[1].area


def test_hardcore_may_cost_two_characters_in_one_turn(table):
    table.arrange("1b", {"hardcore": True, "retries": 1}, **DYING, others=[DYING])
    table.play(DIE, DIE, "recruit Ruth")
    assert table.moves == {f"recruit {name}" for name in EVERYONE - {"Adam", "Jennie", "Ruth"}}


def test_without_hardcore_a_death_ends_the_mission_at_once(table):
    table.arrange("1b", **DYING, others=[{"hand": ["Run"]}])
    table.play(DIE)
    assert table.ending == "died"


def test_hardcore_keeps_a_character_that_ran_out_of_time(table):
    table.arrange("5b", {"hardcore": True, "retries": 1}, wave=6, deck=[])
    table.play("pass")
    assert (table.character, table.failures, table.wave) == ("Adam", 1, 2)


def test_hardcore_gives_a_new_character_no_stash_that_it_never_gathered(table):
    table.arrange(options={"campaign": "journey", "hardcore": True, "retries": 1}, stash=STASH, prepared=["Car"])
    table.play("leave")
    fail(table)
    table.play("recruit Ruth")
    assert table.stash == []
    win(table)
    begin(table)
    assert table.mission == "journey-c" and len(table.whole_deck) - len(zombies_in(table, table.whole_deck)) == 9


def test_hardcore_keeps_other_characters_starting_cards_out_of_the_joint_deck(table):
    table.start("journey-a", "Adam", hardcore=True)
    reserved = {"Stealth", "Lockpicks", "Mend Armor", "Hunting Rifle", "Fighter", "Spear", "Thrower"}
    for seed in range(60):
        table.state = table.game.new_state(seed, mission="journey-a", character="Adam")
        while table.joint_face_down > 1:
            table.play("scout the joint deck" if "scout the joint deck" in table.moves else min(table.moves))
        assert not reserved & set(table.joint_scouted)


def test_the_shaped_reward_pays_for_each_mission_won_and_alike_for_all(table):
    table.start(campaign="1b,1b,1b", reward="shaped", players=2)
    for _ in range(2):
        table.rearrange(saved=4, others=[{"saved": 4}])
        assert wins(table)
        first, second = table.state._reward
        assert first == second > 0 and not any(table.state.returns())
        begin(table)
    table.rearrange(deck=SAFE, others=[{"deck": SAFE}])
    assert not wins(table) and table.state._reward[0] < first / 10


@pytest.mark.parametrize(("carried", "in_deck"), [(1, 2), (2, 1)])
def test_a_spare_copy_fills_the_place_of_a_starting_card_that_is_carried_over(table, carried, in_deck):
    """Robert lists two of the three Survivors."""
    table.arrange(options={"campaign": "long-cold-b,1a"}, character="Robert", prepared=["Survivor"] * 3, deck=SAFE[:2])
    win(table)
    table.play(*["carry Survivor"] * carried)
    begin(table)
    deck = [card for card in table.whole_deck if not zombies_in(table, [card])]
    assert (deck.count("Survivor"), len(deck), table.unprepared.count("Survivor")) == (in_deck, 7 + in_deck, carried)


def test_a_mission_played_alone_leaves_robert_his_listed_survivors_too(table):
    decks = []
    for seed in range(40):
        table.start("airstrike-c", "Robert", seed)
        if table.unprepared.count("Survivor") == 1:
            decks.append(table.whole_deck.count("Survivor"))
    assert set(decks) == {2}


def test_hardcore_alone_goes_on_while_characters_last(table):
    table.start(campaign="1b,1b", hardcore=True)
    for left in range(7, -1, -1):
        begin(table)
        assert f"Retries left: {left}." in table.state.text(0)
        fail(table)
        assert len(table.moves) == left or left == 1  # the last one is recruited unasked
    assert (table.ending, table.failures) == ("died", 7)


def test_hardcore_alone_does_not_repeat_a_mission_that_ran_out_of_time(table):
    table.arrange("5b", {"hardcore": True}, wave=6, deck=[])
    table.play("pass")
    assert table.ending == "out_of_time"
