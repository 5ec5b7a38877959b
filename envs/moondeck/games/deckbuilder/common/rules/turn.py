"""The draw phase, with its reshuffles and waves, and the parts of a turn's end that are common."""

from moondeck.authoring import NOBODY, count, lowest, rule
from ..content.tables import ANY, ENEMY, HAND, Tables
from . import enemies, hooks, piles, zones
from .events import EventKind, tell, tell_numbers
from .state import OUT_OF_TIME, Seat, State
from .tasks import CardQuestion, TaskKind, require

SHORT_PILE_DESTROYS = 2


@rule
def count_turn(s: State) -> None:
    s.turn += 1
    s.core.idle = 0
    tell_numbers(s, EventKind.TURN, s.turn, 0)


@rule
def draw_hand(s: State, t: Tables, p: Seat) -> None:
    short = HAND - p.deck.size
    draw(s, t, p, HAND)
    if short > 0:
        next_wave(s, t, p, short)


@rule
def draw(s: State, t: Tables, p: Seat, wanted: int) -> None:
    """Draw as many as there are, all at once: their order means nothing. Enemies count among them."""
    drawn = 0
    for _ in range(min(wanted, p.deck.size)):
        drawn |= 1 << piles.take_top(p.deck)
    p.area.members, p.area.doubtful = p.area.members & ~drawn, p.area.doubtful & ~drawn
    while drawn:
        slot = lowest(drawn)
        drawn ^= 1 << slot
        tell(s, p, EventKind.DREW, slot)
        if zones.is_a(p, slot, ENEMY):
            enemies.engage(t, p, slot)
        else:
            p.hand |= 1 << slot


@rule
def next_wave(s: State, t: Tables, p: Seat, still_to_draw: int) -> None:
    mission = t.missions[s.mission]
    if p.wave >= mission.last_wave:
        hooks.lose(s, t, p, OUT_OF_TIME)
        return
    p.wave += 1
    p.tally.waves += 1
    coming = enemies.take_from_enemy_pile(p, ANY if p.wave == mission.onslaught_wave else p.wave)
    p.discard |= coming
    tell_numbers(s, EventKind.WAVE, p.wave, count(coming))
    require(s, TaskKind.SHUFFLE, NOBODY, still_to_draw)
    if count(coming) < p.wave:
        tell_numbers(s, EventKind.SHORT_PILE, 0, 0)
        require(s, CardQuestion.DESTROY_DISCARD, NOBODY, SHORT_PILE_DESTROYS)


@rule
def reshuffle(s: State, t: Tables, p: Seat, still_to_draw: int) -> None:
    piles.shuffle_into(s.core.rng, p.deck, p.discard)
    p.discard = 0
    tell_numbers(s, EventKind.SHUFFLED, p.deck.size, 0)
    draw(s, t, p, still_to_draw)


@rule
def discard_hand(s: State, p: Seat) -> None:
    tell_numbers(s, EventKind.ENDED_TURN, count(p.hand), 0)
    p.tally.unspent += count(p.hand)
    p.discard |= p.hand
    p.hand = 0
