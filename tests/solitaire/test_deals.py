import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import moondeck
from tests.fixtures.solitaire import DECK
from tests.play import mid_game

GAME = moondeck.load("solitaire", fleet="draw")


@given(st.permutations(DECK))
def test_a_deal_is_laid_out_in_the_stated_order(deal):
    whole = GAME.new_state(deal=deal).to_dict()
    laid = [card for column in whole["columns"] for card in (column["region"], *column["terrain"], *column["run"])]
    assert laid + whole["fleet"] == deal


@pytest.mark.parametrize("typed", [[f" {name.lower()}" for name in DECK], tuple(DECK), np.array(DECK), ", ".join(DECK)])
def test_a_deal_as_people_type_it(typed):
    assert GAME.new_state(deal=typed).to_dict() == GAME.new_state(deal=DECK).to_dict()


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (DECK[1:], "52 cards, not 51"),
        (["2S", *DECK[1:]], "repeats 2S and lacks AS"),
        (["1S", *DECK[1:]], "card 1 of the deal is '1S'"),
        (list(range(52)), "card 1 of the deal is 0"),
        (["Deal:", *DECK], "card 1 of the deal is 'Deal:'"),
        (7, "list of 52 card names"),
        (np.array(7), "list of 52 card names"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(deal, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.new_state(deal=deal)


def test_a_chosen_deal_has_no_seed_and_replays_from_the_deal():
    state = GAME.new_state(deal=DECK)
    state.apply("draw")
    assert state.seed is None and GAME.replay(None, state.history, deal=DECK).to_dict() == state.to_dict()
    with pytest.raises(ValueError, match="needs the game's seed"):
        GAME.replay(None, state.history)


def test_a_seed_deals_the_same_cards_in_both_modes():
    drawn, shown = GAME.new_state(9).to_dict(), moondeck.load("solitaire").new_state(9).to_dict()
    assert drawn["columns"] == shown["columns"] and sorted(drawn["fleet"]) == sorted(shown["fleet"])


def test_resampling_puts_each_unseen_card_in_each_hidden_place_equally_often():
    state = moondeck.load("solitaire").new_state(1)
    tops = [state.resample(0, seed).to_dict()["columns"][3]["terrain"][-1] for seed in range(2400)]
    assert np.unique(tops, return_counts=True)[1] == pytest.approx([200] * 12, rel=0.25)


def test_a_state_of_other_rules_is_refused():
    with pytest.raises(ValueError, match="fleet='draw', where this game has 'open'"):
        moondeck.load("solitaire").batch(1).set_state(0, mid_game(GAME))
