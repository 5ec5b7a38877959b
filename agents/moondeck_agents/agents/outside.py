"""Agents written elsewhere: a class named as `module:Class`, or a function of observation and mask."""

import copy
import importlib
import inspect
from collections.abc import Callable
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from moondeck import Batch, Game, State
from moondeck.authoring import brief, choice
from moondeck_agents.agents.base import Agent
from moondeck_agents.engine import ObsMode, advice, mask_of, packaged


def imported_agent(path: str, game: Game, seed: int | None) -> Agent:
    module_name, _, class_name = path.partition(":")
    try:
        module = importlib.import_module(module_name)
    except Exception as error:
        raise ValueError(f"cannot import the agent {path!r}: {type(error).__name__}: {error}") from error
    factory = getattr(module, class_name, None)
    if not callable(factory):
        classes = [name for name, value in vars(module).items() if inspect.isclass(value) and hasattr(value, "act")]
        raise ValueError(f"the module {module_name!r} has no agent class {class_name!r}. {advice(class_name, classes)}")
    try:
        inspect.signature(factory).bind(game, seed=seed)
    except TypeError as error:
        raise ValueError(f"the agent {path!r} must take the arguments (game, seed=...): {error}") from None
    try:
        agent: Agent = factory(game, seed=seed)
    except Exception as error:
        raise ValueError(f"cannot build the agent {path!r}: {type(error).__name__}: {error}") from error
    return checked_agent(agent)


def checked_agent(agent: Agent) -> Agent:
    if not callable(getattr(agent, "act", None)):
        raise ValueError(f"an agent needs a method act(state), and {brief(agent)} has none")
    return agent


def for_one_seat(agent: Agent) -> Agent:
    """An agent with `reset` keeps a memory, which seats must not share."""
    try:
        return copy.deepcopy(agent) if hasattr(checked_agent(agent), "reset") else agent
    except (TypeError, copy.Error) as error:
        raise ValueError(f"the opponent cannot be copied for each seat ({error}): name it as module:Class") from None


class PolicyFunction:
    def __init__(self, function: Callable[[Any, NDArray[np.int8]], Any], game: Game, obs_mode: ObsMode) -> None:
        self.function, self.game, self.obs_mode = function, game, obs_mode
        self.name = getattr(function, "__name__", type(function).__name__)

    def act(self, state: State) -> int:
        """Call the function with the observation and mask of the seat to move, and return its action.

        Args:
            state: A running game. It is not changed.
        """
        observation = packaged(self.game, self.obs_mode, state.observation(state.player), state)
        answer = self.function(observation, mask_of(self.game, state.legal_actions()))
        action = answer.item() if getattr(answer, "shape", None) in ((), (1,)) else answer
        if isinstance(action, bool) or not isinstance(action, int):
            raise ValueError(f"the policy {self.name} must return one action number, not {brief(answer)}")
        return action

    def act_batch(self, batch: Batch) -> NDArray[np.int64]:
        """Choose an action in every game of a batch, with one call of the function for each.

        Args:
            batch: From `game.batch`. It is not changed.
        """
        return np.array([self.act(batch.get_state(i)) for i in range(len(batch))])


class PolicyWithMemory(PolicyFunction):
    """Of an object with `reset(player)`. Like any agent that has it, it is copied for each seat that it takes."""

    def reset(self, player: int) -> None:
        """A policy's `reset` may want no seat, or have an optional argument that means something else."""
        reset = _remembers(self.function).reset
        first = next(iter(inspect.signature(reset).parameters.values()), None)
        wants_seat = first and (first.name == "player" or first.default is first.empty)
        reset(*[player] if wants_seat else [])

    def act_batch(self, batch: Batch) -> NDArray[np.int64]:
        """Refuse any `batch`: a policy with a memory plays one game at a time."""
        raise ValueError(f"the policy {self.name} has reset(player), so it remembers one game and cannot play a batch")


def _remembers(fn: Any) -> Any:
    """The object with `reset` that is called: `fn` itself, or the one whose method it is."""
    return next((each for each in (fn, getattr(fn, "__self__", None)) if hasattr(each, "reset")), None)


def from_policy(fn: Callable[[Any, NDArray[np.int8]], Any], game: Game, obs_mode: str = "vector") -> PolicyFunction:
    """Make an agent of a policy that was trained anywhere.

    Args:
        fn: Called as `fn(observation, mask)` with what the environment would give, and returns an action's number. If
            it is an object with `reset(player)` or `reset()`, or a method of one, that is called as each game starts,
            and each seat gets its own copy.
        game: The game that it plays.
        obs_mode: The form of the observation: "vector", "dict" or "features".

    Example:
        >>> first = moondeck_agents.from_policy(lambda observation, mask: mask.argmax(), game)
        >>> first.act(state) == min(state.legal_actions())
        True
    """
    if not callable(fn):
        raise ValueError(f"from_policy takes a function of observation and mask, not {brief(fn)}")
    kind = PolicyFunction if _remembers(fn) is None else PolicyWithMemory
    return kind(fn, game, choice("obs_mode", obs_mode, get_args(ObsMode)))  # type: ignore[arg-type]
