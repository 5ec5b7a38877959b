"""The measures that the expansion's goals add, and the shaped reward of a campaign."""

from moondeck.authoring import count, default_of, handles, has, rule
from ...common.content.tables import IN_TERM
from ...common.rules import goals
from ...common.rules.goals import PAID_TURNS, cards_in_terms, goal_is_met, missing, nearness, on_the_way, points
from ..content.tables import ColdMeasure, ColdMission, ColdTables
from .state import ColdSeat, ColdState

MISSION_POINTS = 1000  # for a mission won, on top of all that it could pay on the way
HEAD_START = 0.7  # the share of a stash, a journey or a raid that having the card for it counts for, at most
usual_achieved, usual_share_done = default_of(goals.achieved), default_of(goals.share_done)
usual_wanted_cards = default_of(goals.wanted_cards)
# The measures that take a particular card, as a set like `ColdMission.measures`.
NEEDING_A_CARD = 1 << ColdMeasure.STASHED | 1 << ColdMeasure.LEFT | 1 << ColdMeasure.TRAVELS | 1 << ColdMeasure.RAIDED


@rule
@handles(ColdMeasure)
def achieved(mission: ColdMission, p: ColdSeat, k: int) -> int:
    match mission.terms[k].measure:
        case ColdMeasure.DRAWN:
            return 1 if p.deck.size == 0 else 0
        case ColdMeasure.PROGRESS:
            return p.progress
        case ColdMeasure.STASHED:
            return count(p.stash)
        case ColdMeasure.LEFT:
            return 1 if p.gone and not p.dead else 0
        case ColdMeasure.TRAVELS:
            return p.travels
        case ColdMeasure.RAIDED:
            return count(p.raided)
    return usual_achieved(mission, p, k)


@rule
def wanted_cards(mission: ColdMission, p: ColdSeat) -> int:
    cards = usual_wanted_cards(mission, p)
    if mission.measures & NEEDING_A_CARD:
        cards |= cards_in_terms(mission, p, ColdMeasure.STASHED, 1) & ~p.starting_deck
        cards |= cards_in_terms(mission, p, ColdMeasure.TRAVELS, 1) | cards_in_terms(mission, p, ColdMeasure.LEFT, 1)
        cards |= cards_in_terms(mission, p, ColdMeasure.RAIDED, 1) & ~p.raided
    return cards


@rule
def share_done(mission: ColdMission, p: ColdSeat, k: int) -> float:
    term, short = mission.terms[k], missing(mission, p, k)
    if term.measure == ColdMeasure.DRAWN:
        return max(1 - p.deck.size / max(p.first_deck, 1), 0.0)
    if not has(NEEDING_A_CARD, term.measure) or short <= 0:
        return usual_share_done(mission, p, k)
    cards = p.sorts[IN_TERM + k] & ~p.raided
    if term.measure == ColdMeasure.STASHED:
        cards &= ~p.starting_deck
    return (term.amount - short + HEAD_START * on_the_way(p, cards, short)) / term.amount


@rule
def all_goals_are_met(s: ColdState, t: ColdTables) -> bool:
    met = True
    for seat in range(t.limits.players):
        met &= goal_is_met(s, t, s.seats[seat])
    return met


@rule
def progress(s: ColdState, t: ColdTables, seat: int) -> int:
    """The same for every seat: the missions won, and how the table stands in this one."""
    banked = s.stage * (points(1.0, PAID_TURNS) + MISSION_POINTS)
    if s.between or s.core.winners:
        return banked
    share = 0.0
    for each in range(t.limits.players):
        share += nearness(t.missions[s.mission], s.seats[each])
    return banked + points(share / t.limits.players, s.turn)
