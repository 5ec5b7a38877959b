"""The Hero turn."""

from moondeck.authoring import NOBODY, count, lowest, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import (
    LEADER,
    again,
    agrees,
    ask,
    ask_plainly,
    d6,
    has,
    menu_of,
    owner,
    pick,
    plan,
    plan_step,
    plan_window,
    tell,
)
from moondeck.games.airstrike.areas import holds, only
from moondeck.games.airstrike.cards import kinds_among, look_at_two, take_discard
from moondeck.games.airstrike.figures import has_trait, heroes_in, who, wounded_heroes, zombies_in
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.harm import heal, wound_zombie
from moondeck.games.airstrike.horde import begin_turn
from moondeck.games.airstrike.lasting import is_in_play
from moondeck.games.airstrike.paths import darkness, hero_reach
from moondeck.games.airstrike.sizes import CORNERS, COUNTERS, HEROES, TEAM
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Does, Moment, Tables, Trait
from moondeck.games.airstrike.town import building_at, open_corners, with_counters


@rule
def hero_turn(s: State, t: Tables) -> None:
    begin_turn(s, HEROES)
    s.to_act = s.standing
    tell(s, Happening.HERO_TURN, s.turn, 0, 0)
    plan_step(s, Step.ZOMBIE_TURN)
    plan_step(s, Step.NURSE)
    plan_step(s, Step.NEXT_HERO)
    plan_window(s, t, Moment.HERO_START, NOBODY)


@rule
def next_hero(s: State, t: Tables) -> None:
    hero = pick(s, LEADER, Move.HERO, menu_of(s.to_act), False)
    if hero == NOBODY:
        return
    s.to_act, s.fought, s.exchanged = s.to_act ^ 1 << hero, 0, 0
    again(s)
    if s.to_act == 0:
        plan_window(s, t, Moment.FREE, NOBODY)
    plan(s, Step.OWN_FIGHTS, hero, 0, 0)
    plan_window(s, t, Moment.SHOOT, hero)
    plan(s, Step.EXCHANGE, hero, 0, 0)
    plan(s, Step.MOVE_ACTION, hero, 0, 0)
    plan_window(s, t, Moment.MOVE_ROLL, hero)
    roll_to_move(s, t, hero)


@rule
def move_bonus(s: State, t: Tables, hero: int, space: int) -> int:
    return int(has_trait(s, t, hero, Trait.RUNNER)) - int(building_at(s, space) == NOBODY and is_in_play(s, Does.RAIN))


@rule
def roll_to_move(s: State, t: Tables, hero: int) -> None:
    roll = d6(s)
    s.roll = max(roll + move_bonus(s, t, hero, s.heroes[hero].space), 1)
    tell(s, Happening.MOVE_ROLL, roll, who(s, hero), s.roll)


@rule
def may_search(s: State, hero: int) -> bool:
    return has(s.buildings & ~s.taken, building_at(s, s.heroes[hero].space))


@rule
def other_move_actions(s: State, t: Tables, hero: int) -> int:
    """What the hero can do in place of moving, as a set of kinds of move."""
    h = s.heroes[hero]
    search = int(may_search(s, hero)) << Move.SEARCH
    reveal = int(may_search(s, hero) and has(with_counters(s), building_at(s, h.space))) << Move.REVEAL
    place = int(h.items & t.flares != 0 and holds(open_corners(s), h.space)) << Move.PLACE_FLARE
    return search | reveal | place | int(h.wounds > 0 and has_trait(s, t, hero, Trait.YOUTH)) << Move.REST


@rule
def pick_ups(s: State, t: Tables, hero: int) -> int:
    """The kinds of card that the hero can take from the discards in place of a search."""
    if not may_search(s, hero):
        return 0
    kinds = 0
    for kind in (t.characters[who(s, hero)].picks_up, t.places[s.place_at[s.heroes[hero].space]].pick_up):
        if kind != NOBODY and s.decks[HEROES].discards & t.copies[kind]:
            kinds |= 1 << kind
    return kinds


@rule
def move_action(s: State, t: Tables) -> None:
    hero = s.task.hero
    if not s.answered:
        ask(s, owner(t, hero), Move.SPACE, hero_reach(s, t, hero, s.roll), True)
        s.moment = Moment.MOVE_ACTION
    elif s.move == Move.SPACE:
        _go(s, t, hero, s.index)
    elif s.move == Move.SEARCH:
        _search(s, t, hero)
    elif s.move == Move.TAKE:
        take_discard(s, t, hero, s.index)
    elif s.move == Move.REVEAL:
        _reveal(s, hero)
    elif s.move == Move.PLACE_FLARE:
        _place_flare(s, t, hero)
    elif s.move == Move.REST:
        tell(s, Happening.RESTS, 0, who(s, hero), 0)
        heal(s, t, hero, 1)
    else:
        tell(s, Happening.STAYS, 0, who(s, hero), s.heroes[hero].space)


@rule
def _go(s: State, t: Tables, hero: int, space: int) -> None:
    stopped_by_zombies = zombies_in(s, only(space)) != 0 and not holds(darkness(s, t, hero), space)
    if stopped_by_zombies and has_trait(s, t, hero, Trait.FIGHTS_THROUGH):
        steps = 1
        while not holds(hero_reach(s, t, hero, steps), space):
            steps += 1
        s.roll -= steps
        if s.roll:
            plan(s, Step.FIGHT_THROUGH, hero, 0, 0)
    tell(s, Happening.MOVES, s.heroes[hero].space, who(s, hero), space)
    s.heroes[hero].space = space


@rule
def fight_through(s: State, t: Tables) -> None:
    hero = s.task.hero
    if agrees(s, owner(t, hero)):
        tell(s, Happening.FIGHTS_THROUGH, 0, who(s, hero), 0)
        plan(s, Step.CARRY_ON, hero, 0, 0)
        plan(s, Step.OWN_FIGHTS, hero, 0, 0)


@rule
def carry_on(s: State, t: Tables) -> None:
    hero = s.task.hero
    space = pick(s, owner(t, hero), Move.SPACE, hero_reach(s, t, hero, s.roll), True)
    if space != NOBODY:
        _go(s, t, hero, space)


@rule
def _search(s: State, t: Tables, hero: int) -> None:
    tell(s, Happening.SEARCHES, 0, who(s, hero), s.place_at[s.heroes[hero].space])
    if has_trait(s, t, hero, Trait.THOROUGH) and count(s.decks[HEROES].pile) > 1:
        look_at_two(s, t, hero)
    else:
        plan(s, Step.HERO_DRAW, hero, 0, 1)


@rule
def _reveal(s: State, hero: int) -> None:
    for counter in range(COUNTERS):
        if s.counter_at[counter] == s.place_at[s.heroes[hero].space]:
            s.counter_at[counter] = NOBODY
            s.counters_shown |= 1 << counter
            roll = d6(s)
            tell(s, Happening.REVEALS, s.counter_number[counter], who(s, hero), roll)
            if roll > s.counter_number[counter]:
                plan(s, Step.TAKE_FLARE, hero, 0, 0)
            else:
                tell(s, Happening.NO_FLARE, 0, 0, 0)


@rule
def _place_flare(s: State, t: Tables, hero: int) -> None:
    h = s.heroes[hero]
    card = lowest(h.items & t.flares)
    h.items ^= 1 << card
    s.decks[HEROES].discards |= 1 << card
    for corner in range(len(CORNERS)):
        s.flares |= int(CORNERS[corner] == h.space) << corner
    tell(s, Happening.PLACES_FLARE, 0, h.character, h.space)
    scorched = zombies_in(s, only(h.space)) if has(t.scorches, card) else 0
    while scorched:
        wound_zombie(s, t, lowest(scorched))
        scorched &= scorched - 1


@rule
def companions(s: State, hero: int) -> int:
    return heroes_in(s, only(s.heroes[hero].space)) & ~(1 << hero)


@rule
def tradable(s: State, t: Tables, heroes: int) -> int:
    """The kinds of these heroes' items. None changes hands twice in one exchange."""
    items = 0
    for hero in range(TEAM):
        items |= s.heroes[hero].items if has(heroes, hero) else 0
    return kinds_among(t, HEROES, items & ~s.exchanged)


@rule
def exchange(s: State, t: Tables) -> None:
    hero = s.task.hero
    others = companions(s, hero)
    if s.answered and s.move != Move.PASS:
        again(s)
        plan(s, Step.PARTNER, hero, s.index, s.move)
    elif not s.answered and others and tradable(s, t, others | 1 << hero):
        ask_plainly(s, owner(t, hero), True)
    elif s.exchanged:
        for each in range(TEAM):
            plan(s, Step.LIMIT, each, 0, 0)


@rule
def hand_over(s: State, t: Tables) -> None:
    """`what` is the kind of item, and `amount` says whether it is given or taken."""
    hero, kind, giving = s.task.hero, s.task.what, s.task.amount == Move.GIVE
    partners = companions(s, hero)
    for other in range(TEAM):
        if not giving and not has(tradable(s, t, 1 << other), kind):
            partners &= ~(1 << other)
    partner = pick(s, owner(t, hero), Move.HERO, menu_of(partners), False)
    if partner != NOBODY:
        giver, taker = hero if giving else partner, partner if giving else hero
        card = 1 << lowest(s.heroes[giver].items & t.copies[kind] & ~s.exchanged)
        s.heroes[giver].items ^= card
        s.heroes[taker].items |= card
        s.exchanged |= card
        tell(s, Happening.HANDS_OVER, kind, who(s, giver), who(s, taker))


@rule
def nurse(s: State, t: Tables) -> None:
    for hero in range(TEAM):
        if has(s.standing, hero) and has_trait(s, t, hero, Trait.NURSE):
            patient = pick(s, owner(t, hero), Move.HERO, menu_of(companions(s, hero) & wounded_heroes(s)), False)
            if patient != NOBODY:
                tell(s, Happening.TENDS, 0, who(s, hero), who(s, patient))
                heal(s, t, patient, 1)
