"""A saved game, move by move, with an agent's opinion. Its seat is None where everything is shown."""

from functools import cached_property
from typing import Any, NamedTuple

from moondeck import State
from moondeck.authoring import whole_number
from moondeck_agents.apps.play.advisor import Advisor
from moondeck_agents.apps.play.wording import move_label
from moondeck_agents.evaluation.replays import SavedGame
from moondeck_agents.evaluation.story import news

MAX_MOVES = 5000  # the longest that a game runs under its default step cap


def require_short(saved: SavedGame) -> None:
    if len(saved.actions) > MAX_MOVES:
        raise ValueError(f"the replay has {len(saved.actions):,} moves, and pictures are limited to {MAX_MOVES:,}")


class _Opinion(NamedTuple):
    player: int
    name: str
    probabilities: list[float]
    of_the_move: float
    beliefs: list[list[float]] | None


class Review:
    def __init__(self, saved: SavedGame, advisor: Advisor) -> None:
        require_short(saved)
        self.saved, self.advisor = saved, advisor

    @cached_property
    def opinions(self) -> list[_Opinion]:
        state, found = self.saved.state_after(0), []
        for action in self.saved.actions:
            odds, beliefs = self.advisor.probabilities(state, self.saved.start), self.advisor.beliefs(state)
            chosen = odds[state.legal_actions().index(action)]
            found.append(_Opinion(state.player, move_label(state, action), odds, chosen, beliefs))
            state.apply(action)
        return found

    def story(self, seat: int | None) -> dict[str, Any]:
        """A seat gets its own moves and beliefs, and of the others' moves only what it witnessed."""
        state, game = self.saved.state_after(0), self.saved.game
        moves: list[dict[str, Any]] = [{"events": list(news(state, seat))}]
        beliefs: dict[int, list[dict[str, Any]]] = {}
        for step, (action, opinion) in enumerate(zip(self.saved.actions, self.opinions, strict=True)):
            state.apply(action)
            moves.append({"player": opinion.player, "events": list(news(state, seat))})
            if seat in (None, opinion.player):
                moves[-1] |= {"name": opinion.name, "probability": opinion.of_the_move}
                if opinion.beliefs:
                    beliefs.setdefault(opinion.player, []).append({"step": step, "rows": opinion.beliefs})
        truth = [game.role_names[role] for role in state.roles()] if seat is None else None
        return {"moves": moves, "beliefs": beliefs, "roles": truth}

    def state_after(self, step: object) -> State:
        return self.saved.state_after(whole_number("step", step, 0, len(self.saved.actions)))

    def choices(self, state: State, seat: int | None) -> list[dict[str, Any]]:
        """What the agent makes of the next move, if there is one and this seat may know."""
        if (step := len(state.history)) == len(self.saved.actions) or seat not in (None, state.player):
            return []
        odds = zip(state.legal_actions(), self.opinions[step].probabilities, strict=True)
        return [
            {"name": move_label(state, action), "probability": each, "played": action == self.saved.actions[step]}
            for action, each in odds
        ]
