"""The entry points: what is legal, and working through the agenda until a seat must choose."""

from moondeck.authoring import NOBODY, PASS, RUNNING, Moves, count, offer, rule
from moondeck.games.airstrike import buildings, cards, effects, fights, heroes, horde, strikes, uses
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import again, ask_plainly, copy_task, has, menu_of, plan_step, side_of, win
from moondeck.games.airstrike.areas import CENTRE, NOWHERE, Area, first, keep, kept, rest, some
from moondeck.games.airstrike.figures import heroes_in
from moondeck.games.airstrike.harm import offer_new_hero, wound_hero
from moondeck.games.airstrike.sizes import CORNERS, DEATHS_TO_LOSE, HEROES, SAFE_HEROES, TEAM, ZOMBIES
from moondeck.games.airstrike.state import EVENTS_OF_A_TASK, MAX_EVENTS, SAFE_ZONE, State, Step
from moondeck.games.airstrike.tables import Moment, Tables

LEAST_PROGRESS = -2 * max(len(CORNERS), DEATHS_TO_LOSE)  # the zombies' with every flare placed, or the heroes'


@rule
def _allow(t: Tables, moves: Moves, move: int, menu: Area) -> None:
    while some(menu):
        offer(moves, t.first_action[move] + first(menu))
        menu = rest(menu)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    step, seat, hero = s.task.step, s.core.player, s.task.hero
    if s.may_pass:
        offer(moves, PASS)
    if step == Step.MOVE_ACTION:
        _allow(t, moves, Move.PASS, menu_of(heroes.other_move_actions(s, t, hero)))
    _allow(t, moves, s.move, kept(s.menu))
    if step == Step.MOVE_ACTION:
        _allow(t, moves, Move.TAKE, menu_of(heroes.pick_ups(s, t, hero)))
    elif step == Step.DISCARD:
        _allow(t, moves, Move.DISCARD, menu_of(cards.kinds_among(t, ZOMBIES, s.hands[seat])))
    elif step == Step.KEEP:
        _allow(t, moves, Move.TAKE, menu_of(cards.kinds_among(t, HEROES, s.looked_at)))
    elif step == Step.EXCHANGE:
        _allow(t, moves, Move.TAKE, menu_of(heroes.tradable(s, t, heroes.companions(s, hero))))
        _allow(t, moves, Move.GIVE, menu_of(heroes.tradable(s, t, 1 << hero)))
    elif step == Step.NEED or step == Step.TAKE_FLARE:
        discards = cards.discards_on_offer(s, t)
        _allow(t, moves, Move.FETCH_FLARE, menu_of(int(s.decks[HEROES].pile & t.flares != 0)))
        _allow(t, moves, Move.DRAW, menu_of(int(step == Step.NEED and discards == 0)))
        _allow(t, moves, Move.TAKE, menu_of(cards.kinds_among(t, HEROES, discards)))
    if s.moment != Moment.NEVER:
        _allow(t, moves, Move.USE, menu_of(uses.usable_uses(s, t, seat, s.moment, s.hands[seat])))


@rule
def decoded(t: Tables, action: int) -> tuple[Move, int]:
    move: Move = t.move_of[action]  # type: ignore[assignment]
    return move, action - t.first_action[move]


@rule
def apply(s: State, t: Tables, action: int) -> None:
    move, index = decoded(t, action)
    moment = int(s.moment)
    s.core.idle, s.asking, s.moment, s.move, s.index = 0, False, Moment.NEVER, move, index
    keep(s.menu, NOWHERE)
    if move == Move.USE:
        uses.begin_use(s, t, index, moment)
    else:
        again(s)
        s.answered = True
    proceed(s, t)


@rule
def proceed(s: State, t: Tables) -> None:
    while not s.asking and s.core.end_reason == RUNNING:
        if s.events[MAX_EVENTS - EVENTS_OF_A_TASK].witnesses:
            plan_step(s, Step.PAUSE)  # a forced pass, for one move's events must fit in the record
        s.depth -= 1
        copy_task(s.task, s.agenda[s.depth])
        _perform(s, t, s.task.step)
        s.answered, s.index = False, 0  # the answer may have been a secret
        safe = count(s.flares) == len(CORNERS) and count(heroes_in(s, CENTRE)) >= SAFE_HEROES
        if safe and s.core.end_reason == RUNNING:
            win(s, t, HEROES, SAFE_ZONE)


@rule
def _perform(s: State, t: Tables, step: Step) -> None:
    if step <= Step.ASSIGN:
        _ask_either_side(s, t, step)
    elif step <= Step.PLACE_PIT:
        _ask_zombies(s, t, step)
    elif step <= Step.NURSE:
        _ask_heroes(s, t, step)
    elif step <= Step.SPAWN:
        _run_turn(s, t, step)
    else:
        _resolve(s, t, step)


@rule
def _ask_either_side(s: State, t: Tables, step: Step) -> None:
    if step == Step.WINDOW:
        uses.window(s, t)
    elif step == Step.USER:
        uses.choose_user(s, t)
    elif step == Step.AIM:
        uses.aim(s, t)
    elif step == Step.REROLL:
        fights.reroll(s)
    elif step == Step.RECYCLE:
        cards.recycle(s, t)
    elif step == Step.CHOOSE_BUILDING:
        buildings.choose_building(s, t)
    elif step == Step.ENTER:
        buildings.enter(s, t)
    elif step == Step.PUSH_OUT:
        strikes.push_out(s, t)
    elif step == Step.ASSIGN:
        fights.assign(s)
    elif not s.answered:
        ask_plainly(s, t.hero_players, True)


@rule
def _ask_zombies(s: State, t: Tables, step: Step) -> None:
    if step == Step.MOVE_HORDE:
        horde.move_horde(s, t)
    elif step == Step.WALK:
        horde.walk(s, t)
    elif step == Step.DISCARD:
        horde.discard(s, t)
    elif step == Step.ADVANCE:
        horde.advance(s, t)
    elif step == Step.LEFT_OVER:
        horde.place_left_over(s, t)
    elif step == Step.LIFT:
        horde.lift(s, t)
    elif step == Step.FILL:
        buildings.fill(s, t)
    else:
        buildings.place_pit(s, t)


@rule
def _ask_heroes(s: State, t: Tables, step: Step) -> None:
    if step == Step.NEXT_HERO:
        heroes.next_hero(s, t)
    elif step == Step.MOVE_ACTION:
        heroes.move_action(s, t)
    elif step == Step.FIGHT_THROUGH:
        heroes.fight_through(s, t)
    elif step == Step.CARRY_ON:
        heroes.carry_on(s, t)
    elif step == Step.EXCHANGE:
        heroes.exchange(s, t)
    elif step == Step.PARTNER:
        heroes.hand_over(s, t)
    elif step == Step.LIMIT:
        cards.keep_to_limit(s, t)
    elif step == Step.KEEP:
        cards.keep_one(s, t)
    elif step == Step.NURSE:
        heroes.nurse(s, t)
    else:
        cards.take_what_is_needed(s, t)


@rule
def _run_turn(s: State, t: Tables, step: Step) -> None:
    if step == Step.ZOMBIE_TURN:
        horde.zombie_turn(s, t)
    elif step == Step.HERO_TURN:
        heroes.hero_turn(s, t)
    elif step == Step.STRIKE:
        strikes.strike(s, t)
    elif step == Step.ROLL_BUILDING:
        buildings.roll_building(s, t)
    elif step == Step.REFILL:
        horde.refill(s, t)
    elif step == Step.ZOMBIE_DRAW:
        cards.zombie_draw(s, t)
    elif step == Step.HERO_DRAW:
        cards.hero_draw(s, t)
    elif step == Step.SPAWN:
        horde.offer_spawn(s, t)


@rule
def _resolve(s: State, t: Tables, step: Step) -> None:
    task = s.task
    if step == Step.OWN_FIGHTS:
        fights.own_fights(s)
    elif step == Step.FIGHTS:
        fights.next_fight(s, t)
    elif step == Step.FIGHT:
        fights.begin_fight(s, t)
    elif step == Step.JUDGE:
        fights.judge(s, t)
    elif step == Step.END_FIGHT:
        s.fight.hero = NOBODY
    elif step == Step.WOUND:
        wound_hero(s, t, task.hero)
    elif step == Step.NEW_HERO:
        offer_new_hero(s, t)
    elif step == Step.EFFECT:
        effects.take_effect(s, t)
    elif step == Step.BREAK_CHECK:
        effects.break_check(s, t)
    elif has(s.heroes[task.hero].items, task.card):
        cards.discard_item(s, t, task.hero, task.card)


@rule
def flares_carried(s: State, t: Tables) -> int:
    """Those that a corner still needs."""
    carried = 0
    for hero in range(TEAM):
        carried += count(s.heroes[hero].items & t.flares)
    return min(carried, len(CORNERS) - count(s.flares))


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    """For the heroes, 1 for a flare carried, 2 for one placed and -2 for a death. The zombies get the opposite."""
    points = flares_carried(s, t) + 2 * count(s.flares) - 2 * s.deaths
    return points if side_of(t, seat) == HEROES else -points


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return side_of(t, seat)
