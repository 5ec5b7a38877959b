"""The layouts of observations, move features and the global state. Every number is cut off at 1."""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, NOBODY, Array, Axis, Record
from ..content import sizes
from ..content.grid import QUARTER_NAMES
from ..content.tables import Does, Moment, is_lasting
from ..rules.actions import Move
from ..rules.distances import Goal
from ..rules.state import QUESTIONS, Purpose, TaskKind

# Two offers have no entry of their own in `question`, and look like the placing that would follow a yes.
_SHOWN_AS = {TaskKind.SPAWN: TaskKind.LEFT_OVER, TaskKind.NEW_HERO: TaskKind.ENTER}
_SHOWN = [kind for kind in QUESTIONS if kind not in _SHOWN_AS]
QUESTION_ENTRY = tuple(_SHOWN.index(_SHOWN_AS.get(kind, kind)) if kind in QUESTIONS else NOBODY for kind in TaskKind)
_EFFECTS = [*filter(is_lasting, Does), Does.CORNER]
EFFECT_ENTRY = tuple(_EFFECTS.index(does) if does in _EFFECTS else NOBODY for does in Does)

_CARD, _CHARACTER, _BOARD = Axis("card", sizes.KINDS), Axis("character", sizes.CHARACTERS), Axis("board", sizes.BOARDS)
_HEALTH, _OPTIONS = ("1", "2", "3"), ("first", "second", "third")
_Grid = Annotated[Array[Annotated[Array[F32], sizes.WIDTH]], sizes.WIDTH]


class Plane(IntEnum):
    """A layer of the map. A square has 1 where it applies, unless a comment says otherwise."""

    NORTH_WALL = 0
    WEST_WALL = 1
    INDOORS = 2
    DESTROYED = 3
    TAKEN_OVER = 4
    LIGHTS_OUT = 5
    COUNTER = 6
    PIT = 7
    CORNER = 8  # a half, or 1 with its flare
    HEROES = 9  # how many / 4
    ZOMBIES = 10  # how many / 8
    IN_QUESTION = 11  # the figure that the question is about


class Detail(Record):
    option: Annotated[Array[F32], _OPTIONS, "which of its card's or hero's uses is being aimed or answered"]
    move_roll: Annotated[F32, "in the Hero turn, the spaces left of the acting hero's move / 7"]
    count: Annotated[F32, "the steps, zombies or cards that the task has left / 6"]
    dice_aside: Annotated[F32, "the dice picked for a reroll / 4"]


class Clock(Record):
    turn: Annotated[F32, "the sun track / 14"]
    strikes_left: Annotated[F32, "the airstrikes to come / 14"]
    strike_next: Annotated[F32, "1 if the next Zombie turn begins with one"]
    hero_turn: Annotated[F32, "1 in the Hero turn"]


class Prospects(Record):
    flares_in_deck: Annotated[F32, "as a share of all flares"]
    flares_discarded: Annotated[F32, "as a share of all flares"]
    needs_in_deck: Annotated[F32, "the copies of Just What I Needed that are not yet drawn / 4"]
    counters: Annotated[F32, "those still face down / 6"]
    hero_deck: Annotated[F32, "the share of its cards that are left"]
    buildings: Annotated[F32, "those that still stand / 12"]


class Team(Record):
    on_centre: Annotated[F32, "the heroes on the centre board / 4"]
    to_act: Annotated[F32, "the heroes still to act / 4"]
    wounds: Annotated[F32, "of all heroes / 16"]
    near_death: Annotated[F32, "the heroes with 1 health left / 4"]
    with_zombies: Annotated[F32, "the heroes in a zombie's space / 4"]
    next_to_zombies: Annotated[F32, "the heroes 1 away from a zombie / 4"]
    furthest_carrier: Annotated[F32, "the most steps from a hero with a flare to an open corner / 15"]
    all_carriers: Annotated[F32, "the sum of those steps / 30"]


class Horde(Record):
    on_table: Annotated[F32, "zombies / 16"]
    unmoved: Annotated[F32, "zombies still to move / 16"]
    held: Annotated[F32, "zombies that cannot move in this turn / 8"]
    on_centre: Annotated[F32, "zombies on the centre board / 8"]
    by_open_corner: Annotated[F32, "zombies on or next to a corner without a flare / 8"]
    pits: Annotated[F32, "spawning pits / 6"]


class Pressure(Record):
    hero: Annotated[F32, "to the nearest hero"]
    carrier: Annotated[F32, "to the nearest hero with a flare"]
    near_death: Annotated[F32, "to the nearest hero with 1 health left"]
    open_corner: Annotated[F32, "to the nearest corner without a flare"]


class FightOdds(Record):
    applies: Annotated[F32, "1 if there is such a fight"]
    hero_loses: Annotated[F32, "the chance that the hero loses, if nothing more is played"]
    zombie_wounded: Annotated[F32, "the chance that it is wounded, likewise"]


class FightView(FightOdds):
    wins_ties: Annotated[F32, "1 if the hero wins ties"]
    chainsaw: Annotated[F32, "1 if the Chainsaw is in use"]
    card_played: Annotated[F32, "1 if the zombies have played their Fight card"]
    zombie_health: Annotated[F32, "what it has left / 3"]
    foes_to_come: Annotated[F32, "the zombies that the hero must fight after this one / 4"]


class Near(Record):
    here: Annotated[F32, "in the same place"]
    adjacent: Annotated[F32, "1 away"]


class ZombiesNear(Near):
    two_away: Annotated[F32, "2 away"]


class HeroView(Record):
    character: Annotated[Array[F32], _CHARACTER, "one-hot"]
    health: Annotated[Array[F32], _HEALTH, "what is left, one-hot"]
    items: Annotated[Array[F32], Axis("card", sizes.ITEM_KINDS), "copies carried / 2, and flares / 4"]
    has_flare: Annotated[F32, "1 if the hero carries one"]
    row: Annotated[F32, "from the north / 12"]
    column: Annotated[F32, "from the west / 12"]
    on_centre: Annotated[F32, "1 on the centre board"]
    on_open_corner: Annotated[F32, "1 on a corner without a flare"]
    can_search: Annotated[F32, "1 in a building that can be searched"]
    with_counter: Annotated[F32, "1 in a building with a counter"]
    steps_to_corner: Annotated[F32, "to the nearest without a flare / 15"]
    steps_to_search: Annotated[F32, "to the nearest building that can be searched / 15"]
    zombies: Annotated[ZombiesNear, "zombies around the hero / 4"]
    to_act: Annotated[F32, "1 if still to act in this turn"]
    sheltered: Annotated[F32, "1 if not to be attacked in this turn"]
    faith: Annotated[F32, "1 with a lasting Faith"]
    extra_dice: Annotated[F32, "fight dice gained for this turn / 3"]


class ZombieHeroView(Record):
    health: Annotated[F32, "what is left / 3"]
    row: Annotated[F32, "from the north / 12"]
    column: Annotated[F32, "from the west / 12"]


class PublicView(Record):
    """What everyone can see."""

    question: Annotated[Array[F32], tuple(kind.name.lower() for kind in _SHOWN), "what is asked, one-hot"]
    moment: Annotated[Array[F32], Moment, "which cards can be used, one-hot"]
    errand: Annotated[Array[F32], Purpose, "what a chosen building is for, one-hot"]
    subject: Annotated[Array[F32], _CARD, "the card that is being aimed, answered, handed over or checked, one-hot"]
    detail: Detail
    clock: Clock
    deaths: Annotated[Array[F32], 4, "how many heroes have died, one-hot"]
    placed: Annotated[Array[F32], 5, "how many flares are placed, one-hot"]
    secured: Annotated[Array[F32], 5, "how many flares are placed or carried, one-hot"]
    prospects: Prospects
    team: Team
    horde: Horde
    pressure: Annotated[Pressure, "the sum over the zombies of 1 / (1 + steps as the crow flies), / 8"]
    effects: Annotated[Array[F32], tuple(does.name.lower() for does in _EFFECTS), "Zombie cards in force / copies"]
    hand_sizes: Annotated[Array[F32], sizes.SIDES, "cards / 8"]
    fight: Annotated[FightView, "the fight in progress"]
    dice: Annotated[Array[Annotated[Array[F32], sizes.FACES]], sizes.SIDES, "how many show each number / 3"]
    hero: Annotated[HeroView, "the one whom the question is about"]
    heroes: Annotated[Array[HeroView], sizes.TEAM, "all four"]
    zombie_heroes: Annotated[Array[ZombieHeroView], sizes.HORDE - sizes.POOL, "in the order in which they rose"]
    dead: Annotated[Array[F32], _CHARACTER, "1 if killed"]
    boards: Annotated[Array[Annotated[Array[F32], _BOARD]], QUARTER_NAMES, "the board in each quarter, one-hot"]
    counters_shown: Annotated[Array[F32], tuple("123456"), "1 if the counter with this number was revealed"]
    discards: Annotated[Array[F32], _CARD, "the share of its copies that are in the discards"]
    known: Annotated[Array[F32], _CARD, "the share of its copies that are in a hand, and known to both sides"]
    planes: Annotated[Array[_Grid], Plane, "the map, by row and column"]


class Seat(Record):
    side: Annotated[Array[F32], sizes.SIDES, "one-hot"]
    to_move: Annotated[F32, "1 if this seat is asked"]


class Observation(PublicView):
    seat: Seat
    own_heroes: Annotated[Array[F32], sizes.TEAM, "1 if this seat moves the hero"]
    hand: Annotated[Array[F32], _CARD, "copies in this seat's hand / 2"]
    team_hand: Annotated[Array[F32], Axis("card", sizes.HERO_KINDS), "copies that team-mates hold or Jake looks at / 2"]


class GlobalState(PublicView):
    hands: Annotated[Array[F32], _CARD, "copies in any hand / 2"]
    counters: Annotated[Array[F32], Axis("place", sizes.BUILDINGS), "the number on the building's counter / 6"]


class Ground(Record):
    indoors: Annotated[F32, "1 if its place is in a building"]
    dark: Annotated[F32, "1 if its place has Lights Out"]
    stays: Annotated[F32, "1 if the figure stays where it is"]


class Kit(Record):
    flare: Annotated[F32, "1 with a flare"]
    two_flares: Annotated[F32, "1 with two or more"]
    gun: Annotated[F32, "1 with a gun"]
    hand_weapon: Annotated[F32, "1 with a hand weapon"]
    to_act: Annotated[F32, "1 if still to act in this turn"]


class PickedDie(Record):
    zombies: Annotated[F32, "1 if it is the zombie's"]
    best: Annotated[F32, "1 if it is that side's best"]
    face: Annotated[F32, "what it shows / 8"]


class MoveFeatures(Record):
    """One legal move. Its place is the space or building that it leads or points to."""

    move: Annotated[Array[F32], Move, "its kind, one-hot"]
    card: Annotated[Array[F32], _CARD, "that it uses, takes, gives, discards or cancels, one-hot"]
    option: Annotated[Array[F32], _OPTIONS, "which of that card's or hero's uses, one-hot"]
    steps: Annotated[Array[F32], Goal, "from its place to each goal, by real paths / 15"]
    nearness: Annotated[Array[F32], Goal, "1 / (1 + steps)"]
    closer: Annotated[Array[F32], Goal, "1 if its place is closer than the figure that moves is now"]
    zombies: Annotated[ZombiesNear, "other zombies around its place / 4"]
    heroes: Annotated[Near, "other heroes around its place / 2"]
    ground: Ground
    blast: Annotated[F32, "the chance that the next strike wounds a figure there"]
    shot: Annotated[F32, "1 if the hero could make a ranged attack from there"]
    health: Annotated[Array[F32], _HEALTH, "left to the hero that it concerns, or the weakest in its place, one-hot"]
    kit: Annotated[Kit, "of that hero"]
    toughness: Annotated[F32, "the health of the Zombie Hero that it concerns / 3"]
    fight: Annotated[FightOdds, "the fight that it leads to or changes, after the move"]
    die: Annotated[PickedDie, "the fight die that it picks"]
