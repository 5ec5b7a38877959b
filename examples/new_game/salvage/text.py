"""The game in words."""

from moondeck.authoring import Event, Guide, handles
from .content import DIVES, GOAL, KINDS, LEAK, Tables
from .rules import EventKind, State, sealed

RULES = (
    "A wreck has twelve sealed crates: three each with 1, 2 and 3 parts, and three that leak. On each of three dives "
    "you open crates, one at a time, until you pass to bring their parts home. A leak ends the dive and loses its "
    "parts. Opened crates stay open. You win with 8 parts at home."
)
ENDINGS = {"repaired": "The ship is repaired.", "stranded": "You are stranded."}
GUIDE = Guide(
    summary="Push your luck: open crates in a wreck for parts, and surface before one leaks.",
    pass_name=lambda s, t: "Surface",
    stands_out=lambda t, event: event.kind == EventKind.OPENED and event.subject == LEAK,
)


def explain_ending(s: State, t: Tables) -> str:
    return f"You brought {s.home} parts home, and the ship needs {GOAL}."


def action_name(s: State, t: Tables, action: int) -> str:
    return ("pass", "open")[action]


def text(s: State, t: Tables, seat: int) -> str:
    left = ", ".join(f"{sealed(s, kind)} with {kind or 'a leak'}" for kind in range(KINDS))
    return f"Dives over: {s.dives} of {DIVES}. Parts carried: {s.carried}, at home: {s.home}. Sealed crates: {left}."


@handles(EventKind)
def sentence(t: Tables, event: Event) -> str:
    match EventKind(event.kind):
        case EventKind.SURFACED:
            return f"You bring {event.subject} home."
        case EventKind.OPENED:
            return "The crate leaks." if event.subject == LEAK else f"The crate holds {event.subject}."


def _parts(t: Tables, event: Event) -> int:
    return event.subject


EVENT_ARGUMENTS = {EventKind.OPENED: {"parts": _parts}, EventKind.SURFACED: {"parts": _parts}}  # a leak has 0
handles(EventKind)(EVENT_ARGUMENTS)
