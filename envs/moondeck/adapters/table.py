"""One game after another, as every adapter of single games deals, referees and shows it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.adapters import common
from moondeck.engine.chance import HELD_OUT, checked_seed, episode_seed
from moondeck.engine.checks import IllegalActionError, brief
from moondeck.engine.core import RUNNING, STEP_CAP
from moondeck.engine.drivers import ILLEGAL
from moondeck.engine.forfeits import forfeit
from moondeck.engine.game import Game
from moondeck.engine.options import ObsMode
from moondeck.engine.state import State


class Table:
    """`end_reason` repeats the state's, which is slower to read."""

    def __init__(self, game: Game, default_mode: ObsMode) -> None:
        self.game, self.obs_mode = game, game.adapter_options.obs_mode or default_mode
        self.end_reason = RUNNING
        self.seed = 0  # this game's place in the series, even where a chosen state took it
        self._viewer = common.Viewer(game)
        self._only_pass = common.mask_of(game, [])
        self._state: State | None = None
        self._first_seed: int | None = None
        self._games = 0
        self._ignored = [0] * game.num_players
        self._warned = False

    @property
    def state(self) -> State:
        if self._state is None:
            raise common.reset_needed()
        return self._state

    def deal(self, seed: int | None, start: Mapping[str, Any], rng: np.random.Generator | None = None) -> None:
        """Start a series of games on `seed`, or else the next game of the series. `rng` seeds an unseeded one."""
        if seed is not None:
            first_seed, games = checked_seed(seed), 0
        elif self._first_seed is None:
            first_seed, games = int((rng or np.random.default_rng()).integers(HELD_OUT)), 0
        else:
            first_seed, games = self._first_seed, self._games
        seed = episode_seed(first_seed, games)
        self._state = common.first_state(self.game, seed, start)
        self.seed, self._first_seed, self._games = seed, first_seed, games + 1
        self.end_reason, self._ignored = RUNNING, [0] * self.game.num_players

    def leave_series(self) -> None:
        """The next deal without a seed starts a new series."""
        self._first_seed = None

    def play(self, action: Any) -> tuple[list[float], bool]:
        """An action of the seat to move. Returns each seat's reward, and whether the action was ignored."""
        state, game = self.state, self.game
        number = action if type(action) is int and 0 <= action < game.num_actions else self.number(action)
        outcome = state._play(number) if self.end_reason == RUNNING else ILLEGAL
        if outcome == ILLEGAL:
            return self._ignore(state, number), True
        self.end_reason = outcome
        if self._ignored[0]:
            self._apply_cap(state)
        return state._reward.tolist(), False

    def number(self, action: Any) -> int:
        """The action as an int. One outside the space raises."""
        if type(action) is int or isinstance(action, np.integer):
            number = int(action)
        else:
            given = np.asarray(action)
            number = int(given) if given.ndim == 0 and given.dtype.kind in "iu" else ILLEGAL
        if not 0 <= number < self.game.num_actions:
            raise IllegalActionError(f"action {brief(action)} is outside the space Discrete({self.game.num_actions})")
        return number

    @property
    def objects(self) -> bool:
        """Whether `object_to` would raise or warn. Wording a refusal is slow."""
        return not self._warned

    def object_to(self, refusal: IllegalActionError) -> None:
        if self.game.adapter_options.illegal == "raise":
            raise refusal
        if not self._warned:
            common.warn_of_illegal_action(self.game, refusal)
            self._warned = True

    def look(self, seat: int) -> Any:
        """This seat's observation. Unless it is to move, its only action is `pass`."""
        state = self.state
        vector, mask = self._viewer.look(state, seat)
        if self.obs_mode == "vector":
            return vector
        to_move = self.end_reason == RUNNING and state._core.player == seat
        if self.obs_mode == "dict":
            return {"observation": vector, "action_mask": mask if to_move else self._only_pass.copy()}
        return common.packaged(self.game, self.obs_mode, vector, state if to_move else None)

    def report(self, seat: int, ignored: bool) -> tuple[Any, dict[str, Any]]:
        """For a seat that is to move unless the game is over: its observation, and its info with the mask."""
        if self.obs_mode != "vector" or self.end_reason != RUNNING:
            return self.look(seat), {"action_mask": self.mask(seat), **self.info(seat, ignored)}
        vector, mask = self._viewer.look(self.state, seat)
        return vector, {"action_mask": mask, "illegal_action": ignored, "is_success": False, "end_reason": RUNNING}

    def mask(self, seat: int) -> NDArray[np.int8]:
        state = self.state
        to_move = self.end_reason == RUNNING and state.player == seat
        return common.mask_of(self.game, state.legal_actions() if to_move else [])

    def info(self, seat: int, ignored: bool) -> dict[str, Any]:
        if self.end_reason == RUNNING:
            return {"illegal_action": ignored, "is_success": False, "end_reason": RUNNING}
        won, stats = seat in self.state.winners(), self.state.stats(seat)
        return {"illegal_action": ignored, "is_success": won, "end_reason": self.end_reason, "stats": stats}

    def _ignore(self, state: State, action: int) -> list[float]:
        running, rewards = self.end_reason == RUNNING, [0.0] * self.game.num_players
        if self.objects:
            self.object_to(state._refusal(action) if running else IllegalActionError("the game is over: call reset()"))
        self.end_reason = self.end_reason or state.end_reason  # the live state may have been played on directly
        if self.end_reason == RUNNING:
            self._ignored[state.player] += 1
            self._apply_cap(state)
            if self.game.num_players > 1 and self._ignored[state.player] == common.FORFEIT_AT:
                rewards = forfeit(state.engine, state._s)
                self._note_ending(state)
        return rewards

    def _apply_cap(self, state: State) -> None:
        """With several players, ignored actions do not count toward the cap: a loser would run out the clock."""
        solo_and_running = self.game.num_players == 1 and self.end_reason == RUNNING
        if solo_and_running and state._core.steps + self._ignored[0] >= self.game.engine.max_steps:
            state._core.end_reason = STEP_CAP
            self._note_ending(state)

    def _note_ending(self, state: State) -> None:
        """Of an ending that the rules did not give."""
        self.end_reason, state._moves.count = state.end_reason, 0
