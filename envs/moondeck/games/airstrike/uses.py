"""When a card or an ability may be used, by whom and on what."""

from moondeck.authoring import NOBODY, lowest, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import (
    ALL_SEATS,
    again,
    ask_plainly,
    has,
    menu_of,
    owner,
    pick,
    plan,
    plan_window,
    side_of,
    tell,
)
from moondeck.games.airstrike.areas import NOWHERE, Area, either, kept, only, some, without
from moondeck.games.airstrike.cards import discard_item, retire, take_from_hand
from moondeck.games.airstrike.fights import best, dice_count, faces
from moondeck.games.airstrike.figures import (
    AS_HERO,
    has_trait,
    heroes_in,
    in_pool,
    who,
    wounded_heroes,
    zombie_label,
    zombie_menu,
    zombie_named,
)
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.horde import mobile
from moondeck.games.airstrike.lasting import is_in_play, lasting_slots
from moondeck.games.airstrike.paths import in_sight, next_to
from moondeck.games.airstrike.sizes import FACES, HEROES, HORDE, MAX_DICE, TEAM, ZOMBIES
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Aim, Does, Moment, Tables, Trait, Use
from moondeck.games.airstrike.town import building_at


@rule
def in_range(s: State, t: Tables, use: Use, space: int) -> int:
    """The zombies that this ranged attack could hit from there."""
    zombies, reach = 0, use.reach - int(is_in_play(s, Does.SMOKE))
    for zombie in range(HORDE):
        target = s.zombies[zombie].space
        if target != NOBODY and t.apart[space][target] <= reach and in_sight(s, t, space, target):
            zombies |= 1 << zombie
    return zombies


@rule
def usable_items(s: State, t: Tables, hero: int) -> int:
    return s.heroes[hero].items & ~(t.guns if has_trait(s, t, hero, Trait.NO_GUNS) else 0)


@rule
def can_shoot_from(s: State, t: Tables, hero: int, space: int) -> bool:
    attacks, items = t.uses_at[HEROES][Moment.SHOOT.value], usable_items(s, t, hero)
    while attacks:
        use = t.uses[lowest(attacks)]
        attacks &= attacks - 1
        if items & t.copies[use.kind] and in_range(s, t, use, space):
            return True
    return False


@rule
def zombie_targets(s: State, t: Tables, use: Use, hero: int) -> int:
    if use.aim == Aim.IN_SIGHT:
        return in_range(s, t, use, s.heroes[hero].space)
    return mobile(s) if use.aim == Aim.MOBILE_ZOMBIE else s.unmoved


@rule
def target_move(use: Use) -> Move:
    """The kind of move by which its target is named."""
    if use.aim <= Aim.HERO_INDOORS:
        return Move.HERO
    if use.aim <= Aim.UNMOVED_ZOMBIE:
        return Move.ZOMBIE
    if use.aim <= Aim.ANY_DIE:
        return Move.DIE
    return Move.LASTING if use.aim == Aim.LASTING else Move.BUILDING if use.aim == Aim.LIT_BUILDING else Move.SPACE


@rule
def targets(s: State, t: Tables, use: Use, hero: int) -> Area:
    aim = use.aim
    if target_move(use) == Move.ZOMBIE:
        return zombie_menu(s, zombie_targets(s, t, use, hero))
    if aim == Aim.WOUNDED:
        return menu_of(wounded_heroes(s))
    if aim == Aim.WOUNDED_NEARBY:
        space = s.heroes[hero].space
        return menu_of(wounded_heroes(s) & heroes_in(s, either(only(space), kept(t.adjacent[space]))))
    if aim == Aim.HERO_INDOORS:
        return menu_of(heroes_in(s, kept(s.indoors)) if in_pool(s) else 0)
    if aim == Aim.OWN_DIE:
        return menu_of(faces(s.fight, HEROES))
    if aim == Aim.ANY_DIE:
        stuck = 1 << FACES - 1 if use.does == Does.RAISE_DIE else 1
        return menu_of(faces(s.fight, HEROES) & ~stuck | (faces(s.fight, ZOMBIES) & ~stuck) << FACES)
    if aim == Aim.LASTING:
        return menu_of(lasting_slots(s))
    if aim == Aim.LIT_BUILDING:
        return menu_of(s.buildings & ~s.dark)
    return without(next_to(t.adjacent, kept(s.ruins)), kept(s.ruins)) if in_pool(s) else NOWHERE


@rule
def faithful(s: State) -> int:
    """The hero with a lasting Faith."""
    for hero in range(TEAM):
        if s.heroes[hero].faith != NOBODY:
            return hero
    return NOBODY


@rule
def _can_act(s: State, t: Tables, number: int, hero: int) -> bool:
    use, fight = t.uses[number], s.fight
    does = use.does
    if use.once and has(fight.used, number):
        return False
    if use.side == ZOMBIES and t.copies[use.kind] & t.fight_cards and fight.card_played:
        return False
    if use.aim != Aim.NOTHING:
        return some(targets(s, t, use, hero))
    if does == Does.ADD_DICE:
        return dice_count(fight, use.side) < MAX_DICE
    if does == Does.RAISE_BEST:
        return best(fight, ZOMBIES) < FACES - 1
    if does == Does.WIN_TIE:
        return not fight.wins_ties and best(fight, HEROES) == best(fight, ZOMBIES)
    if does == Does.CANCEL_FIGHT:
        return t.characters[who(s, hero)].traits & use.traits != 0
    if does == Does.RUMMAGE:
        return building_at(s, s.heroes[hero].space) != NOBODY
    if does == Does.RECYCLE:
        return s.decks[HEROES].discards != 0
    return does != Does.DOUBT or faithful(s) != NOBODY


@rule
def users(s: State, t: Tables, number: int, seat: int, moment: int) -> int:
    """The seat's heroes who can use this item or ability now. Most serve only the hero whose moment it is."""
    use, heroes = t.uses[number], 0
    anyone = moment <= Moment.BEFORE_MOVE or use.does == Does.PRAY
    for hero in range(TEAM):
        if has(s.standing, hero) and owner(t, hero) == seat and (anyone or hero == s.task.hero):
            usable = usable_items(s, t, hero)
            theirs = who(s, hero) == use.character if use.kind == NOBODY else usable & t.copies[use.kind] != 0
            heroes |= int(theirs and _can_act(s, t, number, hero)) << hero
    return heroes


@rule
def usable_uses(s: State, t: Tables, seat: int, moment: int, hand: int) -> int:
    usable, left = 0, t.uses_at[side_of(t, seat)][moment]
    while left:
        number = lowest(left)
        left &= left - 1
        if t.uses[number].from_hand:
            allowed = hand & t.copies[t.uses[number].kind] != 0 and _can_act(s, t, number, s.task.hero)
        else:
            allowed = users(s, t, number, seat, moment) != 0
        usable |= int(allowed) << number
    return usable


@rule
def _is_open(s: State) -> bool:
    task = s.task
    if task.what == Moment.FIGHT:
        return s.fight.hero != NOBODY
    if task.what == Moment.BEATEN:
        return has(s.walking, s.fight.zombie)
    return task.what != Moment.GUN_KILL or has(s.heroes[task.hero].items, task.card)


@rule
def window(s: State, t: Tables) -> None:
    """A seat that holds any card is asked, whichever card it is, so that being asked gives nothing away."""
    task = s.task
    if s.answered:
        task.amount &= ~(1 << s.core.player)
    if not _is_open(s):
        return
    for k in range(t.limits.players):
        seat = (task.target + k) % t.limits.players
        might_play = s.hands[seat] != 0 and t.uses_at[side_of(t, seat)][task.what] & t.hand_uses != 0
        if has(task.amount, seat) and (might_play or usable_uses(s, t, seat, task.what, 0)):
            ask_plainly(s, seat, True)
            task.target, s.moment = seat, task.what  # type: ignore[assignment]
            return


@rule
def begin_use(s: State, t: Tables, number: int, moment: int) -> None:
    """The question comes back afterwards, except that a hero has one ranged attack."""
    use, seat, hero = t.uses[number], s.core.player, s.task.hero
    if moment == Moment.FIGHT:
        s.task.amount = ALL_SEATS
    if moment != Moment.SHOOT:
        again(s)
    if use.from_hand:
        tell(s, Happening.PLAYS, number, use.side, 0)
        task = plan(s, Step.AIM, hero, number, seat)
        task.card = take_from_hand(s, t, seat, use.kind)
    else:
        plan(s, Step.USER, hero, number, seat).target = moment


@rule
def choose_user(s: State, t: Tables) -> None:
    """Here and in `aim`, `what` is the use and `amount` is the seat."""
    number, seat = s.task.what, s.task.amount
    use = t.uses[number]
    hero = pick(s, seat, Move.HERO, menu_of(users(s, t, number, seat, s.task.target)), False)
    if hero != NOBODY:
        tell(s, Happening.USES, number, who(s, hero), 0)
        task = plan(s, Step.AIM, hero, number, seat)
        if use.kind != NOBODY:
            task.card = lowest(s.heroes[hero].items & t.copies[use.kind])
        if use.spent:
            discard_item(s, t, hero, task.card)


@rule
def aim(s: State, t: Tables) -> None:
    """The target is named, the other side may answer, and then it takes effect."""
    use, target = t.uses[s.task.what], NOBODY
    if use.aim != Aim.NOTHING:
        target = pick(s, s.task.amount, target_move(use), targets(s, t, use, s.task.hero), False)
        if target == NOBODY:
            if not s.asking:  # only a card that is played as it is drawn can lack a target
                tell(s, Happening.NO_EFFECT, use.kind, 0, 0)
                retire(s, ZOMBIES, s.task.card)
            return
        target = _announce(s, t, use, target)
    effect = again(s)
    effect.step, effect.target = Step.EFFECT, target
    if use.aim == Aim.HERO_INDOORS:
        effect.hero = target
    if use.once:
        s.fight.used |= 1 << effect.what
    if use.side == ZOMBIES:
        in_fight = has(t.fight_cards, effect.card)
        s.fight.card_played |= in_fight
        plan_window(s, t, Moment.FIGHT_CARD if in_fight else Moment.CARD, effect.hero)
    elif use.does == Does.FAITH:
        plan_window(s, t, Moment.FAITH, effect.hero)


@rule
def _announce(s: State, t: Tables, use: Use, index: int) -> int:
    """Returns the target as its effect needs it: a zombie by its number."""
    move = target_move(use)
    if move == Move.ZOMBIE:
        zombie = zombie_named(s, zombie_targets(s, t, use, s.task.hero), index)
        tell(s, Happening.AIMS_AT_FIGURE, 0, 0, zombie_label(s, zombie))
        return zombie
    if move == Move.HERO:
        tell(s, Happening.AIMS_AT_FIGURE, 0, 0, AS_HERO + who(s, index))
    elif move == Move.BUILDING:
        tell(s, Happening.AIMS_AT_PLACE, 0, 0, index)
    elif move == Move.LASTING:
        tell(s, Happening.AIMS_AT_CARD, t.kind_of[ZOMBIES][s.lasting[index].card], 0, 0)
    return index
