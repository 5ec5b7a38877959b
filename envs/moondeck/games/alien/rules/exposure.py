"""Exposure cards. A character keeps them in a row, oldest first, and nobody sees one unless an effect says so."""

from moondeck.authoring import EVERYONE, count, has, lowest, rule
from ..content.sizes import EXPOSURE_CARDS
from ..content.tables import Exposure, Tables, Team
from . import harm
from .events import Death, EventKind, announce, whisper
from .state import State


@rule
def exposure_at(s: State, owner: int, position: int) -> int:
    cards = int(s.seats[owner].exposure)
    for _ in range(position):
        cards &= cards - 1
    return lowest(cards)


@rule
def expose(s: State, t: Tables, seat: int, infecting: bool) -> None:
    """Draw one card. A small alien's infecting attack draws it face up."""
    p, card = s.seats[seat], int(s.exposure_drawn)
    if card == EXPOSURE_CARDS:
        return
    s.exposure_drawn += 1
    p.exposure |= 1 << card
    p.tally.exposure += 1
    announce(s, EventKind.EXPOSED, count(p.exposure), seat, 0)
    if infecting:
        s.exposure_seen[card] = EVERYONE
        announce(s, EventKind.SHOWS_EXPOSURE, s.exposure[card], count(p.exposure), seat)
        if s.exposure[card] == Exposure.INFECTION and not has(s.openly_infected, seat):
            s.openly_infected |= 1 << seat
            p.shown_card = Team.INFECTED
            announce(s, EventKind.OPENLY_INFECTED, 0, seat, 0)
    if count(p.exposure) > t.characters[p.character].threshold:
        if p.role == Team.ALIEN:
            harm.reveal_alien(s, t, seat)
        else:
            harm.die(s, t, seat, Death.EXPOSURE)


@rule
def scan(s: State, viewer: int, owner: int) -> None:
    s.seats[viewer].dealings[owner].scans += 1
    announce(s, EventKind.SCANS, 0, viewer, owner)
    for position in range(count(s.seats[owner].exposure)):
        card = exposure_at(s, owner, position)
        s.exposure_seen[card] |= 1 << viewer
        whisper(s, 1 << viewer, EventKind.SEES_EXPOSURE, s.exposure[card], position + 1, owner)


@rule
def disclose(s: State, owner: int) -> None:
    for position in range(count(s.seats[owner].exposure)):
        card = exposure_at(s, owner, position)
        if s.exposure_seen[card] != EVERYONE:
            s.exposure_seen[card] = EVERYONE
            announce(s, EventKind.SHOWS_EXPOSURE, s.exposure[card], position + 1, owner)


@rule
def purge(s: State, owner: int, position: int) -> None:
    s.seats[owner].exposure ^= 1 << exposure_at(s, owner, position)
    announce(s, EventKind.PURGED, 0, position + 1, owner)
