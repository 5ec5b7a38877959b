"""The fleet and its discard pile. Both keep the order of the deal: the pile is its cards up to `s.discard`."""

from moondeck.authoring import EVERYONE, has, note, rule
from moondeck.games.solitaire.cards import CARDS
from moondeck.games.solitaire.state import NO_DISCARD, Happening, State, Tables


@rule
def still_there(s: State, place: int) -> bool:
    return place >= s.undrawn or has(s.fleet, s.deal[place])


@rule
def top_of_fleet(s: State) -> int:
    """The place in the deal of the next card to draw, or CARDS if the fleet is empty."""
    place = s.discard + 1
    while place < CARDS and not still_there(s, place):
        place += 1
    return place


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
    note(s.events, EVERYONE, Happening.DREW, card, 0, 0)


@rule
def recycle(s: State) -> None:
    s.discard = NO_DISCARD
    note(s.events, EVERYONE, Happening.RECYCLED, 0, 0, 0)


@rule
def put_back(s: State) -> None:
    note(s.events, EVERYONE, Happening.PUT_BACK, s.deal[s.discard], 0, 0)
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
    while s.discard != NO_DISCARD and not still_there(s, s.discard):
        s.discard -= 1
