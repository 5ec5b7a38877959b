def test_a_kill_counts_for_the_player_who_makes_it(table):
    table.arrange(prepared=["Chainsaw"], others=[{"zombies": ["3 Zombies"]}])
    table.play("use Chainsaw")
    while any(move.startswith("kill") for move in table.moves):
        table.play(next(move for move in table.moves if move.startswith("kill")))
    helper, helped = (table.state.stats(seat) for seat in (0, 1))
    assert (helper["zombies_killed"], helper["helps_given"], helper["cards_used"]) == (3, 1, 1)
    assert (helped["zombies_killed"], helped["helps_given"], helped["cards_used"]) == (0, 0, 0)


def test_a_card_that_goes_to_the_hand_counts_as_retrieved(table):
    table.arrange("airstrike-a", scouted=["Pistol"], hand=["Run", "Run"])
    table.play("retrieve Pistol")
    assert table.hand == ["Pistol"] and table.state.stats(0)["cards_retrieved"] == 1


def test_a_lost_attempt_stays_in_the_stats(table):
    table.arrange(options={"retries": 1}, zombies=["1 Zombie"], wounds=["arm", "leg"])
    table.play("let 1 Zombie attack")
    stats = table.state.stats(0)
    assert not table.state.is_terminal
    assert [stats[name] for name in ("turns", "deaths", "attempts_lost", "wounds_taken")] == [2, 1, 1, 1]
