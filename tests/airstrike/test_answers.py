"""Who is asked, answers to answers, the forced pass, and several hero players."""

import pytest

from moondeck.games.airstrike.rules.state import MAX_EVENTS, TaskKind
from tests.airstrike.table import FLARE, GROAN, JOSEPH, LOSS, PLANT, SHERIFF, WIN

PRAY, RECHECK = f"use {JOSEPH}'s ability to cancel the card", "play Loss of Faith to reroll the break check"
TEAM = {"Jake": "A3", "Becky": "B2", "Jenny": "E1", SHERIFF: "G1"}


def askings(table):
    """The questions of a round in which everyone does as little as they can."""
    table.brisk, asked = False, []
    table.zombie_turn()
    while table.turn == 12:
        asked.append((*table.asked, table.state._s.moment))
        table.play("pass" if "pass" in table.moves else table.state.legal_actions()[0])
    return asked


@pytest.mark.parametrize(
    ("holder", "cards"),
    [("hand", ["At Last", "Just a Scratch", "Faith", "Recovery"]), ("zombie_hand", ["Resilient", GROAN, "Trip!"])],
)
def test_a_side_that_holds_any_card_is_asked_the_same_whichever_it_is(table, holder, cards):
    rounds = []
    for hand in ([], *([card] for card in cards)):
        table.arrange({"Jake": "A3"}, zombies=["A3"], **{holder: hand})
        rounds.append(askings(table))
    empty_handed, first, *others = rounds
    assert all(other == first for other in others) and len(first) > len(empty_handed)
    assert TaskKind.WINDOW not in {question for question, *_ in empty_handed}


def test_both_sides_use_cards_in_a_fight_until_both_stop(table):
    table.brisk = False
    table.arrange({"Jake": "A3"}, zombies=["A3"], hand=["Faith", "Faith"], zombie_hand=[GROAN])
    table.fight(*LOSS)
    table.play("pass", "play Faith", "pass", "pass", dice=[3])
    assert table.state.player == 1 and f"play {GROAN}" in table.moves
    table.play(f"play {GROAN}", "pass", dice=[1, 1])
    assert table.state.player == 0 and "play Faith" in table.moves
    table.play("pass")
    assert table.count("loses the fight, 3 to 6")


@pytest.mark.parametrize(("prayer", "wounds"), [(2, 2), (3, 2), (2, 0), (3, 0)])
def test_father_joseph_answers_loss_of_faith_on_the_break_check_of_a_fire_axe(table, prayer, wounds):
    position = {"items": {"Jake": ["Fire Axe"]}, "zombie_hand": [GROAN, "Loss of Faith"], "wounds": {JOSEPH: wounds}}
    table.arrange({"Jake": "A3", JOSEPH: "K11"}, zombies=["A3"], **position)
    table.fight(*WIN)
    table.play(f"play {GROAN}", "use Fire Axe", RECHECK, PRAY, dice=[4, prayer])
    if prayer < 3 or wounds:
        table.play("go to K8" if wounds else "pass", dice=[1] * (prayer < 3))
    assert table.deaths == (wounds == 2) and table.count("Jake wins the fight, 5 to 1")
    assert table["Jake"].items == ["Fire Axe"] * (prayer == 3) and {GROAN, "Loss of Faith"} <= set(table.discards)


@pytest.mark.parametrize("prayer", [2, 3])
def test_father_josephs_own_fight_ends_if_he_dies_answering_for_his_fire_axe(table, prayer):
    position = {"items": {JOSEPH: ["Fire Axe"]}, "zombie_hand": [GROAN, "Loss of Faith"], "wounds": {JOSEPH: 2}}
    table.arrange({JOSEPH: "A3"}, zombies=["A3"] * 2, **position)
    table.fight(5, 5, 1)
    table.play(f"play {GROAN}", "use Fire Axe", RECHECK, PRAY, "go to K8", dice=[4, prayer])
    assert table.discards == ["Fire Axe", "Loss of Faith", GROAN] and table.zombies == ["A3"] * 2
    assert table.question == TaskKind.NEXT_HERO and table["Billy"].wounds == 0 and table.count("fights") == 1


def test_faith_takes_effect_when_its_loss_is_cancelled(table):
    table.arrange({"Jake": "A3"}, zombies=["A3"], hand=["Faith", "Jeb"], zombie_hand=["Loss of Faith"])
    table.fight(1, 2, 4)
    table.play("play Faith", "play Loss of Faith to cancel the card", "play Jeb to cancel the card", dice=[5])
    assert table.count("wins the fight, 5 to 4") and table.discards == ["Faith", "Jeb", "Loss of Faith"]


def test_a_surprise_attack_on_father_joseph_lapses_if_he_dies_answering_it(table):
    table.arrange({JOSEPH: "E1"}, wounds={JOSEPH: 2}, zombie_hand=[GROAN] * 3)
    table.zombie_turn(draws=["Surprise Attack"])
    table.play("pass", PRAY, "go to K8", dice=[1])
    assert table.discards == ["Surprise Attack"] and len(table.zombies) == 4 and table.side == "heroes"


def test_a_long_run_of_fights_is_broken_by_forced_passes_and_no_event_is_lost(table):
    table.brisk = False
    table.arrange({"Jake": "A3"}, zombies=["A3"] * 14, zombie_heroes={"Billy": "A3", "Sally": "A3"})
    table.fight(*WIN * 16)
    assert table.question == TaskKind.PAUSE and table.moves == {"pass"} and table.count("fights") < 16
    table.pass_until(TaskKind.NEXT_HERO)
    assert table.count("Jake fights") == table.count("Jake wins") == 16


def test_the_longest_strike_fits_in_the_record_after_the_longest_move_without_a_pause(table):
    """The last fights of a Hero turn and the next strike can be one move."""
    most = 0
    for foes in range(9, 15):
        heroes = {"Jake": "centre NW", "Becky": "centre N", "Jenny": "centre NE", SHERIFF: "centre SE"}
        table.brisk = False
        table.arrange(heroes, zombies=["centre SE"] * foes, zombie_heroes={"Billy": "centre SW"}, turn=8)
        for hero in ("Jake", "Becky"):
            table.act(hero)
            table.play("pass")
        table.act("Jenny")
        table.play("pass", "pass", dice=[4, *WIN * foes, 1, *[6] * (foes + 5)])
        while table.question == TaskKind.PAUSE:
            most = max(most, len(table.state._news(None)))
            table.play("pass")
        assert table.count("for the blast") == foes + 5 and table.count("A zombie at centre SE is killed") == foes
    assert MAX_EVENTS * 2 // 3 < most <= MAX_EVENTS


@pytest.mark.parametrize(("players", "seats"), [(1, [0, 0, 0, 0]), (2, [0, 0, 1, 1]), (4, [0, 1, 2, 3])])
def test_the_heroes_are_split_among_their_players_and_seat_0_picks_the_order(table, players, seats):
    for hero, seat in zip(TEAM, seats, strict=True):
        table.arrange(TEAM, hero_players=players)
        table.hero_turn()
        assert table.asked == (TaskKind.NEXT_HERO, 0)
        table.act(hero)
        assert table.asked == (TaskKind.MOVE_ACTION, seat)


@pytest.mark.parametrize(("players", "seat"), [(2, 1), (4, 2)])
def test_a_card_goes_to_the_searchers_player_and_all_hero_players_see_it(table, players, seat):
    table.arrange(TEAM, hero_players=players)
    table.act("Jenny")
    table.play("search", draws=["Faith"])
    assert table.hands == [["Faith"] * (each == seat) for each in range(players + 1)]
    assert ["Faith" in table.state.text(each) for each in range(players + 1)] == [True] * players + [False]


def test_any_hero_player_may_help_in_a_fight_but_only_its_own_player_uses_a_heros_items(table):
    table.arrange(TEAM, hero_players=4, zombies=["A3"], items={"Jake": ["Baseball Bat"]}, hand={2: ["Faith"]})
    table.fight(1, 2, 4)
    assert table.state.player == 0 and table.moves == {"pass", "use Baseball Bat"}
    table.play("pass")
    assert table.state.player == 2 and table.moves == {"pass", "play Faith"}
    table.play("play Faith", "pass", dice=[5])
    assert table.count("Jake wins the fight")


def test_father_josephs_player_is_asked_to_cancel(table):
    table.arrange({"Jake": "A3", "Becky": "D1", JOSEPH: "K11"}, hero_players=4, zombie_hand=["Trip!"])
    table.act()
    assert table.state.player == 4
    table.play("play Trip!")
    assert table.state.player == 2 and table.moves == {"pass", PRAY}


def test_a_heros_own_player_moves_it_out_of_the_ruins_and_places_its_replacement(table):
    table.arrange({"Jake": "G1", "Becky": "C2", "Jenny": "C1"}, hero_players=4, wounds={"Jenny": 1}, turn=7)
    table.zombie_turn([*PLANT, 1])
    for asked, move in [
        ((TaskKind.CHOOSE_BUILDING, 0), "choose the Bank"),
        ((TaskKind.ENTER, 2), "go to K5"),
        ((TaskKind.PUSH_OUT, 1), "go to C3"),
        ((TaskKind.PUSH_OUT, 4), "go to D1"),
    ]:
        assert table.asked == asked
        table.play(move)


@pytest.mark.parametrize("players", [2, 4])
def test_the_hero_players_win_and_lose_together(table, players):
    heroes, flares = {"Jake": "centre NW", "Becky": "centre S"}, ["centre NE", "centre SW", "centre SE"]
    table.arrange(heroes, hero_players=players, items={"Jake": [FLARE]}, flares=flares)
    table.act()
    table.play("place a flare")
    assert table.state.returns() == [1] * players + [-1]
    table.arrange({"Jake": "A3"}, hero_players=players, wounds={"Jake": 2}, zombies=["A3"], deaths=2)
    table.fight(*LOSS)
    assert table.state.returns() == [-1] * players + [1]
