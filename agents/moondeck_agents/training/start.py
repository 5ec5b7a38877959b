"""The setting `start_from`: training that begins with a trained policy's weights."""

from moondeck.engine.checks import advice, brief
from moondeck_agents import pretrained
from moondeck_agents.loading import policy_folder
from moondeck_agents.policy.card import WEIGHTS, PolicyCard
from moondeck_agents.policy.network import Policy
from moondeck_agents.training.learner import Learner
from moondeck_agents.training.policy_file import set_weights


def start_from(name: str, learner: Learner, card: PolicyCard) -> None:
    """`card` describes the learner's own network, which must be of the policy's shape."""
    if not (folder := policy_folder(name, learner.game)):
        raise ValueError(f"cannot start from {brief(name)}. {advice(name, [pretrained.NAME])}, or a run's folder")
    policy = Policy.read(folder, learner.game)
    theirs, ours = _shape(policy.card), _shape(card)
    if differing := [setting for setting in ours if ours[setting] != theirs[setting]]:
        raise ValueError(
            f"cannot start from {name}, whose network differs in {', '.join(differing)}: use the config that trained it"
        )
    set_weights(learner.network, policy.weights, folder / WEIGHTS)


def _shape(card: PolicyCard) -> dict[str, object]:
    return {
        "network": card.network,
        "width": card.width,
        "trunk": card.trunk,
        "trunk_width": card.trunk and card.trunk_width,
        "inputs": list(card.inputs),
        "critic": (card.critic_secrets, card.critic_inputs),
        "role_weight": card.roles,
    }
