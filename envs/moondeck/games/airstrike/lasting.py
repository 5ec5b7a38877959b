"""Zombie cards that stay in play, and their markers."""

from moondeck.authoring import NOBODY, rule
from moondeck.games.airstrike.agenda import tell
from moondeck.games.airstrike.areas import either, keep, kept, only, without
from moondeck.games.airstrike.cards import retire
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.sizes import LASTING, ZOMBIES
from moondeck.games.airstrike.state import State
from moondeck.games.airstrike.tables import Does, Tables


@rule
def lasting_slots(s: State) -> int:
    slots = 0
    for slot in range(LASTING):
        slots |= int(s.lasting[slot].card != NOBODY) << slot
    return slots


@rule
def is_in_play(s: State, does: Does) -> bool:
    found = False
    for slot in range(LASTING):
        found |= s.lasting[slot].card != NOBODY and s.lasting[slot].does == does
    return found


@rule
def begin_lasting(s: State, card: int, does: Does, site: int) -> None:
    slot = 0
    while s.lasting[slot].card != NOBODY:
        slot += 1
    s.lasting[slot].card, s.lasting[slot].does, s.lasting[slot].site = card, does, site
    if does == Does.TAKE_OVER:
        s.taken |= 1 << site
    elif does == Does.DARKEN:
        s.dark |= 1 << site
    elif does == Does.NEW_PIT:
        keep(s.pits, either(kept(s.pits), only(site)))


@rule
def end_lasting(s: State, t: Tables, slot: int) -> None:
    effect = s.lasting[slot]
    kind = t.kind_of[ZOMBIES][effect.card]
    if effect.does == Does.TAKE_OVER or effect.does == Does.DARKEN:
        tell(s, Happening.LEAVES_PLACE, kind, 0, effect.site)
    else:
        tell(s, Happening.LEAVES_PLAY, kind, 0, 0)
    retire(s, ZOMBIES, effect.card)
    effect.card = NOBODY
    if effect.does == Does.TAKE_OVER:
        s.taken ^= 1 << effect.site
    elif effect.does == Does.DARKEN:
        s.dark ^= 1 << effect.site
    elif effect.does == Does.NEW_PIT:
        keep(s.pits, without(kept(s.pits), only(effect.site)))
