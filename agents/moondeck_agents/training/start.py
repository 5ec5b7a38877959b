"""The weights that training begins with, if `start_from` names a trained policy."""

import torch

from moondeck.authoring import brief, folded
from moondeck_agents.agents import pretrained
from moondeck_agents.agents.loading import policy_folder
from moondeck_agents.engine import DETAILED, advice
from moondeck_agents.networks.model_config import NETWORKS, ModelConfig
from moondeck_agents.networks.policy_file import read_policy, supplied
from moondeck_agents.networks.tensor_file import Arrays
from moondeck_agents.networks.weights import weights_of
from moondeck_agents.training import ranks
from moondeck_agents.training.configs import RELEASED_CONFIGS
from moondeck_agents.training.folder import CONFIG
from moondeck_agents.training.learner import Learner


def take_first_weights(learner: Learner) -> None:
    if (name := learner.settings.start_from) is not None:
        take_fitting_weights(learner, ranks.from_first(lambda: _trained(name, learner)))


def take_fitting_weights(learner: Learner, weights: Arrays) -> None:
    """Those of the same shape as its own. The critic's view of the table is not, at a table of another size."""
    own = weights_of(learner.network)
    fitting = {name: torch.tensor(array) for name, array in weights.items() if array.shape == own[name].shape}
    learner.network.load_state_dict(fitting, strict=False)


def _trained(name: str, learner: Learner) -> Arrays:
    if not (folder := policy_folder(name, learner.game)):
        raise ValueError(f"cannot start from {brief(name)}. {advice(name, pretrained.NAMES)}, or a run's folder")
    with supplied(learner.build):
        policy = read_policy(folder, learner.game)
    theirs, ours = _shape(policy.config), _shape(learner.model_config)
    differing = [setting for setting in ours if ours[setting] != theirs[setting]]
    if differing and folded(name) == pretrained.NAME:  # a config of the first release means that release's
        first = read_policy(pretrained.pretrained_folder(learner.game, pretrained.FIRST), learner.game)
        if _shape(first.config) == ours:
            return first.weights
    if differing:
        known: object = folder / CONFIG
        if folded(name) in pretrained.NAMES:
            config = folder.name + "-pretrained" * (not folder.name.endswith("-generalist"))
            known = RELEASED_CONFIGS / f"{config}.toml" if folded(name) == pretrained.FIRST else config
        raise ValueError(
            f"cannot start from {name}, whose network differs in {', '.join(differing)}: "
            f"use the config that trained it, {known}"
        )
    return policy.weights


def _shape(config: ModelConfig) -> dict[str, object]:
    return {
        "network": config.network in NETWORKS and config.network,  # a user's has been checked in reading it
        "width": config.width,
        "trunk": config.trunk,
        "trunk_width": config.trunk and config.trunk_width,
        "inputs": list(config.inputs),
        "the option detailed": config.options.get(DETAILED) is True,
        "critic": (config.critic_secrets > 0, config.critic_inputs),
        "role_weight": config.roles,
    }
