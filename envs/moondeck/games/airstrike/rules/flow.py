"""The flow of play: which answers are legal, applying one, and performing tasks until the next question."""

from moondeck.authoring import NOBODY, PASS, RUNNING, Moves, count, handles, offer, offer_each, rule
from ..content.areas import CENTRE, HALF, NOWHERE, Area, store, stored
from ..content.sizes import CORNERS, HEROES, SAFE_HEROES, ZOMBIES
from ..content.tables import Moment, Tables
from . import airstrikes, cards, dice, effects, fights, figures, hero_turn, random_buildings, uses, wounds, zombie_turn
from .actions import Move
from .distances import update_survey
from .questions import as_answers, ask_plainly
from .sides import SAFE_ZONE, win
from .state import EVENTS_OF_A_TASK, MAX_EVENTS, State, TaskKind
from .tasks import pop, push_again, push_plain


@rule
def _allow(t: Tables, moves: Moves, move: int, answers: Area) -> None:
    """Offer these indices of a kind of move. As indices of PASS, kinds of move that are one action can be offered."""
    offer_each(moves, t.first_action[move], answers.low)
    if answers.high:
        offer_each(moves, t.first_action[move] + HALF, answers.high)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    question, seat, hero = s.task.kind, s.core.player, s.task.hero
    if s.may_pass:
        offer(moves, PASS)
    if question == TaskKind.MOVE_ACTION:
        _allow(t, moves, Move.PASS, as_answers(hero_turn.other_move_actions(s, t, hero)))
    _allow(t, moves, s.move, stored(s.answers))
    if question == TaskKind.MOVE_ACTION:
        _allow(t, moves, Move.TAKE, as_answers(hero_turn.pick_ups(s, t, hero)))
    elif question == TaskKind.DISCARD:
        _allow(t, moves, Move.DISCARD, as_answers(cards.kinds_among(t, ZOMBIES, s.hands[seat])))
    elif question == TaskKind.KEEP:
        _allow(t, moves, Move.TAKE, as_answers(cards.kinds_among(t, HEROES, s.looked_at)))
    elif question == TaskKind.EXCHANGE:
        _allow(t, moves, Move.TAKE, as_answers(hero_turn.tradable(s, t, hero_turn.companions(s, hero))))
        _allow(t, moves, Move.GIVE, as_answers(hero_turn.tradable(s, t, 1 << hero)))
    elif question == TaskKind.NEED or question == TaskKind.TAKE_FLARE:
        _allow(t, moves, Move.PASS, as_answers(cards.deck_offers(s, t)))
        _allow(t, moves, Move.TAKE, as_answers(cards.kinds_among(t, HEROES, cards.discards_on_offer(s, t))))
    if s.moment != Moment.NEVER:
        _allow(t, moves, Move.USE, as_answers(uses.usable_uses(s, t, seat, s.moment, s.hands[seat])))


@rule
def decoded(t: Tables, action: int) -> tuple[Move, int]:
    """An action's kind of move, and its index within that kind."""
    move: Move = t.move_of[action]  # type: ignore[assignment]
    return move, action - t.first_action[move]


@rule
def apply(s: State, t: Tables, action: int) -> None:
    """A use interrupts the task that asked. Any other answer goes to that task, which is performed again."""
    move, index = decoded(t, action)
    moment = int(s.moment)
    s.core.idle, s.asking, s.moment, s.move, s.index = 0, False, Moment.NEVER, move, index
    store(s.answers, NOWHERE)
    if move == Move.USE:
        uses.begin_use(s, t, index, moment)
    else:
        push_again(s)
        s.answered = True
    proceed(s, t)


@rule
def proceed(s: State, t: Tables) -> None:
    """Play on until a seat must decide, or the game is over."""
    while not s.asking and s.core.end_reason == RUNNING:
        if s.events[MAX_EVENTS - EVENTS_OF_A_TASK].witnesses:
            push_plain(s, TaskKind.PAUSE)  # a forced pass, for one move's events must fit in the record
        pop(s)
        perform(s, t)
        s.answered, s.index = False, 0  # the answer may have been a secret
        safe = count(s.flares) == len(CORNERS) and count(figures.heroes_in(s, CENTRE)) >= SAFE_HEROES
        if safe and s.core.end_reason == RUNNING:
            win(s, t, HEROES, SAFE_ZONE)
    update_survey(s, t)


@rule
@handles(TaskKind)
def perform(s: State, t: Tables) -> None:
    match s.task.kind:
        case TaskKind.ZOMBIE_TURN:
            zombie_turn.begin(s, t)
        case TaskKind.DISCARD:
            zombie_turn.discard(s, t)
        case TaskKind.REFILL:
            zombie_turn.refill(s, t)
        case TaskKind.MOVE_HORDE:
            zombie_turn.move_horde(s, t)
        case TaskKind.ADVANCE:
            zombie_turn.advance(s, t)
        case TaskKind.WALK:
            zombie_turn.walk(s, t)
        case TaskKind.SPAWN:
            zombie_turn.offer_spawn(s, t)
        case TaskKind.LEFT_OVER:
            zombie_turn.place_left_over(s, t)
        case TaskKind.LIFT:
            zombie_turn.lift(s, t)
        case TaskKind.STRIKE:
            airstrikes.strike(s, t)
        case TaskKind.PUSH_OUT:
            airstrikes.push_out(s, t)
        case TaskKind.HERO_TURN:
            hero_turn.begin(s, t)
        case TaskKind.NEXT_HERO:
            hero_turn.next_hero(s, t)
        case TaskKind.MOVE_ACTION:
            hero_turn.move_action(s, t)
        case TaskKind.FIGHT_THROUGH:
            hero_turn.fight_through(s, t)
        case TaskKind.CARRY_ON:
            hero_turn.carry_on(s, t)
        case TaskKind.EXCHANGE:
            hero_turn.exchange(s, t)
        case TaskKind.PARTNER:
            hero_turn.hand_over(s, t)
        case TaskKind.NURSE:
            hero_turn.nurse(s, t)
        case TaskKind.ASSIGN:
            fights.assign(s)
        case TaskKind.OWN_FIGHTS:
            fights.own_fights(s)
        case TaskKind.FIGHTS:
            fights.next_fight(s, t)
        case TaskKind.FIGHT:
            fights.begin_fight(s, t)
        case TaskKind.REROLL:
            dice.reroll(s)
        case TaskKind.JUDGE:
            fights.judge(s, t)
        case TaskKind.END_FIGHT:
            s.fight.hero = NOBODY
        case TaskKind.WOUND:
            wounds.wound_hero(s, t, s.task.hero)
        case TaskKind.NEW_HERO:
            wounds.offer_new_hero(s, t)
        case TaskKind.WINDOW:
            uses.window(s, t)
        case TaskKind.USER:
            uses.choose_user(s, t)
        case TaskKind.AIM:
            uses.aim(s, t)
        case TaskKind.EFFECT:
            effects.take_effect(s, t)
        case TaskKind.BREAK_CHECK:
            effects.break_check(s, t)
        case TaskKind.ZOMBIE_DRAW:
            cards.zombie_draw(s, t)
        case TaskKind.HERO_DRAW:
            cards.hero_draw(s, t)
        case TaskKind.KEEP:
            cards.keep_one(s, t)
        case TaskKind.NEED | TaskKind.TAKE_FLARE:
            cards.take_what_is_needed(s, t)
        case TaskKind.LIMIT:
            cards.keep_to_limit(s, t)
        case TaskKind.RECYCLE:
            cards.recycle(s, t)
        case TaskKind.LOSE:
            cards.lose_item(s, t)
        case TaskKind.ROLL_BUILDING:
            random_buildings.roll_building(s, t)
        case TaskKind.CHOOSE_BUILDING:
            random_buildings.choose_building(s, t)
        case TaskKind.ENTER:
            random_buildings.enter(s, t)
        case TaskKind.FILL:
            random_buildings.fill(s, t)
        case TaskKind.PLACE_PIT:
            random_buildings.place_pit(s, t)
        case TaskKind.PAUSE:
            if not s.answered:
                ask_plainly(s, t.hero_players, True)
        case TaskKind.NOTHING:
            pass
