"""The layouts of observations, move features and the global state. Counts are shares of their usual most."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, Array, Record
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.sizes import (
    BOARDS,
    BUILDINGS,
    CHARACTERS,
    COUNTERS,
    FACES,
    HERO_KINDS,
    ITEM_KINDS,
    KINDS,
    QUARTERS,
    TEAM,
    WIDTH,
)
from moondeck.games.airstrike.state import Errand, Step
from moondeck.games.airstrike.tables import Moment


class Plane(IntEnum):
    NORTH_WALL = 0
    WEST_WALL = 1
    INDOORS = 2
    DESTROYED = 3
    TAKEN_OVER = 4
    LIGHTS_OUT = 5
    COUNTER = 6
    PIT = 7
    CORNER = 8
    HEROES = 9
    ZOMBIES = 10
    IN_QUESTION = 11


class Goal(IntEnum):
    """The first four are walked to as a hero would, and the rest as a zombie would."""

    OPEN_CORNER = 0
    CENTRE = 1
    COUNTER = 2
    SEARCH = 3
    PIT = 4
    ZOMBIE = 5
    HERO = 6
    CARRIER = 7
    LAST_HEALTH = 8


_GOALS = (
    "an open corner, the centre, a counter, a search; "
    "then a pit, a zombie, another hero, one with a flare, one near death"
)
Grid = Annotated[Array[Annotated[Array[F32], WIDTH]], WIDTH]


class HeroView(Record):
    character: Annotated[Array[F32], CHARACTERS, "one-hot"]
    health: Annotated[Array[F32], 3, "1, 2 or 3 left"]
    items: Annotated[Array[F32], ITEM_KINDS, "by kind, of 2 (flares of 4)"]
    has_flare: Annotated[F32, "it carries one"]
    square: Annotated[Array[F32], 2, "row and column, of 12"]
    stands: Annotated[Array[F32], 4, "on the centre board, on an open corner, where it can search, with a counter"]
    steps: Annotated[Array[F32], 2, "to an open corner and to a search, of 15"]
    zombies: Annotated[Array[F32], 3, "in its space, 1 away and 2 away, of 4"]
    status: Annotated[Array[F32], 4, "still to act, not to be attacked, lasting Faith, extra dice of 3"]


class Table(Record):
    """What everyone can see."""

    question: Annotated[Array[F32], int(Step.NOTHING), "what is asked, one-hot"]
    moment: Annotated[Array[F32], len(Moment), "which cards can be used, one-hot"]
    errand: Annotated[Array[F32], len(Errand), "what a chosen building is for, one-hot"]
    subject: Annotated[Array[F32], KINDS, "the card that is being aimed, answered, handed over or checked, one-hot"]
    detail: Annotated[Array[F32], 6, "which of its three uses; the move roll, of 7; a task's count, of 6; dice aside"]
    clock: Annotated[Array[F32], 4, "the turn and strikes to come, of 14; one comes next turn; it is the Hero turn"]
    deaths: Annotated[Array[F32], 4, "one-hot"]
    placed: Annotated[Array[F32], 5, "flares, one-hot"]
    secured: Annotated[Array[F32], 5, "flares placed or carried, one-hot"]
    prospects: Annotated[
        Array[F32], 6, "flares in the deck and the discards; Just What I Needed unseen; counters; Hero deck; buildings"
    ]
    team: Annotated[
        Array[F32],
        8,
        "on the centre board; still to act; wounds; near death; with zombies; next to some; "
        "carriers' steps to open corners, the most and in all",
    ]
    horde: Annotated[Array[F32], 6, "on the board; unmoved; held; on the centre board; by an open corner; pits"]
    pressure: Annotated[
        Array[F32],
        4,
        "the zombies' sum of 1 / (1 + steps as the crow flies), of 8, to the nearest hero, the nearest with a flare, "
        "the nearest near death and the nearest open corner",
    ]
    effects: Annotated[Array[F32], 6, "Taken Over, new pits, Lights Out, Heavy Rain, Choking Smoke, Cornered"]
    hand_sizes: Annotated[Array[F32], 2, "of each side, of 8"]
    fight: Annotated[
        Array[F32],
        8,
        "one is on; odds that the hero loses, and wounds the zombie; ties, Chainsaw, Fight card; "
        "the zombie's health; the hero's foes to come",
    ]
    dice: Annotated[Array[Annotated[Array[F32], FACES]], 2, "each side's, by what they show, of 3"]
    hero: Annotated[HeroView, "the one whom the question concerns"]
    heroes: Annotated[Array[HeroView], TEAM, "all four"]
    zombie_heroes: Annotated[Array[Annotated[Array[F32], 3]], 2, "health of 3, row and column"]
    dead: Annotated[Array[F32], CHARACTERS, "characters that have been killed"]
    boards: Annotated[Array[Annotated[Array[F32], BOARDS]], QUARTERS, "clockwise from the north-west, one-hot"]
    counters_shown: Annotated[Array[F32], COUNTERS, "by number"]
    discards: Annotated[Array[F32], KINDS, "by kind, as a share of its copies, like all cards below"]
    known: Annotated[Array[F32], KINDS, "in a hand, and known to both sides"]
    planes: Annotated[
        Array[Grid],
        len(Plane),
        "the map by square: wall to the north, wall to the west, indoors, destroyed, Taken Over, Lights Out, counter, "
        "pit, corner (a half, or 1 with its flare), heroes of 4, zombies of 8, the figure in question",
    ]


class Observation(Table):
    seat: Annotated[Array[F32], 3, "it is the heroes'; the zombies'; to move"]
    own_heroes: Annotated[Array[F32], TEAM, "those that this seat moves"]
    hand: Annotated[Array[F32], KINDS, "this seat's cards, of 2"]
    team_hand: Annotated[Array[F32], HERO_KINDS, "the other hero players' cards, and those that Jake looks at, of 2"]


class GlobalState(Table):
    hands: Annotated[Array[F32], KINDS, "both sides' cards, of 2"]
    counters: Annotated[Array[F32], BUILDINGS, "the number in each building, of 6"]


class MoveFeatures(Record):
    move: Annotated[Array[F32], len(Move), "its kind, one-hot"]
    card: Annotated[Array[F32], KINDS, "that it uses, takes, gives, discards or cancels, one-hot"]
    option: Annotated[Array[F32], 3, "which of that card's or hero's uses, one-hot"]
    steps: Annotated[Array[F32], len(Goal), f"from its place, of 15, by real paths to: {_GOALS}"]
    nearness: Annotated[Array[F32], len(Goal), "1 / (1 + steps)"]
    closer: Annotated[Array[F32], len(Goal), "than the figure that moves is now"]
    zombies: Annotated[Array[F32], 3, "others in its place, 1 away and 2 away, of 4"]
    heroes: Annotated[Array[F32], 2, "others in its place and 1 away, of 2"]
    ground: Annotated[Array[F32], 3, "it is indoors, in the dark; the figure stays where it is"]
    blast: Annotated[F32, "the chance that the next strike wounds a figure there"]
    shot: Annotated[F32, "the hero could make a ranged attack from there"]
    health: Annotated[Array[F32], 3, "of the hero that it concerns, or the weakest in its place: 1, 2 or 3 left"]
    kit: Annotated[Array[F32], 5, "that hero has a flare; two; a gun; a hand weapon; is still to act"]
    toughness: Annotated[F32, "the health of the Zombie Hero that it concerns, of 3"]
    fight: Annotated[Array[F32], 3, "it leads to or changes one; odds that the hero then loses, and wounds the zombie"]
    die: Annotated[Array[F32], 3, "it picks the zombie's; that side's best; what it shows, of 8"]
