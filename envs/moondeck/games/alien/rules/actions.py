"""How actions are numbered: each kind of move has a block of numbers, and an action is an index into one."""

from enum import IntEnum
from itertools import accumulate

from moondeck.authoring import handles, one_of
from ..content.sizes import BALLOT, ITEM_KINDS, MAX_EXPOSURE, MAX_SEATS, PLOT_KINDS, POWERS, ROOM_USES, ROOMS


class Move(IntEnum):
    PASS = 0
    SEARCH = 1
    WORK = 2
    CONFER = 3
    INFECT = 4
    ABILITY = 5
    CALL_QUARANTINE = 6
    CALL_LAUNCH = 7
    REVEAL_TEAM = 8  # as the Alien or a Bad Human
    ATTACK_SMALL = 9
    COMMAND = 10
    YES = 11
    NO = 12
    GO = 13
    EXPLORE = 14
    PICK_UP = 15
    GIVE = 16
    REVEAL = 17  # an item
    USE = 18
    DROP = 19
    PLAY = 20
    DISCARD = 21
    POWER = 22
    USE_ROOM = 23
    OBJECTIVE = 24
    EXPOSURE = 25  # choose an Exposure card to discard
    ATTACK = 26
    TAINT = 27  # a small alien's infecting attack
    CHOOSE = 28
    ACCUSE = 29
    VOUCH = 30
    REPORT_GOOD = 31
    REPORT_BAD = 32
    REPORT_ALIEN = 33
    REPORT_INFECTED = 34
    REPORT_CLEAN = 35
    REPORT_TAINTED = 36


# Groups of moves. The index of one that is by seat is counted from the seat to move.
is_by_item = one_of(Move.PICK_UP, Move.GIVE, Move.REVEAL, Move.USE, Move.DROP)
is_card_report = one_of(Move.REPORT_GOOD, Move.REPORT_BAD, Move.REPORT_ALIEN, Move.REPORT_INFECTED)
is_statement = one_of(Move.ACCUSE, Move.VOUCH, is_card_report, Move.REPORT_CLEAN, Move.REPORT_TAINTED)
is_by_seat = one_of(Move.ATTACK, Move.TAINT, Move.CHOOSE, is_statement)
_BLOCK_SIZES = {
    **dict.fromkeys((Move.PASS, Move.SEARCH, Move.WORK, Move.CONFER, Move.INFECT, Move.ABILITY, Move.REVEAL_TEAM), 1),
    **dict.fromkeys((Move.CALL_QUARANTINE, Move.CALL_LAUNCH, Move.ATTACK_SMALL, Move.COMMAND, Move.YES, Move.NO), 1),
    **dict.fromkeys((Move.GO, Move.EXPLORE), ROOMS),
    **dict.fromkeys(filter(is_by_item, Move), ITEM_KINDS),
    **dict.fromkeys((Move.PLAY, Move.DISCARD), PLOT_KINDS),
    **{Move.POWER: POWERS, Move.USE_ROOM: ROOM_USES, Move.OBJECTIVE: BALLOT, Move.EXPOSURE: MAX_EXPOSURE},
    **dict.fromkeys(filter(is_by_seat, Move), MAX_SEATS),
}
handles(Move)(_BLOCK_SIZES)

*FIRST_ACTION, NUM_ACTIONS = accumulate((_BLOCK_SIZES[move] for move in Move), initial=0)
ACTIONS = [(move, index) for move in Move for index in range(_BLOCK_SIZES[move])]
_NEVER_IN_A_TURN = (Move.YES, Move.NO, Move.DROP, Move.DISCARD, Move.OBJECTIVE, Move.EXPOSURE, Move.TAINT, Move.CHOOSE)
TURN_MOVES = [move for move in Move if move not in _NEVER_IN_A_TURN and not is_statement(move)]
