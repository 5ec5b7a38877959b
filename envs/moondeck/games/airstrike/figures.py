"""Who stands where."""

from moondeck.authoring import NOBODY, count, lowest, rule
from moondeck.games.airstrike.agenda import has, tell
from moondeck.games.airstrike.areas import NOWHERE, Area, either, holds, only
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.sizes import CHARACTERS, POOL, SPACES, TEAM
from moondeck.games.airstrike.state import State
from moondeck.games.airstrike.tables import Tables, Trait

ORDINARY = (1 << POOL) - 1
# In an event, a figure is the space of an ordinary zombie, or one of these plus a character.
AS_HERO, AS_ZOMBIE_HERO = SPACES, SPACES + CHARACTERS


@rule
def who(s: State, hero: int) -> int:
    return s.heroes[hero].character


@rule
def zombie_label(s: State, zombie: int) -> int:
    return s.zombies[zombie].space if zombie < POOL else AS_ZOMBIE_HERO + s.zombies[zombie].character


@rule
def has_trait(s: State, t: Tables, hero: int, trait: Trait) -> bool:
    return has(t.characters[who(s, hero)].traits, trait)


@rule
def health_left(s: State, t: Tables, hero: int) -> int:
    return t.characters[who(s, hero)].health - s.heroes[hero].wounds


@rule
def zombie_health_left(s: State, t: Tables, zombie: int) -> int:
    z = s.zombies[zombie]
    return 1 if zombie < POOL else t.characters[z.character].health - z.wounds


@rule
def heroes_in(s: State, area: Area) -> int:
    heroes = 0
    for hero in range(TEAM):
        heroes |= int(holds(area, s.heroes[hero].space)) << hero
    return heroes


@rule
def wounded_heroes(s: State) -> int:
    heroes = 0
    for hero in range(TEAM):
        heroes |= int(s.heroes[hero].wounds > 0) << hero
    return heroes & s.standing


@rule
def zombies_in(s: State, area: Area) -> int:
    zombies, left = 0, int(s.walking)
    while left:
        zombies |= int(holds(area, s.zombies[lowest(left)].space)) << lowest(left)
        left &= left - 1
    return zombies


@rule
def hero_spaces(s: State, heroes: int) -> Area:
    area = NOWHERE
    while heroes:
        area = either(area, only(s.heroes[lowest(heroes)].space))
        heroes &= heroes - 1
    return area


@rule
def zombie_spaces(s: State, zombies: int) -> Area:
    area = NOWHERE
    while zombies:
        area = either(area, only(s.zombies[lowest(zombies)].space))
        zombies &= zombies - 1
    return area


@rule
def zombie_menu(s: State, zombies: int) -> Area:
    """Ordinary zombies in one space are one choice."""
    menu = zombie_spaces(s, zombies & ORDINARY)
    return Area(menu.low, menu.high | (zombies >> POOL) * only(SPACES).high)


@rule
def zombie_named(s: State, zombies: int, index: int) -> int:
    """The one of these that an index of their menu stands for."""
    return POOL + index - SPACES if index >= SPACES else lowest(zombies & ORDINARY & zombies_in(s, only(index)))


@rule
def in_pool(s: State) -> int:
    return POOL - count(s.walking & ORDINARY)


@rule
def put_zombies(s: State, space: int, wanted: int) -> int:
    """As many as the pool has. Returns them."""
    new = 0
    for _ in range(min(wanted, in_pool(s))):
        zombie = lowest(~s.walking & ORDINARY)
        s.zombies[zombie].space = space
        s.walking |= 1 << zombie
        new |= 1 << zombie
    if new:
        tell(s, Happening.APPEAR, count(new), 0, space)
    return new


@rule
def remove_zombie(s: State, zombie: int) -> None:
    others = ~(1 << zombie)
    s.walking, s.unmoved, s.held = s.walking & others, s.unmoved & others, s.held & others
    s.zombies[zombie].space = NOBODY


@rule
def carriers(s: State, t: Tables) -> int:
    heroes = 0
    for hero in range(TEAM):
        heroes |= int(s.heroes[hero].items & t.flares != 0) << hero
    return heroes


@rule
def near_death(s: State, t: Tables) -> int:
    heroes = 0
    for hero in range(TEAM):
        heroes |= int(health_left(s, t, hero) == 1) << hero
    return heroes & s.standing
