import pytest

from tests.alien.table import CLEAN, INFECTED, RADIATION, about


@pytest.mark.parametrize("weapon", ["Rifle", "Pistol", "Flamethrower"])
def test_a_weapon_wounds_by_two_once_revealed_and_revealing_is_free(table, weapon):
    table.arrange(items={0: [weapon]})
    table.hit("attack player 1", f"reveal {weapon}", "attack player 2")
    assert table.each("health") == [4, 3, 2, 4, 4]


def test_the_rifle_never_misses_a_small_alien_but_may_miss_a_character(table):
    table.arrange(revealed={0: ["Rifle"]}, small={"Shelter": 2})
    table.miss("attack player 1")
    assert table.shares("attack small alien", of=lambda: table.small["Shelter"]) == {1: 1}


def test_the_flamethrower_clears_its_room_only_when_first_revealed(table):
    table.arrange(items={0: ["Flamethrower"]}, small={"Shelter": 3, "Comms": 1})
    table.play("reveal Flamethrower")
    assert table.small == {"Comms": 1}
    table.play("give Flamethrower", "choose player 1", "pass", "move to Comms")
    assert table[1].revealed_items == ["Flamethrower"] and not table.offered("reveal")


def test_an_explosive_kills_the_small_aliens_and_wounds_the_revealed_alien_by_two(table):
    table.arrange(
        round=3, items={0: ["Explosive"]}, small={"Shelter": 3, "Comms": 1}, unveiled=True, powers=["Carapace"]
    )
    table.play("use Explosive")
    assert table.small == {"Comms": 1} and table.each("health") == [4, 4, 4, 4, 1] and table[0].items == []


def test_an_explosive_spares_the_hidden_alien(table):
    table.arrange(items={0: ["Explosive"] * 2}, small={"Shelter": 1})
    table.play("use Explosive")
    assert table[4].health == 4 and "use Explosive" not in table.moves


def test_body_armor_holds_an_attack_to_one_wound_once_revealed(table):
    table.arrange(revealed={0: ["Pistol"], 1: ["Body Armor"]}, items={2: ["Body Armor"]})
    table.hit("attack player 1", "attack player 2")
    assert table.each("health") == [4, 3, 2, 4, 4]


def test_a_medkit_heals_by_two_up_to_full_health(table):
    table.arrange(items={0: ["Medkit"] * 2}, health={0: 3, 1: 1})
    table.play("use Medkit", "choose player 1", "use Medkit", "choose player 0")
    assert table.each("health")[:2] == [4, 3] and table[0].items == []


def test_a_blood_test_shows_the_team_card_of_another_in_the_room_to_the_tester(table):
    table.arrange(items={0: ["Blood Test"]}, rooms={1: "Comms"})
    table.play("use Blood Test")
    assert table.offered("choose player") == {"2", "3", "4"}
    table.play("choose player 4")
    assert table.witnesses("the Team card of player 4 is Alien") == [0] and table[0].items == []
    assert not table[4].revealed_alien


def test_the_scanner_is_kept_and_only_its_user_sees(table):
    table.arrange(items={0: ["Scanner"]}, exposure={0: [RADIATION], 1: [CLEAN, INFECTED]})
    table.play("use Scanner", "choose player 1", "use Scanner", "choose player 0")
    assert table.witnesses("card 2 of player 1 is Infected") == table.witnesses(RADIATION) == [0]
    assert table[0].revealed_items == ["Scanner"]


def test_an_antidote_discards_a_chosen_exposure_card_unseen(table):
    table.arrange(items={0: ["Antidote"]}, exposure={1: [RADIATION, CLEAN]})
    table.play("use Antidote", "discard Exposure card 1")
    assert table[1].exposure == [CLEAN] and table[0].items == [] and table.witnesses(RADIATION) == []


@pytest.mark.parametrize(("moves", "cards"), [([], 1), (["reveal Hazmat Suit"], 0)])
def test_a_hazmat_suit_makes_exploring_clean_once_revealed(table, moves, cards):
    table.arrange(items={0: ["Hazmat Suit"]}, room="Galley", face_down=["Nest"])
    table.play(*moves, "explore A")
    assert table.exposure[0] == cards and table.small == {"Nest": 1}


@pytest.mark.parametrize(
    ("item", "objective", "room"),
    [("Toolkit", "Restore the Lights", "Reactor"), ("Keycard", "Crack the Safe", "Armory")],
)
def test_work_shows_the_item_it_needs_and_keeps_it(table, item, objective, room):
    table.arrange(items={1: [item]}, objective=objective, room=room)
    assert "work" not in table.moves
    table.play("pass", "work")
    assert table[1].items == [item] and table.witnesses(f"Player 1 shows {item}") == [0, 1, 2, 3, 4]


def test_a_stimulant_gives_an_action_once(table):
    table.arrange(items={0: ["Stimulant"]})
    table.play("reveal Stimulant")
    assert table.actions == 3 and not table.offered("reveal")


def test_a_floodlight_turns_up_the_adjacent_rooms_safely(table):
    table.arrange(items={0: ["Floodlight"]}, room="Shuttle", face_down=["Reactor", "Galley", "Nest"])
    table.play("reveal Floodlight")
    assert table.face_down == ["Nest"] and table.small == {} and (table[0].room, table[0].exposure) == ("Shuttle", [])


def test_a_sample_jar_draws_a_plot_card_for_each_killing_blow(table):
    table.arrange(revealed={0: ["Sample Jar"]}, items={0: ["Flamethrower"]}, small={"Shelter": 3})
    table.hit("attack small alien")
    assert len(table[0].plots) == 1
    table.play("reveal Flamethrower")
    assert len(table[0].plots) == 2


@pytest.mark.parametrize("target", [1, 4])
def test_a_stun_baton_costs_a_human_or_the_revealed_alien_one_turn(table, target):
    table.arrange(items={0: ["Stun Baton"]}, unveiled=True)
    table.play("use Stun Baton", f"choose player {target}")
    table.end_round()
    assert table.count(f"the turn of player {target}") == 0 and table[0].items == []
    table.end_round()
    assert table.count(f"the turn of player {target}") == 1


@pytest.mark.parametrize(("cards", "ending"), [(["Evidence"], "good"), ([], "nobody")])
def test_the_evidence_is_what_the_good_humans_need_aboard(table, cards, ending):
    table.arrange(round=8, turn=4, ready=True, rooms={0: "Shuttle", 1: "Shuttle"}, revealed={1: cards})
    table.play(*["pass"] * 6)
    assert table.outcome[0] == ending


def test_the_flight_codes_make_their_holders_names_count_twice(table):
    table.arrange(round=8, turn=4, ready=True, room="Shuttle", dead=[2, 3], revealed={0: ["Flight Codes"]})
    table.pass_until("crew")
    names = [f"choose player {seat}" for seat in (0, 1, 1, 4, 1, 4)]
    assert table.shares(*names, of=lambda: tuple(table.crew)) == {(0, 1): about(1 / 2), (1, 4): about(1 / 2)}


def test_the_gene_sequencer_tests_any_other_human_once_even_in_the_pod(table):
    table.arrange(revealed={0: ["Gene Sequencer"]}, rooms={1: "Nest"}, held=3, dead=[2], unveiled=True)
    table.play("use Gene Sequencer")
    assert table.offered("choose player") == {"1", "3"}
    table.play("choose player 3")
    assert table.witnesses("the Team card of player 3 is Bad Human") == [0] and table[0].items == []
