"""The flow of play. The seat to move has been asked a question: `legal` lists its answers, and `apply` plays one.

Then `proceed` plays on until some rule asks the next question. There is no stack of tasks: whatever is left to do is in
the State, as its phase, an open vote, a pending effect or a set of seats that are waiting.
"""

from moondeck.authoring import RUNNING, Moves, count, handles, lowest, rule
from ..content.sizes import BALLOT
from ..content.tables import Tables, Team
from . import cards, conference, escape, interruptions, responses, small_aliens, talk, turn, votes, winning
from .actions import Move
from .exposure import purge
from .questions import allow, allow_each, allow_seats, ask, decoded
from .rounds import advance_phase
from .seats import next_in_order
from .state import QUESTIONS, Question, State
from .station import move_to


@rule
@handles(QUESTIONS)
def legal(s: State, t: Tables, moves: Moves) -> None:
    seat = s.core.player
    p = s.seats[seat]
    match s.question:
        case Question.TURN:
            turn.legal_actions(s, t, moves)
        case Question.STATEMENT:
            talk.legal_statements(s, t, moves)
        case Question.OBJECTIVE:
            allow_each(t, moves, Move.OBJECTIVE, (1 << BALLOT) - 1)
        case Question.QUARANTINE | Question.LAUNCH:
            allow(t, moves, Move.YES, 0)
            allow(t, moves, Move.NO, 0)
        case Question.CREW:
            allow_seats(s, t, moves, Move.CHOOSE, escape.candidates(s, t) & ~p.ballot)
        case Question.TARGET:
            allow_seats(s, t, moves, Move.CHOOSE, responses.targets(s, t, t.effects[s.pending.effect], seat))
        case Question.ROOM:
            allow_each(t, moves, Move.GO, responses.targets(s, t, t.effects[s.pending.effect], seat))
        case Question.RESPONSE | Question.COUNTER:
            responses.legal_responses(s, t, moves)
        case Question.CONFERENCE:
            allow(t, moves, Move.PASS, 0)
            allow_each(t, moves, Move.INFECT, int(conference.may_infect(s, t, seat)))
        case Question.PURGE:
            allow_each(t, moves, Move.EXPOSURE, (1 << count(s.seats[s.pending.target].exposure)) - 1)
        case Question.FLEE:
            allow_each(t, moves, Move.GO, t.neighbours[p.room] & s.explored)
        case Question.PACK:
            allow_each(t, moves, Move.GO, small_aliens.commandable(s))
        case Question.ORDER:
            small_aliens.legal_orders(s, t, moves)
        case Question.DROP:
            allow_each(t, moves, Move.DROP, cards.kinds_among(t.item_kind, p.items & t.inventory_cards))
        case Question.DISCARD:
            allow_each(t, moves, Move.DISCARD, cards.kinds_among(t.plot_kind, p.plots))
        case Question.SALVAGE:
            allow(t, moves, Move.PASS, 0)
            allow_each(t, moves, Move.PICK_UP, cards.kinds_among(t.item_kind, interruptions.salvageable(s, t, seat)))
        case Question.PENALTY:
            interruptions.legal_on_penalty(s, t, moves)
        case Question.SPECIMEN:
            escape.legal_specimens(s, t, moves)


@rule
@handles(QUESTIONS)
def apply(s: State, t: Tables, action: int) -> None:
    move, index = decoded(s, t, action)
    question, seat = int(s.question), int(s.core.player)
    s.question, s.core.idle = Question.NONE, 0
    match question:
        case Question.TURN:
            turn.act(s, t, seat, move, index)
        case Question.STATEMENT:
            talk.speak(s, seat, move, index)
        case Question.OBJECTIVE | Question.QUARANTINE | Question.LAUNCH | Question.CREW:
            votes.cast(s, seat, move, index)
        case Question.TARGET | Question.ROOM:
            responses.aim_at(s, t, index)
        case Question.RESPONSE | Question.COUNTER:
            responses.respond(s, t, seat, move, index)
        case Question.CONFERENCE:
            if move == Move.INFECT:
                conference.infect(s, seat)
        case Question.PURGE:
            purge(s, s.pending.target, index)
        case Question.FLEE:
            s.fleeing = 0
            move_to(s, seat, index)
        case Question.PACK:
            small_aliens.command(s, seat, index)
        case Question.ORDER:
            small_aliens.give_order(s, t, move, index)
        case Question.DROP:
            cards.drop(s, t, seat, 1 << cards.own_copy(s, t, seat, index))
        case Question.DISCARD:
            cards.discard_plots(s, t, seat, 1 << lowest(s.seats[seat].plots & t.plots[index].cards))
        case Question.SALVAGE if move == Move.PASS:
            s.salvagers ^= 1 << seat
        case Question.SALVAGE:
            cards.pick_up(s, t, seat, interruptions.salvageable(s, t, seat) & t.items[index].cards)
        case Question.PENALTY:
            interruptions.settle_penalty(s, t, seat, move)
        case Question.SPECIMEN:
            escape.take_specimen(s, t, seat, move, index)
    proceed(s, t)


@rule
def proceed(s: State, t: Tables) -> None:
    """Play on until a seat has something to decide."""
    while s.question == Question.NONE and s.core.end_reason == RUNNING:
        if _no_human_lives(s, t):
            winning.conclude(s, t)
        elif interruptions.interrupt(s, t):
            pass
        elif s.yet_to_vote:
            ask(s, s.vote, next_in_order(s, s.yet_to_vote))
        elif s.vote != Question.NONE:
            votes.close_vote(s, t)
        elif s.orders_left:
            ask(s, Question.ORDER, s.turn)
        else:
            advance_phase(s, t)


@rule
def _no_human_lives(s: State, t: Tables) -> bool:
    """Whether the Alien alone is left, or nobody. That is public, since the dead have shown their cards."""
    humans = 0
    for seat in range(t.limits.players):
        humans |= (s.seats[seat].role != Team.ALIEN) << seat
    return humans & s.alive == 0
