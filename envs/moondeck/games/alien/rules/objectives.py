"""Offering objectives, and working on them."""

from moondeck.authoring import NOBODY, has, rule
from ..content.sizes import OBJECTIVES
from ..content.tables import HANDY, Does, MainLine, Tables, is_main_line
from . import cards, chance, responses
from .events import EventKind, announce, room_label
from .seats import hidden_alien, perks
from .state import Origin, State


@rule
def offer_objectives(s: State, t: Tables) -> None:
    hidden, deck = hidden_alien(s, t) != NOBODY, 0
    for card in range(OBJECTIVES):
        objective = t.objectives[card]
        useful = not is_main_line(card) and (hidden or t.effects[objective.reward].does != Does.UNMASK)
        deck |= (useful and objective.from_round <= s.round and not has(s.objectives_done, card)) << card
    if has(s.objectives_done, MainLine.COPYING):
        s.offered[0] = chance.any_of(s, deck)
    else:
        s.offered[0] = MainLine.COPYING if s.ready else MainLine.READYING
    s.offered[1] = chance.any_of(s, deck & ~(1 << s.offered[0]))
    s.offered[2] = OBJECTIVES + s.event
    announce(s, EventKind.OFFERED, s.offered[0], s.offered[1], s.offered[2])


@rule
def site_of(s: State, t: Tables, place: int) -> int:
    """Which of the open objective's sites this place is, if it needs work in this round. Else NOBODY."""
    if s.objective != NOBODY:
        objective = t.objectives[s.objective]
        for site in range(objective.sites):
            if s.place_of[objective.tiles[site]] == place and not has(s.worked, site):
                return site
    return NOBODY


@rule
def needed_item(s: State, t: Tables, seat: int, objective: int, site: int) -> int:
    return NOBODY if site > 0 or perks(s, t, seat) & HANDY else t.objectives[objective].item


@rule
def is_equipped(s: State, t: Tables, seat: int, objective: int, site: int) -> bool:
    kind = needed_item(s, t, seat, objective, site)
    return kind == NOBODY or s.seats[seat].items & t.items[kind].cards != 0


@rule
def can_work(s: State, t: Tables, seat: int) -> bool:
    site = site_of(s, t, s.seats[seat].room)
    return site != NOBODY and is_equipped(s, t, seat, s.objective, site)


@rule
def work(s: State, t: Tables, seat: int) -> None:
    """Work at a site of the open objective. Whoever does the last of the work gets the reward."""
    p, objective = s.seats[seat], t.objectives[s.objective]
    site = site_of(s, t, p.room)
    kind = needed_item(s, t, seat, s.objective, site)
    if kind != NOBODY:
        cards.show_item(s, t, seat, kind)
    s.worked |= 1 << site
    p.works += 1
    announce(s, EventKind.WORKS, 0, seat, room_label(s, p.room))
    if s.worked == (1 << objective.sites) - 1:
        p.tally.objectives += 1
        announce(s, EventKind.OBJECTIVE_DONE, s.objective, seat, 0)
        s.objectives_done |= 1 << s.objective
        s.objective, s.worked = NOBODY, 0
        responses.begin(s, t, seat, objective.reward, Origin.OTHER, 0)
