"""Wounds, the three ways to die, and the Alien's revealing. All deaths pass through `die`."""

from moondeck.authoring import NOBODY, has, rule
from moondeck.games.alien.cards import drop
from moondeck.games.alien.happenings import Death, Happening
from moondeck.games.alien.knowledge import active_card, show_all_cards
from moondeck.games.alien.sizes import POWERS
from moondeck.games.alien.state import State
from moondeck.games.alien.table import announce, full_health, humans, whisper
from moondeck.games.alien.tables import BAD, GOOD, Tables


@rule
def die(s: State, t: Tables, seat: int, cause: Death) -> None:
    p = s.seats[seat]
    s.alive &= ~(1 << seat)
    s.held &= ~(1 << seat)
    p.health = p.exposure = p.penalties_due = 0
    announce(s, Happening.DIES, cause, seat, 0)
    show_all_cards(s, t, seat)
    if has(s.monster, seat):
        show_powers(s, s.powers)
    drop(s, t, seat, p.items)
    if active_card(s, seat) == GOOD or active_card(s, seat) == BAD:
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
    announce(s, Happening.WOUNDED, amount, seat, p.health)
    if p.health == 0:
        die(s, t, seat, Death.WOUNDS)


@rule
def heal(s: State, t: Tables, seat: int, amount: int) -> None:
    p = s.seats[seat]
    most = t.alien_health + s.round if has(s.monster, seat) else full_health(s, t, seat)
    amount = min(amount, most - p.health)
    if amount > 0:
        p.health += amount
        announce(s, Happening.HEALED, amount, seat, p.health)


@rule
def show_powers(s: State, powers: int) -> None:
    for power in range(POWERS):
        if has(powers & ~s.shown_powers, power):
            s.shown_powers |= 1 << power
            announce(s, Happening.SHOWS_POWER, power, 0, 0)


@rule
def unveil(s: State, t: Tables, seat: int) -> None:
    """The Alien leaves its host, and all that the host had but its Plot cards."""
    p = s.seats[seat]
    s.monster = 1 << seat
    s.held &= ~s.monster
    s.mad &= ~s.monster
    p.health = t.alien_health + s.round
    p.exposure = p.lost_turns = p.penalties_due = 0
    announce(s, Happening.UNVEILED, p.health, seat, 0)
    show_all_cards(s, t, seat)
    drop(s, t, seat, p.items)
    show_powers(s, s.powers & t.face_up_powers)
    for power in range(POWERS):
        if has(s.powers & ~s.shown_powers, power):
            whisper(s, s.monster, Happening.SEES_POWER, power, 0, 0)
