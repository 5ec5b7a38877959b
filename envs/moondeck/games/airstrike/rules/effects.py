"""What each card and ability does."""

from moondeck.authoring import NOBODY, count, handles, rule
from ..content.areas import only
from ..content.sizes import FACES, HEROES, HORDE, ZOMBIES
from ..content.tables import Aim, Does, Moment, Tables, Trait, Use, is_lasting
from . import cards, dice, figures, hero_turn, lasting, sides, uses, wounds, zombie_turn
from .events import EventKind, tell
from .state import Purpose, State, TaskKind, character_of, has
from .tasks import push, push_window


@rule
def take_effect(s: State, t: Tables) -> None:
    """`what` is the use, and `amount` the seat that made it."""
    task = s.task
    use = t.uses[task.what]
    if use.breaks:
        sturdy = use.sturdier_with != NOBODY and s.heroes[task.hero].items & t.copies[use.sturdier_with] != 0
        push(s, TaskKind.BREAK_CHECK, task.hero, 0, use.breaks - int(sturdy)).card = task.card
    if use.from_hand and not _stays_in_play(s, t, use):
        cards.retire(s, use.side, task.card)
    _carry_out(s, t, use)


@rule
def _stays_in_play(s: State, t: Tables, use: Use) -> bool:
    if use.does == Does.FAITH:
        return figures.has_trait(s, t, s.task.hero, Trait.HOLY) and s.heroes[s.task.hero].faith == NOBODY
    return use.does == Does.RECYCLE or is_lasting(use.does)


@rule
@handles(Does)
def _carry_out(s: State, t: Tables, use: Use) -> None:
    task, fight, does = s.task, s.fight, use.does
    match does:
        # In a fight.
        case Does.ADD_DICE:
            dice.roll_more(s, use.side, use.amount)
        case Does.SAW:
            fight.saw = task.card
            dice.roll_more(s, use.side, use.amount)
        case Does.EMBOLDEN | Does.FAITH:
            _embolden(s, t, use)
        case Does.REROLL_OWN | Does.REROLL_THEIRS:
            push(s, TaskKind.REROLL, task.hero, use.side if does == Does.REROLL_OWN else 1 - use.side, task.amount)
        case Does.REROLL_ONE:
            dice.set_aside(s, task.target)
            dice.roll_more(s, HEROES, 1)
        case Does.RAISE_DIE | Does.LOWER_DIE:
            dice.change_die(s, task.target, 1 if does == Does.RAISE_DIE else -1)
        case Does.RAISE_BEST:
            dice.change_die(s, FACES + dice.best(fight, ZOMBIES), 1)
        case Does.WIN_TIE:
            fight.wins_ties = True
        case Does.CANCEL_FIGHT:
            fight.hero = NOBODY
            tell(s, EventKind.FIGHT_CANCELLED, 0, 0, 0)
        case Does.FINISH_OFF:
            wounds.kill_zombie(s, fight.zombie)
        # The heroes' others. The zombies cancel too.
        case Does.SHOOT | Does.BLAST | Does.BURN:
            _shoot(s, t, use)
        case Does.CANCEL:
            _cancel(s, t, use)
        case Does.PRAY:
            roll = dice.d6(s)
            tell(s, EventKind.PRAYER_ROLL, roll, character_of(s, task.hero), 0)
            if roll >= use.amount:
                _cancel(s, t, use)
            wounds.wound_hero(s, t, task.hero)
        case Does.HEAL:
            wounds.heal(s, t, task.target, use.amount)
            if t.characters[character_of(s, task.target)].traits & use.traits:
                cards.return_to_deck(s, t, task.card)
        case Does.RUMMAGE:
            push(s, TaskKind.HERO_DRAW, task.hero, 0, use.amount)
        case Does.RECYCLE:
            push(s, TaskKind.RECYCLE, NOBODY, task.amount, use.amount).card = task.card
        case Does.HOLD:
            s.held |= 1 << task.target
        # The zombies' others.
        case Does.SHAMBLE:
            roll = dice.d6(s)
            tell(s, EventKind.WALK_ROLL, roll, figures.zombie_label(s, task.target), 0)
            zombie_turn.push_walk(s, task.target, roll)
        case Does.DRAW:
            push(s, TaskKind.ZOMBIE_DRAW, NOBODY, 0, use.amount)
        case Does.AMBUSH | Does.CRAWL_OUT:
            figures.put_zombies(s, s.heroes[task.hero].space if does == Does.AMBUSH else task.target, use.amount)
        case Does.MILL:
            _mill(s, t, use.amount)
        case Does.ADVANCE | Does.LURE:
            zombie_turn.push_advance(s, dice.d6(s) if does == Does.ADVANCE else use.amount + count(s.flares))
        case Does.CORNER:
            s.cornered = True
        case Does.SPAWN:
            push(s, TaskKind.LIFT, NOBODY, 0, zombie_turn.spawn_roll(s, 1))
        case Does.RUIN_GUN:
            cards.push_loss(s, t, task.hero, s.tasks[_nearest_window(s)].card)
        case Does.DOUBT:
            hero = uses.faithful(s)
            if hero != NOBODY:
                tell(s, EventKind.LEAVES_PLAY, t.kind_of[HEROES][s.heroes[hero].faith], 0, 0)
                wounds.lose_faith(s, hero)
        case Does.RECHECK:
            check = s.tasks[_nearest_window(s)]
            check.kind, check.amount = TaskKind.BREAK_CHECK, s.break_check
        case Does.TRIP:
            hero_turn.roll_to_move(s, t, task.hero)
        case Does.TAKE_OVER | Does.NEW_PIT:
            purpose = Purpose.TAKE_OVER if does == Does.TAKE_OVER else Purpose.NEW_PIT
            push(s, TaskKind.ROLL_BUILDING, NOBODY, purpose, 0).card = task.card
        case Does.DARKEN | Does.RAIN | Does.SMOKE:
            lasting.begin(s, task.card, does, task.target)


@rule
def _embolden(s: State, t: Tables, use: Use) -> None:
    """More fight dice for the rest of the turn, or for good if it is a Faith that lasts."""
    hero = s.task.hero
    if _stays_in_play(s, t, use):
        s.heroes[hero].faith = s.task.card
        tell(s, EventKind.LASTS, use.kind, character_of(s, hero), 0)
    else:
        s.heroes[hero].extra_dice += use.amount
    dice.roll_more(s, use.side, use.amount)


@rule
def _shoot(s: State, t: Tables, use: Use) -> None:
    """A ranged attack, which hits on a roll of `use.amount` or more."""
    task, before = s.task, int(s.walking)
    targets = figures.zombies_in(s, only(s.zombies[task.target].space)) if use.does == Does.BLAST else 1 << task.target
    for zombie in range(HORDE):
        if has(targets, zombie):
            roll = dice.d6(s)
            sides.tally_of(s, t, task.hero).shots += 1
            tell(s, EventKind.ATTACK_ROLL, roll, character_of(s, task.hero), figures.zombie_label(s, zombie))
            if roll <= use.jams:
                cards.push_loss(s, t, task.hero, task.card)
            elif roll >= use.amount and use.does == Does.BURN:
                wounds.kill_zombie(s, zombie)
            elif roll >= use.amount:
                wounds.wound_zombie(s, t, zombie)
    if s.walking != before and has(t.guns, task.card):
        push_window(s, t, Moment.GUN_KILL, task.hero).card = task.card


@rule
def break_check(s: State, t: Tables) -> None:
    """The item breaks on a roll of `amount` or less."""
    task = s.task
    if has(s.heroes[task.hero].items, task.card):
        roll = dice.d6(s)
        tell(s, EventKind.CHECK_ROLL, t.kind_of[HEROES][task.card], character_of(s, task.hero), roll)
        if roll <= task.amount:
            cards.push_loss(s, t, task.hero, task.card)
        else:
            s.break_check = task.amount
            push_window(s, t, Moment.BREAK_CHECK, task.hero).card = task.card


@rule
def _nearest_window(s: State) -> int:
    """Where on the stack the window lies that the current use was made in. The task that it reacts to is just below."""
    at = s.depth - 1
    while s.tasks[at].kind != TaskKind.WINDOW:
        at -= 1
    return at


@rule
def _cancel(s: State, t: Tables, use: Use) -> None:
    if use.aim == Aim.LASTING:
        lasting.end(s, t, s.task.target)
        return
    at = _nearest_window(s)
    guarded = s.tasks[at - 1]
    if guarded.kind == TaskKind.EFFECT:
        tell(s, EventKind.CANCELLED, t.uses[guarded.what].kind, 0, 0)
    elif guarded.kind == TaskKind.WOUND:
        tell(s, EventKind.PREVENTED, 0, character_of(s, guarded.hero), 0)
    wounds.lapse(s, t, guarded)
    wounds.lapse(s, t, s.tasks[at])


@rule
def _mill(s: State, t: Tables, amount: int) -> None:
    deck = s.decks[HEROES]
    for _ in range(min(amount, count(deck.pile))):
        card = cards.draw(s, HEROES)
        deck.discards |= 1 << card
        tell(s, EventKind.MILLED, t.kind_of[HEROES][card], 0, 0)
        if deck.pile == 0:
            sides.win(s, t, ZOMBIES, sides.OVERRUN)
