"""Calling a network, ours or a user's: what it is shown, and the checks on what it returns."""

import copy
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from moondeck import Game
from moondeck.authoring import PASS, brief, whole_number
from moondeck_agents.match.views import Views, behind, observed
from moondeck_agents.networks.choices import Choices
from moondeck_agents.networks.model_config import MAX_MEMORY, NETWORKS, ModelConfig, field_sizes
from moondeck_agents.networks.modules import Network, build_network
from moondeck_agents.user_code import blaming

Floats = NDArray[np.float32]


class Outputs(NamedTuple):
    scores: Tensor  # [moves]
    value: Tensor  # [decisions]
    memory: Tensor  # [decisions, memory_size]
    role_logits: Tensor | None  # [decisions, roles, the other seats from the next one], if they are trained


class CheckedNetwork:
    """`build` makes a user's module from the game. Its `config` then also has what that module declares."""

    def __init__(self, game: Game, config: ModelConfig, build: Callable[[Game], Any] | None = None) -> None:
        self.game, self.name, self.device = game, f"the network {config.network}", "cpu"
        self.others = game.num_players - 1  # seats whose roles it predicts
        self.module = build_network(game, config) if config.network in NETWORKS else self._built(build)
        self.memory_size = whole_number(
            f"the memory_size of {self.name}", getattr(self.module, "memory_size", 0), 0, MAX_MEMORY
        )
        inputs = field_sizes(game.engine.observation, self._inputs())
        self.config = config.model_copy(update={"inputs": inputs, "memory_size": self.memory_size})
        self.fields = game.engine.observation.configured(inputs)
        self._reads_features = not isinstance(self.module, Network) or self.module.reads_features
        self.module.eval()
        if any(map(nn.parameter.is_lazy, self.module.state_dict(keep_vars=True).values())):
            observation, privileged = (np.zeros((2, n), "f") for n in (self.fields.size, config.critic_secrets))
            with torch.no_grad():  # a lazy layer takes its size from the first call
                choices = self.waiting(observation, privileged if config.critic_secrets else None)
                self(choices, torch.zeros(2, self.memory_size))

    def _built(self, build: Callable[[Game], Any] | None) -> nn.Module:
        assert build
        with blaming(f"{self.name}, which is built as Class(game)"):
            module = build(self.game)
        if not isinstance(module, nn.Module):
            raise ValueError(f"{self.name} must be a torch.nn.Module, not {brief(module)}")
        return module.cpu()

    def _inputs(self) -> list[str]:
        """A layer may have that name by chance."""
        names = getattr(self.module, "inputs", ())
        if isinstance(names, nn.Module | Tensor):
            return []
        if not isinstance(names, list | tuple) or len(field_sizes(self.game.engine.observation, names)) < len(names):
            raise ValueError(f"the `inputs` of {self.name} must list different fields, not {brief(names)}")
        return list(names)

    def to(self, device: str) -> None:
        self.module.to(device)
        self.device = device

    def frozen(self) -> "CheckedNetwork":
        other = copy.copy(self)
        with blaming(f"copying {self.name}"):
            other.module = copy.deepcopy(self.module).requires_grad_(False)
        return other

    def acting(self) -> AbstractContextManager[None]:
        """For a rollout, in which its weights stay as they are and no gradient is wanted."""
        return nullcontext()

    def choices(self, views: Views, privileged: Floats | None = None, observation: Floats | None = None) -> Choices:
        """They share no memory with the games. `observation` is of the network's `fields`, if the games have it."""
        rows = self.rows(observed(views, self.fields)) if observation is None else self.rows(observation, shared=True)
        features = views.move_features if self._reads_features else np.empty((len(views.move_ids), 0), np.float32)
        counts, ids = self.tensor(behind(views).counts()), self.tensor(views.move_ids)
        return Choices(rows, counts, ids, self.rows(features), self.rows(privileged))

    def waiting(self, observation: Floats, privileged: Floats | None = None) -> Choices:
        """For the value of seats that are not to move. Each is shown the one move `pass`, which has no features.

        The observations are of the network's `fields`.
        """
        count, size = len(observation), self.game.feature_size * self._reads_features
        counts, ids = self.tensor(np.ones(count, np.int64)), self.tensor(np.full(count, PASS, np.int64))
        features = self.rows(np.zeros((count, size), np.float32))
        return Choices(self.rows(observation, shared=True), counts, ids, features, self.rows(privileged))

    def rows(self, array: Floats | None, shared: bool = False) -> Any:
        """As its choices hold them. An array that is `shared` with the games is copied."""
        return self.tensor(array.copy() if shared and array is not None else array)

    def tensor(self, array: NDArray[Any] | None) -> Any:
        return None if array is None else torch.from_numpy(array).to(self.device)

    def __call__(self, choices: Choices, memory: Tensor) -> Outputs:
        """A decision with one move leaves the memory as it was, for in a match such a move is played without asking."""
        decisions = choices.decisions
        given = [tensor for tensor in (*decisions, memory) if tensor is not None and not tensor.is_inference()]
        versions = [tensor._version for tensor in given]
        with blaming(self.name):
            returned = self.module(decisions, memory)
        if versions != [tensor._version for tensor in given]:
            raise ValueError(f"{self.name} changes its decisions or its memory in place: they are learned from later")
        scores, value, after, role_logits = self._checked(returned, len(choices), len(choices.action_ids))
        after = torch.where((choices.counts > 1)[:, None], after, memory) if self.memory_size else memory
        return Outputs(scores, value, after, role_logits)

    def apart(self, for_actor: Choices, for_critic: Choices) -> Outputs:
        """The scores of some decisions, with the values and role logits of others. It has no memory."""
        actor_memory, critic_memory = (each.observation[:, :0] for each in (for_actor, for_critic))
        outputs = self(for_actor, actor_memory)
        if self.config.roles:
            return self(for_critic, critic_memory)._replace(scores=outputs.scores)
        return outputs._replace(value=self.value(for_critic, critic_memory))

    def policy(self, choices: Choices, memory: Tensor) -> tuple[Tensor, Tensor]:
        """The scores, and the memory afterwards."""
        outputs = self(choices, memory)
        return outputs.scores, outputs.memory

    def value(self, choices: Choices, memory: Tensor) -> Tensor:
        """Our critics stand apart, so without a memory to update, no move need be scored."""
        if isinstance(self.module, Network) and not self.memory_size:
            return self.module.value(choices.observation, choices.privileged)
        return self(choices, memory).value

    def _checked(self, returned: Any, rows: int, moves: int) -> Outputs:
        if not isinstance(returned, tuple | list) or len(returned) not in (3, 4):
            found = (
                f"{len(returned)} things" if isinstance(returned, tuple | list) else f"one {type(returned).__name__}"
            )
            raise ValueError(f"{self.name} must return (scores, value, memory), and it returned {found}")
        (scores, value, memory), role_logits = returned[:3], returned[3] if len(returned) > 3 else None
        self._require("scores", scores, (moves,), "one for each legal move")
        self._require("value", value, (rows,), "one for each decision")
        if self.memory_size or (isinstance(memory, Tensor) and memory.numel()):
            self._require("memory", memory, (rows, self.memory_size), "its memory_size for each decision")
        if not self.config.roles:
            return Outputs(scores, value, memory, None)
        others = self.others
        role_logits = role_logits[..., :others] if isinstance(role_logits, Tensor) and role_logits.ndim else role_logits
        shape = rows, len(self.config.roles), others
        self._require("fourth result", role_logits, shape, "as role_weight needs a logit for each role and other seat")
        return Outputs(scores, value, memory, role_logits)

    def _require(self, what: str, found: Any, shape: tuple[int, ...], why: str) -> None:
        if not isinstance(found, Tensor) or found.shape != shape or found.dtype != torch.float32:
            kind = f"{found.dtype} of shape {list(found.shape)}" if isinstance(found, Tensor) else brief(found)
            raise ValueError(f"the {what} of {self.name} must be float32 of shape {list(shape)}, {why}, not {kind}")
