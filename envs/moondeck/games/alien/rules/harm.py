"""Wounds, the three ways to die, and the Alien's revealing. All deaths pass through `die`."""

from moondeck.authoring import NOBODY, has, rule
from ..content.sizes import POWERS
from ..content.tables import Tables, Team
from . import cards, knowledge
from .events import Death, EventKind, announce, whisper
from .seats import full_health, humans
from .state import State


@rule
def die(s: State, t: Tables, seat: int, cause: Death) -> None:
    p = s.seats[seat]
    s.alive &= ~(1 << seat)
    s.quarantined &= ~(1 << seat)
    p.health = p.exposure = p.penalties_due = 0
    announce(s, EventKind.DIES, cause, seat, 0)
    knowledge.show_all_cards(s, t, seat)
    if has(s.revealed_alien, seat):
        show_powers(s, s.powers)
    cards.drop(s, t, seat, p.items)
    if knowledge.active_card(s, seat) == Team.GOOD or knowledge.active_card(s, seat) == Team.BAD:
        for other in range(t.limits.players):
            s.seats[other].penalties_due += has((p.harmed_by | p.harmed_before_by) & humans(s), other)


@rule
def blame(s: State, culprit: int, seat: int) -> None:
    if culprit != NOBODY and culprit != seat:
        s.seats[seat].harmed_by |= 1 << culprit


@rule
def lose_health(s: State, t: Tables, seat: int, amount: int) -> None:
    p = s.seats[seat]
    amount = min(amount, p.health)
    p.health -= amount
    p.tally.health_lost += amount
    announce(s, EventKind.WOUNDED, amount, seat, p.health)
    if p.health == 0:
        die(s, t, seat, Death.WOUNDS)


@rule
def heal(s: State, t: Tables, seat: int, amount: int) -> None:
    p = s.seats[seat]
    most = t.alien_health + s.round if has(s.revealed_alien, seat) else full_health(s, t, seat)
    amount = min(amount, most - p.health)
    if amount > 0:
        p.health += amount
        announce(s, EventKind.HEALED, amount, seat, p.health)


@rule
def show_powers(s: State, powers: int) -> None:
    for power in range(POWERS):
        if has(powers & ~s.shown_powers, power):
            s.shown_powers |= 1 << power
            announce(s, EventKind.SHOWS_POWER, power, 0, 0)


@rule
def reveal_alien(s: State, t: Tables, seat: int) -> None:
    """The Alien leaves its host, and all that the host had but its Plot cards."""
    p = s.seats[seat]
    s.revealed_alien = 1 << seat
    s.quarantined &= ~s.revealed_alien
    s.mad &= ~s.revealed_alien
    p.health = t.alien_health + s.round
    p.exposure = p.lost_turns = p.penalties_due = 0
    announce(s, EventKind.ALIEN_REVEALED, p.health, seat, 0)
    knowledge.show_all_cards(s, t, seat)
    cards.drop(s, t, seat, p.items)
    show_powers(s, s.powers & t.face_up_powers)
    for power in range(POWERS):
        if has(s.powers & ~s.shown_powers, power):
            whisper(s, s.revealed_alien, EventKind.SEES_POWER, power, 0, 0)
