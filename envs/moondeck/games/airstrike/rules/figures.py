"""The heroes and zombies on the table: who stands where, and in what condition."""

from moondeck.authoring import NOBODY, Array, count, lowest, rule
from ..content.areas import NOWHERE, Area, holds, only, union
from ..content.sizes import CHARACTERS, HORDE, POOL, SPACES, TEAM
from ..content.tables import Tables, Trait
from .events import EventKind, tell
from .state import Hero, State, Zombie, character_of, has

ORDINARY = (1 << POOL) - 1  # the zombies that are not Zombie Heroes
# In an event, a figure is the space of an ordinary zombie, or one of these plus a character.
AS_HERO, AS_ZOMBIE_HERO = SPACES, SPACES + CHARACTERS


@rule
def zombie_label(s: State, zombie: int) -> int:
    """The number that stands for the zombie in an event."""
    return s.zombies[zombie].space if zombie < POOL else AS_ZOMBIE_HERO + s.zombies[zombie].character


@rule
def has_trait(s: State, t: Tables, hero: int, trait: Trait) -> bool:
    return has(t.characters[character_of(s, hero)].traits, trait)


@rule
def health_left(s: State, t: Tables, hero: int) -> int:
    return t.characters[character_of(s, hero)].health - s.heroes[hero].wounds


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
    zombies = 0
    for zombie in range(HORDE):
        zombies |= int(holds(area, s.zombies[zombie].space)) << zombie
    return zombies


@rule
def zombies_at(s: State, space: int) -> int:
    zombies = 0
    for zombie in range(HORDE):
        zombies |= (s.zombies[zombie].space == space) << zombie
    return zombies


@rule
def spaces_of(figures: Array[Hero] | Array[Zombie], chosen: int) -> Area:
    """Where a set of `s.heroes` or of `s.zombies` stands."""
    area = NOWHERE
    while chosen:
        area = union(area, only(figures[lowest(chosen)].space))
        chosen &= chosen - 1
    return area


@rule
def zombie_answers(s: State, zombies: int) -> Area:
    """These zombies as the answers to a question. Ordinary ones in the same space are one answer."""
    answers = spaces_of(s.zombies, zombies & ORDINARY)
    return Area(answers.low, answers.high | (zombies >> POOL) * only(SPACES).high)


@rule
def zombie_named(s: State, zombies: int, index: int) -> int:
    """The one of these zombies that an answer stands for."""
    return POOL + index - SPACES if index >= SPACES else lowest(zombies & ORDINARY & zombies_at(s, index))


@rule
def in_pool(s: State) -> int:
    return POOL - count(s.walking & ORDINARY)


@rule
def put_zombies(s: State, space: int, wanted: int) -> int:
    """Place so many from the pool, or as many as it has. Returns the set of them."""
    new = 0
    for _ in range(min(wanted, in_pool(s))):
        zombie = lowest(~s.walking & ORDINARY)
        s.zombies[zombie].space = space
        s.walking |= 1 << zombie
        new |= 1 << zombie
    if new:
        s.zombies_placed += count(new)
        tell(s, EventKind.APPEAR, count(new), 0, space)
    return new


@rule
def remove_zombie(s: State, zombie: int) -> None:
    others = ~(1 << zombie)
    s.walking, s.unmoved, s.held = s.walking & others, s.unmoved & others, s.held & others
    s.zombies[zombie].space = NOBODY


@rule
def carriers(s: State, t: Tables) -> int:
    """The heroes who carry a flare."""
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


@rule
def mobile(s: State) -> int:
    """The zombies that can move: those that are not held, and share no space with a hero."""
    return s.walking & ~s.held & ~zombies_in(s, spaces_of(s.heroes, s.standing))


@rule
def zombies_around(s: State, t: Tables, space: int, left_out: int) -> tuple[int, int, int]:
    """How many are in the space, 1 away and 2 away, but for one zombie, or NOBODY."""
    apart = t.apart[space]
    counts = 0 if left_out == NOBODY else -(1 << 5 * apart[s.zombies[left_out].space])  # five bits for each distance
    for zombie in range(HORDE):
        counts += 1 << 5 * apart[s.zombies[zombie].space]
    return counts & 31, counts >> 5 & 31, counts >> 10 & 31
