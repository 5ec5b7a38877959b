"""The enemy pile and the enemy area, as both models of combat have them."""

from moondeck.authoring import clear, rule
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.state import Enemy, Happening, Seat, State
from moondeck.games.deckbuilder.tables import LEVELS, OF_LEVEL, Tables, Task
from moondeck.games.deckbuilder.zones import card_at, give_face, tell

MAX_TALLY = 9999  # counters stop here, far past any goal
LAYERS = 2 * LEVELS


@hooks.optional
def layer(p: Seat, depth: int) -> int:
    """The enemy pile is sorted into layers, from the top down. Some may be empty."""
    return p.sorts[OF_LEVEL + depth] if depth < LEVELS else 0


@rule
def top_of_legion(p: Seat, wanted: int) -> int:
    """Fewer if the pile runs out."""
    found = 0
    for depth in range(LAYERS):
        cards = p.legion & layer(p, depth)
        while cards and wanted:
            found |= cards & -cards
            cards &= cards - 1
            wanted -= 1
    return found


@rule
def take_from_legion(p: Seat, wanted: int) -> int:
    taken = top_of_legion(p, wanted)
    p.legion ^= taken
    return taken


@hooks.optional
def engage(t: Tables, p: Seat, slot: int) -> None:
    enemy = p.enemies[p.enemy_count]
    enemy.slot, enemy.size = slot, card_at(t, p, slot).size
    p.enemy_count += 1


@rule
def disengage(p: Seat, place: int) -> int:
    """Take an enemy out of the enemy area, and with that its damage off it. Returns its slot."""
    slot = p.enemies[place].slot
    p.enemy_count -= 1
    for at in range(place, p.enemy_count):
        to, enemy = p.enemies[at], p.enemies[at + 1]
        to.slot, to.size, to.held = enemy.slot, enemy.size, enemy.held
        to.lethal, to.bashing, to.keywords = enemy.lethal, enemy.bashing, enemy.keywords
    clear(p.enemies[p.enemy_count])
    return slot


@rule
def health(enemy: Enemy) -> int:
    """The damage, of either kind, that would get rid of it."""
    return enemy.size - enemy.lethal - enemy.bashing


@hooks.optional
def is_open_to(p: Seat, enemy: Enemy, task: int) -> bool:
    if task == Task.LETHAL:
        return enemy.lethal < enemy.size
    if task == Task.BASHING:
        return health(enemy) > 0
    if task == Task.CURE:
        return enemy.size == 1
    return True


@rule
def repeats_an_earlier(p: Seat, place: int) -> bool:
    enemy = p.enemies[place]
    for earlier in range(place):
        other = p.enemies[earlier]
        same_damage = other.lethal == enemy.lethal and other.bashing == enemy.bashing
        same_state = other.held == enemy.held and other.keywords == enemy.keywords
        if p.faces[other.slot] == p.faces[enemy.slot] and same_damage and same_state:
            return True
    return False


@rule
def targets(p: Seat, task: int) -> int:
    """Places in the enemy area. Of enemies that are alike in every way, only the first."""
    places = 0
    for place in range(p.enemy_count):
        if is_open_to(p, p.enemies[place], task) and not repeats_an_earlier(p, place):
            places |= 1 << place
    return places


@rule
def attackers(p: Seat) -> int:
    """Likewise, those that have yet to attack this turn."""
    places = 0
    for place in range(p.enemy_count):
        if not p.enemies[place].held and not repeats_an_earlier(p, place):
            places |= 1 << place
    return places


@rule
def drive_off(s: State, p: Seat, slot: int) -> None:
    p.discard |= 1 << slot
    tell(s, p, Happening.DRIVEN_OFF, slot)


@rule
def cure(s: State, t: Tables, p: Seat, owner: Seat, slot: int) -> None:
    tell(s, owner, Happening.CURED, slot)
    give_face(t.missions[s.mission], owner, slot, t.cured_face)
    owner.prepared |= 1 << slot
    p.cured = min(p.cured + 1, MAX_TALLY)
