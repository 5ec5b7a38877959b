"""The chances of a fight and of the next strike, from what everyone can see."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, count, handles, highest, lowest, rule
from ..content.areas import CENTRE, holds
from ..content.sizes import FACES, HEROES, ZOMBIES
from ..content.tables import Does, Tables, Use, changes_fight
from ..rules import airstrikes, fights, town
from ..rules.state import State, TaskKind

BITS = 6  # for the count of each face, in `Dice.shown`
BLAST_WOUNDS = 4 / 6


class Dice(NamedTuple):
    shown: int  # how many show each face
    to_roll: int


class Odds(NamedTuple):
    loses: float  # the hero
    wounds: float  # the zombie


@rule
def _best(dice: Dice) -> int:
    return highest(dice.shown) // BITS


@rule
def _at_most(dice: Dice, face: int) -> float:
    """The chance that no die will show more than `face`."""
    return 0.0 if face < max(_best(dice), 0) else (min(face, 6) / 6) ** dice.to_roll


@rule
def _at_most_and_no_doubles(dice: Dice, face: int) -> float:
    if face < max(_best(dice), 0):
        return 0.0
    free = min(face, 6)
    for shown in range(face + 1):
        copies = dice.shown >> BITS * shown & (1 << BITS) - 1
        if copies > 1:
            return 0.0
        free -= copies if 1 <= shown <= 6 else 0
    chance = 1.0
    for k in range(dice.to_roll):
        chance *= max(free - k, 0) / 6
    return chance


@rule
def fight_odds(hero: Dice, zombie: Dice, ties: bool, saw: bool, cleaver: bool) -> Odds:
    """The odds of a fight with these dice, if nothing more is played."""
    wins = wounds = below = below_plain = 0.0
    for face in range(max(_best(hero), 0), max(_best(hero), 6) + 1):
        upto, upto_plain = _at_most(hero, face), _at_most_and_no_doubles(hero, face)
        cleaves = cleaver and face == 6
        beats = 1.0 if cleaves else _at_most(zombie, face - 1 + int(ties))
        wins += beats * (upto - below)
        wounds += beats * (upto - below - (0.0 if saw or cleaves else upto_plain - below_plain))
        below, below_plain = upto, upto_plain
    return Odds(min(max(1 - wins, 0.0), 1.0), min(max(wounds, 0.0), 1.0))


@rule
def plain_odds(s: State, t: Tables, hero: int, space: int) -> Odds:
    """The odds of a fight in that space that has not begun."""
    dice, cleaver = Dice(0, fights.hero_dice(s, t, hero, space)), s.heroes[hero].items & t.six_kills != 0
    return fight_odds(dice, Dice(0, fights.zombie_dice(s)), fights.wins_ties(s, t, hero), False, cleaver)


@rule
def _on_table(s: State, side: int) -> Dice:
    shown = 0
    for face in range(FACES):
        shown |= s.fight.dice[side][face] << BITS * face
    return Dice(shown, s.fight.aside if s.task.kind == TaskKind.REROLL and s.task.what == side else 0)


@rule
def _odds_with_dice(s: State, t: Tables, side: int, dice: Dice, ties: bool, saw: bool) -> Odds:
    """The odds of the fight in progress, with these in place of a side's dice."""
    fight = s.fight
    hero, zombie = dice if side == HEROES else _on_table(s, HEROES), dice if side == ZOMBIES else _on_table(s, ZOMBIES)
    cleaver = s.heroes[fight.hero].items & t.six_kills != 0
    return fight_odds(hero, zombie, ties or fight.wins_ties, saw or fight.saw != NOBODY, cleaver)


@rule
def odds_now(s: State, t: Tables) -> Odds:
    return _odds_with_dice(s, t, HEROES, _on_table(s, HEROES), False, False)


@rule
def _odds_with_die(s: State, t: Tables, does: int, die: int) -> Odds:
    """The odds once that die has been raised or lowered by the effect `does`, or else rerolled."""
    side, face = die // FACES, die % FACES
    dice, by = _on_table(s, side), 1 if does == Does.RAISE_DIE else -1 if does == Does.LOWER_DIE else 0
    others = dice.shown - (1 << BITS * face)
    if by == 0:
        return _odds_with_dice(s, t, side, Dice(others, dice.to_roll + 1), False, False)
    changed = Dice(others + (1 << BITS * min(max(face + by, 0), FACES - 1)), dice.to_roll)
    return _odds_with_dice(s, t, side, changed, False, False)


@rule
def _rerolled(s: State, side: int, leading: bool) -> Dice:
    """A side's dice, with those set to be rolled that beat the other side's best if `leading`, or else the rest."""
    dice, tie = _on_table(s, side), s.fight.wins_ties == (side == HEROES)
    lead = _best(_on_table(s, 1 - side)) + 1 - int(tie)
    shown, to_roll = dice.shown, 0
    for face in range(FACES):
        if (face >= lead) == leading:
            shown, to_roll = shown - (s.fight.dice[side][face] << BITS * face), to_roll + s.fight.dice[side][face]
    return Dice(shown, to_roll)


@rule
def odds_with_pick(s: State, t: Tables, die: int) -> Odds:
    """Once this die is the answer to the current question: a use's target, or one more to be rerolled."""
    does = t.uses[s.task.what].does + 0 if s.task.kind == TaskKind.AIM else Does.REROLL_ONE.value
    return _odds_with_die(s, t, does, die)


@rule
@handles(changes_fight)
def odds_with_use(s: State, t: Tables, use: Use) -> Odds:
    """After this use. Where dice remain to be picked, it takes the user's that are behind, or the others' ahead."""
    does, side = use.does, int(use.side)
    own = _on_table(s, side)
    match does:
        case Does.ADD_DICE | Does.SAW | Does.EMBOLDEN | Does.FAITH:
            return _odds_with_dice(s, t, side, Dice(own.shown, use.amount + 0), False, does == Does.SAW)
        case Does.REROLL_OWN:
            return _odds_with_dice(s, t, side, _rerolled(s, side, False), False, False)
        case Does.REROLL_THEIRS:
            return _odds_with_dice(s, t, 1 - side, _rerolled(s, 1 - side, True), False, False)
        case Does.REROLL_ONE:
            return _odds_with_die(s, t, does, lowest(own.shown) // BITS)
        case Does.LOWER_DIE:
            return _odds_with_die(s, t, does, FACES + _best(_on_table(s, ZOMBIES)))
        case Does.RAISE_DIE | Does.RAISE_BEST:
            return _odds_with_die(s, t, Does.RAISE_DIE, side * FACES + _best(own))
        case Does.WIN_TIE:
            return _odds_with_dice(s, t, side, own, True, False)
        case Does.CANCEL_FIGHT | Does.FINISH_OFF:
            return Odds(0.0, 1.0 if does == Does.FINISH_OFF else 0.0)
    return Odds(0.0, 0.0)


@rule
def blast_odds(s: State, t: Tables, space: int) -> float:
    """The chance that the next turn's strike wounds a figure there. Each side's choice weighs as six numbers."""
    if not airstrikes.strike_is_next(s, t):
        return 0.0
    total, harm, left = 12, 12 * BLAST_WOUNDS if holds(CENTRE, space) else 0.0, int(s.buildings)
    for _ in range(count(left)):
        building = lowest(left)
        left &= left - 1
        total += t.places[building].numbers
        if holds(town.squares(s, t, building), space):
            harm += t.places[building].numbers
        elif holds(town.surroundings(s, t, building), space):
            harm += t.places[building].numbers * BLAST_WOUNDS
    return harm / total
