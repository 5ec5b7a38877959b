"""Taking and healing wounds, and losing a mission."""

from moondeck.authoring import EVERYONE, NOBODY, finish, note, rule
from moondeck.games.deckbuilder.frames import push, require
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.state import BOTH_WOUNDS, DIED, PER_SEAT, Happening, Seat, State
from moondeck.games.deckbuilder.tables import Tables, Task
from moondeck.games.deckbuilder.zones import tell_numbers, weapon_room


@hooks.optional
def lose(s: State, t: Tables, p: Seat, reason: int) -> None:
    finish(s.core, reason, 0)


@hooks.optional
def wound_spaces(t: Tables, p: Seat) -> int:
    """Those that are not fatal."""
    return BOTH_WOUNDS


@rule
def threaten(s: State, p: Seat) -> None:
    """Prevention is offered when a wound is about to land."""
    require(s, Task.STRIKE, NOBODY, 1)
    if p.shield == 0:
        push(s, Task.GUARD, NOBODY, 1, 0)


@rule
def strike(s: State, t: Tables, p: Seat) -> None:
    """A wound lands, unless it is prevented. The head comes last."""
    if p.shield:
        p.shield -= 1
        tell_numbers(s, Happening.PREVENTED, 0, 0)
    elif not wound_spaces(t, p) & ~p.wounds:
        lose(s, t, p, DIED)
    else:
        require(s, Task.WOUND, NOBODY, 1)


@rule
def wound(s: State, p: Seat, part: int) -> None:
    p.wounds |= 1 << part
    tell_numbers(s, Happening.WOUNDED, part, 0)
    require(s, Task.DESTROY_WEAPON, NOBODY, -weapon_room(p))


@rule
def heal(s: State, p: Seat, part: int) -> None:
    p.wounds ^= 1 << part
    note(s.events, EVERYONE, Happening.HEALED + PER_SEAT * p.number, 0, part, 0)
