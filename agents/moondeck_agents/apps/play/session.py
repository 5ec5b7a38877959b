"""One person's game, with agents in the other seats."""

import numpy as np

from moondeck import Game, Message, State
from moondeck.authoring import Notices, whole_number
from moondeck_agents.agents.loading import Opponents, lineup_for
from moondeck_agents.apps.play import OutOfTurnError, blamed
from moondeck_agents.engine import STEP_CAP, Witnessed, checked_seed, interleaved
from moondeck_agents.evaluation.replays import SavedGame
from moondeck_agents.evaluation.story import Highlight, sentence_of
from moondeck_agents.match.kernels import CALLER
from moondeck_agents.match.players import Player
from moondeck_agents.match.referee import Referee

PERSON = "a person"  # as a replay's agent


class Session:
    """Between calls the person is to move, or the game is over. A call that fails changes nothing."""

    def __init__(self, game: Game, seed: int | None, seat: int, opponents: Opponents) -> None:
        self.game, self.seat = game, whole_number("seat", seat, 0, game.num_players - 1)
        self.version = 0  # counts the changes, so that a move meant for an older position can be refused
        self.given_up = False
        self.old_events = 0  # how many entries of the seat's log came before its last move
        self._seen, self._sentences = b"", list[str]()  # the events that have been worded: a campaign has thousands
        seed = checked_seed(seed)
        lineup, state = lineup_for(game, opponents, seed, own=Player(PERSON, index=CALLER)), game.new_state(seed)
        seating, _ = lineup.seat(np.array([state.roles()]), np.array([seed]), movers=[self.seat])
        self._referee, self.has_models = Referee(lineup.players, game.num_players), lineup.has_models
        with blamed("an opponent"):
            self._referee.begin(state, seed, seating[0].tolist(), afresh=True)
        self.state = self._answered(state)

    @property
    def agents(self) -> list[str]:
        """By seat. A line-up by role may give roles away, so they are not told while the game runs."""
        return self._referee.names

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
            return "Nobody wins."
        words = (
            "It is a draw." if self.state.is_draw else "You win." if self.seat in self.state.winners() else "You lose."
        )
        return words + f" Your score is {self.state.returns()[self.seat]:g}." * bool(self.game.engine.spec.score)

    @property
    def shown(self) -> State:
        """A game that is given up is shown as stopped, so that it asks nothing."""
        if not self.given_up:
            return self.state
        (stopped := self.state.clone())._core.end_reason = STEP_CAP
        return stopped

    def log(self) -> list[str | Message]:
        state, events = self.state, self.state._witnessed(self.seat)
        known = self._sentences if events.tobytes().startswith(self._seen) else []
        fresh = [sentence_of(state, Witnessed._make(event)) for event in events[len(known) :].tolist()]
        self._seen, self._sentences = events.tobytes(), known + fresh
        return interleaved([*self._sentences, *state._ending()], state.messages(self.seat))

    def missed(self) -> list[Witnessed]:
        """The events that stand out since the person's last move, but for those of the very last move."""
        state, log = self.state, self.log()[: self.old_events]
        events, first = state._witnessed(self.seat), sum(isinstance(entry, str) for entry in log)
        since = range(first, len(events) - len(state._news(self.seat)))
        return [Witnessed._make(events[k].tolist()) for k in since if isinstance(self._sentences[k], Highlight)]

    def notices(self) -> Notices:
        guide = self.game.engine.spec.guide
        return {} if self.is_over else guide.notices(self.state._s, self.state._narrator, self.seat)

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
        return SavedGame(self.game, self.state.seed, {}, self.state.history, PERSON, self.seat, returns, self.agents)

    def _become(self, state: State, old_events: int) -> None:
        self.state, self.old_events, self.version = state, old_events, self.version + 1

    def _answered(self, state: State) -> State:
        with blamed("an opponent"):
            while not state.is_terminal and state.player != self.seat:
                self._referee.move(state)
        return state
