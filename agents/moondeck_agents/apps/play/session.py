"""One person's game, with agents in the other seats."""

import numpy as np

from moondeck import Game, Message, State
from moondeck.authoring import whole_number
from moondeck_agents.agents.loading import Opponents, lineup_for
from moondeck_agents.apps.play import OutOfTurnError, blamed
from moondeck_agents.engine import checked_seed, interleaved
from moondeck_agents.evaluation.replays import SavedGame
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.players import Player
from moondeck_agents.match.referee import Referee

PERSON = "a person"  # as a replay's agent


class Session:
    """Between calls the person is to move, or the game is over. A call that fails changes nothing."""

    def __init__(self, game: Game, seed: int | None, seat: int, opponents: Opponents) -> None:
        self.game, self.seat = game, whole_number("--seat", seat, 0, game.num_players - 1)
        self.version = 0  # counts the changes, so that a move meant for an older position can be refused
        self.given_up = False
        self.old_events = 0  # how many entries of the seat's log came before its last move
        seed = checked_seed(seed)
        lineup, state = lineup_for(game, opponents, seed, own=Player(PERSON, index=CALLER)), game.new_state(seed)
        seating, _ = lineup.seat(np.array([state.roles()]), np.array([seed]), movers=[self.seat])
        self._referee, self.has_models = Referee(lineup.players, game.num_players), lineup.has_models
        with blamed("an opponent"):
            self._referee.begin(state, seed, seating[0].tolist(), afresh=True)
        self.state = self._answered(state)

    @property
    def is_over(self) -> bool:
        return self.given_up or self.state.is_terminal

    @property
    def can_undo(self) -> bool:
        return self.game.num_players == 1 and (self.given_up or bool(self.state.history))

    @property
    def outcome(self) -> str:
        if not self.state.is_terminal:
            return "You gave up." if self.given_up else ""
        if self.state.is_truncated:
            return "The game was stopped."
        words = (
            "It is a draw." if self.state.is_draw else "You win." if self.seat in self.state.winners() else "You lose."
        )
        return words + f" Your score is {self.state.returns()[self.seat]:g}." * bool(self.game.engine.spec.score)

    def log(self) -> list[str | Message]:
        return interleaved(self.state.events(self.seat), self.state.messages(self.seat))

    def require_running(self) -> None:
        if self.is_over:
            raise OutOfTurnError("the game is over")

    def move(self, action: int | str, message: str = "") -> None:
        self.require_running()
        state = self.state.clone()
        state.apply(action, message)
        self._become(self._answered(state), old_events=len(self.log()))

    def undo(self) -> None:
        if not self.can_undo:
            raise OutOfTurnError(
                "there is no move to undo" if self.game.num_players == 1 else "only solo games have undo"
            )
        state = self.state if self.given_up else self.game.replay(self.state.seed, self.state.history[:-1])
        self.given_up = False
        self._become(state, old_events=len(state.events(self.seat)))

    def give_up(self) -> None:
        self.require_running()
        self.given_up = True
        self._become(self.state, old_events=len(self.log()))

    def saved(self) -> SavedGame:
        if not self.is_over:
            raise OutOfTurnError("a replay shows every hidden card, so finish the game or give it up first")
        returns = self.state.returns() if self.state.is_terminal else None
        return SavedGame(
            self.game, self.state.seed, {}, self.state.history, PERSON, self.seat, returns, self._referee.names
        )

    def _become(self, state: State, old_events: int) -> None:
        self.state, self.old_events, self.version = state, old_events, self.version + 1

    def _answered(self, state: State) -> State:
        with blamed("an opponent"):
            while not state.is_terminal and state.player != self.seat:
                self._referee.move(state)
        return state
