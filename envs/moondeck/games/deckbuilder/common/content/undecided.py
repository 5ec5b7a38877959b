"""Refusing a mission that would be won or lost before any move."""

from collections import Counter
from collections.abc import Iterable

from .catalog import Catalog, Condition, conditions, names_persons
from .entries import MissionEntry
from .tables import Measure


def require_undecided(catalog: Catalog, missions: Iterable[str], characters: Iterable[str], wave_offset: int) -> None:
    for name in missions:
        mission = catalog.missions[name]
        wave, cause = max(mission.wave + wave_offset, 0), f" with wave_offset={wave_offset}" * bool(wave_offset)
        if wave > mission.last_wave:
            raise ValueError(
                f"mission {name!r}{cause} is lost at set-up: it starts on wave {wave}, past its last wave, "
                f"{mission.last_wave}. Lower wave_offset, or choose other missions"
            )
        terms = conditions(catalog, mission.goal)
        if any(all(_is_met(catalog, mission, each, term, wave) for term in terms) for each in characters):
            by_wave = f": it starts on wave {wave}, and its goal is wave {mission.goal.wave}" * bool(mission.goal.wave)
            raise ValueError(
                f"mission {name!r}{cause} is won at set-up{by_wave}. "
                f"{'Lower wave_offset' if wave_offset > 0 else 'Change its goal'}, or choose other missions"
            )


def _is_met(catalog: Catalog, mission: MissionEntry, character: str, term: Condition, wave: int) -> bool:
    if term.measure == Measure.WAVE:
        return wave >= term.amount
    if term.measure == Measure.PREPARED:
        prepared = set(catalog.selected(mission.prepared)) & set(term.cards)
        return catalog.slots_of(prepared).bit_count() + names_persons(term.of) >= term.amount
    entry = catalog.characters[character]
    if term.measure == Measure.EXPLORED:
        elsewhere = catalog.selected([*mission.without, *mission.explored, *mission.prepared, *mission.turned])
        area = Counter(name for name in catalog.kit(character) if name in catalog.cards and name not in elsewhere)
        area -= Counter(map(catalog.card, [entry.in_play, *entry.deck]))
        return not mission.enemies_in_area and area.total() <= mission.pick_explored
    return False
