"""The actions of a turn."""

from moondeck.authoring import NOBODY, Moves, has, lowest, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.cards import best_known, draw_items, kinds_among, own_copy, pick_up, release, show_item
from moondeck.games.alien.combat import attack_small
from moondeck.games.alien.conference import confer, confidant, may_infect
from moondeck.games.alien.deeds import aim_at, begin, declare, lay_down, may_play, targets
from moondeck.games.alien.exposure import expose
from moondeck.games.alien.happenings import Happening
from moondeck.games.alien.harm import show_powers, unveil
from moondeck.games.alien.knowledge import active_card, show_card
from moondeck.games.alien.objectives import can_work, work
from moondeck.games.alien.sizes import POWERS, ROOM_USES
from moondeck.games.alien.small_aliens import commandable, spawn
from moondeck.games.alien.state import (
    USED_ABILITY,
    USED_COMMAND,
    USED_FREE_MOVE,
    USED_LAUNCH,
    USED_POWER,
    Origin,
    Question,
    State,
)
from moondeck.games.alien.table import (
    allow,
    allow_each,
    allow_seats,
    announce,
    ask,
    can_launch,
    humans_in,
    label,
    move_to,
    one_in,
    others_with,
    perks,
    turn_up,
    under,
    voters,
)
from moondeck.games.alien.tables import (
    ALIEN,
    ATTACKING,
    BAD,
    FLEET,
    GIVING,
    IMPEACHING,
    SEALED,
    THOROUGH,
    Condition,
    Does,
    Tables,
)
from moondeck.games.alien.votes import call_vote


@rule
def _usable(s: State, t: Tables, effect: int, seat: int) -> bool:
    return effect != 0 and targets(s, t, t.effects[effect], seat) != 0


@rule
def legal_actions(s: State, t: Tables, moves: Moves) -> None:
    seat = s.core.player
    allow(t, moves, Move.PASS, 0)
    if has(s.monster, seat):
        _legal_for_monster(s, t, seat, moves)
    else:
        _legal_for_human(s, t, seat, moves)
        _legal_with_items(s, t, seat, moves)
    kinds = kinds_among(t.plot_kind, s.seats[seat].plots)
    while kinds:
        kind = lowest(kinds)
        effect = t.plots[kind].effect
        does = t.effects[effect].does
        supplied = does != Does.SACRIFICE or s.seats[seat].items & t.items[t.explosive].cards != 0
        if does < Does.KARMA and supplied and may_play(s, t, seat, kind) and _usable(s, t, effect, seat):
            allow(t, moves, Move.PLAY, kind)
        kinds &= kinds - 1
    allow_seats(s, t, moves, Move.ATTACK, others_with(s, seat))


@rule
def _legal_for_monster(s: State, t: Tables, seat: int, moves: Moves) -> None:
    if commandable(s) and not s.used & USED_COMMAND:
        allow(t, moves, Move.COMMAND, 0)
    allow_each(t, moves, Move.GO, t.neighbours[s.seats[seat].room])
    for power in range(POWERS):
        if has(s.powers, power) and not s.used & USED_POWER << power and _usable(s, t, t.powers[power].action, seat):
            allow(t, moves, Move.POWER, power)


@rule
def _legal_for_human(s: State, t: Tables, seat: int, moves: Moves) -> None:
    p, card = s.seats[seat], active_card(s, seat)
    room = s.rooms[p.room]
    if room.searches and s.item_deck:
        allow(t, moves, Move.SEARCH, 0)
    if can_work(s, t, seat):
        allow(t, moves, Move.WORK, 0)
    if confidant(s, t, seat) != NOBODY:
        allow(t, moves, Move.CONFER, 0)
        if may_infect(s, t, seat):
            allow(t, moves, Move.INFECT, 0)
    if not s.used & USED_ABILITY and _usable(s, t, t.characters[p.character].action, seat):
        allow(t, moves, Move.ABILITY, 0)
    if has(voters(s, t), seat):
        pod_free = not (s.held or s.quarantine_called or under(s, t, Condition.POD_FAULT))
        if pod_free and _usable(s, t, IMPEACHING, seat):
            allow(t, moves, Move.CALL_QUARANTINE, 0)
        if not s.used & USED_LAUNCH and can_launch(s, t):
            allow(t, moves, Move.CALL_LAUNCH, 0)
    if card == ALIEN or (card == BAD and not has(s.briefed, seat)):
        allow(t, moves, Move.UNVEIL, 0)
    if room.small:
        allow(t, moves, Move.ATTACK_SMALL, 0)
    allow_each(t, moves, Move.GO, t.neighbours[p.room] & s.explored)
    allow_each(t, moves, Move.EXPLORE, t.neighbours[p.room] & ~s.explored)
    for use in range(ROOM_USES):
        effect = t.tiles[room.tile].uses[use]
        in_stock = s.purges_left > 0 or t.effects[effect].does != Does.PURGE
        if in_stock and not has(s.used_rooms, p.room * ROOM_USES + use) and _usable(s, t, effect, seat):
            allow(t, moves, Move.USE_ROOM, use)


@rule
def _legal_with_items(s: State, t: Tables, seat: int, moves: Moves) -> None:
    p = s.seats[seat]
    kinds = kinds_among(t.item_kind, p.items)
    allow_each(t, moves, Move.PICK_UP, kinds_among(t.item_kind, s.rooms[p.room].floor))
    if humans_in(s, p.room) != 1 << seat:
        allow_each(t, moves, Move.GIVE, kinds)
    allow_each(t, moves, Move.REVEAL, kinds_among(t.item_kind, p.items & ~s.revealed_items))
    while kinds:
        if _usable(s, t, t.items[lowest(kinds)].use, seat):
            allow(t, moves, Move.USE, lowest(kinds))
        kinds &= kinds - 1


@rule
def is_free(s: State, t: Tables, seat: int, move: Move) -> bool:
    """It costs no action."""
    return move == Move.REVEAL or (move == Move.GO and not s.used & USED_FREE_MOVE and perks(s, t, seat) & FLEET != 0)


@rule
def act(s: State, t: Tables, seat: int, move: Move, index: int) -> None:
    p = s.seats[seat]
    room = s.rooms[p.room]
    s.actions -= not is_free(s, t, seat, move)
    if move == Move.PASS:
        s.actions = 0
        announce(s, Happening.ENDS_TURN, 0, seat, 0)
    elif move == Move.GO:
        s.used |= USED_FREE_MOVE
        move_to(s, seat, index)
    elif move == Move.EXPLORE:
        _explore(s, t, seat, index)
    elif move == Move.SEARCH:
        room.searches -= 1
        announce(s, Happening.SEARCHES, 0, seat, label(s, p.room))
        draw_items(s, t, seat, t.tiles[room.tile].finds + (perks(s, t, seat) & THOROUGH != 0))
    elif move == Move.PICK_UP:
        pick_up(s, t, seat, room.floor & t.items[index].cards)
    elif move == Move.WORK:
        work(s, t, seat)
    elif move == Move.CONFER or move == Move.INFECT:
        confer(s, t, seat, move == Move.INFECT)
    elif move == Move.ATTACK:
        declare(s, seat, ATTACKING, Origin.ATTACK, 0)
        aim_at(s, t, index)
    elif move == Move.ATTACK_SMALL:
        attack_small(s, t, seat)
    elif move == Move.COMMAND:
        s.used |= USED_COMMAND
        ask(s, Question.PACK, seat)
    elif move == Move.CALL_LAUNCH:
        s.used |= USED_LAUNCH
        announce(s, Happening.CALLS_LAUNCH, 0, seat, 0)
        call_vote(s, t, Question.LAUNCH)
    elif move == Move.UNVEIL and active_card(s, seat) == ALIEN:
        unveil(s, t, seat)
    else:
        origin = _pay_for(s, t, seat, move, index)
        begin(s, t, seat, effect_of(s, t, seat, move, index), origin, index)


@rule
def effect_of(s: State, t: Tables, seat: int, move: Move, index: int) -> int:
    """The effect that an action sets off, or 0."""
    p = s.seats[seat]
    if move == Move.PLAY or move == Move.DISCARD:
        return t.plots[index].effect
    if move == Move.USE:
        return t.items[index].use
    if move == Move.REVEAL:
        return t.items[index].on_reveal
    if move == Move.ABILITY:
        return t.characters[p.character].action
    if move == Move.USE_ROOM:
        return t.tiles[s.rooms[p.room].tile].uses[index]
    if move == Move.POWER:
        return t.powers[index].action
    if move == Move.UNVEIL and active_card(s, seat) == BAD:
        return t.briefing
    return GIVING if move == Move.GIVE else IMPEACHING if move == Move.CALL_QUARANTINE else 0


@rule
def _pay_for(s: State, t: Tables, seat: int, move: Move, index: int) -> Origin:
    """Show and spend whatever an effect comes from."""
    p, does = s.seats[seat], t.effects[effect_of(s, t, seat, move, index)].does
    if move == Move.PLAY:
        lay_down(s, t, seat, index)
        if does == Does.SACRIFICE:
            show_item(s, t, seat, t.explosive)
        return Origin.PLOT
    if move == Move.USE:
        card = own_copy(s, t, seat, index)
        _turn_face_up(s, card)
        if not t.items[index].kept:
            release(s, seat, card)
        announce(s, Happening.USES_ITEM, index, seat, 0)
        return Origin.ITEM
    if move == Move.REVEAL:
        _turn_face_up(s, best_known(s, p.items & t.items[index].cards & ~s.revealed_items))
        announce(s, Happening.REVEALS_ITEM, index, seat, 0)
    elif move == Move.GIVE:
        s.known_items |= 1 << own_copy(s, t, seat, index)
        announce(s, Happening.OFFERS, index, seat, 0)
    elif move == Move.ABILITY:
        s.used |= USED_ABILITY
        announce(s, Happening.USES_ABILITY, p.character, seat, 0)
    elif move == Move.USE_ROOM:
        s.used_rooms |= 1 << p.room * ROOM_USES + index
        s.purges_left -= does == Does.PURGE
        announce(s, Happening.USES_ROOM, 0, seat, label(s, p.room))
    elif move == Move.POWER:
        s.used |= USED_POWER << index
        show_powers(s, 1 << index)
        announce(s, Happening.USES_POWER, index, seat, 0)
    elif move == Move.CALL_QUARANTINE:
        s.quarantine_called = True
        announce(s, Happening.CALLS_QUARANTINE, 0, seat, 0)
    else:
        s.briefed |= 1 << seat
        show_card(s, t, seat)
    return Origin.OTHER


@rule
def _turn_face_up(s: State, card: int) -> None:
    s.known_items |= 1 << card
    s.revealed_items |= 1 << card


@rule
def _explore(s: State, t: Tables, seat: int, place: int) -> None:
    announce(s, Happening.EXPLORES, 0, seat, 0)
    turn_up(s, t, 1 << place)
    move_to(s, seat, place)
    tile = s.rooms[place].tile
    if tile == t.nest or one_in(s, 10):
        spawn(s, place, 1)
    if (t.tiles[tile].hazard or one_in(s, 3)) and not perks(s, t, seat) & SEALED:
        expose(s, t, seat, False)
