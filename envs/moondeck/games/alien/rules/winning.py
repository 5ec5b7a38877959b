"""Who wins, and what each seat has achieved so far."""

from moondeck.authoring import NOBODY, finish, has, lowest, rule
from ..content.tables import Exposure, MainLine, Tables, Team, is_aliens_side
from . import cards, exposure, harm, knowledge, revisions
from .events import Death, EventKind, announce
from .state import ALIEN_WINS, BAD_WIN, GOOD_WIN, NOBODY_WINS, State


@rule
def _specimen_is_known(s: State, t: Tables) -> bool:
    """Whether it is known as the Alien or infected: by a Team card, or by an Exposure card that a Bad Human saw."""
    if not s.specimen:
        return False
    specimen = lowest(s.specimen)
    known = is_aliens_side(knowledge.active_card(s, specimen))
    for seat in range(t.limits.players):
        if knowledge.active_card(s, seat) == Team.BAD:
            known |= knowledge.known_exposure(s, seat, specimen, Exposure.INFECTION) > 0
    return known


@rule
def final_side(s: State, seat: int) -> Team:
    """The side that a seat is on once its Exposure cards are turned up."""
    side, cards = knowledge.active_card(s, seat), int(s.seats[seat].exposure)
    while cards and side != Team.ALIEN:
        if s.exposure[lowest(cards)] == Exposure.INFECTION:
            return Team.INFECTED
        cards &= cards - 1
    return side


def forfeiting_side(s: State, t: Tables, seat: int) -> int:
    """The seats that lose if this one forfeits. It may not know of an Infected Exposure card, so both sides count."""
    losing = {knowledge.active_card(s, seat), final_side(s, seat)}
    if any(map(is_aliens_side, losing)):
        losing |= {Team.ALIEN, Team.INFECTED}
    return sum(1 << other for other in range(t.limits.players) if final_side(s, other) in losing)


@rule
def conclude(s: State, t: Tables) -> None:
    known_specimen = _specimen_is_known(s, t) or t.limits.revision < revisions.KNOWN_SPECIMEN
    announce(s, EventKind.RECKONING, 0, 0, 0)
    good = bad = alien = infected = 0
    for seat in range(t.limits.players):
        knowledge.show_all_cards(s, t, seat)
        exposure.disclose(s, seat)
        side = final_side(s, seat)
        if knowledge.known_exposure(s, seat, seat, Exposure.RADIATION):
            harm.die(s, t, seat, Death.RADIATION)
        good |= (side == Team.GOOD) << seat
        bad |= (side == Team.BAD) << seat
        alien |= (side == Team.ALIEN) << seat
        infected |= (side == Team.INFECTED) << seat

    free, aboard = s.crew & s.alive, (s.crew | s.specimen) & s.alive
    carrier = cards.holder(s, t, t.items[t.evidence].cards)
    if not aboard & ~alien or free & (alien | infected):
        finish(s.core, ALIEN_WINS, alien | infected & free)
    elif aboard & bad and aboard & (alien | infected) and known_specimen:
        finish(s.core, BAD_WIN, bad)
    elif aboard & good and carrier != NOBODY and has(aboard, carrier):
        finish(s.core, GOOD_WIN, good)
    else:
        finish(s.core, NOBODY_WINS, 0)


@rule
def progress(s: State, t: Tables, seat: int) -> int:
    """Points toward the goal of the seat's active Team card, from what that seat can see."""
    card = knowledge.active_card(s, seat)
    if card == Team.GOOD:
        return int(s.ready) + int(has(s.objectives_done, MainLine.COPYING))
    if card == Team.BAD:
        return int(s.ready)
    return int(card == Team.ALIEN and s.victim < t.limits.players)


@rule
def role(s: State, t: Tables, seat: int) -> int:
    return s.seats[seat].role
