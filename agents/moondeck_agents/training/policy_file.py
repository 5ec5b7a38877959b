"""A network's weights, to and from a run's folder."""

from pathlib import Path

import numpy as np
import torch

from moondeck import Game
from moondeck_agents.ppo.networks import Network, build_network
from moondeck_agents.training.policy_card import CARD, WEIGHTS, read_card
from moondeck_agents.training.tensor_file import Arrays, read_tensors


def weights_of(network: torch.nn.Module) -> Arrays:
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}


def set_weights(network: torch.nn.Module, weights: Arrays, path: Path) -> None:
    wanted = {name: tuple(tensor.shape) for name, tensor in network.state_dict().items()}
    found = {name: array.shape for name, array in weights.items()}
    for name in sorted(wanted | found):
        if wanted.get(name) != found.get(name):
            shapes = f"{found.get(name, 'missing')}, and should be {wanted.get(name, 'absent')}"
            raise ValueError(f"{path} does not fit the run's network: {name!r} is {shapes}")
        if not np.isfinite(weights[name]).all():
            raise ValueError(f"{path} holds numbers that are not finite, in {name!r}")
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})


def load_policy(folder: Path, game: Game) -> Network:
    card = read_card(folder)
    card.require_fit(game, folder / CARD)
    with torch.random.fork_rng(devices=[]):  # loading an agent leaves its user's random numbers alone
        network = build_network(game, card)
    set_weights(network, read_tensors(folder / WEIGHTS)[0], folder / WEIGHTS)
    return network.eval()
