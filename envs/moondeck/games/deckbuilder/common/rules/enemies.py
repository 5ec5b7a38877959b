"""The enemy pile and the enemy area. How enemies are fought is each game's own."""

from moondeck.authoring import clear, count, deposit, rule
from ..content.tables import LEVELS, Tables
from .events import EventKind, tell
from .hooks import copy_condition, hooks, is_alike, is_open_to, layer, will_attack
from .state import Seat, State
from .zones import card_at, give_face

MAX_TALLY = 9999  # counters stop here, far past any goal
LAYERS = 2 * LEVELS  # the most that a game sorts its enemy pile into


@rule
def top_of_enemy_pile(p: Seat, wanted: int) -> int:
    """So many cards, or fewer if the pile runs out."""
    found, wanted = 0, min(wanted, count(p.enemy_pile))
    for depth in range(LAYERS):
        cards = deposit((1 << wanted) - 1, p.enemy_pile & layer(p, depth))
        found, wanted = found | cards, wanted - count(cards)
        if not wanted:
            break
    return found


@rule
def take_from_enemy_pile(p: Seat, wanted: int) -> int:
    taken = top_of_enemy_pile(p, wanted)
    p.enemy_pile ^= taken
    return taken


@hooks.optional
def engage(t: Tables, p: Seat, slot: int) -> None:
    """How an enemy card enters the enemy area."""
    enemy = p.enemies[p.enemy_count]
    enemy.slot, enemy.size = slot, card_at(t, p, slot).size
    p.enemy_count += 1
    p.tally.met += 1


@rule
def disengage(p: Seat, place: int) -> int:
    """Take an enemy out of the enemy area, and with that its damage off it. Returns its slot."""
    slot = p.enemies[place].slot
    p.enemy_count -= 1
    for at in range(place, p.enemy_count):
        to, enemy = p.enemies[at], p.enemies[at + 1]
        to.slot, to.size = enemy.slot, enemy.size
        copy_condition(enemy, to)
    clear(p.enemies[p.enemy_count])
    return slot


@rule
def repeats_an_earlier(p: Seat, place: int) -> bool:
    enemy = p.enemies[place]
    for earlier in range(place):
        other = p.enemies[earlier]
        if p.faces[other.slot] == p.faces[enemy.slot] and is_alike(enemy, other):
            return True
    return False


@rule
def targets(p: Seat, kind: int) -> int:
    """The places in the enemy area that answer a question. Of enemies that are alike in every way, only the first."""
    places = 0
    for place in range(p.enemy_count):
        if is_open_to(p, p.enemies[place], kind) and not repeats_an_earlier(p, place):
            places |= 1 << place
    return places


@rule
def attackers(p: Seat) -> int:
    """Likewise, those that have yet to attack this turn."""
    places = 0
    for place in range(p.enemy_count):
        if will_attack(p.enemies[place]) and not repeats_an_earlier(p, place):
            places |= 1 << place
    return places


@rule
def drive_off(s: State, p: Seat, slot: int) -> None:
    p.discard |= 1 << slot
    p.tally.driven_off += 1
    tell(s, p, EventKind.DRIVEN_OFF, slot)


@rule
def cure(s: State, t: Tables, p: Seat, owner: Seat, slot: int) -> None:
    tell(s, owner, EventKind.CURED, slot)
    give_face(t.missions[s.mission], owner, slot, t.cured_face)
    owner.prepared |= 1 << slot
    p.cured = min(p.cured + 1, MAX_TALLY)
    p.tally.cured += 1
