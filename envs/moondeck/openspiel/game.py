"""OpenSpiel's Game, State and observer for any of our games.

All of a game's chance follows from its seed. So the first chance nodes draw that, a byte each, and none comes later.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
import pyspiel

from moondeck.engine.core import MAX_PLAYERS
from moondeck.engine.game import Game
from moondeck.engine.spec import GameSpec
from moondeck.engine.state import State
from moondeck.openspiel.parameters import as_options, as_parameters, specification
from moondeck.openspiel.recall import Recalled
from moondeck.registry import GAMES, load, spec_of

SEED_BYTES = 4
_BYTES = [(byte, 1 / 256) for byte in range(256)]
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_UNDEALT = "The game is yet to be dealt."


def short_name(name: str) -> str:
    return "moondeck_" + name.replace("-", "_")


def game_type(name: str) -> Any:
    spec, kinds = spec_of(name), pyspiel.GameType
    players = _player_counts(spec)
    return kinds(
        short_name=short_name(name),
        long_name=GAMES[name].title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(players),
        min_num_players=min(players),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=specification(spec.options),
    )


@cache
def _player_counts(spec: GameSpec) -> set[int]:
    counts = {spec.options().sizes().players}
    for option in (name for name, default in specification(spec.options).items() if type(default) is int):
        for value in range(MAX_PLAYERS + 1):
            with suppress(Exception):  # a plug-in need not bear values that make no sense
                counts.add(spec.options.model_validate({option: value}).sizes().players)
    return counts & {*range(1, MAX_PLAYERS + 1)}


def loaded(name: str) -> type["SpielGame"]:
    """What OpenSpiel calls with a game's parameters. It frees that after Python has ended, which only a class bears."""

    class Loaded(SpielGame):
        def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
            options = as_options(spec_of(name).options, parameters or {})
            super().__init__(load(name, **options), options)

    return Loaded


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: Game, options: Mapping[str, Any]) -> None:
        low, high = game.engine.spec.score_range or (-1.0 if game.num_players > 1 else 0.0, 1.0)
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=len(_BYTES),
            num_players=game.num_players,
            min_utility=min(low, 0.0),  # a game that is stopped at the step cap pays 0
            max_utility=max(high, 0.0),
            max_game_length=game.engine.max_steps,
        )
        super().__init__(game_type(game.name), info, as_parameters(game.engine.spec.options, options))
        self.game, self._options = game, options

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.game, self._options)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if params or (isinstance(iig_obs_type, dict) and iig_obs_type):  # with no type, the parameters come first
            raise ValueError(f"the observers of {self} take no parameters")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError(f"an observer of {self} shows what one player knows, public and private together")
        return Observer(self.game, kind.perfect_recall)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, played: Recalled | None = None) -> None:
        super().__init__(game)
        self._drawn, self.played = b"", played

    def unwrapped(self) -> State:
        """A copy, as a state of ours: for a picture, or for one of our agents to move in."""
        if self.played is None:
            raise ValueError("the game is yet to be dealt: apply its chance nodes first")
        return self.played.state.clone()

    def current_player(self) -> int:
        if self.played is None:
            return _CHANCE
        return _TERMINAL if self.played.state.is_terminal else self.played.state.player

    def is_terminal(self) -> bool:
        return self.played is not None and self.played.state.is_terminal

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [] if self.played else list(_BYTES)

    def returns(self) -> list[float]:
        return self.played.state.returns() if self.played else [0.0] * self.num_players()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """The new state has no `history`, which would give away the seed and the others' secret moves."""
        played = self.played and self.played.seen_by(player, self.played.state.resample(player, int(sampler() * 2**53)))
        return SpielState(self.get_game(), played)

    def _legal_actions(self, player: int) -> list[int]:
        return self.played.state.legal_actions() if self.played else []

    def _apply_action(self, action: int) -> None:
        if self.played:
            self.played.apply(action)
            return
        self._drawn += bytes([action])
        if len(self._drawn) == SEED_BYTES:
            self.played = Recalled(self.get_game().game.new_state(int.from_bytes(self._drawn)))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"seed byte {action}"
        return self.played.state.action_name(action) if self.played else f"action {action}"

    def __str__(self) -> str:
        """The whole state, hidden parts too, as OpenSpiel has it."""
        drawn = f"Seed bytes: {list(self._drawn)}\n" * bool(self._drawn)
        return drawn + (json.dumps(self.played.state.to_dict(), default=str) if self.played else _UNDEALT)


class Observer:
    """With perfect recall it has a string alone."""

    def __init__(self, game: Game, perfect_recall: bool) -> None:
        self.tensor, self.dict = None, {}
        if not perfect_recall:
            self.tensor = np.zeros(game.observation_size, np.float32)
            fields = game.engine.observation.fields.values()
            self.dict = {
                field.name: self.tensor[field.start : field.stop].reshape(field.shape or 1) for field in fields
            }

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is None:
            raise ValueError("there is no information-state tensor: use observation_tensor")
        self.tensor[:] = state.played.state.observation(player) if state.played else 0.0

    def string_from(self, state: SpielState, player: int) -> str:
        if state.played is None:
            return _UNDEALT
        return state.played.information(player) if self.tensor is None else state.played.state.text(player)
