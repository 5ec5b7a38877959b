"""The two sides: their seats, whose turn it is, and how they win. The zombies' seat comes after the hero players'."""

from moondeck.authoring import FIRST_ENDING, count, finish, rule
from ..content.sizes import CORNERS, DEATHS_TO_LOSE, HEROES, MAX_SEATS, TEAM, ZOMBIES
from ..content.tables import Tables
from .events import EventKind, tell
from .state import State, Tally

LEADER = 0  # the seat that makes the choices of the heroes as a team
ALL_SEATS = (1 << MAX_SEATS) - 1
SAFE_ZONE, THREE_DEAD, TOWN_DESTROYED, OVERRUN = range(FIRST_ENDING, FIRST_ENDING + 4)
LEAST_PROGRESS = -2 * max(len(CORNERS), DEATHS_TO_LOSE)  # the zombies' with every flare placed, or the heroes'


@rule
def side_of(t: Tables, seat: int) -> int:
    return ZOMBIES if seat == t.hero_players else HEROES


@rule
def seats_of(t: Tables, side: int) -> int:
    return 1 << t.hero_players if side == ZOMBIES else (1 << t.hero_players) - 1


@rule
def owner(t: Tables, hero: int) -> int:
    return hero * t.hero_players // TEAM


@rule
def tally_of(s: State, t: Tables, hero: int) -> Tally:
    return s.tallies[owner(t, hero)]


@rule
def hand_of(s: State, t: Tables, side: int) -> int:
    cards = 0
    for seat in range(t.limits.players):
        cards |= s.hands[seat] if side_of(t, seat) == side else 0
    return cards


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return side_of(t, seat)


@rule
def win(s: State, t: Tables, side: int, ending: int) -> None:
    finish(s.core, ending, seats_of(t, side))


@rule
def flares_carried(s: State, t: Tables) -> int:
    """How many flares the heroes carry, up to as many as the corners still need."""
    carried = 0
    for hero in range(TEAM):
        carried += count(s.heroes[hero].items & t.flares)
    return min(carried, len(CORNERS) - count(s.flares))


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    """For the heroes, 1 for a flare carried, 2 for one placed and -2 for a death. The zombies get the opposite."""
    points = flares_carried(s, t) + 2 * count(s.flares) - 2 * s.deaths
    return points if side_of(t, seat) == HEROES else -points


@rule
def begin_turn(s: State, side: int) -> None:
    s.side, s.sheltered, s.held, s.risen, s.unmoved = side, 0, 0, 0, 0
    for hero in range(TEAM):
        s.heroes[hero].extra_dice = 0
    s.turns_begun += side == ZOMBIES
    tell(s, EventKind.TURN, s.turn, side, 0)
