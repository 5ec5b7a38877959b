from moondeck import EventRecord


def gained(table, *moves):
    before = table.state.stats(0)
    table.play(*moves)
    after = table.state.stats(0)
    return {name: after[name] - before[name] for name in after if after[name] != before[name] and name != "goal_share"}


def test_a_use_counts_with_its_payment_and_its_kill(table):
    table.arrange(enemies=["Heretics"], prepared=["Trench Knife"], hand=["Fallback"])
    assert gained(table, "use Trench Knife") == {"cards_used": 1, "cards_paid": 1, "enemies_killed": 1}
    assert table.state.event_records(0)[-1] == EventRecord(
        "killed", {"card": "Heretics"}, "Killed: Heretics, back to the Dark Legion pile."
    )


def test_loading_a_weapon_is_no_use_of_it(table):
    table.arrange(prepared=["Marksman Rifle"], hand=["Fallback"])
    assert gained(table, "use Marksman Rifle (load)") == {}
    assert table.ammo == {"Marksman Rifle": ["Fallback"]}


def test_the_fatal_wound_counts(table):
    table.arrange(enemies=["Behemoth"], wounds=["arm", "leg"])
    assert gained(table, "let Behemoth attack") == {"attacks_suffered": 1, "wounds_taken": 1}
    assert table.ending == "died"


def test_the_share_of_the_goal_is_what_is_done_of_it(table):
    table.arrange("1-2", saved=3)  # its goal is 4 saved
    assert table.state.stats(0)["goal_share"] == 0.75
