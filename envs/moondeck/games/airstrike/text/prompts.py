"""The current question in words."""

from moondeck.authoring import NOBODY, handles
from ..content.tables import Moment, Tables
from ..rules.questions import count_in_question, kind_in_question, use_in_question, zombie_in_question
from ..rules.state import QUESTIONS, Purpose, State, TaskKind
from .names import counted, hero_name, names, use_name, zombie_name

_PROMPTS = {
    TaskKind.PAUSE: "pass, for play to go on",
    TaskKind.USER: "choose who uses {use}",
    TaskKind.AIM: "choose the target of {use}",
    TaskKind.REROLL: "choose dice to be rerolled, then pass",
    TaskKind.RECYCLE: "choose up to {count} more to shuffle back",
    TaskKind.CHOOSE_BUILDING: "choose a building for {purpose}",
    TaskKind.ENTER: "choose where {hero} starts",
    TaskKind.PUSH_OUT: "move {figure} out of the ruins",
    TaskKind.ASSIGN: "choose who fights {figure}",
    TaskKind.DISCARD: "discard a card, or pass with four or fewer",
    TaskKind.MOVE_HORDE: "choose a zombie to move, or pass for the rest",
    TaskKind.ADVANCE: "choose a zombie for an extra step, with {count} left",
    TaskKind.WALK: "move {figure} by up to {steps}",
    TaskKind.LEFT_OVER: "choose a pit for a new zombie, with {count} left",
    TaskKind.LIFT: "lift a zombie toward a spawn of {count}, or pass",
    TaskKind.FILL: "choose a space to fill",
    TaskKind.PLACE_PIT: "choose the new pit's space",
    TaskKind.NEXT_HERO: "choose who acts next",
    TaskKind.MOVE_ACTION: "choose a Move Action for {hero}, who may go {roll}, or pass to stay",
    TaskKind.FIGHT_THROUGH: "let {hero} fight now and go {roll} more, or pass to stop",
    TaskKind.CARRY_ON: "move {hero} on by up to {roll}, or pass to stay",
    TaskKind.EXCHANGE: "exchange items with {hero}, then pass",
    TaskKind.PARTNER: "choose with whom {hero} exchanges {card}",
    TaskKind.LIMIT: "discard an item of {hero}, who carries too many",
    TaskKind.KEEP: "choose which card {hero} keeps",
    TaskKind.NEED: "choose what {hero} needs",
    TaskKind.TAKE_FLARE: "choose where the flare for {hero} comes from, or pass to take none",
    TaskKind.NURSE: "choose who is healed",
    TaskKind.SPAWN: "spawn a die's worth of zombies, or pass to keep them in the pool",
    TaskKind.NEW_HERO: "draw a new hero in place of {hero}, or pass to go on without one",
}
handles(set(QUESTIONS) - {TaskKind.WINDOW})(_PROMPTS)

# A window's prompt goes by its moment. No window opens at the three that are left out.
_MOMENTS = {
    Moment.FREE: "use cards outside a fight",
    Moment.HERO_START: "use cards at the start of the Hero turn",
    Moment.BEFORE_MOVE: "use cards before the zombies move",
    Moment.SHOOT: "make a ranged attack with {hero}",
    Moment.CARD: "answer {use}",
    Moment.FIGHT_CARD: "answer {use}",
    Moment.WOUND: "answer the wound to {hero}",
    Moment.LOSING_GUN: "save the {card} of {hero}",
    Moment.BEATEN: "follow up the win of {hero}",
    Moment.FIGHT: "use cards in the fight of {hero}",
    Moment.ZOMBIE_START: "play cards at the start of the Zombie turn",
    Moment.ZOMBIE_END: "play cards at the end of the Zombie turn",
    Moment.MOVE_ROLL: "answer the move roll of {hero}",
    Moment.GUN_KILL: "answer the kill by the {card} of {hero}",
    Moment.BREAK_CHECK: "answer the break check for the {card} of {hero}",
    Moment.FAITH: "answer {use}",
}
handles(set(Moment) - {Moment.NEVER, Moment.MOVE_ACTION, Moment.MOVING})(_MOMENTS)

_PURPOSES = {
    Purpose.FIRST_COUNTER: "a counter",
    Purpose.COUNTER: "a counter",
    Purpose.NEW_HERO: "the new hero",
    Purpose.TAKE_OVER: "Taking Over",
    Purpose.NEW_PIT: "a new pit",
}
handles(Purpose)(_PURPOSES)


def prompt(s: State, t: Tables) -> str:
    """What the seat to move is asked to do, as a phrase."""
    task, use, kind = s.task, use_in_question(s, t), kind_in_question(s, t)
    hero, zombie = "" if task.hero == NOBODY else hero_name(s, task.hero), zombie_in_question(s, t)
    words = f"{_MOMENTS[s.moment]}, or pass" if task.kind == TaskKind.WINDOW else _PROMPTS[task.kind]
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
