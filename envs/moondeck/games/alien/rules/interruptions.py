"""Questions that interrupt play until they are settled: fleeing, hand limits, salvage and penalties."""

from moondeck.authoring import NOBODY, Moves, below, count, has, lowest, rule
from ..content.sizes import PENALTIES
from ..content.tables import Tables, Team
from . import cards, effects, harm, knowledge
from .actions import Move
from .events import EventKind, announce
from .questions import allow, ask
from .seats import at_large, next_in_order
from .state import Question, State


@rule
def interrupt(s: State, t: Tables) -> bool:
    """Ask the most urgent such question, and return whether there was one. Who is asked follows from public facts."""
    overloaded = overdrawn = guilty = 0
    for seat in range(t.limits.players):
        p = s.seats[seat]
        overloaded |= (cards.free_slots(s, t, seat) < 0) << seat
        overdrawn |= (has(s.alive, seat) and count(p.plots) > t.characters[p.character].plot) << seat
        guilty |= (p.penalties_due > 0) << seat
        if has(s.salvagers, seat) and not salvageable(s, t, seat):
            s.salvagers ^= 1 << seat
    if s.fleeing:
        ask(s, Question.FLEE, lowest(s.fleeing))
    elif overloaded:
        ask(s, Question.DROP, next_in_order(s, overloaded))
    elif overdrawn:
        ask(s, Question.DISCARD, next_in_order(s, overdrawn))
    elif s.salvagers:
        ask(s, Question.SALVAGE, next_in_order(s, s.salvagers))
    else:
        s.fresh_drops = 0
        if guilty:
            _draw_penalty(s, next_in_order(s, guilty))
    return s.question != Question.NONE


@rule
def salvageable(s: State, t: Tables, seat: int) -> int:
    """The items just dropped in its room that the seat has room for."""
    dropped = s.rooms[s.seats[seat].room].floor & s.fresh_drops if has(at_large(s), seat) else 0
    return dropped if cards.free_slots(s, t, seat) > 0 else dropped & ~t.inventory_cards


@rule
def _draw_penalty(s: State, seat: int) -> None:
    s.seats[seat].penalties_due -= 1
    s.penalty = below(s.core.rng, PENALTIES)
    announce(s, EventKind.PENALTY, s.penalty, seat, 0)
    ask(s, Question.PENALTY, seat)


@rule
def legal_on_penalty(s: State, t: Tables, moves: Moves) -> None:
    card = knowledge.active_card(s, s.core.player)
    allow(t, moves, Move.PASS, 0)
    if card == Team.ALIEN or (card == Team.BAD and t.penalties[s.penalty].bad_may_cancel):
        allow(t, moves, Move.REVEAL_TEAM, 0)


@rule
def settle_penalty(s: State, t: Tables, seat: int, move: Move) -> None:
    if move == Move.PASS:
        effects.perform(s, t, t.effects[t.penalties[s.penalty].effect], NOBODY, seat)
        return
    if knowledge.active_card(s, seat) == Team.ALIEN:
        harm.reveal_alien(s, t, seat)
    else:
        knowledge.show_card(s, t, seat)
    announce(s, EventKind.PENALTY_CANCELLED, 0, seat, 0)
