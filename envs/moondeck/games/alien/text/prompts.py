"""The open question in words. The seat that reads it is "you"."""

from moondeck.authoring import NOBODY, RUNNING, handles
from ..content.catalog import names
from ..content.tables import Does, Tables, chooses_character
from ..rules import small_aliens
from ..rules.events import room_label
from ..rules.questions import subject
from ..rules.state import QUESTIONS, Origin, Question, State
from .cards import deed_words
from .phrases import Number, counted, player, room_name

_QUESTIONS = {
    Question.STATEMENT: "may make a statement, true or not",
    Question.OBJECTIVE: "must vote on the objective",
    Question.TURN: "may act, with {actions} left",
    Question.TARGET: "must choose a player {purpose}",
    Question.ROOM: "must choose a room {purpose}",
    Question.RESPONSE: "may respond to {pending}",
    Question.COUNTER: "may counter {latest}. It concerns {pending}",
    Question.CONFERENCE: "may speak in conference with {subject}, where only the hidden Alien could infect",
    Question.PURGE: "must choose an Exposure card of {owner} to discard",
    Question.FLEE: "must move to an adjacent room",
    Question.ORDER: "may give an order to a small alien in {ordered}",
    Question.DROP: "must drop an item, for want of room",
    Question.DISCARD: "must discard a Plot card, for want of room",
    Question.SALVAGE: "may pick up an item that was just dropped",
    Question.PENALTY: "must take the penalty {penalty:penalty}, unless revealing a side cancels it",
    Question.QUARANTINE: "must vote on putting {subject} in quarantine",
    Question.LAUNCH: "must vote on launching the shuttle",
    Question.CREW: "must name a crew of {crew}, one player at a time",
    Question.SPECIMEN: "may take someone along in quarantine, which only a Bad Human can do",
    Question.PACK: "must choose a room of small aliens to command",
}
handles(QUESTIONS)(_QUESTIONS)


def is_asking(s: State) -> bool:
    """A game that was stopped keeps its question, which nobody will answer."""
    return bool(s.question) and s.core.end_reason == RUNNING


def prompt(s: State, t: Tables, viewer: int | None) -> str:
    def who(seat: int) -> str:
        return "you" if seat == viewer else player(seat)

    pending, choosing = s.pending, s.question in (Question.TARGET, Question.ROOM)
    aimed = pending.target != NOBODY and chooses_character(t.effects[pending.effect].aim)
    response = pending.response != NOBODY and f"{names('plots')[pending.response]}, played by {who(pending.responder)}"
    counters = counted(pending.counters, "counter")
    asked = _QUESTIONS[Question(s.question)].format(
        actions=counted(s.actions, "action"),
        purpose=choosing and _purpose(s, t),
        pending=f"{pending_name(s)} by {who(pending.actor)}" + f" on {who(pending.target)}" * aimed,
        latest=f"the latest of {counters} that followed {response}" if pending.counters else response,
        subject="yourself" if subject(s) == viewer == s.core.player else who(subject(s)),
        owner="yours" if subject(s) == viewer else player(subject(s)),
        ordered=room_name(room_label(s, small_aliens.ordered_place(s))),
        penalty=Number(s.penalty),
        crew=s.crew_size,
    )
    return f"{who(s.core.player).capitalize()} {asked}."


@handles(Origin)
def pending_name(s: State) -> str:
    """Of the attack or the card that waits for its target or for responses."""
    match s.pending.origin:
        case Origin.ITEM | Origin.PLOT:
            return names("items" if s.pending.origin == Origin.ITEM else "plots")[s.pending.card]
        case Origin.ATTACK | Origin.OTHER:
            pass
    return "an attack"


def _purpose(s: State, t: Tables) -> str:
    effect = t.effects[s.pending.effect]
    if s.pending.origin != Origin.OTHER:
        return f"for {pending_name(s)}"
    if effect.does == Does.GIVE:
        return f"to give the {names('items')[s.pending.card]} to"
    if effect.does == Does.IMPEACH:
        return "to put to a vote on quarantine"
    return f'for "{deed_words(Does(effect.does), effect.amount, "that player").removesuffix(".")}"'
