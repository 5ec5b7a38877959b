"""Working through the stack of tasks, until a player has a choice to make or the action is done."""

from moondeck.authoring import PASS, RUNNING, Moves, count, handles, lowest, offer, rule
from ..content.tables import Tables, When
from .abilities import ability_for, react, use
from .actions import COUNT_SAVED, TAKE_TOP
from .area_deck import bury, explore, pick, retrieve_top
from .events import EventKind, tell, tell_more
from .hooks import affect, asks_for_enemy, begin, carry_out, conclude, hooks, is_question, kill_all
from .preparing import turn_upright
from .questions import action_of, all_must_go, answer_in, answers
from .saving import count_saved, save
from .state import Seat, State
from .task_kinds import CardQuestion, TaskKind, WordQuestion
from .tasks import pop, top
from .turn import reshuffle
from .wounds import heal, strike, wound
from .zones import arrive, card_at, destroy_prepared, load, pay, unload


@rule
def proceed(s: State, t: Tables) -> None:
    """A question with one possible answer is not asked. What is possible never depends on a hidden card."""
    while s.depth and s.core.end_reason == RUNNING:
        task = top(s)
        p, s.core.player = s.seats[task.seat], task.seat
        if not is_question(s, task.kind):
            perform(s, t, p)
            continue
        possible = answers(s, t, p, task.kind, task.card) if task.left else 0
        if not possible:
            close(s, t, p)
        elif task.kind == WordQuestion.REWARD and possible == 1 << COUNT_SAVED:
            count_saved(s, p, task.left)
            pop(s)
        elif task.least and (count(possible) == 1 or all_must_go(s, t, p, task.kind, task.least)):
            answer(s, t, p, lowest(possible))
        else:
            return


@hooks.optional
def close(s: State, t: Tables, p: Seat) -> None:
    """What happens when the question on top gets no more answers."""
    kind, on = top(s).kind, top(s).on
    pop(s)
    if asks_for_enemy(s, kind):
        conclude(s, t, s.seats[on], kind)


@rule
def acknowledge_reaction(s: State, p: Seat) -> None:
    task = top(s)
    if task.reacting:
        task.reacting = False
        tell(s, p, EventKind.REACTED, task.card)


@rule
@handles(TaskKind)
def perform(s: State, t: Tables, p: Seat) -> None:
    """Do the task on top, which asks nothing."""
    kind, card, amount, on = top(s).kind, top(s).card, top(s).left, top(s).on
    if kind != TaskKind.REACT:  # which stays until its last card has reacted
        acknowledge_reaction(s, p)
        pop(s)
    match kind:
        case TaskKind.REACT:
            react(s, t, p)
        case TaskKind.ARRIVE:
            arrive(s, t, p, card)
        case TaskKind.TURN_UPRIGHT:
            turn_upright(s, p, card)
        case TaskKind.KILL_ALL:
            kill_all(s, t, p, s.seats[on])
        case TaskKind.PREVENT:
            p.shield = amount
        case TaskKind.STRIKE:
            strike(s, t, p)
        case TaskKind.SHUFFLE:
            reshuffle(s, t, p, amount)
        case TaskKind.BEGIN:
            begin(s, t, p)
        case _:
            carry_out(s, t, p, s.seats[on], kind, card, amount)


@rule
def offer_answers(s: State, t: Tables, p: Seat, moves: Moves) -> None:
    task = top(s)
    if not task.least:
        offer(moves, PASS)
    possible = answers(s, t, p, task.kind, task.card)
    while possible:
        offer(moves, action_of(s, t, p, task.kind, lowest(possible)))
        possible &= possible - 1


@rule
def reply(s: State, t: Tables, p: Seat, action: int) -> None:
    """Apply an action while a question is open."""
    if action == PASS:
        close(s, t, p)
    else:
        answer(s, t, p, answer_in(s, t, p, top(s).kind, top(s).card, action))


@rule
def answer(s: State, t: Tables, p: Seat, chosen: int) -> None:
    acknowledge_reaction(s, p)
    task = top(s)
    task.left, task.least = task.left - 1, max(task.least - 1, 0)
    if asks_for_enemy(s, task.kind):
        affect(s, t, p, task.kind, chosen)
    else:
        resolve(s, t, p, task.kind, task.card, chosen)


@hooks.optional
@handles(CardQuestion, WordQuestion)
def resolve(s: State, t: Tables, p: Seat, kind: int, source: int, chosen: int) -> None:
    """What one answer does, if it is a slot or a word. `source` is the slot that the question comes from."""
    match kind:
        case CardQuestion.PAY:
            pay(s, p, chosen)
        case CardQuestion.LOAD:
            load(s, p, chosen, source)
        case CardQuestion.BECOME_AMMO:
            top(s).left = 0  # it is only one card
            load(s, p, source, chosen)
        case CardQuestion.SPEND_AMMO:
            unload(p, 1 << chosen)
            tell_more(s, p, EventKind.SPENT_AMMO, chosen, p.faces[source])
        case CardQuestion.SAVE:
            rewards = s.tasks[s.depth - 2]
            rewards.left += save(s, t, p, chosen)
            rewards.least = rewards.left
        case CardQuestion.RETRIEVE:
            arrive(s, t, p, chosen)
        case CardQuestion.PREPARE:
            turn_upright(s, p, chosen)
        case CardQuestion.GUARD:
            use(s, t, p, chosen, ability_for(card_at(t, p, chosen), When.WOUNDED))
        case CardQuestion.DESTROY_WEAPON:
            destroy_prepared(s, p, chosen)
        case CardQuestion.DESTROY_DISCARD | CardQuestion.RECOVER:
            p.discard, p.destroyed = p.discard ^ 1 << chosen, p.destroyed ^ 1 << chosen
            tell(s, p, EventKind.RECOVERED if kind == CardQuestion.RECOVER else EventKind.DESTROYED, chosen)
        case CardQuestion.PICK_EXPLORED:
            pick(p, chosen)
            p.explored |= 1 << chosen
            tell(s, p, EventKind.EXPLORED, chosen)
        case CardQuestion.PICK_WEAPON:
            pick(p, chosen)
            arrive(s, t, p, chosen)
        case WordQuestion.EXPLORE:
            explore(s, t, p)
        case WordQuestion.WOUND:
            wound(s, p, chosen)
        case WordQuestion.HEAL:
            heal(s, s.seats[top(s).on], chosen)
        case WordQuestion.BURY:
            bury(s, p, source, chosen)
        case WordQuestion.REWARD:
            if chosen == TAKE_TOP:
                retrieve_top(s, t, p)
            else:
                count_saved(s, p, 1)
