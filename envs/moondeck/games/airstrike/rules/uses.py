"""Using a card or an ability: when it is allowed, and the tasks from its window to its effect."""

from moondeck.authoring import NOBODY, lowest, rule
from ..content.areas import some
from ..content.sizes import FACES, HEROES, MAX_DICE, TEAM, ZOMBIES
from ..content.tables import Aim, Does, Moment, Tables, Use, is_free
from . import cards, dice, figures, sides, targets, town
from .actions import Move
from .events import EventKind, tell
from .questions import as_answers, ask_plainly, pick
from .state import State, TaskKind, character_of, has
from .tasks import push, push_again, push_window


@rule
def faithful(s: State) -> int:
    """The hero with a lasting Faith."""
    for hero in range(TEAM):
        if s.heroes[hero].faith != NOBODY:
            return hero
    return NOBODY


@rule
def _can_act(s: State, t: Tables, number: int, hero: int) -> bool:
    """Whether the use would have something to act on. Most effects need nothing but a target, if they have an aim."""
    use, fight = t.uses[number], s.fight
    if use.once and has(fight.used, number):
        return False
    if use.side == ZOMBIES and t.copies[use.kind] & t.fight_cards and fight.card_played:
        return False
    if use.aim != Aim.NOTHING:
        _, answers = targets.on_offer(s, t, use, hero)
        return some(answers)
    match use.does:
        case Does.ADD_DICE:
            return dice.how_many(fight, use.side) < MAX_DICE
        case Does.RAISE_BEST:
            return dice.best(fight, ZOMBIES) < FACES - 1
        case Does.WIN_TIE:
            return not fight.wins_ties and dice.best(fight, HEROES) == dice.best(fight, ZOMBIES)
        case Does.CANCEL_FIGHT:
            return t.characters[character_of(s, hero)].traits & use.traits != 0
        case Does.RUMMAGE:
            return town.building_at(s, s.heroes[hero].space) != NOBODY
        case Does.RECYCLE:
            return s.decks[HEROES].discards != 0
        case Does.DOUBT:
            return faithful(s) != NOBODY
    return True


@rule
def users(s: State, t: Tables, number: int, seat: int, moment: int) -> int:
    """The seat's heroes who can use this item or ability now. Most serve only the hero whose moment it is."""
    use, heroes = t.uses[number], 0
    anyone = is_free(moment) or use.does == Does.PRAY
    for hero in range(TEAM):
        if has(s.standing, hero) and sides.owner(t, hero) == seat and (anyone or hero == s.task.hero):
            usable = targets.usable_items(s, t, hero)
            theirs = character_of(s, hero) == use.character if use.kind == NOBODY else usable & t.copies[use.kind] != 0
            heroes |= int(theirs and _can_act(s, t, number, hero)) << hero
    return heroes


@rule
def usable_uses(s: State, t: Tables, seat: int, moment: int, hand: int) -> int:
    usable, left = 0, t.uses_at[sides.side_of(t, seat)][moment]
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
    """Whether what the current window is about is still there."""
    task = s.task
    if task.what == Moment.FIGHT:
        return s.fight.hero != NOBODY
    if task.what == Moment.BEATEN:
        return has(s.walking, s.fight.zombie)
    return task.what != Moment.GUN_KILL or has(s.heroes[task.hero].items, task.card)


@rule
def window(s: State, t: Tables) -> None:
    """Ask the next seat that has not passed. Holding any card is enough, so that being asked gives nothing away."""
    task = s.task
    if s.answered:
        task.amount &= ~(1 << s.core.player)
    if not _is_open(s):
        return
    for k in range(t.limits.players):
        seat = (task.target + k) % t.limits.players
        might_play = s.hands[seat] != 0 and t.uses_at[sides.side_of(t, seat)][task.what] & t.hand_uses != 0
        if has(task.amount, seat) and (might_play or usable_uses(s, t, seat, task.what, 0)):
            ask_plainly(s, seat, True)
            task.target, s.moment = seat, task.what  # type: ignore[assignment]
            return


@rule
def begin_use(s: State, t: Tables, number: int, moment: int) -> None:
    """Start a use. The interrupted question comes back afterwards, except that a hero has only one ranged attack."""
    use, seat, hero = t.uses[number], s.core.player, s.task.hero
    if moment == Moment.FIGHT:
        s.task.amount = sides.ALL_SEATS
    if moment != Moment.SHOOT:
        push_again(s)
    if use.from_hand:
        s.tallies[seat].cards_played += 1
        tell(s, EventKind.PLAYS, number, use.side, 0)
        task = push(s, TaskKind.AIM, hero, number, seat)
        task.card = cards.take_from_hand(s, t, seat, use.kind)
    else:
        push(s, TaskKind.USER, hero, number, seat).target = moment


@rule
def choose_user(s: State, t: Tables) -> None:
    """Here and in `aim`, `what` is the use and `amount` is the seat."""
    number, seat = s.task.what, s.task.amount
    use = t.uses[number]
    hero = pick(s, seat, Move.HERO, as_answers(users(s, t, number, seat, s.task.target)), False)
    if hero != NOBODY:
        tell(s, EventKind.USES, number, character_of(s, hero), 0)
        task = push(s, TaskKind.AIM, hero, number, seat)
        if use.kind != NOBODY:
            task.card = lowest(s.heroes[hero].items & t.copies[use.kind])
        if use.spent:
            cards.discard_item(s, t, hero, task.card)


@rule
def aim(s: State, t: Tables) -> None:
    """The target is named, the other side may answer, and then it takes effect."""
    use, target = t.uses[s.task.what], NOBODY
    if use.aim != Aim.NOTHING:
        move, answers = targets.on_offer(s, t, use, s.task.hero)
        target = pick(s, s.task.amount, move, answers, False)
        if target == NOBODY:
            if not s.asking:  # only a card that is played as it is drawn can lack a target
                tell(s, EventKind.NO_EFFECT, use.kind, 0, 0)
                cards.retire(s, ZOMBIES, s.task.card)
            return
        target = _announce(s, t, use, move, target)
    effect = push_again(s)
    effect.kind, effect.target = TaskKind.EFFECT, target
    if use.aim == Aim.HERO_INDOORS:
        effect.hero = target
    if use.once:
        s.fight.used |= 1 << effect.what
    if use.side == ZOMBIES:
        in_fight = has(t.fight_cards, effect.card)
        s.fight.card_played |= in_fight
        push_window(s, t, Moment.FIGHT_CARD if in_fight else Moment.CARD, effect.hero)
    elif use.does == Does.FAITH:
        push_window(s, t, Moment.FAITH, effect.hero)


@rule
def _announce(s: State, t: Tables, use: Use, move: Move, index: int) -> int:
    """Tell the target, and return it as the effect needs it: a zombie by its number."""
    if move == Move.ZOMBIE:
        zombie = figures.zombie_named(s, targets.zombies_on_offer(s, t, use, s.task.hero), index)
        tell(s, EventKind.AIMS_AT_FIGURE, 0, 0, figures.zombie_label(s, zombie))
        return zombie
    if move == Move.HERO:
        tell(s, EventKind.AIMS_AT_FIGURE, 0, 0, figures.AS_HERO + character_of(s, index))
    elif move == Move.BUILDING:
        tell(s, EventKind.AIMS_AT_PLACE, 0, 0, index)
    elif move == Move.LASTING:
        tell(s, EventKind.AIMS_AT_CARD, t.kind_of[ZOMBIES][s.lasting[index].card], 0, 0)
    return index
