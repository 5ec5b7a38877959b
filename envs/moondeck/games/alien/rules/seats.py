"""Public facts about the seats: their order, who is where and in what state, and their perks. Sets are bit sets."""

from moondeck.authoring import NOBODY, has, lowest, rule
from ..content.tables import Tables, Team
from .state import State


@rule
def next_in_order(s: State, seats: int) -> int:
    """The first of these seats, counting from the round's first. There must be one."""
    later = seats >> s.first << s.first
    return lowest(later if later else seats)


@rule
def seat_at(t: Tables, seat: int, offset: int) -> int:
    other = seat + offset
    return other if other < t.limits.players else other - t.limits.players


@rule
def humans(s: State) -> int:
    """The living who pass for human: a hidden Alien and the Infected are among them."""
    return s.alive & ~s.revealed_alien


@rule
def at_large(s: State) -> int:
    """The humans who are not in quarantine."""
    return humans(s) & ~s.quarantined


@rule
def humans_in(s: State, place: int) -> int:
    return s.rooms[place].seats & at_large(s)


@rule
def alien_in(s: State, place: int) -> int:
    return s.rooms[place].seats & s.alive & s.revealed_alien


@rule
def others_with(s: State, seat: int) -> int:
    """The other characters in its room, the revealed Alien too."""
    return s.rooms[s.seats[seat].room].seats & s.alive & ~s.quarantined & ~(1 << seat)


@rule
def hidden_alien(s: State, t: Tables) -> int:
    """The Alien's seat while it lives in its host, else NOBODY. Whether there is one is public, but not who."""
    for seat in range(t.limits.players):
        if s.seats[seat].role == Team.ALIEN and has(humans(s), seat):
            return seat
    return NOBODY


@rule
def voters(s: State, t: Tables) -> int:
    """The seats that may vote and talk."""
    seats = at_large(s)
    for seat in range(t.limits.players):
        if s.seats[seat].shunned_until >= s.round:
            seats &= ~(1 << seat)
    return seats


@rule
def perks(s: State, t: Tables, seat: int) -> int:
    """The perks that a seat has from its character and revealed items, or from the revealed Alien's face-up powers."""
    granted = 0
    if has(s.revealed_alien, seat):
        for power in range(len(t.powers)):
            granted |= t.powers[power].perks * has(s.shown_powers, power)
        return granted
    cards = s.seats[seat].items & s.revealed_items
    while cards:
        granted |= t.items[t.item_kind[lowest(cards)]].perks
        cards &= cards - 1
    return granted | t.characters[s.seats[seat].character].perks


@rule
def full_health(s: State, t: Tables, seat: int) -> int:
    return t.characters[s.seats[seat].character].health
