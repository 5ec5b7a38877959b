"""What the adapters share: spaces, observation modes, reset options and the handling of illegal actions."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from moondeck.engine.checks import advice, brief, by_proper_name, folded
from moondeck.engine.core import PASS
from moondeck.engine.game import Game
from moondeck.engine.jit.arrays import Bundle
from moondeck.engine.options import ObsMode, RenderMode
from moondeck.engine.state import State, adopted
from moondeck.pictures.window import FRAMES_A_SECOND, Window
from moondeck.registry import load

RENDERING: dict[str, Any] = {"render_modes": list(get_args(RenderMode)), "render_fps": FRAMES_A_SECOND}
FORFEIT_AT = 100  # ignored actions of one seat, in a game of several players


class IllegalActionWarning(UserWarning):
    """An environment ignored an illegal action.

    Example:
        >>> warnings.simplefilter("error", moondeck.IllegalActionWarning)
    """


def warn_of_illegal_action(game: Game, refusal: Exception) -> None:
    if game.num_players == 1:
        cost, where = "and counts toward the step cap", "info['action_mask'] or action_masks()"
    else:
        cost = f"but a seat's {FORFEIT_AT}th on its own turn forfeits the game for its side"
        where = "the 'action_mask' of the observation or the info"
    warnings.warn(
        f"{refusal}. It was ignored, {cost}. The usual cause is a policy that was not given "
        f"the mask: use {where}, as in model.predict(obs, action_masks=mask). "
        "This environment warns once; illegal='raise' makes it an error.",
        IllegalActionWarning,
        stacklevel=3,
    )


def reset_needed() -> ResetNeeded:
    return ResetNeeded("call reset() first")


def loaded(name: str, options: Mapping[str, Any], solo: bool) -> Game:
    """The game, if the adapter serves it with these options. PettingZoo takes a game of several even when one plays."""
    game = load(name, **options)
    if solo and game.num_players > 1:
        raise ValueError(
            f"{game.name} has several players, and Gymnasium is for one: use pettingzoo.make('aec', {game.id!r}), "
            "or moondeck_agents.single_agent(game) to play one seat"
        )
    if not solo and game.num_players == 1 and not game.engine.spec.seats_several:
        raise ValueError(f"{game.name} has one player, and PettingZoo is for several: use gymnasium.make({game.id!r})")
    return game


def observation_space(game: Game, mode: ObsMode) -> spaces.Space[Any]:
    vector = spaces.Box(0, 1, (game.shown.size,), np.float32)
    if mode == "vector":
        return vector
    parts: dict[str, spaces.Space[Any]] = {
        "observation": vector,
        "action_mask": spaces.Box(0, 1, (game.num_actions,), np.int8),
    }
    if mode == "features":
        parts["action_ids"] = spaces.Box(-1, game.num_actions - 1, (game.max_legal_actions,), np.int32)
        parts["action_features"] = spaces.Box(0, 1, (game.max_legal_actions, game.feature_size), np.float32)
    return spaces.Dict(parts)


class _Shown(NamedTuple):
    tables: NDArray[Any]
    plan: NDArray[np.int64]
    scratch: NDArray[np.float32]
    observation: NDArray[np.float32]
    mask: NDArray[np.int8]


class Viewer:
    """Gives a fresh observation and mask for the price of one compiled call and two copies."""

    def __init__(self, game: Game) -> None:
        engine = game.engine
        self.game, self._show = game, engine.drivers.show
        self._vector, self._mask = np.zeros(game.shown.size, np.float32), np.zeros(game.num_actions, np.int8)
        scratch = engine.observation.scratch(1)[0]
        self._bundle = Bundle(_Shown(engine.tables, game.shown.plan, scratch, self._vector, self._mask))
        engine.drivers.expect("observations", *["features"] * (game.adapter_options.obs_mode == "features"))

    def look(self, state: State, seat: int) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        self._show.run(state.record, state.moves, seat, self._bundle)
        return self._vector.copy(), self._mask.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Viewer, (self.game,)


class Renderer:
    """Shows a state in the game's `render_mode`. With "human", environments call it after each reset and step."""

    def __init__(self, game: Game) -> None:
        self._mode, self._window = game.adapter_options.render_mode, Window(game.id)

    def render(self, state: State, seat: int) -> str | NDArray[np.uint8] | None:
        if self._mode == "ansi":
            return state.text(seat)
        if self._mode == "rgb_array":
            return state.image(seat)
        if self._mode == "human":
            self._window.show(state._scene(seat))
        return None

    def close(self) -> None:
        self._window.close()


def mask_of(game: Game, legal: list[int]) -> NDArray[np.int8]:
    """With no legal action, only `pass` is set, so that no softmax is empty."""
    mask = bytearray(game.num_actions)
    for action in legal or [PASS]:
        mask[action] = 1
    return np.frombuffer(mask, np.int8)


def packaged(game: Game, mode: ObsMode, vector: NDArray[np.float32], running: State | None) -> Any:
    """One observation in the given mode. `running` is the state to move in, or None once the game is over."""
    if mode == "vector":
        return vector
    legal = running.legal_actions() if running else []
    parts: dict[str, NDArray[Any]] = {"observation": vector, "action_mask": mask_of(game, legal)}
    if mode == "features":
        parts["action_ids"] = np.full(game.max_legal_actions, -1, np.int32)
        parts["action_ids"][: max(len(legal), 1)] = legal or PASS
        parts["action_features"] = np.zeros((game.max_legal_actions, game.feature_size), np.float32)
        if running:
            parts["action_features"][: len(legal)] = running.action_features()
    return parts


def known_reset_options(game: Game, options: Mapping[str, Any] | None) -> dict[str, Any]:
    """An unknown key only warns, because the libraries' own checkers pass some."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise ValueError(f"reset's options must be a dict, not {brief(options)}")
    names = ["state", *game.engine.spec.start.model_fields]
    known = {key: value for key, value in options.items() if folded(str(key)) in names}
    for key in options.keys() - known.keys():
        warnings.warn(f"reset ignores the unknown option {brief(key)}. {advice(key, names)}", stacklevel=3)
    return by_proper_name("reset option", known, names)


def first_state(game: Game, seed: int, options: Mapping[str, Any]) -> State:
    if "state" not in options:
        return game.new_state(seed, **options)
    if len(options) > 1:
        raise ValueError(f"reset takes 'state' alone, not with {', '.join(sorted(options.keys() - {'state'}))}")
    return adopted(game.engine, options["state"])
