"""Setting a seat up for a mission, and dealing again what has not been seen."""

from moondeck.authoring import Generator, clear, count, has, highest, rule
from ...common.content.tables import ENEMY, LEVELS, OF_LEVEL
from ...common.rules import events, piles, setup, zones
from ..content.tables import ColdMission, ColdTables, StashUse
from . import copies, revisions
from .state import ColdEventKind, ColdSeat, ColdState


@rule
def take_character(s: ColdState, t: ColdTables, p: ColdSeat, number: int) -> None:
    """Start a seat from scratch, as this character."""
    character = t.characters[number]
    p.character, p.special = number, character.special
    p.starting_deck, p.starting_play = character.deck, character.in_play
    p.carried = p.carried_prepared = p.stash = 0
    for slot in range(t.slot_count):
        p.faces[slot] = character.faces[slot]
    events.tell_numbers(s, ColdEventKind.CHARACTER, number, 0)


@rule
def wipe(p: ColdSeat) -> None:
    """Clear all that lasts for one attempt only."""
    p.hand = p.discard = p.destroyed = p.explored = p.ammo = p.used = p.rescued = p.raided = 0
    p.enemy_count = p.wounds = p.shield = p.saved = p.killed = p.medical_uses = p.cured = 0
    p.progress = p.travels = p.lower_half = 0
    p.chilled = p.gone = p.dead = False
    clear(p.enemies)
    clear(p.holders)
    clear(p.fallen)


@rule
def gather(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    """The table between missions: each card lies, unshuffled, where the coming mission's plain set-up would have it."""
    mission, cards = t.missions[s.mission], t.characters[p.character].cards
    wipe(p)
    for slot in range(t.slot_count):
        if not has(p.special, slot):
            p.faces[slot] = mission.faces[slot]
    zones.sort_cards(mission, p, t.slot_count)
    if t.limits.revision >= revisions.FULL_DECK:
        copies.fill_starting_deck(p)
    p.wave = p.first_wave = max(mission.wave + t.wave_offset, 0)
    p.enemy_pile, p.reversed_pile = cards & p.sorts[ENEMY], mission.reversed_pile
    cards &= ~p.enemy_pile & ~(p.stash if mission.stash_use == StashUse.AWAY else 0)
    p.prepared = cards & p.carried_prepared
    p.unprepared = cards & (p.starting_play | p.carried) & ~p.prepared
    stashed = p.stash if mission.stash_use == StashUse.DECK else 0
    p.unprepared &= ~stashed
    cards &= ~p.prepared & ~p.unprepared
    piles.stack(p.deck, cards & (p.starting_deck | stashed))
    piles.stack(p.area, cards & ~p.deck.members)
    p.first_deck, p.first_area = p.deck.size, p.area.size


@rule
def lay_out(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    """From the gathered table, all that comes before the player's picks."""
    mission = t.missions[s.mission]
    turned, ready = mission.turned & ~p.special, mission.prepared & ~p.special
    cards = p.enemy_pile | p.prepared | p.unprepared | p.deck.members | p.area.members
    for slot in range(t.slot_count):
        cards &= ~(1 << slot) if mission.left_out[p.faces[slot]] else -1
        p.explored |= 1 << slot if mission.starts_explored[p.faces[slot]] else 0
    p.prepared |= ready
    zombies = mission.enemies_in_deck + t.extra_enemies + (t.limits.players - 1 if mission.per_player else 0)
    setup.spread(s, mission, p, cards & ~set_aside(mission, p, turned), p.deck.members & ~ready | turned, zombies)
    if mission.rest_in_area:
        piles.stack(p.area, p.area.members | p.enemy_pile)
        p.enemy_pile, p.first_area = 0, p.area.size


@rule
def set_aside(mission: ColdMission, p: ColdSeat, turned: int) -> int:
    """The zombie cards that this mission does without: plain ones first."""
    cards = 0
    for level in range(LEVELS):
        for _ in range(mission.without_enemies[level]):
            left = p.sorts[OF_LEVEL + level] & ~turned & ~cards
            cards |= 1 << highest(left & ~p.special or left) if left else 0
    return cards


@rule
def begin(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    mission = t.missions[s.mission]
    if mission.single_pass:
        stack_in_halves(s.core.rng, p, mission.area_keeps)
    p.first_deck = p.deck.size


@rule
def stack_in_halves(rng: Generator, p: ColdSeat, area_keeps: int) -> None:
    """Area cards join the draw deck unseen. Zombies of level 1 go into its top half, and the rest into the lower."""
    unseen, area = max(p.area.size - area_keeps, 0), p.area.members
    piles.stack(p.deck, p.deck.members | p.enemy_pile)
    piles.stack(p.area, 0)
    p.area.members, p.area.doubtful, p.area.size = area, area, count(area) - unseen
    p.enemy_pile, p.deck.size = 0, p.deck.size + unseen
    zombies = p.deck.members & p.sorts[ENEMY]
    p.lower_half = (p.deck.size - count(zombies)) // 2 + count(zombies & ~p.sorts[OF_LEVEL])
    redeal_seat(rng, p)


@rule
def redeal_seat(rng: Generator, p: ColdSeat) -> None:
    deck, area = p.deck, p.area
    unseen = piles.some_of(rng, area.doubtful, deck.size - count(deck.members))
    piles.redeal(rng, area, area.members ^ unseen, 0, area.size)
    cards, lower = deck.members | unseen, min(p.lower_half, deck.size)
    deep = cards & p.sorts[ENEMY] & ~p.sorts[OF_LEVEL] if lower else 0
    deep |= piles.some_of(rng, cards & ~p.sorts[ENEMY], lower - count(deep))
    piles.redeal(rng, deck, deep, 0, lower)
    piles.redeal(rng, deck, cards ^ deep, lower, deck.size)


@rule
def look_through_area(p: ColdSeat) -> None:
    """Looking through the area deck shows which of its cards went into the draw deck."""
    found = piles.contents(p.area)
    p.deck.members |= p.area.members & ~found
    p.area.members, p.area.doubtful = found, 0


@rule
def resample(s: ColdState, t: ColdTables, seat: int) -> None:
    for each in range(t.limits.players):
        redeal_seat(s.core.rng, s.seats[each])
