"""The moves that a person is asked to confirm."""

from moondeck import State

_DEALS = 4
LOSES = "This move is likely to lose the game at once."


def cautions(state: State) -> dict[int, str]:
    """By legal move: the game's own caution, or else one if the move loses and another does not.

    Moves are tried in determinizations with fixed seeds, so a caution tells nothing that the seat has not seen.
    """
    seat, legal = state.player, state.legal_actions()
    losing = legal if len(legal) > 1 else []
    for seed in range(_DEALS):
        if losing:
            deal = state.resample(seat, seed)
            losing = [action for action in losing if _loses(deal.clone(), action)]
    caution, avoidable = state.engine.spec.guide.caution, len(losing) < len(legal)
    return {each: caution(state._s, state._narrator, each) or LOSES * (avoidable and each in losing) for each in legal}


def _loses(state: State, action: int) -> bool:
    seat = state.player
    state.apply(action)
    return state.is_terminal and not (state.is_truncated or state.is_draw or seat in state.winners())
