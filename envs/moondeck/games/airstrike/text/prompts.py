"""The current question in words."""

from moondeck.authoring import NOBODY, RUNNING, handles
from ..content.tables import Moment, Tables
from ..rules.questions import count_in_question, kind_in_question, use_in_question, zombie_in_question
from ..rules.state import QUESTIONS, Purpose, State, TaskKind
from .names import counted, hero_name, names, use_name, zombie_name

_PROMPTS = {
    TaskKind.PAUSE: "look at what has happened",
    TaskKind.USER: "choose who uses {use}",
    TaskKind.AIM: "choose the target of {use}",
    TaskKind.REROLL: "choose dice to be rerolled",
    TaskKind.RECYCLE: "choose up to {count} more to shuffle back",
    TaskKind.CHOOSE_BUILDING: "choose a building for {purpose}",
    TaskKind.ENTER: "choose where {hero} starts",
    TaskKind.PUSH_OUT: "move {figure} out of the ruins",
    TaskKind.ASSIGN: "choose who fights {figure}",
    TaskKind.DISCARD: "discard a card before drawing (at most four can be kept)",
    TaskKind.MOVE_HORDE: "choose a zombie to move",
    TaskKind.ADVANCE: "choose a zombie for an extra step, with {count} left",
    TaskKind.WALK: "move {figure} by up to {steps}",
    TaskKind.LEFT_OVER: "choose a pit for a new zombie, with {count} left",
    TaskKind.LIFT: "take a zombie off the board, to have enough for a spawn of {count}",
    TaskKind.FILL: "choose a space of the building for a new zombie",
    TaskKind.PLACE_PIT: "choose the new pit's space",
    TaskKind.NEXT_HERO: "choose who acts next",
    TaskKind.MOVE_ACTION: "move {hero} by up to {roll} or take another Move Action",
    TaskKind.FIGHT_THROUGH: "let {hero} fight now and go {roll} more",
    TaskKind.CARRY_ON: "move {hero} on by up to {roll}",
    TaskKind.EXCHANGE: "exchange items with {hero}",
    TaskKind.PARTNER: "choose with whom {hero} exchanges {card}",
    TaskKind.LIMIT: "discard an item of {hero}, who carries too many",
    TaskKind.KEEP: "choose which card {hero} keeps",
    TaskKind.NEED: "choose which card {hero} takes",
    TaskKind.TAKE_FLARE: "choose where the flare for {hero} comes from",
    TaskKind.NURSE: "choose who is healed",
    TaskKind.SPAWN: "roll a die to spawn that many zombies",
    TaskKind.NEW_HERO: "draw a new hero in place of {hero}",
}
handles(set(QUESTIONS) - {TaskKind.WINDOW})(_PROMPTS)

# A window's prompt goes by its moment. No window opens at the three that are left out.
_MOMENTS = {
    Moment.FREE: "use a card or an ability before play goes on",
    Moment.HERO_START: "use cards at the start of the Hero turn",
    Moment.BEFORE_MOVE: "use cards before the zombies move",
    Moment.SHOOT: "make a ranged attack with {hero}",
    Moment.CARD: "answer {use}",
    Moment.FIGHT_CARD: "answer {use}",
    Moment.WOUND: "prevent the wound to {hero}",
    Moment.LOSING_GUN: "save the {card} of {hero}",
    Moment.BEATEN: "use a card on the zombie that {hero} has beaten",
    Moment.FIGHT: "use cards in the fight of {hero}",
    Moment.ZOMBIE_START: "play cards at the start of the Zombie turn",
    Moment.ZOMBIE_END: "play cards at the end of the Zombie turn",
    Moment.MOVE_ROLL: "answer the move roll of {hero}",
    Moment.GUN_KILL: "answer the kill by the {card} of {hero}",
    Moment.BREAK_CHECK: "answer the roll for whether the {card} of {hero} breaks",
    Moment.FAITH: "answer {use}",
}
handles(set(Moment) - {Moment.NEVER, Moment.MOVE_ACTION, Moment.MOVING})(_MOMENTS)

_PASSES = {
    TaskKind.PAUSE: "go on",
    TaskKind.REROLL: "stop choosing",
    TaskKind.RECYCLE: "stop choosing",
    TaskKind.DISCARD: "keep the hand",
    TaskKind.MOVE_HORDE: "stop moving",
    TaskKind.ADVANCE: "stop moving",
    TaskKind.WALK: "stay",
    TaskKind.LIFT: "take no more",
    TaskKind.MOVE_ACTION: "stay",
    TaskKind.FIGHT_THROUGH: "stop here",
    TaskKind.CARRY_ON: "stay",
    TaskKind.EXCHANGE: "stop exchanging",
    TaskKind.TAKE_FLARE: "take no flare",
    TaskKind.SPAWN: "spawn none",
    TaskKind.NEW_HERO: "take no new hero",
}
_PASSES_IN_WINDOWS = {Moment.SHOOT: "hold fire", Moment.WOUND: "take the wound", Moment.FIGHT: "keep the dice"}

_PURPOSES = {
    Purpose.FIRST_COUNTER: "a counter, which may yield a flare",
    Purpose.COUNTER: "a counter, which may yield a flare",
    Purpose.NEW_HERO: "the new hero",
    Purpose.TAKE_OVER: "the zombies to take over",
    Purpose.NEW_PIT: "a new pit",
}
handles(Purpose)(_PURPOSES)


def is_asking(s: State) -> bool:
    """A game that was stopped keeps its question, which nobody will answer."""
    return bool(s.asking) and s.core.end_reason == RUNNING


def passing(s: State) -> str:
    """What `pass` does now, as a phrase."""
    in_window = s.task.kind == TaskKind.WINDOW
    return _PASSES_IN_WINDOWS.get(s.moment, "decline") if in_window else _PASSES.get(s.task.kind, "decline")


def prompt(s: State, t: Tables, lead: str = "") -> str:
    """What the seat to move is asked to do, as a phrase. `lead` comes before what passing would do."""
    task, use, kind = s.task, use_in_question(s, t), kind_in_question(s, t)
    hero, zombie = "" if task.hero == NOBODY else hero_name(s, task.hero), zombie_in_question(s, t)
    words = _MOMENTS[s.moment] if task.kind == TaskKind.WINDOW else _PROMPTS[task.kind]
    words += f", {'then' if task.kind == TaskKind.PAUSE else 'or'} {lead}{passing(s)}" * s.may_pass
    return words.format(
        hero=hero,
        figure=hero or (zombie != NOBODY and zombie_name(s, zombie)),
        use=use != NOBODY and use_name(use),
        card=kind != NOBODY and names("cards")[kind],
        count=count_in_question(s),
        steps=counted(task.amount, "space"),
        roll=counted(s.roll, "space"),
        purpose=task.kind == TaskKind.CHOOSE_BUILDING and _PURPOSES[Purpose(task.what)],
    )
