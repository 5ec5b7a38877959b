"""The rules that each game must supply, because the two differ in them.

The record of a hook's first argument decides which game's rule runs. An optional hook, whose default is common, is
declared with its topic.
"""

from moondeck.authoring import Hooks
from ..content.tables import Ability, Tables
from .state import Enemy, Seat, State

hooks = Hooks()


@hooks.required
def is_question(s: State, kind: int) -> bool:
    """Whether a task of this kind is answered by its seat."""
    raise NotImplementedError


@hooks.required
def asks_for_enemy(s: State, kind: int) -> bool:
    """Whether a task of this kind is answered with a place in the enemy area."""
    raise NotImplementedError


@hooks.required
def carry_out(s: State, t: Tables, p: Seat, on: Seat, kind: int, card: int, amount: int) -> None:
    """What a task of the game's own does, if it asks nothing."""


@hooks.required
def has_effect(s: State, t: Tables, p: Seat, slot: int, ability: Ability) -> bool:
    """Whether this ability would do anything now. No card may be used for no effect."""
    raise NotImplementedError


@hooks.required
def begin(s: State, t: Tables, p: Seat) -> None:
    """How a seat's set-up ends, once its player has picked any cards and its area deck is shuffled."""


@hooks.required
def lose(s: State, t: Tables, p: Seat, reason: int) -> None:
    """What follows when a seat dies or runs out of time."""


@hooks.required
def layer(p: Seat, depth: int) -> int:
    """The order of the enemy pile: the cards that belong in this layer, counted from the top. Some may be empty."""
    raise NotImplementedError


@hooks.required
def health(enemy: Enemy) -> int:
    """How much of an enemy's size is left to deal with."""
    raise NotImplementedError


@hooks.required
def will_attack(enemy: Enemy) -> bool:
    """Whether an attack is still to come from it this turn."""
    raise NotImplementedError


@hooks.required
def is_alike(enemy: Enemy, other: Enemy) -> bool:
    """Whether two enemies of one face are in the same condition, and so the same choice."""
    raise NotImplementedError


@hooks.required
def copy_condition(enemy: Enemy, to: Enemy) -> None:
    """What an enemy takes along to another place: the fields that the game adds to Enemy."""


@hooks.required
def is_open_to(p: Seat, enemy: Enemy, kind: int) -> bool:
    """Whether one of this seat's enemies is an answer to this question."""
    raise NotImplementedError


@hooks.required
def affect(s: State, t: Tables, p: Seat, kind: int, place: int) -> None:
    """What one unit of an effect does to the enemy that was chosen for it."""


@hooks.required
def conclude(s: State, t: Tables, owner: Seat, kind: int) -> None:
    """What becomes of a seat's enemies once an effect on them has had all its answers."""


@hooks.required
def kill_all(s: State, t: Tables, p: Seat, owner: Seat) -> None:
    """What the effect KILL_ALL does to the owner's enemies, in play and in the discard pile."""
