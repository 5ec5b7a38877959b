"""What a person calls a seat and a move."""

from moondeck import Game, State
from moondeck.authoring import PASS


def seat_names(game: Game) -> list[str]:
    return [name.replace("_", " ").capitalize() for name in game.engine.options.agent_names()]


def move_label(state: State, action: int) -> str:
    """A legal move's name, except that `pass` says what it does."""
    passing = action == PASS and state.engine.spec.guide.pass_name(state._s, state._narrator)
    return passing or state.action_name(action)
