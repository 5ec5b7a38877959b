"""What each card and ability does."""

from moondeck.authoring import NOBODY, count, rule
from moondeck.games.airstrike.agenda import d6, has, plan, plan_window, tell, win
from moondeck.games.airstrike.areas import only
from moondeck.games.airstrike.cards import draw, plan_loss, retire, return_to_deck
from moondeck.games.airstrike.fights import best, change_die, roll_dice, set_aside
from moondeck.games.airstrike.figures import has_trait, put_zombies, who, zombie_label, zombies_in
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.harm import heal, kill_zombie, lapse, lose_faith, wound_hero, wound_zombie
from moondeck.games.airstrike.heroes import roll_to_move
from moondeck.games.airstrike.horde import plan_advance, plan_walk, spawn_roll
from moondeck.games.airstrike.lasting import begin_lasting, end_lasting
from moondeck.games.airstrike.sizes import FACES, HEROES, HORDE, ZOMBIES
from moondeck.games.airstrike.state import OVERRUN, Errand, State, Step
from moondeck.games.airstrike.tables import Aim, Does, Moment, Tables, Trait, Use
from moondeck.games.airstrike.uses import faithful


@rule
def take_effect(s: State, t: Tables) -> None:
    """`what` is the use, and `amount` the seat that made it."""
    task = s.task
    use = t.uses[task.what]
    if use.breaks:
        sturdy = use.sturdier_with != NOBODY and s.heroes[task.hero].items & t.copies[use.sturdier_with] != 0
        plan(s, Step.BREAK_CHECK, task.hero, 0, use.breaks - int(sturdy)).card = task.card
    if use.from_hand and not _stays_in_play(s, t, use):
        retire(s, use.side, task.card)
    if use.does <= Does.FINISH_OFF:
        _in_fight(s, t, use)
    elif use.does <= Does.BURN:
        _shoot(s, t, use)
    elif use.does <= Does.HOLD:
        _help(s, t, use)
    elif use.does <= Does.TRIP:
        _menace(s, t, use)
    elif use.does <= Does.NEW_PIT:
        errand = Errand.TAKE_OVER if use.does == Does.TAKE_OVER else Errand.NEW_PIT
        plan(s, Step.ROLL_BUILDING, NOBODY, errand, 0).card = task.card
    else:
        begin_lasting(s, task.card, use.does, task.target)


@rule
def _stays_in_play(s: State, t: Tables, use: Use) -> bool:
    if use.does == Does.FAITH:
        return has_trait(s, t, s.task.hero, Trait.HOLY) and s.heroes[s.task.hero].faith == NOBODY
    return use.does == Does.RECYCLE or use.does >= Does.TAKE_OVER


@rule
def _in_fight(s: State, t: Tables, use: Use) -> None:
    task, fight, does = s.task, s.fight, use.does
    if does <= Does.FAITH:
        if does == Does.SAW:
            fight.saw = task.card
        elif _stays_in_play(s, t, use):
            s.heroes[task.hero].faith = task.card
            tell(s, Happening.LASTS, use.kind, who(s, task.hero), 0)
        elif does != Does.ADD_DICE:
            s.heroes[task.hero].extra_dice += use.amount
        roll_dice(s, use.side, use.amount)
    elif does <= Does.REROLL_THEIRS:
        plan(s, Step.REROLL, task.hero, use.side if does == Does.REROLL_OWN else 1 - use.side, task.amount)
    elif does == Does.REROLL_ONE:
        set_aside(s, task.target)
        roll_dice(s, HEROES, 1)
    elif does <= Does.LOWER_DIE:
        change_die(s, task.target, 1 if does == Does.RAISE_DIE else -1)
    elif does == Does.RAISE_BEST:
        change_die(s, FACES + best(fight, ZOMBIES), 1)
    elif does == Does.WIN_TIE:
        fight.wins_ties = True
    elif does == Does.CANCEL_FIGHT:
        fight.hero = NOBODY
        tell(s, Happening.FIGHT_CANCELLED, 0, 0, 0)
    else:
        kill_zombie(s, fight.zombie)


@rule
def _shoot(s: State, t: Tables, use: Use) -> None:
    task, before = s.task, int(s.walking)
    targets = zombies_in(s, only(s.zombies[task.target].space)) if use.does == Does.BLAST else 1 << task.target
    for zombie in range(HORDE):
        if has(targets, zombie):
            roll = d6(s)
            tell(s, Happening.ATTACK_ROLL, roll, who(s, task.hero), zombie_label(s, zombie))
            if roll <= use.jams:
                plan_loss(s, t, task.hero, task.card)
            elif roll >= use.amount and use.does == Does.BURN:
                kill_zombie(s, zombie)
            elif roll >= use.amount:
                wound_zombie(s, t, zombie)
    if s.walking != before and has(t.guns, task.card):
        plan_window(s, t, Moment.GUN_KILL, task.hero).card = task.card


@rule
def break_check(s: State, t: Tables) -> None:
    """The item breaks on a roll of `amount` or less."""
    task = s.task
    if has(s.heroes[task.hero].items, task.card):
        roll = d6(s)
        tell(s, Happening.CHECK_ROLL, t.kind_of[HEROES][task.card], who(s, task.hero), roll)
        if roll <= task.amount:
            plan_loss(s, t, task.hero, task.card)
        else:
            s.break_check = task.amount
            plan_window(s, t, Moment.BREAK_CHECK, task.hero).card = task.card


@rule
def answered_window(s: State) -> int:
    """Where in the agenda the window lies that the current use was made in. What it guards lies just below."""
    at = s.depth - 1
    while s.agenda[at].step != Step.WINDOW:
        at -= 1
    return at


@rule
def _cancel(s: State, t: Tables, use: Use) -> None:
    if use.aim == Aim.LASTING:
        end_lasting(s, t, s.task.target)
        return
    at = answered_window(s)
    guarded = s.agenda[at - 1]
    if guarded.step == Step.EFFECT:
        tell(s, Happening.CANCELLED, t.uses[guarded.what].kind, 0, 0)
    elif guarded.step == Step.WOUND:
        tell(s, Happening.PREVENTED, 0, who(s, guarded.hero), 0)
    lapse(s, t, guarded)
    lapse(s, t, s.agenda[at])


@rule
def _help(s: State, t: Tables, use: Use) -> None:
    task, does = s.task, use.does
    if does == Does.CANCEL:
        _cancel(s, t, use)
    elif does == Does.PRAY:
        roll = d6(s)
        tell(s, Happening.PRAYER_ROLL, roll, who(s, task.hero), 0)
        if roll >= use.amount:
            _cancel(s, t, use)
        wound_hero(s, t, task.hero)
    elif does == Does.HEAL:
        heal(s, t, task.target, use.amount)
        if t.characters[who(s, task.target)].traits & use.traits:
            return_to_deck(s, t, task.card)
    elif does == Does.RUMMAGE:
        plan(s, Step.HERO_DRAW, task.hero, 0, use.amount)
    elif does == Does.RECYCLE:
        plan(s, Step.RECYCLE, NOBODY, task.amount, use.amount).card = task.card
    else:
        s.held |= 1 << task.target


@rule
def _menace(s: State, t: Tables, use: Use) -> None:
    task, does = s.task, use.does
    if does == Does.SHAMBLE:
        roll = d6(s)
        tell(s, Happening.WALK_ROLL, roll, zombie_label(s, task.target), 0)
        plan_walk(s, task.target, roll)
    elif does == Does.DRAW:
        plan(s, Step.ZOMBIE_DRAW, NOBODY, 0, use.amount)
    elif does == Does.AMBUSH or does == Does.CRAWL_OUT:
        put_zombies(s, s.heroes[task.hero].space if does == Does.AMBUSH else task.target, use.amount)
    elif does == Does.MILL:
        _mill(s, t, use.amount)
    elif does == Does.ADVANCE or does == Does.LURE:
        plan_advance(s, d6(s) if does == Does.ADVANCE else use.amount + count(s.flares))
    elif does == Does.CORNER:
        s.cornered = True
    elif does == Does.SPAWN:
        plan(s, Step.LIFT, NOBODY, 0, spawn_roll(s, 1))
    elif does == Does.RUIN_GUN:
        plan_loss(s, t, task.hero, s.agenda[answered_window(s)].card)
    elif does == Does.RECHECK:
        check = s.agenda[answered_window(s)]
        check.step, check.amount = Step.BREAK_CHECK, s.break_check
    elif does == Does.TRIP:
        roll_to_move(s, t, task.hero)
    elif faithful(s) != NOBODY:
        hero = faithful(s)
        tell(s, Happening.LEAVES_PLAY, t.kind_of[HEROES][s.heroes[hero].faith], 0, 0)
        lose_faith(s, hero)


@rule
def _mill(s: State, t: Tables, cards: int) -> None:
    deck = s.decks[HEROES]
    for _ in range(min(cards, count(deck.pile))):
        card = draw(s, HEROES)
        deck.discards |= 1 << card
        tell(s, Happening.MILLED, t.kind_of[HEROES][card], 0, 0)
        if deck.pile == 0:
            win(s, t, ZOMBIES, OVERRUN)
