"""The expansion's cards: their pool, the joint area deck and its exchange, the Trash Pile, and special zombies."""

from moondeck.authoring import EVERYONE, NOBODY, Generator, below, count, default_of, has, lowest, note, rule
from ...common.content.tables import BANNED, ENEMY, OF_LEVEL, SORTS
from ...common.rules import piles, zones
from ...common.rules.events import PER_SEAT, tell, tell_more
from ...common.rules.tasks import push, require, top
from ..content.tables import CARD_FACES, FACES, FIRST_JOINT, JOINT_CARDS, ColdTables
from .copies import release, spare
from .state import ColdEventKind, ColdSeat, ColdState
from .task_kinds import ColdCardQuestion

SPECIALS_PER_LEVEL = 2
usual_arrive = default_of(zones.arrive)


@rule
def restock(s: ColdState, t: ColdTables) -> None:
    """The pool is what nobody holds. In hardcore play it also keeps back what a later character would start with."""
    for face in range(FACES):
        s.pool[face] = t.stock[face]
    seated = 0
    for seat in range(t.limits.players):
        p, cards = s.seats[seat], s.seats[seat].special
        seated |= 1 << p.character
        while cards:
            s.pool[p.faces[lowest(cards)]] -= 1
            cards &= cards - 1
    for number in range(t.character_count if t.hardcore else 0):
        cards = 0 if has(seated | s.dead_characters, number) else t.characters[number].special
        while cards:
            s.pool[t.characters[number].faces[lowest(cards)]] -= 1
            cards &= cards - 1
    for face in range(CARD_FACES):
        s.pool[face] = 0 if t.held_out[face] else s.pool[face]


@rule
def pool_size(s: ColdState, first: int, stop: int) -> int:
    total = 0
    for face in range(first, stop):
        total += s.pool[face]
    return total


@rule
def draw_from_pool(s: ColdState, rng: Generator, first: int, stop: int) -> int:
    """A face of this range, by its copies."""
    face, left = first, below(rng, pool_size(s, first, stop))
    while left >= s.pool[face]:
        face, left = face + 1, left - s.pool[face]
    s.pool[face] -= 1
    return face


@rule
def deal_joint_deck(s: ColdState, t: ColdTables) -> None:
    restock(s, t)
    s.joint_down = ((1 << min(pool_size(s, 0, CARD_FACES), JOINT_CARDS)) - 1) << FIRST_JOINT


@rule
def withdraw(s: ColdState, t: ColdTables, slot: int) -> None:
    """Take a card out of the joint row, as every seat sees it."""
    for seat in range(t.limits.players):
        p = s.seats[seat]
        p.joint, p.faces[slot] = p.joint & ~(1 << slot), 0
        for sort in range(SORTS):
            p.sorts[sort] &= ~(1 << slot)


@rule
def turn_joint_row_down(s: ColdState, t: ColdTables) -> None:
    s.joint_down |= s.seats[0].joint
    while s.seats[0].joint:
        withdraw(s, t, lowest(s.seats[0].joint))


@rule
def return_joint_deck(s: ColdState, t: ColdTables) -> None:
    turn_joint_row_down(s, t)
    s.joint_down = s.joint_seen = 0


@rule
def scout_joint(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    slot = piles.any_of(s.core.rng, s.joint_down)
    if not has(s.joint_seen, slot):
        s.joint_faces[slot - FIRST_JOINT] = draw_from_pool(s, s.core.rng, 0, CARD_FACES)
    s.joint_down, s.joint_seen = s.joint_down ^ 1 << slot, s.joint_seen | 1 << slot
    for seat in range(t.limits.players):
        zones.give_face(t.missions[s.mission], s.seats[seat], slot, s.joint_faces[slot - FIRST_JOINT])
        s.seats[seat].joint |= 1 << slot
    p.tally.explored += 1
    tell(s, p, ColdEventKind.SCOUTED_JOINT, slot)


@rule
def exchangeable(p: ColdSeat) -> int:
    """A character's starting cards may not be changed."""
    return spare(p, p.explored & ~p.starting_play)


@rule
def retrievable(p: ColdSeat) -> int:
    return (p.explored | (p.joint if exchangeable(p) else 0)) & ~p.sorts[BANNED]


@rule
def arrive(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> None:
    if slot >= FIRST_JOINT:
        require(s, ColdCardQuestion.EXCHANGE, slot, 1)
    elif t.missions[s.mission].retrieves_to_hand and s.turn:
        p.explored, p.hand = p.explored & ~(1 << slot), p.hand | 1 << slot
        p.tally.retrieved += 1
        tell(s, p, ColdEventKind.TO_HAND, slot)
    else:
        usual_arrive(s, t, p, slot)


@rule
def exchange(s: ColdState, t: ColdTables, p: ColdSeat, joint: int, slot: int) -> None:
    """The new card overwrites the old one's slot. The Trash Pile is the printed card of each such slot."""
    kind = ColdEventKind.EXCHANGED + PER_SEAT * p.number
    note(s.events, EVERYONE, kind, p.faces[joint], p.faces[slot], has(p.special, slot))
    p.cold_tally.exchanged += 1
    release(p, slot)
    zones.give_face(t.missions[s.mission], p, slot, p.faces[joint])
    withdraw(s, t, joint)
    p.special |= 1 << slot
    p.carried, p.stash = p.carried & ~(1 << slot), p.stash & ~(1 << slot)
    p.carried_prepared &= p.carried
    arrive(s, t, p, slot)


@rule
def trash(t: ColdTables, p: ColdSeat) -> int:
    """The slots whose printed player card may be switched back: not those that the character's set-up took out."""
    return p.special & ~p.sorts[ENEMY] & ~t.characters[p.character].special


@rule
def offer_swaps(s: ColdState, p: ColdSeat) -> None:
    s.core.player = p.number
    push(s, ColdCardQuestion.TAKE_BACK, NOBODY, FIRST_JOINT, 0)


@rule
def to_take_back(t: ColdTables, p: ColdSeat) -> int:
    """One slot of each printed face, whose copies are neighbours. There must be an expansion card to give for it."""
    kept, last, cards = 0, NOBODY, trash(t, p) if p.special & p.area.members else 0
    while cards:
        kept |= cards & -cards if t.printed[lowest(cards)] != last else 0
        last = t.printed[lowest(cards)]
        cards &= cards - 1
    return kept


@rule
def moved(cards: int, source: int, target: int) -> int:
    return cards & ~(1 << source) & ~(1 << target) | (cards >> source & 1) << target


@rule
def swap_back(s: ColdState, t: ColdTables, p: ColdSeat, printed: int, given: int) -> None:
    """The card that holds the printed one's slot moves to that of the card which is given up."""
    note(s.events, EVERYONE, ColdEventKind.TOOK_BACK + PER_SEAT * p.number, t.printed[printed], p.faces[given], 0)
    p.faces[given] = p.faces[printed]
    p.special ^= 1 << printed
    p.carried, p.carried_prepared = moved(p.carried, printed, given), moved(p.carried_prepared, printed, given)
    p.stash, p.starting_deck = moved(p.stash, printed, given), moved(p.starting_deck, printed, given)


@rule
def add_special_zombie(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    """A special zombie card replaces a plain one of its level, or else a special one that the player picks."""
    restock(s, t)
    if not pool_size(s, CARD_FACES, FACES):
        return
    face = draw_from_pool(s, s.core.rng, CARD_FACES, FACES)
    level = p.sorts[OF_LEVEL + t.cards[face].level - 1] & ~t.missions[s.mission].turned
    plain = level & ~p.special
    if plain and count(level & p.special) < SPECIALS_PER_LEVEL:
        replace_zombie(s, t, p, lowest(plain), face)
    else:
        require(s, ColdCardQuestion.DISMISS, NOBODY, 1)
        top(s).cards, s.new_zombie = level & p.special, face


@rule
def replace_zombie(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, face: int) -> None:
    old = p.faces[slot]
    zones.give_face(t.missions[s.mission], p, slot, face)
    p.special |= 1 << slot
    tell_more(s, p, ColdEventKind.NEW_ZOMBIE, slot, old)
