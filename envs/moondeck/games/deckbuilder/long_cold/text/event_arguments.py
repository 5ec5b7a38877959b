"""The numbers of each event, by name. An event has a `seat` wherever its sentence says whose it is."""

from moondeck.authoring import handles
from ...common.event_arguments import CARD, COMMON_ARGUMENTS, Arguments, first, is_set, mission, other_card, second
from ...common.rules.events import PER_SEAT, EventKind
from ...common.rules.state import DIED
from ..content.tables import SEATS
from ..rules.state import ColdEventKind
from .action_names import WOUNDS
from .sentences import GIFTS

_PART: Arguments = {"part": lambda narrator, event: WOUNDS[event.source]}
_FIGURES: Arguments = CARD | {"figures": first}
_APART_FROM_SEAT: dict[int, Arguments] = COMMON_ARGUMENTS | {
    EventKind.STARTED: {"mission": mission, "again": lambda narrator, event: event.target > 0},
    EventKind.ATTACKED: CARD | {"dies": lambda narrator, event: not event.source},
    EventKind.WOUNDED: _PART,
    EventKind.HEALED: _PART,
    ColdEventKind.CHARACTER: {"character": lambda narrator, event: list(narrator.catalog.characters)[event.source]},
    ColdEventKind.NEW_ZOMBIE: CARD | {"replaced": other_card},
    ColdEventKind.SCOUTED_JOINT: CARD,
    ColdEventKind.EXCHANGED: {
        **CARD,
        "given_up": other_card,
        "given_to": lambda narrator, event: "pool" if event.target else "Trash Pile",
    },
    ColdEventKind.TO_HAND: CARD,
    ColdEventKind.REMOVED: _FIGURES,
    ColdEventKind.DELAYED: CARD,
    ColdEventKind.REVEALED: CARD,
    ColdEventKind.CALLED: CARD,
    ColdEventKind.ENTERED: CARD,
    ColdEventKind.SEARCHED: {},
    ColdEventKind.SHUFFLED_IN: CARD,
    ColdEventKind.BLIZZARD: {},
    ColdEventKind.STASHED: CARD | {"total": first},
    ColdEventKind.TRAVELLED: CARD | {"total": first},
    ColdEventKind.LEFT: {},
    ColdEventKind.RAIDED: CARD,
    ColdEventKind.ENDURED: {},
    ColdEventKind.PROGRESS: {"amount": first, "total": second},
    ColdEventKind.GAVE: {
        "to_seat": lambda narrator, event: event.target % SEATS,
        "what": lambda narrator, event: GIFTS[event.target // SEATS],
        "amount": first,
    },
    ColdEventKind.HELPED: {"helped_seat": first},
    ColdEventKind.PASSED: {},
    ColdEventKind.FELL: {"reason": lambda narrator, event: "died" if event.source == DIED else "out_of_time"},
    ColdEventKind.WON: {"mission": mission, "missions_won": second},
    ColdEventKind.FAILED: {"mission": mission, "retries_left": second},
    ColdEventKind.CARRIED: CARD,
    ColdEventKind.CARRIED_ALL: {"amount": first},
    ColdEventKind.TOOK_BACK: CARD | {"given_up": other_card},
    ColdEventKind.RELAPSED: CARD,
    ColdEventKind.INHERITED: {"amount": first},
    ColdEventKind.BLOWN_AWAY: {"amount": first},
    ColdEventKind.KILLED_ALL: {"figures": first},
    ColdEventKind.FIGURES_KILLED: _FIGURES,
    ColdEventKind.FIGURES_DISCARDED: _FIGURES,
    ColdEventKind.HIT_IN_DISCARD_PILE: CARD | {"killed": is_set},
}
_SEAT: Arguments = {"seat": lambda narrator, event: event.kind // PER_SEAT}
_OF_NO_SEAT = (
    *(EventKind.STARTED, EventKind.TURN, EventKind.PREVENTED),
    *(ColdEventKind.WON, ColdEventKind.FAILED, ColdEventKind.KILLED_ALL),
)
EVENT_ARGUMENTS = {kind: each if kind in _OF_NO_SEAT else _SEAT | each for kind, each in _APART_FROM_SEAT.items()}
handles(EventKind, ColdEventKind)(EVENT_ARGUMENTS)
