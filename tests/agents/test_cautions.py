"""Notices and cautions in the solo games and Airstrike. Hidden Alien's are with its own tests."""

from moondeck_agents.apps.play.cautions import LOSES, cautions
from moondeck_agents.apps.play.wording import move_label
from tests.airstrike.table import LOSS
from tests.airstrike.table import Table as AirstrikeTable
from tests.long_cold.outcomes import wins
from tests.long_cold.table import Table as ColdTable
from tests.luna.table import Table as LunaTable
from tests.solitaire.conftest import Table as SolitaireTable


def asked(state):
    return {move_label(state, action): caution for action, caution in cautions(state).items() if caution}


def notices(state):
    return state.engine.spec.guide.notices(state._s, state._narrator, state.player)


def test_only_the_third_wound_is_confirmed_and_declining_its_prevention_too():
    table = LunaTable(jit=True)
    table.arrange(enemies=["Stalkers"], wounds=["arm"], prepared=["Stim Shot"])
    assert not asked(table.state) and not notices(table.state)
    table.arrange(enemies=["Stalkers"], wounds=["arm", "leg"], prepared=["Stim Shot"])
    assert list(asked(table.state)) == ["let Stalkers attack"]
    table.play("let Stalkers attack")
    assert asked(table.state) == {"Take the wound": "This wound kills you."}


def test_ending_the_last_wave_is_confirmed_unless_it_wins():
    table = LunaTable(jit=True)
    table.arrange("2-1", wave=20, deck=["Rations"], hand=["Civilian"])
    assert asked(table.state) == {"End turn": LOSES} and "last wave" in str(notices(table.state))
    table.play("pass")
    assert table.state.events(0)[-1].endswith("Wave 20 was the last, and the goal still lacked: 4 saved (now 0).")
    table.arrange("2-1", wave=20, deck=["Rations"], hand=["Civilian"], saved=4)
    assert not asked(table.state) and notices(table.state)["The goal is met: you win when this turn ends."] == "good"


def test_a_solitaire_move_into_a_dead_end_is_confirmed():
    table = SolitaireTable(jit=True)
    table.arrange("KS 2S | 2H", "KC 3S | 9C", "KH 4S | 9S", "KD 5S | 3H", fleet="AH AS")
    assert "AH to colony" in table.moves and not asked(table.state)
    table.arrange("KS 2S 3C | 3H", "KC 3S | 9C", "KH 4S | 9S", "KD 5S | 2H", fleet="AS")
    assert asked(table.state) == {"AS to colony": LOSES} and "AS to column 4" in table.moves


def test_between_missions_the_carry_over_is_that_of_the_mission_just_won():
    """In the rulebook, two cards are carried out of Airstrike A."""
    table = ColdTable(jit=True)
    table.arrange(options={"campaign": "airstrike"}, deck=[], prepared=["Car", "Survivor"])
    assert "The goal is met" in str(notices(table.state)) and wins(table)
    assert move_label(table.state, 0) == "Finish carrying" and "(up to 2)" in table.state._scene(0).prompt
    for shown in (table.state.text(0), next(each.tip for each in table.state._scene(0).pieces if "Goal" in each.tip)):
        assert shown.count("Carry over") == 1 and "Now: Carry over up to 2 non-event cards" in shown


def test_a_partner_who_passes_waits_and_the_last_ends_the_turn():
    table = ColdTable(jit=True)
    table.arrange(others=[{}])
    assert move_label(table.state, 0) == "Wait for the others"
    table.play("pass")
    assert move_label(table.state, 0) == "End turn"


def test_a_hero_at_the_last_health_is_named_and_the_fatal_wound_confirmed(monkeypatch):
    table = AirstrikeTable(monkeypatch)
    table.arrange({"Sally": "A3"}, wounds={"Sally": 1}, zombies=["A3"], hand=["Just a Scratch"])
    table.fight(*LOSS)
    while "play Just a Scratch" not in table.moves:
        table.play("pass")
    assert notices(table.state)["The next wound kills Sally."] == "bad"
    guide, state = table.game.engine.spec.guide, table.state
    assert guide.caution(state._s, state._narrator, 0) == "Unless it is prevented, this wound kills Sally."
