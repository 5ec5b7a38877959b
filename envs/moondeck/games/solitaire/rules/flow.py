"""Which moves are legal, and what they do. Each is over at once, so no question or task is ever pending."""

from moondeck.authoring import EVERYONE, FIRST_ENDING, PASS, Moves, count, finish, note, offer, offer_each, rule
from ..content import CARDS, COLUMNS, FLEET_START, Tables
from .actions import BACK, COLONY, DRAW, FIRST_MOVE, FLEET, RECYCLE, TARGETS, card_and_place
from .cards import DECK, tops_of, wanted_by
from .columns import Tableau, lift, place_of, tableau_of, taken_by
from .dead_end import only_back_and_forth
from .events import EventKind
from .fleet import draw, playable_fleet, put_back, recycle, take_from_fleet, top_of_fleet
from .state import NO_DISCARD, State

WON, NO_MOVES, DEAD_END = range(FIRST_ENDING, FIRST_ENDING + 3)  # in the order of `view.ENDINGS`


@rule
def may_go(s: State, t: Tables, tableau: Tableau, place: int) -> int:
    """The cards that may now go to this place."""
    if place == COLONY:
        return wanted_by(s.colonies) & (playable_fleet(s, t) | tableau.ends)
    returnable = tops_of(s.colonies) if t.colony_return else 0
    return taken_by(s, t, place, tableau.bases) & (playable_fleet(s, t) | tableau.runs | returnable)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    if not t.open_fleet:
        if top_of_fleet(s) < CARDS:
            offer(moves, DRAW)
        elif s.discard != NO_DISCARD:
            offer(moves, RECYCLE)
        if s.discard != NO_DISCARD:
            offer(moves, BACK)
    tableau = tableau_of(s)
    for place in range(TARGETS):
        offer_each(moves, FIRST_MOVE + CARDS * place, may_go(s, t, tableau, place))
    if moves.count == 0:  # only in a deal that starts with no move
        offer(moves, PASS)


@rule
def apply(s: State, t: Tables, action: int) -> None:
    if action == DRAW:
        draw(s)
    elif action == RECYCLE:
        recycle(s)
    elif action == BACK:
        put_back(s)
    elif action != PASS:
        card, place = card_and_place(action)
        move(s, t, card, place)
    if s.colonies == DECK:
        finish(s.core, WON, 1 << s.core.player)
    elif only_back_and_forth(s, t):
        finish(s.core, DEAD_END if any_move(s, t) else NO_MOVES, 0)


@rule
def move(s: State, t: Tables, card: int, target: int) -> None:
    source = place_of(s, card)
    note(s.events, EVERYONE, EventKind.MOVED, card, source, target)
    moved = 1 << card
    if source == FLEET:
        take_from_fleet(s, t, card)
    elif source == COLONY:
        s.colonies ^= moved
    else:
        moved = lift(s, source, card)
    if target != COLONY:
        s.columns[target].run |= moved
        return
    s.colonies |= moved
    if count(s.colonies) > s.most_built:  # building a returned card again is no progress
        s.most_built, s.core.idle = count(s.colonies), 0


@rule
def any_move(s: State, t: Tables) -> bool:
    tableau = tableau_of(s)
    cards = 0 if t.open_fleet else s.fleet  # it can still be drawn and put back
    for place in range(TARGETS):
        cards |= may_go(s, t, tableau, place)
    return cards != 0


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    """A point for each terrain card turned and each region cleared."""
    points = FLEET_START - COLUMNS
    for c in range(COLUMNS):
        points -= s.columns[c].buried
    return points
