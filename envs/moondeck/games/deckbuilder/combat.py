"""Assault on Luna's combat: enemies that keep their damage, attack once a turn, and can be suppressed."""

from moondeck.engine.compiler import rule
from moondeck.engine.core import NOBODY, finish
from moondeck.engine.intrinsics import clear, lowest
from moondeck.games.deckbuilder.frames import push, require
from moondeck.games.deckbuilder.state import BOTH_WOUNDS, DIED, Enemy, Happening, Seat, State
from moondeck.games.deckbuilder.tables import ENEMY, LEVELS, OF_LEVEL, Tables, Task
from moondeck.games.deckbuilder.zones import card_at, give_face, tell, tell_more, tell_numbers, weapon_room

MAX_TALLY = 9999  # counters stop here, far past any goal


@rule
def take_from_legion(p: Seat, wanted: int) -> int:
    """Cards from the top of the Dark Legion pile, which is sorted by level; fewer if it runs out."""
    taken = 0
    for level in range(LEVELS):
        cards = p.legion & p.sorts[OF_LEVEL + level]
        while cards and wanted:
            taken |= cards & -cards
            cards &= cards - 1
            wanted -= 1
    p.legion ^= taken
    return taken


@rule
def engage(t: Tables, p: Seat, slot: int) -> None:
    enemy = p.enemies[p.enemy_count]
    enemy.slot, enemy.level = slot, card_at(t, p, slot).level
    p.enemy_count += 1


@rule
def disengage(p: Seat, place: int) -> int:
    """Take an enemy out of the enemy area, and with that its damage off it. Returns its slot."""
    slot = p.enemies[place].slot
    p.enemy_count -= 1
    for at in range(place, p.enemy_count):
        to, enemy = p.enemies[at], p.enemies[at + 1]
        to.slot, to.level, to.attacked = enemy.slot, enemy.level, enemy.attacked
        to.lethal, to.bashing = enemy.lethal, enemy.bashing
    clear(p.enemies[p.enemy_count])
    return slot


@rule
def kill(s: State, t: Tables, p: Seat, slot: int) -> None:
    p.legion |= 1 << slot
    p.killed = min(p.killed + card_at(t, p, slot).level, MAX_TALLY)
    tell(s, p, Happening.KILLED, slot)


@rule
def drive_off(s: State, p: Seat, slot: int) -> None:
    p.discard |= 1 << slot
    tell(s, p, Happening.DRIVEN_OFF, slot)


@rule
def settle_enemies(s: State, t: Tables, p: Seat) -> None:
    """Only lethal damage alone sends an enemy home; any mix just drives it off."""
    place = 0
    while place < p.enemy_count:
        enemy = p.enemies[place]
        if enemy.lethal >= enemy.level:
            kill(s, t, p, disengage(p, place))
        elif health(enemy) <= 0:
            drive_off(s, p, disengage(p, place))
        else:
            place += 1


@rule
def health(enemy: Enemy) -> int:
    """The damage, of either kind, that would get rid of it."""
    return enemy.level - enemy.lethal - enemy.bashing


@rule
def is_open_to(enemy: Enemy, task: int) -> bool:
    if task == Task.LETHAL:
        return enemy.lethal < enemy.level
    if task == Task.BASHING:
        return health(enemy) > 0
    if task == Task.CURE:
        return enemy.level == 1
    return True


@rule
def repeats_an_earlier(p: Seat, place: int) -> bool:
    enemy = p.enemies[place]
    for earlier in range(place):
        other = p.enemies[earlier]
        same_damage = other.lethal == enemy.lethal and other.bashing == enemy.bashing
        if p.faces[other.slot] == p.faces[enemy.slot] and same_damage and other.attacked == enemy.attacked:
            return True
    return False


@rule
def targets(p: Seat, task: int) -> int:
    """Places in the enemy area. Of enemies that are alike in every way, only the first."""
    places = 0
    for place in range(p.enemy_count):
        if is_open_to(p.enemies[place], task) and not repeats_an_earlier(p, place):
            places |= 1 << place
    return places


@rule
def attackers(p: Seat) -> int:
    """Likewise, those that have yet to attack this turn."""
    places = 0
    for place in range(p.enemy_count):
        if not p.enemies[place].attacked and not repeats_an_earlier(p, place):
            places |= 1 << place
    return places


@rule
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
        cure(s, t, p, disengage(p, place))
    else:
        kill(s, t, p, disengage(p, place))


@rule
def conclude(s: State, t: Tables, p: Seat, task: int) -> None:
    """What follows once an effect on enemies has had all its targets."""
    settle_enemies(s, t, p)
    while task == Task.RAM and p.enemy_count:
        drive_off(s, p, disengage(p, 0))


@rule
def cure(s: State, t: Tables, p: Seat, slot: int) -> None:
    tell(s, p, Happening.CURED, slot)
    give_face(t.missions[s.mission], p, slot, t.cured_face)
    p.prepared |= 1 << slot
    p.cured = min(p.cured + 1, MAX_TALLY)


@rule
def kill_all(s: State, t: Tables, p: Seat) -> None:
    while p.enemy_count:
        kill(s, t, p, disengage(p, 0))
    while p.discard & p.sorts[ENEMY]:
        slot = lowest(p.discard & p.sorts[ENEMY])
        p.discard ^= 1 << slot
        kill(s, t, p, slot)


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


@rule
def let_attack(s: State, t: Tables, p: Seat, place: int) -> None:
    enemy = p.enemies[place]
    enemy.attacked = True
    enemy.lethal += 1
    tell(s, p, Happening.ATTACKED, enemy.slot)
    settle_enemies(s, t, p)
    require(s, Task.STRIKE, NOBODY, 1)
    if p.shield == 0:
        push(s, Task.GUARD, NOBODY, 1, 0)


@rule
def strike(s: State, p: Seat) -> None:
    """A wound lands, unless it is prevented. The head comes last."""
    if p.shield:
        p.shield -= 1
        tell_numbers(s, Happening.PREVENTED, 0, 0)
    elif p.wounds == BOTH_WOUNDS:
        finish(s.core, DIED, 0)
    else:
        require(s, Task.WOUND, NOBODY, 1)


@rule
def wound(s: State, p: Seat, part: int) -> None:
    p.wounds |= 1 << part
    tell_numbers(s, Happening.WOUNDED, part, 0)
    require(s, Task.DESTROY_WEAPON, NOBODY, -weapon_room(p))


@rule
def heal(s: State, p: Seat, part: int) -> None:
    p.wounds ^= 1 << part
    tell_numbers(s, Happening.HEALED, part, 0)
