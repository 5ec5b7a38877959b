"""What a card or an ability can be aimed at."""

from moondeck.authoring import NOBODY, handles, lowest, rule
from ..content.areas import NOWHERE, Area, only, stored, union, without
from ..content.sizes import FACES, HEROES, HORDE, ZOMBIES
from ..content.tables import Aim, Does, Moment, Tables, Trait, Use
from . import dice, figures, lasting, paths
from .actions import Move
from .questions import as_answers
from .state import State


@rule
def in_range(s: State, t: Tables, use: Use, space: int) -> int:
    """The zombies that this ranged attack could hit from there."""
    zombies, reach = 0, use.reach - int(lasting.is_in_play(s, Does.SMOKE))
    for zombie in range(HORDE):
        target = s.zombies[zombie].space
        if t.apart[space][target] <= reach and target != NOBODY and paths.in_sight(s, t, space, target):
            zombies |= 1 << zombie
    return zombies


@rule
def usable_items(s: State, t: Tables, hero: int) -> int:
    return s.heroes[hero].items & ~(t.guns if figures.has_trait(s, t, hero, Trait.NO_GUNS) else 0)


@rule
def can_shoot_from(s: State, t: Tables, hero: int, space: int) -> bool:
    attacks, items = t.uses_at[HEROES][Moment.SHOOT.value], usable_items(s, t, hero)
    while attacks and items:
        use = t.uses[lowest(attacks)]
        attacks &= attacks - 1
        if items & t.copies[use.kind] and in_range(s, t, use, space):
            return True
    return False


@rule
def zombies_on_offer(s: State, t: Tables, use: Use, hero: int) -> int:
    if use.aim == Aim.IN_SIGHT:
        return in_range(s, t, use, s.heroes[hero].space)
    return figures.mobile(s) if use.aim == Aim.MOBILE_ZOMBIE else s.unmoved if use.aim == Aim.UNMOVED_ZOMBIE else 0


@rule
@handles(Aim)
def on_offer(s: State, t: Tables, use: Use, hero: int) -> tuple[Move, Area]:
    """What the use can be aimed at: the kind of move that names a target, and the indices of the possible ones."""
    match use.aim:
        case Aim.IN_SIGHT | Aim.MOBILE_ZOMBIE | Aim.UNMOVED_ZOMBIE:
            return Move.ZOMBIE, figures.zombie_answers(s, zombies_on_offer(s, t, use, hero))
        case Aim.WOUNDED:
            return Move.HERO, as_answers(figures.wounded_heroes(s))
        case Aim.WOUNDED_NEARBY:
            nearby = union(only(s.heroes[hero].space), stored(t.adjacent[s.heroes[hero].space]))
            return Move.HERO, as_answers(figures.wounded_heroes(s) & figures.heroes_in(s, nearby))
        case Aim.HERO_INDOORS:
            return Move.HERO, as_answers(figures.heroes_in(s, stored(s.indoors)) if figures.in_pool(s) else 0)
        case Aim.OWN_DIE:
            return Move.DIE, as_answers(dice.faces(s.fight, HEROES))
        case Aim.ANY_DIE:
            free = ~(1 << FACES - 1 if use.does == Does.RAISE_DIE else 1)  # all but the face that can go no further
            own, theirs = dice.faces(s.fight, HEROES) & free, dice.faces(s.fight, ZOMBIES) & free
            return Move.DIE, as_answers(own | theirs << FACES)
        case Aim.LASTING:
            return Move.LASTING, as_answers(lasting.slots(s))
        case Aim.LIT_BUILDING:
            return Move.BUILDING, as_answers(s.buildings & ~s.dark)
        case Aim.BY_A_RUIN:
            ruins = stored(s.ruins)
            return Move.SPACE, without(paths.next_to(t, ruins), ruins) if figures.in_pool(s) else NOWHERE
        case Aim.NOTHING:
            pass
    return Move.PASS, NOWHERE
