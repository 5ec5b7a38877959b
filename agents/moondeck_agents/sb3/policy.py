"""Our move-scoring network as a policy class for sb3-contrib's MaskablePPO."""

from collections.abc import Sequence
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableCategorical, MaskableCategoricalDistribution
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.torch_layers import CombinedExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from moondeck_agents.networks.decisions import Decisions
from moondeck_agents.networks.modules import MoveScorer

ILLEGAL_LOGIT = -1e9  # finite, so that its zero probability times its log is zero
_OPTIMIZER = ("optimizer_class", "optimizer_kwargs")
# SB3 stores these defaults with a policy, and passes all of them when it loads one.
_AS_STORED = {
    "net_arch": {"pi": [64, 64], "vf": [64, 64]},
    "activation_fn": torch.nn.Tanh,
    "ortho_init": True,
    "features_extractor_class": CombinedExtractor,
    "features_extractor_kwargs": {},
    "normalize_images": True,
}


class MoveScoringPolicy(MaskableMultiInputActorCriticPolicy):
    """A policy class for sb3-contrib's `MaskablePPO` that scores each legal move from its features and the position.

    It needs an environment with obs_mode="features". The legal moves are part of that observation, so it plays legally
    even when it is given no mask. It refuses `VecFrameStack`, and a `VecNormalize` that rescales `action_ids`.

    Args:
        observation_space, action_space, lr_schedule: Passed by `MaskablePPO`. The rest come from its `policy_kwargs`.
        width: Of the hidden layers.
        columns: The indices of the observation that it reads. Default: all.
        kwargs: `optimizer_class` and `optimizer_kwargs`, as in SB3. Other keys are refused.

    Example:
        >>> from sb3_contrib import MaskablePPO
        >>> from moondeck_agents.sb3 import MoveScoringPolicy
        >>> env = moondeck_agents.make_sb3_env(game, num_envs=4, obs_mode="features")
        >>> model = MaskablePPO(MoveScoringPolicy, env, n_steps=16, n_epochs=1, policy_kwargs={"width": 16}).learn(64)
        >>> actions, _ = model.predict(env.reset(), deterministic=True)

        `MaskablePPO` calls the methods below, with observations as tensors:

        >>> obs, _ = model.policy.obs_to_tensor(env.reset())
        >>> actions, values, log_probabilities = model.policy.forward(obs)
        >>> values, log_probabilities, entropy = model.policy.evaluate_actions(obs, actions)
        >>> model.policy.get_distribution(obs).mode().shape, model.policy.predict_values(obs).shape
        (torch.Size([4]), torch.Size([4, 1]))
    """

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        width: int = 64,
        columns: Sequence[int] | None = None,
        **kwargs: Any,
    ) -> None:
        if not isinstance(observation_space, spaces.Dict) or "action_features" not in observation_space.spaces:
            raise ValueError('MoveScoringPolicy needs an environment made with obs_mode="features"')
        shapes: dict[str, Any] = {name: space.shape for name, space in observation_space.items()}
        if shapes["action_ids"] != shapes["action_features"][:1]:
            raise ValueError(
                "MoveScoringPolicy cannot be used with VecFrameStack, for earlier frames have other legal moves: "
                'stack frames with obs_mode="vector" and "MlpPolicy"'
            )
        unused = {name: value for name, value in kwargs.items() if name not in _OPTIMIZER}
        if unused and unused != _AS_STORED:
            raise ValueError(
                f"MoveScoringPolicy has no use for {', '.join(unused)} in policy_kwargs. "
                f"It takes: width, columns, {', '.join(_OPTIMIZER)}"
            )
        self.width, self.feature_size = width, shapes["action_features"][1]
        self.size = shapes["observation"][0]
        self.columns = list(range(self.size) if columns is None else columns)
        if max(self.columns, default=0) >= self.size:
            raise ValueError(f"columns go up to {max(self.columns)}, and the observation has {self.size} numbers")
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = MoveScorer(len(self.columns), self.width, self.feature_size)
        self.register_buffer("_columns", torch.tensor(self.columns), persistent=False)
        settings: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.network.parameters(), **settings)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        return super()._get_constructor_parameters() | {"width": self.width, "columns": self.columns}

    def _assess(self, obs: Any, action_masks: Any) -> tuple[Tensor, Tensor, Tensor]:
        """The log probability and the action in each place of `action_ids`, and the values.

        While it is being exported, it takes no number from a tensor: that number would be fixed in the graph.
        """
        ids, exporting = obs["action_ids"].long(), torch.jit.is_tracing() or torch.compiler.is_exporting()  # type: ignore[attr-defined, no-untyped-call]
        if not exporting and obs["action_ids"].is_floating_point() and (ids != obs["action_ids"]).any():
            raise ValueError(
                "the observation's action_ids have been rescaled, as by a plain VecNormalize, and no longer name the "
                'legal moves: use VecNormalize(env, norm_obs_keys=["observation"])'
            )
        if not exporting and obs["observation"].shape != (len(ids), self.size):  # SB3 reshapes whatever it can
            raise ValueError(
                f"this policy reads observations of {self.size} numbers, not {obs['observation'].numel() // len(ids)}: "
                "give the environment, or from_policy, the `fields` that it was trained with"
            )
        row, place = (ids >= 0).nonzero().unbind(1)
        features = obs["action_features"].flatten(0, 1).index_select(0, row * ids.shape[1] + place).float()
        decisions = Decisions(self._observed(obs), ids[row, place], features, row)
        scores, value, _ = self.network(decisions, decisions.observation[:, :0])
        if action_masks is not None:
            allowed = torch.as_tensor(action_masks, device=ids.device).reshape(ids.shape[0], -1)
            scores = scores.masked_fill(allowed[row, decisions.action_ids] == 0, ILLEGAL_LOGIT / 2)
        ids = ids if exporting else ids[:, : int(place.max()) + 1]
        logits = torch.full_like(ids, ILLEGAL_LOGIT, dtype=scores.dtype).index_put((row, place), scores)
        return logits.log_softmax(1), ids, value[:, None]

    def _observed(self, obs: Any) -> Tensor:
        observation: Tensor = obs["observation"].index_select(1, self._columns)
        return observation.float()

    def forward(self, obs: Any, deterministic: bool = False, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        """Choose an action in each game. Returns the actions, the values, and the actions' log probabilities.

        Args:
            obs: A batch of observations, as a dict of tensors.
            deterministic: Take the likeliest move, instead of sampling.
            action_masks: [games, actions], to rule out some of the legal moves. Default: all are allowed.
        """
        log_probabilities, ids, value = self._assess(obs, action_masks)
        if deterministic:
            place = log_probabilities.argmax(1, keepdim=True)
        else:  # by the Gumbel trick, which cannot land on an unused place
            noise = -(-torch.rand_like(log_probabilities).clamp_min(1e-20).log()).log()
            place = (log_probabilities + noise).argmax(1, keepdim=True)
        return ids.gather(1, place).squeeze(1), value, log_probabilities.gather(1, place).squeeze(1)

    def evaluate_actions(self, obs: Any, actions: Tensor, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        """The values, the log probabilities of the given actions, and the policy's entropy in each game.

        Args:
            obs, action_masks: As in `forward`.
            actions: One legal action for each game.
        """
        log_probabilities, ids, value = self._assess(obs, action_masks)
        place = (ids == actions[:, None]).int().argmax(1, keepdim=True)
        entropy = -(log_probabilities.exp() * log_probabilities).sum(1)
        return value, log_probabilities.gather(1, place).squeeze(1), entropy

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableCategoricalDistribution:
        """The policy's distribution over the whole action space, in which illegal actions have probability 0.

        Args:
            obs, action_masks: As in `forward`.
        """
        log_probabilities, ids, _ = self._assess(obs, action_masks)
        distribution = MaskableCategoricalDistribution(obs["action_mask"].shape[1])
        logits = log_probabilities.new_full((ids.shape[0], 1 + distribution.action_dim), ILLEGAL_LOGIT)
        logits = logits.scatter(1, ids + 1, log_probabilities)[:, 1:]  # the padding, -1, lands in a spare column
        distribution.distribution = MaskableCategorical(logits=logits, validate_args=False)
        return distribution

    def predict_values(self, obs: Any) -> Tensor:
        """The critic's value of each game, as [games, 1].

        Args:
            obs: As in `forward`.
        """
        return self.network.value(self._observed(obs))[:, None]
