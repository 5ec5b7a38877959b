"""The fleet and its discard pile. Cards stay in the deal's order: the pile is those up to index `s.discard`."""

from moondeck.authoring import EVERYONE, has, note, rule
from ..content import CARDS, Tables
from .events import EventKind
from .state import NO_DISCARD, State


@rule
def is_unplayed(s: State, index: int) -> bool:
    return index >= s.undrawn or has(s.fleet, s.deal[index])


@rule
def top_of_fleet(s: State) -> int:
    """The index in the deal of the next card to draw, or CARDS if the fleet is empty."""
    index = s.discard + 1
    while index < CARDS and not is_unplayed(s, index):
        index += 1
    return index


@rule
def playable_fleet(s: State, t: Tables) -> int:
    if t.open_fleet:
        return s.fleet
    return 0 if s.discard == NO_DISCARD else 1 << s.deal[s.discard]


@rule
def draw(s: State) -> None:
    s.discard = top_of_fleet(s)
    card = s.deal[s.discard]
    if s.discard == s.undrawn:
        s.undrawn += 1
        s.fleet |= 1 << card
        s.seen |= 1 << card
        s.core.idle = 0
    note(s.events, EVERYONE, EventKind.DREW, card, 0, 0)


@rule
def recycle(s: State) -> None:
    s.discard = NO_DISCARD
    note(s.events, EVERYONE, EventKind.RECYCLED, 0, 0, 0)


@rule
def put_back(s: State) -> None:
    note(s.events, EVERYONE, EventKind.PUT_BACK, s.deal[s.discard], 0, 0)
    uncover_discard(s)


@rule
def take_from_fleet(s: State, t: Tables, card: int) -> None:
    s.fleet &= ~(1 << card)
    s.core.idle = 0
    if not t.open_fleet:
        uncover_discard(s)


@rule
def uncover_discard(s: State) -> None:
    s.discard -= 1
    while s.discard != NO_DISCARD and not is_unplayed(s, s.discard):
        s.discard -= 1
