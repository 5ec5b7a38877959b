"""Setting up, and dealing again what a seat has not seen."""

from moondeck.authoring import NOBODY, Array, count, rule, shuffle
from ..content.sizes import BOARDS, CHARACTERS, COUNTERS, HEROES, HORDE, LASTING, QUARTERS, TEAM, ZOMBIES
from ..content.tables import Tables
from . import cards, revisions, sides, town
from .events import EventKind, tell
from .flow import proceed
from .state import Purpose, State, TaskKind, has
from .tasks import push, push_plain


@rule
def _unchosen(chosen: Array[int], total: int) -> int:
    left = (1 << total) - 1
    for k in range(len(chosen)):
        left &= ~(0 if chosen[k] == NOBODY else 1 << chosen[k])
    return left


@rule
def _lay_boards(s: State, t: Tables) -> None:
    left = _unchosen(t.chosen_boards, BOARDS)
    for board in range(BOARDS):
        s.quarter[board] = NOBODY
    for quarter in range(QUARTERS):
        board = cards.any_of(s, left) if t.chosen_boards[quarter] == NOBODY else t.chosen_boards[quarter]
        left &= ~(1 << board)
        s.boards[quarter], s.quarter[board] = board, quarter
        tell(s, EventKind.BOARD, board, 0, quarter)
    town.lay_out(s, t)


@rule
def _home(s: State, t: Tables, character: int) -> int:
    """The building in which the character starts, as a set, which is empty if there is none on the table."""
    start = t.characters[character].start
    return 1 << start if has(s.buildings, start) else 0


@rule
def _candidates(s: State, t: Tables, empty: int) -> int:
    """The unused characters that leave an empty building for each counter."""
    characters = int(s.unused)
    for character in range(CHARACTERS if t.limits.revision >= revisions.SIX_COUNTERS else 0):
        if count(empty & ~_home(s, t, character)) < COUNTERS:
            characters &= ~(1 << character)
    return characters


@rule
def _draw_heroes(s: State, t: Tables) -> None:
    s.unused, empty = _unchosen(t.chosen_heroes, CHARACTERS), int(s.buildings)
    for hero in range(TEAM):
        h = s.heroes[hero]
        chosen = t.chosen_heroes[hero]
        h.character = cards.any_of(s, _candidates(s, t, empty)) if chosen == NOBODY else chosen
        empty &= ~_home(s, t, h.character)
        h.space = h.faith = NOBODY
        s.unused &= ~(1 << h.character)
    for hero in range(TEAM - 1, -1, -1):
        character = t.characters[s.heroes[hero].character]
        at_home = town.is_on_table(s, t, character.start)
        if not at_home:
            push(s, TaskKind.HERO_DRAW, hero, 0, 1)
        push(s, TaskKind.ENTER, hero, character.start if at_home else NOBODY, 0)
        if character.starts_with != NOBODY:
            cards.fetch(s, t, hero, t.copies[character.starts_with])


@rule
def setup(s: State, t: Tables) -> None:
    s.side, s.fight.hero = ZOMBIES, NOBODY
    s.decks[HEROES].pile, s.decks[ZOMBIES].pile = t.deck[HEROES], t.deck[ZOMBIES]
    for zombie in range(HORDE):
        s.zombies[zombie].space = NOBODY
    for slot in range(LASTING):
        s.lasting[slot].card = NOBODY
    _lay_boards(s, t)
    push_plain(s, TaskKind.ZOMBIE_TURN)
    push_plain(s, TaskKind.SPAWN)
    for counter in range(COUNTERS):
        s.counter_at[counter], s.counter_number[counter] = NOBODY, counter + 1
        push(s, TaskKind.ROLL_BUILDING, NOBODY, Purpose.FIRST_COUNTER, counter)
    shuffle(s.core.rng, s.counter_number)
    _draw_heroes(s, t)
    proceed(s, t)


@rule
def _redeal_counters(s: State) -> None:
    numbers = (1 << COUNTERS + 1) - 2
    for counter in range(COUNTERS):
        numbers &= ~(int(has(s.counters_shown, counter)) << s.counter_number[counter])
    for counter in range(COUNTERS):
        if not has(s.counters_shown, counter):
            s.counter_number[counter] = cards.any_of(s, numbers)
            numbers ^= 1 << s.counter_number[counter]


@rule
def _redeal_hand(s: State, t: Tables, seat: int, hidden: int) -> int:
    """Deal the seat's unknown cards again from `hidden`, and return the cards left.

    A card that was drawn before others went back into the deck cannot be one of those.
    """
    side = sides.side_of(t, seat)
    known, returned = s.decks[side].known, s.returned if side == HEROES else 0
    unknown = count(s.hands[seat] & ~known)
    s.hands[seat] &= known
    for left in range(unknown, 0, -1):
        pool = hidden & t.hand_cards[side]
        card = 1 << cards.any_of(s, pool & ~returned if left > s.drawn_since[seat] and pool & ~returned else pool)
        s.hands[seat] |= card
        hidden ^= card
    return hidden


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    """Deal again the counters and the other side's hands. A side's players show each other their cards."""
    _redeal_counters(s)
    side = 1 - sides.side_of(t, seat)
    deck = s.decks[side]
    hidden = deck.pile | (s.looked_at if side == HEROES else 0)
    for other in range(t.limits.players):
        hidden |= s.hands[other] & ~deck.known if sides.side_of(t, other) == side else 0
    for other in range(t.limits.players):
        if sides.side_of(t, other) == side:
            hidden = _redeal_hand(s, t, other, hidden)
    if side == HEROES and s.looked_at:
        one = 1 << cards.any_of(s, hidden)
        s.looked_at = one | 1 << cards.any_of(s, hidden ^ one)
        hidden ^= s.looked_at
    deck.pile = hidden
