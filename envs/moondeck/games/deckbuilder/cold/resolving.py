"""What the expansion's tasks do, and the answers to them."""

from moondeck.authoring import NOBODY, default_of, lowest, rule
from moondeck.games.deckbuilder import resolving
from moondeck.games.deckbuilder.cold.campaign import carry_card, fail_mission, open_mission, start_attempt
from moondeck.games.deckbuilder.cold.helping import aim_at, give, in_discard
from moondeck.games.deckbuilder.cold.joint import add_special_zombie, exchange, replace_zombie, scout_joint, swap_back
from moondeck.games.deckbuilder.cold.kinds import EQUIPMENT
from moondeck.games.deckbuilder.cold.missions import blow_away, lose_prepared, lose_to_area, raid, rouse
from moondeck.games.deckbuilder.cold.setup import begin, gather, lay_out, look_through_area, take_character
from moondeck.games.deckbuilder.cold.state import SCOUT_JOINT, ColdSeat, ColdState, News
from moondeck.games.deckbuilder.cold.tables import ColdTables
from moondeck.games.deckbuilder.cold.turn import draw_for, next_seat, start_turn
from moondeck.games.deckbuilder.cold.zombies import hit_discarded, pay_off
from moondeck.games.deckbuilder.enemies import engage, take_from_legion
from moondeck.games.deckbuilder.frames import pop, push, require, top
from moondeck.games.deckbuilder.piles import shuffle_in
from moondeck.games.deckbuilder.resources import explore, retrieve_top
from moondeck.games.deckbuilder.setup import pick
from moondeck.games.deckbuilder.state import TAKE_TOP
from moondeck.games.deckbuilder.tables import Task
from moondeck.games.deckbuilder.turn import draw
from moondeck.games.deckbuilder.wounds import threaten
from moondeck.games.deckbuilder.zones import card_at, tell, tell_numbers

usual_close, usual_carry_out = default_of(resolving.close), default_of(resolving.carry_out)
usual_card_answer, usual_word_answer = default_of(resolving.answer_with_card), default_of(resolving.answer_with_word)


@rule
def close(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    """The cold wounds a player who gives it nothing, and an effect that is for nobody lapses."""
    task, unanswered = top(s).task, top(s).left > 0
    usual_close(s, t, p)
    if task == Task.COLD and unanswered:
        threaten(s, p)
    elif task == Task.WHOM and unanswered:
        pop(s)


@rule
def carry_out(s: ColdState, t: ColdTables, p: ColdSeat, on: ColdSeat, task: int, card: int, amount: int) -> None:
    if task == Task.NEXT_SEAT:
        next_seat(s, t)
    elif task < Task.BEGIN:
        usual_carry_out(s, t, p, on, task, card, amount)
    elif task == Task.BEGIN or task > Task.NEXT_SEAT:
        move_on(s, t, p, task)
    elif task <= Task.CALL:
        take_effect(s, t, p, task, card, amount)
    elif task == Task.SCOUT:
        scout(s, t, p, amount)
    elif task == Task.SHUFFLE_AREA:
        shuffle_in(s.core.rng, p.area, 0)
    elif task == Task.BLOW_AWAY:
        blow_away(s, p)
    elif task == Task.BRIBE:
        pay_off(s, p, amount)
    elif task == Task.THREATEN:
        threaten(s, p)
    else:
        give(s, t.missions[s.mission], p, on)


@rule
def move_on(s: ColdState, t: ColdTables, p: ColdSeat, task: int) -> None:
    """The steps of a turn, a set-up and a campaign."""
    if task == Task.DRAW_HAND:
        draw_for(s, t, p)
    elif task == Task.NEW_TURN:
        start_turn(s, t)
    elif task == Task.NEW_MISSION:
        open_mission(s, t)
    elif task == Task.NEW_ZOMBIE:
        add_special_zombie(s, t, p)
    elif task == Task.SET_UP:
        start_attempt(s, t)
    elif task == Task.LAY_OUT:
        lay_out(s, t, p)
    elif task == Task.BEGIN:
        begin(s, t, p)
    else:
        fail_mission(s, t)


@rule
def take_effect(s: ColdState, t: ColdTables, p: ColdSeat, task: int, card: int, amount: int) -> None:
    if task == Task.DRAW:
        draw(s, t, p, amount)
    elif task == Task.TAKE_TOP:
        for _ in range(amount):
            retrieve_top(s, t, p)
    elif task == Task.SEARCH:
        look_through_area(p)
        tell_numbers(s, News.SEARCHED, 0, 0)
        require(s, Task.SHUFFLE_AREA, NOBODY, 1)
        push(s, Task.FETCH, card, amount, 0)
    else:
        for _ in range(amount):
            called = take_from_legion(p, 1)
            p.discard |= called
            if called:
                tell(s, p, News.CALLED, lowest(called))


@rule
def scout(s: ColdState, t: ColdTables, p: ColdSeat, word: int) -> None:
    if word == SCOUT_JOINT:
        scout_joint(s, t, p)
    else:
        explore(s, t, p)


@rule
def answer_with_card(s: ColdState, t: ColdTables, p: ColdSeat, task: int, source: int, slot: int) -> None:
    if task < Task.RECALL:
        usual_card_answer(s, t, p, task, source, slot)
    elif in_discard(task):
        hit_discarded(s, t, p, s.seats[top(s).on], task, slot)
    elif task == Task.RECALL:
        p.discard, p.hand = p.discard ^ 1 << slot, p.hand | 1 << slot
        tell(s, p, News.TO_HAND, slot)
    elif task == Task.FETCH:
        pick(s, t, p, Task.PICK_WEAPON, slot)
    elif task == Task.EXCHANGE:
        exchange(s, t, p, source, slot)
    elif task == Task.LOSE:
        lose_prepared(s, t, p, slot, False)
    elif task == Task.SCATTER or task == Task.BLIZZARD:
        lose_to_area(s, t, p, slot)
    elif task == Task.WAKE:
        p.discard ^= 1 << slot
        tell(s, p, News.ENTERED, slot)
        engage(t, p, slot)
    else:
        answer_for_mission(s, t, p, task, source, slot)


@rule
def answer_for_mission(s: ColdState, t: ColdTables, p: ColdSeat, task: int, source: int, slot: int) -> None:
    if task == Task.RAID:
        raid(s, p, slot)
    elif task == Task.ROUSE:
        rouse(s, t, p, slot)
    elif task == Task.COLD:
        lose_prepared(s, t, p, slot, not card_at(t, p, slot).types & EQUIPMENT)
    elif task == Task.CARRY:
        carry_card(s, t, p, slot)
    elif task == Task.TAKE_BACK:
        require(s, Task.GIVE_UP, slot, 1)
    elif task == Task.GIVE_UP:
        swap_back(s, t, p, source, slot)
        gather(s, t, p)
    else:
        replace_zombie(s, t, p, slot, s.new_zombie)


@rule
def answer_with_word(s: ColdState, t: ColdTables, p: ColdSeat, task: int, source: int, word: int) -> None:
    if task == Task.WHOM:
        aim_at(s, p, word)
    elif task == Task.RECRUIT:
        take_character(s, t, p, word)
        gather(s, t, p)
    elif task == Task.EXPLORE:
        scout(s, t, p, word)
    else:
        if task == Task.REWARD and word == TAKE_TOP and t.missions[s.mission].one_card_per_save:
            top(s).cards = 1
        usual_word_answer(s, t, p, task, source, word)
