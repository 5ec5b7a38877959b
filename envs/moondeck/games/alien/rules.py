"""The entry points: each question has its legal answers, and its way to apply one."""

from moondeck.authoring import Moves, count, has, lowest, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.cards import discard_plots, drop, kinds_among, own_copy, pick_up
from moondeck.games.alien.chores import legal_on_penalty, salvageable, settle_penalty
from moondeck.games.alien.conference import infect, may_infect
from moondeck.games.alien.deeds import aim_at, legal_responses, respond, targets
from moondeck.games.alien.escape import legal_specimens, take_specimen
from moondeck.games.alien.exposure import purge
from moondeck.games.alien.knowledge import active_card
from moondeck.games.alien.rounds import proceed
from moondeck.games.alien.small_aliens import command, commandable, give_order, legal_orders
from moondeck.games.alien.state import Question, State
from moondeck.games.alien.table import allow, allow_each, allow_seats, move_to, seat_at
from moondeck.games.alien.tables import ALIEN, BAD, COPYING, GOOD, Tables
from moondeck.games.alien.talk import legal_statements, speak
from moondeck.games.alien.turn import act, legal_actions
from moondeck.games.alien.votes import cast, legal_votes


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    question, seat = s.question, s.core.player
    p = s.seats[seat]
    if question == Question.TURN:
        legal_actions(s, t, moves)
    elif question == Question.STATEMENT:
        legal_statements(s, t, moves)
    elif question == s.poll:
        legal_votes(s, t, moves)
    elif question == Question.TARGET:
        allow_seats(s, t, moves, Move.CHOOSE, targets(s, t, t.effects[s.deed.effect], seat))
    elif question == Question.ROOM:
        allow_each(t, moves, Move.GO, targets(s, t, t.effects[s.deed.effect], seat))
    elif question == Question.RESPONSE or question == Question.COUNTER:
        legal_responses(s, t, moves)
    elif question == Question.CONFERENCE:
        allow(t, moves, Move.PASS, 0)
        allow_each(t, moves, Move.INFECT, int(may_infect(s, t, seat)))
    elif question == Question.PURGE:
        allow_each(t, moves, Move.EXPOSURE, (1 << count(s.seats[s.deed.target].exposure)) - 1)
    elif question == Question.FLEE:
        allow_each(t, moves, Move.GO, t.neighbours[p.room] & s.explored)
    elif question == Question.PACK:
        allow_each(t, moves, Move.GO, commandable(s))
    elif question == Question.ORDER:
        legal_orders(s, t, moves)
    elif question == Question.DROP:
        allow_each(t, moves, Move.DROP, kinds_among(t.item_kind, p.items & t.inventory_cards))
    elif question == Question.DISCARD:
        allow_each(t, moves, Move.DISCARD, kinds_among(t.plot_kind, p.plots))
    elif question == Question.SALVAGE:
        allow(t, moves, Move.PASS, 0)
        allow_each(t, moves, Move.PICK_UP, kinds_among(t.item_kind, salvageable(s, t, seat)))
    elif question == Question.PENALTY:
        legal_on_penalty(s, t, moves)
    else:
        legal_specimens(s, t, moves)


@rule
def decoded(s: State, t: Tables, action: int) -> tuple[Move, int]:
    """Its kind and index. A seat comes back as its own number."""
    move: Move = t.move_of[action]  # type: ignore[assignment]
    index = action - t.first_action[move]
    return move, seat_at(t, s.core.player, index) if move >= Move.ATTACK else index


@rule
def apply(s: State, t: Tables, action: int) -> None:
    move, index = decoded(s, t, action)
    question, seat = int(s.question), int(s.core.player)
    s.question, s.core.idle = Question.NONE, 0
    if question == Question.TURN:
        act(s, t, seat, move, index)
    elif question == Question.STATEMENT:
        speak(s, seat, move, index)
    elif question == s.poll:
        cast(s, seat, move, index)
    elif question == Question.TARGET or question == Question.ROOM:
        aim_at(s, t, index)
    elif question == Question.RESPONSE or question == Question.COUNTER:
        respond(s, t, seat, move, index)
    elif question == Question.CONFERENCE:
        if move == Move.INFECT:
            infect(s, seat)
    elif question == Question.PURGE:
        purge(s, s.deed.target, index)
    elif question == Question.FLEE:
        s.fleeing = 0
        move_to(s, seat, index)
    elif question == Question.PACK:
        command(s, seat, index)
    elif question == Question.ORDER:
        give_order(s, t, move, index)
    elif question == Question.DROP:
        drop(s, t, seat, 1 << own_copy(s, t, seat, index))
    elif question == Question.DISCARD:
        discard_plots(s, t, seat, 1 << lowest(s.seats[seat].plots & t.plots[index].cards))
    elif question == Question.SALVAGE and move == Move.PASS:
        s.salvagers ^= 1 << seat
    elif question == Question.SALVAGE:
        pick_up(s, t, seat, salvageable(s, t, seat) & t.items[index].cards)
    elif question == Question.PENALTY:
        settle_penalty(s, t, seat, move)
    else:
        take_specimen(s, t, seat, move, index)
    proceed(s, t)


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    """Points toward the goal of the seat's active Team card, from what that seat can see."""
    card = active_card(s, seat)
    if card == GOOD:
        return int(s.ready) + int(has(s.objectives_done, COPYING))
    if card == BAD:
        return int(s.ready)
    return int(card == ALIEN and s.victim < t.limits.players)


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return s.seats[seat].role
