"""How a game ended, and why. By then all cards are turned up, so every seat may be told."""

from itertools import takewhile

from moondeck.authoring import FIRST_ENDING, has, lowest
from ..content.catalog import names
from ..content.tables import Exposure, Tables, Team
from ..rules import winning
from ..rules.events import EventKind
from ..rules.state import ALIEN_WINS, BAD_WIN, GOOD_WIN, State
from .phrases import members, player

ENDINGS = {
    "alien": "The Alien's side wins.",
    "bad": "The Bad Humans win.",
    "good": "The Good Humans win.",
    "nobody": "Nobody wins.",
}
_WINNING_SIDES = {BAD_WIN: Team.BAD, GOOD_WIN: Team.GOOD}


def is_decided(s: State) -> bool:
    """A step cap or a forfeit ends a game too, and turns up no card."""
    return 0 <= s.core.end_reason - FIRST_ENDING < len(ENDINGS)


def final_side(s: State, t: Tables, seat: int) -> str:
    side = side_at_end(s, seat)
    return f"Infected {_infection(s, seat)}" if side == Team.INFECTED else names("teams")[side]


def result_line(s: State, t: Tables, seat: int) -> str:
    result = "wins" if has(s.core.winners, seat) else "loses"
    return (
        f"Player {seat} was dealt {names('teams')[s.seats[seat].role]}, ends as {final_side(s, t, seat)}, and {result}."
    )


def explain_ending(s: State, t: Tables) -> str:
    seats_on = _seats_by_side(s, t)
    good, bad, alien, infected = (seats_on[side] for side in (Team.GOOD, Team.BAD, Team.ALIEN, Team.INFECTED))
    aboard = (s.crew | s.specimen) & s.alive
    if s.core.end_reason == ALIEN_WINS:
        left_out = infected & ~s.core.winners
        unshared = (
            f" The win is not shared by {_listed(left_out)}: the infected must be aboard, free and alive."
            * bool(left_out)
        )
        return _why_the_alien_wins(s, t, alien, infected) + unshared
    if s.core.end_reason == BAD_WIN:
        specimen = f"{player(lowest(s.specimen))}, {'the Alien' if s.specimen & alien else 'known to be infected'},"
        return f"A Bad Human, {player(lowest(aboard & bad))}, got away with {specimen} locked in quarantine."
    if s.core.end_reason == GOOD_WIN:
        return (
            f"A Good Human, {player(lowest(aboard & good))}, got away with the Evidence aboard, and nobody of the "
            "Alien's side was free on the shuttle."
        )
    no_good = "nobody alive aboard held the Evidence" if aboard & good else "no Good Human was aboard alive"
    no_bad = (
        "nobody known as the Alien or infected was alive in quarantine"
        if aboard & bad
        else "no Bad Human was aboard alive"
    )
    return f"The Alien's side failed, since {_listed(aboard & ~alien)} got away. But {no_good}, and {no_bad}."


def _why_the_alien_wins(s: State, t: Tables, alien: int, infected: int) -> str:
    free = s.crew & s.alive
    if free & alien:
        return f"The Alien, {player(lowest(alien))}, got aboard the shuttle outside quarantine."
    if free & infected:
        carrier = lowest(free & infected)
        return f"Player {carrier} got aboard the shuttle outside quarantine, and was infected {_infection(s, carrier)}."
    if s.crew:
        return "No human got away alive: those aboard died of radiation."
    if not s.alive & ~alien:
        return "No human got away: all of them are dead."
    lacking = "too few who were fit to be crew stood at the shuttle" if s.ready else "the shuttle was not ready"
    return f"No human got away: when the last round ended, {lacking}."


def side_at_end(s: State, seat: int) -> Team:
    """Radiation kills after the sides are settled, and takes the Exposure cards along. The last events had them."""
    side = winning.final_side(s, seat)
    last_events = takewhile(lambda e: e.witnesses, s.events)
    turned_up = [e.subject for e in last_events if e.kind == EventKind.SHOWS_EXPOSURE and e.target == seat]
    lost_its_share = _WINNING_SIDES.get(s.core.end_reason) == side and not has(s.core.winners, seat)
    return Team.INFECTED if side != Team.ALIEN and (Exposure.INFECTION in turned_up or lost_its_share) else side


def _seats_by_side(s: State, t: Tables) -> dict[Team, int]:
    seats = dict.fromkeys(Team, 0)
    for seat in range(t.limits.players):
        seats[side_at_end(s, seat)] |= 1 << seat
    return seats


def _infection(s: State, seat: int) -> str:
    if s.victim == seat:
        return "in a conference"
    return "by a small alien" if has(s.openly_infected, seat) else "by an Exposure card"


def _listed(seats: int) -> str:
    return " and ".join(map(player, members(seats)))
