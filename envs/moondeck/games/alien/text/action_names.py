"""The name of each action, as a person or a language model would type it."""

from moondeck.authoring import NOBODY, handles
from ..content.catalog import catalog, names
from ..content.tables import Tables
from ..rules.actions import ACTIONS, Move, is_by_seat
from ..rules.events import room_label
from ..rules.state import Question, State
from .phrases import Number, player, room_name

_NAMES = {
    Move.PASS: "pass",
    Move.SEARCH: "search",
    Move.WORK: "work",
    Move.CONFER: "confer",
    Move.INFECT: "infect",
    Move.ABILITY: "use ability",
    Move.CALL_QUARANTINE: "call quarantine",
    Move.CALL_LAUNCH: "call launch",
    Move.REVEAL_TEAM: "reveal Team card",
    Move.ATTACK_SMALL: "attack small alien",
    Move.COMMAND: "command",
    Move.YES: "vote yes",
    Move.NO: "vote no",
    Move.GO: "move to {}",
    Move.EXPLORE: "explore {:place}",
    Move.PICK_UP: "pick up {:item}",
    Move.GIVE: "give {:item}",
    Move.REVEAL: "reveal {:item}",
    Move.USE: "use {:item}",
    Move.DROP: "drop {:item}",
    Move.PLAY: "play {:plot}",
    Move.DISCARD: "discard {:plot}",
    Move.POWER: "use {:power}",
    Move.USE_ROOM: "use room: {}",
    Move.OBJECTIVE: "vote for {:objective}",
    Move.EXPOSURE: "discard Exposure card {}",
    Move.ATTACK: "attack {}",
    Move.TAINT: "infect {}",
    Move.CHOOSE: "choose {}",
    Move.ACCUSE: "accuse {}",
    Move.VOUCH: "vouch for {}",
    Move.REPORT_GOOD: "report {} Good",
    Move.REPORT_BAD: "report {} Bad",
    Move.REPORT_ALIEN: "report {} Alien",
    Move.REPORT_INFECTED: "report {} Infected",
    Move.REPORT_CLEAN: "report {} clean",
    Move.REPORT_TAINTED: "report {} tainted",
}
handles(Move)(_NAMES)


def action_name(s: State, t: Tables, action: int) -> str:
    move, index = ACTIONS[action]
    choosing = move == Move.GO and s.question in (Question.ROOM, Question.PACK)
    return _NAMES[Move.CHOOSE if choosing else move].format(_object(s, t, move, index))


def _object(s: State, t: Tables, move: Move, index: int) -> str | int | Number:
    """What fills the braces in a move's name."""
    if is_by_seat(move):
        return player((s.core.player + index) % t.limits.players) if index < t.limits.players else "nobody"
    if move == Move.GO:
        return room_name(room_label(s, index))
    if move == Move.USE_ROOM:
        tile = s.rooms[s.seats[s.core.player].room].tile
        uses = [] if tile == NOBODY else catalog().rooms[names("rooms")[tile]].uses
        return uses[index].does.name.lower().replace("_", " ") if index < len(uses) else index + 1
    if move == Move.EXPOSURE:
        return index + 1
    return Number(s.offered[index] if move == Move.OBJECTIVE else index)
