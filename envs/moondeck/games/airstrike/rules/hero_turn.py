"""The Hero turn: each hero's Move Action, exchange, ranged attack and fights."""

from moondeck.authoring import NOBODY, count, lowest, rule
from ..content.areas import holds, only
from ..content.sizes import CORNERS, COUNTERS, HEROES, TEAM
from ..content.tables import Does, Moment, Tables, Trait
from . import cards, dice, figures, lasting, paths, sides, town, wounds
from .actions import Move
from .events import EventKind, tell
from .questions import agrees, as_answers, ask, ask_plainly, pick
from .state import State, TaskKind, character_of, has
from .tasks import push, push_again, push_plain, push_window


@rule
def begin(s: State, t: Tables) -> None:
    """Push the turn's parts, the last first."""
    sides.begin_turn(s, HEROES)
    s.to_act = s.standing
    push_plain(s, TaskKind.ZOMBIE_TURN)
    push_plain(s, TaskKind.NURSE)
    push_plain(s, TaskKind.NEXT_HERO)
    push_window(s, t, Moment.HERO_START, NOBODY)


@rule
def next_hero(s: State, t: Tables) -> None:
    """The team picks who acts next, and the parts of that hero's turn are pushed, the last first."""
    hero = pick(s, sides.LEADER, Move.HERO, as_answers(s.to_act), False)
    if hero == NOBODY:
        return
    s.to_act, s.fought, s.exchanged = s.to_act ^ 1 << hero, 0, 0
    push_again(s)
    if s.to_act == 0:
        push_window(s, t, Moment.FREE, NOBODY)
    push(s, TaskKind.OWN_FIGHTS, hero, 0, 0)
    push_window(s, t, Moment.SHOOT, hero)
    push(s, TaskKind.EXCHANGE, hero, 0, 0)
    push(s, TaskKind.MOVE_ACTION, hero, 0, 0)
    push_window(s, t, Moment.MOVE_ROLL, hero)
    roll_to_move(s, t, hero)


@rule
def roll_to_move(s: State, t: Tables, hero: int) -> None:
    roll, in_rain = dice.d6(s), town.building_at(s, s.heroes[hero].space) == NOBODY and lasting.is_in_play(s, Does.RAIN)
    s.roll = max(roll + int(figures.has_trait(s, t, hero, Trait.RUNNER)) - int(in_rain), 1)
    tell(s, EventKind.MOVE_ROLL, roll, character_of(s, hero), s.roll)


@rule
def may_search(s: State, hero: int) -> bool:
    return has(s.buildings & ~s.taken, town.building_at(s, s.heroes[hero].space))


@rule
def other_move_actions(s: State, t: Tables, hero: int) -> int:
    """What the hero can do in place of moving, as a set of kinds of move."""
    h = s.heroes[hero]
    search = int(may_search(s, hero)) << Move.SEARCH
    reveal = int(may_search(s, hero) and has(town.with_counters(s), town.building_at(s, h.space))) << Move.REVEAL
    place = int(h.items & t.flares != 0 and holds(town.open_corners(s), h.space)) << Move.PLACE_FLARE
    return search | reveal | place | int(h.wounds > 0 and figures.has_trait(s, t, hero, Trait.YOUTH)) << Move.REST


@rule
def pick_ups(s: State, t: Tables, hero: int) -> int:
    """The kinds of card that the hero can take from the discards in place of a search."""
    if not may_search(s, hero):
        return 0
    kinds = 0
    for kind in (t.characters[character_of(s, hero)].picks_up, t.places[s.place_at[s.heroes[hero].space]].pick_up):
        if kind != NOBODY and s.decks[HEROES].discards & t.copies[kind]:
            kinds |= 1 << kind
    return kinds


@rule
def move_action(s: State, t: Tables) -> None:
    hero = s.task.hero
    if not s.answered:
        ask(s, sides.owner(t, hero), Move.SPACE, paths.hero_reach(s, t, hero, s.roll), True)
        s.moment = Moment.MOVE_ACTION
        return
    match s.move:
        case Move.SPACE:
            _go(s, t, hero, s.index)
        case Move.SEARCH:
            _search(s, t, hero)
        case Move.TAKE:
            cards.take_discard(s, t, hero, s.index)
        case Move.REVEAL:
            _reveal(s, hero)
        case Move.PLACE_FLARE:
            _place_flare(s, t, hero)
        case Move.REST:
            tell(s, EventKind.RESTS, 0, character_of(s, hero), 0)
            wounds.heal(s, t, hero, 1)
        case Move.PASS:
            tell(s, EventKind.STAYS, 0, character_of(s, hero), s.heroes[hero].space)


@rule
def _go(s: State, t: Tables, hero: int, space: int) -> None:
    stopped_by_zombies = figures.zombies_in(s, only(space)) != 0 and not holds(paths.darkness(s, t, hero), space)
    if stopped_by_zombies and figures.has_trait(s, t, hero, Trait.FIGHTS_THROUGH):
        steps = 1
        while not holds(paths.hero_reach(s, t, hero, steps), space):
            steps += 1
        s.roll -= steps
        if s.roll:
            push(s, TaskKind.FIGHT_THROUGH, hero, 0, 0)
    tell(s, EventKind.MOVES, s.heroes[hero].space, character_of(s, hero), space)
    s.heroes[hero].space = space


@rule
def fight_through(s: State, t: Tables) -> None:
    hero = s.task.hero
    if agrees(s, sides.owner(t, hero)):
        tell(s, EventKind.FIGHTS_THROUGH, 0, character_of(s, hero), 0)
        push(s, TaskKind.CARRY_ON, hero, 0, 0)
        push(s, TaskKind.OWN_FIGHTS, hero, 0, 0)


@rule
def carry_on(s: State, t: Tables) -> None:
    hero = s.task.hero
    space = pick(s, sides.owner(t, hero), Move.SPACE, paths.hero_reach(s, t, hero, s.roll), True)
    if space != NOBODY:
        _go(s, t, hero, space)


@rule
def _search(s: State, t: Tables, hero: int) -> None:
    sides.tally_of(s, t, hero).searches += 1
    tell(s, EventKind.SEARCHES, 0, character_of(s, hero), s.place_at[s.heroes[hero].space])
    if figures.has_trait(s, t, hero, Trait.THOROUGH) and count(s.decks[HEROES].pile) > 1:
        cards.look_at_two(s, t, hero)
    else:
        push(s, TaskKind.HERO_DRAW, hero, 0, 1)


@rule
def _reveal(s: State, hero: int) -> None:
    for counter in range(COUNTERS):
        if s.counter_at[counter] == s.place_at[s.heroes[hero].space]:
            s.counter_at[counter] = NOBODY
            s.counters_shown |= 1 << counter
            roll = dice.d6(s)
            tell(s, EventKind.REVEALS, s.counter_number[counter], character_of(s, hero), roll)
            if roll > s.counter_number[counter]:
                push(s, TaskKind.TAKE_FLARE, hero, 0, 0)
            else:
                tell(s, EventKind.NO_FLARE, 0, 0, 0)


@rule
def _place_flare(s: State, t: Tables, hero: int) -> None:
    h = s.heroes[hero]
    card = lowest(h.items & t.flares)
    h.items ^= 1 << card
    s.decks[HEROES].discards |= 1 << card
    for corner in range(len(CORNERS)):
        s.flares |= int(CORNERS[corner] == h.space) << corner
    tell(s, EventKind.PLACES_FLARE, 0, h.character, h.space)
    scorched = figures.zombies_in(s, only(h.space)) if has(t.scorches, card) else 0
    while scorched:
        wounds.wound_zombie(s, t, lowest(scorched))
        scorched &= scorched - 1


@rule
def companions(s: State, hero: int) -> int:
    return figures.heroes_in(s, only(s.heroes[hero].space)) & ~(1 << hero)


@rule
def tradable(s: State, t: Tables, heroes: int) -> int:
    """The kinds of these heroes' items. None changes hands twice in one exchange."""
    items = 0
    for hero in range(TEAM):
        items |= s.heroes[hero].items if has(heroes, hero) else 0
    return cards.kinds_among(t, HEROES, items & ~s.exchanged)


@rule
def exchange(s: State, t: Tables) -> None:
    """The hero gives or takes one item at a time, until the seat passes. Then the limits on items apply."""
    hero = s.task.hero
    others = companions(s, hero)
    if s.answered and s.move != Move.PASS:
        push_again(s)
        push(s, TaskKind.PARTNER, hero, s.index, s.move)
    elif not s.answered and others and tradable(s, t, others | 1 << hero):
        ask_plainly(s, sides.owner(t, hero), True)
    elif s.exchanged:
        for each in range(TEAM):
            push(s, TaskKind.LIMIT, each, 0, 0)


@rule
def hand_over(s: State, t: Tables) -> None:
    """Pick who gives or takes the item. `what` is its kind, and `amount` is Move.GIVE or Move.TAKE."""
    hero, kind, giving = s.task.hero, s.task.what, s.task.amount == Move.GIVE
    partners = companions(s, hero)
    for other in range(TEAM):
        if not giving and not has(tradable(s, t, 1 << other), kind):
            partners &= ~(1 << other)
    partner = pick(s, sides.owner(t, hero), Move.HERO, as_answers(partners), False)
    if partner != NOBODY:
        giver, taker = hero if giving else partner, partner if giving else hero
        card = 1 << lowest(s.heroes[giver].items & t.copies[kind] & ~s.exchanged)
        s.heroes[giver].items ^= card
        s.heroes[taker].items |= card
        s.exchanged |= card
        tell(s, EventKind.HANDS_OVER, kind, character_of(s, giver), character_of(s, taker))


@rule
def nurse(s: State, t: Tables) -> None:
    """As the turn ends, Becky heals another hero in her space."""
    for hero in range(TEAM):
        if has(s.standing, hero) and figures.has_trait(s, t, hero, Trait.NURSE):
            wounded = companions(s, hero) & figures.wounded_heroes(s)
            patient = pick(s, sides.owner(t, hero), Move.HERO, as_answers(wounded), False)
            if patient != NOBODY:
                tell(s, EventKind.TENDS, 0, character_of(s, hero), character_of(s, patient))
                wounds.heal(s, t, patient, 1)
