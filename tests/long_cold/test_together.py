"""Two and three players: taking turns, helping, giving, and the shared end."""

import pytest

SIX = ["Survivor", "Survivor", "Survivor", "Dog", "Guide", "Pub"]  # the goal of 1a, when prepared
GIFTS = [("airstrike-b", "progress", 20), ("long-cold-d", "killed", 60), ("5b", "medical_uses", 5)]


def idle(partners):
    return [{}] * partners


@pytest.mark.parametrize("players", [2, 3])
def test_players_take_one_action_each_round_the_table(table, players):
    table.arrange(hand=["Survivor"] * 2, others=[{"hand": ["Survivor"] * 2}] * (players - 1))
    for seat in [*range(players)] * 2:
        assert table.state.player == seat
        table.play("play Survivor")
    assert all(table[seat].unprepared == ["Survivor"] * 2 for seat in range(players))


def test_an_action_is_finished_before_the_next_player_moves(table):
    table.arrange(hand=["Run", "Raid"], prepared=["Machete"], zombies=["1 Zombie", "2 Zombies"], others=idle(1))
    for move in ("use Machete", "pay Raid", "kill 1 Zombie"):
        assert table.state.player == 0
        table.play(move)
    assert table.state.player == 1


@pytest.mark.parametrize("players", [2, 3])
def test_the_turn_ends_when_all_pass_in_a_row(table, players):
    table.arrange(hand=["Dog"], others=[*idle(players - 2), {"hand": ["Dog", "Raid"]}])
    table.play(*["pass"] * (players - 1), "play Dog", *["pass"] * (players - 1))
    assert (table.turn, table.hand) == (1, ["Dog"])
    table.play("pass")
    assert (table.turn, table.discard, table[players - 1].discard) == (2, ["Dog"], ["Raid"])
    assert [len(table[seat].hand) for seat in range(players)] == [5] * players


def test_declining_part_of_an_effect_is_no_pass(table):
    table.arrange(prepared=["Scout"], others=idle(1))
    table.play("use Scout", "pass", "pass")
    assert (table.turn, table.state.player) == (1, 0)


def test_a_player_under_attack_may_wait_for_help(table):
    table.arrange(zombies=["1 Zombie"], others=[{"prepared": ["Dog"]}])
    table.play("pass", "use Dog", "pass", "pass")
    assert (table.turn, table.wounds) == (2, [])


@pytest.mark.parametrize("players", [2, 3])
def test_waiting_ends_once_all_the_others_have_passed(table, players):
    table.arrange(zombies=["1 Zombie"], others=idle(players - 1))
    table.play(*["pass"] * players)
    assert (table.turn, table.state.player, table.moves) == (1, 0, {"let 1 Zombie attack"})


def test_two_players_under_attack_cannot_both_wait(table):
    table.arrange(zombies=["1 Zombie"], others=[{"zombies": ["2 Zombies"]}])
    table.play("pass")
    assert table.moves == {"let 2 Zombies attack"}


def test_a_partners_delayed_zombies_do_not_hold_up_the_turn(table):
    table.arrange(prepared=["Goat"], others=[{"zombies": ["4 Zombies"]}])
    table.play("use Goat", "pass", "pass")
    assert table.turn == 2 and table[1].zombie_names == ["4 Zombies"] and not table[1].zombies[0]["delayed"]


def test_nobody_takes_a_partners_attack(table):
    table.arrange(others=[{"zombies": ["1 Zombie"]}])
    assert table.moves == {"pass"}


def test_a_kill_counts_for_the_helper_and_the_card_returns_to_its_owners_pile(table):
    table.arrange(prepared=["Dog"], zombie_pile=[], others=[{"zombies": ["1 Zombie"], "zombie_pile": []}])
    table.play("use Dog")
    assert (table.killed, table.discard, table.zombie_pile) == (1, ["Dog"], [])
    assert (table[1].killed, table[1].zombies, table[1].zombie_pile) == (0, [], ["1 Zombie"])


def test_players_share_the_kills_on_one_card(table):
    table.arrange(prepared=["Dog"], others=[{"zombies": ["3 Zombies"]}, {"prepared": ["Knife"]}])
    table.play("use Dog", "let 3 Zombies attack", "wound leg", "use Knife")
    assert [table[seat].killed for seat in range(3)] == [1, 1, 1] and table[1].zombies == []
    assert [table[seat].wounds for seat in range(3)] == [[], ["leg"], []]


def test_a_discarded_card_goes_to_its_owners_discard_pile(table):
    table.arrange(hand=["Run"], others=[{"zombies": ["4 Zombies"], "wounds": ["leg"]}])
    table.play("play Run")
    assert (table.discard, table[1].discard) == (["Run"], ["4 Zombies"])


def test_running_for_a_partner_needs_ones_own_leg(table):
    table.arrange(hand=["Run"], wounds=["leg"], others=[{"zombies": ["4 Zombies"]}])
    assert "play Run" not in table.moves


def test_one_effect_goes_to_one_player(table):
    table.arrange(prepared=["Chainsaw"], zombies=["1 Zombie"], others=[{}, {"zombies": ["2 Zombies"]}])
    table.play("use Chainsaw")
    assert table.moves == {"for yourself", "for player 2"}
    table.play("for player 2", "kill 2 Zombies")
    assert (table.killed, table.zombie_names, table.state.player) == (2, ["1 Zombie"], 1)


def test_players_are_named_by_their_seat_whoever_chooses(table):
    table.arrange(zombies=["1 Zombie"], others=[{"prepared": ["Dog"]}, {"zombies": ["1 Zombie"]}])
    table.play("pass", "use Dog")
    assert table.moves == {"for player 0", "for player 2"}
    table.play("for player 0")
    assert (table.zombie_names, table[2].zombie_names) == ([], ["1 Zombie"])


@pytest.mark.parametrize(("card", "kills"), [("Guide", 0), ("Perimeter Trap", 1), ("Blockbuster", 1)])
def test_any_one_discard_pile_may_be_cleared(table, card, kills):
    table.arrange(prepared=[card], discard=["1 Zombie"], others=[{"discard": ["1 Zombie"], "zombie_pile": []}])
    table.play(f"use {card}", "for player 1")
    assert (table[1].discard, table[1].zombie_pile, table[1].killed) == ([], ["1 Zombie"], 0)
    assert table.killed == kills and "1 Zombie" in table.discard and table.state.player == 1


def test_a_partner_finishes_a_card_in_the_discard_pile(table):
    table.arrange(prepared=["Dog", "Crowbar"], zombies=["2 Zombies"], others=[{"prepared": ["Watchtower"]}])
    table.play("use Dog", "pass", "use Crowbar", "use Watchtower")
    assert "2 Zombies" not in table.discard and (table.killed, table[1].killed) == (1, 1)


def test_the_car_clears_one_players_zombies(table):
    table.arrange(prepared=["Car"], zombies=["1 Zombie"], others=[{"zombies": ["2 Zombies", "3 Zombies"]}])
    table.play("use Car", "for player 1", "kill 3 Zombies")
    assert (table.killed, table.zombie_names) == (3, ["1 Zombie"])
    assert (table[1].zombies, table[1].discard) == ([], ["2 Zombies"])


def test_crossfire_counts_the_helpers_persons(table):
    table.arrange(prepared=["Crossfire"], others=[{"prepared": ["Survivor"] * 3, "zombies": ["4 Zombies"]}])
    table.play("use Crossfire")
    assert (table.killed, table.state.player) == (1, 1)


def test_a_skill_may_help_a_partner_but_reacts_only_to_its_owner(table):
    table.arrange(
        prepared=["Weapon Skill"], unprepared=["Knife"], others=[{"unprepared": ["Machete"], "zombies": ["3 Zombies"]}]
    )
    table.play("prepare Knife", "kill 3 Zombies", "prepare Machete")
    assert (table.killed, table.state.player, table.moves) == (1, 0, {"use Knife", "pass"})


def test_a_cured_zombie_joins_its_owner_and_counts_for_the_curer(table):
    table.arrange(prepared=["Cure"], others=[{"zombies": ["1 Zombie"]}])
    table.play("use Cure")
    assert (table.prepared, table.cured, table[1].prepared, table[1].cured) == ([], 1, ["Cured Survivor"], 0)


def test_a_player_under_attack_may_heal_a_partner_who_is_not(table):
    table.arrange(prepared=["Medkit"], zombies=["1 Zombie"], wounds=["arm"], others=[{"wounds": ["leg"]}])
    table.play("use Medkit")
    assert (table.wounds, table[1].wounds, table.destroyed, table.medical_uses) == (["arm"], [], ["Medkit"], 1)


def test_a_partner_under_attack_cannot_be_healed(table):
    table.arrange(prepared=["Medkit", "Food", "Bandage"], others=[{"zombies": ["1 Zombie"], "wounds": ["leg"]}])
    assert table.moves == {"pass"}


def test_healing_is_not_split_between_players(table):
    table.arrange(prepared=["Medkit"], wounds=["arm"], others=[{"wounds": ["leg"]}])
    table.play("use Medkit", "for yourself")
    assert (table.wounds, table[1].wounds, table.state.player) == ([], ["leg"], 1)


def test_food_for_a_partner_goes_to_its_owners_area_deck(table):
    table.arrange(prepared=["Food"], area=["Car"], others=[{"wounds": ["leg"], "area": ["VIP"]}])
    table.play("use Food", "put on top")
    assert (table.area, table[1].area, table[1].wounds) == (["Food", "Car"], ["VIP"], [])


def test_the_pub_heals_any_character(table):
    table.arrange(hand=["Safe House"], prepared=["Pub", "Survivor"], others=[{"wounds": ["leg"]}])
    table.play("play Safe House", "count as saved", "heal leg")
    assert (table.saved, table[1].saved, table[1].wounds) == (1, 0, [])


def test_prevention_protects_only_its_owner(table):
    table.arrange(prepared=["Leather Jacket", "Antidote"], zombies=["1 Zombie"], others=[{"zombies": ["1 Zombie"]}])
    table.play("let 1 Zombie attack", "use Leather Jacket", "let 1 Zombie attack")
    assert (table.state.player, table.moves) == (1, {"wound arm", "wound leg"})


def test_other_effects_stay_with_their_owner(table):
    table.arrange(
        hand=["Safe House", "Raid"],
        prepared=["Lab", "Gasoline", "Magazine"],
        others=[{"prepared": ["Survivor", "Pistol"], "unprepared": ["Car"], "scouted": ["VIP"], "destroyed": ["Cure"]}],
    )
    assert table.moves == {"scout", "discard a card", "pass"}


@pytest.mark.parametrize(("mission", "count", "goal"), GIFTS)
@pytest.mark.parametrize(("spare", "short", "given"), [(2, 3, 2), (3, 1, 1)])
def test_what_is_beyond_the_goal_is_given_to_a_player_who_is_short(table, mission, count, goal, spare, short, given):
    table.arrange(mission, **{count: goal + spare}, others=[{count: goal - short}])
    table.play("give")
    assert (getattr(table, count), getattr(table[1], count)) == (goal + spare - given, goal - short + given)


@pytest.mark.parametrize(("mission", "count", "goal"), GIFTS)
@pytest.mark.parametrize(("spare", "short"), [(0, 3), (3, 0)])
def test_nothing_else_is_given(table, mission, count, goal, spare, short):
    table.arrange(mission, **{count: goal + spare}, others=[{count: goal - short}])
    assert "give" not in table.moves


@pytest.mark.parametrize(("mission", "count"), [("1b", "saved"), ("5c", "cured"), ("1a", "killed")])
def test_other_counts_cannot_be_given(table, mission, count):
    table.arrange(mission, **{count: 10}, others=idle(1))
    assert "give" not in table.moves


def test_the_hundred_kills_of_the_base_game_cannot_be_given(table):
    """Only the expansion's last mission allows it."""
    table.arrange("4d", killed=110, others=idle(1))
    assert "give" not in table.moves


def test_gifts_to_two_partners_win_the_mission(table):
    table.arrange("long-cold-d", killed=65, others=[{"killed": 58}, {"killed": 57}])
    table.play("give")
    assert table.moves == {"for player 1", "for player 2"}
    table.play("for player 2", "pass", "pass", "give", "pass", "pass", "pass")
    assert [table[seat].killed for seat in range(3)] == [60] * 3 and table.ending == "won"


@pytest.mark.parametrize("players", [1, 2, 3])
@pytest.mark.parametrize(
    ("mission", "cards"),
    [("1a", [1, 2, 3]), ("4c", [2, 3, 4]), ("5c", [3, 4, 5]), ("1b", [5, 5, 5]), ("3a", [1, 1, 1])],
)
def test_each_deck_starts_with_a_zombie_card_per_player_unless_the_mission_says(table, players, mission, cards):
    table.start(mission, players=players)
    for seat in range(players):
        assert table[seat].whole_deck.count("1 Zombie") == cards[players - 1]
        assert len(table[seat].zombie_pile) == 14 - cards[players - 1] and len(table[seat].all_cards) == 54


def test_each_player_has_a_wave_of_their_own(table):
    table.arrange(wave=1, others=[{"wave": 3, "deck": [], "discard": ["Run"] * 3}])
    table.play("pass", "pass")
    assert (table.wave, table[1].wave) == (1, 4) and table[1].whole_deck == ["1 Zombie"] * 4 + ["Run"] * 3


@pytest.mark.parametrize("players", [2, 3])
def test_all_win_when_all_meet_the_goal_at_the_end_of_a_turn(table, players):
    table.arrange(prepared=SIX, others=[{"prepared": SIX}] * (players - 1))
    table.play(*["pass"] * (players - 1))
    assert table.state.returns() == [0] * players
    table.play("pass")
    assert table.ending == "won" and table.state.returns() == [1] * players


def test_an_early_finisher_plays_on_and_must_still_meet_the_goal(table):
    behind = {"prepared": SIX[:5], "deck": ["Machete", "1 Zombie", "Run", "Run", "Run"]}
    table.arrange(prepared=SIX, others=[behind])
    table.play("pass", "pass", "use Dog", "play Machete", "pass", "prepare Machete", "pass", "pass")
    assert (len(table.prepared), len(table[1].prepared), table.turn) == (5, 6, 3) and not table.state.is_terminal


@pytest.mark.parametrize("players", [2, 3])
def test_one_death_loses_for_all(table, players):
    table.arrange(prepared=SIX, others=[*idle(players - 2), {"zombies": ["1 Zombie"], "wounds": ["arm", "leg"]}])
    table.play(*["pass"] * (players - 1), "let 1 Zombie attack")
    assert table.ending == "died" and table.state.returns() == [-1] * players


def test_one_player_who_runs_out_of_time_loses_for_all(table):
    table.arrange("5b", others=[{"wave": 6, "deck": []}])
    table.play("pass", "pass")
    assert table.ending == "out_of_time" and table.state.returns() == [-1, -1]
