"""What can happen, and its sentence. A format such as `{source:seat}` says what that number of the event stands for."""

from enum import IntEnum


class Happening(IntEnum):
    SEATED = 0
    DEALT = 1
    ROUND = 2
    SILENT = 3
    ACCUSES = 4
    VOUCHES = 5
    REPORTS_CARD = 6
    REPORTS_EXPOSURE = 7
    OFFERED = 8
    VOTES_OBJECTIVE = 9
    OBJECTIVE_SET = 10
    WORKS = 11
    OBJECTIVE_DONE = 12
    OBJECTIVE_FAILS = 13
    READY = 14
    TURN = 15
    TURN_LOST = 16
    ENDS_TURN = 17
    MOVES = 18
    WANDERS = 19
    EXPLORES = 20
    TURNED_UP = 21
    SEARCHES = 22
    DRAWS_ITEMS = 23
    DRAWS_PLOTS = 24
    FINDS_ITEM = 25
    FINDS_PLOT = 26
    GAINS = 27
    PICKS_UP = 28
    DROPS = 29
    HANDS_OVER = 30
    OFFERS = 31
    REVEALS_ITEM = 32
    SHOWS_ITEM = 33
    USES_ITEM = 34
    USES_ABILITY = 35
    USES_ROOM = 36
    USES_POWER = 37
    PLAYS = 38
    DISCARDS_PLOT = 39
    DISCARDED = 40
    TARGETS = 41
    TARGETS_ROOM = 42
    LETS_PASS = 43
    CANCELLED = 44
    THWARTED = 45
    CONFERS = 46
    INFECTS = 47
    TESTS = 48
    SEES_CARD = 49
    SHOWS_CARD = 50
    SHOWS_ALL = 51
    OPENLY_INFECTED = 52
    EXPOSED = 53
    SCANS = 54
    SEES_EXPOSURE = 55
    SHOWS_EXPOSURE = 56
    PURGED = 57
    ATTACKS = 58
    ATTACKS_SMALL = 59
    MISSES = 60
    WOUNDED = 61
    HEALED = 62
    HASTENED = 63
    DIES = 64
    UNVEILED = 65
    SEES_POWER = 66
    SHOWS_POWER = 67
    SPAWNED = 68
    SMALL_KILLED = 69
    SMALL_MOVE = 70
    SMALL_BITES = 71
    SMALL_TAINTS = 72
    COMMANDS = 73
    PENALTY = 74
    PENALTY_CANCELLED = 75
    STUNNED = 76
    SHUNNED = 77
    MADDENED = 78
    CALLS_QUARANTINE = 79
    CALLS_LAUNCH = 80
    VOTES = 81
    VOTE_ENDS = 82
    QUARANTINED = 83
    RELEASED = 84
    ESCAPE = 85
    STRANDED = 86
    NAMES = 87
    BOARDS = 88
    TAKES_NOBODY = 89
    TAKES_ALONG = 90
    RECKONING = 91
    TIE = 92


class Death(IntEnum):
    WOUNDS = 0
    EXPOSURE = 1
    DRAMATIC = 2
    RADIATION = 3


SENTENCES = {
    Happening.SEATED: "{source:seat} is the {subject:character}, {target:faction}.",
    Happening.DEALT: "{source:seat} is dealt the Team card {subject:team}.",
    Happening.ROUND: "Round {subject} begins, with {source:seat} first. The Event is {target:event}.",
    Happening.SILENT: "{source:seat} says nothing.",
    Happening.ACCUSES: "{source:seat} accuses {target:seat}.",
    Happening.VOUCHES: "{source:seat} vouches for {target:seat}.",
    Happening.REPORTS_CARD: "{source:seat} says that the Team card of {target:seat} was {subject:team}.",
    Happening.REPORTS_EXPOSURE: "{source:seat} says that the Exposure of {target:seat} was {subject:taint}.",
    Happening.OFFERED: "The ballot offers {subject:objective}, {source:objective} and {target:objective}.",
    Happening.VOTES_OBJECTIVE: "{source:seat} voted for {subject:objective}.",
    Happening.OBJECTIVE_SET: "The objective is {subject:objective}, until the end of round {target}.",
    Happening.WORKS: "{source:seat} works on the objective in {target:room}.",
    Happening.OBJECTIVE_DONE: "{source:seat} completes {subject:objective}.",
    Happening.OBJECTIVE_FAILS: "Time is up for {subject:objective}.",
    Happening.READY: "The shuttle is ready.",
    Happening.TURN: "It is the turn of {source:seat}.",
    Happening.TURN_LOST: "{source:seat} misses this turn.",
    Happening.ENDS_TURN: "{source:seat} ends the turn.",
    Happening.MOVES: "{source:seat} moves to {target:room}.",
    Happening.WANDERS: "Madness drives {source:seat} on, at the cost of an action.",
    Happening.EXPLORES: "{source:seat} explores.",
    Happening.TURNED_UP: "Place {source:place} turns out to be {target:room}.",
    Happening.SEARCHES: "{source:seat} searches {target:room}.",
    Happening.DRAWS_ITEMS: "{source:seat} draws {subject:cards} from the Inventory deck.",
    Happening.DRAWS_PLOTS: "{source:seat} draws {subject:cards} from the Plot deck.",
    Happening.FINDS_ITEM: "In secret: {source:seat} drew {subject:item}.",
    Happening.FINDS_PLOT: "In secret: {source:seat} drew {subject:plot}.",
    Happening.GAINS: "{source:seat} receives {subject:item}.",
    Happening.PICKS_UP: "{source:seat} picks up {subject:item}.",
    Happening.DROPS: "{source:seat} drops {subject:item} in {target:room}.",
    Happening.HANDS_OVER: "{subject:item} passes from {source:seat} to {target:seat}.",
    Happening.OFFERS: "{source:seat} is giving away {subject:item}.",
    Happening.REVEALS_ITEM: "{source:seat} reveals {subject:item}.",
    Happening.SHOWS_ITEM: "{source:seat} shows {subject:item}.",
    Happening.USES_ITEM: "{source:seat} uses {subject:item}.",
    Happening.USES_ABILITY: "{source:seat} uses the {subject:character}'s ability.",
    Happening.USES_ROOM: "{source:seat} uses {target:room}.",
    Happening.USES_POWER: "{source:seat} uses the power {subject:power}.",
    Happening.PLAYS: "{source:seat} plays {subject:plot}.",
    Happening.DISCARDS_PLOT: "{source:seat} discards a Plot card face down.",
    Happening.DISCARDED: "In secret: {source:seat} discarded {subject:plot}.",
    Happening.TARGETS: "{source:seat} chooses {target:seat}.",
    Happening.TARGETS_ROOM: "{source:seat} chooses {target:room}.",
    Happening.LETS_PASS: "{source:seat} does not respond.",
    Happening.CANCELLED: "{subject:plot} is cancelled.",
    Happening.THWARTED: "What {source:seat} began comes to nothing.",
    Happening.CONFERS: "{source:seat} confers with {target:seat}.",
    Happening.INFECTS: "In secret: {source:seat} is the Alien, and gives {target:seat} the Team card Infected.",
    Happening.TESTS: "{source:seat} looks at the Team card of {target:seat}.",
    Happening.SEES_CARD: "In secret: the Team card of {target:seat} is {subject:team}.",
    Happening.SHOWS_CARD: "{source:seat} shows everyone the Team card {subject:team}.",
    Happening.SHOWS_ALL: "All Team cards of {source:seat} are shown: {subject:team}{target:infections}.",
    Happening.OPENLY_INFECTED: "{source:seat} gains the Team card Infected, in front of everyone.",
    Happening.EXPOSED: "{source:seat} draws an Exposure card, and now has {subject}.",
    Happening.SCANS: "{source:seat} looks at the Exposure cards of {target:seat}.",
    Happening.SEES_EXPOSURE: "In secret: Exposure card {source} of {target:seat} is {subject:exposure}.",
    Happening.SHOWS_EXPOSURE: "Exposure card {source} of {target:seat} is turned up: {subject:exposure}.",
    Happening.PURGED: "Exposure card {source} of {target:seat} is discarded.",
    Happening.ATTACKS: "{source:seat} attacks {target:seat}.",
    Happening.ATTACKS_SMALL: "{source:seat} attacks a small alien.",
    Happening.MISSES: "The attack misses.",
    Happening.WOUNDED: "{source:seat} loses {subject} Health, and has {target} left.",
    Happening.HEALED: "{source:seat} regains {subject} Health, and has {target}.",
    Happening.HASTENED: "{source:seat} gains {subject:actions}.",
    Happening.DIES: "{source:seat} dies {subject:death}.",
    Happening.UNVEILED: "{source:seat} is revealed as the Alien, with {subject} Health.",
    Happening.SEES_POWER: "In secret: the Alien has the power {subject:power}.",
    Happening.SHOWS_POWER: "The Alien's power {subject:power} is turned up.",
    Happening.SPAWNED: "A small alien appears in {target:room}.",
    Happening.SMALL_KILLED: "{subject:aliens} in {target:room}: killed.",
    Happening.SMALL_MOVE: "{subject:aliens} in {source:room}: moved to {target:room}.",
    Happening.SMALL_BITES: "A small alien attacks {target:seat}.",
    Happening.SMALL_TAINTS: "A small alien tries to infect {target:seat}.",
    Happening.COMMANDS: "{source:seat} commands the small aliens in {target:room}.",
    Happening.PENALTY: "{source:seat} had a part in the killing, and draws the penalty {subject:penalty}.",
    Happening.PENALTY_CANCELLED: "The penalty is cancelled.",
    Happening.STUNNED: "{source:seat} will miss a turn.",
    Happening.SHUNNED: "{source:seat} may not talk or vote until round {subject} is over.",
    Happening.MADDENED: "{source:seat} goes mad.",
    Happening.CALLS_QUARANTINE: "{source:seat} calls a vote on quarantine.",
    Happening.CALLS_LAUNCH: "{source:seat} calls a vote on launching.",
    Happening.VOTES: "{source:seat} voted {subject:answer}.",
    Happening.VOTE_ENDS: "The vote {subject:outcome}, with {source} for and {target} against.",
    Happening.QUARANTINED: "{source:seat} is locked in the shuttle's quarantine pod.",
    Happening.RELEASED: "{source:seat} leaves quarantine.",
    Happening.ESCAPE: "The escape begins, with {subject:seats} fit to be crew.",
    Happening.STRANDED: "The shuttle cannot leave: {subject:obstacle}.",
    Happening.NAMES: "{source:seat} named {subject:seats}.",
    Happening.BOARDS: "{source:seat} boards.",
    Happening.TAKES_NOBODY: "{source:seat} takes nobody along.",
    Happening.TAKES_ALONG: "{source:seat} takes {target:seat} along in quarantine.",
    Happening.RECKONING: "All cards are turned up.",
    Happening.TIE: "A tie is broken at random.",
}
