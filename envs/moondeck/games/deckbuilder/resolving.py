"""Working through the frames of an action, until the player has a choice to make or the action is done."""

from moondeck.authoring import RUNNING, count, lowest, rule
from moondeck.games.deckbuilder.abilities import ability_for, react, turn_upright, use
from moondeck.games.deckbuilder.asking import all_must_go, answers
from moondeck.games.deckbuilder.combat import affect, conclude, gain_suppression, kill_all
from moondeck.games.deckbuilder.frames import pop, top
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.resources import bury, count_saved, explore, retrieve_top, save
from moondeck.games.deckbuilder.setup import pick, shuffle_area
from moondeck.games.deckbuilder.state import COUNT_SAVED, TAKE_TOP, Happening, Seat, State
from moondeck.games.deckbuilder.tables import ASKS_CARD, ASKS_NOTHING, ASKS_WORD, Tables, Task, When
from moondeck.games.deckbuilder.turn import reshuffle, start_turn
from moondeck.games.deckbuilder.wounds import heal, strike, wound
from moondeck.games.deckbuilder.zones import arrive, card_at, destroy_prepared, load, pay, tell, tell_more, unload


@rule
def carry_on(s: State, t: Tables) -> None:
    """A step with one possible answer is taken at once. What is possible never depends on a hidden card."""
    while s.depth and s.core.end_reason == RUNNING:
        frame = top(s)
        p, s.core.player = s.seats[frame.seat], frame.seat
        if frame.task >= ASKS_NOTHING:
            perform(s, t, p)
            continue
        possible = answers(s, t, p, frame.task, frame.card) if frame.left else 0
        if not possible:
            close(s, t, p)
        elif frame.task == Task.REWARD and possible == 1 << COUNT_SAVED:
            count_saved(s, p, frame.left)
            pop(s)
        elif frame.least and (count(possible) == 1 or all_must_go(s, t, p, frame.task, frame.least)):
            answer(s, t, p, lowest(possible))
        else:
            return


@hooks.optional
def close(s: State, t: Tables, p: Seat) -> None:
    task, on = top(s).task, top(s).on
    pop(s)
    if task < ASKS_CARD:
        conclude(s, t, s.seats[on], task)


@rule
def acknowledge_reaction(s: State, p: Seat) -> None:
    frame = top(s)
    if frame.reacting:
        frame.reacting = False
        tell(s, p, Happening.REACTED, frame.card)


@rule
def perform(s: State, t: Tables, p: Seat) -> None:
    """A task that asks nothing."""
    task, card, amount, on = top(s).task, top(s).card, top(s).left, top(s).on
    if task == Task.REACT:
        react(s, t, p)
        return
    acknowledge_reaction(s, p)
    pop(s)
    carry_out(s, t, p, s.seats[on], task, card, amount)


@hooks.optional
def carry_out(s: State, t: Tables, p: Seat, on: Seat, task: int, card: int, amount: int) -> None:
    if task == Task.ARRIVE:
        arrive(s, t, p, card)
    elif task == Task.TURN_UPRIGHT:
        turn_upright(s, p, card)
    elif task == Task.SUPPRESSION:
        gain_suppression(s, p, amount)
    elif task == Task.KILL_ALL:
        kill_all(s, t, p, on)
    elif task == Task.PREVENT:
        p.shield = amount
    elif task == Task.STRIKE:
        strike(s, t, p)
    elif task == Task.SHUFFLE:
        reshuffle(s, t, p, amount)
    else:
        shuffle_area(s, t, p)
        start_turn(s, t, p)


@rule
def answer(s: State, t: Tables, p: Seat, chosen: int) -> None:
    acknowledge_reaction(s, p)
    frame = top(s)
    frame.left, frame.least = frame.left - 1, max(frame.least - 1, 0)
    if frame.task < ASKS_CARD:
        affect(s, t, p, frame.task, chosen)
    elif frame.task < ASKS_WORD:
        answer_with_card(s, t, p, frame.task, frame.card, chosen)
    else:
        answer_with_word(s, t, p, frame.task, frame.card, chosen)


@hooks.optional
def answer_with_card(s: State, t: Tables, p: Seat, task: int, source: int, slot: int) -> None:
    if task == Task.PAY:
        pay(s, p, slot)
    elif task == Task.LOAD:
        load(s, p, slot, source)
    elif task == Task.BECOME_AMMO:
        top(s).left = 0  # it is only one card
        load(s, p, source, slot)
    elif task == Task.SPEND_AMMO:
        unload(p, 1 << slot)
        tell_more(s, p, Happening.SPENT_AMMO, slot, p.faces[source])
    elif task == Task.SAVE:
        rewards = s.frames[s.depth - 2]
        rewards.left += save(s, t, p, slot)
        rewards.least = rewards.left
    elif task == Task.RETRIEVE:
        arrive(s, t, p, slot)
    elif task == Task.PREPARE:
        turn_upright(s, p, slot)
    elif task == Task.GUARD:
        use(s, t, p, slot, ability_for(card_at(t, p, slot), When.WOUNDED))
    elif task == Task.DESTROY_WEAPON:
        destroy_prepared(s, p, slot)
    elif task == Task.DESTROY_DISCARD or task == Task.RECOVER:
        p.discard ^= 1 << slot
        p.destroyed ^= 1 << slot
        tell(s, p, Happening.RECOVERED if task == Task.RECOVER else Happening.DESTROYED, slot)
    else:
        pick(s, t, p, task, slot)


@hooks.optional
def answer_with_word(s: State, t: Tables, p: Seat, task: int, source: int, word: int) -> None:
    if task == Task.EXPLORE:
        explore(s, t, p)
    elif task == Task.WOUND:
        wound(s, p, word)
    elif task == Task.HEAL:
        heal(s, s.seats[top(s).on], word)
    elif task == Task.BURY:
        bury(s, p, source, word)
    elif word == TAKE_TOP:
        retrieve_top(s, t, p)
    else:
        count_saved(s, p, 1)
