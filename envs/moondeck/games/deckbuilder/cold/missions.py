"""The special rules of missions: stashing, vehicles, raids, the cold and the snow."""

from moondeck.authoring import count, default_of, has, lowest, rule
from moondeck.games.deckbuilder import asking, resources
from moondeck.games.deckbuilder.cold.copies import copies_of
from moondeck.games.deckbuilder.cold.kinds import EQUIPMENT, FACILITY, LIVING, STASHABLE
from moondeck.games.deckbuilder.cold.starting import release, spare
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState, News
from moondeck.games.deckbuilder.cold.tables import ColdMission, ColdTables
from moondeck.games.deckbuilder.cold.zombies import disperse
from moondeck.games.deckbuilder.enemies import engage
from moondeck.games.deckbuilder.frames import push, top
from moondeck.games.deckbuilder.goals import still_needs
from moondeck.games.deckbuilder.piles import shuffle_in
from moondeck.games.deckbuilder.resources import relapse
from moondeck.games.deckbuilder.tables import ANY, VEHICLE, Measure, Task
from moondeck.games.deckbuilder.zones import (
    card_at,
    destroy_prepared,
    discard_prepared,
    leave_play,
    of_types,
    tell,
    tell_more,
    tell_numbers,
    with_face,
)

RAID_FIGURES = 5
usual_savable, usual_save = default_of(asking.savable), default_of(resources.save)


@rule
def asks_for(mission: ColdMission, measure: int) -> bool:
    return has(mission.measures, measure)


@rule
def retrieve_price(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> int:
    return card_at(t, p, slot).retrieve + t.missions[s.mission].retrieve_surcharge


@rule
def stashable(t: ColdTables, p: ColdSeat, cards: int) -> int:
    return spare(p, of_types(t, p, cards & ~with_face(p, cards, t.cured_face), STASHABLE))


@rule
def savable(s: ColdState, t: ColdTables, p: ColdSeat) -> int:
    mission = t.missions[s.mission]
    if not asks_for(mission, Measure.STASHED):
        return usual_savable(s, t, p)
    return stashable(t, p, p.prepared) if still_needs(mission, p, Measure.STASHED) else 0


@rule
def save(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> int:
    if not asks_for(t.missions[s.mission], Measure.STASHED):
        return usual_save(s, t, p, slot)
    release(p, slot)
    p.stash |= 1 << slot
    tell_more(s, p, News.STASHED, slot, count(p.stash))
    leave_play(s, p, slot)
    return 0


@rule
def may_travel(mission: ColdMission, p: ColdSeat) -> bool:
    return p.prepared & p.sorts[VEHICLE] != 0 and still_needs(mission, p, Measure.TRAVELS) > 0


@rule
def travel(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    slot = lowest(p.prepared & p.sorts[VEHICLE])
    p.travels += 1
    tell_more(s, p, News.TRAVELLED, slot, p.travels)
    lose_to_area(s, t, p, slot)


@rule
def may_leave(mission: ColdMission, p: ColdSeat) -> bool:
    ready = asks_for(mission, Measure.LEFT) and p.prepared & p.sorts[VEHICLE] != 0
    return ready and not still_needs(mission, p, Measure.STASHED)


@rule
def leave(s: ColdState, p: ColdSeat) -> None:
    discard_prepared(s, p, lowest(p.prepared & p.sorts[VEHICLE]))
    tell_numbers(s, News.LEFT, 0, 0)
    depart(p)


@rule
def depart(p: ColdSeat) -> None:
    p.gone, p.chilled, p.discard, p.hand = True, False, p.discard | p.hand, 0
    disperse(p)


@rule
def raidable(mission: ColdMission, t: ColdTables, p: ColdSeat) -> int:
    return of_types(t, p, p.prepared & ~p.raided, FACILITY) if asks_for(mission, Measure.RAIDED) else 0


@rule
def raid(s: ColdState, p: ColdSeat, slot: int) -> None:
    p.raided |= 1 << slot
    tell(s, p, News.RAIDED, slot)
    push(s, Task.ROUSE, slot, ANY, RAID_FIGURES)


@rule
def rouse(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> None:
    """Answering has counted one figure already."""
    top(s).least = max(top(s).least + 1 - card_at(t, p, slot).size, 0)
    p.legion ^= 1 << slot
    tell(s, p, News.ENTERED, slot)
    engage(t, p, slot)


@rule
def warming(t: ColdTables, p: ColdSeat) -> int:
    """The cards that may be given to the cold in place of a wound."""
    return of_types(t, p, p.prepared, EQUIPMENT | LIVING)


@rule
def lose_prepared(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, for_good: bool) -> None:
    if p.faces[slot] == t.cured_face:
        tell(s, p, News.RELAPSED, slot)
        relapse(s, t.missions[s.mission], p, slot)
    elif for_good:
        destroy_prepared(s, p, slot)
    else:
        discard_prepared(s, p, slot)


@rule
def lose_to_area(s: ColdState, t: ColdTables, p: ColdSeat, slot: int) -> None:
    """A card in play, or a scouted one."""
    if p.faces[slot] == t.cured_face:
        lose_prepared(s, t, p, slot, False)
        return
    tell(s, p, News.SHUFFLED_IN, slot)
    leave_play(s, p, slot)
    p.explored &= ~(1 << slot)
    shuffle_in(s.core.rng, p.area, 1 << slot)


@rule
def exposed_to_blizzard(p: ColdSeat) -> int:
    """The first choices. A prepared copy of an unprepared card is a second choice."""
    return p.unprepared | p.prepared & ~copies_of(p, p.unprepared, p.prepared)


@rule
def blow_away(s: ColdState, p: ColdSeat) -> None:
    if p.explored:
        tell_numbers(s, News.BLOWN_AWAY, count(p.explored), 0)
    shuffle_in(s.core.rng, p.area, p.explored)
    p.explored = 0
