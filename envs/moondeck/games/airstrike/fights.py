"""Who fights whom, the dice, and the result."""

from moondeck.authoring import NOBODY, clear, count, highest, lowest, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import LEADER, again, d6, has, menu_of, pick, plan, plan_window, tell
from moondeck.games.airstrike.areas import only
from moondeck.games.airstrike.cards import plan_loss
from moondeck.games.airstrike.figures import has_trait, hero_spaces, heroes_in, who, zombie_label, zombies_in
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.harm import kill_zombie, plan_wound, wound_zombie
from moondeck.games.airstrike.sizes import FACES, HEROES, HORDE, POOL, TEAM, ZOMBIES
from moondeck.games.airstrike.state import Fight, State, Step
from moondeck.games.airstrike.tables import Moment, Tables, Trait

DICE_IN_AN_EVENT = 5  # as the digits of a number in base 7


@rule
def faces(fight: Fight, side: int) -> int:
    """The set of numbers that a side's dice show."""
    shown = 0
    for face in range(FACES):
        shown |= int(fight.dice[side][face] > 0) << face
    return shown


@rule
def dice_count(fight: Fight, side: int) -> int:
    total = 0
    for face in range(FACES):
        total += fight.dice[side][face]
    return total


@rule
def best(fight: Fight, side: int) -> int:
    return highest(faces(fight, side))


@rule
def has_doubles(fight: Fight) -> bool:
    return dice_count(fight, HEROES) > count(faces(fight, HEROES))


@rule
def hero_leads(fight: Fight) -> bool:
    return best(fight, HEROES) + int(fight.wins_ties) > best(fight, ZOMBIES)


@rule
def hero_dice(s: State, t: Tables, hero: int, space: int) -> int:
    h = s.heroes[hero]
    at_home = has(t.characters[h.character].at_home, s.place_at[space])
    return 2 + h.extra_dice + int(h.faith != NOBODY) + int(at_home) + int(h.items & t.extra_die != 0)


@rule
def zombie_dice(s: State) -> int:
    return 3 if s.cornered else 1


@rule
def wins_ties(s: State, t: Tables, hero: int) -> bool:
    return s.cornered or s.heroes[hero].items & t.wins_ties != 0 or has_trait(s, t, hero, Trait.WINS_TIES)


@rule
def roll_dice(s: State, side: int, dice: int) -> None:
    while dice:
        told = 0
        for _ in range(min(dice, DICE_IN_AN_EVENT)):
            roll = d6(s)
            s.fight.dice[side][roll] += 1
            told, dice = 7 * told + roll, dice - 1
        tell(s, Happening.DICE, told, side, 0)


@rule
def set_aside(s: State, die: int) -> None:
    s.fight.dice[die // FACES][die % FACES] -= 1
    tell(s, Happening.SETS_ASIDE, die % FACES, die // FACES, 0)


@rule
def change_die(s: State, die: int, by: int) -> None:
    side, face = die // FACES, die % FACES
    s.fight.dice[side][face] -= 1
    s.fight.dice[side][face + by] += 1
    tell(s, Happening.DIE_CHANGED, face, side, face + by)


@rule
def reroll(s: State) -> None:
    """The seat in `amount` picks dice of the side `what`, at least one. They are rolled together."""
    fight, side = s.fight, s.task.what
    die = pick(s, s.task.amount, Move.DIE, menu_of(faces(fight, side) << side * FACES), fight.aside > 0)
    if die != NOBODY:
        set_aside(s, die)
        fight.aside += 1
        again(s)
    elif not s.asking:
        roll_dice(s, side, fight.aside)
        fight.aside = 0


@rule
def unassigned(s: State) -> int:
    zombies = zombies_in(s, hero_spaces(s, s.standing & ~s.sheltered)) & ~s.risen
    for hero in range(TEAM):
        zombies &= ~s.heroes[hero].foes
    return zombies


@rule
def _least_burdened(s: State, heroes: int) -> int:
    fewest, chosen = HORDE, 0
    for hero in range(TEAM):
        foes = count(s.heroes[hero].foes)
        if has(heroes, hero) and foes <= fewest:
            fewest, chosen = foes, (chosen if foes == fewest else 0) | 1 << hero
    return chosen


@rule
def assign(s: State) -> None:
    """Share out each space's zombies evenly. The heroes choose who gets a Zombie Hero, or one that is left over."""
    zombies = unassigned(s)
    if zombies == 0:
        for hero in range(TEAM - 1, -1, -1):
            plan(s, Step.FIGHTS, hero, 0, 0)
        return
    zombie = s.task.what = highest(zombies)
    here = only(s.zombies[zombie].space)
    heroes = _least_burdened(s, heroes_in(s, here) & ~s.sheltered)
    shared_out = zombie < POOL and count(zombies & zombies_in(s, here)) >= count(heroes)
    hero = lowest(heroes) if shared_out else pick(s, LEADER, Move.HERO, menu_of(heroes), False)
    if hero != NOBODY:
        if s.answered:
            tell(s, Happening.ASSIGNED, 0, zombie_label(s, zombie), who(s, hero))
        s.heroes[hero].foes |= 1 << zombie
        again(s)


@rule
def own_fights(s: State) -> None:
    """The acting hero takes on every zombie in the space, but none twice in a turn."""
    h = s.heroes[s.task.hero]
    h.foes = zombies_in(s, only(h.space)) & ~s.risen & ~s.fought
    s.fought |= h.foes
    plan(s, Step.FIGHTS, s.task.hero, 0, 0)


@rule
def next_fight(s: State, t: Tables) -> None:
    hero = s.task.hero
    h = s.heroes[hero]
    if h.foes:
        again(s)
        plan(s, Step.FIGHT, hero, 0, 0)
        if h.wounds:
            plan_window(s, t, Moment.FREE, hero)


@rule
def begin_fight(s: State, t: Tables) -> None:
    fight, hero = s.fight, s.task.hero
    h = s.heroes[hero]
    clear(fight)
    fight.hero, fight.zombie, fight.saw, fight.wins_ties = hero, lowest(h.foes), NOBODY, wins_ties(s, t, hero)
    h.foes &= h.foes - 1
    tell(s, Happening.FIGHT, 0, h.character, zombie_label(s, fight.zombie))
    roll_dice(s, HEROES, hero_dice(s, t, hero, h.space))
    roll_dice(s, ZOMBIES, zombie_dice(s))
    plan(s, Step.END_FIGHT, hero, 0, 0)
    plan(s, Step.JUDGE, hero, 0, 0)
    plan_window(s, t, Moment.FIGHT, hero)


@rule
def cleaves(s: State, t: Tables) -> bool:
    return s.heroes[s.fight.hero].items & t.six_kills != 0 and s.fight.dice[HEROES][6] > 0


@rule
def judge(s: State, t: Tables) -> None:
    fight, hero = s.fight, s.fight.hero
    if hero == NOBODY:
        return
    if cleaves(s, t):
        tell(s, Happening.SIX_KILLS, t.kind_of[HEROES][lowest(t.six_kills)], who(s, hero), 0)
        kill_zombie(s, fight.zombie)
    elif hero_leads(fight):
        tell(s, Happening.HERO_WINS, best(fight, HEROES), who(s, hero), best(fight, ZOMBIES))
        if fight.saw != NOBODY:
            kill_zombie(s, fight.zombie)
        elif has_doubles(fight):
            wound_zombie(s, t, fight.zombie)
        plan_window(s, t, Moment.BEATEN, hero)
    else:
        tell(s, Happening.ZOMBIE_WINS, best(fight, HEROES), who(s, hero), best(fight, ZOMBIES))
        if fight.saw != NOBODY:
            plan_loss(s, t, hero, fight.saw)
        plan_wound(s, t, hero)
