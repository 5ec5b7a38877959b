"""The draw phase, with its reshuffles and waves, and the end of the turn."""

from moondeck.authoring import NOBODY, count, finish, lowest, rule
from moondeck.games.deckbuilder.enemies import engage, take_from_legion
from moondeck.games.deckbuilder.frames import require
from moondeck.games.deckbuilder.goals import goal_is_met
from moondeck.games.deckbuilder.piles import shuffle_into, take_top
from moondeck.games.deckbuilder.state import OUT_OF_TIME, WON, Happening, Seat, State
from moondeck.games.deckbuilder.tables import ANY, ENEMY, HAND, Tables, Task
from moondeck.games.deckbuilder.wounds import lose
from moondeck.games.deckbuilder.zones import is_a, tell, tell_numbers

SHORT_PILE_DESTROYS = 2


@rule
def end_turn(s: State, t: Tables, p: Seat) -> None:
    discard_hand(s, p)
    if goal_is_met(s, t, p):
        finish(s.core, WON, 1 << s.core.player)
        return
    refresh(p)
    start_turn(s, t, p)


@rule
def discard_hand(s: State, p: Seat) -> None:
    tell_numbers(s, Happening.ENDED_TURN, count(p.hand), 0)
    p.discard |= p.hand
    p.hand = 0


@rule
def refresh(p: Seat) -> None:
    p.suppression, p.shield, p.used = 0, 0, 0
    for place in range(p.enemy_count):
        p.enemies[place].held = False


@rule
def start_turn(s: State, t: Tables, p: Seat) -> None:
    count_turn(s)
    draw_hand(s, t, p)


@rule
def count_turn(s: State) -> None:
    s.turn += 1
    s.core.idle = 0
    tell_numbers(s, Happening.TURN, s.turn, 0)


@rule
def draw_hand(s: State, t: Tables, p: Seat) -> None:
    short = HAND - p.deck.size
    draw(s, t, p, HAND)
    if short > 0:
        next_wave(s, t, p, short)


@rule
def draw(s: State, t: Tables, p: Seat, wanted: int) -> None:
    """As many as there are, all at once: their order means nothing. Enemies count among them."""
    drawn = 0
    for _ in range(min(wanted, p.deck.size)):
        drawn |= 1 << take_top(p.deck)
    p.area.members, p.area.doubtful = p.area.members & ~drawn, p.area.doubtful & ~drawn
    while drawn:
        slot = lowest(drawn)
        drawn ^= 1 << slot
        tell(s, p, Happening.DREW, slot)
        if is_a(p, slot, ENEMY):
            engage(t, p, slot)
        else:
            p.hand |= 1 << slot


@rule
def next_wave(s: State, t: Tables, p: Seat, still_to_draw: int) -> None:
    mission = t.missions[s.mission]
    if p.wave >= mission.last_wave:
        lose(s, t, p, OUT_OF_TIME)
        return
    p.wave += 1
    coming = take_from_legion(p, ANY if p.wave == mission.onslaught_wave else p.wave)
    p.discard |= coming
    tell_numbers(s, Happening.WAVE, p.wave, count(coming))
    require(s, Task.SHUFFLE, NOBODY, still_to_draw)
    if count(coming) < p.wave:
        tell_numbers(s, Happening.SHORT_PILE, 0, 0)
        require(s, Task.DESTROY_DISCARD, NOBODY, SHORT_PILE_DESTROYS)


@rule
def reshuffle(s: State, t: Tables, p: Seat, still_to_draw: int) -> None:
    shuffle_into(s.core.rng, p.deck, p.discard)
    p.discard = 0
    tell_numbers(s, Happening.SHUFFLED, p.deck.size, 0)
    draw(s, t, p, still_to_draw)
