"""Taking and healing wounds."""

from moondeck.authoring import EVERYONE, NOBODY, note, rule
from ..content.tables import Tables
from . import actions, zones
from .events import PER_SEAT, EventKind, tell_numbers
from .hooks import hooks, lose
from .state import DIED, Seat, State
from .tasks import CardQuestion, TaskKind, WordQuestion, push, require


@hooks.optional
def wound_spaces(t: Tables, p: Seat) -> int:
    """The wounds that a seat can take without dying, as a set of the words that name them."""
    return actions.BOTH_WOUNDS


@rule
def threaten(s: State, p: Seat) -> None:
    """A wound is about to land. Unless it is prevented already, the player is first offered prevention."""
    require(s, TaskKind.STRIKE, NOBODY, 1)
    if p.shield == 0:
        push(s, CardQuestion.GUARD, NOBODY, 1, 0)


@rule
def strike(s: State, t: Tables, p: Seat) -> None:
    """A wound lands, unless it is prevented. The head comes last."""
    if p.shield:
        p.shield -= 1
        p.tally.prevented += 1
        tell_numbers(s, EventKind.PREVENTED, 0, 0)
    elif not wound_spaces(t, p) & ~p.wounds:
        p.tally.wounds += 1
        lose(s, t, p, DIED)
    else:
        require(s, WordQuestion.WOUND, NOBODY, 1)


@rule
def wound(s: State, p: Seat, part: int) -> None:
    p.wounds |= 1 << part
    p.tally.wounds += 1
    tell_numbers(s, EventKind.WOUNDED, part, 0)
    require(s, CardQuestion.DESTROY_WEAPON, NOBODY, -zones.weapon_room(p))


@rule
def heal(s: State, p: Seat, part: int) -> None:
    p.wounds ^= 1 << part
    p.tally.healed += 1
    note(s.events, EVERYONE, EventKind.HEALED + PER_SEAT * p.number, 0, part, 0)
