"""Public facts about the table, and the small verbs that all other rules use."""

from moondeck.authoring import EVERYONE, NOBODY, Moves, below, count, has, lowest, note, offer, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.happenings import Happening
from moondeck.games.alien.sizes import ROOMS, SHUTTLE
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.tables import ALIEN, INFECTED, Condition, Tables

ALL_ROOMS = (1 << ROOMS) - 1


@rule
def any_of(s: State, members: int) -> int:
    """A random member of a set that is not empty."""
    for _ in range(below(s.core.rng, count(members))):
        members &= members - 1
    return lowest(members)


@rule
def one_in(s: State, n: int) -> bool:
    return below(s.core.rng, n) == 0


@rule
def announce(s: State, kind: Happening, subject: int, source: int, target: int) -> None:
    note(s.events, EVERYONE, kind, subject, source, target)


@rule
def whisper(s: State, seats: int, kind: Happening, subject: int, source: int, target: int) -> None:
    note(s.events, seats, kind, subject, source, target)


@rule
def label(s: State, place: int) -> int:
    """How an event names a room: its tile, or ROOMS + its place while it is face down."""
    return s.rooms[place].tile if has(s.explored, place) else ROOMS + place


@rule
def ask(s: State, question: Question, seat: int) -> None:
    s.question, s.core.player = question, seat


@rule
def next_in_order(s: State, seats: int) -> int:
    """Of a set that is not empty, counting from the round's first seat."""
    later = seats >> s.first << s.first
    return lowest(later if later else seats)


@rule
def seat_at(t: Tables, seat: int, offset: int) -> int:
    other = seat + offset
    return other if other < t.limits.players else other - t.limits.players


@rule
def allow(t: Tables, moves: Moves, move: Move, index: int) -> None:
    offer(moves, t.first_action[move] + index)


@rule
def allow_each(t: Tables, moves: Moves, move: Move, indices: int) -> None:
    while indices:
        allow(t, moves, move, lowest(indices))
        indices &= indices - 1


@rule
def allow_seats(s: State, t: Tables, moves: Moves, move: Move, seats: int) -> None:
    mover, players = s.core.player, t.limits.players
    allow_each(t, moves, move, (seats >> mover | seats << players - mover) & (1 << players) - 1)


@rule
def humans(s: State) -> int:
    """Those who pass for human: a hidden Alien and the Infected are among them."""
    return s.alive & ~s.monster


@rule
def at_large(s: State) -> int:
    return humans(s) & ~s.held


@rule
def humans_in(s: State, place: int) -> int:
    return s.rooms[place].seats & at_large(s)


@rule
def monster_in(s: State, place: int) -> int:
    return s.rooms[place].seats & s.alive & s.monster


@rule
def others_with(s: State, seat: int) -> int:
    """The other characters in its room, the revealed Alien too."""
    return s.rooms[s.seats[seat].room].seats & s.alive & ~s.held & ~(1 << seat)


@rule
def alien_is_hidden(s: State, t: Tables) -> bool:
    """Alive, and in its host. That is public, since the dead and the revealed show their cards."""
    for seat in range(t.limits.players):
        if s.seats[seat].role == ALIEN:
            return has(humans(s), seat)
    return False


@rule
def voters(s: State, t: Tables) -> int:
    """They also talk."""
    seats = at_large(s)
    for seat in range(t.limits.players):
        if s.seats[seat].shunned_until >= s.round:
            seats &= ~(1 << seat)
    return seats


@rule
def fit_for_crew(s: State, t: Tables) -> int:
    seats = at_large(s)
    for seat in range(t.limits.players):
        if s.seats[seat].shown_card == ALIEN or s.seats[seat].shown_card == INFECTED:
            seats &= ~(1 << seat)
    return seats


@rule
def candidates(s: State, t: Tables) -> int:
    return fit_for_crew(s, t) & s.rooms[SHUTTLE].seats


@rule
def full_crew(s: State, t: Tables) -> int:
    return min(t.crew, count(fit_for_crew(s, t)))


@rule
def can_launch(s: State, t: Tables) -> bool:
    return s.ready and count(candidates(s, t)) >= max(full_crew(s, t), 1)


@rule
def perks(s: State, t: Tables, seat: int) -> int:
    """From its character and revealed items, or from the revealed Alien's face-up powers."""
    granted = 0
    if has(s.monster, seat):
        for power in range(len(t.powers)):
            granted |= t.powers[power].perks * has(s.shown_powers, power)
        return granted
    cards = s.seats[seat].items & s.revealed_items
    while cards:
        granted |= t.items[t.item_kind[lowest(cards)]].perks
        cards &= cards - 1
    return granted | t.characters[s.seats[seat].character].perks


@rule
def full_health(s: State, t: Tables, seat: int) -> int:
    return t.characters[s.seats[seat].character].health


@rule
def under(s: State, t: Tables, condition: Condition) -> bool:
    return t.event_cards[s.event].condition == condition


@rule
def holder(s: State, t: Tables, cards: int) -> int:
    for seat in range(t.limits.players):
        if s.seats[seat].items & cards:
            return seat
    return NOBODY


@rule
def put(s: State, seat: int, place: int) -> None:
    s.rooms[s.seats[seat].room].seats &= ~(1 << seat)
    s.rooms[place].seats |= 1 << seat
    s.seats[seat].room = place


@rule
def move_to(s: State, seat: int, place: int) -> None:
    put(s, seat, place)
    announce(s, Happening.MOVES, 0, seat, label(s, place))


@rule
def lay_tile(s: State, t: Tables, place: int, tile: int) -> None:
    s.rooms[place].tile, s.rooms[place].searches, s.place_of[tile] = tile, t.tiles[tile].searches, place
    s.explored |= 1 << place
    s.tiles_left &= ~(1 << tile)


@rule
def turn_up(s: State, t: Tables, places: int) -> None:
    for place in range(ROOMS):
        if has(places & ~s.explored, place):
            lay_tile(s, t, place, any_of(s, s.tiles_left))
            announce(s, Happening.TURNED_UP, 0, place, label(s, place))


@rule
def spread(t: Tables, places: int) -> int:
    """These places and their neighbours."""
    reached = places
    while places:
        reached |= t.neighbours[lowest(places)]
        places &= places - 1
    return reached


@rule
def walk(s: State, t: Tables, place: int, goals: int) -> int:
    """Steps through explored rooms to the nearest of some places, of which the last may explore. ROOMS if none."""
    reached = 1 << place
    for steps in range(ROOMS):
        if reached & goals:
            return steps
        further = spread(t, reached & (s.explored | 1 << place))
        if further == reached:
            break
        reached = further
    return ROOMS
