"""All wounds, healing and deaths pass through here."""

from moondeck.authoring import NOBODY, rule
from moondeck.games.airstrike.agenda import agrees, owner, plan, plan_window, tell, win
from moondeck.games.airstrike.cards import any_of, retire
from moondeck.games.airstrike.figures import (
    AS_HERO,
    health_left,
    remove_zombie,
    who,
    zombie_health_left,
    zombie_label,
)
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.revisions import MAY_REPLACE
from moondeck.games.airstrike.sizes import DEATHS_TO_LOSE, HEROES, POOL, ZOMBIES
from moondeck.games.airstrike.state import THREE_DEAD, Errand, State, Step, Task
from moondeck.games.airstrike.tables import Moment, Tables


@rule
def kill_zombie(s: State, zombie: int) -> None:
    tell(s, Happening.ZOMBIE_DIES, 0, zombie_label(s, zombie), 0)
    remove_zombie(s, zombie)


@rule
def wound_zombie(s: State, t: Tables, zombie: int) -> None:
    z = s.zombies[zombie]
    if zombie_health_left(s, t, zombie) == 1:
        kill_zombie(s, zombie)
    else:
        z.wounds += 1
        health = t.characters[z.character].health
        tell(s, Happening.WOUNDED, health - z.wounds, zombie_label(s, zombie), health)


@rule
def plan_wound(s: State, t: Tables, hero: int) -> None:
    """One that the heroes may prevent."""
    plan(s, Step.WOUND, hero, 0, 0)
    plan_window(s, t, Moment.WOUND, hero)


@rule
def wound_hero(s: State, t: Tables, hero: int) -> None:
    s.heroes[hero].wounds += 1
    tell(s, Happening.WOUNDED, health_left(s, t, hero), AS_HERO + who(s, hero), t.characters[who(s, hero)].health)
    if health_left(s, t, hero) == 0:
        _die(s, t, hero)


@rule
def heal(s: State, t: Tables, hero: int, wounds: int) -> None:
    s.heroes[hero].wounds = max(s.heroes[hero].wounds - wounds, 0)
    tell(s, Happening.HEALED, health_left(s, t, hero), who(s, hero), t.characters[who(s, hero)].health)


@rule
def lapse(s: State, t: Tables, task: Task) -> None:
    """A card that was waiting to take effect is discarded."""
    if task.step == Step.EFFECT and t.uses[task.what].from_hand:
        retire(s, t.uses[task.what].side, task.card)
    task.step = Step.NOTHING


@rule
def lose_faith(s: State, hero: int) -> None:
    if s.heroes[hero].faith != NOBODY:
        retire(s, HEROES, s.heroes[hero].faith)
        s.heroes[hero].faith = NOBODY


@rule
def _die(s: State, t: Tables, hero: int) -> None:
    h = s.heroes[hero]
    s.deaths += 1
    tell(s, Happening.HERO_DIES, s.deaths, h.character, 0)
    s.decks[HEROES].discards |= h.items
    lose_faith(s, hero)
    for k in range(s.depth):
        if s.agenda[k].hero == hero:
            lapse(s, t, s.agenda[k])
    if s.fight.hero == hero:
        s.fight.hero = NOBODY
    space = h.space
    h.items, h.foes, h.extra_dice, h.space = 0, 0, 0, NOBODY
    s.standing ^= 1 << hero
    if s.deaths == DEATHS_TO_LOSE:
        win(s, t, ZOMBIES, THREE_DEAD)
    else:
        _rise(s, h.character, space)
        if t.limits.revision < MAY_REPLACE:
            _replace(s, hero)
        else:
            s.to_act &= ~(1 << hero)
            plan(s, Step.NEW_HERO, hero, 0, 0)


@rule
def _rise(s: State, character: int, space: int) -> None:
    zombie = POOL + s.deaths - 1
    s.zombies[zombie].character, s.zombies[zombie].space = character, space
    s.walking, s.held, s.risen = s.walking | 1 << zombie, s.held | 1 << zombie, s.risen | 1 << zombie
    tell(s, Happening.RISES, 0, character, space)


@rule
def offer_new_hero(s: State, t: Tables) -> None:
    """A new hero is one more whose death would count. If none is drawn, the place stays empty for good."""
    if agrees(s, owner(t, s.task.hero)):
        _replace(s, s.task.hero)
    elif not s.asking:
        tell(s, Happening.NOT_REPLACED, 0, who(s, s.task.hero), 0)


@rule
def _replace(s: State, hero: int) -> None:
    h = s.heroes[hero]
    h.character, h.wounds = any_of(s, s.unused), 0
    s.unused ^= 1 << h.character
    if s.side == HEROES:
        s.to_act |= 1 << hero
    else:
        s.sheltered |= 1 << hero
    plan(s, Step.HERO_DRAW, hero, 0, 1)
    plan(s, Step.ROLL_BUILDING, hero, Errand.NEW_HERO, 0)
