"""Agents written elsewhere: a class named as `module:Class`, or a function of observations and masks."""

import copy
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from moondeck import Batch, Game, State
from moondeck.authoring import brief, choice
from moondeck_agents.agents.base import Agent
from moondeck_agents.engine import ObsMode, flag, mask_of, observation_space, packaged
from moondeck_agents.match.players import checked_actions
from moondeck_agents.match.views import Views
from moondeck_agents.user_code import imported


def imported_agent(path: str, game: Game, seed: int | None) -> Any:
    factory = imported(path, "agent", lambda value: inspect.isclass(value) and _acts(value))
    try:
        inspect.signature(factory).bind(game, seed=seed)
    except TypeError as error:
        raise ValueError(f"the agent {path!r} must take the arguments (game, seed=...): {error}") from None
    try:
        agent = factory(game, seed=seed)
    except Exception as error:
        raise ValueError(f"cannot build the agent {path!r}: {type(error).__name__}: {error}") from error
    return checked_agent(agent)


def _acts(agent: object) -> bool:
    return callable(getattr(agent, "act_many", getattr(agent, "act", None)))


def checked_agent(agent: Any) -> Any:
    if inspect.isclass(agent) and _acts(agent):
        raise ValueError(f"{agent.__name__} is a class: give an instance of it, or name it as module:Class")
    if not _acts(agent):
        hint = ". For a function or a network, use from_policy" * callable(agent)
        raise ValueError(f"an agent needs a method act(state) or act_many(views), and {brief(agent)} has none{hint}")
    return agent


def for_one_seat(agent: Agent, seed: int) -> Agent:
    """An agent with `reset` keeps a memory, which seats must not share. A copy cannot be given the seed."""
    return copied(agent) if hasattr(agent, "reset") else agent


def copied(agent: Agent) -> Agent:
    try:
        return copy.deepcopy(agent)
    except (TypeError, RuntimeError, copy.Error) as error:
        raise ValueError(f"the agent cannot be copied for each seat ({error}): name it as module:Class") from None


class PolicyFunction:
    def __init__(self, function: Callable[[Any, NDArray[np.int8]], Any], game: Game, obs_mode: ObsMode) -> None:
        self.function, self.game, self.obs_mode = function, game, obs_mode
        self.name = getattr(function, "__name__", type(function).__name__)

    def act(self, state: State) -> int:
        """Call the function with the observation and mask of the seat to move, and return its action.

        Args:
            state: A running game. It is not changed.
        """
        observation = packaged(self.game, self.obs_mode, state.observation(state.player, self.game.shown.names), state)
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


class BatchedFunction:
    def __init__(self, function: Callable[[Any, NDArray[np.int8]], Any], game: Game, obs_mode: ObsMode) -> None:
        self.function, self.name = function, getattr(function, "__name__", type(function).__name__)
        self._fields = game.shown
        self._keys = list(space) if isinstance(space := observation_space(game, obs_mode), Mapping) else None

    def act_many(self, views: Views) -> Any:
        """Call the function with the observations and masks of `views`, and return its actions."""
        is_theirs = views._fields.names == self._fields.names
        vectors = views.observation if is_theirs else views.observe(self._fields.names)
        observations = {key: vectors if key == "observation" else getattr(views, key) for key in self._keys or ()}
        return self.function(observations or vectors, views.action_mask)

    def act(self, state: State) -> int:
        """Its action for the seat to move in `state`."""
        return int(self.act_batch(state)[0])

    def act_batch(self, batch: Batch | State) -> NDArray[np.int64]:
        """Its action in every game of `batch`."""
        views = Views.of(batch)
        return checked_actions(self.act_many(views), len(views), f"the policy {self.name} must return")


def _remembers(fn: Any) -> Any:
    """The object with `reset` that is called: `fn` itself, or the one whose method it is."""
    return next((each for each in (fn, getattr(fn, "__self__", None)) if hasattr(each, "reset")), None)


def from_policy(
    fn: Callable[[Any, NDArray[np.int8]], Any],
    game: Game,
    obs_mode: str = "vector",
    *,
    batched: bool = False,
    fields: Sequence[str] | None = None,
) -> PolicyFunction | BatchedFunction:
    """Make an agent of a policy that was trained anywhere.

    Args:
        fn: Called as `fn(observation, mask)` with what the environment would give, and returns an action's number. If
            it is an object with `reset(player)` or `reset()`, or a method of one, that is called as each game starts,
            and each seat gets its own copy.
        game: The game that it plays.
        obs_mode: The form of the observation: "vector", "dict" or "features".
        batched: `fn` takes the same with a row for each of many decisions, and returns an action for each, which is
            far faster. It can have no memory: for that, write a class with `act_many`.
        fields: Those that it was trained on. Default: any that `load` got, or else all.

    Example:
        >>> first = moondeck_agents.from_policy(lambda observation, mask: mask.argmax(), game)
        >>> first.act(state) == min(state.legal_actions())
        True
        >>> fast = moondeck_agents.from_policy(lambda observations, masks: masks.argmax(1), game, batched=True)
        >>> fast.act(state) == first.act(state)
        True
    """
    if not callable(fn):
        raise ValueError(f"from_policy takes a function of observation and mask, not {brief(fn)}")
    if flag("batched", batched) and _remembers(fn) is not None:
        raise ValueError(
            "a policy with `reset` keeps one game's memory, so it cannot be batched: write a class with "
            "act_many(views), which keeps a memory for each of views.slot"
        )
    if fields is not None:
        game = Game(game.engine, game.id, game.adapter_options.model_copy(update={"fields": fields}))
    kind = BatchedFunction if batched else PolicyFunction if _remembers(fn) is None else PolicyWithMemory
    return kind(fn, game, choice("obs_mode", obs_mode, get_args(ObsMode)))  # type: ignore[arg-type]
