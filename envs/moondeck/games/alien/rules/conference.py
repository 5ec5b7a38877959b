"""Conferences, and the secret infection that one may hide."""

from moondeck.authoring import NOBODY, count, lowest, rule
from ..content.tables import CONFIDANT, Condition, Tables, Team
from . import cards, station
from .events import EventKind, announce, whisper
from .questions import ask
from .seats import hidden_alien, others_with, perks
from .state import Question, State


@rule
def confidant(s: State, t: Tables, seat: int) -> int:
    """The one other character in its room, if the two may confer. Else NOBODY."""
    others = others_with(s, seat)
    if count(others) != 1 or others & s.revealed_alien or station.under(s, t, Condition.NOISE):
        return NOBODY
    other = lowest(others)
    return other if max(s.seats[seat].last_conference, s.seats[other].last_conference) < s.round else NOBODY


@rule
def may_infect(s: State, t: Tables, seat: int) -> bool:
    return s.round >= t.infects_from and s.seats[seat].role == Team.ALIEN and s.victim == NOBODY


@rule
def infect(s: State, alien: int) -> None:
    s.victim, s.infection_round = s.seats[alien].partners[s.round], s.round
    whisper(s, 1 << alien | 1 << s.victim, EventKind.INFECTS, 0, alien, s.victim)


@rule
def confer(s: State, t: Tables, seat: int, infecting: bool) -> None:
    """Hold a conference. Both draw, and the other is asked whatever its role, so that an infection does not show."""
    other = confidant(s, t, seat)
    s.seats[seat].conferences_begun += 1
    announce(s, EventKind.CONFERS, 0, seat, other)
    for each, partner in ((seat, other), (other, seat)):
        s.seats[each].partners[s.round], s.seats[each].last_conference = partner, s.round
        cards.draw_plots(s, t, each, 2 if perks(s, t, each) & CONFIDANT else 1)
    if infecting:
        infect(s, seat)
    if s.round >= t.infects_from and hidden_alien(s, t) != NOBODY:
        ask(s, Question.CONFERENCE, other)
