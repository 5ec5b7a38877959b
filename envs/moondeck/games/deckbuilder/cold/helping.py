"""Effects that may be aimed at any one player, and counts that may be given away."""

from moondeck.authoring import NOBODY, has, rule
from moondeck.games.deckbuilder.cold.revisions import DECLINED_REACTION
from moondeck.games.deckbuilder.cold.seating import present
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState, News
from moondeck.games.deckbuilder.cold.tables import ColdMission, ColdTables
from moondeck.games.deckbuilder.cold.zombies import binds, discarded_targets, reaching
from moondeck.games.deckbuilder.enemies import attackers, targets
from moondeck.games.deckbuilder.frames import require, top
from moondeck.games.deckbuilder.goals import missing
from moondeck.games.deckbuilder.tables import ASKS_CARD, ASKS_NOTHING, Ability, Measure, Needs, Task
from moondeck.games.deckbuilder.zones import tell_numbers


@rule
def in_discard(effect: int) -> bool:
    return effect == Task.KILL_DISCARDED or effect == Task.REMOVE_DISCARDED


@rule
def helps(effect: int) -> bool:
    """Players may fight each other's zombies, and heal each other."""
    return effect < ASKS_CARD or in_discard(effect) or effect == Task.KILL_ALL or effect == Task.HEAL


@rule
def open_on(t: ColdTables, actor: int, owner: ColdSeat, effect: int) -> int:
    """What an effect that helps could be applied to: places, slots or wounds."""
    bound = binds(t, actor, owner)
    if effect < ASKS_CARD:
        return targets(owner, reaching(effect, bound))
    if effect == Task.HEAL:
        return owner.wounds
    if effect == Task.KILL_ALL:
        discarded = discarded_targets(t, owner, reaching(Task.KILL_DISCARDED, bound))
        return targets(owner, reaching(Task.KILL_ENEMY, bound)) | discarded
    return discarded_targets(t, owner, reaching(effect, bound))


@rule
def reach(s: ColdState, t: ColdTables, actor: int, ability: Ability) -> int:
    """The seats for which it would do something. Delayed zombies do not stop healing."""
    seats = 0
    for seat in range(t.limits.players):
        owner = s.seats[seat]
        barred = owner.gone or (ability.needs == Needs.NO_ENEMIES and attackers(owner) != 0)
        if not barred and open_on(t, actor, owner, ability.effect):
            seats |= 1 << seat
    return seats


@rule
def ask_whom(s: ColdState, seats: int) -> None:
    card = top(s).card
    require(s, Task.WHOM, card, 1)
    top(s).cards = seats


@rule
def direct(s: ColdState, t: ColdTables, ability: Ability) -> None:
    """A reaction whose effect asks nothing is declined here, by naming no player."""
    aimed = t.limits.players > 1 and helps(ability.effect)
    optional = top(s).reacting and ability.effect >= ASKS_NOTHING and t.limits.revision >= DECLINED_REACTION
    if aimed or optional:
        ask_whom(s, reach(s, t, s.core.player, ability) if aimed else 1 << s.core.player)
        top(s).least = 0 if optional else 1


@rule
def only_asks_consent(s: ColdState) -> bool:
    """The open question is whether to take a reaction that no other player could be given."""
    if s.depth < 2 or top(s).task != Task.WHOM:
        return False
    return s.frames[s.depth - 2].reacting and not helps(s.frames[s.depth - 2].task)


@rule
def aim_at(s: ColdState, p: ColdSeat, seat: int) -> None:
    effect = s.frames[s.depth - 2]
    effect.on = seat
    if seat != p.number and effect.task != Task.GIVE:
        tell_numbers(s, News.HELPED, seat, 0)


@rule
def gift(mission: ColdMission, p: ColdSeat, taker: ColdSeat, k: int) -> int:
    """What the one has to spare of term k, and the other lacks."""
    measure = mission.terms[k].measure
    if measure != Measure.PROGRESS and measure != Measure.KILLED and measure != Measure.MEDICAL_USES:
        return 0
    return max(min(-missing(mission, p, k), missing(mission, taker, k)), 0)


@rule
def takers(s: ColdState, t: ColdTables, p: ColdSeat) -> int:
    seats, mission, others = 0, t.missions[s.mission], present(s, t) & ~(1 << p.number)
    for seat in range(t.limits.players):
        for k in range(mission.term_count if has(others, seat) else 0):
            seats |= 1 << seat if gift(mission, p, s.seats[seat], k) else 0
    return seats


@rule
def start_giving(s: ColdState, t: ColdTables, p: ColdSeat) -> None:
    require(s, Task.GIVE, NOBODY, 1)
    ask_whom(s, takers(s, t, p))


@rule
def give(s: ColdState, mission: ColdMission, p: ColdSeat, taker: ColdSeat) -> None:
    for k in range(mission.term_count):
        amount, measure = gift(mission, p, taker, k), mission.terms[k].measure
        if not amount:
            continue
        if measure == Measure.PROGRESS:
            p.progress, taker.progress = p.progress - amount, taker.progress + amount
        elif measure == Measure.KILLED:
            p.killed, taker.killed = p.killed - amount, taker.killed + amount
        else:
            p.medical_uses, taker.medical_uses = p.medical_uses - amount, taker.medical_uses + amount
        tell_numbers(s, News.GAVE, amount, taker.number + len(s.seats) * measure)
