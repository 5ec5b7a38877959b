"""What an agent thinks of a position, from what the seat to move may know and nothing else."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import scipy

from moondeck import Game, State
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.base import BuiltInAgent, RandomAgent
from moondeck_agents.agents.learned import LearnedAgent
from moondeck_agents.agents.loading import Name, load, proper_name
from moondeck_agents.agents.search import SearchAgent
from moondeck_agents.apps.play import blamed
from moondeck_agents.apps.play.forecast import Forecaster
from moondeck_agents.engine import PACK
from moondeck_agents.match.kernels import noise_at
from moondeck_agents.match.memory import Numbering
from moondeck_agents.match.players import Player
from moondeck_agents.match.views import Slots, Views, positions_of


def usual_advisor(game: Game) -> str:
    """Random moves would be no hints, so a game with nothing better gets a search."""
    name = pretrained.or_baseline(game)
    return SearchAgent.name if name == RandomAgent.name else name


class Advisor:
    """It says the same each time. Its seeds are fixed, since ones drawn from the game's would tell of that."""

    def __init__(self, name: Name, game: Game) -> None:
        self.name, self._game = proper_name(name), game
        self._agent: Any = load(name, game, seed=0)
        guide = self._agent.guide if isinstance(self._agent, SearchAgent) else self._agent
        self._learned = guide if isinstance(guide, LearnedAgent) else None
        self._numbering, self.forecaster = Numbering(), Forecaster(name, game, isinstance(guide, BuiltInAgent))
        self._player, self._followed = Player(self.name, self._agent), dict[int, tuple[State, list[float]]]()

    @property
    def label(self) -> str:
        """Its name, with a warning if it learned other rules than these."""
        free = ("rules_revision", PACK, "card_sets", *self._game.engine.options.SET_UP_ONLY)
        trained = self._learned.policy.config.trained_with(self._game) if self._learned else {}
        others = [f"{key}={value}" for key, value in trained.items() if key not in free]
        return f"{self.name} (trained with {', '.join(others)})" if others else self.name

    def probabilities(self, state: State, start: Mapping[str, Any] | None = None) -> list[float]:
        """One for each legal move. An agent that has none gives 1 for its choice. `start` is as `new_state` got it."""
        shown, legal = state.resample(state.player, seed=len(state.history)), state.legal_actions()
        with blamed(f"the agent {self.name}"):
            if isinstance(self._agent, BuiltInAgent):
                self._agent.reseed(len(state.history))
                shown = state if self._agent.past else shown  # its memory is filled from the seat's earlier views
            elif not (self._player.one_by_one or hasattr(self._agent, "probabilities")):
                return self._after_its_past(state, start or {}) if len(legal) > 1 else [1.0]
            elif hasattr(self._agent, "reset"):
                self._agent.reset(state.player)
            if not hasattr(self._agent, "probabilities"):
                (shown := shown.clone()).apply(self._agent.act(shown.clone()))
                return [float(action == shown.history[-1]) for action in legal]
            given = np.asarray(self._agent.probabilities(shown), np.float64)
            if given.shape != (len(legal),) or not np.isfinite(given).all():
                raise ValueError(f"probabilities(state) must give one number for each of the {len(legal)} legal moves")
            return [round(each, 4) for each in given.tolist()]

    def beliefs(self, state: State) -> list[list[float]] | None:
        """[seats][roles], for a policy that learned to predict roles at a table of this size."""
        if not (self._learned and (config := self._learned.policy.config).roles):
            return None
        if "players" in config.trained_with(self._game):
            return None
        rows: list[list[float]] = self._learned.beliefs(state).astype(np.float64).round(3).tolist()
        return rows

    def _after_its_past(self, state: State, start: Mapping[str, Any]) -> list[float]:
        """An agent with `act_many` may keep a memory, so it is first shown the seat's earlier decisions.

        If it samples through `views.choose`, those are its odds.
        """
        seat, history = state.player, state.history
        past, answer = self._followed.pop(seat, (None, None))
        if not (past and past.seed == state.seed and past.history == history[: len(past.history)]):
            known = state.seed is not None or start
            past, answer = self._game.new_state(state.seed, **start) if known else state.clone(), None
        while answer is None or len(past.history) < len(history):
            if answer is not None or past.player != seat or len(past.legal_actions()) == 1:
                past.apply(history[len(past.history)])
            if past.player == seat and len(past.legal_actions()) > 1:
                noise, first = np.array([noise_at(0, len(past.history))]), np.array([answer is None])
                slots = Slots(np.array([seat]), self._game.num_players, first, self._numbering)
                [action] = self._player.ask(views := Views(positions_of(past), noise, slots))
                sampled = views._scores is not None and views.choose(views._scores)[0] == action
                odds = scipy.special.softmax(views._scores) if sampled else np.equal(past.legal_actions(), action)
                answer = [round(float(each), 4) for each in odds]
        if state.seed is not None or start:
            self._followed[seat] = past, answer
        return answer
