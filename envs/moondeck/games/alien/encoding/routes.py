"""Where things are on the map, and how far away."""

from moondeck.authoring import NOBODY, has, rule
from ..content.sizes import ALL_ROOMS, COLUMNS, ROOMS
from ..content.tables import Tables
from ..rules import cards
from ..rules.state import State

_WEST_SIDE = sum(1 << place for place in range(0, ROOMS, COLUMNS))


@rule
def spread(places: int) -> int:
    """These places and their neighbours."""
    sideways = (places & ~_WEST_SIDE) >> 1 | places << 1 & ~_WEST_SIDE
    return (places | sideways | places >> COLUMNS | places << COLUMNS) & ALL_ROOMS


@rule
def walk(s: State, t: Tables, place: int, goals: int) -> int:
    """Steps to the nearest goal through explored rooms, though the last step may explore. ROOMS if there is no way."""
    reached = 1 << place
    for steps in range(ROOMS):
        if reached & goals:
            return steps
        further = spread(reached & (s.explored | 1 << place))
        if further == reached:
            break
        reached = further
    return ROOMS


@rule
def evidence_place(s: State, t: Tables) -> int:
    """The place of the Evidence, carried or not, or NOBODY until it exists."""
    evidence = t.items[t.evidence].cards
    if s.known_items & evidence:
        carrier = cards.holder(s, t, evidence)
        for place in range(ROOMS):
            if s.rooms[place].floor & evidence or (carrier != NOBODY and s.seats[carrier].room == place):
                return place
    return NOBODY


@rule
def explored_sites(s: State, t: Tables, card: int, skipped: int) -> int:
    """The places of an objective's sites that are face up. `skipped` is a set of sites to leave out."""
    objective, places = t.objectives[card], 0
    for site in range(objective.sites):
        if s.place_of[objective.tiles[site]] != NOBODY and not has(skipped, site):
            places |= 1 << s.place_of[objective.tiles[site]]
    return places
