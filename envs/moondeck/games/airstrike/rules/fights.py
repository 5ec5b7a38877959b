"""Who fights whom, with how many dice, and the result."""

from moondeck.authoring import NOBODY, clear, count, highest, lowest, rule
from ..content.areas import only
from ..content.sizes import HEROES, HORDE, POOL, TEAM, ZOMBIES
from ..content.tables import Moment, Tables, Trait
from . import cards, dice, figures, sides, wounds
from .actions import Move
from .events import EventKind, tell
from .questions import as_answers, pick
from .state import Fight, State, TaskKind, character_of, has
from .tasks import push, push_again, push_window


@rule
def hero_leads(fight: Fight) -> bool:
    return dice.best(fight, HEROES) + int(fight.wins_ties) > dice.best(fight, ZOMBIES)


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
    return s.cornered or s.heroes[hero].items & t.wins_ties != 0 or figures.has_trait(s, t, hero, Trait.WINS_TIES)


@rule
def unassigned(s: State) -> int:
    zombies = figures.zombies_in(s, figures.spaces_of(s.heroes, s.standing & ~s.sheltered)) & ~s.risen
    for hero in range(TEAM):
        zombies &= ~s.heroes[hero].foes
    return zombies


@rule
def _least_burdened(s: State, heroes: int) -> int:
    """Those of these heroes who have the fewest zombies to fight."""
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
            push(s, TaskKind.FIGHTS, hero, 0, 0)
        return
    zombie = s.task.what = highest(zombies)
    here = only(s.zombies[zombie].space)
    heroes = _least_burdened(s, figures.heroes_in(s, here) & ~s.sheltered)
    shared_out = zombie < POOL and count(zombies & figures.zombies_in(s, here)) >= count(heroes)
    hero = lowest(heroes) if shared_out else pick(s, sides.LEADER, Move.HERO, as_answers(heroes), False)
    if hero != NOBODY:
        if s.answered:
            tell(s, EventKind.ASSIGNED, 0, figures.zombie_label(s, zombie), character_of(s, hero))
        s.heroes[hero].foes |= 1 << zombie
        push_again(s)


@rule
def own_fights(s: State) -> None:
    """The acting hero takes on every zombie in the space, but none twice in a turn."""
    h = s.heroes[s.task.hero]
    h.foes = figures.zombies_in(s, only(h.space)) & ~s.risen & ~s.fought
    s.fought |= h.foes
    push(s, TaskKind.FIGHTS, s.task.hero, 0, 0)


@rule
def next_fight(s: State, t: Tables) -> None:
    """Fight the hero's next foe. A wounded hero first gets a chance to be healed."""
    hero = s.task.hero
    h = s.heroes[hero]
    if h.foes:
        push_again(s)
        push(s, TaskKind.FIGHT, hero, 0, 0)
        if h.wounds:
            push_window(s, t, Moment.FREE, hero)


@rule
def begin_fight(s: State, t: Tables) -> None:
    fight, hero = s.fight, s.task.hero
    h = s.heroes[hero]
    clear(fight)
    fight.hero, fight.zombie, fight.saw, fight.wins_ties = hero, lowest(h.foes), NOBODY, wins_ties(s, t, hero)
    h.foes &= h.foes - 1
    tell(s, EventKind.FIGHT, 0, h.character, figures.zombie_label(s, fight.zombie))
    dice.roll_more(s, HEROES, hero_dice(s, t, hero, h.space))
    dice.roll_more(s, ZOMBIES, zombie_dice(s))
    push(s, TaskKind.END_FIGHT, hero, 0, 0)
    push(s, TaskKind.JUDGE, hero, 0, 0)
    push_window(s, t, Moment.FIGHT, hero)


@rule
def judge(s: State, t: Tables) -> None:
    """Settle the fight by its dice, unless it was cancelled."""
    fight, hero = s.fight, s.fight.hero
    if hero == NOBODY:
        return
    tally = sides.tally_of(s, t, hero)
    if s.heroes[hero].items & t.six_kills and fight.dice[HEROES][6]:  # the Meat Cleaver, whatever the zombie rolled
        tally.fights_won += 1
        tell(s, EventKind.SIX_KILLS, t.kind_of[HEROES][lowest(t.six_kills)], character_of(s, hero), 0)
        wounds.kill_zombie(s, fight.zombie)
    elif hero_leads(fight):
        tally.fights_won += 1
        tell(s, EventKind.HERO_WINS, dice.best(fight, HEROES), character_of(s, hero), dice.best(fight, ZOMBIES))
        if fight.saw != NOBODY:
            wounds.kill_zombie(s, fight.zombie)
        elif dice.has_doubles(fight):
            wounds.wound_zombie(s, t, fight.zombie)
        push_window(s, t, Moment.BEATEN, hero)
    else:
        tally.fights_lost += 1
        tell(s, EventKind.ZOMBIE_WINS, dice.best(fight, HEROES), character_of(s, hero), dice.best(fight, ZOMBIES))
        if fight.saw != NOBODY:
            cards.push_loss(s, t, hero, fight.saw)
        wounds.push_wound(s, t, hero)
