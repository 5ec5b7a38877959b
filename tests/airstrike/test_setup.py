from collections import Counter

import pytest

import moondeck
from moondeck.games.airstrike.content.grid import SPACE_NAMES
from moondeck.games.airstrike.rules.state import TaskKind
from moondeck.games.airstrike.text.names import names
from tests.airstrike.table import GROAN, HATE, JOSEPH, NEEDED, SHERIFF, TAKEN_OVER, about, shared_game

STARTS = {
    SHERIFF: "Police Station",
    JOSEPH: "Church",
    "Johnny": "Gym",
    "Becky": "Hospital",
    "Billy": "High School",
    "Sally": "High School",
    "Jake": "Road Out of Town",
    "Jenny": "Farmhouse",
}
BOARDS = ["Main Street", "Highway", "Churchyard", "Airfield", "Farm", "School"]
HERO_DECK = {
    4: [NEEDED],
    3: ["Revolver", "Get Back You Devils", "Faith", "At Last"],
    2: ["Pump Shotgun", "Baseball Bat", "Ammo", "Keys", "First Aid Kit", "Recovery", "Just a Scratch"],
    1: [
        *("Signal Flare", "Meat Cleaver", "Pitchfork", "Fire Axe", "Chainsaw", "Welding Torch", "Crowbar", "Torch"),
        *("Mr. Hyde", "Doc Brody", "Farmer Sty", "Principal Gomez", "Deputy Taylor", "Jeb"),
    ],
}
ZOMBIE_DECK = {
    6: ["Shamble"],
    5: [GROAN, HATE],
    3: [TAKEN_OVER],
    2: [
        *("New Spawning Pit", "Oh the Horror!", "Surprise Attack", "Lights Out", "Relentless Advance"),
        *("There's Too Many!", "Resilient", "Loss of Faith"),
    ],
    1: ["Braaains!", "Heavy Rain", "A Town Overrun", "Cornered", "Trip!"],
}


def set_up(table, seed=0, **options):
    """Until the first Zombie turn would begin. Seats make their last legal move."""
    table.start(seed, **options)
    assert table.turn == 0, "this set-up asked nothing"
    s = table.state._s
    s.tasks[0].kind = TaskKind.PAUSE
    table.brisk = False
    while table.question != TaskKind.PAUSE or s.depth:
        table.play(table.state.legal_actions()[-1])


def place_of(table, hero):
    place = table.state._s.place_at[SPACE_NAMES.index(table[hero].space)]
    return names("places")[place] if place < len(names("places")) else None


@pytest.mark.parametrize(("side", "deck"), [("heroes", HERO_DECK), ("zombies", ZOMBIE_DECK)])
def test_the_published_cards_are_in_the_decks(table, side, deck):
    table.arrange()
    copies, expected = Counter(table.decks[side]), {name: n for n, cards in deck.items() for name in cards}
    assert {name: copies[name] for name in expected} == expected
    assert sum(expected.values()) - expected.get(NEEDED, 0) == 40


def test_four_heroes_of_eight_four_boards_of_six_and_the_counters_are_drawn_evenly():
    trials, heroes, boards, first_numbers = 120, Counter(), Counter(), Counter()
    for seed in range(trials):
        state = shared_game().new_state(seed)
        dealt = state.to_dict()
        assert len(dealt["heroes"]) == len(set(dealt["boards"])) == 4
        heroes.update(list(dealt["heroes"]))
        boards.update(dealt["boards"])
        first_numbers[state._s.counter_number[0]] += 1
    for drawn, kinds, chance in ((heroes, STARTS, 4 / 8), (boards, BOARDS, 4 / 6), (first_numbers, range(1, 7), 1 / 6)):
        assert {kind: times / trials for kind, times in drawn.items()} == dict.fromkeys(kinds, about(chance, trials))


@pytest.mark.parametrize(
    ("heroes", "boards"),
    [
        (f"{SHERIFF},{JOSEPH},Becky,Jake", "Churchyard,Airfield,Highway,Farm"),
        ("Johnny,Billy,Sally,Jenny", "Main Street,School,Farm,Airfield"),
    ],
)
def test_heroes_start_in_their_own_places_and_only_the_sheriff_has_a_card(table, heroes, boards):
    set_up(table, heroes=heroes, boards=boards)
    assert table.boards == boards.split(",") and list(table.heroes) == heroes.split(",")
    for hero in table.heroes:
        assert place_of(table, hero) == STARTS[hero] and table[hero].wounds == 0
        assert table[hero].items == ["Revolver"] * (hero == SHERIFF)
    assert table.hands == [[], []] and table.discards == []


def test_a_hero_whose_place_is_absent_starts_in_the_middle_with_a_free_card(table):
    table.draws += ["Crowbar", "Faith"]
    set_up(table, heroes=f"{SHERIFF},Jenny,Becky,Jake", boards="Main Street,Highway,Airfield,School")
    assert table[SHERIFF].space == table["Jenny"].space == "centre middle"
    assert table[SHERIFF].items == ["Revolver", "Crowbar"] and table.hand == ["Faith"]


def test_six_counters_go_to_different_buildings_without_heroes(table):
    for seed in range(12):
        set_up(table, seed, heroes=f"{SHERIFF},{JOSEPH},Becky,Jenny", boards="Churchyard,Airfield,Highway,Farm")
        assert sorted(table.counters.values()) == [1, 2, 3, 4, 5, 6]
        assert not set(table.counters) & {"Police Station", "Church", "Hospital", "Farmhouse"}


def test_a_named_team_that_leaves_five_empty_buildings_shares_one_with_the_sixth_counter(table):
    set_up(table, heroes=f"{SHERIFF},{JOSEPH},Johnny,Jenny", boards="Churchyard,Farm,School,Highway")
    assert len(table.counters) == 6 and set(table.counters) > {"Barn", "High School", "Bank", "Junkyard", "Gas Station"}


@pytest.mark.parametrize(
    ("seeds", "options"),
    [
        ([19, 54, 79], {}),
        (range(12), {"boards": "Churchyard,Farm,School,Highway", "heroes": f"{SHERIFF},{JOSEPH},Johnny"}),
    ],
)
def test_heroes_that_are_drawn_always_leave_six_empty_buildings_for_the_counters(table, seeds, options):
    for seed in seeds:
        set_up(table, seed, **options)
        assert len(table.counters) == 6 and not set(table.counters) & {STARTS[name] for name in table.heroes}


def test_two_dice_of_zombies_start_spread_evenly_over_the_four_pits(table):
    totals = []
    for seed in range(40):
        set_up(table, seed, heroes="Becky", boards="Airfield")
        at_pits = [table.zombies.count(pit) for pit in table.pits]
        assert len(at_pits) == 4 and max(at_pits) - min(at_pits) <= 1 and 2 <= sum(at_pits) == len(table.zombies) <= 12
        totals.append(sum(at_pits))
    assert sum(totals) / len(totals) == pytest.approx(7, abs=1.2)


def test_the_zombies_go_first_on_turn_fourteen(table):
    table.start()
    table.pass_until(TaskKind.MOVE_HORDE)
    assert (table.turn, table.side) == (14, "zombies") and table.count("Turn ") == 1


@pytest.mark.parametrize(
    ("players", "agents"),
    [(1, ["heroes"]), (2, ["heroes_0", "heroes_1"]), (4, ["heroes_0", "heroes_1", "heroes_2", "heroes_3"])],
)
def test_the_agents_are_the_heroes_and_the_zombies(players, agents):
    game = shared_game(hero_players=players, airstrikes=7)
    assert game.engine.options.agent_names() == [*agents, "zombies"]
    assert [game.role_names[role] for role in game.new_state(0).roles()] == ["heroes"] * players + ["zombies"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"heroes": ["Jonny"]}, ["hero", "'Jonny'", "Johnny"]),
        ({"heroes": "Nobody At All"}, ["hero", "'Nobody At All'", *STARTS]),
        ({"heroes": ["Jake", "Jake"]}, ["'heroes'", "'Jake' twice"]),
        ({"heroes": list(STARTS)[:5]}, ["'heroes'", "up to 4", *STARTS]),
        ({"heroes": 3}, ["'heroes'", *STARTS]),
        ({"boards": ["Moon"]}, ["board", "'Moon'", *BOARDS]),
        ({"boards": "Farm,Farm"}, ["'boards'", "'Farm' twice"]),
        ({"boards": BOARDS}, ["'boards'", "up to 4", *BOARDS]),
        *(({"hero_players": players}, ["'hero_players'", "1, 2, 4"]) for players in (0, 3, 5, True, 2.5, "two")),
        *(({"airstrikes": strikes}, ["'airstrikes'", "0", "14"]) for strikes in (-1, 15)),
        *(({"airstrikes": strikes}, ["'airstrikes'"]) for strikes in (1.5, "many", None)),
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_name_with_the_valid_choices(options, words):
    with pytest.raises(ValueError) as refusal:
        moondeck.load("airstrike", jit=False, **options)
    assert [word for word in words if word not in str(refusal.value)] == [], refusal.value
