"""The chances of a fight and of the next strike, from what everyone can see."""

from typing import NamedTuple

from moondeck.authoring import NOBODY, count, highest, lowest, rule
from moondeck.games.airstrike.areas import CENTRE, holds
from moondeck.games.airstrike.fights import hero_dice, wins_ties, zombie_dice
from moondeck.games.airstrike.sizes import FACES, HEROES, ZOMBIES
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Does, Tables, Use
from moondeck.games.airstrike.town import squares, surroundings

BITS = 6  # for the count of each face, in `Dice.shown`
BLAST_WOUNDS = 4 / 6


class Dice(NamedTuple):
    shown: int
    to_roll: int


class Odds(NamedTuple):
    loses: float  # the hero
    wounds: float  # the zombie


@rule
def _best(dice: Dice) -> int:
    return highest(dice.shown) // BITS


@rule
def _at_most(dice: Dice, face: int) -> float:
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
def odds(hero: Dice, zombie: Dice, ties: bool, saw: bool, cleaver: bool) -> Odds:
    """If nothing more is played."""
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
    """Of a fight there that has not begun."""
    dice, cleaver = Dice(0, hero_dice(s, t, hero, space)), s.heroes[hero].items & t.six_kills != 0
    return odds(dice, Dice(0, zombie_dice(s)), wins_ties(s, t, hero), False, cleaver)


@rule
def _on_table(s: State, side: int) -> Dice:
    shown = 0
    for face in range(FACES):
        shown |= s.fight.dice[side][face] << BITS * face
    return Dice(shown, s.fight.aside if s.task.step == Step.REROLL and s.task.what == side else 0)


@rule
def _fight_odds(s: State, t: Tables, side: int, dice: Dice, ties: bool, saw: bool) -> Odds:
    """With these in place of a side's dice."""
    fight = s.fight
    hero, zombie = dice if side == HEROES else _on_table(s, HEROES), dice if side == ZOMBIES else _on_table(s, ZOMBIES)
    cleaver = s.heroes[fight.hero].items & t.six_kills != 0
    return odds(hero, zombie, ties or fight.wins_ties, saw or fight.saw != NOBODY, cleaver)


@rule
def odds_now(s: State, t: Tables) -> Odds:
    return _fight_odds(s, t, HEROES, _on_table(s, HEROES), False, False)


@rule
def odds_with_die(s: State, t: Tables, does: int, die: int) -> Odds:
    """Once that die has been raised, lowered or else rerolled."""
    side, face = die // FACES, die % FACES
    dice, by = _on_table(s, side), 1 if does == Does.RAISE_DIE else -1 if does == Does.LOWER_DIE else 0
    others = dice.shown - (1 << BITS * face)
    if by == 0:
        return _fight_odds(s, t, side, Dice(others, dice.to_roll + 1), False, False)
    changed = Dice(others + (1 << BITS * min(max(face + by, 0), FACES - 1)), dice.to_roll)
    return _fight_odds(s, t, side, changed, False, False)


@rule
def _rerolled(s: State, side: int, leading: bool) -> Dice:
    """With those dice that beat the other side's best rerolled, or else the rest."""
    dice, tie = _on_table(s, side), s.fight.wins_ties == (side == HEROES)
    lead = _best(_on_table(s, 1 - side)) + 1 - int(tie)
    shown, to_roll = dice.shown, 0
    for face in range(FACES):
        if (face >= lead) == leading:
            shown, to_roll = shown - (s.fight.dice[side][face] << BITS * face), to_roll + s.fight.dice[side][face]
    return Dice(shown, to_roll)


@rule
def odds_with_use(s: State, t: Tables, use: Use) -> Odds:
    """Where dice remain to be picked: the user's that are behind, or the other side's that are ahead."""
    does, side = use.does, int(use.side)
    own = _on_table(s, side)
    if does <= Does.FAITH:
        return _fight_odds(s, t, side, Dice(own.shown, use.amount + 0), False, does == Does.SAW)
    if does == Does.REROLL_OWN:
        return _fight_odds(s, t, side, _rerolled(s, side, False), False, False)
    if does == Does.REROLL_THEIRS:
        return _fight_odds(s, t, 1 - side, _rerolled(s, 1 - side, True), False, False)
    if does == Does.REROLL_ONE:
        return odds_with_die(s, t, does, lowest(own.shown) // BITS)
    if does == Does.LOWER_DIE:
        return odds_with_die(s, t, does, FACES + _best(_on_table(s, ZOMBIES)))
    if does <= Does.RAISE_BEST:
        return odds_with_die(s, t, Does.RAISE_DIE, side * FACES + _best(own))
    if does == Does.WIN_TIE:
        return _fight_odds(s, t, side, own, True, False)
    return Odds(0.0, 1.0 if does == Does.FINISH_OFF else 0.0)


@rule
def strikes_left(s: State, t: Tables) -> int:
    return min(t.airstrikes, s.turn - 1) if s.turn else t.airstrikes


@rule
def blast_odds(s: State, t: Tables, space: int) -> float:
    """That the next Zombie turn's strike wounds a figure there. Each Choice counts as six of a building's numbers."""
    if not 1 <= s.turn - 1 <= t.airstrikes:
        return 0.0
    total, harm, left = 12, 12 * BLAST_WOUNDS if holds(CENTRE, space) else 0.0, int(s.buildings)
    for _ in range(count(left)):
        building = lowest(left)
        left &= left - 1
        total += t.places[building].numbers
        if holds(squares(s, t, building), space):
            harm += t.places[building].numbers
        elif holds(surroundings(s, t, building), space):
            harm += t.places[building].numbers * BLAST_WOUNDS
    return harm / total
