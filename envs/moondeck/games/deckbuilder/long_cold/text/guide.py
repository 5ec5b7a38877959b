"""What a person who plays is told, beyond the picture."""

from moondeck.authoring import PASS, Guide, Notices, one_of
from moondeck.pictures import Chip, Chips
from ...common import guide as common
from ...common.rules.events import PER_SEAT, EventKind
from ...common.rules.goals import goal_is_met
from ...common.text import open_question
from ..rules import goals, turn
from ..rules.state import ColdEventKind, ColdState
from ..rules.task_kinds import ColdCardQuestion, PlayerQuestion
from . import rulebook
from .action_names import Narrator
from .cards import card_text

_PASS_NAMES: dict[int, str] = {
    ColdCardQuestion.COLD: "Take the wound",
    ColdCardQuestion.CARRY: "Finish carrying",
    ColdCardQuestion.CARRY_PREPARED: "Finish carrying",
    ColdCardQuestion.TAKE_BACK: "Finish taking back",
    PlayerQuestion.WHOM: "Decline",
}
_stands_out = one_of(
    *(EventKind.WOUNDED, EventKind.WAVE, EventKind.AMBUSHED, EventKind.SHORT_PILE),
    *(ColdEventKind.WON, ColdEventKind.FAILED, ColdEventKind.FELL, ColdEventKind.BLIZZARD),
)


def _pass_name(s: ColdState, narrator: Narrator) -> str:
    if not (s.depth or turn.passing_ends_turn(s, narrator.tables)):
        return "Wait for the others"
    return _PASS_NAMES.get(open_question(s)) or common.pass_name(s)


def _caution(s: ColdState, narrator: Narrator, action: int) -> str:
    t, to_the_cold = narrator.tables, action == PASS and open_question(s) == ColdCardQuestion.COLD
    if to_the_cold and common.next_wound_kills(t, s.seats[s.core.player]):
        return "The wound from the cold kills you, unless a card prevents it."
    return common.caution(s, t, action)


def _notices(s: ColdState, narrator: Narrator, seat: int) -> Notices:
    t, catalog, _ = narrator
    if s.between:
        return {}
    usual = common.notices(s, t, catalog, seat, card_text)
    if s.doom:
        return {**usual, "A character has died: the mission is lost when this turn ends.": "bad"}
    if goals.all_goals_are_met(s, t):
        return {**usual, "The goal is met: the mission is won when this turn ends.": "good"}
    own = "You meet the goal. The mission is won once every player does, at the end of a turn."
    return {**usual, own: "good"} if goal_is_met(s, t, s.seats[seat]) else usual


GUIDE = Guide(
    summary="A deck-builder for 1 to 3 who win together: survive the zombies in one mission, or a whole campaign.",
    rules=rulebook.rules,
    legend=[*common.LEGEND, (Chips((Chip("3", "slate", "person"),)), "The zombies on a zombie card.")],
    titles=common.mission_titles,
    pass_name=_pass_name,
    notices=_notices,
    caution=_caution,
    stands_out=lambda narrator, event: _stands_out(event.kind % PER_SEAT),
)
