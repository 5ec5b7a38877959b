"""What can happen, and its sentence. A format such as `{source:hero}` says what that number of the event stands for."""

from enum import IntEnum


class Happening(IntEnum):
    BOARD = 0
    ENTERS = 1
    ZOMBIE_TURN = 2
    HERO_TURN = 3
    CHOICE = 4
    COUNTER = 5
    COUNTER_LOST = 6
    STRIKES_BUILDING = 7
    STRIKES_CENTRE = 8
    BLAST_ROLL = 9
    PUSHED = 10
    PIT = 11
    PIT_LOST = 12
    TAKEN_OVER = 13
    NO_EFFECT = 14
    DRAWS_UNSEEN = 15
    DRAWS = 16
    RESHUFFLE = 17
    DISCARDS = 18
    SPAWN_ROLL = 19
    APPEAR = 20
    LIFTED = 21
    WALK_ROLL = 22
    WALKS = 23
    ADVANCE = 24
    ASSIGNED = 25
    MOVE_ROLL = 26
    MOVES = 27
    STAYS = 28
    SEARCHES = 29
    LOOKS_AT = 30
    FINDS = 31
    DECK_EMPTY = 32
    TAKES_DISCARD = 33
    FETCHES = 34
    REVEALS = 35
    PLACES_FLARE = 36
    HANDS_OVER = 37
    DROPS = 38
    FIGHTS_THROUGH = 39
    FIGHT = 40
    DICE = 41
    SETS_ASIDE = 42
    DIE_CHANGED = 43
    HERO_WINS = 44
    ZOMBIE_WINS = 45
    SIX_KILLS = 46
    FIGHT_CANCELLED = 47
    WOUNDED = 48
    HEALED = 49
    HERO_DIES = 50
    RISES = 51
    ZOMBIE_DIES = 52
    PLAYS = 53
    USES = 54
    AIMS_AT_FIGURE = 55
    AIMS_AT_PLACE = 56
    ATTACK_ROLL = 57
    CHECK_ROLL = 58
    PRAYER_ROLL = 59
    CANCELLED = 60
    PREVENTED = 61
    LEAVES_PLAY = 62
    LASTS = 63
    RETURNED = 64
    MILLED = 65
    RESTS = 66
    TENDS = 67
    NO_FLARE = 68
    COUNTER_MOVES = 69
    POOL_SHORT = 70
    ADVANCE_ENDS = 71
    AIMS_AT_CARD = 72
    LEAVES_PLACE = 73
    LOSES = 74
    NO_SPAWN = 75
    NOT_REPLACED = 76
    LEAVES_FLARE = 77


H = Happening
SENTENCES = {
    H.BOARD: "The {subject:board} board lies in the {target:quarter}.",
    H.ENTERS: "{source:hero} enters at {target:space}.",
    H.ZOMBIE_TURN: "Turn {subject}: the zombies.",
    H.HERO_TURN: "Turn {subject}: the heroes.",
    H.CHOICE: "The Random Building is for {source:side} to choose.",
    H.COUNTER: "A counter goes face down in the {target:place}.",
    H.COUNTER_LOST: "A counter has nowhere to go, and is removed.",
    H.STRIKES_BUILDING: "An airstrike destroys the {target:place}.",
    H.STRIKES_CENTRE: "An airstrike hits the centre board.",
    H.BLAST_ROLL: "{source:figure} rolls {subject} for the blast.",
    H.PUSHED: "{source:figure} is pushed out to {target:space}.",
    H.PIT: "A spawning pit opens at {target:space}.",
    H.PIT_LOST: "The spawning pit at {target:space} is gone.",
    H.TAKEN_OVER: "The {target:place} is Taken Over.",
    H.NO_EFFECT: "{subject:card} has no effect.",
    H.DRAWS_UNSEEN: "{source:side} draw a card.",
    H.DRAWS: "{source:side} draw {subject:card}.",
    H.RESHUFFLE: "The Zombie discards are shuffled into a new deck.",
    H.DISCARDS: "{source:side} discard {subject:card}.",
    H.SPAWN_ROLL: "The zombies roll {subject} to spawn.",
    H.APPEAR: "{subject:zombies} placed at {target:space}.",
    H.LIFTED: "{source:figure} is lifted off the board.",
    H.WALK_ROLL: "{source:figure} may go {subject:spaces}.",
    H.WALKS: "{source:figure} moves to {target:space}.",
    H.ADVANCE: "Up to {subject} of the zombies may take an extra step.",
    H.ASSIGNED: "{source:figure} is left to {target:hero}.",
    H.MOVE_ROLL: "{source:hero} rolls {subject}, and may go {target:spaces}.",
    H.MOVES: "{source:hero} moves from {subject:space} to {target:space}.",
    H.STAYS: "{source:hero} stays at {target:space}.",
    H.SEARCHES: "{source:hero} searches the {target:place}.",
    H.LOOKS_AT: "{source:hero} looks at {subject:card}.",
    H.FINDS: "{source:hero} gets {subject:card}.",
    H.DECK_EMPTY: "The Hero deck is empty.",
    H.TAKES_DISCARD: "{source:hero} takes {subject:card} from the discards.",
    H.FETCHES: "{source:hero} takes {subject:card} from the deck.",
    H.REVEALS: "{source:hero} reveals the counter {subject}, and rolls {target}.",
    H.PLACES_FLARE: "{source:hero} places a flare at {target:space}.",
    H.HANDS_OVER: "{source:hero} hands {subject:card} to {target:hero}.",
    H.DROPS: "{source:hero} discards {subject:card}.",
    H.FIGHTS_THROUGH: "{source:hero} fights in mid-move.",
    H.FIGHT: "{source:hero} fights {target:figure}.",
    H.DICE: "{source:fighter} rolls {subject:dice}.",
    H.SETS_ASIDE: "{source:fighter} must reroll a {subject}.",
    H.DIE_CHANGED: "{source:fighter}'s {subject} becomes a {target}.",
    H.HERO_WINS: "{source:hero} wins the fight, {subject} to {target}.",
    H.ZOMBIE_WINS: "{source:hero} loses the fight, {subject} to {target}.",
    H.SIX_KILLS: "{source:hero} has a 6 and the {subject:card}.",
    H.FIGHT_CANCELLED: "The fight is cancelled.",
    H.WOUNDED: "{source:figure} takes a wound: health {subject} of {target}.",
    H.HEALED: "{source:hero} is healed: health {subject} of {target}.",
    H.HERO_DIES: "{source:hero} is killed: death {subject} of 3.",
    H.RISES: "{source:hero} rises as a Zombie Hero at {target:space}.",
    H.ZOMBIE_DIES: "{source:figure} is killed.",
    H.PLAYS: "{source:side} play {subject:use}.",
    H.USES: "{source:hero} uses {subject:use}.",
    H.AIMS_AT_FIGURE: "The target is {target:figure}.",
    H.AIMS_AT_PLACE: "The target is the {target:place}.",
    H.ATTACK_ROLL: "{source:hero} rolls {subject} against {target:figure}.",
    H.CHECK_ROLL: "{source:hero} rolls {target} for the break check of {subject:card}.",
    H.PRAYER_ROLL: "{source:hero} rolls {subject} to cancel it.",
    H.CANCELLED: "{subject:card} is cancelled.",
    H.PREVENTED: "{source:hero} is spared the wound.",
    H.LEAVES_PLAY: "{subject:card} leaves play.",
    H.LASTS: "{subject:card} stays with {source:hero}.",
    H.RETURNED: "{subject:card} is shuffled into the Hero deck.",
    H.MILLED: "{subject:card} is discarded from the Hero deck.",
    H.RESTS: "{source:hero} rests.",
    H.TENDS: "{source:hero} tends {target:hero}.",
    H.NO_FLARE: "That finds no flare.",
    H.COUNTER_MOVES: "The counter from the ruins goes to the {target:place}.",
    H.POOL_SHORT: "The pool has {subject} left.",
    H.ADVANCE_ENDS: "The extra steps are over.",
    H.AIMS_AT_CARD: "The target is {subject:card}.",
    H.LEAVES_PLACE: "{subject:card} leaves play, and frees the {target:place}.",
    H.LOSES: "{source:hero} loses {subject:card}.",
    H.NO_SPAWN: "The zombies choose not to spawn.",
    H.NOT_REPLACED: "No new hero takes the place of {source:hero}.",
    H.LEAVES_FLARE: "{source:hero} takes no flare.",
}
