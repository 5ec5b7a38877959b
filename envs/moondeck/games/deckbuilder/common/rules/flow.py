"""The actions that both games have, and the tasks that follow from them.

`proceed` works through the stack of tasks, until a player has a choice to make or the action is done.
"""

from moondeck.authoring import PASS, RUNNING, Moves, count, handles, lowest, offer, offer_each, rule
from ..content.tables import ACTING, BANNED, INSTANT, Tables, When
from . import abilities, actions, enemies, piles, preparing, questions, saving, setup, turn, wounds
from .events import EventKind, tell, tell_more
from .hooks import affect, asks_for_enemy, begin, carry_out, conclude, has_effect, hooks, is_question, kill_all
from .state import Seat, State
from .tasks import CardQuestion, TaskKind, WordQuestion, pop, require, top
from .zones import arrive, card_at, destroy_prepared, distinct, is_a, load, pay, unload, with_face


@rule
def offer_common_actions(s: State, t: Tables, p: Seat, moves: Moves) -> None:
    if p.hand and p.area.size:
        offer(moves, actions.EXPLORE)
    offer_each(moves, actions.ATTACK, enemies.attackers(p))
    cards = distinct(p, p.hand)
    while cards:
        if may_play(s, t, p, lowest(cards)):
            offer(moves, actions.card_action(t, actions.PLAY, p.faces[lowest(cards)]))
        cards &= cards - 1
    cards = distinct(p, questions.retrievable(p))
    while cards:
        if preparing.retrieve_price(s, t, p, lowest(cards)) <= count(p.hand):
            offer(moves, actions.card_action(t, actions.RETRIEVE, p.faces[lowest(cards)]))
        cards &= cards - 1
    cards = distinct(p, p.unprepared) & questions.preparable(s, t, p)
    while cards:
        if preparing.affords(t, p, lowest(cards), p.hand):
            offer(moves, actions.card_action(t, actions.PREPARE, p.faces[lowest(cards)]))
        cards &= cards - 1
    cards = distinct(p, p.prepared & p.sorts[ACTING + When.USED])
    while cards:
        slot, card = lowest(cards), card_at(t, p, lowest(cards))
        for k in range(card.ability_count):
            if abilities.may_use(s, t, p, slot, card.abilities[k]):
                offer(moves, actions.card_action(t, actions.USE + k, p.faces[slot]))
        cards &= cards - 1


@rule
def may_play(s: State, t: Tables, p: Seat, slot: int) -> bool:
    if is_a(p, slot, BANNED):
        return False
    return not is_a(p, slot, INSTANT) or has_effect(s, t, p, slot, card_at(t, p, slot).abilities[0])


@rule
def card_in(t: Tables, p: Seat, action: int) -> int:
    """The slot that a legal action by face is about, while no question is open."""
    block = actions.block_of(t, action)
    if block == actions.PLAY:
        zone = p.hand
    elif block == actions.RETRIEVE:
        zone = questions.retrievable(p)
    else:
        zone = p.unprepared if block == actions.PREPARE else p.prepared
    return lowest(with_face(p, zone, actions.face_in(t, action)))


@rule
def act_with_card(s: State, t: Tables, p: Seat, block: int, slot: int) -> None:
    if block == actions.PLAY:
        play(s, t, p, slot)
    elif block == actions.RETRIEVE:
        require(s, TaskKind.ARRIVE, slot, 1)
        require(s, CardQuestion.PAY, slot, preparing.retrieve_price(s, t, p, slot))
    elif block == actions.PREPARE:
        preparing.prepare(s, t, p, slot)
    else:
        abilities.use(s, t, p, slot, card_at(t, p, slot).abilities[block - actions.USE])


@rule
def play(s: State, t: Tables, p: Seat, slot: int) -> None:
    p.hand ^= 1 << slot
    if is_a(p, slot, INSTANT):
        p.discard |= 1 << slot
        p.tally.instants += 1
        tell(s, p, EventKind.PLAYED, slot)
        abilities.start_effect(s, t, p, slot, card_at(t, p, slot).abilities[0])
    else:
        p.unprepared |= 1 << slot
        tell(s, p, EventKind.DEPLOYED, slot)


@rule
def proceed(s: State, t: Tables) -> None:
    """A question with one possible answer is not asked. What is possible never depends on a hidden card."""
    while s.depth and s.core.end_reason == RUNNING:
        task = top(s)
        p, s.core.player = s.seats[task.seat], task.seat
        if not is_question(s, task.kind):
            perform(s, t, p)
            continue
        possible = questions.answers(s, t, p, task.kind, task.card) if task.left else 0
        if not possible:
            close(s, t, p)
        elif task.kind == WordQuestion.REWARD and possible == 1 << actions.COUNT_SAVED:
            saving.count_saved(s, p, task.left)
            pop(s)
        elif task.least and (count(possible) == 1 or questions.all_must_go(s, t, p, task.kind, task.least)):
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
            abilities.react(s, t, p)
        case TaskKind.ARRIVE:
            arrive(s, t, p, card)
        case TaskKind.TURN_UPRIGHT:
            preparing.turn_upright(s, p, card)
        case TaskKind.KILL_ALL:
            kill_all(s, t, p, s.seats[on])
        case TaskKind.PREVENT:
            p.shield = amount
        case TaskKind.STRIKE:
            wounds.strike(s, t, p)
        case TaskKind.SHUFFLE:
            turn.reshuffle(s, t, p, amount)
        case TaskKind.BEGIN:
            setup.shuffle_area(s, t, p)
            begin(s, t, p)
        case _:
            carry_out(s, t, p, s.seats[on], kind, card, amount)


@rule
def offer_answers(s: State, t: Tables, p: Seat, moves: Moves) -> None:
    task = top(s)
    if not task.least:
        offer(moves, PASS)
    possible = questions.answers(s, t, p, task.kind, task.card)
    while possible:
        offer(moves, questions.action_of(s, t, p, task.kind, lowest(possible)))
        possible &= possible - 1


@rule
def reply(s: State, t: Tables, p: Seat, action: int) -> None:
    """Apply an action while a question is open."""
    if action == PASS:
        close(s, t, p)
    else:
        answer(s, t, p, questions.answer_in(s, t, p, top(s).kind, top(s).card, action))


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
            rewards.left += saving.save(s, t, p, chosen)
            rewards.least = rewards.left
        case CardQuestion.RETRIEVE:
            arrive(s, t, p, chosen)
        case CardQuestion.PREPARE:
            preparing.turn_upright(s, p, chosen)
        case CardQuestion.GUARD:
            abilities.use(s, t, p, chosen, abilities.ability_for(card_at(t, p, chosen), When.WOUNDED))
        case CardQuestion.DESTROY_WEAPON:
            destroy_prepared(s, p, chosen)
        case CardQuestion.DESTROY_DISCARD | CardQuestion.RECOVER:
            p.discard, p.destroyed = p.discard ^ 1 << chosen, p.destroyed ^ 1 << chosen
            p.tally.destroyed += kind == CardQuestion.DESTROY_DISCARD
            tell(s, p, EventKind.RECOVERED if kind == CardQuestion.RECOVER else EventKind.DESTROYED, chosen)
        case CardQuestion.PICK_EXPLORED:
            piles.pick(p, chosen)
            p.explored |= 1 << chosen
            p.tally.explored += 1
            tell(s, p, EventKind.EXPLORED, chosen)
        case CardQuestion.PICK_WEAPON:
            piles.pick(p, chosen)
            arrive(s, t, p, chosen)
        case WordQuestion.EXPLORE:
            piles.explore(s, t, p)
        case WordQuestion.WOUND:
            wounds.wound(s, p, chosen)
        case WordQuestion.HEAL:
            wounds.heal(s, s.seats[top(s).on], chosen)
        case WordQuestion.BURY:
            piles.bury(s, p, source, chosen)
        case WordQuestion.REWARD:
            if chosen == actions.TAKE_TOP:
                piles.retrieve_top(s, t, p)
            else:
                saving.count_saved(s, p, 1)
