import gymnasium
import numpy as np
import pytest

import moondeck
from tests.solitaire.conftest import full_deal

# Each column is a suit from its five down to its ace, so the colonies can be built straight off.
EASY = " ".join(f"5{suit} 4{suit} 3{suit} 2{suit} A{suit}" for suit in "SCHD")
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def test_each_column_is_a_region_three_terrain_cards_and_a_scout(table):
    table.deal(EASY)
    assert [table.column(n) for n in (1, 4)] == ["[5S] ?? ?? ?? AS", "[5D] ?? ?? ?? AD"]
    whole = table.state.to_dict()
    assert whole["columns"][0] == {"region": "5S", "terrain": ["4S", "3S", "2S"], "run": ["AS"]}
    assert len(whole["fleet"]) == 32 and whole["discards"] == [] and not any(whole["colonies"].values())


def test_a_colony_starts_with_an_ace_and_rises_in_its_suit(table):
    table.arrange("KS", "KC", "KH", "KD", fleet="AS 2S 3S 2C")
    assert table.moves == {"AS to colony"}
    table.play("AS to colony")
    assert table.moves == {"2S to colony"}


def test_only_the_uncovered_card_of_a_column_goes_to_a_colony(table):
    table.arrange("3S 2H", "3D", "KH", "KD", built="2S 2D")
    assert table.moves == {"3D to colony"}


def test_a_card_goes_on_one_a_rank_higher_of_the_other_colour(table):
    table.arrange("8S", "KS", "KC", "KH", fleet="7H 7D 7C 6H 8H 9H")
    assert table.moves == {"7H to column 1", "7D to column 1"}


def test_nothing_goes_on_an_ace_or_on_a_covered_card(table):
    table.arrange("2S AH", "8S 7H", "9C", "9S", fleet="KS KC 7D")
    assert table.moves == {"AH to colony"}


def test_any_tail_of_a_run_moves_as_one(table):
    table.arrange("9S 8H 7C 6D", "9C", "8D", "10H", fleet="AS")
    assert table.moves == {
        "9S to column 4", "8H to column 2", "7C to column 3", "9C to column 4", "8D to column 2", "AS to colony",
    }  # fmt: skip
    table.play("8H to column 2")
    assert (table.column(1), table.column(2)) == ("9S", "9C 8H 7C 6D")


def test_terrain_turns_up_by_itself_once_nothing_covers_it(table):
    table.arrange("KD 2C 9H | 5S 4H", "6H", "5C", "KS", fleet="AS")
    table.play("4H to column 3")
    assert table.column(1) == "[KD] ?? ?? 5S"
    table.play("5S to column 2")
    assert table.column(1) == "[KD] ?? 9H"
    assert table.state.events(0)[-1] == "The terrain in column 1 turns up as 9H."


def test_a_region_stays_locked_under_the_last_terrain_card_even_in_sequence(table):
    table.arrange("8S | 7H", "9D", "8C", "KS", fleet="AS")
    assert "8S to column 2" not in table.moves
    table.play("7H to column 3")
    assert table.column(1) == "8S" and "becomes a Beacon" in table.state.events(0)[-1]


def test_a_beacon_can_be_moved_and_built_on(table):
    table.arrange("8S | AH", "9D", "KC", "KS", fleet="7D")
    table.play("AH to colony")
    assert table.moves == {"8S to column 2", "7D to column 1"}


def test_a_locked_ace_cannot_go_to_its_colony(table):
    table.arrange("AS | 9H", "KC", "KS", "KH", fleet="AD")
    assert table.moves == {"AD to colony"}


def test_an_empty_column_takes_a_king_with_its_run(table):
    table.arrange("", "2C | KS QH", "KD", "5C", fleet="KH 9S")
    assert table.moves == {"KS to column 1", "KH to column 1"}
    table.play("KS to column 1")
    assert (table.column(1), table.column(2)) == ("KS QH", "2C")


def test_with_any_an_empty_column_takes_all_but_a_whole_column(table):
    table.arrange("", "2C | 9S", "7D 6S", "4C", fleet="JH", empty_column="any")
    assert table.moves == {"9S to column 1", "6S to column 1", "JH to column 1"}


def test_cards_never_leave_a_colony_by_default(table):
    table.arrange("4H", "KS", "KC", "KH", built="3S", fleet="AD")
    assert table.moves == {"AD to colony"}


def test_with_colony_return_the_top_card_may_come_back(table):
    table.arrange("4H", "3D", "KC", "KH", built="3S", fleet="2H", colony_return=True)
    assert table.moves == {"3S to column 1"}
    table.play("3S to column 1")
    assert table.moves == {"3S to colony", "2H to column 1", "2S to column 2"}


def test_draw_turns_one_card_and_only_the_top_discard_plays(table):
    table.deal("2S 3S 4S 5S KS  2C 3C 4C 5C KC  2H 3H 4H 5H KH  2D 3D 4D 5D KD  AS AH 9C", fleet="draw")
    assert table.moves == {"draw"}
    table.play("draw", "draw")
    assert table.moves == {"draw", "back", "AH to colony"}
    table.play("AH to colony")
    assert table.moves == {"draw", "back", "AS to colony"}


def test_back_returns_the_top_discard_which_is_remembered(table):
    table.deal(EASY + " 9C 7H", fleet="draw")
    table.play("draw", "draw", "back")
    assert "Fleet, top first: 7H ?? ??" in table.state.text(0) and table.state.to_dict()["discards"] == ["9C"]
    table.play("back")
    assert "back" not in table.moves


def test_an_empty_fleet_recycles_in_the_same_order_without_limit(table):
    table.deal(EASY, fleet="draw")
    fleet = table.state.to_dict()["fleet"]
    for _ in range(3):
        table.play(*["draw"] * 31)
        assert "recycle" not in table.moves
        table.play("draw")
        assert "draw" not in table.moves and table.state.to_dict()["discards"] == fleet
        table.play("recycle")
        assert table.state.to_dict()["fleet"] == fleet


def test_four_complete_colonies_win(table):
    table.deal(EASY)
    *all_but_one, last = [f"{rank}{suit} to colony" for rank in RANKS for suit in "SCHD"]
    table.play(*all_but_one)
    assert table.ending == "running"
    table.play(last)
    assert (table.ending, table.state.returns()) == ("won", [1])


def test_a_win_on_the_last_allowed_step_is_a_win(table):
    table.arrange(fleet="KS", built="QS KC KH KD", max_steps=1)
    table.play("KS to colony")
    assert table.ending == "won" and not table.state.is_truncated


def test_no_legal_move_loses(table):
    table.arrange("2C | KS", "KC", "9H", "9D", fleet="AS 5H")
    table.play("AS to colony")
    assert (table.ending, table.state.returns()) == ("no_moves", [0])


def test_only_moves_back_and_forth_loses(table):
    table.arrange("2C | 9S 8H", "2D | 9C", "KH", "KD", fleet="AS 5H")
    table.play("AS to colony")
    assert table.ending == "dead_end"


def test_a_shift_that_uncovers_a_colonys_next_card_keeps_the_game_alive(table):
    table.arrange("2C | 9S 8H", "2D | 9C", "KH", "KD", fleet="8S 5H", built="7S")
    table.play("8S to colony", "8H to column 2", "9S to colony")
    assert table.column(1) == "2C"


def test_with_colony_return_a_useless_return_is_a_dead_end(table):
    table.arrange("QC | 4H", "KS", "KC", "KH", fleet="3S 9D", built="2S", colony_return=True)
    table.play("3S to colony")
    assert table.ending == "dead_end"


def test_with_draw_a_card_still_in_the_fleet_keeps_the_game_alive(table):
    table.arrange("2C | KS", "KC", "9H", "9D", fleet="5H AS 5D", mode="draw")
    table.play("draw", "draw", "AS to colony")
    assert table.ending == "dead_end"


STUCK = "AS AC AH AD KS  QS QC QH QD KC  2S 2C 2H 2D KH  3S 3C 3H 3D KD"


def test_a_deal_without_a_move_offers_only_pass_which_loses(table):
    table.deal(STUCK)
    assert table.moves == {"pass"}
    table.play("pass")
    assert (table.ending, table.state.returns()) == ("no_moves", [0])


def test_with_draw_such_a_deal_is_not_given_up_until_the_whole_fleet_is_seen(table):
    table.deal(STUCK, fleet="draw")
    table.play(*["draw"] * 31)
    assert table.ending == "running"
    table.play("draw")
    assert table.ending == "dead_end"


def test_shaped_reward_pays_for_terrain_turned_and_regions_cleared():
    env = gymnasium.make("moondeck/LunarSolitaire-v0", reward="shaped")
    env.reset(options={"deal": full_deal(EASY)})
    state = env.unwrapped.game_state
    rewards = []
    for name in (f"{rank}{suit} to colony" for suit in "SCHD" for rank in RANKS):
        rewards.append(env.step(next(a for a in state.legal_actions() if state.action_name(a) == name))[1])
    assert rewards == pytest.approx(([0.02] * 4 + [0] * 9) * 3 + [0.02] * 4 + [0] * 8 + [1])


def test_the_step_cap_depends_on_the_fleet():
    assert [moondeck.load("solitaire", fleet=fleet).options["max_steps"] for fleet in ("open", "draw")] == [500, 5000]


def test_the_most_moves_that_empty_columns_can_give_are_within_the_stated_limit(table):
    table.deal(EASY, empty_column="any", colony_return=True)
    table.play(*[f"{rank}{suit} to colony" for rank in RANKS[:5] for suit in "SCHD"])
    assert len(table.moves) == (32 + 4) * 4 + 4 <= table.game.max_legal_actions


def test_every_card_is_as_likely_in_every_place():
    batch = moondeck.load("solitaire", fleet="draw").batch(20_000, seed=1)
    deals = batch.vector.arrays.states["deal"]
    counts = np.array([np.bincount(deals[:, place], minlength=52) for place in range(52)])
    chi_square = ((counts - 20_000 / 52) ** 2 / (20_000 / 52)).sum()
    assert abs(chi_square - 51 * 52) < 4 * (2 * 51 * 52) ** 0.5
