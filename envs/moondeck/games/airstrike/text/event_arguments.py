"""The arguments of each kind of event. They are the blanks of its sentence, in order, so they can tell no more."""

from collections.abc import Callable
from typing import Any

import numpy as np

from moondeck.authoring import blanks_of, handles
from ..content.sizes import SIDES
from ..rules.events import EventKind
from .names import FIGHTERS
from .sentences import FORMATS, SENTENCES

_NAMES = {
    EventKind.BOARD: "board quarter",
    EventKind.ENTERS: "hero space",
    EventKind.TURN: "sun_track side",
    EventKind.CHOICE: "side",
    EventKind.COUNTER: "place",
    EventKind.COUNTER_LOST: "",
    EventKind.STRIKES_BUILDING: "place",
    EventKind.STRIKES_CENTRE: "",
    EventKind.BLAST_ROLL: "figure roll",
    EventKind.PUSHED: "figure space",
    EventKind.PIT: "space",
    EventKind.PIT_LOST: "space",
    EventKind.TAKEN_OVER: "place",
    EventKind.NO_EFFECT: "card",
    EventKind.DRAWS_UNSEEN: "side",
    EventKind.DRAWS: "side card",
    EventKind.RESHUFFLE: "",
    EventKind.DISCARDS: "side card",
    EventKind.SPAWN_ROLL: "roll",
    EventKind.APPEAR: "amount space",
    EventKind.LIFTED: "figure",
    EventKind.WALK_ROLL: "figure spaces",
    EventKind.WALKS: "figure space",
    EventKind.ADVANCE: "amount",
    EventKind.ASSIGNED: "figure hero",
    EventKind.MOVE_ROLL: "hero roll spaces",
    EventKind.MOVES: "hero from to",
    EventKind.STAYS: "hero space",
    EventKind.SEARCHES: "hero place",
    EventKind.LOOKS_AT: "hero card",
    EventKind.FINDS: "hero card",
    EventKind.DECK_EMPTY: "",
    EventKind.TAKES_DISCARD: "hero card",
    EventKind.FETCHES: "hero card",
    EventKind.REVEALS: "hero counter roll",
    EventKind.PLACES_FLARE: "hero space",
    EventKind.HANDS_OVER: "hero card to_hero",
    EventKind.DROPS: "hero card",
    EventKind.FIGHTS_THROUGH: "hero",
    EventKind.FIGHT: "hero figure",
    EventKind.DICE: "fighter rolls",
    EventKind.SETS_ASIDE: "fighter roll",
    EventKind.DIE_CHANGED: "fighter from to",
    EventKind.HERO_WINS: "hero hero_roll zombie_roll",
    EventKind.ZOMBIE_WINS: "hero hero_roll zombie_roll",
    EventKind.SIX_KILLS: "hero card",
    EventKind.FIGHT_CANCELLED: "",
    EventKind.WOUNDED: "figure health full_health",
    EventKind.HEALED: "hero health full_health",
    EventKind.HERO_DIES: "hero deaths",
    EventKind.RISES: "hero space",
    EventKind.ZOMBIE_DIES: "figure",
    EventKind.PLAYS: "side use",
    EventKind.USES: "hero use",
    EventKind.AIMS_AT_FIGURE: "figure",
    EventKind.AIMS_AT_PLACE: "place",
    EventKind.ATTACK_ROLL: "hero roll figure",
    EventKind.CHECK_ROLL: "hero roll card",
    EventKind.PRAYER_ROLL: "hero roll",
    EventKind.CANCELLED: "card",
    EventKind.PREVENTED: "hero",
    EventKind.LEAVES_PLAY: "card",
    EventKind.LASTS: "card hero",
    EventKind.RETURNED: "card",
    EventKind.MILLED: "card",
    EventKind.RESTS: "hero",
    EventKind.TENDS: "hero patient",
    EventKind.NO_FLARE: "",
    EventKind.COUNTER_MOVES: "place",
    EventKind.POOL_SHORT: "amount",
    EventKind.ADVANCE_ENDS: "",
    EventKind.AIMS_AT_CARD: "card",
    EventKind.LEAVES_PLACE: "card place",
    EventKind.LOSES: "hero card",
    EventKind.NO_SPAWN: "",
    EventKind.NOT_REPLACED: "hero",
    EventKind.LEAVES_FLARE: "hero",
}
handles(EventKind)(_NAMES)
# By the format of a blank.
_VALUES: dict[str, Callable[[int], Any]] = {
    **{spec: FORMATS[spec] for spec in ("board", "hero", "place", "card", "quarter", "space", "figure", "use")},
    **dict.fromkeys(("", "spaces", "zombies"), int),
    "side": SIDES.__getitem__,
    "fighter": FIGHTERS.__getitem__,
    "dice": lambda digits: [int(digit) for digit in np.base_repr(digits, 7)],
}

EVENT_ARGUMENTS = {kind: blanks_of(SENTENCES[kind], _NAMES[kind], _VALUES) for kind in EventKind}
