"""Which piece of the picture each move is about, by the key that the scene gave it."""

from moondeck.authoring import handles
from ..content.tables import Tables
from ..rules.actions import Move, is_by_seat
from ..rules.questions import decoded
from ..rules.state import State
from ..text.phrases import Number

_PIECES = {
    **dict.fromkeys((Move.PASS, Move.CONFER, Move.CALL_QUARANTINE, Move.COMMAND, Move.YES, Move.NO), ""),
    **dict.fromkeys((Move.SEARCH, Move.WORK, Move.USE_ROOM, Move.CALL_LAUNCH), "room {here}"),
    **dict.fromkeys((Move.GO, Move.EXPLORE), "room {index}"),
    **dict.fromkeys((Move.GIVE, Move.REVEAL, Move.USE, Move.DROP), "{index:item}"),
    **dict.fromkeys((Move.PLAY, Move.DISCARD), "{index:plot}"),
    **dict.fromkeys((Move.REVEAL_TEAM, Move.INFECT), "team"),
    **dict.fromkeys(filter(is_by_seat, Move), "seat {index}"),
    Move.PICK_UP: "floor {here}",
    Move.ATTACK_SMALL: "small {here}",
    Move.ABILITY: "character",
    Move.POWER: "{index:power}",
    Move.OBJECTIVE: "ballot {index}",
    Move.EXPOSURE: "seat {target}",
}
handles(Move)(_PIECES)


def clicks(s: State, t: Tables, action: int) -> tuple[str, ...]:
    move, index = decoded(s, t, action)
    key = _PIECES[move].format(index=Number(index), here=s.seats[s.core.player].room, target=s.pending.target)
    return (key,) if key else ()
