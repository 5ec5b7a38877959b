"""Zombie cards that stay in play, and their markers."""

from moondeck.authoring import NOBODY, rule
from ..content.areas import only, store, stored, union, without
from ..content.sizes import LASTING, ZOMBIES
from ..content.tables import Does, Tables
from . import cards
from .events import EventKind, tell
from .state import State


@rule
def slots(s: State) -> int:
    """The set of the slots of `s.lasting` that hold a card."""
    full = 0
    for slot in range(LASTING):
        full |= int(s.lasting[slot].card != NOBODY) << slot
    return full


@rule
def is_in_play(s: State, does: Does) -> bool:
    found = False
    for slot in range(LASTING):
        found |= s.lasting[slot].card != NOBODY and s.lasting[slot].does == does
    return found


@rule
def begin(s: State, card: int, does: Does, site: int) -> None:
    slot = 0
    while s.lasting[slot].card != NOBODY:
        slot += 1
    s.lasting[slot].card, s.lasting[slot].does, s.lasting[slot].site = card, does, site
    if does == Does.TAKE_OVER:
        s.taken |= 1 << site
    elif does == Does.DARKEN:
        s.dark |= 1 << site
    elif does == Does.NEW_PIT:
        store(s.pits, union(stored(s.pits), only(site)))


@rule
def end(s: State, t: Tables, slot: int) -> None:
    lasting = s.lasting[slot]
    kind = t.kind_of[ZOMBIES][lasting.card]
    if lasting.does == Does.TAKE_OVER or lasting.does == Does.DARKEN:
        tell(s, EventKind.LEAVES_PLACE, kind, 0, lasting.site)
    else:
        tell(s, EventKind.LEAVES_PLAY, kind, 0, 0)
    cards.retire(s, ZOMBIES, lasting.card)
    lasting.card = NOBODY
    if lasting.does == Does.TAKE_OVER:
        s.taken ^= 1 << lasting.site
    elif lasting.does == Does.DARKEN:
        s.dark ^= 1 << lasting.site
    elif lasting.does == Does.NEW_PIT:
        store(s.pits, without(stored(s.pits), only(lasting.site)))
