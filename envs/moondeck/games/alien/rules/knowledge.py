"""Team cards, and who has seen what of them and of the other secrets.

Who looked at whose Team card, and when, is public. What they saw follows from that and the secrets.
Only a conference can change a card in secret, so "when" is the round of the owner's latest conference.
"""

from moondeck.authoring import NOBODY, has, highest, lowest, rule
from ..content.sizes import ROUNDS
from ..content.tables import Tables, Team
from .events import EventKind, announce, whisper
from .state import Question, State

ALWAYS = (1 << ROUNDS + 1) - 1


@rule
def active_card(s: State, seat: int) -> Team:
    if s.victim == seat or has(s.openly_infected, seat):
        return Team.INFECTED
    return s.seats[seat].role


@rule
def _record_look(s: State, viewer: int, owner: int) -> None:
    s.seats[viewer].dealings[owner].looks |= 1 << s.seats[owner].last_conference


@rule
def test(s: State, tester: int, owner: int) -> None:
    s.seats[tester].dealings[owner].tests += 1
    if not has(s.openly_infected, owner):  # that card hides what lies under it
        _record_look(s, tester, owner)
    announce(s, EventKind.TESTS, 0, tester, owner)
    whisper(s, 1 << tester, EventKind.SEES_CARD, active_card(s, owner), tester, owner)


@rule
def show_card(s: State, t: Tables, owner: int) -> None:
    s.seats[owner].shown_card = active_card(s, owner)
    if not has(s.openly_infected, owner):
        for viewer in range(t.limits.players):
            _record_look(s, viewer, owner)
    announce(s, EventKind.SHOWS_CARD, active_card(s, owner), owner, 0)


@rule
def show_all_cards(s: State, t: Tables, owner: int) -> None:
    if has(s.all_cards_shown, owner):
        return
    s.all_cards_shown |= 1 << owner
    s.seats[owner].shown_card = active_card(s, owner)
    for viewer in range(t.limits.players):
        _record_look(s, viewer, owner)
    infections = int(s.victim == owner) + int(has(s.openly_infected, owner))
    announce(s, EventKind.SHOWS_ALL, s.seats[owner].role, owner, infections)


@rule
def _infected_times(owner: int, victim: int, infection_round: int) -> int:
    """The times, as bits like `Dealings.looks`, at which the owner's Team card was the secret Infected one."""
    return ALWAYS >> infection_round << infection_round if owner == victim else 0


@rule
def _watched_times(s: State, viewer: int, owner: int) -> int:
    """The times, as bits like `Dealings.looks`, at which the viewer would have known of a secret infection."""
    always = (viewer == owner) | (s.seats[viewer].role == Team.ALIEN)
    return s.seats[viewer].dealings[owner].looks | ALWAYS * always


@rule
def known_role(s: State, viewer: int, owner: int) -> Team:
    """The role as dealt, if the viewer has been shown it, else UNKNOWN."""
    role = s.seats[owner].role
    seen = s.seats[viewer].dealings[owner].looks & ~_infected_times(owner, s.victim, s.infection_round)
    partners = (role == Team.BAD) & (s.seats[viewer].role == Team.BAD)
    infector = (role == Team.ALIEN) & (s.victim == viewer)
    if (viewer == owner) | (seen != 0) | partners | infector | has(s.all_cards_shown, owner):
        return role
    return Team.UNKNOWN


@rule
def known_card(s: State, viewer: int, owner: int) -> Team:
    """The owner's active Team card when the viewer last knew it, or UNKNOWN."""
    seen_infected = _watched_times(s, viewer, owner) & _infected_times(owner, s.victim, s.infection_round)
    role = known_role(s, viewer, owner)
    return Team.INFECTED if (seen_infected != 0) | has(s.openly_infected, owner) else role


@rule
def conferred_since_seen(s: State, viewer: int, owner: int) -> bool:
    """Whether the owner has conferred since the viewer last saw its card, or since the start."""
    return s.seats[owner].last_conference > max(highest(s.seats[viewer].dealings[owner].looks), 0)


@rule
def _would_notice(s: State, viewer: int, owner: int, victim: int, infection_round: int) -> bool:
    supposed = _infected_times(owner, victim, infection_round)
    true = _infected_times(owner, s.victim, s.infection_round)
    return owner != NOBODY and (supposed ^ true) & _watched_times(s, viewer, owner) != 0


@rule
def infection_fits(s: State, viewer: int, victim: int, infection_round: int) -> bool:
    """Whether all that the viewer has seen agrees with this secret infection, or with none for NOBODY."""
    differs = _would_notice(s, viewer, victim, victim, infection_round)
    return not differs and not _would_notice(s, viewer, s.victim, victim, infection_round)


@rule
def possible_infections(s: State, t: Tables, viewer: int, alien: int) -> int:
    """If that seat is the Alien: the rounds in which it may have infected its partner, and bit 0 for never."""
    rounds = int(infection_fits(s, viewer, NOBODY, 0))
    # A revealed Alien cannot confer, so all of its conferences came while it was hidden.
    undecided = s.question == Question.CONFERENCE and s.core.player == alien
    for r in range(t.infects_from, s.round + 1 - undecided):
        partner = s.seats[alien].partners[r]
        if partner != NOBODY and infection_fits(s, viewer, partner, r):
            rounds |= 1 << r
    return rounds


@rule
def known_exposure(s: State, viewer: int, owner: int, kind: int) -> int:
    """How many of the owner's Exposure cards the viewer has seen to be of this kind."""
    cards, found = int(s.seats[owner].exposure), 0
    while cards:
        card = lowest(cards)
        found += has(s.exposure_seen[card], viewer) and s.exposure[card] == kind
        cards &= cards - 1
    return found


@rule
def known_items(s: State, viewer: int, owner: int) -> int:
    return s.seats[owner].items if viewer == owner else s.seats[owner].items & s.known_items


@rule
def known_powers(s: State, viewer: int) -> int:
    return s.powers if has(s.revealed_alien, viewer) else s.shown_powers
