"""The actions of a turn."""

from moondeck.authoring import NOBODY, Moves, handles, has, lowest, rule
from ..content import tables
from ..content.sizes import POWERS, ROOM_USES
from ..content.tables import Condition, Does, Tables, Team, is_response
from . import cards, combat, conference, harm, knowledge, objectives, responses, small_aliens, station, votes
from .actions import TURN_MOVES, Move
from .chance import one_in
from .escape import can_launch
from .events import EventKind, announce, room_label
from .exposure import expose
from .questions import allow, allow_each, allow_seats, ask
from .seats import humans_in, others_with, perks, voters
from .state import USED_ABILITY, USED_COMMAND, USED_FREE_MOVE, USED_LAUNCH, USED_POWER, Origin, Question, State


@rule
def _usable(s: State, t: Tables, effect: int, seat: int) -> bool:
    return effect != tables.NO_EFFECT and responses.targets(s, t, t.effects[effect], seat) != 0


@rule
def legal_actions(s: State, t: Tables, moves: Moves) -> None:
    seat = s.core.player
    allow(t, moves, Move.PASS, 0)
    if has(s.revealed_alien, seat):
        _legal_for_alien(s, t, seat, moves)
    else:
        _legal_for_human(s, t, seat, moves)
        _legal_with_items(s, t, seat, moves)
    kinds = cards.kinds_among(t.plot_kind, s.seats[seat].plots)
    while kinds:
        kind = lowest(kinds)
        effect = t.plots[kind].effect
        does = t.effects[effect].does
        supplied = does != Does.SACRIFICE or s.seats[seat].items & t.items[t.explosive].cards != 0
        if not is_response(does) and supplied and responses.may_play(s, t, seat, kind) and _usable(s, t, effect, seat):
            allow(t, moves, Move.PLAY, kind)
        kinds &= kinds - 1
    allow_seats(s, t, moves, Move.ATTACK, others_with(s, seat))


@rule
def _legal_for_alien(s: State, t: Tables, seat: int, moves: Moves) -> None:
    if small_aliens.commandable(s) and not s.used & USED_COMMAND:
        allow(t, moves, Move.COMMAND, 0)
    allow_each(t, moves, Move.GO, t.neighbours[s.seats[seat].room])
    for power in range(POWERS):
        if has(s.powers, power) and not s.used & USED_POWER << power and _usable(s, t, t.powers[power].action, seat):
            allow(t, moves, Move.POWER, power)


@rule
def _legal_for_human(s: State, t: Tables, seat: int, moves: Moves) -> None:
    p, card = s.seats[seat], knowledge.active_card(s, seat)
    room = s.rooms[p.room]
    if room.searches and s.item_deck:
        allow(t, moves, Move.SEARCH, 0)
    if objectives.can_work(s, t, seat):
        allow(t, moves, Move.WORK, 0)
    if conference.confidant(s, t, seat) != NOBODY:
        allow(t, moves, Move.CONFER, 0)
        if conference.may_infect(s, t, seat):
            allow(t, moves, Move.INFECT, 0)
    if not s.used & USED_ABILITY and _usable(s, t, t.characters[p.character].action, seat):
        allow(t, moves, Move.ABILITY, 0)
    if has(voters(s, t), seat):
        pod_free = not (s.quarantined or s.quarantine_called or station.under(s, t, Condition.POD_FAULT))
        if pod_free and _usable(s, t, tables.IMPEACHING, seat):
            allow(t, moves, Move.CALL_QUARANTINE, 0)
        if not s.used & USED_LAUNCH and can_launch(s, t):
            allow(t, moves, Move.CALL_LAUNCH, 0)
    if card == Team.ALIEN or (card == Team.BAD and not has(s.revealed_bad, seat)):
        allow(t, moves, Move.REVEAL_TEAM, 0)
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
    kinds = cards.kinds_among(t.item_kind, p.items)
    allow_each(t, moves, Move.PICK_UP, cards.kinds_among(t.item_kind, s.rooms[p.room].floor))
    if humans_in(s, p.room) != 1 << seat:
        allow_each(t, moves, Move.GIVE, kinds)
    allow_each(t, moves, Move.REVEAL, cards.kinds_among(t.item_kind, p.items & ~s.revealed_items))
    while kinds:
        if _usable(s, t, t.items[lowest(kinds)].use, seat):
            allow(t, moves, Move.USE, lowest(kinds))
        kinds &= kinds - 1


@rule
def is_free(s: State, t: Tables, seat: int, move: Move) -> bool:
    """Whether the move costs no action."""
    free_move = move == Move.GO and not s.used & USED_FREE_MOVE and perks(s, t, seat) & tables.FLEET != 0
    return free_move or move == Move.REVEAL


@rule
@handles(TURN_MOVES)
def act(s: State, t: Tables, seat: int, move: Move, index: int) -> None:
    """Take an action. One that has an effect first shows and spends whatever that comes from."""
    p, effect = s.seats[seat], effect_of(s, t, seat, move, index)
    room, origin = s.rooms[p.room], Origin.OTHER
    s.actions -= not is_free(s, t, seat, move)
    match move:
        case Move.PASS:
            s.actions = 0
            announce(s, EventKind.ENDS_TURN, 0, seat, 0)
        case Move.GO:
            s.used |= USED_FREE_MOVE
            station.move_to(s, seat, index)
        case Move.EXPLORE:
            _explore(s, t, seat, index)
        case Move.SEARCH:
            room.searches -= 1
            p.tally.searches += 1
            announce(s, EventKind.SEARCHES, 0, seat, room_label(s, p.room))
            cards.draw_items(s, t, seat, t.tiles[room.tile].finds + (perks(s, t, seat) & tables.THOROUGH != 0))
        case Move.PICK_UP:
            cards.pick_up(s, t, seat, room.floor & t.items[index].cards)
        case Move.WORK:
            objectives.work(s, t, seat)
        case Move.CONFER | Move.INFECT:
            conference.confer(s, t, seat, move == Move.INFECT)
        case Move.ATTACK:
            responses.declare(s, seat, tables.ATTACKING, Origin.ATTACK, 0)
            responses.aim_at(s, t, index)
        case Move.ATTACK_SMALL:
            combat.attack_small(s, t, seat)
        case Move.COMMAND:
            s.used |= USED_COMMAND
            ask(s, Question.PACK, seat)
        case Move.CALL_LAUNCH:
            s.used |= USED_LAUNCH
            announce(s, EventKind.CALLS_LAUNCH, 0, seat, 0)
            votes.call_vote(s, t, Question.LAUNCH)
        case Move.CALL_QUARANTINE:
            s.quarantine_called = True
            announce(s, EventKind.CALLS_QUARANTINE, 0, seat, 0)
        case Move.REVEAL_TEAM if knowledge.active_card(s, seat) == Team.ALIEN:
            harm.reveal_alien(s, t, seat)
        case Move.REVEAL_TEAM:
            s.revealed_bad |= 1 << seat
            knowledge.show_card(s, t, seat)
        case Move.PLAY:
            origin = Origin.PLOT
            responses.lay_down(s, t, seat, index)
            if t.effects[effect].does == Does.SACRIFICE:
                cards.show_item(s, t, seat, t.explosive)
        case Move.USE:
            origin, card = Origin.ITEM, cards.own_copy(s, t, seat, index)
            cards.turn_face_up(s, card)
            if not t.items[index].kept:
                cards.release(s, seat, card)
            announce(s, EventKind.USES_ITEM, index, seat, 0)
        case Move.REVEAL:
            cards.turn_face_up(s, cards.best_known(s, p.items & t.items[index].cards & ~s.revealed_items))
            announce(s, EventKind.REVEALS_ITEM, index, seat, 0)
        case Move.GIVE:
            s.known_items |= 1 << cards.own_copy(s, t, seat, index)
            announce(s, EventKind.OFFERS, index, seat, 0)
        case Move.ABILITY:
            s.used |= USED_ABILITY
            announce(s, EventKind.USES_ABILITY, p.character, seat, 0)
        case Move.USE_ROOM:
            s.used_rooms |= 1 << p.room * ROOM_USES + index
            s.purges_left -= t.effects[effect].does == Does.PURGE
            announce(s, EventKind.USES_ROOM, 0, seat, room_label(s, p.room))
        case Move.POWER:
            s.used |= USED_POWER << index
            harm.show_powers(s, 1 << index)
            announce(s, EventKind.USES_POWER, index, seat, 0)
    if effect != tables.NO_EFFECT:
        responses.begin(s, t, seat, effect, origin, index)


@rule
def effect_of(s: State, t: Tables, seat: int, move: Move, index: int) -> int:
    """The effect that an action sets off, as an index into `Tables.effects`."""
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
    if move == Move.REVEAL_TEAM and knowledge.active_card(s, seat) == Team.BAD:
        return t.bad_reveal
    if move == Move.GIVE:
        return tables.GIVING
    return tables.IMPEACHING if move == Move.CALL_QUARANTINE else tables.NO_EFFECT


@rule
def _explore(s: State, t: Tables, seat: int, place: int) -> None:
    s.seats[seat].tally.explored += 1
    announce(s, EventKind.EXPLORES, 0, seat, 0)
    station.turn_up(s, t, 1 << place)
    station.move_to(s, seat, place)
    tile = s.rooms[place].tile
    if tile == t.nest or one_in(s, 10):
        small_aliens.spawn(s, place, 1)
    if (t.tiles[tile].hazard or one_in(s, 3)) and not perks(s, t, seat) & tables.SEALED:
        expose(s, t, seat, False)
