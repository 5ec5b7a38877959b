"""Setting a game up, and dealing again what has not been seen."""

from moondeck.authoring import rule
from ...common.content.options import ChosenScenario, listed, selection
from ...common.rules import flow, piles, zones
from ...common.rules.events import EventKind, tell_numbers
from ...common.rules.setup import spread, take_of_level
from ..content import LunaCatalog, LunaTables, as_set
from .state import LunaState


def note_choices(s: LunaState, catalog: LunaCatalog, start: ChosenScenario) -> None:
    """Leave what a user asked of this one game for `setup` to find."""
    if start.mission is not None:
        catalog.require_fit(listed(selection("mission", start.mission, catalog.missions), catalog.missions))
        s.missions_asked = as_set("mission", start.mission, catalog.missions)
    if start.character is not None:
        s.characters_asked = as_set("character", start.character, catalog.characters)


@rule
def setup(s: LunaState, t: LunaTables) -> None:
    p = s.seats[0]
    s.mission = piles.any_of(s.core.rng, s.missions_asked or t.missions_drawn)
    p.character = piles.any_of(s.core.rng, s.characters_asked or t.characters_drawn)
    s.missions_asked = s.characters_asked = 0
    tell_numbers(s, EventKind.STARTED, s.mission, p.character)
    mission, character = t.missions[s.mission], t.characters[p.character]
    p.wave = p.first_wave = max(mission.wave + t.wave_offset, 0)

    free = 0
    for slot in range(t.slot_count):
        p.faces[slot] = mission.faces[slot]
        free |= 1 << slot
    zones.sort_cards(mission, p, t.slot_count)
    p.prepared, p.unprepared, p.explored = mission.prepared, character.in_play, mission.explored
    deck = character.deck & ~mission.prepared | mission.turned
    spread(s, mission, p, free & ~mission.without, deck, mission.enemies_in_deck + t.extra_enemies)
    take_of_level(p, 1, t.removed_heretics)
    flow.proceed(s, t)


@rule
def resample(s: LunaState, t: LunaTables, seat: int) -> None:
    for pile in (s.seats[0].deck, s.seats[0].area):
        piles.redeal(s.core.rng, pile, pile.members, 0, pile.size)
