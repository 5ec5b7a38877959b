"""Setting a game up, and dealing again what has not been seen."""

from moondeck.authoring import rule
from ...common.rules import flow, piles, zones
from ...common.rules.events import EventKind, tell_numbers
from ...common.rules.setup import spread, take_of_level
from ..content import LunaTables
from .state import LunaState


@rule
def setup(s: LunaState, t: LunaTables, dealing: LunaTables) -> None:
    """The cards are those of `t`, and the options those of `dealing`."""
    p = s.seats[0]
    s.mission = piles.by_weight(s.core.rng, dealing.missions_drawn, dealing.mission_weights)
    p.character = piles.by_weight(s.core.rng, dealing.characters_drawn, dealing.character_weights)
    tell_numbers(s, EventKind.STARTED, s.mission, p.character)
    mission, character = t.missions[s.mission], t.characters[p.character]
    p.wave = p.first_wave = max(mission.wave + dealing.wave_offset, 0)

    for slot in range(t.slot_count):
        p.faces[slot] = mission.faces[slot]
    zones.sort_cards(mission, p, t.slot_count)
    p.prepared, p.unprepared, p.explored = mission.prepared, character.in_play, mission.explored
    deck = character.deck & ~mission.prepared | mission.turned
    spread(s, mission, p, character.cards & ~mission.without, deck, mission.enemies_in_deck + dealing.extra_enemies)
    take_of_level(p, 1, dealing.removed_heretics)
    flow.proceed(s, t)


@rule
def resample(s: LunaState, t: LunaTables, seat: int) -> None:
    for pile in (s.seats[0].deck, s.seats[0].area):
        piles.redeal(s.core.rng, pile, pile.members, 0, pile.size)
