"""Wounds, healing and deaths, and the new hero who may follow a dead one."""

from moondeck.authoring import NOBODY, rule
from ..content.sizes import DEATHS_TO_LOSE, HEROES, POOL, ZOMBIES
from ..content.tables import Moment, Tables
from . import cards, figures, revisions, sides
from .events import EventKind, tell
from .questions import agrees
from .state import Purpose, State, Task, TaskKind, character_of
from .tasks import push, push_window


@rule
def kill_zombie(s: State, zombie: int) -> None:
    tell(s, EventKind.ZOMBIE_DIES, 0, figures.zombie_label(s, zombie), 0)
    s.zombies_killed += 1
    figures.remove_zombie(s, zombie)


@rule
def wound_zombie(s: State, t: Tables, zombie: int) -> None:
    z = s.zombies[zombie]
    if figures.zombie_health_left(s, t, zombie) == 1:
        kill_zombie(s, zombie)
    else:
        z.wounds += 1
        health = t.characters[z.character].health
        tell(s, EventKind.WOUNDED, health - z.wounds, figures.zombie_label(s, zombie), health)


@rule
def push_wound(s: State, t: Tables, hero: int) -> None:
    """A wound that the heroes get a chance to prevent."""
    push(s, TaskKind.WOUND, hero, 0, 0)
    push_window(s, t, Moment.WOUND, hero)


@rule
def wound_hero(s: State, t: Tables, hero: int) -> None:
    h, health = s.heroes[hero], t.characters[character_of(s, hero)].health
    h.wounds += 1
    sides.tally_of(s, t, hero).wounds += 1
    tell(s, EventKind.WOUNDED, health - h.wounds, figures.AS_HERO + h.character, health)
    if h.wounds == health:
        _die(s, t, hero)


@rule
def heal(s: State, t: Tables, hero: int, wounds: int) -> None:
    h = s.heroes[hero]
    sides.tally_of(s, t, hero).healed += min(h.wounds, wounds)
    h.wounds = max(h.wounds - wounds, 0)
    tell(s, EventKind.HEALED, figures.health_left(s, t, hero), h.character, t.characters[h.character].health)


@rule
def lapse(s: State, t: Tables, task: Task) -> None:
    """Cancel a task. If it is the effect of a card from a hand, the card is discarded."""
    if task.kind == TaskKind.EFFECT and t.uses[task.what].from_hand:
        cards.retire(s, t.uses[task.what].side, task.card)
    task.kind = TaskKind.NOTHING


@rule
def lose_faith(s: State, hero: int) -> None:
    if s.heroes[hero].faith != NOBODY:
        cards.retire(s, HEROES, s.heroes[hero].faith)
        s.heroes[hero].faith = NOBODY


@rule
def _die(s: State, t: Tables, hero: int) -> None:
    h = s.heroes[hero]
    s.deaths += 1
    tell(s, EventKind.HERO_DIES, s.deaths, h.character, 0)
    s.decks[HEROES].discards |= h.items
    lose_faith(s, hero)
    for k in range(s.depth):
        if s.tasks[k].hero == hero:
            lapse(s, t, s.tasks[k])
    if s.fight.hero == hero:
        s.fight.hero = NOBODY
    space = h.space
    h.items, h.foes, h.extra_dice, h.space = 0, 0, 0, NOBODY
    s.standing ^= 1 << hero
    if s.deaths == DEATHS_TO_LOSE:
        sides.win(s, t, ZOMBIES, sides.THREE_DEAD)
    else:
        _rise(s, h.character, space)
        if t.limits.revision < revisions.MAY_REPLACE:
            _replace(s, hero)
        else:
            s.to_act &= ~(1 << hero)
            push(s, TaskKind.NEW_HERO, hero, 0, 0)


@rule
def _rise(s: State, character: int, space: int) -> None:
    """The dead hero becomes a Zombie Hero, who waits a turn."""
    zombie = POOL + s.deaths - 1
    s.zombies[zombie].character, s.zombies[zombie].space = character, space
    s.walking, s.held, s.risen = s.walking | 1 << zombie, s.held | 1 << zombie, s.risen | 1 << zombie
    tell(s, EventKind.RISES, 0, character, space)


@rule
def offer_new_hero(s: State, t: Tables) -> None:
    """A new hero is one more whose death would count. If none is drawn, the place stays empty for good."""
    if agrees(s, sides.owner(t, s.task.hero)):
        _replace(s, s.task.hero)
    elif not s.asking:
        tell(s, EventKind.NOT_REPLACED, 0, character_of(s, s.task.hero), 0)


@rule
def _replace(s: State, hero: int) -> None:
    h = s.heroes[hero]
    h.character, h.wounds = cards.any_of(s, s.unused), 0
    s.unused ^= 1 << h.character
    if s.side == HEROES:
        s.to_act |= 1 << hero
    else:
        s.sheltered |= 1 << hero
    push(s, TaskKind.HERO_DRAW, hero, 0, 1)
    push(s, TaskKind.ROLL_BUILDING, hero, Purpose.NEW_HERO, 0)
