"""The rules of thumb that each game's heuristic must supply. An optional hook is declared with its topic."""

from moondeck.authoring import Hooks
from moondeck.games.deckbuilder.common.content.tables import Ability, Tables
from moondeck.games.deckbuilder.common.rules.state import Seat, State
from .weights import Weights

hooks = Hooks()


@hooks.required
def action_score(s: State, t: Tables, p: Seat, w: Weights, action: int) -> float:
    """How good an action is, while no question is open. Ending the turn scores 0, so nothing worth less is done."""
    raise NotImplementedError


@hooks.required
def answer_score(s: State, t: Tables, p: Seat, w: Weights, action: int) -> float:
    """How good an answer to the open question is. Stopping scores 0."""
    raise NotImplementedError


@hooks.required
def gain(s: State, t: Tables, p: Seat, w: Weights, slot: int, ability: Ability) -> float:
    """What an ability would gain if it were used now."""
    raise NotImplementedError


@hooks.required
def own_fighting_worth(p: Seat, w: Weights, ability: Ability, amount: int) -> float:
    """What having one of the game's own effects on enemies is worth, before the wave is counted in. Others are 0."""
    raise NotImplementedError
