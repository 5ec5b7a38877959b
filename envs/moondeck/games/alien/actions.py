"""How actions are numbered: a kind of move, and an index within that kind."""

from enum import IntEnum
from itertools import accumulate

from moondeck.games.alien.sizes import (
    BALLOT,
    ITEM_KINDS,
    MAX_EXPOSURE,
    MAX_SEATS,
    PLOT_KINDS,
    POWERS,
    ROOM_USES,
    ROOMS,
)


class Move(IntEnum):
    PASS = 0
    SEARCH = 1
    WORK = 2
    CONFER = 3
    INFECT = 4
    ABILITY = 5
    CALL_QUARANTINE = 6
    CALL_LAUNCH = 7
    UNVEIL = 8
    ATTACK_SMALL = 9
    COMMAND = 10
    YES = 11
    NO = 12
    # By place.
    GO = 13
    EXPLORE = 14
    # By kind of item.
    PICK_UP = 15
    GIVE = 16
    REVEAL = 17
    USE = 18
    DROP = 19
    # By kind of Plot card.
    PLAY = 20
    DISCARD = 21
    # By an index of their own.
    POWER = 22
    USE_ROOM = 23
    OBJECTIVE = 24
    EXPOSURE = 25
    # By seat, counted from the one to move.
    ATTACK = 26
    TAINT = 27
    CHOOSE = 28
    ACCUSE = 29
    VOUCH = 30
    REPORT_GOOD = 31
    REPORT_BAD = 32
    REPORT_ALIEN = 33
    REPORT_INFECTED = 34
    REPORT_CLEAN = 35
    REPORT_TAINTED = 36


def _size(move: Move) -> int:
    own = {Move.POWER: POWERS, Move.USE_ROOM: ROOM_USES, Move.OBJECTIVE: BALLOT, Move.EXPOSURE: MAX_EXPOSURE}
    runs = ((Move.NO, 1), (Move.EXPLORE, ROOMS), (Move.DROP, ITEM_KINDS), (Move.DISCARD, PLOT_KINDS))
    return own.get(move) or next((size for last, size in runs if move <= last), MAX_SEATS)


*FIRST_ACTION, NUM_ACTIONS = accumulate(map(_size, Move), initial=0)
ACTIONS = [(move, index) for move in Move for index in range(_size(move))]
# The most are in a turn: every kind of item on the floor, full hands, and the whole table in the room.
MAX_LEGAL_ACTIONS = 68
