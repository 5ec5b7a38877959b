"""Events and endings in words. A format such as `{source:hero}` says what that number of the event stands for."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from moondeck.authoring import Event, handles
from ..content.grid import QUARTER_NAMES, SPACE_NAMES
from ..content.sizes import SIDES
from ..content.tables import Tables
from ..rules.events import EventKind
from .names import FIGHTERS, counted, figure_name, names, use_name

ENDINGS = {
    "safe_zone": "The heroes win: the safe zone is lit, with two or more of them in it.",
    "three_dead": "The zombies win: three heroes are dead.",
    "town_destroyed": "The zombies win: the last airstrike destroys the town.",
    "overrun": "The zombies win: the town is overrun, and the Hero deck is gone.",
}
SENTENCES = {
    EventKind.BOARD: "The {subject:board} board lies in the {target:quarter}.",
    EventKind.ENTERS: "{source:hero} enters at {target:space}.",
    EventKind.TURN: "Turn {subject}: {source:side}.",
    EventKind.CHOICE: "The Random Building is for {source:side} to choose.",
    EventKind.COUNTER: "A counter goes face down in the {target:place}.",
    EventKind.COUNTER_LOST: "A counter has nowhere to go, and is removed.",
    EventKind.STRIKES_BUILDING: "An airstrike destroys the {target:place}.",
    EventKind.STRIKES_CENTRE: "An airstrike hits the centre board.",
    EventKind.BLAST_ROLL: "{source:figure} rolls {subject} for the blast.",
    EventKind.PUSHED: "{source:figure} is pushed out to {target:space}.",
    EventKind.PIT: "A spawning pit opens at {target:space}.",
    EventKind.PIT_LOST: "The spawning pit at {target:space} is gone.",
    EventKind.TAKEN_OVER: "The {target:place} is Taken Over.",
    EventKind.NO_EFFECT: "{subject:card} has no effect.",
    EventKind.DRAWS_UNSEEN: "{source:side} draw a card.",
    EventKind.DRAWS: "{source:side} draw {subject:card}.",
    EventKind.RESHUFFLE: "The Zombie discards are shuffled into a new deck.",
    EventKind.DISCARDS: "{source:side} discard {subject:card}.",
    EventKind.SPAWN_ROLL: "The zombies roll {subject} to spawn.",
    EventKind.APPEAR: "{subject:zombies} placed at {target:space}.",
    EventKind.LIFTED: "{source:figure} is lifted off the board.",
    EventKind.WALK_ROLL: "{source:figure} may go {subject:spaces}.",
    EventKind.WALKS: "{source:figure} moves to {target:space}.",
    EventKind.ADVANCE: "Up to {subject} of the zombies may take an extra step.",
    EventKind.ASSIGNED: "{source:figure} is left to {target:hero}.",
    EventKind.MOVE_ROLL: "{source:hero} rolls {subject}, and may go {target:spaces}.",
    EventKind.MOVES: "{source:hero} moves from {subject:space} to {target:space}.",
    EventKind.STAYS: "{source:hero} stays at {target:space}.",
    EventKind.SEARCHES: "{source:hero} searches the {target:place}.",
    EventKind.LOOKS_AT: "{source:hero} looks at {subject:card}.",
    EventKind.FINDS: "{source:hero} gets {subject:card}.",
    EventKind.DECK_EMPTY: "The Hero deck is empty.",
    EventKind.TAKES_DISCARD: "{source:hero} takes {subject:card} from the discards.",
    EventKind.FETCHES: "{source:hero} takes {subject:card} from the deck.",
    EventKind.REVEALS: "{source:hero} reveals the counter {subject}, and rolls {target}.",
    EventKind.PLACES_FLARE: "{source:hero} places a flare at {target:space}.",
    EventKind.HANDS_OVER: "{source:hero} hands {subject:card} to {target:hero}.",
    EventKind.DROPS: "{source:hero} discards {subject:card}.",
    EventKind.FIGHTS_THROUGH: "{source:hero} fights in mid-move.",
    EventKind.FIGHT: "{source:hero} fights {target:figure}.",
    EventKind.DICE: "{source:fighter} rolls {subject:dice}.",
    EventKind.SETS_ASIDE: "{source:fighter} must reroll a {subject}.",
    EventKind.DIE_CHANGED: "{source:fighter}'s {subject} becomes a {target}.",
    EventKind.HERO_WINS: "{source:hero} wins the fight, {subject} to {target}.",
    EventKind.ZOMBIE_WINS: "{source:hero} loses the fight, {subject} to {target}.",
    EventKind.SIX_KILLS: "{source:hero} has a 6 and the {subject:card}.",
    EventKind.FIGHT_CANCELLED: "The fight is cancelled.",
    EventKind.WOUNDED: "{source:figure} takes a wound: health {subject} of {target}.",
    EventKind.HEALED: "{source:hero} is healed: health {subject} of {target}.",
    EventKind.HERO_DIES: "{source:hero} is killed: death {subject} of 3.",
    EventKind.RISES: "{source:hero} rises as a Zombie Hero at {target:space}.",
    EventKind.ZOMBIE_DIES: "{source:figure} is killed.",
    EventKind.PLAYS: "{source:side} play {subject:use}.",
    EventKind.USES: "{source:hero} uses {subject:use}.",
    EventKind.AIMS_AT_FIGURE: "The target is {target:figure}.",
    EventKind.AIMS_AT_PLACE: "The target is the {target:place}.",
    EventKind.ATTACK_ROLL: "{source:hero} rolls {subject} against {target:figure}.",
    EventKind.CHECK_ROLL: "{source:hero} rolls {target} for the break check of {subject:card}.",
    EventKind.PRAYER_ROLL: "{source:hero} rolls {subject} to cancel it.",
    EventKind.CANCELLED: "{subject:card} is cancelled.",
    EventKind.PREVENTED: "{source:hero} is spared the wound.",
    EventKind.LEAVES_PLAY: "{subject:card} leaves play.",
    EventKind.LASTS: "{subject:card} stays with {source:hero}.",
    EventKind.RETURNED: "{subject:card} is shuffled into the Hero deck.",
    EventKind.MILLED: "{subject:card} is discarded from the Hero deck.",
    EventKind.RESTS: "{source:hero} rests.",
    EventKind.TENDS: "{source:hero} tends {target:hero}.",
    EventKind.NO_FLARE: "That finds no flare.",
    EventKind.COUNTER_MOVES: "The counter from the ruins goes to the {target:place}.",
    EventKind.POOL_SHORT: "The pool has {subject} left.",
    EventKind.ADVANCE_ENDS: "The extra steps are over.",
    EventKind.AIMS_AT_CARD: "The target is {subject:card}.",
    EventKind.LEAVES_PLACE: "{subject:card} leaves play, and frees the {target:place}.",
    EventKind.LOSES: "{source:hero} loses {subject:card}.",
    EventKind.NO_SPAWN: "The zombies choose not to spawn.",
    EventKind.NOT_REPLACED: "No new hero takes the place of {source:hero}.",
    EventKind.LEAVES_FLARE: "{source:hero} takes no flare.",
}
handles(EventKind)(SENTENCES)
FORMATS: dict[str, Callable[[int], str]] = {
    "": str,
    "board": lambda number: names("boards")[number],
    "hero": lambda number: names("heroes")[number],
    "place": lambda number: names("places")[number],
    "card": lambda number: names("cards")[number],
    "quarter": QUARTER_NAMES.__getitem__,
    "space": SPACE_NAMES.__getitem__,
    "side": lambda side: f"the {SIDES[side]}",
    "fighter": lambda side: f"the {FIGHTERS[side]}",
    "figure": figure_name,
    "use": use_name,
    "spaces": lambda number: counted(number, "space"),
    "zombies": lambda number: f"{counted(number, 'zombie')} {'is' if number == 1 else 'are'}",
    "dice": lambda digits: ", ".join(np.base_repr(digits, 7)),
}


class _Part(NamedTuple):
    number: int

    def __format__(self, spec: str) -> str:
        return FORMATS[spec](self.number)


@lru_cache(maxsize=4096)
def _sentence(kind: int, subject: int, source: int, target: int) -> str:
    words = SENTENCES[EventKind(kind)].format(subject=_Part(subject), source=_Part(source), target=_Part(target))
    return words[0].upper() + words[1:].replace("!.", "!").replace("....", "...")


def sentence(t: Tables, event: Event) -> str:
    return _sentence(event.kind, event.subject, event.source, event.target)
