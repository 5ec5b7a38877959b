"""Which piece of the picture is clicked to make each move. Pieces are known by their keys."""

from moondeck.authoring import handles
from ..content.catalog import catalog
from ..content.sizes import TEAM
from ..content.tables import Tables
from ..rules.actions import ACTIONS, Move
from ..rules.state import State, TaskKind
from ..text.names import names


def key_of(move: Move, index: int | None = None) -> str:
    """The key of a move's button or, with an index, of the piece that has that number."""
    return move.name.lower() if index is None else f"{move.name.lower()} {index}"


@handles(Move)
def clicks(s: State, t: Tables, action: int) -> tuple[str, ...]:
    move, index = ACTIONS[action]
    match move:
        case Move.PASS | Move.YES | Move.FETCH_FLARE | Move.DRAW:
            key = key_of(move)
        case Move.SEARCH | Move.REVEAL | Move.PLACE_FLARE | Move.REST:
            key = key_of(move)
        case Move.HERO | Move.SPACE | Move.ZOMBIE | Move.BUILDING | Move.LASTING | Move.DIE:
            key = key_of(move, index)
        case Move.USE:
            key = _user(s, t, index)
        case Move.TAKE:
            key = f"offer {names('cards')[index]}"
        case Move.GIVE | Move.DISCARD:
            key = f"{'card' if s.task.kind == TaskKind.DISCARD else 'item'} {names('cards')[index]}"
    return (key,)


def _user(s: State, t: Tables, use: int) -> str:
    owner = catalog().uses[use].owner
    if owner in catalog().cards:
        return f"{'card' if t.uses[use].from_hand else 'item'} {owner}"
    return key_of(Move.HERO, next(k for k in range(TEAM) if s.heroes[k].character == t.uses[use].character))
