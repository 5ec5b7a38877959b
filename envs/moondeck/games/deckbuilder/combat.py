"""Assault on Luna's combat: enemies that keep their damage, attack once a turn, and can be suppressed."""

from moondeck.authoring import lowest, rule
from moondeck.games.deckbuilder.enemies import MAX_TALLY, cure, disengage, drive_off, health
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.state import Happening, Seat, State
from moondeck.games.deckbuilder.tables import ENEMY, OF_LEVEL, Tables, Task
from moondeck.games.deckbuilder.wounds import threaten
from moondeck.games.deckbuilder.zones import card_at, tell, tell_more, tell_numbers


@rule
def kill(s: State, t: Tables, p: Seat, slot: int) -> None:
    p.legion |= 1 << slot
    p.killed = min(p.killed + card_at(t, p, slot).level, MAX_TALLY)
    tell(s, p, Happening.KILLED, slot)


@rule
def settle_enemies(s: State, t: Tables, p: Seat) -> None:
    """Only lethal damage alone sends an enemy home; any mix just drives it off."""
    place = 0
    while place < p.enemy_count:
        enemy = p.enemies[place]
        if enemy.lethal >= enemy.size:
            kill(s, t, p, disengage(p, place))
        elif health(enemy) <= 0:
            drive_off(s, p, disengage(p, place))
        else:
            place += 1


@hooks.optional
def affect(s: State, t: Tables, p: Seat, task: int, place: int) -> None:
    """One unit of an effect. Damage is settled once all of it is assigned."""
    enemy = p.enemies[place]
    if task == Task.LETHAL:
        enemy.lethal += 1
        tell(s, p, Happening.HIT, enemy.slot)
    elif task == Task.BASHING:
        enemy.bashing += 1
        tell(s, p, Happening.BASHED, enemy.slot)
    elif task == Task.DISCARD_ENEMY:
        drive_off(s, p, disengage(p, place))
    elif task == Task.CURE:
        cure(s, t, p, p, disengage(p, place))
    else:
        kill(s, t, p, disengage(p, place))


@hooks.optional
def conclude(s: State, t: Tables, p: Seat, task: int) -> None:
    """What follows once an effect on enemies has had all its targets."""
    settle_enemies(s, t, p)
    while task == Task.RAM and p.enemy_count:
        drive_off(s, p, disengage(p, 0))


@hooks.optional
def kill_all(s: State, t: Tables, p: Seat, on: Seat) -> None:
    while on.enemy_count:
        kill(s, t, on, disengage(on, 0))
    while on.discard & on.sorts[ENEMY]:
        slot = lowest(on.discard & on.sorts[ENEMY])
        on.discard ^= 1 << slot
        kill(s, t, on, slot)


@rule
def gain_suppression(s: State, p: Seat, amount: int) -> None:
    p.suppression = min(p.suppression + amount, MAX_TALLY)
    tell_numbers(s, Happening.SUPPRESSION, amount, p.suppression)


@rule
def suppressible(p: Seat, level: int) -> int:
    return p.discard & p.sorts[OF_LEVEL + level - 1] if p.suppression >= level else 0


@rule
def suppress(s: State, p: Seat, level: int) -> None:
    slot = lowest(suppressible(p, level))
    p.suppression -= level
    p.discard ^= 1 << slot
    p.legion |= 1 << slot
    tell_more(s, p, Happening.SUPPRESSED, slot, p.suppression)


@hooks.optional
def let_attack(s: State, t: Tables, p: Seat, place: int) -> None:
    enemy = p.enemies[place]
    enemy.held = True
    enemy.lethal += 1
    tell(s, p, Happening.ATTACKED, enemy.slot)
    settle_enemies(s, t, p)
    threaten(s, p)
