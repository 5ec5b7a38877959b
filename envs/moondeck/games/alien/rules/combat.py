"""Characters' attacks, on each other and on small aliens."""

from moondeck.authoring import NOBODY, has, rule
from ..content.sizes import POWERS
from ..content.tables import ARMED, ARMORED, CULLER, LAST_GASP, RELENTLESS, SURE_SHOT, TROPHY, Condition, Tables
from . import cards, chance, harm, station
from .events import Death, EventKind, announce, room_label
from .seats import perks
from .state import State


@rule
def damage(s: State, t: Tables, attacker: int, defender: int) -> int:
    heavy = has(s.revealed_alien, attacker) or perks(s, t, attacker) & ARMED != 0
    return 2 if heavy and not perks(s, t, defender) & ARMORED else 1


@rule
def _hits(s: State, t: Tables, attacker: int, sure: int) -> bool:
    """Roll for an attack. `sure` is the set of perks with which it cannot miss."""
    if perks(s, t, attacker) & sure or not chance.one_in(s, 2 if station.under(s, t, Condition.DARK) else 3):
        return True
    announce(s, EventKind.MISSES, 0, attacker, 0)
    return False


@rule
def attack(s: State, t: Tables, attacker: int, defender: int) -> None:
    if not _hits(s, t, attacker, SURE_SHOT):
        return
    if has(s.revealed_alien, defender):
        wound_alien(s, t, attacker, defender, damage(s, t, attacker, defender))
    else:
        harm.blame(s, attacker, defender)
        harm.lose_health(s, t, defender, damage(s, t, attacker, defender))


@rule
def wound_alien(s: State, t: Tables, human: int, alien: int, amount: int) -> None:
    gasp = 0
    for power in range(POWERS):
        gasp |= (t.powers[power].perks & LAST_GASP != 0) << power
    if amount >= s.seats[alien].health and s.powers & gasp & ~s.shown_powers:
        harm.show_powers(s, gasp)
        amount = s.seats[alien].health - 1
    if amount == 0:
        return
    harm.lose_health(s, t, alien, amount)
    if not has(s.alive, alien):
        reward_kill(s, t, human)
    spill_blood(s, t, human)


@rule
def spill_blood(s: State, t: Tables, human: int) -> None:
    """Acid blood kills the first human to wound the Alien, and costs later ones 1 Health an attack."""
    first, s.acid_tested = not s.acid_tested, True
    if s.powers & t.acid_power:
        harm.show_powers(s, t.acid_power)
        if has(s.alive, human) and first:
            harm.die(s, t, human, Death.DRAMATIC)
        elif has(s.alive, human):
            harm.lose_health(s, t, human, 1)


@rule
def attack_small(s: State, t: Tables, attacker: int) -> None:
    s.seats[attacker].tally.small_attacked += 1
    announce(s, EventKind.ATTACKS_SMALL, 0, attacker, 0)
    if _hits(s, t, attacker, SURE_SHOT | CULLER):
        kill_small(s, s.seats[attacker].room, 1)
        reward_kill(s, t, attacker)


@rule
def kill_small(s: State, place: int, amount: int) -> None:
    room = s.rooms[place]
    if amount:
        room.small -= amount
        room.commanded = min(room.commanded, room.small)
        if room.small == 0:
            room.prey = NOBODY
        announce(s, EventKind.SMALL_KILLED, amount, 0, room_label(s, place))


@rule
def reward_kill(s: State, t: Tables, seat: int) -> None:
    """The effects that come of killing an alien, large or small."""
    granted = perks(s, t, seat)
    if granted & TROPHY:
        cards.draw_plots(s, t, seat, 1)
    if granted & RELENTLESS and s.turn == seat:
        s.actions += 1
        announce(s, EventKind.HASTENED, 1, seat, 0)
