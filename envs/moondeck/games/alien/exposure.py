"""Exposure cards. A character keeps them in a row, oldest first, and nobody sees one unless an effect says so."""

from moondeck.authoring import EVERYONE, count, has, lowest, rule
from moondeck.games.alien.happenings import Death, Happening
from moondeck.games.alien.harm import die, unveil
from moondeck.games.alien.sizes import EXPOSURE_CARDS
from moondeck.games.alien.state import State
from moondeck.games.alien.table import announce, whisper
from moondeck.games.alien.tables import ALIEN, INFECTED, INFECTION, Tables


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
    announce(s, Happening.EXPOSED, count(p.exposure), seat, 0)
    if infecting:
        s.exposure_seen[card] = EVERYONE
        announce(s, Happening.SHOWS_EXPOSURE, s.exposure[card], count(p.exposure), seat)
        if s.exposure[card] == INFECTION and not has(s.openly_infected, seat):
            s.openly_infected |= 1 << seat
            p.shown_card = INFECTED
            announce(s, Happening.OPENLY_INFECTED, 0, seat, 0)
    if count(p.exposure) > t.characters[p.character].threshold:
        if p.role == ALIEN:
            unveil(s, t, seat)
        else:
            die(s, t, seat, Death.EXPOSURE)


@rule
def scan(s: State, viewer: int, owner: int) -> None:
    s.seats[viewer].dealings[owner].scans += 1
    announce(s, Happening.SCANS, 0, viewer, owner)
    for position in range(count(s.seats[owner].exposure)):
        card = exposure_at(s, owner, position)
        s.exposure_seen[card] |= 1 << viewer
        whisper(s, 1 << viewer, Happening.SEES_EXPOSURE, s.exposure[card], position + 1, owner)


@rule
def disclose(s: State, owner: int) -> None:
    for position in range(count(s.seats[owner].exposure)):
        card = exposure_at(s, owner, position)
        if s.exposure_seen[card] != EVERYONE:
            s.exposure_seen[card] = EVERYONE
            announce(s, Happening.SHOWS_EXPOSURE, s.exposure[card], position + 1, owner)


@rule
def purge(s: State, owner: int, position: int) -> None:
    s.seats[owner].exposure ^= 1 << exposure_at(s, owner, position)
    announce(s, Happening.PURGED, 0, position + 1, owner)
