"""Whether a mission's goal is met, and how near it is."""

from moondeck.authoring import count, handles, lowest, one_of, rule
from ..content.tables import IN_TERM, Measure, Mission, Tables
from .hooks import hooks
from .piles import depth_of
from .state import Seat, State

GOAL_POINTS = 1000
TURN_POINTS, PAID_TURNS = 25, 40
HEAVIEST_TERM = 10
_names_cards = one_of(Measure.PREPARED, Measure.RESCUED)


@hooks.optional
@handles(Measure)
def achieved(mission: Mission, p: Seat, k: int) -> int:
    """How much a seat has of what term k of the goal measures."""
    match mission.terms[k].measure:
        case Measure.SAVED:
            return p.saved
        case Measure.PREPARED:
            return count(p.prepared & p.sorts[IN_TERM + k]) + mission.terms[k].counts_character
        case Measure.RESCUED:
            return count(p.rescued & p.sorts[IN_TERM + k])
        case Measure.WAVE:
            return p.wave
        case Measure.EXPLORED:
            return 1 if p.area.size == 0 else 0
        case Measure.KILLED:
            return p.killed
        case Measure.MEDICAL_USES:
            return p.medical_uses
        case Measure.CURED:
            return p.cured
    return 0


@rule
def missing(mission: Mission, p: Seat, k: int) -> int:
    """How much of term k a seat lacks: negative where it has some to spare."""
    return mission.terms[k].amount - achieved(mission, p, k)


@rule
def goal_is_met(s: State, t: Tables, p: Seat) -> bool:
    mission, met = t.missions[s.mission], True
    for k in range(mission.term_count):
        met &= missing(mission, p, k) <= 0
    return met


@rule
def still_needs(mission: Mission, p: Seat, measure: int) -> int:
    """How much is missing, over the terms of this measure."""
    total = 0
    for k in range(mission.term_count):
        if mission.terms[k].measure == measure:
            total += max(missing(mission, p, k), 0)
    return total


@rule
def cards_in_terms(mission: Mission, p: Seat, measure: int, least_missing: int) -> int:
    """The cards that count for a term of this measure, of which at least so much is missing."""
    cards = 0
    for k in range(mission.term_count):
        if mission.terms[k].measure == measure and missing(mission, p, k) >= least_missing:
            cards |= p.sorts[IN_TERM + k]
    return cards


@hooks.optional
def wanted_cards(mission: Mission, p: Seat) -> int:
    """The cards that an unmet term of the goal wants."""
    cards = 0
    for k in range(mission.term_count):
        if _names_cards(mission.terms[k].measure) and missing(mission, p, k) > 0:
            cards |= p.sorts[IN_TERM + k]
    return cards


@hooks.optional
def share_done(mission: Mission, p: Seat, k: int) -> float:
    """How near a seat is to term k, from 0 to 1."""
    term, short = mission.terms[k], missing(mission, p, k)
    if short <= 0:
        return 1.0
    if term.measure == Measure.WAVE:
        return (p.wave - p.first_wave) / (term.amount - p.first_wave)
    if term.measure == Measure.EXPLORED:
        return max(1 - p.area.size / max(p.first_area, 1), 0.0)
    done = float(term.amount - short)
    if term.measure == Measure.PREPARED:
        done += on_the_way(p, p.sorts[IN_TERM + k] & ~p.prepared, short)
    elif term.measure == Measure.RESCUED:
        done += on_the_way(p, p.sorts[IN_TERM + k] & ~p.rescued, short)
    return done / term.amount


@rule
def on_the_way(p: Seat, cards: int, short: int) -> float:
    """Part credit for the `short` cards that have come furthest."""
    credit = 0.0
    owned = p.hand | p.discard | p.deck.members | p.ammo
    for zone, worth in ((p.prepared, 0.8), (p.unprepared, 0.6), (owned, 0.45), (p.explored, 0.35)):
        found = min(count(cards & zone), short)
        credit, short = credit + found * worth, short - found
    placed = cards & p.area.placed
    while placed and short:
        credit += 0.35 * max(1 - (depth_of(p.area, lowest(placed)) + 1) / 20, 0.0)
        placed, short = placed & placed - 1, short - 1
    return credit


@rule
def nearness(mission: Mission, p: Seat) -> float:
    """How near a seat is to the goal, from 0 to 1. A term weighs as much as it asks for, up to a limit."""
    done, weights = 0.0, 0
    for k in range(mission.term_count):
        weight = min(mission.terms[k].amount, HEAVIEST_TERM)
        done, weights = done + weight * share_done(mission, p, k), weights + weight
    return done / weights


@rule
def points(share: float, turns: int) -> int:
    """Turns survived pay too: points for the goal alone teach a rush that dies halfway through the long missions."""
    return int(GOAL_POINTS * share) + TURN_POINTS * min(turns, PAID_TURNS)
