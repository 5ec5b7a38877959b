"""The game as a picture, and what to click in it."""

from collections.abc import Sequence

from moondeck.authoring import PASS, Event
from moondeck.pictures import TABLE, Box, Card, Counter, Panel, Pile, Scene, grid, side_by_side
from .content import CRATES, DIVES, GOAL, LEAK, Tables
from .rules import State


def scene(s: State, t: Tables, seat: int | None, events: Sequence[Event]) -> Scene:
    """With no seat, it shows what the shut crates hold too."""
    drawn = Scene("Open the next crate, or pass to bring your parts home.")
    wreck, ship = side_by_side(TABLE, (4, 1))
    drawn.put(Panel("The wreck"), wreck)
    for k, box in enumerate(grid(wreck.inset(36), CRATES, (200, 200), gap=16)):
        if k < s.opened or seat is None:
            drawn.put(_crate(s.crates[k]), box, marked=bool(events) and k == s.opened - 1)
        else:
            drawn.put(Pile("brown", "crate"), box, key="crate" if k == s.opened else "")
    drawn.put(Panel("The ship"), ship, key="ship")
    counts = {"Dives left": f"{DIVES - s.dives}", "Carried": f"{s.carried}", "At home": f"{s.home} of {GOAL}"}
    for k, (label, value) in enumerate(counts.items()):
        drawn.put(
            Counter(label, value, "blue", "wrench"), Box(ship.x + 16, ship.y + 40 + 80 * k, ship.w - 32, 70), "ship"
        )
    return drawn


def _crate(parts: int) -> Card:
    return Card("Leak", "", "red", "skull") if parts == LEAK else Card(f"Parts: {parts}", "", "green", "wrench")


def clicks(s: State, t: Tables, action: int) -> tuple[str, ...]:
    return ("ship",) if action == PASS else ("crate",)
