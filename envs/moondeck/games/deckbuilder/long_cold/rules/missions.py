"""The special rules of missions: stashing, vehicles, raids, the cold and the snow."""

from moondeck.authoring import count, default_of, has, lowest, rule
from ...common.content.tables import ANY, VEHICLE
from ...common.rules import events, goals, piles, saving, zones
from ...common.rules.tasks import push, top
from ..content.entries import EQUIPMENT, FACILITY, LIVING, STASHABLE
from ..content.tables import ColdMeasure, ColdMission, ColdTables
from . import copies, zombies
from .state import ColdEventKind, ColdSeat, ColdState
from .task_kinds import ColdCardQuestion

RAID_FIGURES = 5
usual_savable, usual_save = default_of(saving.savable), default_of(saving.save)


@rule
def asks_for(mission: ColdMission, measure: int) -> bool:
    return has(mission.measures, measure)


@rule
def retrieve_price(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> int:
    return zones.card_at(t, p, slot).retrieve + t.missions[s.mission].retrieve_surcharge


@rule
def stashable(t: ColdTables, p: ColdSeat, cards: int) -> int:
    return copies.spare(p, zones.of_types(t, p, cards & ~zones.with_face(p, cards, t.cured_face), STASHABLE))


@rule
def savable(s: ColdState, t: ColdTables, p: ColdSeat) -> int:
    mission = t.missions[s.mission]
    if not asks_for(mission, ColdMeasure.STASHED):
        return usual_savable(s, t, p)
    return stashable(t, p, p.prepared) if goals.still_needs(mission, p, ColdMeasure.STASHED) else 0


@rule
def save(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> int:
    if not asks_for(t.missions[s.mission], ColdMeasure.STASHED):
        return usual_save(s, t, p, slot)
    copies.release(p, slot)
    p.stash |= 1 << slot
    events.tell_more(s, p, ColdEventKind.STASHED, slot, count(p.stash))
    zones.leave_play(s, p, slot)
    return 0


@rule
def may_travel(mission: ColdMission, p: ColdSeat) -> bool:
    return p.prepared & p.sorts[VEHICLE] != 0 and goals.still_needs(mission, p, ColdMeasure.TRAVELS) > 0


@rule
def travel(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    slot = lowest(p.prepared & p.sorts[VEHICLE])
    p.travels += 1
    events.tell_more(s, p, ColdEventKind.TRAVELLED, slot, p.travels)
    lose_to_area(s, t, p, slot)


@rule
def may_leave(mission: ColdMission, p: ColdSeat) -> bool:
    ready = asks_for(mission, ColdMeasure.LEFT) and p.prepared & p.sorts[VEHICLE] != 0
    return ready and not goals.still_needs(mission, p, ColdMeasure.STASHED)


@rule
def leave(s: ColdState, p: ColdSeat) -> None:
    zones.discard_prepared(s, p, lowest(p.prepared & p.sorts[VEHICLE]))
    events.tell_numbers(s, ColdEventKind.LEFT, 0, 0)
    depart(p)


@rule
def depart(p: ColdSeat) -> None:
    p.gone, p.chilled, p.discard, p.hand = True, False, p.discard | p.hand, 0
    zombies.disperse(p)


@rule
def raidable(mission: ColdMission, t: ColdTables, p: ColdSeat) -> int:
    return zones.of_types(t, p, p.prepared & ~p.raided, FACILITY) if asks_for(mission, ColdMeasure.RAIDED) else 0


@rule
def raid(s: ColdState, p: ColdSeat, slot: int) -> None:
    p.raided |= 1 << slot
    events.tell(s, p, ColdEventKind.RAIDED, slot)
    push(s, ColdCardQuestion.ROUSE, slot, ANY, RAID_FIGURES)


@rule
def rouse(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> None:
    """Answering has counted one figure already."""
    top(s).least = max(top(s).least + 1 - zones.card_at(t, p, slot).size, 0)
    p.enemy_pile ^= 1 << slot
    events.tell(s, p, ColdEventKind.ENTERED, slot)
    zombies.engage(t, p, slot)


@rule
def warming(t: ColdTables, p: ColdSeat) -> int:
    """The cards that may be given to the cold in place of a wound."""
    return zones.of_types(t, p, p.prepared, EQUIPMENT | LIVING)


@rule
def lose_prepared(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, for_good: bool) -> None:
    if p.faces[slot] == t.cured_face:
        events.tell(s, p, ColdEventKind.RELAPSED, slot)
        saving.relapse(s, t.missions[s.mission], p, slot)
    elif for_good:
        zones.destroy_prepared(s, p, slot)
    else:
        zones.discard_prepared(s, p, slot)


@rule
def lose_to_area(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> None:
    """Shuffle a card in play, or a scouted one, into the area deck."""
    if p.faces[slot] == t.cured_face:
        lose_prepared(s, t, p, slot, False)
        return
    events.tell(s, p, ColdEventKind.SHUFFLED_IN, slot)
    zones.leave_play(s, p, slot)
    p.explored &= ~(1 << slot)
    piles.shuffle_in(s.core.rng, p.area, 1 << slot)


@rule
def exposed_to_blizzard(p: ColdSeat) -> int:
    """The first choices. A prepared copy of an unprepared card is a second choice."""
    return p.unprepared | p.prepared & ~copies.copies_of(p, p.unprepared, p.prepared)


@rule
def blow_away(s: ColdState, p: ColdSeat) -> None:
    if p.explored:
        events.tell_numbers(s, ColdEventKind.BLOWN_AWAY, count(p.explored), 0)
    piles.shuffle_in(s.core.rng, p.area, p.explored)
    p.explored = 0
