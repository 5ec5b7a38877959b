"""Moving Inventory and Plot cards."""

from moondeck.authoring import NOBODY, Array, count, lowest, rule
from ..content.tables import Tables
from . import chance
from .events import EventKind, announce, room_label, whisper
from .seats import humans_in
from .state import State


@rule
def kinds_among(kind_of: Array[int], cards: int) -> int:
    kinds = 0
    while cards:
        kinds |= 1 << kind_of[lowest(cards)]
        cards &= cards - 1
    return kinds


@rule
def free_slots(s: State, t: Tables, seat: int) -> int:
    """How many more Inventory cards the seat may hold: negative if it is over its limit."""
    p = s.seats[seat]
    return t.characters[p.character].inventory - count(p.items & t.inventory_cards)


@rule
def holder(s: State, t: Tables, cards: int) -> int:
    for seat in range(t.limits.players):
        if s.seats[seat].items & cards:
            return seat
    return NOBODY


@rule
def best_known(s: State, copies: int) -> int:
    """Of several copies of an item, the one that is most public, so that using it tells the others least."""
    for public in (s.revealed_items, s.known_items):
        if copies & public:
            return lowest(copies & public)
    return lowest(copies)


@rule
def own_copy(s: State, t: Tables, seat: int, kind: int) -> int:
    return best_known(s, s.seats[seat].items & t.items[kind].cards)


@rule
def draw_items(s: State, t: Tables, seat: int, amount: int) -> None:
    amount = min(amount, count(s.item_deck))
    announce(s, EventKind.DRAWS_ITEMS, amount, seat, 0)
    for _ in range(amount):
        card = chance.any_of(s, s.item_deck)
        s.item_deck ^= 1 << card
        s.seats[seat].items |= 1 << card
        whisper(s, 1 << seat, EventKind.FINDS_ITEM, t.item_kind[card], seat, 0)


@rule
def draw_plots(s: State, t: Tables, seat: int, amount: int) -> None:
    amount = min(amount, count(s.plot_deck))
    announce(s, EventKind.DRAWS_PLOTS, amount, seat, 0)
    for _ in range(amount):
        card = chance.any_of(s, s.plot_deck)
        s.plot_deck ^= 1 << card
        s.seats[seat].plots |= 1 << card
        whisper(s, 1 << seat, EventKind.FINDS_PLOT, t.plot_kind[card], seat, 0)


@rule
def turn_face_up(s: State, card: int) -> None:
    s.known_items |= 1 << card
    s.revealed_items |= 1 << card


@rule
def grant(s: State, t: Tables, seat: int, card: int) -> None:
    """Give the seat an item face up, from outside the deck."""
    s.seats[seat].items |= 1 << card
    turn_face_up(s, card)
    announce(s, EventKind.GAINS, t.item_kind[card], seat, 0)


@rule
def release(s: State, seat: int, card: int) -> None:
    """Take an item from its owner, in full view."""
    s.seats[seat].items ^= 1 << card
    s.known_items |= 1 << card


@rule
def hand_over(s: State, t: Tables, giver: int, taker: int, card: int) -> None:
    release(s, giver, card)
    s.seats[taker].items |= 1 << card
    announce(s, EventKind.HANDS_OVER, t.item_kind[card], giver, taker)


@rule
def drop(s: State, t: Tables, seat: int, cards: int) -> None:
    place = s.seats[seat].room
    if cards:
        s.salvagers |= humans_in(s, place) & ~(1 << seat)
    s.rooms[place].floor |= cards
    s.fresh_drops |= cards
    while cards:
        release(s, seat, lowest(cards))
        announce(s, EventKind.DROPS, t.item_kind[lowest(cards)], seat, room_label(s, place))
        cards &= cards - 1


@rule
def pick_up(s: State, t: Tables, seat: int, copies: int) -> None:
    card = best_known(s, copies)
    s.rooms[s.seats[seat].room].floor ^= 1 << card
    s.fresh_drops &= ~(1 << card)
    s.seats[seat].items |= 1 << card
    announce(s, EventKind.PICKS_UP, t.item_kind[card], seat, 0)


@rule
def show_item(s: State, t: Tables, seat: int, kind: int) -> None:
    """Show an item as proof of holding it, without revealing it."""
    s.known_items |= 1 << own_copy(s, t, seat, kind)
    announce(s, EventKind.SHOWS_ITEM, kind, seat, 0)


@rule
def play_plot(s: State, t: Tables, seat: int, kind: int) -> None:
    card = lowest(s.seats[seat].plots & t.plots[kind].cards)
    s.seats[seat].plots ^= 1 << card
    s.played_plots |= 1 << card
    s.seats[seat].tally.plots += 1
    announce(s, EventKind.PLAYS, kind, seat, 0)


@rule
def discard_plots(s: State, t: Tables, seat: int, cards: int) -> None:
    s.seats[seat].plots ^= cards
    s.seats[seat].discarded |= cards
    while cards:
        announce(s, EventKind.DISCARDS_PLOT, 0, seat, 0)
        whisper(s, 1 << seat, EventKind.DISCARDED, t.plot_kind[lowest(cards)], seat, 0)
        cards &= cards - 1
