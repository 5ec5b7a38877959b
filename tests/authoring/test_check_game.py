"""`check_game` passes the tutorial's game, and names each fault that is planted in it, with its seed and move."""

import pickle
import re

import pytest

import moondeck
from tests import tutorial

END_OF_OBSERVE = "part(s.points[1 - seat], MOST_POINTS)\n"
TURN = "    s.core.player = 1 - seat\n"
FIRST_BID = "    if seat == 1 and s.first_bid:\n"
BID = "note(s.events, 1 << seat, EventKind.BID, action, seat, 0)"
ANY_CARD = (
    "@rule\ndef apply",
    "@rule\ndef any_card(s: State) -> int:\n    card = 0\n    while not has(s.hands[0], card):\n"
    "        card = 1 + below(s.core.rng, CARDS)\n    return card\n\n\n@rule\ndef apply",
)


def drawn(thing, box):
    scene = f"    scene=lambda *_: Scene('', [Piece({thing}, {box}, '', '')]),\n"
    return "CARDS = 4", "from moondeck.pictures import *\nCARDS = 4", "    text=text,\n", scene + "    text=text,\n"


def counting(value, *more):
    """With a stat of this value. `s.high[seat]` counts a seat's bids of its highest card, as they are made."""
    stats = (
        'class Stats(Record):\n    it: Annotated[F32, "a stat"]\n\n\n@rule\n'
        f"def count_stats(s: State, t: Tables, seat: int, stats: Stats) -> None:\n    stats.it = {value}\n\n\n"
    )
    return (
        *("SPEC = GameSpec(\n", f"{stats}SPEC = GameSpec(\n    stats=Stats,\n    count_stats=count_stats,\n"),
        *("    round: I8\n", "    round: I8\n    high: Annotated[Array[I8], 2]\n"),
        *(TURN, TURN + "    s.high[seat] += action == CARDS\n"),
        *("    text=text,\n", "    text=text,\n    to_dict=lambda s, t: {'at': [s.round, s.first_bid, *s.prizes]},\n"),
        *more,
    )


def with_arguments(of_a_showdown):
    table = f"{{EventKind.BID: {{'card': lambda t, e: e.subject}}, {of_a_showdown}}}"
    return "    text=text,\n", f"    text=text,\n    event_arguments={table},\n"


def skipping(*fields):
    """With an `observe` that writes the points only if one of these fields is wanted."""
    return (
        *("@rule\ndef observe", f"POINTS = fields_of(Observation, *{fields})\n\n\n@rule\ndef observe"),
        *("o: Observation) -> None", "o: Observation, wanted: int) -> None"),
        *("    o.points, o.their_points =", "    if wanted & POINTS:\n        o.points, o.their_points ="),
        *("CARDS = 4", "from moondeck.authoring import fields_of\nCARDS = 4"),
    )


REDEALT_COUNTER = (
    "s.first_bid = 1 + below(s.core.rng, CARDS)\n",
    "s.first_bid = 1 + below(s.core.rng, CARDS)\n"
    "        s.high[0] = s.first_bid == CARDS or not has(s.hands[0], CARDS)\n",
)
FAULTS = {
    # Each has the promise, the move at which it first shows (if the rules fix that), words of the message, and edits.
    "the bid in the observation": (
        *("no leaks", None, r"seat 1's observation .* observation\.points is"),
        *(END_OF_OBSERVE, END_OF_OBSERVE + "    o.points = s.first_bid / CARDS\n"),
    ),
    "the next prize in the features": (
        *("no leaks", None, r"features\[\d\]\.over_prize"),
        *("card - s.prizes[s.round] + 3", "card - s.prizes[CARDS - 1] + 3"),
    ),
    "the last prize in the stats": ("no leaks", None, r"stats changed .* stats\.it is", *counting("s.prizes[3]")),
    "a secret counter in the other seat's stats": (
        *("no leaks", None, "seat 1's stats after .* tell it what the rest of its view hides"),
        *counting("s.high[1 - seat]"),
    ),
    "a secret counter that resample keeps": (
        *("no leaks", None, r"resample leaves another seat's secret counter behind.* stats\[0\]\.it"),
        *counting("s.high[seat]"),
    ),
    "a stat that is no number": ("ranges", 0, "stat `it` is inf", *counting("1e30 * 1e300")),
    "a record that tells more than its sentence": (
        *("no leaks", None, r"the event records of 'For the prize.* tell more than that sentence"),
        *with_arguments("EventKind.SHOWDOWN: {'bid': lambda t, e: e.source}"),
        *("seat 0 bid {event.source} and ", ""),
    ),
    "the witnesses in a record": (
        *("no leaks", 2, "tell more than that sentence"),
        *with_arguments("EventKind.SHOWDOWN: {'seen_by': lambda t, e: e.witnesses}"),
    ),
    "a record that is not plain": (
        *("words", 2, "what JSON can hold"),
        *with_arguments("EventKind.SHOWDOWN: {'bids': lambda t, e: {e.source, e.target}}"),
    ),
    "a kind of event with no arguments": ("no errors", 2, "no key for the event 'For the prize", *with_arguments("")),
    "the bid in the text": ("no leaks", None, "seat 1's text", 'f"{prize}You', 'f"{s.first_bid} {prize}You'),
    "the bid told to everyone": (
        *("no leaks", None, "seat 1's events"),
        *("1 << seat, EventKind.BID, action", "EVERYONE, EventKind.BID, action"),
    ),
    "the last prize told with a bid": ("no leaks", None, "events after action", "BID, action", "BID, s.prizes[3]"),
    "a secret die told to everyone": (
        *("no leaks", None, "seat 1's events"),
        *(BID, "action = action if seat else any_card(s)\n    " + BID.replace("1 << seat", "EVERYONE"), *ANY_CARD),
    ),
    "a heuristic that peeks": (
        *("no leaks", None, "the heuristic's move changed"),
        *('any card."""\n    prize = s.prizes[s.round]', 'any card."""\n    prize = s.first_bid + 1'),
    ),
    "a resample that keeps the bid": ("no leaks", None, r"state\.first_bid", FIRST_BID, "    if False:\n"),
    "a resample that does nothing": (
        *("no leaks", None, "resample must deal it again"),
        *("    unseen, place = ", "    return\n    unseen, place = "),
    ),
    "a resample that shuffles the true order": (
        *("no leaks", 0, "fixed order"),
        *("s.prizes[place], place = prize, place + 1", "pass"),
    ),
    "a resample that forgets the seat's own cards": (
        *("no leaks", None, "changes what the seat has seen"),
        *(FIRST_BID, "    s.hands[seat] = 30\n" + FIRST_BID),
    ),
    "a resample that is not random": (
        "no leaks",
        0,
        "one deal whatever",
        "    shuffle(s.core.rng, s.prizes[s.round + 1 :])\n",
        "",
    ),
    "an unknown icon": (
        "picture",
        0,
        "unknown icon 'dice'. Choose from: spade",
        *drawn('Emblem("dice", "red")', "TABLE"),
    ),
    "an unknown tone": ("picture", 0, "unknown tone 'beige'", *drawn('Emblem("star", "beige")', "TABLE")),
    "a number for a text": ("picture", 0, r"Label\(text=7.* cannot be drawn", *drawn("Label(7)", "TABLE")),
    "a piece off the picture": ("picture", 0, "is off it", *drawn('Label("a")', "TABLE.at(1200, 0, 99, 9)")),
    "a click on nothing": (
        "picture",
        0,
        "clicks of action 1",
        "    text=text,",
        '    text=text, clicks=lambda *_: ("lair",),',
    ),
    "an int past its field": ("no errors", 0, "does not fit the type of its field", "1 << (k + 1)", "1 << (k + 9)"),
    "no legal action": (
        *("legality", 6, "no action is legal"),
        *("if has(s.hands[s.core.player], card):", "if has(s.hands[s.core.player], card) and s.round < 3:"),
    ),
    "an action offered twice": ("legality", 0, "twice", "offer(moves, card)", "offer(moves, min(card, 3))"),
    "too many actions": ("legality", 0, "max_legal_actions is 3", "max_legal_actions=CARDS", "max_legal_actions=3"),
    "an action past the space": ("legality", 0, "num_actions", "num_actions=CARDS + 1", "num_actions=CARDS"),
    "two moves of one name": ("legality", 0, "names that differ", 'f"bid {action}"', '"bid"'),
    "a seat that is none": (
        "legality",
        8,
        "core.player is 2",
        TURN,
        "    s.core.player = 1 - seat + s.round // 4 * 2\n",
    ),
    "an ending that is not listed": ("legality", 8, "ending 4", "FIRST_ENDING, FIRST_ENDING + 1", "4, 4"),
    "an illegal heuristic": ("legality", None, "heuristic chose 0", "return prize if", "return 0 if"),
    "a number over 1": (
        *("ranges", None, r"`points` in seat \d's observation is 1\.\d+"),
        *("part(s.points[seat], MOST_POINTS),", "s.points[seat] / 7,"),
    ),
    "a number that is none": (
        "ranges",
        0,
        "`first_bid` in the global state is nan",
        "s.first_bid / CARDS",
        "1e999 * 0",
    ),
    "state kept outside the record": (
        *("clone", 1, r"played differently in a clone: s\.points\[0\]"),
        *("CARDS = 4", "MOVES = []\nCARDS = 4", TURN, TURN + "    MOVES.append(0)\n    s.points[0] = len(MOVES) % 2\n"),
    ),
    "state kept in the tables": (
        *("clone", 1, "wrote to the tables"),
        *("    limits: Limits", "    limits: Limits\n    last: I8", TURN, TURN + "    t.last = action\n"),
    ),
    "an observation that writes": (
        *("clone", 0, "looking at the state changed it"),
        *("    whole.first_bid =", "    s.core.idle = 5\n    whole.first_bid ="),
    ),
    "a deal from another generator": (
        *("replay", 0, "the same seed dealt another game"),
        *("CARDS = 4", "import itertools\nDEALS = itertools.count()\nCARDS = 4"),
        *("    s.hands[1] = s.hands[0]\n", "    s.hands[1] = s.hands[0]\n    s.core.idle = next(DEALS)\n"),
    ),
    "an index past the end": (
        *("no errors", 8, r"IndexError.*mine\d+\.py, line \d+"),
        *("s.round < CARDS and s.prizes[s.round] == k + 1", "s.prizes[s.round] == k + 1"),
    ),
    "a field that is written only with another": (
        *("fields", None, "observe gives other numbers in `(their_)?points` when only that field is wanted"),
        *skipping("hand"),
    ),
    "a hidden field that is always skipped alone": (
        *("fields", 0, "reveal gives other numbers in `prizes`"),
        *(
            "whole: GlobalState) -> None:\n    for k in range(CARDS):",
            "whole: GlobalState, wanted: int) -> None:\n    for k in range(CARDS * (wanted != 1)):",
        ),
    ),
    "a bit of another record": (
        *("fields", 1, "reveal gives other numbers in `first_bid`"),
        *("whole: GlobalState) -> None", "whole: GlobalState, wanted: int) -> None"),
        *("= s.first_bid / CARDS", "= s.first_bid / CARDS * (wanted & 4 != 0)"),
    ),
    "too many events": ("no errors", 2, "more events", "Array[Event], 2]", "Array[Event], 1]"),
}


def test_the_tutorials_game_keeps_every_promise(goofspiel):
    goofspiel()
    assert moondeck.check_game("mine") is None


def test_an_observation_may_skip_what_is_not_wanted(goofspiel):
    goofspiel(*skipping("points", "their_points"))
    assert moondeck.check_game(moondeck.load("mine", jit=False), games=4) is None


def test_a_secret_counter_passes_once_resample_deals_it_again(goofspiel):
    goofspiel(*counting("s.high[seat]", *REDEALT_COUNTER))
    assert moondeck.check_game(moondeck.load("mine", jit=False), games=10) is None


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named_with_its_seed_and_move(goofspiel, fault):
    promise, move, words, *changes = FAULTS[fault]
    goofspiel(*changes)
    with pytest.raises(moondeck.ContractError, match=words) as caught:
        moondeck.check_game(moondeck.load("mine", jit=False))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.promise == promise and error.move == len(error.actions) and move in (None, error.move)
    assert f"mine breaks the promise '{promise}' at seed {error.seed}, move {error.move}: " in str(error)


def test_the_seed_and_the_actions_lead_to_the_fault(goofspiel):
    goofspiel(*FAULTS["a number over 1"][3:])
    with pytest.raises(moondeck.ContractError) as caught:
        moondeck.check_game(game := moondeck.load("mine", jit=False))
    seed, actions = caught.value.seed, caught.value.actions
    most = [max(game.replay(seed, moves).to_dict()["points"]) for moves in (actions[:-1], actions)]
    assert most[0] <= 7 < most[1]


def test_compiled_rules_that_differ_from_interpreted_ones_are_named(goofspiel):
    """Python's ints never overflow, and compiled ones do."""
    goofspiel(TURN, TURN + "    s.core.idle = (s.round * 2**62 * 2) > 0\n")
    with pytest.raises(
        moondeck.ContractError, match=r"'compiled against interpreted' at seed 0, move 2: .*s\.core\.idle"
    ):
        moondeck.check_game("mine")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("s.hands[1] = s.hands[0]", "s.hands[1] = sum(1 << card for card in range(1, 5))", "yield"),
        ("s.hands[1] = s.hands[0]", "s.hands[1] = [s.hands[0], 0][0]", "it makes a list"),
        ("@rule\ndef unseen_prizes", "def unseen_prizes", "it calls unseen_prizes, which needs the decorator @rule"),
    ],
)
def test_a_rule_that_does_not_compile_is_named_in_one_line(goofspiel, old, new, words):
    goofspiel(old, new)
    with pytest.raises(
        moondeck.ContractError, match=r"'no errors' at seed 0, move 0: the rule \w+ does not compile"
    ) as caught:
        moondeck.check_game("mine")
    assert re.search(words, caught.value.detail) and "\n" not in str(caught.value)
    assert re.search(r"mine\d+\.py, line \d+", caught.value.detail)


def test_a_game_that_never_ends_is_pointed_out(goofspiel, cli):
    goofspiel("max_steps=2 * CARDS", "max_steps=3")
    with pytest.warns(UserWarning, match="all 40 games of mine ran to the step cap"):
        moondeck.check_game(moondeck.load("mine", jit=False))
    assert "step_cap 40, decided 0, tied 0\nwins: seat 0 0, seat 1 0" in cli("check", "mine", "--option", "jit=false")


def test_an_event_that_shows_a_secret_by_the_rules_can_be_declared(goofspiel):
    goofspiel(
        *FAULTS["the bid told to everyone"][3:],
        "    heuristic=",
        "    discloses=lambda event, seat: event.kind == 0,\n    heuristic=",
    )
    assert moondeck.check_game(moondeck.load("mine", jit=False)) is None


def test_an_open_die_beside_a_secret_one_is_no_leak(goofspiel):
    secret = "action = action if seat else any_card(s)\n    note(s.events, 1 << seat, 0, action, 0, 0)\n    "
    open_die = "note(s.events, EVERYONE, EventKind.BID, below(s.core.rng, 2), 0, 0)"
    goofspiel(BID, secret + open_die, *ANY_CARD, "Array[Event], 2]", "Array[Event], 3]")
    assert moondeck.check_game(moondeck.load("mine", jit=False), games=10) is None


def test_an_authors_invariant_is_held_to(goofspiel):
    def few_points(state):
        assert sum(state.to_dict()["points"]) < 10

    goofspiel()
    with pytest.raises(moondeck.ContractError, match=r"'invariant' at seed \d+, move 8"):
        moondeck.check_game(moondeck.load("mine", jit=False), invariant=few_points)


def test_the_command_prints_the_tutorials_message(goofspiel, cli):
    goofspiel(*FAULTS["the bid in the observation"][3:])
    shown = re.search(r"```\n(goofspiel breaks .*?)```", tutorial.PAGE.read_text(), re.DOTALL)[1]
    printed = cli("check", "mine", "--option", "jit=false", status=2)
    assert printed.split() == ["moondeck:", "error:", "mine", *shown.split()[1:]]
