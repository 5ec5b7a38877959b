"""Setting a game up, and dealing again what has not been seen."""

from moondeck.authoring import NOBODY, has, lowest, rule
from moondeck.games.deckbuilder.enemies import take_from_legion
from moondeck.games.deckbuilder.frames import require
from moondeck.games.deckbuilder.piles import any_of, insert, redeal, shuffle_into, stack
from moondeck.games.deckbuilder.state import Happening, Seat, State
from moondeck.games.deckbuilder.tables import ENEMY, LEVELS, OF_LEVEL, Mission, Tables, Task
from moondeck.games.deckbuilder.zones import arrive, sort_cards, tell, tell_numbers


@rule
def lay_out(s: State, t: Tables, p: Seat) -> None:
    """All of the set-up that comes before the player's picks."""
    s.mission = any_of(s.core.rng, s.missions_asked or t.missions_drawn)
    p.character = any_of(s.core.rng, s.characters_asked or t.characters_drawn)
    s.missions_asked = s.characters_asked = 0
    tell_numbers(s, Happening.STARTED, s.mission, p.character)
    mission, character = t.missions[s.mission], t.characters[p.character]
    p.wave = p.first_wave = max(mission.wave + t.wave_offset, 0)

    free = 0
    for slot in range(t.slot_count):
        p.faces[slot] = mission.faces[slot]
        free |= 1 << slot
    sort_cards(mission, p, t.slot_count)
    p.prepared, p.unprepared, p.explored = mission.prepared, character.in_play, mission.explored
    deck = character.deck & ~mission.prepared | mission.turned
    spread(s, mission, p, free & ~mission.without, deck, mission.enemies_in_deck + t.extra_heretics)
    take_of_level(p, 1, t.removed_heretics)


@rule
def spread(s: State, mission: Mission, p: Seat, cards: int, deck: int, enemies: int) -> None:
    """Put all these cards on the table. The prepared, unprepared and explored sets come holding what belongs there."""
    p.prepared &= cards
    free = cards & ~p.prepared & ~deck
    p.legion, p.unprepared = free & p.sorts[ENEMY], free & p.unprepared
    area = free & ~p.legion & ~p.unprepared
    p.explored &= area
    stack(p.area, area & ~p.explored | lurkers(mission, p))
    p.first_area = p.area.size
    shuffle_into(s.core.rng, p.deck, cards & deck | take_from_legion(p, enemies))
    require(s, Task.BEGIN, NOBODY, 1)
    require(s, Task.PICK_WEAPON, NOBODY, mission.pick_weapons)
    require(s, Task.PICK_EXPLORED, NOBODY, mission.pick_explored)


@rule
def take_of_level(p: Seat, level: int, wanted: int) -> int:
    """From the Dark Legion pile, as far as it has them."""
    taken = 0
    for _ in range(wanted):
        cards = p.legion & p.sorts[OF_LEVEL + level - 1]
        taken |= cards & -cards
        p.legion &= ~taken
    return taken


@rule
def lurkers(mission: Mission, p: Seat) -> int:
    cards = 0
    for level in range(1, LEVELS + 1):
        cards |= take_of_level(p, level, mission.enemies_in_area[level - 1])
    return cards


@rule
def pick(s: State, t: Tables, p: Seat, task: int, slot: int) -> None:
    stack(p.area, p.area.members ^ 1 << slot)
    if task == Task.PICK_WEAPON:
        arrive(s, t, p, slot)
    else:
        p.explored |= 1 << slot
        tell(s, p, Happening.EXPLORED, slot)


@rule
def shuffle_area(s: State, t: Tables, p: Seat) -> None:
    """And put in it the cards that have a fixed place."""
    mission, placed = t.missions[s.mission], 0
    for slot in range(t.slot_count):
        if mission.placed[slot] and p.faces[slot] == mission.faces[slot] and has(p.area.members, slot):
            placed |= 1 << slot
    shuffle_into(s.core.rng, p.area, p.area.members ^ placed)
    while placed:
        slot = highest_placed(mission, placed)
        insert(p.area, slot, mission.placed[slot] - 1)
        placed ^= 1 << slot


@rule
def highest_placed(mission: Mission, cards: int) -> int:
    """Putting this one in first leaves the places of the others right."""
    best = lowest(cards)
    while cards:
        if mission.placed[lowest(cards)] < mission.placed[best]:
            best = lowest(cards)
        cards &= cards - 1
    return best


@rule
def resample(s: State, t: Tables, seat: int) -> None:
    for pile in (s.seats[0].deck, s.seats[0].area):
        redeal(s.core.rng, pile, pile.members, 0, pile.size)
