"""The name of each action."""

from moondeck.authoring import handles
from ..content.grid import SPACE_NAMES
from ..content.sizes import FACES, POOL, SPACES
from ..content.tables import Tables
from ..rules.actions import ACTIONS, Move
from ..rules.state import State, TaskKind
from .names import FIGHTERS, figure_name, hero_name, lasting_name, names, use_name, zombie_name

_PHRASES = {
    Move.REVEAL: "reveal the counter",
    Move.PLACE_FLARE: "place a flare",
    Move.FETCH_FLARE: "fetch a flare from the deck",
    Move.DRAW: "draw a card",
}
# The questions that offer something, each with the name of its YES.
OFFERS = {TaskKind.FIGHT_THROUGH: "fight and move on", TaskKind.SPAWN: "spawn", TaskKind.NEW_HERO: "draw a new hero"}
_PLACING = (TaskKind.AIM, TaskKind.LEFT_OVER, TaskKind.FILL, TaskKind.PLACE_PIT)
_TAKING = {TaskKind.KEEP: "keep", TaskKind.RECYCLE: "shuffle back"}


@handles(Move)
def action_name(s: State, t: Tables, action: int) -> str:
    (move, index), question = ACTIONS[action], s.task.kind
    match move:
        case Move.YES:
            return OFFERS.get(question, OFFERS[TaskKind.FIGHT_THROUGH])
        case Move.PASS | Move.SEARCH | Move.REVEAL | Move.PLACE_FLARE | Move.REST | Move.FETCH_FLARE | Move.DRAW:
            return _PHRASES.get(move, move.name.lower())
        case Move.HERO:
            return f"choose {hero_name(s, index)}"
        case Move.SPACE:
            return f"{'place at' if question in _PLACING else 'go to'} {SPACE_NAMES[index]}"
        case Move.ZOMBIE:
            return f"choose {figure_name(index) if index < SPACES else zombie_name(s, POOL + index - SPACES)}"
        case Move.BUILDING:
            return f"choose the {names('places')[index]}"
        case Move.LASTING:
            return f"cancel {lasting_name(s, t, index)}"
        case Move.DIE:
            return f"choose the {FIGHTERS[index // FACES]}'s {index % FACES}"
        case Move.USE:
            return f"{'play' if t.uses[index].from_hand else 'use'} {use_name(index)}"
        case Move.TAKE | Move.GIVE | Move.DISCARD:
            verb = _TAKING.get(question, "take") if move == Move.TAKE else move.name.lower()
            return f"{verb} {names('cards')[index]}"
    raise ValueError(move)
